package stablehlo

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Constant builds [ConstantOp], and returns its result. A tensor of given elements. For
// a quantized result, pass the stored integers and [ir.WithResultTypes].
//
//	%c = stablehlo.constant dense<[3, 2]> : tensor<2xi64>
func Constant(b *ir.Builder, value attrs.Elements, options ...ir.BuildOption) *ir.Value {
	s := b.Start(ConstantOp{}.OpName())
	if value != nil {
		s.SetAttr("value", value)
		s.AddResultGroup(value.Type())
	}
	return b.Finish(s, options...).Result(0)
}

// Literal builds a constant of type t from its elements in row-major order, or
// from one value for them all.
func Literal[T attrs.Number](b *ir.Builder, t types.TensorType, values []T, options ...ir.BuildOption) *ir.Value {
	b.Helper()
	dense, err := attrs.NewDense(t, values)
	if err != nil {
		return b.Fail(err).Result(0)
	}
	return Constant(b, dense, options...)
}

// Scalar builds a constant of rank 0 whose element type is that of the Go value.
func Scalar[T attrs.Number](b *ir.Builder, value T, options ...ir.BuildOption) *ir.Value {
	b.Helper()
	return Literal(b, types.Tensor(nil, attrs.DenseArray([]T{value}).Elem()), []T{value}, options...)
}

// finishUnary makes an op on one tensor, whose result type derive gives.
func finishUnary(b *ir.Builder, s *ir.OperationState, operand *ir.Value, options []ir.BuildOption,
	derive func(types.TensorType) (types.Type, error),
) *ir.Value {
	if s.AddOperandGroup(operand); operand == nil {
		s.Fail(errors.New("expected 'operand' to be a ranked tensor, found nil"))
	} else if t, ok := operand.Type().(types.TensorType); !ok {
		s.Fail(fmt.Errorf("expected 'operand' to be a ranked tensor, found %v", operand.Type()))
	} else if result, err := derive(t); err != nil {
		s.Fail(err)
	} else {
		s.AddResultGroup(result)
	}
	return b.Finish(s, options...).Result(0)
}

func reshaped(sizes []int64) func(types.TensorType) (types.Type, error) {
	return func(t types.TensorType) (types.Type, error) { return types.NewTensor(sizes, t.Elem()) }
}

// Reshape builds [ReshapeOp], and returns its result. The same elements in another
// shape. For one that is bounded or quantized per axis, pass [ir.WithResultTypes].
//
//	%0 = stablehlo.reshape %operand : (tensor<3x2xi32>) -> tensor<6xi32>
func Reshape(b *ir.Builder, operand *ir.Value, shape []int64, options ...ir.BuildOption) *ir.Value {
	return finishUnary(b, b.Start(ReshapeOp{}.OpName()), operand, options, reshaped(shape))
}

// BroadcastInDim builds [BroadcastInDimOp], and returns its result. Repeats a tensor to
// fill a shape. The operand's dimension i becomes dimension dims[i] of shape.
//
//	%0 = stablehlo.broadcast_in_dim %operand, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
func BroadcastInDim(b *ir.Builder, operand *ir.Value, shape, dims []int64, options ...ir.BuildOption) *ir.Value {
	s := b.Start(BroadcastInDimOp{}.OpName())
	dialect.Put(s, 0, dims)
	return finishUnary(b, s, operand, options, reshaped(shape))
}

// BroadcastLike is like [BroadcastInDim], to the shape of another tensor.
func BroadcastLike(b *ir.Builder, operand, like *ir.Value, dims []int64, options ...ir.BuildOption) *ir.Value {
	s := b.Start(BroadcastInDimOp{}.OpName())
	dialect.Put(s, 0, dims)
	return finishUnary(b, s, operand, options, func(t types.TensorType) (types.Type, error) {
		if like == nil || !types.Is[types.TensorType](like.Type()) {
			return nil, errors.New("expected 'like' to be a ranked tensor")
		}
		return shapeOf(like.Type()).tensor(t.Elem())
	})
}

func withElem(elem types.Type) func(types.TensorType) (types.Type, error) {
	return func(t types.TensorType) (types.Type, error) {
		result, err := types.NewTensor(t.Shape(), elem)
		if err != nil {
			return nil, err
		}
		return result.WithEncoding(t.Encoding()), nil
	}
}

// Convert builds [ConvertOp], and returns its result, which has elements of type elem.
// Converts to another element type.
//
//	%0 = stablehlo.convert %operand : tensor<4xf32>
func Convert(b *ir.Builder, operand *ir.Value, elem types.Type, options ...ir.BuildOption) *ir.Value {
	return finishUnary(b, b.Start(ConvertOp{}.OpName()), operand, options, withElem(elem))
}

// UniformQuantize builds [UniformQuantizeOp], and returns its result, which has
// elements of type elem. Quantizes, or quantizes anew.
//
//	%0 = stablehlo.uniform_quantize %operand
//	    : (tensor<4xf32>) -> tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>>
func UniformQuantize(b *ir.Builder, operand *ir.Value, elem types.Type, options ...ir.BuildOption) *ir.Value {
	return finishUnary(b, b.Start(UniformQuantizeOp{}.OpName()), operand, options, withElem(elem))
}

// BitcastConvert builds [BitcastConvertOp], and returns its result, which has elements
// of type elem. Reads the same bits as another element type. Narrower ones add a last
// dimension, and wider ones take it away.
//
//	%0 = stablehlo.bitcast_convert %operand : (tensor<2x?xi8>) -> tensor<2xf32>
func BitcastConvert(b *ir.Builder, operand *ir.Value, elem types.Type, options ...ir.BuildOption) *ir.Value {
	return finishUnary(b, b.Start(BitcastConvertOp{}.OpName()), operand, options, func(t types.TensorType) (types.Type, error) {
		dims := slices.Clone(shapeOf(t))
		switch from, to := storedBits(t.Elem()), storedBits(elem); {
		case to > 0 && to < from:
			dims = append(dims, sized(int64(from/to)))
		case to > from && len(dims) > 0:
			dims = dims[:len(dims)-1]
		}
		return dims.tensor(elem)
	})
}

// storedBits returns the width of an element, or 0 if it has none.
func storedBits(t types.Type) int {
	if q, ok := uniformOf(t); ok {
		return q.Storage().Width
	}
	switch t := t.(type) {
	case types.ComplexType:
		return 2 * storedBits(t.Elem())
	case interface{ Width() int }:
		return t.Width()
	}
	return 0
}
