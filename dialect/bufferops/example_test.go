package bufferops_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(funcops.Dialect, bufferops.Dialect), ir.BuilderOptions{})
	buffer := types.MemRef([]int64{4}, types.F32)
	f := funcops.Func(b, "copy", types.Function([]types.Type{buffer, buffer}, nil), func(args []*ir.Value) {
		contents := bufferops.ToTensor(b, args[0], bufferops.ToTensorOptions{Restrict: true})
		bufferops.MaterializeInDestination(b, contents, args[1], bufferops.MaterializeInDestinationOptions{Writable: true})
		funcops.Return(b, nil)
	})
	fmt.Println(f)
	// Output:
	// func.func @copy(%arg0: memref<4xf32>, %arg1: memref<4xf32>) {
	//   %0 = bufferization.to_tensor %arg0 restrict : memref<4xf32> to tensor<4xf32>
	//   bufferization.materialize_in_destination %0 in writable %arg1 : (tensor<4xf32>, memref<4xf32>) -> ()
	//   return
	// }
}
