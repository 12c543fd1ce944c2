package lowering

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// ExpandStridedMetadataOptions configures [ExpandStridedMetadata]. There is nothing to set.
type ExpandStridedMetadataOptions struct {
	_ [0]func()
}

// ExpandStridedMetadata returns the pass "expand-strided-metadata", which turns
// subviews and reshapes into a memref.reinterpret_cast of the underlying buffer,
// with affine.apply for the offset, sizes and strides. It also folds, and erases
// unused ops.
func ExpandStridedMetadata(ExpandStridedMetadataOptions) pass.Pass {
	return pass.Pass{
		Name: "expand-strided-metadata", Summary: "compute the offsets, sizes and strides of memref views explicitly",
		Creates: []*dialect.Dialect{affineops.Dialect, arith.Dialect, memref.Dialect},
		Run: func(ctx context.Context, root *ir.Operation) error {
			return greedy(
				rewrite.NewPattern("view-to-reinterpret-cast", reinterpretView).For("memref.subview", "memref.expand_shape", "memref.collapse_shape"),
				rewrite.NewPattern("metadata-of-producer", resolveMetadata).WithBenefit(2),
				rewrite.NewPattern("pointer-of-view", pointerOfView),
			).Apply(ctx, root)
		},
	}
}

func isStrided(v *ir.Value) bool {
	t, ok := v.Type().(types.MemRefType)
	if ok {
		_, _, ok = t.Strides()
	}
	return ok
}

func reinterpretView(r *rewrite.Rewriter, op *ir.Operation) error {
	l, ok := layoutOfView(r.Builder, op)
	if !ok {
		return r.NoMatch("the source has no strides")
	}
	slice := dialect.Slice{Offsets: []dialect.Mixed{l.offset}, Sizes: l.sizes, Strides: l.strides}
	return r.Replace(op, memref.ReinterpretCast(r.Builder, op.Result(0).Type(), l.base, slice))
}

func resolveMetadata(r *rewrite.Rewriter, op memref.ExtractStridedMetadataOp) error {
	b, source, base := r.Builder, op.SourceValue(), op.BaseBuffer()
	producer := source.DefiningOp()
	var l layout
	switch {
	case producer == nil:
		return r.NoMatch("the source is an argument")
	case ir.Is[memref.AllocOp](producer), ir.Is[memref.AllocaOp](producer), ir.Is[memref.GetGlobalOp](producer):
		t := source.Type().(types.MemRefType)
		if t != t.WithLayout(nil) {
			return r.NoMatch("the buffer has a layout")
		}
		l = layoutOfBuffer(b, t, producer.OperandRange())
		if l.base = source; base.Type() != t && (base.HasUses() || ir.Is[memref.GetGlobalOp](producer)) {
			l.base = memref.ReinterpretCast(b, base.Type(), source, dialect.Slice{Offsets: []dialect.Mixed{{}}})
		} else if base.Type() != t {
			l.base = nil
		}
	case ir.Is[memref.ExtractStridedMetadataOp](producer):
		l.base = source
	case ir.Is[memref.AssumeAlignmentOp](producer):
		return r.Replace(op.Operation, resultsOf(memref.ExtractStridedMetadata(b, producer.Operand(0)).Operation)...)
	case ir.Is[memref.MemorySpaceCastOp](producer) && isStrided(producer.Operand(0)):
		results := resultsOf(memref.ExtractStridedMetadata(b, producer.Operand(0)).Operation)
		if base.HasUses() {
			results[0] = memref.MemorySpaceCast(b, base.Type(), results[0])
		} else {
			results[0] = nil
		}
		return r.Replace(op.Operation, results...)
	default:
		var ok bool
		if l, ok = layoutOfView(b, producer); !ok {
			return r.NoMatch("the source is no view of a strided memref")
		}
	}
	numbers := valuesOf(b, slices.Concat([]dialect.Mixed{l.offset}, l.sizes, l.strides))
	return r.Replace(op.Operation, append([]*ir.Value{l.base}, numbers...)...)
}

func pointerOfView(r *rewrite.Rewriter, op memref.ExtractAlignedPointerAsIndexOp) error {
	producer := op.SourceValue().DefiningOp()
	if producer == nil || ir.Is[memref.ViewOp](producer) || ir.Is[memref.ExtractStridedMetadataOp](producer) {
		return r.NoMatch("the source has a pointer of its own")
	}
	view, ok := ir.Interface[dialect.ViewLike](producer)
	if !ok || !types.IsMemRef(view.ViewSource().Type()) {
		return r.NoMatch("the source is not a view")
	}
	return r.Modify(op.Operation, func() { op.SetOperand(0, view.ViewSource()) })
}
