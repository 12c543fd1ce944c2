package tensor

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var slicePatterns = []rewrite.Pattern{
	rewrite.NewPattern("tensor.cast-of-slice", castOfSlice),
	rewrite.NewPattern("tensor.constant-slice", fixExtractedSlice),
	rewrite.NewPattern("tensor.slice-of-cast", sliceOfCast),
	rewrite.NewPattern("tensor.constant-insertion", fixInsertedSlice).For(insertions...),
	rewrite.NewPattern("tensor.insertion-of-cast", insertionOfCast).For(insertions...),
}

var insertions = []string{"tensor.insert_slice", "tensor.parallel_insert_slice"}

// inBounds reports whether the numbers in part keep it inside t.
func inBounds(t types.TensorType, part dialect.Slice) bool {
	offsets, sizes, strides := shapes.Static(part.Offsets), shapes.Static(part.Sizes), shapes.Static(part.Strides)
	for i, n := range t.Shape() {
		if n == types.Dynamic || offsets[i] == types.Dynamic {
			continue
		}
		if offsets[i] >= n {
			return false
		}
		if sizes[i] != types.Dynamic && strides[i] != types.Dynamic {
			if last := offsets[i] + (sizes[i]-1)*strides[i]; last >= n || last < 0 && sizes[i] > 0 {
				return false
			}
		}
	}
	return true
}

// fixSlice turns the constants of part into numbers, and returns the type that
// the slice, now of type old, then has.
func fixSlice(whole, old types.TensorType, part dialect.Slice) (types.TensorType, bool) {
	dropped := droppedDims(shapes.Static(part.Sizes), old)
	offsets, sizes, strides := fixConstants(part.Offsets, 0), fixConstants(part.Sizes, 0), fixConstants(part.Strides, types.Dynamic+1)
	if !offsets && !sizes && !strides || !inBounds(whole, part) {
		return old, false
	}
	// The first sizes of one are dropped, if a cast can make up for that.
	shape, extra := shapes.Static(part.Sizes), whole.Rank()-old.Rank()
	t := withShape(whole, slices.DeleteFunc(slices.Clone(shape), func(n int64) bool {
		if n == 1 {
			extra--
		}
		return n == 1 && extra >= 0
	}))
	if !CanCast(t, old) {
		t = withShape(whole, shapes.Kept(shape, dropped))
	}
	return t, true
}

func fixExtractedSlice(r *rewrite.Rewriter, op ExtractSliceOp) error {
	part := op.Slice()
	t, ok := fixSlice(typeOf(op.Operand(0)), typeOf(op.Result(0)), part)
	if !ok {
		return r.NoMatch("no operand is a constant in bounds")
	}
	return replaceCasting(r, op.Operation, ExtractSlice(r.Builder, op.Operand(0), part, ir.WithResultTypes(t)))
}

func hasConstantIndex(op *ir.Operation) bool {
	return slices.ContainsFunc(op.OperandRange().Slice(), func(v *ir.Value) bool {
		_, ok := dialect.Mixed{Value: v}.Constant()
		return ok
	})
}

func sliceOfCast(r *rewrite.Rewriter, op ExtractSliceOp) error {
	source, ok := Uncast(op.Operand(0))
	if !ok || hasConstantIndex(op.Operation) || !inBounds(typeOf(source), op.Slice()) {
		return r.NoMatch("the source is no cast that forgets sizes")
	}
	return r.Replace(op.Operation, ExtractSlice(r.Builder, source, op.Slice(), ir.WithResultTypes(op.Result(0).Type())))
}

// takeSizes puts the static sizes of t, the slice's type, among sizes.
func takeSizes(sizes []dialect.Mixed, dropped []bool, t types.TensorType) {
	shape := t.Shape()
	for i := range sizes {
		if dropped[i] {
			continue
		}
		if shape[0] != types.Dynamic {
			sizes[i] = dialect.Mixed{Int: shape[0]}
		}
		shape = shape[1:]
	}
}

func castOfSlice(r *rewrite.Rewriter, op CastOp) error {
	slice, ok := rewrite.Producer[ExtractSliceOp](op.Operand(0))
	if !ok || op.Dest().Type() == op.Operand(0).Type() || !Refines(op.Dest().Type(), op.Operand(0).Type()) {
		return r.NoMatch("it adds no sizes to a slice")
	}
	part := slice.Slice()
	if takeSizes(part.Sizes, slice.DroppedDims(), typeOf(op.Dest())); !inBounds(typeOf(slice.Operand(0)), part) {
		return r.NoMatch("the slice would be out of bounds")
	}
	return r.Replace(op.Operation, ExtractSlice(r.Builder, slice.Operand(0), part, ir.WithResultTypes(op.Dest().Type())))
}

// replaceInsertion replaces either kind of insertion with one of source, cast to t.
func replaceInsertion(r *rewrite.Rewriter, op *ir.Operation, t types.Type, source, dest *ir.Value, part dialect.Slice) error {
	if ir.Is[InsertSliceOp](op) {
		return replaceCasting(r, op, InsertSlice(r.Builder, castTo(r.Builder, t, source), dest, part))
	}
	r.At(ir.Before(op.ParentOp()), func() { source = castTo(r.Builder, t, source) })
	ParallelInsertSlice(r.Builder, source, dest, part)
	return r.Erase(op)
}

func fixInsertedSlice(r *rewrite.Rewriter, op *ir.Operation) error {
	part := shapes.SliceOf(op, 2)
	t, ok := fixSlice(typeOf(op.Operand(1)), typeOf(op.Operand(0)), part)
	if !ok {
		return r.NoMatch("no operand is a constant in bounds")
	}
	return replaceInsertion(r, op, t, op.Operand(0), op.Operand(1), part)
}

func insertionOfCast(r *rewrite.Rewriter, op *ir.Operation) error {
	source, sourceCast := Uncast(op.Operand(0))
	dest, destCast := Uncast(op.Operand(1))
	if !sourceCast && !destCast || hasConstantIndex(op) {
		return r.NoMatch("neither tensor is a cast that forgets sizes")
	}
	part := shapes.SliceOf(op, 2)
	if takeSizes(part.Sizes, droppedDims(shapes.Static(part.Sizes), typeOf(op.Operand(0))), typeOf(source)); !inBounds(typeOf(dest), part) {
		return r.NoMatch("the slice would be out of bounds")
	}
	return replaceInsertion(r, op, source.Type(), source, dest, part)
}
