package mlirtest_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms"
)

func ExampleShrink() {
	ctx := context.Background()
	module, err := mlir.Parse(ctx, mlir.NewContext(), `
		func.func private @g(i32) -> i32
		func.func @f(%x: i32) -> i32 {
		  %a = call @g(%x) : (i32) -> i32
		  %b = arith.addi %a, %x : i32
		  %c = arith.divsi %b, %a : i32
		  %d = arith.muli %b, %c : i32
		  return %d : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	small, err := mlirtest.Shrink(ctx, module.Operation, func(m *ir.Operation) bool {
		return len(slices.Collect(ir.All[arith.DivSIOp](m))) > 0 // in earnest: run the pass, and see it fail
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(small)
	// Output:
	// module {
	//   func.func @f(%arg0: i32) -> i32 {
	//     %0 = arith.divsi %arg0, %arg0 : i32
	//     return %arg0 : i32
	//   }
	// }
}

func ExampleSameBehavior() {
	// In a _test.go file, this would be func TestCSE.
	_ = func(t *testing.T) { //nolint:thelper // it is the test
		cse := transforms.CSE(transforms.CSEOptions{})
		mlirtest.SameBehavior(t, mlirtest.Options{Context: mlir.NewContext(), Pipeline: pass.Pipeline{cse}}, `
			func.func @f(%m: memref<i32>, %x: i32) -> (i32, i32) {
			  %a = memref.load %m[] : memref<i32>
			  memref.store %x, %m[] : memref<i32>
			  %b = memref.load %m[] : memref<i32>
			  return %a, %b : i32, i32
			}`)
	}
}
