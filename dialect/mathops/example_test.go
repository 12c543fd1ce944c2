package mathops_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/mathops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(mathops.Dialect, arith.Dialect), ir.BuilderOptions{})
	module := builtin.Module(b, func() {
		mathops.Sqrt(b, arith.Constant(b, attrs.Float(types.F32, 2)))
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   %cst = arith.constant 2.000000e+00 : f32
	//   %0 = math.sqrt %cst : f32
	// }
}
