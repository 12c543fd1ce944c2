package models_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/bufferization/models"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/parser"
)

// A context of your own needs the models attached. One from mlir.NewContext has them.
func Example() {
	c := dialect.NewContext(funcops.Dialect, tensor.Dialect, bufferops.Dialect)
	models.Attach(c)

	ctx := context.Background()
	m, err := parser.Parse(ctx, c, "set.mlir", `
		func.func @set(%t: tensor<4xf32>, %i: index, %x: f32) -> tensor<4xf32> {
		  %r = tensor.insert %x into %t[%i] : tensor<4xf32>
		  return %r : tensor<4xf32>
		}`, parser.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := bufferization.OneShot(ctx, m, bufferization.Options{FunctionBoundaries: true}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   func.func @set(%arg0: memref<4xf32, strided<[?], offset: ?>>, %arg1: index, %arg2: f32) -> memref<4xf32, strided<[?], offset: ?>> {
	//     memref.store %arg2, %arg0[%arg1] : memref<4xf32, strided<[?], offset: ?>>
	//     return %arg0 : memref<4xf32, strided<[?], offset: ?>>
	//   }
	// }
}
