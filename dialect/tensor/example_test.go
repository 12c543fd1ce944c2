package tensor_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(funcops.Dialect, tensor.Dialect), ir.BuilderOptions{})
	row := types.Tensor([]int64{types.Dynamic}, types.F32)
	f := funcops.Func(b, "grow", types.Function([]types.Type{row, types.F32}, nil), func(args []*ir.Value) {
		one := []dialect.Mixed{{Int: 1}}
		padded := tensor.Pad(b, args[0], one, one, func([]*ir.Value) { tensor.Yield(b, args[1]) })
		shape, _ := ir.Interface[dialect.ShapeReification](padded.DefiningOp())
		tensor.EmptyOf(b, shape.ReifyShapes(b)[0], types.I8)
		funcops.Return(b, nil)
	})
	fmt.Println(f)
	// Output:
	// #map = affine_map<()[s0] -> (s0 + 2)>
	// func.func @grow(%arg0: tensor<?xf32>, %arg1: f32) {
	//   %padded = tensor.pad %arg0 low[1] high[1] {
	//   ^bb0(%arg2: index):
	//     tensor.yield %arg1 : f32
	//   } : tensor<?xf32> to tensor<?xf32>
	//   %c0 = arith.constant 0 : index
	//   %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
	//   %0 = affine.apply #map()[%dim]
	//   %1 = tensor.empty(%0) : tensor<?xi8>
	//   return
	// }
}
