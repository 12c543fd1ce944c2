package hlo_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/lowering/hlo"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// A model that takes a batch of any size becomes plain StableHLO for a batch of 8.
func Example() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `
		func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
		  %y = chlo.square %x : tensor<?xf32> -> tensor<?xf32>
		  return %y : tensor<?xf32>
		}`)
	if err != nil {
		log.Fatal(err)
	}
	batch := types.Tensor([]int64{8}, types.F32)
	err = pass.Pipeline{
		hlo.RefineArguments(hlo.RefineArgumentsOptions{Types: []types.Type{batch}}),
		hlo.RefineShapes(hlo.RefineShapesOptions{}),
		hlo.CHLOToStableHLO(hlo.CHLOToStableHLOOptions{}),
	}.Run(ctx, m.Operation)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   func.func @main(%arg0: tensor<8xf32>) -> tensor<8xf32> {
	//     %0 = stablehlo.multiply %arg0, %arg0 : tensor<8xf32>
	//     return %0 : tensor<8xf32>
	//   }
	// }
}
