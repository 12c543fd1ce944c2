package tosa_test

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/tosa"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(tosa.Dialect), ir.BuilderOptions{})
	m := builtin.Module(b, func() {
		x := tosa.Const(b, attrs.Dense(types.Tensor([]int64{2, 2}, types.I32), []int32{1, 2, 3, 4}))
		sums := tosa.ReduceSum(b, x, 1)
		tosa.Reshape(b, types.Tensor([]int64{4}, types.I32), tosa.Sub(b, x, sums), tosa.Sizes(b, []int64{4}))
	})
	fmt.Println(m, b.Err())
	// Output:
	// module {
	//   %0 = "tosa.const"() <{values = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
	//   %1 = tosa.reduce_sum %0 {axis = 1 : i32} : (tensor<2x2xi32>) -> tensor<2x1xi32>
	//   %2 = tosa.sub %0, %1 : (tensor<2x2xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
	//   %3 = tosa.const_shape  {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
	//   %4 = tosa.reshape %2, %3 : (tensor<2x2xi32>, !tosa.shape<1>) -> tensor<4xi32>
	// } <nil>
}
