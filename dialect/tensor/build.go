package tensor

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// finish makes an op on source, whose result type infer gives.
func finish(b *ir.Builder, s *ir.OperationState, source *ir.Value, options []ir.BuildOption,
	infer func(types.TensorType) (types.TensorType, error),
) *ir.Operation {
	if t, ok := shapes.As[types.TensorType](b, source, "a ranked tensor"); ok {
		if result, err := infer(t); err != nil {
			s.Fail(err)
		} else {
			s.AddResultGroup(result)
		}
	}
	return b.Finish(s, options...)
}

// EmptyOf is like [Empty], and works out the type from sizes such as [Sizes] returns.
func EmptyOf(b *ir.Builder, sizes []dialect.Mixed, elem types.Type, options ...ir.BuildOption) *ir.Value {
	b.Helper()
	shape, dynamic := dialect.SplitMixed(sizes)
	t, err := types.NewTensor(shape, elem)
	if err != nil {
		return b.Fail(err).Result(0)
	}
	return Empty(b, t, dynamic, options...)
}

// ExtractSlice builds [ExtractSliceOp], and returns its result. Gives a slice of a
// tensor.
//
//	%extracted_slice = tensor.extract_slice %source[%offsets] [%sizes] [1] : tensor<?xf32> to tensor<?xf32>
func ExtractSlice(b *ir.Builder, source *ir.Value, part dialect.Slice, options ...ir.BuildOption) *ir.Value {
	s := b.Start(ExtractSliceOp{}.OpName())
	s.AddOperandGroup(source)
	shapes.AddSlice(s, part)
	return finish(b, s, source, options, func(t types.TensorType) (types.TensorType, error) { return SliceType(t, part) }).Result(0)
}

// InsertSlice builds [InsertSliceOp], and returns its result. Gives a tensor with a
// slice replaced.
//
//	%inserted_slice = tensor.insert_slice %source into %dest[%offsets] [%sizes] [1]
//	    : tensor<?xf32> into tensor<?xf32>
func InsertSlice(b *ir.Builder, source, dest *ir.Value, part dialect.Slice, options ...ir.BuildOption) *ir.Value {
	s := b.Start(InsertSliceOp{}.OpName())
	s.InferResultTypes = true
	s.AddOperandGroup(source)
	s.AddOperandGroup(dest)
	shapes.AddSlice(s, part)
	return b.Finish(s, options...).Result(0)
}

// ParallelInsertSlice builds [ParallelInsertSliceOp]. Writes one thread's slice of a
// shared tensor.
//
//	tensor.parallel_insert_slice %source into %dest[%offsets] [1] [1] : tensor<1xi32> into tensor<4xi32>
func ParallelInsertSlice(b *ir.Builder, source, dest *ir.Value, part dialect.Slice, options ...ir.BuildOption) ParallelInsertSliceOp {
	s := b.Start(ParallelInsertSliceOp{}.OpName())
	s.AddOperandGroup(source)
	s.AddOperandGroup(dest)
	shapes.AddSlice(s, part)
	return ParallelInsertSliceOp{b.Finish(s, options...)}
}

// CollapseShape builds [CollapseShapeOp], and returns its result. Makes neighbouring
// dimensions into one. Each group lists the dimensions that become one.
//
//	%collapsed = tensor.collapse_shape %src [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
func CollapseShape(b *ir.Builder, source *ir.Value, groups [][]int, options ...ir.BuildOption) *ir.Value {
	s := b.Start(CollapseShapeOp{}.OpName())
	s.AddOperandGroup(source)
	dialect.Put(s, 0, groups)
	return finish(b, s, source, options, func(t types.TensorType) (types.TensorType, error) { return CollapsedType(t, groups) }).Result(0)
}

// ExpandShape builds [ExpandShapeOp], and returns its result, which has the given
// sizes. Splits each dimension into several. Each group lists the dimensions that one
// of the source's becomes.
//
//	%expanded = tensor.expand_shape %src [[0, 1]] output_shape [%output_shape, 2]
//	    : tensor<?xi32> into tensor<?x2xi32>
func ExpandShape(b *ir.Builder, source *ir.Value, groups [][]int, sizes []dialect.Mixed, options ...ir.BuildOption) *ir.Value {
	s := b.Start(ExpandShapeOp{}.OpName())
	shapes.AddExpansion(s, source, groups, sizes)
	return finish(b, s, source, options, func(t types.TensorType) (types.TensorType, error) {
		return types.NewTensor(shapes.Static(sizes), t.Elem())
	}).Result(0)
}

// Pad builds [PadOp], and returns its result. Surrounds a tensor with elements that a
// region gives.
//
//	%padded = tensor.pad %source low[1] high[2] {
//	^bb0(%i: index):
//	  tensor.yield %zero : f32
//	} : tensor<4xf32> to tensor<7xf32>
//
// The body takes an index for each dimension, and ends in tensor.yield of the padding
// there.
//
// The builder accepts [PadOptions].
func Pad(b *ir.Builder, source *ir.Value, low, high []dialect.Mixed, body func(indices []*ir.Value), options ...ir.BuildOption) *ir.Value {
	s := b.Start(PadOp{}.OpName())
	s.AddOperandGroup(source)
	for i, list := range [...][]dialect.Mixed{low, high} {
		static, dynamic := dialect.SplitMixed(list)
		s.AddOperandGroup(dynamic...)
		dialect.Put(s, i, static)
	}
	s.AddRegion()
	op := finish(b, s, source, options, func(t types.TensorType) (types.TensorType, error) { return PaddedType(t, low, high) })
	b.Body(op.Region(0), body)
	return op.Result(0)
}

// Concat builds [ConcatOp], and returns its result. Joins tensors along one dimension.
//
//	%concat = tensor.concat dim(0) %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
func Concat(b *ir.Builder, dim int, inputs []*ir.Value, options ...ir.BuildOption) *ir.Value {
	s := b.Start(ConcatOp{}.OpName())
	s.AddOperandGroup(inputs...)
	dialect.Put(s, 0, int64(dim))
	list := make([]types.Type, len(inputs))
	for i, v := range inputs {
		list[i], _ = shapes.As[types.Type](b, v, "a ranked tensor")
	}
	if t, err := ConcatType(dim, list); err != nil {
		s.Fail(err)
	} else {
		s.AddResultGroup(t)
	}
	return b.Finish(s, options...).Result(0)
}
