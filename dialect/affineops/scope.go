package affineops

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// IsValidSymbol reports whether v may be a symbol of a map where it is defined:
// it is an index that stays the same throughout its [dialect.AffineScope].
func IsValidSymbol(v *ir.Value) bool { return new(scope).validSymbol(v) }

func (s *scope) validSymbol(v *ir.Value) bool {
	if v.Type() != types.Index || v.IsArgument() || isTopLevel(v) {
		return v.Type() == types.Index && isTopLevel(v)
	}
	s.region = scopeOf(v.DefiningOp()).region
	return s.isSymbol(v)
}

// IsValidDim reports whether v may be a dimension of a map where it is defined:
// it is a symbol, the counter of an affine loop, or an affine function of those.
func IsValidDim(v *ir.Value) bool { return new(scope).validDim(v) }

func (s *scope) validDim(v *ir.Value) bool {
	if v.IsArgument() {
		return v.Type() == types.Index && (isCounter(v) || isTopLevel(v))
	}
	s.region = scopeOf(v.DefiningOp()).region
	return s.isDim(v)
}

// maxAncestry is how many values are looked at to choose an operand's side, so
// that the ops of a long chain do not each walk it.
const maxAncestry = 64

// asSymbol reports whether an operand that was a symbol, or was not, should be one.
// If that takes too long to tell, it stays as it was.
func asSymbol(v *ir.Value, was bool) (symbol, sure bool) {
	s := scope{limit: maxAncestry}
	symbol = s.validSymbol(v) || was && !s.validDim(v)
	if s.gaveUp {
		return was, false
	}
	return symbol, true
}

func isTopLevel(v *ir.Value) bool {
	r := v.Region()
	return r != nil && r.ParentOp().Has(dialect.AffineScope)
}

func isCounter(v *ir.Value) bool {
	if !v.IsArgument() {
		return false
	}
	loop := v.Block().ParentOp()
	return ir.Is[ParallelOp](loop) || ir.Is[ForOp](loop) && v.Index() == 0
}

// A scope judges values for the ops in one region. It remembers its answers, so
// that a value reached along many paths is looked at once.
type scope struct {
	region        *ir.Region
	symbols, dims map[*ir.Value]bool
	limit         int // of the answers of each kind, if not zero
	gaveUp        bool
}

func scopeOf(op *ir.Operation) scope {
	for ; op.ParentOp() != nil; op = op.ParentOp() {
		if op.ParentOp().Has(dialect.AffineScope) {
			return scope{region: op.ParentRegion()}
		}
	}
	return scope{}
}

// scopes keeps the answers of each region's scope through a run of the verifier.
type scopes map[*ir.Region]*scope

func (known *scopes) of(op *ir.Operation) *scope {
	region := scopeOf(op).region
	if *known == nil {
		*known = scopes{}
	}
	if (*known)[region] == nil {
		(*known)[region] = &scope{region: region}
	}
	return (*known)[region]
}

// all reports whether each of the operands that v comes from passes test.
func (s *scope) all(known *map[*ir.Value]bool, v *ir.Value, operands ir.Range, test func(*ir.Value) bool) bool {
	if answer, ok := (*known)[v]; ok {
		return answer
	}
	if s.limit > 0 && len(*known) >= s.limit {
		s.gaveUp = true
		return false
	}
	if *known == nil {
		*known = map[*ir.Value]bool{}
	}
	(*known)[v] = false // a graph region may lead back here
	for i := range operands.Len() {
		if !test(operands.At(i)) {
			return false
		}
	}
	(*known)[v] = true
	return true
}

// isOutside reports whether v is at the top of the scope, or comes from above it.
func (s *scope) isOutside(v *ir.Value) bool {
	for r := s.region; r != nil; r = r.ParentRegion() {
		if v.Region() == r {
			return true
		}
		if r.ParentOp().Has(ir.IsolatedFromAbove) {
			break
		}
	}
	return false
}

func (s *scope) isSymbol(v *ir.Value) bool {
	op := v.DefiningOp()
	switch {
	case v.Type() != types.Index:
		return false
	case op.Has(dialect.ConstantLike) || s.isOutside(v):
		return true
	case op == nil:
		return false
	}
	if query, ok := ir.Interface[dialect.SizeQuery](op); ok && op.NumOperands() == 2 {
		return s.isFixedSize(v, query)
	}
	return s.all(&s.symbols, v, op.OperandRange(), s.isSymbol) && dialect.IsPure(op)
}

func (s *scope) isFixedSize(size *ir.Value, query dialect.SizeQuery) bool {
	shaped, number := query.Queried()
	if isTopLevel(shaped) {
		return true
	}
	dim, ok := dialect.Mixed{Value: number}.Constant()
	op := shaped.DefiningOp()
	for isMemRefCast(op) && op.Block() != nil && !op.ParentRegion().IsGraph() {
		op = op.Operand(0).DefiningOp()
	}
	if !ok || op == nil || op.NumResults() != 1 {
		return false
	}
	sized, makes := ir.Interface[dialect.Sized](op)
	t, ok := op.Result(0).Type().(types.MemRefType)
	if !makes || !ok || dim < 0 || dim >= int64(t.Rank()) {
		return false
	}
	sizes := sized.DynamicSizes()
	for i := range int(dim) {
		if t.Dim(i) == types.Dynamic {
			sizes = sizes.From(1)
		}
	}
	return t.Dim(int(dim)) != types.Dynamic || sizes.Len() > 0 && s.all(&s.symbols, size, sizes.Sub(0, 1), s.isSymbol)
}

func isMemRefCast(op *ir.Operation) bool {
	return op.Has(dialect.CastLike) && op.NumOperands() == 1 && op.NumResults() == 1 &&
		types.IsMemRef(op.Operand(0).Type()) && types.IsMemRef(op.Result(0).Type())
}

func (s *scope) isDim(v *ir.Value) bool {
	switch op := v.DefiningOp(); {
	case v.Type() != types.Index:
		return false
	case isCounter(v):
		return true
	case ir.Is[ApplyOp](op) || ir.Is[LinearizeIndexOp](op) || ir.Is[DelinearizeIndexOp](op):
		return s.isOutside(v) || s.all(&s.dims, v, op.OperandRange(), s.isDim)
	}
	return s.isSymbol(v)
}
