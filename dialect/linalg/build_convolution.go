package linalg

import (
	core "github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/ir"
)

// Conv1D builds [Conv1DOp]. Convolves an image with a filter: out[w] += a[W] * b[x].
//
//	%0 = linalg.conv_1d ins(%a, %b : tensor<8xf32>, tensor<3xf32>)
//	    outs(%out : tensor<6xf32>) -> tensor<6xf32>
func Conv1D(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv1DOp {
	return Conv1DOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_1d"), opts, image, filter, output)}
}

// Conv2D builds [Conv2DOp]. Convolves an image with a filter: out[hw] += a[HW] * b[yx].
//
//	%0 = linalg.conv_2d ins(%a, %b : tensor<8x8xf32>, tensor<3x3xf32>)
//	    outs(%out : tensor<6x6xf32>) -> tensor<6x6xf32>
func Conv2D(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DOp {
	return Conv2DOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d"), opts, image, filter, output)}
}

// Conv3D builds [Conv3DOp]. Convolves an image with a filter: out[dhw] += a[DHW] *
// b[zyx].
//
//	%0 = linalg.conv_3d ins(%a, %b : tensor<8x8x8xf32>, tensor<3x3x3xf32>)
//	    outs(%out : tensor<6x6x6xf32>) -> tensor<6x6x6xf32>
func Conv3D(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv3DOp {
	return Conv3DOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_3d"), opts, image, filter, output)}
}

// Conv1DNwcWcf builds [Conv1DNwcWcfOp]. Convolves an image with a filter: out[nwf] +=
// a[nWc] * b[xcf].
//
//	%0 = linalg.conv_1d_nwc_wcf ins(%a, %b : tensor<1x8x3xf32>, tensor<3x3x16xf32>)
//	    outs(%out : tensor<1x6x16xf32>) -> tensor<1x6x16xf32>
//
// The builder accepts [Conv1DNwcWcfOptions].
func Conv1DNwcWcf(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv1DNwcWcfOp {
	return Conv1DNwcWcfOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_1d_nwc_wcf"), opts, image, filter, output),
	}
}

// Conv1DNcwFcw builds [Conv1DNcwFcwOp]. Convolves an image with a filter: out[nfw] +=
// a[ncW] * b[fcx].
//
//	%0 = linalg.conv_1d_ncw_fcw ins(%a, %b : tensor<1x3x8xf32>, tensor<16x3x3xf32>)
//	    outs(%out : tensor<1x16x6xf32>) -> tensor<1x16x6xf32>
//
// The builder accepts [Conv1DNcwFcwOptions].
func Conv1DNcwFcw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv1DNcwFcwOp {
	return Conv1DNcwFcwOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_1d_ncw_fcw"), opts, image, filter, output),
	}
}

// Conv2DNhwcHwcf builds [Conv2DNhwcHwcfOp]. Convolves an image with a filter: out[nhwf]
// += a[nHWc] * b[yxcf].
//
//	%0 = linalg.conv_2d_nhwc_hwcf ins(%a, %b : tensor<1x8x8x3xf32>, tensor<3x3x3x16xf32>)
//	    outs(%out : tensor<1x6x6x16xf32>) -> tensor<1x6x6x16xf32>
//
// The builder accepts [Conv2DNhwcHwcfOptions].
func Conv2DNhwcHwcf(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNhwcHwcfOp {
	return Conv2DNhwcHwcfOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwc_hwcf"), opts, image, filter, output),
	}
}

// Conv2DNhwcHwcfQ builds [Conv2DNhwcHwcfQOp]. Convolves an image with a filter, less
// their zero points: out[nhwf] += a[nHWc] * b[yxcf].
//
//	%0 = linalg.conv_2d_nhwc_hwcf_q ins(%a, %b, %a_zero, %b_zero : tensor<1x8x8x3xi8>, tensor<3x3x3x16xi8>,
//	    i32, i32) outs(%out : tensor<1x6x6x16xi32>) -> tensor<1x6x6x16xi32>
//
// The builder accepts [Conv2DNhwcHwcfQOptions].
func Conv2DNhwcHwcfQ(
	b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption,
) Conv2DNhwcHwcfQOp {
	return Conv2DNhwcHwcfQOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwc_hwcf_q"), opts, image, filter, imageZero,
			filterZero, output),
	}
}

// Conv2DNhwcFhwc builds [Conv2DNhwcFhwcOp]. Convolves an image with a filter: out[nhwf]
// += a[nHWc] * b[fyxc].
//
//	%0 = linalg.conv_2d_nhwc_fhwc ins(%a, %b : tensor<1x8x8x3xf32>, tensor<16x3x3x3xf32>)
//	    outs(%out : tensor<1x6x6x16xf32>) -> tensor<1x6x6x16xf32>
//
// The builder accepts [Conv2DNhwcFhwcOptions].
func Conv2DNhwcFhwc(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNhwcFhwcOp {
	return Conv2DNhwcFhwcOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwc_fhwc"), opts, image, filter, output),
	}
}

// Conv2DNhwcFhwcQ builds [Conv2DNhwcFhwcQOp]. Convolves an image with a filter, less
// their zero points: out[nhwf] += a[nHWc] * b[fyxc].
//
//	%0 = linalg.conv_2d_nhwc_fhwc_q ins(%a, %b, %a_zero, %b_zero : tensor<1x8x8x3xi8>, tensor<16x3x3x3xi8>,
//	    i32, i32) outs(%out : tensor<1x6x6x16xi32>) -> tensor<1x6x6x16xi32>
//
// The builder accepts [Conv2DNhwcFhwcQOptions].
func Conv2DNhwcFhwcQ(
	b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption,
) Conv2DNhwcFhwcQOp {
	return Conv2DNhwcFhwcQOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwc_fhwc_q"), opts, image, filter, imageZero,
			filterZero, output),
	}
}

// Conv2DNchwFchw builds [Conv2DNchwFchwOp]. Convolves an image with a filter: out[nfhw]
// += a[ncHW] * b[fcyx].
//
//	%0 = linalg.conv_2d_nchw_fchw ins(%a, %b : tensor<1x3x8x8xf32>, tensor<16x3x3x3xf32>)
//	    outs(%out : tensor<1x16x6x6xf32>) -> tensor<1x16x6x6xf32>
//
// The builder accepts [Conv2DNchwFchwOptions].
func Conv2DNchwFchw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNchwFchwOp {
	return Conv2DNchwFchwOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nchw_fchw"), opts, image, filter, output),
	}
}

// Conv2DNchwFchwQ builds [Conv2DNchwFchwQOp]. Convolves an image with a filter, less
// their zero points: out[nfhw] += a[ncHW] * b[fcyx].
//
//	%0 = linalg.conv_2d_nchw_fchw_q ins(%a, %b, %a_zero, %b_zero : tensor<1x3x8x8xi8>, tensor<16x3x3x3xi8>,
//	    i32, i32) outs(%out : tensor<1x16x6x6xi32>) -> tensor<1x16x6x6xi32>
//
// The builder accepts [Conv2DNchwFchwQOptions].
func Conv2DNchwFchwQ(
	b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption,
) Conv2DNchwFchwQOp {
	return Conv2DNchwFchwQOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nchw_fchw_q"), opts, image, filter, imageZero,
			filterZero, output),
	}
}

// Conv2DNgchwFgchw builds [Conv2DNgchwFgchwOp]. Convolves an image with a filter:
// out[ngfhw] += a[ngcHW] * b[fgcyx].
//
//	%0 = linalg.conv_2d_ngchw_fgchw ins(%a, %b : tensor<1x2x3x8x8xf32>, tensor<16x2x3x3x3xf32>)
//	    outs(%out : tensor<1x2x16x6x6xf32>) -> tensor<1x2x16x6x6xf32>
//
// The builder accepts [Conv2DNgchwFgchwOptions].
func Conv2DNgchwFgchw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNgchwFgchwOp {
	return Conv2DNgchwFgchwOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_ngchw_fgchw"), opts, image, filter, output),
	}
}

// Conv2DNgchwGfchw builds [Conv2DNgchwGfchwOp]. Convolves an image with a filter:
// out[ngfhw] += a[ngcHW] * b[gfcyx].
//
//	%0 = linalg.conv_2d_ngchw_gfchw ins(%a, %b : tensor<1x2x3x8x8xf32>, tensor<2x16x3x3x3xf32>)
//	    outs(%out : tensor<1x2x16x6x6xf32>) -> tensor<1x2x16x6x6xf32>
//
// The builder accepts [Conv2DNgchwGfchwOptions].
func Conv2DNgchwGfchw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNgchwGfchwOp {
	return Conv2DNgchwGfchwOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_ngchw_gfchw"), opts, image, filter, output),
	}
}

// Conv2DNgchwGfchwQ builds [Conv2DNgchwGfchwQOp]. Convolves an image with a filter,
// less their zero points: out[ngfhw] += a[ngcHW] * b[gfcyx].
//
//	%0 = linalg.conv_2d_ngchw_gfchw_q ins(%a, %b, %a_zero, %b_zero : tensor<1x2x3x8x8xi8>,
//	    tensor<2x16x3x3x3xi8>, i32, i32) outs(%out : tensor<1x2x16x6x6xi32>) -> tensor<1x2x16x6x6xi32>
//
// The builder accepts [Conv2DNgchwGfchwQOptions].
func Conv2DNgchwGfchwQ(
	b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption,
) Conv2DNgchwGfchwQOp {
	return Conv2DNgchwGfchwQOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_ngchw_gfchw_q"), opts, image, filter, imageZero,
			filterZero, output),
	}
}

// Conv2DNhwgcGfhwc builds [Conv2DNhwgcGfhwcOp]. Convolves an image with a filter:
// out[nhwgf] += a[nHWgc] * b[gfyxc].
//
//	%0 = linalg.conv_2d_nhwgc_gfhwc ins(%a, %b : tensor<1x8x8x2x3xf32>, tensor<2x16x3x3x3xf32>)
//	    outs(%out : tensor<1x6x6x2x16xf32>) -> tensor<1x6x6x2x16xf32>
//
// The builder accepts [Conv2DNhwgcGfhwcOptions].
func Conv2DNhwgcGfhwc(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNhwgcGfhwcOp {
	return Conv2DNhwgcGfhwcOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwgc_gfhwc"), opts, image, filter, output),
	}
}

// Conv2DNhwgcGfhwcQ builds [Conv2DNhwgcGfhwcQOp]. Convolves an image with a filter,
// less their zero points: out[nhwgf] += a[nHWgc] * b[gfyxc].
//
//	%0 = linalg.conv_2d_nhwgc_gfhwc_q ins(%a, %b, %a_zero, %b_zero : tensor<1x8x8x2x3xi8>,
//	    tensor<2x16x3x3x3xi8>, i32, i32) outs(%out : tensor<1x6x6x2x16xi32>) -> tensor<1x6x6x2x16xi32>
//
// The builder accepts [Conv2DNhwgcGfhwcQOptions].
func Conv2DNhwgcGfhwcQ(
	b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption,
) Conv2DNhwgcGfhwcQOp {
	return Conv2DNhwgcGfhwcQOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwgc_gfhwc_q"), opts, image, filter, imageZero,
			filterZero, output),
	}
}

// Conv3DNdhwcDhwcf builds [Conv3DNdhwcDhwcfOp]. Convolves an image with a filter:
// out[ndhwf] += a[nDHWc] * b[zyxcf].
//
//	%0 = linalg.conv_3d_ndhwc_dhwcf ins(%a, %b : tensor<1x8x8x8x3xf32>, tensor<3x3x3x3x16xf32>)
//	    outs(%out : tensor<1x6x6x6x16xf32>) -> tensor<1x6x6x6x16xf32>
//
// The builder accepts [Conv3DNdhwcDhwcfOptions].
func Conv3DNdhwcDhwcf(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv3DNdhwcDhwcfOp {
	return Conv3DNdhwcDhwcfOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_3d_ndhwc_dhwcf"), opts, image, filter, output),
	}
}

// Conv3DNdhwcDhwcfQ builds [Conv3DNdhwcDhwcfQOp]. Convolves an image with a filter,
// less their zero points: out[ndhwf] += a[nDHWc] * b[zyxcf].
//
//	%0 = linalg.conv_3d_ndhwc_dhwcf_q ins(%a, %b, %a_zero, %b_zero : tensor<1x8x8x8x3xi8>,
//	    tensor<3x3x3x3x16xi8>, i32, i32) outs(%out : tensor<1x6x6x6x16xi32>) -> tensor<1x6x6x6x16xi32>
//
// The builder accepts [Conv3DNdhwcDhwcfQOptions].
func Conv3DNdhwcDhwcfQ(
	b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption,
) Conv3DNdhwcDhwcfQOp {
	return Conv3DNdhwcDhwcfQOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_3d_ndhwc_dhwcf_q"), opts, image, filter, imageZero,
			filterZero, output),
	}
}

// Conv3DNcdhwFcdhw builds [Conv3DNcdhwFcdhwOp]. Convolves an image with a filter:
// out[nfdhw] += a[ncDHW] * b[fczyx].
//
//	%0 = linalg.conv_3d_ncdhw_fcdhw ins(%a, %b : tensor<1x3x8x8x8xf32>, tensor<16x3x3x3x3xf32>)
//	    outs(%out : tensor<1x16x6x6x6xf32>) -> tensor<1x16x6x6x6xf32>
//
// The builder accepts [Conv3DNcdhwFcdhwOptions].
func Conv3DNcdhwFcdhw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv3DNcdhwFcdhwOp {
	return Conv3DNcdhwFcdhwOp{
		Operation: core.FinishNamed(b, b.Start("linalg.conv_3d_ncdhw_fcdhw"), opts, image, filter, output),
	}
}

// DepthwiseConv1DNwcWc builds [DepthwiseConv1DNwcWcOp]. Convolves an image with a
// filter: out[nwc] += a[nWc] * b[xc].
//
//	%0 = linalg.depthwise_conv_1d_nwc_wc ins(%a, %b : tensor<1x8x3xf32>, tensor<3x3xf32>)
//	    outs(%out : tensor<1x6x3xf32>) -> tensor<1x6x3xf32>
//
// The builder accepts [DepthwiseConv1DNwcWcOptions].
func DepthwiseConv1DNwcWc(
	b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv1DNwcWcOp {
	return DepthwiseConv1DNwcWcOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_1d_nwc_wc"), opts, image, filter, output),
	}
}

// DepthwiseConv1DNcwCw builds [DepthwiseConv1DNcwCwOp]. Convolves an image with a
// filter: out[ncw] += a[ncW] * b[cx].
//
//	%0 = linalg.depthwise_conv_1d_ncw_cw ins(%a, %b : tensor<1x3x8xf32>, tensor<3x3xf32>)
//	    outs(%out : tensor<1x3x6xf32>) -> tensor<1x3x6xf32>
//
// The builder accepts [DepthwiseConv1DNcwCwOptions].
func DepthwiseConv1DNcwCw(
	b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv1DNcwCwOp {
	return DepthwiseConv1DNcwCwOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_1d_ncw_cw"), opts, image, filter, output),
	}
}

// DepthwiseConv1DNwcWcm builds [DepthwiseConv1DNwcWcmOp]. Convolves an image with a
// filter: out[nwcm] += a[nWc] * b[xcm].
//
//	%0 = linalg.depthwise_conv_1d_nwc_wcm ins(%a, %b : tensor<1x8x3xf32>, tensor<3x3x2xf32>)
//	    outs(%out : tensor<1x6x3x2xf32>) -> tensor<1x6x3x2xf32>
//
// The builder accepts [DepthwiseConv1DNwcWcmOptions].
func DepthwiseConv1DNwcWcm(
	b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv1DNwcWcmOp {
	return DepthwiseConv1DNwcWcmOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_1d_nwc_wcm"), opts, image, filter, output),
	}
}

// DepthwiseConv2DNhwcHwc builds [DepthwiseConv2DNhwcHwcOp]. Convolves an image with a
// filter: out[nhwc] += a[nHWc] * b[yxc].
//
//	%0 = linalg.depthwise_conv_2d_nhwc_hwc ins(%a, %b : tensor<1x8x8x3xf32>, tensor<3x3x3xf32>)
//	    outs(%out : tensor<1x6x6x3xf32>) -> tensor<1x6x6x3xf32>
//
// The builder accepts [DepthwiseConv2DNhwcHwcOptions].
func DepthwiseConv2DNhwcHwc(
	b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv2DNhwcHwcOp {
	return DepthwiseConv2DNhwcHwcOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_2d_nhwc_hwc"), opts, image, filter, output),
	}
}

// DepthwiseConv2DNhwcHwcQ builds [DepthwiseConv2DNhwcHwcQOp]. Convolves an image with a
// filter, less their zero points: out[nhwc] += a[nHWc] * b[yxc].
//
//	%0 = linalg.depthwise_conv_2d_nhwc_hwc_q ins(%a, %b, %a_zero, %b_zero : tensor<1x8x8x3xi8>,
//	    tensor<3x3x3xi8>, i32, i32) outs(%out : tensor<1x6x6x3xi32>) -> tensor<1x6x6x3xi32>
//
// The builder accepts [DepthwiseConv2DNhwcHwcQOptions].
func DepthwiseConv2DNhwcHwcQ(
	b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv2DNhwcHwcQOp {
	return DepthwiseConv2DNhwcHwcQOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_2d_nhwc_hwc_q"), opts, image, filter, imageZero,
			filterZero, output),
	}
}

// DepthwiseConv2DNchwChw builds [DepthwiseConv2DNchwChwOp]. Convolves an image with a
// filter: out[nchw] += a[ncHW] * b[cyx].
//
//	%0 = linalg.depthwise_conv_2d_nchw_chw ins(%a, %b : tensor<1x3x8x8xf32>, tensor<3x3x3xf32>)
//	    outs(%out : tensor<1x3x6x6xf32>) -> tensor<1x3x6x6xf32>
//
// The builder accepts [DepthwiseConv2DNchwChwOptions].
func DepthwiseConv2DNchwChw(
	b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv2DNchwChwOp {
	return DepthwiseConv2DNchwChwOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_2d_nchw_chw"), opts, image, filter, output),
	}
}

// DepthwiseConv2DNhwcHwcm builds [DepthwiseConv2DNhwcHwcmOp]. Convolves an image with a
// filter: out[nhwcm] += a[nHWc] * b[yxcm].
//
//	%0 = linalg.depthwise_conv_2d_nhwc_hwcm ins(%a, %b : tensor<1x8x8x3xf32>, tensor<3x3x3x2xf32>)
//	    outs(%out : tensor<1x6x6x3x2xf32>) -> tensor<1x6x6x3x2xf32>
//
// The builder accepts [DepthwiseConv2DNhwcHwcmOptions].
func DepthwiseConv2DNhwcHwcm(
	b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv2DNhwcHwcmOp {
	return DepthwiseConv2DNhwcHwcmOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_2d_nhwc_hwcm"), opts, image, filter, output),
	}
}

// DepthwiseConv2DNhwcHwcmQ builds [DepthwiseConv2DNhwcHwcmQOp]. Convolves an image with
// a filter, less their zero points: out[nhwcm] += a[nHWc] * b[yxcm].
//
//	%0 = linalg.depthwise_conv_2d_nhwc_hwcm_q ins(%a, %b, %a_zero, %b_zero : tensor<1x8x8x3xi8>,
//	    tensor<3x3x3x2xi8>, i32, i32) outs(%out : tensor<1x6x6x3x2xi32>) -> tensor<1x6x6x3x2xi32>
//
// The builder accepts [DepthwiseConv2DNhwcHwcmQOptions].
func DepthwiseConv2DNhwcHwcmQ(
	b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv2DNhwcHwcmQOp {
	return DepthwiseConv2DNhwcHwcmQOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_2d_nhwc_hwcm_q"), opts, image, filter,
			imageZero, filterZero, output),
	}
}

// DepthwiseConv3DNdhwcDhwc builds [DepthwiseConv3DNdhwcDhwcOp]. Convolves an image with
// a filter: out[ndhwc] += a[nDHWc] * b[zyxc].
//
//	%0 = linalg.depthwise_conv_3d_ndhwc_dhwc ins(%a, %b : tensor<1x8x8x8x3xf32>, tensor<3x3x3x3xf32>)
//	    outs(%out : tensor<1x6x6x6x3xf32>) -> tensor<1x6x6x6x3xf32>
//
// The builder accepts [DepthwiseConv3DNdhwcDhwcOptions].
func DepthwiseConv3DNdhwcDhwc(
	b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv3DNdhwcDhwcOp {
	return DepthwiseConv3DNdhwcDhwcOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_3d_ndhwc_dhwc"), opts, image, filter, output),
	}
}

// DepthwiseConv3DNcdhwCdhw builds [DepthwiseConv3DNcdhwCdhwOp]. Convolves an image with
// a filter: out[ncdhw] += a[ncDHW] * b[czyx].
//
//	%0 = linalg.depthwise_conv_3d_ncdhw_cdhw ins(%a, %b : tensor<1x3x8x8x8xf32>, tensor<3x3x3x3xf32>)
//	    outs(%out : tensor<1x3x6x6x6xf32>) -> tensor<1x3x6x6x6xf32>
//
// The builder accepts [DepthwiseConv3DNcdhwCdhwOptions].
func DepthwiseConv3DNcdhwCdhw(
	b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv3DNcdhwCdhwOp {
	return DepthwiseConv3DNcdhwCdhwOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_3d_ncdhw_cdhw"), opts, image, filter, output),
	}
}

// DepthwiseConv3DNdhwcDhwcm builds [DepthwiseConv3DNdhwcDhwcmOp]. Convolves an image
// with a filter: out[ndhwcm] += a[nDHWc] * b[zyxcm].
//
//	%0 = linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%a, %b : tensor<1x8x8x8x3xf32>, tensor<3x3x3x3x2xf32>)
//	    outs(%out : tensor<1x6x6x6x3x2xf32>) -> tensor<1x6x6x6x3x2xf32>
//
// The builder accepts [DepthwiseConv3DNdhwcDhwcmOptions].
func DepthwiseConv3DNdhwcDhwcm(
	b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption,
) DepthwiseConv3DNdhwcDhwcmOp {
	return DepthwiseConv3DNdhwcDhwcmOp{
		Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_3d_ndhwc_dhwcm"), opts, image, filter, output),
	}
}
