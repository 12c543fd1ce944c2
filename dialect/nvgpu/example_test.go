package nvgpu_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect/nvgpu"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	fmt.Println(nvgpu.TensorMapDescriptor(nvgpu.TensorMapDescriptorParams{
		Tensor: types.MemRef([]int64{64}, types.F16), Swizzle: nvgpu.Swizzle128B,
	}))
	// Output: !nvgpu.tensormap.descriptor<tensor = memref<64xf16>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>
}
