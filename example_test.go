package mlir_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
)

func Example() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `
		func.func @f(%x: i32, %y: i32) -> i32 {
		  %a = arith.addi %x, %y : i32
		  %b = arith.addi %y, %x : i32
		  %c = arith.muli %a, %b : i32
		  return %c : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	if err := mlir.Run(ctx, m.Operation, "cse"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   func.func @f(%arg0: i32, %arg1: i32) -> i32 {
	//     %0 = arith.addi %arg0, %arg1 : i32
	//     %1 = arith.muli %0, %0 : i32
	//     return %1 : i32
	//   }
	// }
}
