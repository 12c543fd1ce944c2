package memref

import (
	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// finishView makes a view of source, whose type infer gives.
func finishView(b *ir.Builder, s *ir.OperationState, source *ir.Value, options []ir.BuildOption,
	infer func(types.MemRefType) (types.MemRefType, error),
) *ir.Value {
	if t, ok := shapes.As[types.MemRefType](b, source, "a ranked memref"); ok {
		if result, err := infer(t); err != nil {
			s.Fail(err)
		} else {
			s.AddResultGroup(result)
		}
	}
	return b.Finish(s, options...).Result(0)
}

// SubView builds [SubViewOp], and returns its result. Shows a slice of a view. To drop
// dimensions, pass [ir.WithResultTypes] with what [ReduceRank] returns.
//
//	%subview = memref.subview %source[%offsets] [2] [1]
//	    : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
func SubView(b *ir.Builder, source *ir.Value, part dialect.Slice, options ...ir.BuildOption) *ir.Value {
	s := b.Start(SubViewOp{}.OpName())
	s.AddOperandGroup(source)
	shapes.AddSlice(s, part)
	return finishView(b, s, source, options, func(t types.MemRefType) (types.MemRefType, error) { return SubViewType(t, part) })
}

// ReinterpretCast builds [ReinterpretCastOp], and returns its result. Shows a buffer
// with a new offset, sizes and strides. The layout has one offset, whatever the rank.
//
//	%reinterpret_cast = memref.reinterpret_cast %source to offset: [0], sizes: [8], strides: [1]
//	    : memref<?xf32> to memref<8xf32>
func ReinterpretCast(b *ir.Builder, result types.Type, source *ir.Value, layout dialect.Slice, options ...ir.BuildOption) *ir.Value {
	s := b.Start(ReinterpretCastOp{}.OpName())
	s.AddResultGroup(result)
	s.AddOperandGroup(source)
	shapes.AddSlice(s, layout)
	return b.Finish(s, options...).Result(0)
}

// CollapseShape builds [CollapseShapeOp], and returns its result. Shows neighbouring
// dimensions as one. Each group lists the dimensions that become one.
//
//	%collapse_shape = memref.collapse_shape %src [[0, 1]] : memref<6x4xf32> into memref<24xf32>
func CollapseShape(b *ir.Builder, source *ir.Value, groups [][]int, options ...ir.BuildOption) *ir.Value {
	s := b.Start(CollapseShapeOp{}.OpName())
	s.AddOperandGroup(source)
	dialect.Put(s, 0, groups)
	return finishView(b, s, source, options, func(t types.MemRefType) (types.MemRefType, error) { return CollapsedType(t, groups) })
}

// ExpandShape builds [ExpandShapeOp], and returns its result, which has the given
// sizes. Shows each dimension as several. Each group lists the dimensions that one of
// the source's becomes.
//
//	%expand_shape = memref.expand_shape %src [[0, 1]] output_shape [2, 12]
//	    : memref<24xf32> into memref<2x12xf32>
func ExpandShape(b *ir.Builder, source *ir.Value, groups [][]int, sizes []dialect.Mixed, options ...ir.BuildOption) *ir.Value {
	s := b.Start(ExpandShapeOp{}.OpName())
	shapes.AddExpansion(s, source, groups, sizes)
	return finishView(b, s, source, options, func(t types.MemRefType) (types.MemRefType, error) {
		return ExpandedType(t, groups, shapes.Static(sizes))
	})
}

// Transpose builds [TransposeOp], and returns its result. Shows the dimensions in
// another order.
//
//	%transpose = memref.transpose %in (d0, d1) -> (d1, d0)
//	    : memref<2x2xindex> to memref<2x2xindex, strided<[1, 2]>>
func Transpose(b *ir.Builder, source *ir.Value, permutation affine.Map, options ...ir.BuildOption) *ir.Value {
	s := b.Start(TransposeOp{}.OpName())
	s.AddOperandGroup(source)
	dialect.Put(s, 0, permutation)
	return finishView(b, s, source, options, func(t types.MemRefType) (types.MemRefType, error) { return TransposedType(t, permutation) })
}
