package loops

import (
	"errors"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

// FuseProducer replaces a slice of the result of a [Tileable] op with that op on just the tile
// that the slice needs, and returns the new op. The producer is erased once nothing else uses
// it. The error is [rewrite.ErrNoMatch] if that cannot be done.
func FuseProducer(r *rewrite.Rewriter, slice tensor.ExtractSliceOp) (*ir.Operation, error) {
	return fuse(r, slice, slice.Operand(0), nil)
}

// fuse computes a slice of result. If dest is not nil, that stands for the result's destination.
func fuse(r *rewrite.Rewriter, slice tensor.ExtractSliceOp, result, dest *ir.Value) (*ir.Operation, error) {
	producer, part := result.DefiningOp(), slice.Slice()
	var t *tiler
	if producer != nil {
		t = tilerOf(producer)
	}
	if t == nil || !dialect.IsEffectFree(producer) || len(t.tensorDests()) != producer.NumResults() ||
		slices.Contains(slice.DroppedDims(), true) || slices.ContainsFunc(part.Strides, func(m dialect.Mixed) bool {
		return m != dialect.Mixed{Int: 1}
	}) {
		return nil, r.NoMatch("not a plain slice of a tileable op on tensors")
	}
	written := t.tensorDests()[result.Index()]
	var loops []int
	for e := range t.maps[written].Results() {
		loop, _ := e.Dim()
		loops = append(loops, loop)
	}
	if !t.maps[written].IsProjectedPermutation() || !t.allows(loops) ||
		slices.ContainsFunc(slices.Collect(t.maps[written].Results()), affine.Expr.IsSymbolic) {
		return nil, r.NoMatch("a slice of the result is no tile of the producer")
	}
	startAt(r, slice.Operation)
	at, operands := t.whole(r.Builder), producer.OperandRange().Slice()
	for dim, loop := range loops {
		at.offsets[loop], at.sizes[loop], at.isSplit[loop] = part.Offsets[dim], part.Sizes[dim], true
	}
	if dest != nil {
		operands[written] = dest
	}
	fused, _ := t.build(r.Builder, operands, at)
	if r.Err() != nil {
		return nil, r.Err()
	}
	v := fused.Result(result.Index())
	if want := slice.Result(0).Type(); v.Type() != want {
		v = tensor.Cast(r.Builder, want, v)
	}
	err := r.Replace(slice.Operation, v)
	if err == nil && !producer.HasUses() {
		err = r.Erase(producer)
	}
	return fused, err
}

// maxFused bounds the producers in one tile, as one that is reached by several ways is computed for each.
const maxFused = 64

// fuseAll fuses the producers of the operands of tiled, which t made for these loops, and theirs in turn.
func fuseAll(r *rewrite.Rewriter, t *tiler, loops []int, tiled, outer *ir.Operation) error {
	work := []*ir.Operation{tiled}
	for i, operand := range tilerOf(tiled).tensorDests() {
		// A destination can be made in the tile only if no other tile comes back to that part.
		slice, isSlice := rewrite.Producer[tensor.ExtractSliceOp](tiled.Operand(operand))
		written := slices.Collect(t.maps[operand].Results())
		if !isSlice || !t.maps[operand].IsProjectedPermutation() ||
			slices.ContainsFunc(loops, func(loop int) bool { return !slices.Contains(written, affine.Dim(loop)) }) {
			continue
		}
		start := scf.ForOp{Operation: outer}.InitArgsRange().Use(i)
		result := start.Get()
		fused, err := fuse(r, slice, result, slice.Operand(0))
		if errors.Is(err, rewrite.ErrNoMatch) {
			continue
		} else if err != nil {
			return err
		}
		producer := result.DefiningOp()
		blank := producer.Operand(tilerOf(producer).tensorDests()[result.Index()])
		if err := r.Modify(outer, func() { start.Set(blank) }); err != nil {
			return err
		}
		work = append(work, fused)
		eraseIfUnused(r, producer)
	}
	for i := 0; i < len(work) && len(work) < maxFused; i++ {
		for _, v := range work[i].OperandRange().Slice() {
			if slice, ok := rewrite.Producer[tensor.ExtractSliceOp](v); ok && !slice.IsErased() &&
				outer.Contains(slice.Operation) {
				producer := slice.Operand(0).DefiningOp()
				if fused, err := FuseProducer(r, slice); err == nil {
					work = append(work, fused)
					eraseIfUnused(r, producer)
				} else if !errors.Is(err, rewrite.ErrNoMatch) {
					return err
				}
			}
		}
	}
	return r.Err()
}

// eraseIfUnused erases a producer of which only sizes are still asked, as its destinations have those too.
func eraseIfUnused(r *rewrite.Rewriter, producer *ir.Operation) {
	if producer.IsErased() {
		return
	}
	dests := tilerOf(producer).tensorDests()
	for i, result := range producer.ResultRange().All() {
		r.ReplaceUsesIf(result, producer.Operand(dests[i]), func(use *ir.OpOperand) bool {
			return ir.Is[tensor.DimOp](use.Owner())
		})
	}
	if !producer.HasUses() {
		_ = r.Erase(producer) // the rewriter keeps any error
	}
}
