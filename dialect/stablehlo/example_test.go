package stablehlo_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(stablehlo.Dialect), ir.BuilderOptions{})
	m := builtin.Module(b, func() {
		x := stablehlo.Iota(b, types.Tensor([]int64{2, 3}, types.F32), 1)
		gram := stablehlo.DotGeneral(b, x, x, stablehlo.DotDimensions{LHSContracting: []int64{1}, RHSContracting: []int64{1}})
		zero := stablehlo.Scalar(b, float32(0))
		stablehlo.Reduce(b, []*ir.Value{gram}, []*ir.Value{zero}, []int64{0}, stablehlo.Apply(b, stablehlo.Add))
	})
	fmt.Println(m, b.Err())
	// Output:
	// module {
	//   %0 = stablehlo.iota dim = 1 : tensor<2x3xf32>
	//   %1 = stablehlo.dot_general %0, %0, contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
	//   %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
	//   %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
	// } <nil>
}
