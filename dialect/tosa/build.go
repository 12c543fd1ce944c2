package tosa

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Sizes builds a tosa.const_shape that holds the given sizes.
func Sizes(b *ir.Builder, sizes []int64, opts ...ir.BuildOption) *ir.Value {
	values := attrs.Dense(types.Tensor([]int64{int64(len(sizes))}, types.Index), sizes)
	return ConstShape(b, Shape(int32(len(sizes))), values, opts...)
}
