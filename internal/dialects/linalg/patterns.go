package linalg

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// structuredPatterns returns the patterns of the structured ops, which have these names.
func structuredPatterns(names []string) []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.NewPattern("linalg.erase-identity", eraseIdentity),
		rewrite.NewPattern("linalg.erase-self-copy", eraseSelfCopy),
		rewrite.NewPattern("linalg.merge-transposes", mergeTransposes),
		rewrite.NewPattern("linalg.transpose-before-broadcast", transposeBeforeBroadcast),
		rewrite.NewPattern("linalg.erase-idle-broadcast", func(r *rewrite.Rewriter, op BroadcastOp) error {
			return forwardYielded(r, op.Operation)
		}),
		rewrite.NewPattern("linalg.merge-broadcasts", mergeBroadcasts),
		rewrite.NewPattern("linalg.cast-of-result", castOfResult),
		rewrite.NewPattern("linalg.erase-empty-nest", eraseEmptyNest).For(names...).WithBenefit(-1),
		rewrite.NewPattern("linalg.infer-static-sizes", inferStaticSizes).For(names...),
	}
}

func foldStructured(op *ir.Operation, _ []types.Attribute) dialect.Folded {
	switch {
	case ir.Is[TransposeOp](op):
		return foldTranspose(TransposeOp{op})
	case ir.Is[BroadcastOp](op), ir.Is[MapOp](op), ir.Is[ReduceOp](op):
		return dialect.Folded{}
	}
	return memref.FoldCasts(op)
}

func foldTranspose(op TransposeOp) dialect.Folded {
	if op.NumResults() == 1 && op.Operand(0).Type() == op.Result(0).Type() && slices.IsSorted(op.Permutation()) {
		return dialect.Folded{Value: op.Operand(0)}
	}
	return dialect.Folded{}
}

func foldIndex(op IndexOp, _ []types.Attribute) dialect.Folded {
	if loops, err := enclosing(op.Operation); err == nil {
		if ranges := StaticLoopRanges(loops); op.Dim() < int64(len(ranges)) && ranges[op.Dim()] == 1 {
			return dialect.Folded{Attr: attrs.Int(types.Index, 0)}
		}
	}
	return dialect.Folded{}
}

// castTo builds a cast unless v has the type.
func castTo(b *ir.Builder, t types.Type, v *ir.Value) *ir.Value {
	if v.Type() == t {
		return v
	}
	return tensor.Cast(b, t, v)
}

// replaceCasting replaces op with values whose types may say more or less.
func replaceCasting(r *rewrite.Rewriter, op *ir.Operation, with ...*ir.Value) error {
	for i, v := range with {
		with[i] = castTo(r.Builder, op.Result(i).Type(), v)
	}
	return r.Replace(op, with...)
}

// withShape casts a tensor to other sizes.
func withShape(b *ir.Builder, v *ir.Value, sizes []int64) *ir.Value {
	return castTo(b, v.Type().(types.Shaped).WithShape(sizes), v)
}

func eraseIdentity(r *rewrite.Rewriter, op GenericOp) error { return forwardYielded(r, op.Operation) }

// forwardYielded removes an op that only copies elements to where they were.
func forwardYielded(r *rewrite.Rewriter, op *ir.Operation) error {
	n := nest{op}
	yield := n.Body().First()
	if !ir.Is[YieldOp](yield) {
		return r.NoMatch("the body computes something")
	}
	maps := n.IndexingMaps()
	if len(maps) == 0 || len(slices.Compact(maps)) > 1 {
		return r.NoMatch("the maps differ")
	}
	var sources []*ir.Value
	for i, v := range yield.OperandRange().All() {
		if !v.IsArgument() || v.Block() != n.Body() {
			return r.NoMatch("it yields a value from outside")
		}
		source, dest := op.Operand(v.Index()), n.Destinations().At(i)
		if source != dest && (!maps[0].IsPermutation() || !types.IsTensor(dest.Type()) || !tensor.CanCast(source.Type(), dest.Type()) ||
			encodingOf(source) != encodingOf(dest)) {
			return r.NoMatch("an output is not wholly replaced by its like")
		}
		if types.IsTensor(dest.Type()) {
			sources = append(sources, source)
		}
	}
	if len(sources) != op.NumResults() {
		return r.NoMatch("an output has no result")
	}
	return replaceCasting(r, op, sources...)
}

func encodingOf(v *ir.Value) types.Attribute {
	if t, ok := v.Type().(types.TensorType); ok {
		return t.Encoding()
	}
	return nil
}

func eraseSelfCopy(r *rewrite.Rewriter, op CopyOp) error {
	if op.Operand(0) != op.Operand(1) {
		return r.NoMatch("the input is not the output")
	}
	return r.Replace(op.Operation, op.OperandRange().Sub(0, op.NumResults()).Slice()...)
}

func eraseEmptyNest(r *rewrite.Rewriter, op *ir.Operation) error {
	for v := range op.Operands() {
		if t, ok := v.Type().(types.MemRefType); ok && op.NumResults() == 0 && slices.Contains(t.Shape(), 0) {
			return r.Erase(op)
		}
	}
	return r.NoMatch("no memref is empty")
}

func mergeTransposes(r *rewrite.Rewriter, op TransposeOp) error {
	inner, ok := rewrite.Producer[TransposeOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the input is no transpose")
	}
	merged := Transpose(r.Builder, inner.Operand(0), op.Operand(1), permuted(inner.Permutation(), op.Permutation()))
	return r.Replace(op.Operation, merged.ResultRange().Slice()...)
}

// transposeBeforeBroadcast moves the smaller tensor.
func transposeBeforeBroadcast(r *rewrite.Rewriter, op TransposeOp) error {
	inner, ok := rewrite.Producer[BroadcastOp](op.Operand(0))
	if !ok || !op.Operand(0).HasOneUse() || !types.IsTensor(inner.Operand(0).Type()) {
		return r.NoMatch("the input is no broadcast for this op alone")
	}
	var added, order []int64
	for i, from := range op.Permutation() {
		if slices.Contains(inner.Dimensions(), from) {
			added = append(added, int64(i))
		} else {
			order = append(order, from)
		}
	}
	sorted := slices.Sorted(slices.Values(order))
	for i, from := range order {
		order[i] = int64(slices.Index(sorted, from))
	}
	input := inner.Operand(0)
	empty := tensor.EmptyOf(r.Builder, permuted(tensor.Sizes(r.Builder, input), order), elementType(input))
	moved := Transpose(r.Builder, input, empty, order).Result(0)
	return r.Replace(op.Operation, Broadcast(r.Builder, moved, op.Operand(1), added).ResultRange().Slice()...)
}

func mergeBroadcasts(r *rewrite.Rewriter, op BroadcastOp) error {
	inner, ok := rewrite.Producer[BroadcastOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the input is no broadcast")
	}
	added := slices.Clone(op.Dimensions())
	kept := without(rank(op.Operand(1)), added)
	for _, d := range inner.Dimensions() {
		at, _ := kept.Result(int(d)).Dim()
		added = append(added, int64(at))
	}
	slices.Sort(added)
	return r.Replace(op.Operation, Broadcast(r.Builder, inner.Operand(0), op.Operand(1), added).ResultRange().Slice()...)
}

// castOfResult casts the destination instead, where that adds sizes.
func castOfResult(r *rewrite.Rewriter, cast tensor.CastOp) error {
	result, t := cast.Operand(0), cast.Dest().Type()
	op := result.DefiningOp()
	if op == nil || op.Block() != cast.Block() || t == result.Type() || !tensor.Refines(t, result.Type()) {
		return r.NoMatch("it adds no sizes to a result in its block")
	}
	n, ok := ir.Interface[Structured](op)
	if !ok || op.NumResults() != n.Destinations().Len() {
		return r.NoMatch("the source is no structured op on tensors")
	}
	r.SetPoint(ir.Before(op))
	r.SetLoc(op.Loc())
	operands, results := op.OperandRange().Slice(), op.ResultRange().Types()
	dest := &operands[n.Inputs().Len()+result.Index()]
	*dest, results[result.Index()] = tensor.Cast(r.Builder, t, *dest), t
	made := r.Remake(op, operands, results)
	if err := replaceCasting(r, op, made.ResultRange().Slice()...); err != nil {
		return err
	}
	return r.Replace(cast.Operation, made.Result(result.Index()))
}

// inferStaticSizes gives every operand the sizes that any of them knows.
func inferStaticSizes(r *rewrite.Rewriter, op *ir.Operation) error {
	n, dynamic := nest{op}, false
	for v := range op.Operands() {
		t, ok := v.Type().(types.TensorType)
		dynamic = dynamic || ok && !t.HasStaticShape()
	}
	if !dynamic || !n.IsSpeculatable() {
		return r.NoMatch("it is not on tensors of dynamic size")
	}
	maps, known := n.IndexingMaps(), map[affine.Expr]int64{}
	for i, m := range maps {
		if !m.IsProjectedPermutation() {
			return r.NoMatch("a map does more than select loops")
		}
		for d := range m.NumResults() {
			_, seen := known[m.Result(d)]
			if size := (extent{op.Operand(i), d}).static(); !seen && size != types.Dynamic {
				known[m.Result(d)] = size
			}
		}
	}
	operands, changed := op.OperandRange().Slice(), false
	for i, v := range operands {
		if !types.IsTensor(v.Type()) {
			continue
		}
		sizes := shape(v)
		for d := range sizes {
			if size, ok := known[maps[i].Result(d)]; ok && sizes[d] == types.Dynamic {
				sizes[d], changed = size, true
			}
		}
		operands[i] = withShape(r.Builder, v, sizes)
	}
	if !changed {
		return r.NoMatch("no operand knows more than another")
	}
	return replaceCasting(r, op, r.Remake(op, operands, tensorTypes(operands[n.Inputs().Len():])).ResultRange().Slice()...)
}
