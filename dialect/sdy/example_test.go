package sdy_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/chlo"
	"github.com/go-mlir/mlir/dialect/sdy"
	"github.com/go-mlir/mlir/dialect/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(chlo.Dialect, sdy.Dialect), ir.BuilderOptions{})
	m := builtin.Module(b, func() {
		sdy.Mesh(b, "mesh", sdy.Grid(sdy.MeshAxis{Name: "data", Size: 2}))
		byRows := sdy.Sharding("mesh", sdy.Split("data"), sdy.Split())
		x := stablehlo.Iota(b, types.Tensor([]int64{4, 3}, types.F32), 0, sdy.WithShardings(byRows))
		each := sdy.PerValue(byRows)
		sdy.ManualComputation(b, []types.Type{x.Type()}, []*ir.Value{x}, each, each, sdy.ManualAxes("data"),
			func(rows []*ir.Value) { sdy.Return(b, []*ir.Value{chlo.Erf(b, rows[0])}) })
	})
	fmt.Println(m, b.Err())
	// Output:
	// module {
	//   sdy.mesh @mesh = <["data"=2]>
	//   %0 = stablehlo.iota dim = 0 {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"data"}, {}]>]>} : tensor<4x3xf32>
	//   %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"data"}, {}]>] out_shardings=[<@mesh, [{"data"}, {}]>] manual_axes={"data"} (%arg0: tensor<2x3xf32>) {
	//     %2 = chlo.erf %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
	//     sdy.return %2 : tensor<2x3xf32>
	//   } : (tensor<4x3xf32>) -> tensor<4x3xf32>
	// } <nil>
}
