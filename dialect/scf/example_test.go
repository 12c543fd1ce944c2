package scf_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(scf.Dialect, arith.Dialect), ir.BuilderOptions{})
	module := builtin.Module(b, func() {
		one, ten := arith.ConstantInt(b, types.Index, 1), arith.ConstantInt(b, types.Index, 10)
		scf.For(b, one, ten, one, []*ir.Value{one}, func(args []*ir.Value) {
			i, product := args[0], args[1]
			scf.Yield(b, []*ir.Value{arith.MulI(b, product, i)})
		})
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   %c1 = arith.constant 1 : index
	//   %c10 = arith.constant 10 : index
	//   %0 = scf.for %arg0 = %c1 to %c10 step %c1 iter_args(%arg1 = %c1) -> (index) {
	//     %1 = arith.muli %arg1, %arg0 : index
	//     scf.yield %1 : index
	//   }
	// }
}
