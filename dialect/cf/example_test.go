package cf_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(cf.Dialect, arith.Dialect), ir.BuilderOptions{})
	module := builtin.Module(b, func() {
		cf.Assert(b, arith.ConstantInt(b, types.I1, 1), "cannot fail")
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   %true = arith.constant true
	//   cf.assert %true, "cannot fail"
	// }
}
