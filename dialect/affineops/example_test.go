package affineops_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/ir"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(affineops.Dialect), ir.BuilderOptions{})
	// A tile of 8 elements, or those that are left of 100.
	size := affine.MapOf(2, 0, affine.Dim(0).Sub(affine.Dim(1)), affine.Constant(8))
	module := builtin.Module(b, func() {
		affineops.For(b, affineops.ConstantBound(0), affineops.ConstantBound(100), 8, nil, func(args []*ir.Value) {
			affineops.ComposeMin(b, size, []dialect.Mixed{{Int: 100}, {Value: args[0]}})
		})
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// #map = affine_map<(d0) -> (-d0 + 100, 8)>
	// module {
	//   affine.for %arg0 = 0 to 100 step 8 {
	//     %0 = affine.min #map(%arg0)
	//   }
	// }
}
