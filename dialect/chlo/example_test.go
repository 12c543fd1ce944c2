package chlo_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/chlo"
	"github.com/go-mlir/mlir/dialect/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(chlo.Dialect), ir.BuilderOptions{})
	m := builtin.Module(b, func() {
		x := stablehlo.Iota(b, types.Tensor([]int64{4}, types.F32), 0)
		chlo.TopK(b, chlo.BroadcastAdd(b, chlo.Erf(b, x), stablehlo.Scalar(b, float32(1))), 2)
	})
	fmt.Println(m, b.Err())
	// Output:
	// module {
	//   %0 = stablehlo.iota dim = 0 : tensor<4xf32>
	//   %1 = chlo.erf %0 : tensor<4xf32> -> tensor<4xf32>
	//   %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
	//   %2 = chlo.broadcast_add %1, %cst : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
	//   %values, %indices = chlo.top_k(%2, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
	// } <nil>
}
