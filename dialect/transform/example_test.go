package transform_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect/transform"
)

func Example() {
	fmt.Println(transform.Operation("func.func"))
	// Output: !transform.op<"func.func">
}
