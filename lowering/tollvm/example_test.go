package tollvm_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/lowering/tollvm"
	"github.com/go-mlir/mlir/pass"
)

func Example() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `func.func @larger(%x: index, %y: index) -> index {
		%z = arith.maxsi %x, %y : index
		return %z : index
	}`)
	if err != nil {
		log.Fatal(err)
	}
	if err := (pass.Pipeline{tollvm.Convert(tollvm.Options{})}).Run(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   llvm.func @larger(%arg0: i64, %arg1: i64) -> i64 {
	//     %0 = llvm.intr.smax(%arg0, %arg1) : (i64, i64) -> i64
	//     llvm.return %0 : i64
	//   }
	// }
}
