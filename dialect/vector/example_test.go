package vector_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(funcops.Dialect, vector.Dialect), ir.BuilderOptions{})
	matrix := types.Vector([]int64{2, 4}, types.F32)
	f := funcops.Func(b, "row_sum", types.Function([]types.Type{matrix}, []types.Type{types.F32}), func(args []*ir.Value) {
		row := vector.Extract(b, args[0], []dialect.Mixed{{Int: 1}})
		funcops.Return(b, []*ir.Value{vector.Reduction(b, row, nil, vector.Add)})
	})
	fmt.Println(f, b.Err())
	// Output:
	// func.func @row_sum(%arg0: vector<2x4xf32>) -> f32 {
	//   %0 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
	//   %1 = vector.reduction <add>, %0 : vector<4xf32> into f32
	//   return %1 : f32
	// } <nil>
}
