package gpu_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect/gpu"
)

func Example() {
	fmt.Println(gpu.AsyncToken())
	// Output: !gpu.async.token
}
