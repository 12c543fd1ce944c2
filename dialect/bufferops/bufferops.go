// Package bufferops is the bufferization dialect: the ops that stand between
// tensors and the buffers that come to hold them.
package bufferops

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the bufferization dialect.
var Dialect = &dialect.Dialect{
	Name: "bufferization", GivesWay: true, Defs: defs, Needs: []*dialect.Dialect{memref.Dialect, tensor.Dialect},
	Hooks: dialect.Hooks{
		dialect.Inlining(dialect.Inliner{}),
		dialect.Syntax(parseAllocTensor, printAllocTensor),
		dialect.Verify(verifyAllocTensor),
		dialect.Verify(verifyMaterialize),
		dialect.Verify(verifyDealloc),
		dialect.Verify(verifySameShape).For("bufferization.to_tensor", "bufferization.to_buffer"),
		dialect.VerifyAttrs(verifyAttr),
		dialect.VerifyArgumentAttrs(verifyArgumentAttr),

		dialect.Infer(func(op DeallocAdaptor) ([]types.Type, error) {
			return slices.Repeat([]types.Type{types.I1}, op.RetainedRange().Len()), nil
		}),

		dialect.Implements[dialect.ShapeReification](AllocTensorOp{}, MaterializeInDestinationOp{}),
		dialect.Implements[dialect.DestinationStyle](MaterializeInDestinationOp{}),
		dialect.Implements[dialect.MemoryEffects](MaterializeInDestinationOp{}),
		dialect.Implements[dialect.Subset](MaterializeInDestinationOp{}),
		dialect.Implements[dialect.SubsetInsertion](MaterializeInDestinationOp{}),

		dialect.Fold(foldClone),
		dialect.Fold(foldToTensor),
		dialect.Fold(foldToBuffer),
		patterns,
	},
}

// ToTensor builds [ToTensorOp], and returns its result, which has the buffer's shape
// and element type. Gives the contents of a buffer as a tensor.
//
//	%0 = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
//
// The builder accepts [ToTensorOptions].
func ToTensor(b *ir.Builder, buffer *ir.Value, options ...ir.BuildOption) *ir.Value {
	s := b.Start(ToTensorOp{}.OpName())
	s.AddOperandGroup(buffer)
	if t, ok := shapes.As[types.Shaped](b, buffer, "a memref"); ok {
		if result, err := tensorLike(t); err != nil {
			s.Fail(err)
		} else {
			s.AddResultGroup(result)
		}
	}
	return b.Finish(s, options...).Result(0)
}

func tensorLike(t types.Shaped) (types.Type, error) {
	if t.HasRank() {
		return types.NewTensor(t.Shape(), t.Elem())
	}
	return types.NewUnrankedTensor(t.Elem())
}

// MaterializeInDestination builds [MaterializeInDestinationOp], which has a result if
// dest is a tensor. Makes sure that a tensor's elements end up in a given tensor's
// buffer, or in a memref.
//
//	bufferization.materialize_in_destination %source in restrict writable %dest
//	    : (tensor<?xf32>, memref<?xf32>) -> ()
//
// The builder accepts [MaterializeInDestinationOptions], and a memref needs their
// Writable.
func MaterializeInDestination(b *ir.Builder, source, dest *ir.Value, options ...ir.BuildOption) MaterializeInDestinationOp {
	s := b.Start(MaterializeInDestinationOp{}.OpName())
	s.AddOperandGroup(source)
	s.AddOperandGroup(dest)
	if dest != nil && types.IsTensor(dest.Type()) {
		s.AddResultGroup(dest.Type())
	}
	return MaterializeInDestinationOp{b.Finish(s, options...)}
}
