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

// SubView builds [SubViewOp], and returns its result. To drop dimensions, pass
// [ir.WithResultTypes] with what [ReduceRank] returns.
func SubView(b *ir.Builder, source *ir.Value, part dialect.Slice, options ...ir.BuildOption) *ir.Value {
	s := b.Start(SubViewOp{}.OpName())
	s.AddOperandGroup(source)
	shapes.AddSlice(s, part)
	return finishView(b, s, source, options, func(t types.MemRefType) (types.MemRefType, error) { return SubViewType(t, part) })
}

// ReinterpretCast builds [ReinterpretCastOp], and returns its result. The layout
// has one offset, whatever the rank.
func ReinterpretCast(b *ir.Builder, result types.Type, source *ir.Value, layout dialect.Slice, options ...ir.BuildOption) *ir.Value {
	s := b.Start(ReinterpretCastOp{}.OpName())
	s.AddResultGroup(result)
	s.AddOperandGroup(source)
	shapes.AddSlice(s, layout)
	return b.Finish(s, options...).Result(0)
}

// CollapseShape builds [CollapseShapeOp], and returns its result. Each group
// lists the dimensions that become one.
func CollapseShape(b *ir.Builder, source *ir.Value, groups [][]int, options ...ir.BuildOption) *ir.Value {
	s := b.Start(CollapseShapeOp{}.OpName())
	s.AddOperandGroup(source)
	dialect.Put(s, 0, groups)
	return finishView(b, s, source, options, func(t types.MemRefType) (types.MemRefType, error) { return CollapsedType(t, groups) })
}

// ExpandShape builds [ExpandShapeOp], and returns its result, which has the given
// sizes. Each group lists the dimensions that one of the source's becomes.
func ExpandShape(b *ir.Builder, source *ir.Value, groups [][]int, sizes []dialect.Mixed, options ...ir.BuildOption) *ir.Value {
	s := b.Start(ExpandShapeOp{}.OpName())
	shapes.AddExpansion(s, source, groups, sizes)
	return finishView(b, s, source, options, func(t types.MemRefType) (types.MemRefType, error) {
		return ExpandedType(t, groups, shapes.Static(sizes))
	})
}

// Transpose builds [TransposeOp], and returns its result.
func Transpose(b *ir.Builder, source *ir.Value, permutation affine.Map, options ...ir.BuildOption) *ir.Value {
	s := b.Start(TransposeOp{}.OpName())
	s.AddOperandGroup(source)
	dialect.Put(s, 0, permutation)
	return finishView(b, s, source, options, func(t types.MemRefType) (types.MemRefType, error) { return TransposedType(t, permutation) })
}
