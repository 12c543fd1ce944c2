package linalg

import (
	core "github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/ir"
)

// PoolingNwcSum builds [PoolingNwcSumOp]. Combines each window of an image with add.
//
//	%0 = linalg.pooling_nwc_sum ins(%image, %window : tensor<1x8x3xf32>, tensor<3xf32>)
//	    outs(%out : tensor<1x6x3xf32>) -> tensor<1x6x3xf32>
//
// The builder accepts [PoolingNwcSumOptions].
func PoolingNwcSum(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNwcSumOp {
	return PoolingNwcSumOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nwc_sum"), opts, image, window, output),
	}
}

// PoolingNwcMax builds [PoolingNwcMaxOp]. Combines each window of an image with
// max_signed.
//
//	%0 = linalg.pooling_nwc_max ins(%image, %window : tensor<1x8x3xf32>, tensor<3xf32>)
//	    outs(%out : tensor<1x6x3xf32>) -> tensor<1x6x3xf32>
//
// The builder accepts [PoolingNwcMaxOptions].
func PoolingNwcMax(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNwcMaxOp {
	return PoolingNwcMaxOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nwc_max"), opts, image, window, output),
	}
}

// PoolingNwcMin builds [PoolingNwcMinOp]. Combines each window of an image with
// min_signed.
//
//	%0 = linalg.pooling_nwc_min ins(%image, %window : tensor<1x8x3xf32>, tensor<3xf32>)
//	    outs(%out : tensor<1x6x3xf32>) -> tensor<1x6x3xf32>
//
// The builder accepts [PoolingNwcMinOptions].
func PoolingNwcMin(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNwcMinOp {
	return PoolingNwcMinOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nwc_min"), opts, image, window, output),
	}
}

// PoolingNwcMaxUnsigned builds [PoolingNwcMaxUnsignedOp]. Combines each window of an
// image with max_unsigned.
//
//	%0 = linalg.pooling_nwc_max_unsigned ins(%image, %window : tensor<1x8x3xi32>, tensor<3xi32>)
//	    outs(%out : tensor<1x6x3xi32>) -> tensor<1x6x3xi32>
//
// The builder accepts [PoolingNwcMaxUnsignedOptions].
func PoolingNwcMaxUnsigned(
	b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption,
) PoolingNwcMaxUnsignedOp {
	return PoolingNwcMaxUnsignedOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nwc_max_unsigned"), opts, image, window, output),
	}
}

// PoolingNwcMinUnsigned builds [PoolingNwcMinUnsignedOp]. Combines each window of an
// image with min_unsigned.
//
//	%0 = linalg.pooling_nwc_min_unsigned ins(%image, %window : tensor<1x8x3xi32>, tensor<3xi32>)
//	    outs(%out : tensor<1x6x3xi32>) -> tensor<1x6x3xi32>
//
// The builder accepts [PoolingNwcMinUnsignedOptions].
func PoolingNwcMinUnsigned(
	b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption,
) PoolingNwcMinUnsignedOp {
	return PoolingNwcMinUnsignedOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nwc_min_unsigned"), opts, image, window, output),
	}
}

// PoolingNcwSum builds [PoolingNcwSumOp]. Combines each window of an image with add.
//
//	%0 = linalg.pooling_ncw_sum ins(%image, %window : tensor<1x3x8xf32>, tensor<3xf32>)
//	    outs(%out : tensor<1x3x6xf32>) -> tensor<1x3x6xf32>
//
// The builder accepts [PoolingNcwSumOptions].
func PoolingNcwSum(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNcwSumOp {
	return PoolingNcwSumOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_ncw_sum"), opts, image, window, output),
	}
}

// PoolingNcwMax builds [PoolingNcwMaxOp]. Combines each window of an image with
// max_signed.
//
//	%0 = linalg.pooling_ncw_max ins(%image, %window : tensor<1x3x8xf32>, tensor<3xf32>)
//	    outs(%out : tensor<1x3x6xf32>) -> tensor<1x3x6xf32>
//
// The builder accepts [PoolingNcwMaxOptions].
func PoolingNcwMax(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNcwMaxOp {
	return PoolingNcwMaxOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_ncw_max"), opts, image, window, output),
	}
}

// PoolingNhwcSum builds [PoolingNhwcSumOp]. Combines each window of an image with add.
//
//	%0 = linalg.pooling_nhwc_sum ins(%image, %window : tensor<1x8x8x3xf32>, tensor<3x3xf32>)
//	    outs(%out : tensor<1x6x6x3xf32>) -> tensor<1x6x6x3xf32>
//
// The builder accepts [PoolingNhwcSumOptions].
func PoolingNhwcSum(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNhwcSumOp {
	return PoolingNhwcSumOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nhwc_sum"), opts, image, window, output),
	}
}

// PoolingNhwcMax builds [PoolingNhwcMaxOp]. Combines each window of an image with
// max_signed.
//
//	%0 = linalg.pooling_nhwc_max ins(%image, %window : tensor<1x8x8x3xf32>, tensor<3x3xf32>)
//	    outs(%out : tensor<1x6x6x3xf32>) -> tensor<1x6x6x3xf32>
//
// The builder accepts [PoolingNhwcMaxOptions].
func PoolingNhwcMax(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNhwcMaxOp {
	return PoolingNhwcMaxOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nhwc_max"), opts, image, window, output),
	}
}

// PoolingNhwcMin builds [PoolingNhwcMinOp]. Combines each window of an image with
// min_signed.
//
//	%0 = linalg.pooling_nhwc_min ins(%image, %window : tensor<1x8x8x3xf32>, tensor<3x3xf32>)
//	    outs(%out : tensor<1x6x6x3xf32>) -> tensor<1x6x6x3xf32>
//
// The builder accepts [PoolingNhwcMinOptions].
func PoolingNhwcMin(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNhwcMinOp {
	return PoolingNhwcMinOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nhwc_min"), opts, image, window, output),
	}
}

// PoolingNhwcMaxUnsigned builds [PoolingNhwcMaxUnsignedOp]. Combines each window of an
// image with max_unsigned.
//
//	%0 = linalg.pooling_nhwc_max_unsigned ins(%image, %window : tensor<1x8x8x3xi32>, tensor<3x3xi32>)
//	    outs(%out : tensor<1x6x6x3xi32>) -> tensor<1x6x6x3xi32>
//
// The builder accepts [PoolingNhwcMaxUnsignedOptions].
func PoolingNhwcMaxUnsigned(
	b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption,
) PoolingNhwcMaxUnsignedOp {
	return PoolingNhwcMaxUnsignedOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nhwc_max_unsigned"), opts, image, window, output),
	}
}

// PoolingNhwcMinUnsigned builds [PoolingNhwcMinUnsignedOp]. Combines each window of an
// image with min_unsigned.
//
//	%0 = linalg.pooling_nhwc_min_unsigned ins(%image, %window : tensor<1x8x8x3xi32>, tensor<3x3xi32>)
//	    outs(%out : tensor<1x6x6x3xi32>) -> tensor<1x6x6x3xi32>
//
// The builder accepts [PoolingNhwcMinUnsignedOptions].
func PoolingNhwcMinUnsigned(
	b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption,
) PoolingNhwcMinUnsignedOp {
	return PoolingNhwcMinUnsignedOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nhwc_min_unsigned"), opts, image, window, output),
	}
}

// PoolingNchwSum builds [PoolingNchwSumOp]. Combines each window of an image with add.
//
//	%0 = linalg.pooling_nchw_sum ins(%image, %window : tensor<1x3x8x8xf32>, tensor<3x3xf32>)
//	    outs(%out : tensor<1x3x6x6xf32>) -> tensor<1x3x6x6xf32>
//
// The builder accepts [PoolingNchwSumOptions].
func PoolingNchwSum(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNchwSumOp {
	return PoolingNchwSumOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nchw_sum"), opts, image, window, output),
	}
}

// PoolingNchwMax builds [PoolingNchwMaxOp]. Combines each window of an image with
// max_signed.
//
//	%0 = linalg.pooling_nchw_max ins(%image, %window : tensor<1x3x8x8xf32>, tensor<3x3xf32>)
//	    outs(%out : tensor<1x3x6x6xf32>) -> tensor<1x3x6x6xf32>
//
// The builder accepts [PoolingNchwMaxOptions].
func PoolingNchwMax(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNchwMaxOp {
	return PoolingNchwMaxOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_nchw_max"), opts, image, window, output),
	}
}

// PoolingNdhwcSum builds [PoolingNdhwcSumOp]. Combines each window of an image with
// add.
//
//	%0 = linalg.pooling_ndhwc_sum ins(%image, %window : tensor<1x8x8x8x3xf32>, tensor<3x3x3xf32>)
//	    outs(%out : tensor<1x6x6x6x3xf32>) -> tensor<1x6x6x6x3xf32>
//
// The builder accepts [PoolingNdhwcSumOptions].
func PoolingNdhwcSum(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNdhwcSumOp {
	return PoolingNdhwcSumOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_ndhwc_sum"), opts, image, window, output),
	}
}

// PoolingNdhwcMax builds [PoolingNdhwcMaxOp]. Combines each window of an image with
// max_signed.
//
//	%0 = linalg.pooling_ndhwc_max ins(%image, %window : tensor<1x8x8x8x3xf32>, tensor<3x3x3xf32>)
//	    outs(%out : tensor<1x6x6x6x3xf32>) -> tensor<1x6x6x6x3xf32>
//
// The builder accepts [PoolingNdhwcMaxOptions].
func PoolingNdhwcMax(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNdhwcMaxOp {
	return PoolingNdhwcMaxOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_ndhwc_max"), opts, image, window, output),
	}
}

// PoolingNdhwcMin builds [PoolingNdhwcMinOp]. Combines each window of an image with
// min_signed.
//
//	%0 = linalg.pooling_ndhwc_min ins(%image, %window : tensor<1x8x8x8x3xf32>, tensor<3x3x3xf32>)
//	    outs(%out : tensor<1x6x6x6x3xf32>) -> tensor<1x6x6x6x3xf32>
//
// The builder accepts [PoolingNdhwcMinOptions].
func PoolingNdhwcMin(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNdhwcMinOp {
	return PoolingNdhwcMinOp{
		Operation: core.FinishNamed(b, b.Start("linalg.pooling_ndhwc_min"), opts, image, window, output),
	}
}
