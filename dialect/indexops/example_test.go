package indexops_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/indexops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(indexops.Dialect, arith.Dialect), ir.BuilderOptions{})
	module := builtin.Module(b, func() {
		indexops.MinU(b, arith.ConstantInt(b, types.Index, 4), indexops.SizeOf(b))
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   %c4 = arith.constant 4 : index
	//   %0 = index.sizeof
	//   %1 = index.minu %c4, %0
	// }
}
