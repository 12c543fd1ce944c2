package quant_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	fmt.Println(quant.Uniform(quant.FullStorage(8, false), types.F32, quant.StepOf(0.5, 128)))
	// Output: !quant.uniform<u8:f32, 5.000000e-01:128>
}
