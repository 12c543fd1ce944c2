package tensor

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var reshapePatterns = []rewrite.Pattern{
	rewrite.NewPattern("tensor.merge-expands", mergeExpands),
	rewrite.NewPattern("tensor.merge-collapses", mergeCollapses),
	rewrite.NewPattern("tensor.expand-of-collapse", expandOfCollapse),
	rewrite.NewPattern("tensor.collapse-of-expand", collapseOfExpand),
	rewrite.NewPattern("tensor.expand-of-cast", expandOfCast),
	rewrite.NewPattern("tensor.regroup-elements", regroupElements).For("tensor.expand_shape", "tensor.collapse_shape"),
	rewrite.NewPattern("tensor.collapse-of-cast", collapseOfCast),
}

// nest returns the groups that result when outer groups the groups of inner.
func nest(outer, inner [][]int) [][]int {
	groups := make([][]int, len(outer))
	for i, group := range outer {
		for _, j := range group {
			groups[i] = append(groups[i], inner[j]...)
		}
	}
	return groups
}

func typeLike(op *ir.Operation) ir.BuildOption { return ir.WithResultTypes(op.Result(0).Type()) }

func mergeExpands(r *rewrite.Rewriter, op ExpandShapeOp) error {
	inner, ok := rewrite.Producer[ExpandShapeOp](op.Src())
	if !ok {
		return r.NoMatch("the source is no expansion")
	}
	groups := nest(inner.Reassociation(), op.Reassociation())
	return replaceExpanding(r, op.Operation, inner.Src(), groups, op.OutputSizes())
}

func mergeCollapses(r *rewrite.Rewriter, op CollapseShapeOp) error {
	inner, ok := rewrite.Producer[CollapseShapeOp](op.Src())
	if !ok {
		return r.NoMatch("the source is no collapse")
	}
	return replaceCollapsing(r, op.Operation, inner.Src(), nest(op.Reassociation(), inner.Reassociation()))
}

func replaceExpanding(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value, groups [][]int, sizes []dialect.Mixed) error {
	if shapes.VerifyGroups(typeOf(op.Result(0)).Shape(), typeOf(source).Shape(), groups) != nil {
		return r.NoMatch("no one expansion has these types")
	}
	return r.Replace(op, ExpandShape(r.Builder, source, groups, sizes, typeLike(op)))
}

func replaceCollapsing(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value, groups [][]int) error {
	if shapes.VerifyGroups(typeOf(source).Shape(), typeOf(op.Result(0)).Shape(), groups) != nil {
		return r.NoMatch("no one collapse has these types")
	}
	return r.Replace(op, CollapseShape(r.Builder, source, groups, typeLike(op)))
}

func collapseOfExpand(r *rewrite.Rewriter, op CollapseShapeOp) error {
	inner, ok := rewrite.Producer[ExpandShapeOp](op.Src())
	if !ok || inner.Src().Type() == op.Result(0).Type() {
		return r.NoMatch("the source is no expansion of another type")
	}
	from, to := typeOf(inner.Src()), typeOf(op.Result(0))
	fine, coarse := op.Reassociation(), inner.Reassociation()
	if from.Rank() > to.Rank() {
		fine, coarse = coarse, fine
	}
	groups, next := make([][]int, len(coarse)), 0
	for i, group := range coarse {
		for left := len(group); left != 0; next++ {
			if left -= len(fine[next]); left < 0 {
				return r.NoMatch("the groups overlap")
			}
			groups[i] = append(groups[i], next)
		}
	}
	switch {
	case from.Rank() > to.Rank():
		return replaceCollapsing(r, op.Operation, inner.Src(), groups)
	case from.Rank() == to.Rank() && CanCast(from, to):
		return replaceCasting(r, op.Operation, inner.Src())
	case shapes.VerifyGroups(to.Shape(), from.Shape(), groups) != nil:
		return r.NoMatch("no one expansion has these types")
	}
	factors, sizes := inner.OutputSizes(), make([]dialect.Mixed, len(fine))
	for i, group := range fine {
		sizes[i] = product(r.Builder, factors[group[0]:][:len(group)])
	}
	return replaceExpanding(r, op.Operation, inner.Src(), groups, sizes)
}

func product(b *ir.Builder, factors []dialect.Mixed) dialect.Mixed {
	var v *ir.Value
	static := int64(1)
	for _, m := range factors {
		switch n, ok := m.Constant(); {
		case ok:
			static *= n
		case v == nil:
			v = m.Value
		default:
			v = arith.MulI(b, v, m.Value)
		}
	}
	if v == nil {
		return dialect.Mixed{Int: static}
	}
	if static != 1 {
		v = arith.MulI(b, v, arith.ConstantInt(b, types.Index, static))
	}
	return dialect.Mixed{Value: v}
}

func expandOfCollapse(r *rewrite.Rewriter, op ExpandShapeOp) error {
	inner, ok := rewrite.Producer[CollapseShapeOp](op.Src())
	if !ok {
		return r.NoMatch("the source is no collapse")
	}
	from, to := typeOf(inner.Src()).Shape(), typeOf(op.Result(0)).Shape()
	if len(from) > len(to) {
		if groups, ok := regroup(from, to, inner.Reassociation(), op.Reassociation()); ok {
			return replaceCollapsing(r, op.Operation, inner.Src(), groups)
		}
	} else if groups, ok := regroup(to, from, op.Reassociation(), inner.Reassociation()); ok && len(from) < len(to) {
		return replaceExpanding(r, op.Operation, inner.Src(), groups, op.OutputSizes())
	}
	return r.NoMatch("no one reshape does the same")
}

// regroup returns the groups that collapse long to short, given those that
// collapse both to one shape.
func regroup(long, short []int64, longGroups, shortGroups [][]int) (groups [][]int, ok bool) {
	for i, group := range longGroups {
		from, to := sizesIn(long, group), sizesIn(short, shortGroups[i])
		lengths := slices.Repeat([]int{1}, len(to))
		if countDynamic(from) > 1 && countDynamic(to) > 1 {
			return nil, false
		}
		if !slices.Equal(from, to) {
			if lengths = runs(from, to); lengths == nil {
				return nil, false
			}
		}
		for _, n := range lengths {
			groups, group = append(groups, group[:n]), group[n:]
		}
	}
	if len(longGroups) == 0 && len(short) > 0 { // all sizes are one
		ones := make([]int, len(long))
		for i := range ones {
			ones[i] = i
		}
		return regroup(long, short, [][]int{ones}, [][]int{ones[:len(short)]})
	}
	return groups, true
}

// runs returns how many sizes of long make up each of short, which has at most
// one dynamic size. It returns nil if there is no such split.
func runs(long, short []int64) []int {
	if len(long) <= len(short) {
		return nil
	}
	lengths, free := make([]int, len(short)), slices.Index(short, types.Dynamic)
	// take finds the shortest run with the product n, at the start or the end.
	take := func(i int, fromEnd bool) bool {
		for got := int64(1); len(long) > 0 && got != types.Dynamic; {
			if fromEnd {
				got, long = types.MulSizes(got, long[len(long)-1]), long[:len(long)-1]
			} else {
				got, long = types.MulSizes(got, long[0]), long[1:]
			}
			if lengths[i]++; got == short[i] {
				return true
			}
		}
		return false
	}
	for i := 0; i < len(short) && i != free; i++ {
		if !take(i, false) {
			return nil
		}
	}
	for i := len(short) - 1; free >= 0 && i > free; i-- {
		if !take(i, true) {
			return nil
		}
	}
	switch {
	case free >= 0 && countDynamic(long) > 0:
		lengths[free] = len(long)
	case free < 0 && !slices.ContainsFunc(long, func(n int64) bool { return n != 1 }):
		lengths[len(short)-1] += len(long)
	default:
		return nil
	}
	return lengths
}

func expandOfCast(r *rewrite.Rewriter, op ExpandShapeOp) error {
	source, ok := Uncast(op.Src())
	if !ok {
		return r.NoMatch("the source is no cast that forgets sizes")
	}
	groups, sizes, changed := op.Reassociation(), op.OutputSizes(), false
	for i, group := range groups {
		if typeOf(source).Dim(i) != types.Dynamic && fixConstants(sizes[group[0]:][:len(group)], 0) {
			changed = true
		}
	}
	shape, err := shapes.Collapse(shapes.Static(sizes), groups)
	if !changed || err != nil || !slices.EqualFunc(shape, typeOf(op.Src()).Shape(), shapes.Agree) {
		return r.NoMatch("no static size is split by constants")
	}
	source = Cast(r.Builder, withShape(typeOf(source), shape), op.Src())
	t := withShape(typeOf(op.Result(0)), shapes.Static(sizes))
	return replaceCasting(r, op.Operation, ExpandShape(r.Builder, source, groups, sizes, ir.WithResultTypes(t)))
}

func regroupElements(r *rewrite.Rewriter, op *ir.Operation) error {
	if t := typeOf(op.Result(0)); t.HasStaticShape() {
		if splat, ok := rewrite.Producer[SplatOp](op.Operand(0)); ok {
			return r.Replace(op, Splat(r.Builder, t, splat.Input(), nil))
		}
		if list, ok := rewrite.Producer[FromElementsOp](op.Operand(0)); ok {
			return r.Replace(op, FromElements(r.Builder, t, list.OperandRange().Slice()))
		}
	}
	return r.NoMatch("the source is not made of a static number of scalars")
}

func collapseOfCast(r *rewrite.Rewriter, op CollapseShapeOp) error {
	source, ok := Uncast(op.Src())
	if !ok {
		return r.NoMatch("the source is no cast that forgets sizes")
	}
	switch t, err := CollapsedType(typeOf(source), op.Reassociation()); {
	case err != nil:
		return r.NoMatch("the sizes are too large")
	case t == typeOf(op.Result(0)):
		return r.Modify(op.Operation, func() { op.SetSrc(source) })
	}
	return replaceCasting(r, op.Operation, CollapseShape(r.Builder, source, op.Reassociation()))
}
