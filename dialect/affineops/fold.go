package affineops

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func intOf(a types.Attribute) (int64, bool) {
	n, ok := a.(attrs.IntegerAttr)
	if !ok {
		return 0, false
	}
	return n.Int64(), true
}

func toIndex(n int64) dialect.Folded { return dialect.Folded{Attr: attrs.Int(types.Index, n)} }

func toValues(values []*ir.Value) (f dialect.Folded) {
	for _, v := range values {
		f.Each = append(f.Each, dialect.Folded{Value: v})
	}
	return f
}

func (b Bound) constants() []types.Attribute {
	list := make([]types.Attribute, len(b.Operands))
	for i, v := range b.Operands {
		list[i] = dialect.ConstantOf(v)
	}
	return list
}

// eval returns the value of e, if each input that it uses is a constant.
func (b Bound) eval(e affine.Expr, constants []types.Attribute) (int64, bool) {
	values := make([]int64, len(constants))
	for i, a := range constants {
		n, ok := intOf(a)
		if values[i] = n; !ok && e.Uses(input(b.Map, i)) {
			return 0, false
		}
	}
	return e.Eval(values[:b.Map.NumDims()], values[b.Map.NumDims():])
}

// isUndefined reports whether e divides a constant by one that it may not.
func (b Bound) isUndefined(e affine.Expr, constants []types.Attribute) bool {
	if !e.IsBinary() {
		return false
	}
	if e.Kind() > affine.MulKind {
		_, okL := b.eval(e.LHS(), constants)
		if r, okR := b.eval(e.RHS(), constants); okL && okR {
			return r == 0 || r < 0 && e.Kind() == affine.ModKind
		}
	}
	return b.isUndefined(e.LHS(), constants) || b.isUndefined(e.RHS(), constants)
}

// extreme returns the greatest or least result, if all are constants.
func (b Bound) extreme(greatest bool, constants []types.Attribute) (best int64, ok bool) {
	for i := range b.Map.NumResults() {
		n, ok := b.eval(b.Map.Result(i), constants)
		if !ok {
			return 0, false
		}
		if i == 0 || n > best == greatest {
			best = n
		}
	}
	return best, true
}

// mapped returns the map of an op that has one, with its inputs, which come last.
func mapped(op *ir.Operation) Bound {
	m := mapOf(op)
	return Bound{m, op.OperandRange().From(op.NumOperands() - m.NumInputs()).Slice()}
}

func foldApply(op ApplyOp, constants []types.Attribute) dialect.Folded {
	b, e := mapped(op.Operation), op.Map().Result(0)
	if v := b.operand(e); v != nil {
		return dialect.Folded{Value: v}
	}
	if n, ok := b.eval(e, constants); ok {
		return toIndex(n)
	}
	if b.isUndefined(e, constants) {
		return dialect.Folded{Attr: ub.Poisoned}
	}
	return dialect.Folded{}
}

func foldMinMax(op *ir.Operation, constants []types.Attribute) dialect.Folded {
	b := mapped(op)
	if b.Map.NumInputs() == 1 && b.Map.NumResults() == 1 && b.Map.Result(0) == affine.Symbol(0) {
		return dialect.Folded{Value: op.Operand(0)}
	}
	if n, ok := b.extreme(ir.Is[MaxOp](op), constants); ok {
		return toIndex(n)
	}
	list, actual := slices.Collect(b.Map.Results()), b.constants()
	for i, e := range list {
		if n, ok := b.eval(e, actual); ok {
			list[i] = affine.Constant(n)
		}
	}
	m := b.withResults(list).Map
	if m != b.Map {
		dialect.Set(op, 0, m)
	}
	return dialect.Folded{InPlace: m != b.Map}
}

func foldFor(op ForOp, _ []types.Attribute) (f dialect.Folded) {
	for i, m := range [...]affine.Map{op.LowerBoundMap(), op.UpperBoundMap()} {
		if _, ok := m.Constant(); ok && m.NumInputs() == 0 {
			continue
		}
		old := Bound{m, op.OperandGroup(i).Slice()}
		b := old.simplified().decisive(i == 0).distinct()
		if n, ok := old.extreme(i == 0, old.constants()); ok {
			b = ConstantBound(n)
		}
		if b.Map != m {
			op.SetOperandGroup(i, b.Operands...)
			dialect.Set(op.Operation, i, b.Map)
			f.InPlace = true
		}
	}
	if values := loopOutcome(op); len(values) > 0 && !f.InPlace {
		return toValues(values)
	}
	return f
}

// loopOutcome returns the results of a loop that never runs or only passes values on.
func loopOutcome(op ForOp) (values []*ir.Value) {
	inits, args, yielded := op.Carried()
	trips, counted := op.TripCount()
	switch {
	case op.NumResults() == 0:
		return nil
	case counted && trips == 0:
		return inits.Slice()
	case op.Body().NumOps() > 1:
		return nil
	}
	for i, v := range yielded.All() {
		switch carried := v.Block() == op.Body(); {
		case v == args.At(i), carried && v != op.InductionVar() && trips == 1:
			values = append(values, inits.At(v.Index()-1))
		case !carried && counted:
			values = append(values, v)
		default:
			return nil
		}
	}
	return values
}

func foldIf(op IfOp, _ []types.Attribute) dialect.Folded {
	set := op.Condition()
	old := Bound{set.Map(), op.OperandRange().Slice()}
	b := old
	if slices.ContainsFunc(b.Operands, func(v *ir.Value) bool { return ir.Is[ApplyOp](v.DefiningOp()) }) {
		b = b.Composed()
	}
	if b = b.Canonical(); b.equal(old) {
		return dialect.Folded{}
	}
	list := make([]affine.Constraint, set.NumConstraints())
	for i := range list {
		list[i] = affine.Constraint{Expr: b.Map.Result(i), Equal: set.Constraint(i).Equal}
	}
	op.SetCondition(affine.SetOf(b.Map.NumDims(), b.Map.NumSymbols(), list...))
	op.SetOperandValues(b.Operands...)
	return dialect.Folded{InPlace: true}
}

func foldParallel(op ParallelOp, _ []types.Attribute) dialect.Folded {
	operands, n := op.OperandRange().Slice(), op.LowerBoundsMap().NumInputs()
	oldLower, oldUpper := Bound{op.LowerBoundsMap(), operands[:n]}, Bound{op.UpperBoundsMap(), operands[n:]}
	lower, upper := oldLower.Composed(), oldUpper.Composed()
	if lower.equal(oldLower) && upper.equal(oldUpper) {
		return dialect.Folded{}
	}
	op.SetLowerBoundsMap(lower.Map)
	op.SetUpperBoundsMap(upper.Map)
	op.SetMapOperands(slices.Concat(lower.Operands, upper.Operands)...)
	return dialect.Folded{InPlace: true}
}

// foldCasts accesses a ranked memref itself rather than a cast of it. The memref
// dialect depends on this one, so its ops are known by name.
func foldCasts(op *ir.Operation, _ []types.Attribute) (f dialect.Folded) {
	for i, v := range op.OperandRange().All() {
		cast := v.DefiningOp()
		if cast == nil || cast.Name() != "memref.cast" || i == 0 && ir.Is[StoreOp](op) {
			continue
		}
		if from := cast.Operand(0); from != v && types.Is[types.MemRefType](from.Type()) {
			op.SetOperand(i, from)
			f.InPlace = true
		}
	}
	return f
}

func foldLoad(op LoadOp, constants []types.Attribute, symbols *ir.Symbols) dialect.Folded {
	if f := foldCasts(op.Operation, constants); f.InPlace {
		return f
	}
	memory, ok := ir.Interface[dialect.ConstantMemory](op.MemRef().DefiningOp())
	if !ok {
		return dialect.Folded{}
	}
	data, ok := memory.Contents(symbols).(attrs.DenseElementsAttr)
	if !ok {
		return dialect.Folded{}
	}
	if data.IsSplat() {
		return dialect.Folded{Attr: data.At(0)}
	}
	t, at := op.MemRef().Type().(types.MemRefType), int64(0)
	for i := range t.Rank() {
		n, ok := op.Map().Result(i).Constant()
		if !ok || n < 0 || n >= t.Dim(i) {
			return dialect.Folded{}
		}
		at = at*t.Dim(i) + n
	}
	return dialect.Folded{Attr: data.At(int(at))}
}

// foldBasis moves the constants among the dynamic sizes into the static ones.
func foldBasis(op *ir.Operation) (changed bool) {
	basis := dialect.JoinMixed(dialect.Get[[]int64](op, 0), op.OperandGroup(1))
	for i, size := range basis {
		if n, ok := size.Constant(); ok && size.Value != nil && (n > 0 || ir.Is[LinearizeIndexOp](op) && n != types.Dynamic) {
			basis[i], changed = dialect.Mixed{Int: n}, true
		}
	}
	if changed {
		static, dynamic := dialect.SplitMixed(basis)
		dialect.Set(op, 0, static)
		op.SetOperandGroup(1, dynamic...)
	}
	return changed
}

func foldDelinearize(op DelinearizeIndexOp, constants []types.Attribute) dialect.Folded {
	if foldBasis(op.Operation) {
		return dialect.Folded{InPlace: true}
	}
	if op.NumResults() == 1 {
		return dialect.Folded{Value: op.LinearIndex()}
	}
	n, ok := intOf(constants[0])
	if !ok || op.NumOperands() > 1 || op.NumResults() == 0 {
		return dialect.Folded{}
	}
	each, sizes := make([]dialect.Folded, op.NumResults()), digitsOf(op.Operation)
	for i := len(each) - 1; i > 0; i-- {
		size := sizes[i].size.Int
		digit := n % size
		if n /= size; digit < 0 {
			digit, n = digit+size, n-1
		}
		each[i] = toIndex(digit)
	}
	each[0] = toIndex(n)
	return dialect.Folded{Each: each}
}

func foldLinearize(op LinearizeIndexOp, constants []types.Attribute) dialect.Folded {
	if foldBasis(op.Operation) {
		return dialect.Folded{InPlace: true}
	}
	list, total := digitsOf(op.Operation), int64(0)
	if len(list) == 1 {
		return dialect.Folded{Value: list[0].value}
	}
	for i, d := range list {
		n, ok := intOf(constants[i])
		if !ok || d.size.Value != nil {
			return dialect.Folded{}
		}
		total = total*d.size.Int + n
	}
	return toIndex(total)
}
