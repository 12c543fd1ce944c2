package builtin_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(), ir.BuilderOptions{})
	module := builtin.Module(b, func() {
		builtin.UnrealizedConversionCast(b, []types.Type{types.I32}, nil)
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   %0 = unrealized_conversion_cast to i32
	// }
}
