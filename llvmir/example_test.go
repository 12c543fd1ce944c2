package llvmir_test

import (
	"context"
	"log"
	"os"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/llvmir"
)

func ExampleWrite() {
	ctx := context.Background()
	module, err := mlir.Parse(ctx, mlir.NewContext(), `
		llvm.func @twice(%x: i32) -> i32 {
		  %two = llvm.mlir.constant(2 : i32) : i32
		  %y = llvm.mul %x, %two overflow<nsw> : i32
		  llvm.return %y : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	if err := llvmir.Write(ctx, os.Stdout, module.Operation, llvmir.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// define i32 @twice(i32 %arg0) {
	// bb0:
	//   %v0 = mul nsw i32 %arg0, 2
	//   ret i32 %v0
	// }
}
