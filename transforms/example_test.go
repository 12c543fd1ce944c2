package transforms_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms"
)

func ExampleCSE() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `
		func.func @f() -> (i32, i32) {
		  %a = arith.constant 1 : i32
		  %b = arith.constant 1 : i32
		  return %a, %b : i32, i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	if err := (pass.Pipeline{transforms.CSE(transforms.CSEOptions{})}).Run(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   func.func @f() -> (i32, i32) {
	//     %c1_i32 = arith.constant 1 : i32
	//     return %c1_i32, %c1_i32 : i32, i32
	//   }
	// }
}
