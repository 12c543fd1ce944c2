package funcops_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(funcops.Dialect), ir.BuilderOptions{})
	module := builtin.Module(b, func() {
		sig := types.Function([]types.Type{types.I32}, []types.Type{types.I32})
		funcops.Func(b, "identity", sig, func(params []*ir.Value) { funcops.Return(b, params) })
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @identity(%arg0: i32) -> i32 {
	//     return %arg0 : i32
	//   }
	// }
}
