package memref

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

func countDynamic(shape []int64) (n int) {
	for _, size := range shape {
		if size == types.Dynamic {
			n++
		}
	}
	return n
}

func foldCollapseShape(op CollapseShapeOp, _ []types.Attribute) (f dialect.Folded) {
	t := typeOf(op.Result(0))
	if t == op.Src().Type() {
		f.Value = op.Src()
	} else if inner, ok := rewrite.Producer[ExpandShapeOp](op.Src()); ok && inner.Src().Type() == t &&
		(t.NumDynamicDims() < 2 || slices.EqualFunc(op.Reassociation(), inner.Reassociation(), slices.Equal)) {
		f.Value = inner.Src()
	}
	return f
}

func foldExpandShape(op ExpandShapeOp, _ []types.Attribute) (f dialect.Folded) {
	t := typeOf(op.Result(0))
	if t == op.Src().Type() {
		return dialect.Folded{Value: op.Src()}
	}
	inner, ok := rewrite.Producer[CollapseShapeOp](op.Src())
	if !ok || inner.Src().Type() != t {
		return f
	}
	// Two dynamic sizes in a group may divide it in another way.
	groups := op.Reassociation()
	if t.NumDynamicDims() < 2 || slices.EqualFunc(groups, inner.Reassociation(), slices.Equal) &&
		!slices.ContainsFunc(groups, func(group []int) bool { return countDynamic(pick(t.Shape(), group)) > 1 }) {
		f.Value = inner.Src()
	}
	return f
}

// pick returns the entries of list for a group of dimensions.
func pick[T any](list []T, group []int) []T { return list[group[0] : group[len(group)-1]+1] }

// merge returns the groups that do the work of fine and then coarse.
func merge(fine, coarse [][]int) (groups [][]int) {
	for _, group := range coarse {
		groups = append(groups, slices.Concat(pick(fine, group)...))
	}
	return groups
}

// arePlain reports whether the result of op, its source and that one's source
// have the identity layout.
func arePlain(op *ir.Operation) bool {
	source := op.Operand(0)
	return hasIdentityLayout(typeOf(op.Result(0))) && hasIdentityLayout(typeOf(source)) && hasIdentityLayout(typeOf(source.DefiningOp().Operand(0)))
}

func collapseTwice(r *rewrite.Rewriter, op CollapseShapeOp) error {
	inner, ok := rewrite.Producer[CollapseShapeOp](op.Src())
	if !ok || !arePlain(op.Operation) {
		return r.NoMatch("the source is no collapse of a plain memref")
	}
	return r.Replace(op.Operation, CollapseShape(r.Builder, inner.Src(), merge(inner.Reassociation(), op.Reassociation())))
}

func expandTwice(r *rewrite.Rewriter, op ExpandShapeOp) error {
	inner, ok := rewrite.Producer[ExpandShapeOp](op.Src())
	if !ok || !arePlain(op.Operation) {
		return r.NoMatch("the source is no expansion of a plain memref")
	}
	return r.Replace(op.Operation, ExpandShape(r.Builder, inner.Src(), merge(op.Reassociation(), inner.Reassociation()), op.OutputSizes(),
		ir.WithResultTypes(op.Result(0).Type())))
}

// regroup replaces op with one reshape of source, if the groups fit both types.
// Sizes are those of the result, and are asked for only by an expansion.
func regroup(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value, groups [][]int, sizes func() []dialect.Mixed) error {
	from, to := typeOf(source), typeOf(op.Result(0))
	if from.Rank() > to.Rank() {
		if t, err := CollapsedType(from, groups); err == nil && t == to {
			return r.Replace(op, CollapseShape(r.Builder, source, groups))
		}
	} else if t, err := ExpandedType(from, groups, to.Shape()); err == nil && t == to {
		return r.Replace(op, ExpandShape(r.Builder, source, groups, sizes(), ir.WithResultTypes(to)))
	}
	return r.NoMatch("no one reshape does the work of both")
}

func collapseOfExpand(r *rewrite.Rewriter, op CollapseShapeOp) error {
	inner, ok := rewrite.Producer[ExpandShapeOp](op.Src())
	if !ok || !arePlain(op.Operation) || inner.Src().Type() == op.Result(0).Type() {
		return r.NoMatch("the source is no expansion of a plain memref of another type")
	}
	from, to := typeOf(inner.Src()), typeOf(op.Result(0))
	fine, coarse := op.Reassociation(), inner.Reassociation()
	if from.Rank() > to.Rank() {
		fine, coarse = coarse, fine
	}
	groups, next := make([][]int, len(coarse)), 0
	for i, group := range coarse {
		for ; next < len(fine) && slices.Max(fine[next]) <= slices.Max(group); next++ {
			groups[i] = append(groups[i], next)
		}
		if next == 0 || slices.Max(fine[next-1]) != slices.Max(group) {
			return r.NoMatch("their groups cross")
		}
	}
	if from.Rank() == to.Rank() && CanCast(from, to) {
		return replaceWithCast(r, op.Operation, inner.Src())
	}
	return regroup(r, op.Operation, inner.Src(), groups, func() (sizes []dialect.Mixed) {
		for _, group := range op.Reassociation() {
			sizes = append(sizes, product(r.Builder, pick(inner.OutputSizes(), group)))
		}
		return sizes
	})
}

func product(b *ir.Builder, factors []dialect.Mixed) dialect.Mixed {
	static, values := int64(1), []*ir.Value(nil)
	for _, m := range factors {
		if m.Value != nil {
			values = append(values, m.Value)
		} else {
			static *= m.Int
		}
	}
	if len(values) == 0 {
		return dialect.Mixed{Int: static}
	}
	result := values[0]
	for _, v := range append(values[1:], arith.ConstantInt(b, types.Index, static)) {
		result = arith.MulI(b, result, v)
	}
	return dialect.Mixed{Value: result}
}

func expandOfCollapse(r *rewrite.Rewriter, op ExpandShapeOp) error {
	inner, ok := rewrite.Producer[CollapseShapeOp](op.Src())
	if !ok || !arePlain(op.Operation) || typeOf(inner.Src()).Rank() == typeOf(op.Result(0)).Rank() {
		return r.NoMatch("the source is no collapse of a plain memref of another rank")
	}
	long, longGroups := typeOf(inner.Src()).Shape(), inner.Reassociation()
	short, shortGroups := typeOf(op.Result(0)).Shape(), op.Reassociation()
	if len(long) < len(short) {
		long, longGroups, short, shortGroups = short, shortGroups, long, longGroups
	}
	var groups [][]int
	for i, group := range longGroups {
		found := findGroups(pick(long, group), pick(short, shortGroups[i]), group[0])
		if found == nil {
			return r.NoMatch("their sizes do not line up")
		}
		groups = append(groups, found...)
	}
	return regroup(r, op.Operation, inner.Src(), groups, op.OutputSizes)
}

// findGroups returns the groups that take the sizes long to short, numbered from
// first. It returns nil if there are none, or if dynamic sizes leave them open.
func findGroups(long, short []int64, first int) (groups [][]int) {
	if len(long) < len(short) || countDynamic(short) > 1 {
		return nil
	}
	start, end := 0, len(long)
	groups = make([][]int, len(short))
	// take moves the next size of long, from one end or the other, to a group.
	take := func(i int, fromEnd bool) int64 {
		if fromEnd {
			end--
			groups[i] = slices.Insert(groups[i], 0, first+end)
			return long[end]
		}
		start++
		groups[i] = append(groups[i], first+start-1)
		return long[start-1]
	}
	fill := func(i int, fromEnd bool) {
		for size := int64(1); start < end && size != types.Dynamic && (groups[i] == nil || size < short[i]); {
			size = types.MulSizes(size, take(i, fromEnd))
		}
	}
	// The dynamic size, or else the last, gets what the others leave.
	rest := slices.Index(short, types.Dynamic)
	if rest < 0 {
		rest = len(short) - 1
	}
	for i := range rest {
		fill(i, false)
	}
	for i := len(short) - 1; i > rest; i-- {
		fill(i, true)
	}
	for start < end {
		take(rest, false)
	}
	return groups
}

func collapseOfCast(r *rewrite.Rewriter, op CollapseShapeOp) error {
	source := preciseSource(op.Src())
	if source == nil {
		return r.NoMatch("the source is no cast from a more precise type")
	}
	t, err := CollapsedType(typeOf(source), op.Reassociation())
	switch {
	case err != nil || !CanCast(t, op.Result(0).Type()):
		return r.NoMatch("the cast's source cannot be collapsed alike")
	case t == op.Result(0).Type():
		return r.Modify(op.Operation, func() { op.SetSrc(source) })
	}
	return replaceWithCast(r, op.Operation, CollapseShape(r.Builder, source, op.Reassociation()))
}

func expandOfCast(r *rewrite.Rewriter, op ExpandShapeOp) error {
	source := preciseSource(op.Src())
	if source == nil {
		return r.NoMatch("the source is no cast from a more precise type")
	}
	sizes, _ := withConstants(op.OutputSizes(), 0)
	shape, _ := dialect.SplitMixed(sizes)
	t, err := ExpandedType(typeOf(source), op.Reassociation(), shape)
	if err != nil || !CanCast(t, op.Result(0).Type()) {
		return r.NoMatch("the cast's source cannot be expanded alike")
	}
	return replaceWithCast(r, op.Operation, ExpandShape(r.Builder, source, op.Reassociation(), sizes))
}
