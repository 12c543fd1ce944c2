package affineops

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

var mapPatterns = []rewrite.Pattern{
	rewrite.NewPattern("affine.extreme-of-one", extremeOfOne).For(mapOps[1:]...),
	rewrite.NewPattern("affine.repeated-results", remap(Bound.distinct)).For(mapOps[1:]...),
	rewrite.NewPattern("affine.merge-extremes", mergeExtremes).For(mapOps[1:]...),
	rewrite.NewPattern("affine.compose-map", composeMap).
		For(slices.Concat(mapOps, accessOps, []string{"affine.prefetch"})...),
	rewrite.NewPattern("affine.order-results", remap(Bound.ordered)).For(mapOps[1:]...),
}

var ifPatterns = []rewrite.Pattern{
	rewrite.NewPattern("affine.empty-else", dropEmptyElse),
	rewrite.NewPattern("affine.decided-if", inlineDecidedIf),
}

// remap returns the rewrite that changes an op's map and inputs.
func remap(change func(Bound) Bound) func(*rewrite.Rewriter, *ir.Operation) error {
	return func(r *rewrite.Rewriter, op *ir.Operation) error { return setBound(r, op, change(mapped(op))) }
}

// longChain is the length from which a chain of affine.apply ops is shortened as
// a whole, so that its other users do not each walk it.
const longChain = 128

func composeMap(r *rewrite.Rewriter, op *ir.Operation) error {
	b, chain := mapped(op).compose()
	if len(chain) < longChain {
		return setBound(r, op, b.narrowed())
	}
	outcome := r.NoMatch("its map would stay the same")
	for _, link := range slices.Backward(slices.Insert(chain, 0, op)) {
		if !link.IsErased() && r.Err() == nil {
			r.SetPoint(ir.Before(link))
			r.SetLoc(link.Loc())
			if setBound(r, link, mapped(link).simplified()) == nil {
				outcome = nil
			}
		}
	}
	return outcome // the driver sees the rewriter's error
}

func setBound(r *rewrite.Rewriter, op *ir.Operation, b Bound) error {
	old := mapped(op)
	if b.equal(old) {
		return r.NoMatch("its map would stay the same")
	}
	s := &ir.OperationState{
		Name: op.Name(), ResultTypes: op.ResultRange().Types(),
		Operands: append(op.OperandRange().Sub(0, op.NumOperands()-len(old.Operands)).Slice(), b.Operands...),
	}
	for name, value := range op.InherentAttrs() {
		s.SetAttr(name, value)
	}
	s.SetAttr("map", attrs.AffineMap(b.Map))
	return r.Replace(op, r.Create(s).ResultRange().Slice()...)
}

func extremeOfOne(r *rewrite.Rewriter, op *ir.Operation) error {
	if mapOf(op).NumResults() > 1 {
		return r.NoMatch("its map has several results")
	}
	return r.Replace(op, Apply(r.Builder, op.OperandRange().Slice(), mapOf(op)))
}

// mergeExtremes turns min(a, min(b, c)) into min(a, b, c), and likewise max.
func mergeExtremes(r *rewrite.Rewriter, op *ir.Operation) error {
	var in inputs
	var own, merged []affine.Expr
	b := mapped(op)
	in.include(b)
	for e := range b.Map.Results() {
		if v := b.operand(e); v != nil && !v.IsArgument() && v.DefiningOp().Info() == op.Info() && !leadsBack(v.DefiningOp()) {
			merged = slices.AppendSeq(merged, in.include(mapped(v.DefiningOp())).Results())
		} else {
			own = append(own, e)
		}
	}
	return setBound(r, op, in.with(append(own, merged...)))
}

// ordered sorts linear results by their coefficients, and then their constants.
func (b Bound) ordered() Bound {
	var rows [][]int64
	for e := range b.Map.Results() {
		row := make([]int64, b.Map.NumInputs()+1)
		if !addTerms(row, b.Map.NumDims(), e, 1) {
			return b
		}
		rows = append(rows, row)
	}
	if slices.IsSortedFunc(rows, slices.Compare) {
		return b
	}
	slices.SortFunc(rows, slices.Compare)
	list := make([]affine.Expr, len(rows))
	for i, row := range rows {
		list[i] = affine.Constant(0)
		for j, c := range row[:len(row)-1] {
			list[i] = list[i].Add(input(b.Map, j).Mul(affine.Constant(c)))
		}
		list[i] = list[i].Add(affine.Constant(row[len(row)-1]))
	}
	return b.withResults(list)
}

// addTerms adds e * scale to a row of coefficients. It fails unless e is linear.
func addTerms(row []int64, dims int, e affine.Expr, scale int64) bool {
	if i, ok := e.Dim(); ok {
		row[i] += scale
	} else if i, ok := e.Symbol(); ok {
		row[dims+i] += scale
	} else if n, ok := e.Constant(); ok {
		row[len(row)-1] += scale * n
	} else if n, ok := e.RHS().Constant(); ok && e.Kind() == affine.MulKind {
		return addTerms(row, dims, e.LHS(), scale*n)
	} else {
		return e.Kind() == affine.AddKind && addTerms(row, dims, e.LHS(), scale) && addTerms(row, dims, e.RHS(), scale)
	}
	return true
}

func dropEmptyElse(r *rewrite.Rewriter, op IfOp) error {
	block := op.ElseRegion().Entry()
	if block == nil || block.NumOps() > 1 || op.NumResults() > 0 {
		return r.NoMatch("it has no else region that does nothing")
	}
	return r.Modify(op.Operation, func() { r.EraseBlocks(block) })
}

func inlineDecidedIf(r *rewrite.Rewriter, op IfOp) error {
	only := op.Condition().Constraint(0)
	n, ok := only.Expr.Constant()
	if !ok || !only.Equal || op.Condition().NumConstraints() > 1 || n != 0 && n != 1 {
		return r.NoMatch("its condition is neither 0 == 0 nor 1 == 0")
	}
	block := op.Region(int(n)).Entry()
	if block == nil {
		if op.NumResults() > 0 {
			return r.NoMatch("it has no else region to give its results")
		}
		return r.Erase(op.Operation)
	}
	yield := block.Last()
	r.MergeBlock(block, ir.Before(op.Operation))
	if err := r.Replace(op.Operation, yield.OperandRange().Slice()...); err != nil {
		return err
	}
	return r.Erase(yield)
}
