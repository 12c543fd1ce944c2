package memref_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(funcops.Dialect, memref.Dialect), ir.BuilderOptions{})
	matrix := types.MemRef([]int64{4, types.Dynamic}, types.F32)
	f := funcops.Func(b, "rows", types.Function([]types.Type{matrix}, nil), func(args []*ir.Value) {
		sizes := memref.Sizes(b, args[0])
		memref.SubView(b, args[0], dialect.Slice{
			Offsets: []dialect.Mixed{{Int: 0}, {Int: 0}},
			Sizes:   []dialect.Mixed{{Int: 2}, sizes[1]},
			Strides: []dialect.Mixed{{Int: 2}, {Int: 1}},
		})
		memref.CollapseShape(b, args[0], [][]int{{0, 1}})
		funcops.Return(b, nil)
	})
	fmt.Println(f)
	// Output:
	// func.func @rows(%arg0: memref<4x?xf32>) {
	//   %c1 = arith.constant 1 : index
	//   %dim = memref.dim %arg0, %c1 : memref<4x?xf32>
	//   %subview = memref.subview %arg0[0, 0] [2, %dim] [2, 1] : memref<4x?xf32> to memref<2x?xf32, strided<[?, 1]>>
	//   %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<4x?xf32> into memref<?xf32>
	//   return
	// }
}

func ExampleReduceRank() {
	fmt.Println(memref.ReduceRank(types.MemRef([]int64{4, 1, 8}, types.F32), []int64{4, 8}))
	// Output: memref<4x8xf32, strided<[8, 1]>> <nil>
}
