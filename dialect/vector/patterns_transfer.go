package vector

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var transferPatterns = []rewrite.Pattern{
	rewrite.NewPattern("vector.read-after-write", readAfterWrite),
	rewrite.NewPattern("vector.write-after-write", writeAfterWrite),
}

func foldMemRefCasts(op *ir.Operation, _ []types.Attribute) dialect.Folded {
	for v := range op.Operands() {
		if cast, ok := rewrite.Producer[memref.CastOp](v); ok && hasUnitStride(v) && !hasUnitStride(cast.Operand(0)) {
			return nothing // only the cast says that the elements are neighbours
		}
	}
	return memref.FoldCasts(op)
}

// foldTransfer notes what is in bounds, and drops a mask that is true throughout.
func foldTransfer(op *ir.Operation, t transferOp, vector *ir.Value) dialect.Folded {
	m, inBounds, dims, base := t.PermutationMap(), t.InBounds(), dimsOf(vector), t.Base().Type().(types.Shaped)
	all := true
	for i := range inBounds {
		if d, ok := m.Result(i).Dim(); ok {
			at, known := rewrite.ConstantInt(t.IndicesRange().At(d))
			inBounds[i] = inBounds[i] || known && !dims[i].scalable && at >= 0 && base.Dim(d) >= 0 && at <= base.Dim(d)-dims[i].size
			all = all && inBounds[i]
		}
	}
	for i := range inBounds {
		inBounds[i] = inBounds[i] || all
	}
	if !slices.Equal(inBounds, t.InBounds()) {
		dialect.Set(op, 1, inBounds)
		return inPlace
	}
	if t.Mask() != nil {
		if full, _ := uniformMask(t.Mask()); full {
			op.SetOperandGroup(3)
			return inPlace
		}
	}
	return memref.FoldCasts(op)
}

// isPlain reports whether a transfer moves every lane.
func isPlain(op *ir.Operation, t transferOp) bool {
	return t.Mask() == nil && !isMasked(op) && !slices.Contains(t.InBounds(), false)
}

func sameIndices(a, b transferOp) bool {
	return slices.Equal(a.IndicesRange().Slice(), b.IndicesRange().Slice())
}

// samePlace reports whether two transfers, of vectors x and y, pair lanes and elements alike.
func samePlace(a, b transferOp, x, y *ir.Value) bool {
	return x.Type() == y.Type() && a.PermutationMap() == b.PermutationMap() && sameIndices(a, b)
}

// areApart reports whether two transfers, of vectors x and y, are known to share no element.
func areApart(a, b transferOp, x, y *ir.Value) bool {
	m := a.PermutationMap()
	if x.Type() != y.Type() || m != b.PermutationMap() || !isFixed(x.Type()) {
		return false
	}
	sizes := slices.Repeat([]int64{1}, m.NumDims())
	for i := range m.NumResults() {
		if d, ok := m.Result(i).Dim(); ok {
			sizes[d] = typeOf(x).Dim(i)
		}
	}
	for d, size := range sizes {
		i, okA := rewrite.ConstantInt(a.IndicesRange().At(d))
		if j, okB := rewrite.ConstantInt(b.IndicesRange().At(d)); okA && okB && max(i, j)-min(i, j) >= size {
			return true
		}
	}
	return false
}

func foldTransferRead(op TransferReadOp, _ []types.Attribute) dialect.Folded {
	for base, n := op.Base(), 0; n < maxChain && op.Mask() == nil && !isMasked(op.Operation); n++ {
		write, ok := rewrite.Producer[TransferWriteOp](base)
		if ok && isPlain(write.Operation, write) && samePlace(op, write, op.Vector(), write.ValueToStore()) {
			return toSource(write.Operation)
		}
		if !ok || !areApart(op, write, op.Vector(), write.ValueToStore()) {
			break
		}
		base = write.Base()
	}
	if f := foldTransfer(op.Operation, op, op.Vector()); f.InPlace {
		return f
	}
	source, _ := tensor.Uncast(op.Base())
	return readFrom(op.Operation, source)
}

func foldTransferWrite(op TransferWriteOp, _ []types.Attribute) dialect.Folded {
	read, ok := rewrite.Producer[TransferReadOp](op.ValueToStore())
	if ok && op.NumResults() == 1 && read.Mask() == nil && op.Mask() == nil && !isMasked(op.Operation) && read.PermutationMap() == op.PermutationMap() {
		if read.Base() == op.Base() && sameIndices(op, read) {
			return dialect.Folded{Value: read.Base()}
		}
		if read.Base().Type() == op.Base().Type() && coversBase(op.Operation, op, read.Vector()) && coversBase(read.Operation, read, read.Vector()) {
			return dialect.Folded{Value: read.Base()}
		}
	}
	return foldTransfer(op.Operation, op, op.ValueToStore())
}

// coversBase reports whether a transfer of vector moves every element of its base, in order.
func coversBase(op *ir.Operation, t transferOp, vector *ir.Value) bool {
	for v := range t.IndicesRange().Values() {
		if n, ok := rewrite.ConstantInt(v); !ok || n != 0 {
			return false
		}
	}
	return isPlain(op, t) && t.PermutationMap().IsIdentity() && isFixed(vector.Type()) &&
		slices.Equal(shapeOf(vector), t.Base().Type().(types.Shaped).Shape())
}

// readAfterWrite takes the written vector, where the read only repeats and reorders its dimensions.
func readAfterWrite(r *rewrite.Rewriter, op TransferReadOp) error {
	write, ok := rewrite.Producer[TransferWriteOp](op.Base())
	if !ok || !isPlain(op.Operation, op) || !isPlain(write.Operation, write) || !sameIndices(op, write) ||
		op.PermutationMap().NumResults() != typeOf(op.Vector()).Rank() ||
		elemOf(op.Vector()) != elemOf(write.ValueToStore()) {
		return r.NoMatch("the base is no plain write at the same indices")
	}
	written := slices.Collect(write.PermutationMap().Results())
	from, to := dimsOf(write.ValueToStore()), dimsOf(op.Vector())
	added, next, found := len(to)-len(from), 0, 0
	if added < 0 {
		return r.NoMatch("it reads fewer dimensions")
	}
	order, wide := make([]int64, len(to)), make([]dim, len(to))
	for i, d := range to {
		e := op.PermutationMap().Result(i)
		_, indexes := e.Dim()
		at := slices.Index(written, e)
		switch {
		case at >= 0 && from[at] == d:
			at += added
			found++
		case at < 0 && (!indexes || d == unit) && next < added:
			at = next
			next++
		default:
			return r.NoMatch("it reads other elements")
		}
		order[i], wide[at] = int64(at), d
	}
	t, err := vectorOf(wide, elemOf(op.Vector()))
	if err != nil || found != len(from) {
		return r.NoMatch("it reads other elements")
	}
	return r.Replace(op.Operation, Transpose(r.Builder, Broadcast(r.Builder, t, write.ValueToStore()), order))
}

// writeAfterWrite skips an earlier write to a tensor, of which nothing is left.
func writeAfterWrite(r *rewrite.Rewriter, op TransferWriteOp) error {
	later := op
	for range maxChain {
		earlier, ok := rewrite.Producer[TransferWriteOp](later.Base())
		if !ok || isMasked(op.Operation) || earlier == op {
			break
		}
		if earlier.Mask() == op.Mask() && samePlace(op, earlier, op.ValueToStore(), earlier.ValueToStore()) {
			return r.Modify(later.Operation, func() { later.SetBase(earlier.Base()) })
		}
		if later = earlier; !earlier.Result(0).HasOneUse() || !areApart(op, earlier, op.ValueToStore(), earlier.ValueToStore()) {
			break
		}
	}
	return r.NoMatch("it hides no earlier write")
}
