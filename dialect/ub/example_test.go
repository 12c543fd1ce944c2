package ub_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(ub.Dialect), ir.BuilderOptions{})
	module := builtin.Module(b, func() {
		ub.Poison(b, types.I32)
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   %0 = ub.poison : i32
	// }
}
