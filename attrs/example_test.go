package attrs_test

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	dict := attrs.Dictionary(
		attrs.Named{Name: "scale", Value: attrs.Float(types.F32, 0.5)},
		attrs.Named{Name: "callee", Value: attrs.SymbolRef("f")},
	)
	fmt.Println(dict.With("inline", attrs.Unit))
	fmt.Println(dict.Get("callee") == attrs.SymbolRef("f"))
	// Output:
	// {callee = @f, inline, scale = 5.000000e-01 : f32}
	// true
}

func ExampleDense() {
	matrix := attrs.Dense(types.Tensor([]int64{2, 2}, types.I32), []int32{1, 2, 3, 4})
	fmt.Println(matrix)
	fmt.Println(attrs.DenseValues[int32](matrix))
	// Output:
	// dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
	// [1 2 3 4] true
}

func ExampleLocation_Position() {
	loc := attrs.NameLoc("x", attrs.FileLoc("a.toy", 3, 7))
	fmt.Println(loc)
	fmt.Println(loc.Position())
	// Output:
	// loc("x"("a.toy":3:7))
	// a.toy 3 7 true
}
