package memref

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// staticSlice returns part with numbers for those constants that are valid.
func staticSlice(part dialect.Slice) (_ dialect.Slice, changed bool) {
	var offsets, sizes, strides bool
	part.Offsets, offsets = withConstants(part.Offsets, 0)
	part.Sizes, sizes = withConstants(part.Sizes, 0)
	part.Strides, strides = withConstants(part.Strides, types.Dynamic+1)
	return part, offsets || sizes || strides
}

// layoutOf lists the offset, sizes and strides of a strided memref: the numbers
// that its type or a constant gives, and otherwise the values.
func layoutOf(t types.MemRefType, values []dialect.Mixed) []dialect.Mixed {
	strides, offset, _ := t.Strides()
	values, _ = withConstants(values, types.Dynamic+1)
	for i, n := range slices.Concat([]int64{offset}, t.Shape(), strides) {
		if n != types.Dynamic {
			values[i] = dialect.Mixed{Int: n}
		}
	}
	return values
}

func (o ReinterpretCastOp) layout() []dialect.Mixed {
	part := o.Slice()
	return layoutOf(typeOf(o.Result(0)), slices.Concat(part.Offsets, part.Sizes, part.Strides))
}

func reinterpretAsIs(r *rewrite.Rewriter, op ReinterpretCastOp) error {
	metadata, ok := rewrite.Producer[ExtractStridedMetadataOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no base buffer")
	}
	whole := metadata.Operand(0)
	var results []dialect.Mixed
	for v := range metadata.ResultRange().From(1).Values() {
		results = append(results, dialect.Mixed{Value: v})
	}
	if slices.Equal(op.layout(), layoutOf(typeOf(whole), results)) && CanCast(whole.Type(), op.Result(0).Type()) {
		return replaceWithCast(r, op.Operation, whole)
	}
	return r.Modify(op.Operation, func() { op.SetOperand(0, whole) })
}

func staticReinterpret(r *rewrite.Rewriter, op ReinterpretCastOp) error {
	t, layout := typeOf(op.Result(0)), op.layout()
	part := dialect.Slice{Offsets: layout[:1], Sizes: layout[1 : 1+t.Rank()], Strides: layout[1+t.Rank():]}
	_, dynamic := dialect.SplitMixed(layout)
	if len(dynamic) == op.NumOperands()-1 || slices.ContainsFunc(layout[:1+t.Rank()], func(m dialect.Mixed) bool { return m.Int < 0 }) {
		return r.NoMatch("no operand is a valid constant")
	}
	static, err := viewOf(t, shapes.Static(part.Sizes), shapes.Static(part.Strides), shapes.Static(part.Offsets)[0])
	if err != nil || !CanCast(static, t) {
		return r.NoMatch("the constants give no valid type")
	}
	return replaceWithCast(r, op.Operation, ReinterpretCast(r.Builder, static, op.Operand(0), part))
}

// staysInside reports whether the verifier accepts part as a slice of t.
func staysInside(t types.MemRefType, part dialect.Slice) bool {
	sizes, strides := shapes.Static(part.Sizes), shapes.Static(part.Strides)
	for i, offset := range shapes.Static(part.Offsets) {
		n := t.Dim(i)
		if n == types.Dynamic || offset == types.Dynamic {
			continue
		}
		if offset >= n || sizes[i] != types.Dynamic && strides[i] != types.Dynamic &&
			float64(offset)+float64(sizes[i]-1)*float64(strides[i]) >= float64(n) {
			return false
		}
	}
	return true
}

// retake replaces op with the same view, taken as part of source.
func retake(r *rewrite.Rewriter, op SubViewOp, source *ir.Value, part dialect.Slice) error {
	t, err := SubViewType(typeOf(source), part)
	if err != nil || !staysInside(typeOf(source), part) {
		return r.NoMatch("the slice would be out of bounds")
	}
	strides, offset, _ := t.Strides()
	dropped := op.DroppedDims()
	t, err = viewOf(t, shapes.Kept(t.Shape(), dropped), shapes.Kept(strides, dropped), offset)
	if err != nil || !CanCast(t, op.Result(0).Type()) {
		return r.NoMatch("the new type would contradict the old")
	}
	return replaceWithCast(r, op.Operation, SubView(r.Builder, source, part, ir.WithResultTypes(t)))
}

func staticSubView(r *rewrite.Rewriter, op SubViewOp) error {
	part, changed := staticSlice(op.Slice())
	if !changed {
		return r.NoMatch("no operand is a valid constant")
	}
	return retake(r, op, op.Operand(0), part)
}

func subViewOfCast(r *rewrite.Rewriter, op SubViewOp) error {
	source := preciseSource(op.Operand(0))
	if source == nil {
		return r.NoMatch("the source is no cast from a more precise type")
	}
	for v := range op.Operands() {
		if _, ok := rewrite.ConstantInt(v); ok {
			return r.NoMatch("its constants go first")
		}
	}
	return retake(r, op, source, op.Slice())
}

func wholeSubView(r *rewrite.Rewriter, op SubViewOp) error {
	t, part := typeOf(op.Operand(0)), op.Slice()
	sizes, _ := withConstants(part.Sizes, 0)
	if !t.HasStaticShape() || !allAre(part.Offsets, 0) || !allAre(part.Strides, 1) ||
		!slices.Equal(shapes.Static(sizes), t.Shape()) || !CanCast(t, op.Result(0).Type()) {
		return r.NoMatch("it may not be all of its source")
	}
	return replaceWithCast(r, op.Operation, op.Operand(0))
}

func staticView(r *rewrite.Rewriter, op ViewOp) error {
	t, sizes, ok := staticSizes(op.Operation, op.SizesRange())
	if !ok {
		return r.NoMatch("no size is a constant")
	}
	return replaceWithCast(r, op.Operation, View(r.Builder, t, op.Operand(0), op.ByteShift(), sizes))
}

func viewOfCast(r *rewrite.Rewriter, op ViewOp) error {
	source := castSource(op.Operand(0))
	if source == nil || !hasIdentityLayout(typeOf(source)) {
		return r.NoMatch("the source is no cast of a plain memref")
	}
	return r.Replace(op.Operation, View(r.Builder, op.Result(0).Type(), source, op.ByteShift(), op.SizesRange().Slice()))
}
