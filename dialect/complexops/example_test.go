package complexops_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/complexops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(complexops.Dialect, arith.Dialect), ir.BuilderOptions{})
	module := builtin.Module(b, func() {
		x := arith.Constant(b, attrs.Float(types.F32, 3))
		complexops.Abs(b, complexops.Create(b, x, x))
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   %cst = arith.constant 3.000000e+00 : f32
	//   %0 = complex.create %cst, %cst : complex<f32>
	//   %1 = complex.abs %0 : complex<f32>
	// }
}
