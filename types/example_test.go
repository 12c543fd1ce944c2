package types_test

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	batch := types.Tensor([]int64{types.Dynamic, 4}, types.F32)
	fmt.Println(types.Function([]types.Type{batch}, []types.Type{types.Index}))
	fmt.Println(batch.WithElem(types.I8) == types.Tensor(batch.Shape(), types.Integer(8)))
	// Output:
	// (tensor<?x4xf32>) -> index
	// true
}

func ExampleNewVector() {
	_, err := types.NewVector([]int64{4}, types.None)
	fmt.Println(err)
	// Output: a vector cannot hold elements of type none
}

func ExampleMemRefType_Strides() {
	rows := types.MemRef([]int64{2, 3}, types.F32)
	columns := rows.WithLayout(attrs.StridedLayout([]int64{1, 2}, 5))
	fmt.Println(rows.Strides())
	fmt.Println(columns)
	// Output:
	// [3 1] 0 true
	// memref<2x3xf32, strided<[1, 2], offset: 5>>
}

func ExampleReplace() {
	fmt.Println(types.Replace(types.Tuple(types.F64, types.Complex(types.F64)), func(n types.Node) types.Node {
		if n == types.F64 {
			return types.F32
		}
		return nil
	}))
	// Output: tuple<f32, complex<f32>> <nil>
}
