package arith_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(arith.Dialect), ir.BuilderOptions{})
	module := builtin.Module(b, func() {
		one := arith.ConstantInt(b, types.I32, 1)
		arith.AddI(b, one, one)
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   %c1_i32 = arith.constant 1 : i32
	//   %0 = arith.addi %c1_i32, %c1_i32 : i32
	// }
}
