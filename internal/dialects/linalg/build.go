package linalg

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func tensorTypes(outputs []*ir.Value) (list []types.Type) {
	for _, v := range outputs {
		if v != nil && types.Is[types.TensorType](v.Type()) {
			list = append(list, v.Type())
		}
	}
	return list
}

// finish makes a structured op, and calls build in its body.
func finish(b *ir.Builder, s *ir.OperationState, opts []ir.BuildOption, inputs, outputs []*ir.Value, build func([]*ir.Value)) *ir.Operation {
	s.AddOperandGroup(inputs...)
	s.AddOperandGroup(outputs...)
	s.AddResultGroup(tensorTypes(outputs)...)
	s.AddRegion()
	op := b.Finish(s, opts...)
	b.Body(op.Region(0), build)
	return op
}

// FinishNamed makes an op whose last operand is its output, and the body that it implies.
//
//gomlir:core
func FinishNamed(b *ir.Builder, s *ir.OperationState, opts []ir.BuildOption, operands ...*ir.Value) *ir.Operation {
	if n := namedOf(s.Info); n != nil && n.remappable {
		dialect.Put(s, 0, n.maps(nil, nil))
	}
	last := len(operands) - 1
	op := finish(b, s, opts, operands[:last], operands[last:], nil)
	b.Body(op.Region(0), func(args []*ir.Value) {
		n, unsigned := implied(op.Info(), op.Attr)
		body{b, op.Loc(), unsigned}.fill(n, args)
	})
	return op
}

// Generic builds [GenericOp], with a map for each input and output. Runs its body at
// each point of a loop nest, on the elements that its maps select.
//
//	%0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//	    iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) {
//	^bb0(%x: f32, %old: f32):
//	  %new = arith.addf %x, %old : f32
//	  linalg.yield %new : f32
//	} -> tensor<4xf32>
//
// The body takes an element of each input and then of each output. It ends in
// linalg.yield of the new element of each output.
//
// The builder accepts [GenericOptions].
func Generic(b *ir.Builder, inputs, outputs []*ir.Value, maps []affine.Map, iterators []IteratorKind,
	body func(args []*ir.Value), opts ...ir.BuildOption,
) GenericOp {
	s := b.Start("linalg.generic")
	dialect.Put(s, 0, maps)
	dialect.Put(s, 1, iterators)
	return GenericOp{finish(b, s, opts, inputs, outputs, body)}
}

// Map builds [MapOp]. Runs its body on the matching elements of inputs of one shape.
//
//	%mapped = linalg.map ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>)
//	  (%x: f32, %old: f32) {
//	    %square = arith.mulf %x, %x : f32
//	    linalg.yield %square : f32
//	  }
//
// The body takes an element of each input and then of the output. It ends in
// linalg.yield of the new element.
func Map(b *ir.Builder, inputs []*ir.Value, output *ir.Value, body func(args []*ir.Value), opts ...ir.BuildOption) MapOp {
	return MapOp{finish(b, b.Start("linalg.map"), opts, inputs, []*ir.Value{output}, body)}
}

// Reduce builds [ReduceOp]. Combines the elements along some dimensions.
//
//	%reduced = linalg.reduce ins(%a : tensor<4x8xf32>) outs(%out : tensor<4xf32>) dimensions = [1]
//	  (%x: f32, %acc: f32) {
//	    %square = arith.mulf %x, %x : f32
//	    %sum = arith.addf %acc, %square : f32
//	    linalg.yield %sum : f32
//	  }
//
// The body takes an element of each input, and then what has been accumulated for each.
// It ends in linalg.yield of the new accumulated values.
func Reduce(b *ir.Builder, inputs, outputs []*ir.Value, dimensions []int64, body func(args []*ir.Value), opts ...ir.BuildOption) ReduceOp {
	s := b.Start("linalg.reduce")
	dialect.Put(s, 0, dimensions)
	return ReduceOp{finish(b, s, opts, inputs, outputs, body)}
}

func finishCopying(b *ir.Builder, s *ir.OperationState, opts []ir.BuildOption, input, output *ir.Value, list []int64) *ir.Operation {
	dialect.Put(s, 0, list)
	loc := s.Loc
	return finish(b, s, opts, []*ir.Value{input}, []*ir.Value{output}, func(args []*ir.Value) { body{b: b, loc: loc}.yield(args[0]) })
}

// Transpose builds [TransposeOp]. Copies with the dimensions in another order.
// Dimension i of the output is permutation[i] of the input.
//
//	%transposed = linalg.transpose ins(%input : tensor<4x6xf32>)
//	    outs(%init : tensor<6x4xf32>) permutation = [1, 0]
func Transpose(b *ir.Builder, input, output *ir.Value, permutation []int64, opts ...ir.BuildOption) TransposeOp {
	return TransposeOp{finishCopying(b, b.Start("linalg.transpose"), opts, input, output, permutation)}
}

// Broadcast builds [BroadcastOp]. Repeats its input along new dimensions. The
// dimensions are those of the output that the input lacks.
//
//	%broadcasted = linalg.broadcast ins(%input : tensor<4xf32>)
//	    outs(%init : tensor<4x6xf32>) dimensions = [1]
func Broadcast(b *ir.Builder, input, output *ir.Value, dimensions []int64, opts ...ir.BuildOption) BroadcastOp {
	return BroadcastOp{finishCopying(b, b.Start("linalg.broadcast"), opts, input, output, dimensions)}
}

// Contract builds [ContractOp], with a map for each operand. Sums products over the
// loops that its output does not use.
//
//	%0 = linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>,
//	    affine_map<(d0, d1) -> (d0)>] ins(%a, %b : tensor<4x8xf32>, tensor<8xf32>) outs(%out
//	    : tensor<4xf32>) -> tensor<4xf32>
//
// The builder accepts [ContractOptions].
func Contract(b *ir.Builder, lhs, rhs, output *ir.Value, maps []affine.Map, opts ...ir.BuildOption) ContractOp {
	s := b.Start("linalg.contract")
	dialect.Put(s, 0, maps)
	return ContractOp{FinishNamed(b, s, opts, lhs, rhs, output)}
}

// Elementwise builds [ElementwiseOp]. Applies a function to inputs that may be
// transposed or broadcast.
//
//	%0 = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%a, %b : tensor<4xf32>, tensor<4xf32>)
//	    outs(%out : tensor<4xf32>) -> tensor<4xf32>
//
// The builder accepts [ElementwiseOptions].
func Elementwise(b *ir.Builder, fn Function, inputs []*ir.Value, output *ir.Value, opts ...ir.BuildOption) ElementwiseOp {
	s, operands := b.Start("linalg.elementwise"), slices.Concat(inputs, []*ir.Value{output})
	if dialect.Put(s, 0, fn); output != nil {
		dialect.Put(s, 1, identities(ir.RangeOf(operands...)))
	}
	return ElementwiseOp{FinishNamed(b, s, opts, operands...)}
}

// Softmax builds [SoftmaxOp]. Scales exponentials to sum to one along a dimension.
//
//	%0 = linalg.softmax dimension(0) ins(%input : tensor<2x3xf32>)
//	    outs(%output : tensor<2x3xf32>) -> tensor<2x3xf32>
func Softmax(b *ir.Builder, input, output *ir.Value, dimension int64, opts ...ir.BuildOption) SoftmaxOp {
	s := b.Start("linalg.softmax")
	s.AddOperandGroup(input)
	s.AddOperandGroup(output)
	s.AddResultGroup(tensorTypes([]*ir.Value{output})...)
	dialect.Put(s, 0, dimension)
	return SoftmaxOp{b.Finish(s, opts...)}
}

// Fill builds [FillOp]. Sets each element to one value.
//
//	%0 = linalg.fill ins(%value : f32) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Fill(b *ir.Builder, value, output *ir.Value, opts ...ir.BuildOption) FillOp {
	return FillOp{FinishNamed(b, b.Start("linalg.fill"), opts, value, output)}
}
