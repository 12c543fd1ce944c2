package lowering_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/lowering"
	"github.com/go-mlir/mlir/pass"
)

func Example() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `
		func.func @fill(%x: f32, %m: memref<8xf32>) {
		  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
		  return
		}`)
	if err != nil {
		log.Fatal(err)
	}
	toLoops := pass.Pipeline{lowering.LinalgToLoops(lowering.LinalgToLoopsOptions{})}
	if err := toLoops.Run(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   func.func @fill(%arg0: f32, %arg1: memref<8xf32>) {
	//     %c0 = arith.constant 0 : index
	//     %c8 = arith.constant 8 : index
	//     %c1 = arith.constant 1 : index
	//     scf.for %arg2 = %c0 to %c8 step %c1 {
	//       memref.store %arg0, %arg1[%arg2] : memref<8xf32>
	//     }
	//     return
	//   }
	// }
}
