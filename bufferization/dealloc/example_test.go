package dealloc_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/bufferization/dealloc"
	"github.com/go-mlir/mlir/pass"
)

func ExamplePipeline() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `
		func.func @f(%out: memref<4xf32>) {
		  %scratch = memref.alloc() : memref<4xf32>
		  memref.copy %scratch, %out : memref<4xf32> to memref<4xf32>
		  return
		}`)
	if err != nil {
		log.Fatal(err)
	}
	if err := (pass.Pipeline{dealloc.Pipeline(dealloc.PipelineOptions{})}).Run(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   func.func @f(%arg0: memref<4xf32>) {
	//     %alloc = memref.alloc() : memref<4xf32>
	//     memref.copy %alloc, %arg0 : memref<4xf32> to memref<4xf32>
	//     memref.dealloc %alloc : memref<4xf32>
	//     return
	//   }
	// }
}
