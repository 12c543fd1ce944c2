package linalg

import (
	core "github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/ir"
)

// Copy builds [CopyOp]. It accepts [CopyOptions].
func Copy(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) CopyOp {
	return CopyOp{Operation: core.FinishNamed(b, b.Start("linalg.copy"), opts, input, output)}
}

// FillRNG2D builds [FillRNG2DOp].
func FillRNG2D(b *ir.Builder, low, high, seed, output *ir.Value, opts ...ir.BuildOption) FillRNG2DOp {
	return FillRNG2DOp{Operation: core.FinishNamed(b, b.Start("linalg.fill_rng_2d"), opts, low, high, seed, output)}
}

// Exp builds [ExpOp].
func Exp(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) ExpOp {
	return ExpOp{Operation: core.FinishNamed(b, b.Start("linalg.exp"), opts, input, output)}
}

// Log builds [LogOp].
func Log(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) LogOp {
	return LogOp{Operation: core.FinishNamed(b, b.Start("linalg.log"), opts, input, output)}
}

// Abs builds [AbsOp].
func Abs(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) AbsOp {
	return AbsOp{Operation: core.FinishNamed(b, b.Start("linalg.abs"), opts, input, output)}
}

// Ceil builds [CeilOp].
func Ceil(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) CeilOp {
	return CeilOp{Operation: core.FinishNamed(b, b.Start("linalg.ceil"), opts, input, output)}
}

// Floor builds [FloorOp].
func Floor(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) FloorOp {
	return FloorOp{Operation: core.FinishNamed(b, b.Start("linalg.floor"), opts, input, output)}
}

// NegF builds [NegFOp].
func NegF(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) NegFOp {
	return NegFOp{Operation: core.FinishNamed(b, b.Start("linalg.negf"), opts, input, output)}
}

// Reciprocal builds [ReciprocalOp].
func Reciprocal(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) ReciprocalOp {
	return ReciprocalOp{Operation: core.FinishNamed(b, b.Start("linalg.reciprocal"), opts, input, output)}
}

// Round builds [RoundOp].
func Round(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) RoundOp {
	return RoundOp{Operation: core.FinishNamed(b, b.Start("linalg.round"), opts, input, output)}
}

// Sqrt builds [SqrtOp].
func Sqrt(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) SqrtOp {
	return SqrtOp{Operation: core.FinishNamed(b, b.Start("linalg.sqrt"), opts, input, output)}
}

// Rsqrt builds [RsqrtOp].
func Rsqrt(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) RsqrtOp {
	return RsqrtOp{Operation: core.FinishNamed(b, b.Start("linalg.rsqrt"), opts, input, output)}
}

// Square builds [SquareOp].
func Square(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) SquareOp {
	return SquareOp{Operation: core.FinishNamed(b, b.Start("linalg.square"), opts, input, output)}
}

// Tanh builds [TanhOp].
func Tanh(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) TanhOp {
	return TanhOp{Operation: core.FinishNamed(b, b.Start("linalg.tanh"), opts, input, output)}
}

// Erf builds [ErfOp].
func Erf(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) ErfOp {
	return ErfOp{Operation: core.FinishNamed(b, b.Start("linalg.erf"), opts, input, output)}
}

// Add builds [AddOp].
func Add(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) AddOp {
	return AddOp{Operation: core.FinishNamed(b, b.Start("linalg.add"), opts, lhs, rhs, output)}
}

// Sub builds [SubOp].
func Sub(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) SubOp {
	return SubOp{Operation: core.FinishNamed(b, b.Start("linalg.sub"), opts, lhs, rhs, output)}
}

// Mul builds [MulOp].
func Mul(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) MulOp {
	return MulOp{Operation: core.FinishNamed(b, b.Start("linalg.mul"), opts, lhs, rhs, output)}
}

// Div builds [DivOp].
func Div(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) DivOp {
	return DivOp{Operation: core.FinishNamed(b, b.Start("linalg.div"), opts, lhs, rhs, output)}
}

// DivUnsigned builds [DivUnsignedOp].
func DivUnsigned(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) DivUnsignedOp {
	return DivUnsignedOp{Operation: core.FinishNamed(b, b.Start("linalg.div_unsigned"), opts, lhs, rhs, output)}
}

// Max builds [MaxOp].
func Max(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) MaxOp {
	return MaxOp{Operation: core.FinishNamed(b, b.Start("linalg.max"), opts, lhs, rhs, output)}
}

// Min builds [MinOp].
func Min(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) MinOp {
	return MinOp{Operation: core.FinishNamed(b, b.Start("linalg.min"), opts, lhs, rhs, output)}
}

// PowF builds [PowFOp].
func PowF(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) PowFOp {
	return PowFOp{Operation: core.FinishNamed(b, b.Start("linalg.powf"), opts, lhs, rhs, output)}
}

// Select builds [SelectOp].
func Select(b *ir.Builder, condition, ifTrue, ifFalse, output *ir.Value, opts ...ir.BuildOption) SelectOp {
	return SelectOp{Operation: core.FinishNamed(b, b.Start("linalg.select"), opts, condition, ifTrue, ifFalse, output)}
}

// Matmul builds [MatmulOp]. It accepts [MatmulOptions].
func Matmul(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) MatmulOp {
	return MatmulOp{Operation: core.FinishNamed(b, b.Start("linalg.matmul"), opts, lhs, rhs, output)}
}

// BatchMatmul builds [BatchMatmulOp]. It accepts [BatchMatmulOptions].
func BatchMatmul(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) BatchMatmulOp {
	return BatchMatmulOp{Operation: core.FinishNamed(b, b.Start("linalg.batch_matmul"), opts, lhs, rhs, output)}
}

// BatchReduceMatmul builds [BatchReduceMatmulOp]. It accepts [BatchReduceMatmulOptions].
func BatchReduceMatmul(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) BatchReduceMatmulOp {
	return BatchReduceMatmulOp{Operation: core.FinishNamed(b, b.Start("linalg.batch_reduce_matmul"), opts, lhs, rhs, output)}
}

// QuantizedMatmul builds [QuantizedMatmulOp].
func QuantizedMatmul(b *ir.Builder, lhs, rhs, lhsZero, rhsZero, output *ir.Value, opts ...ir.BuildOption) QuantizedMatmulOp {
	return QuantizedMatmulOp{Operation: core.FinishNamed(b, b.Start("linalg.quantized_matmul"), opts, lhs, rhs, lhsZero, rhsZero, output)}
}

// QuantizedBatchMatmul builds [QuantizedBatchMatmulOp].
func QuantizedBatchMatmul(b *ir.Builder, lhs, rhs, lhsZero, rhsZero, output *ir.Value, opts ...ir.BuildOption) QuantizedBatchMatmulOp {
	return QuantizedBatchMatmulOp{Operation: core.FinishNamed(b, b.Start("linalg.quantized_batch_matmul"), opts, lhs, rhs, lhsZero, rhsZero, output)}
}

// Mmt4D builds [Mmt4DOp].
func Mmt4D(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) Mmt4DOp {
	return Mmt4DOp{Operation: core.FinishNamed(b, b.Start("linalg.mmt4d"), opts, lhs, rhs, output)}
}

// BatchMmt4D builds [BatchMmt4DOp].
func BatchMmt4D(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) BatchMmt4DOp {
	return BatchMmt4DOp{Operation: core.FinishNamed(b, b.Start("linalg.batch_mmt4d"), opts, lhs, rhs, output)}
}

// Matvec builds [MatvecOp].
func Matvec(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) MatvecOp {
	return MatvecOp{Operation: core.FinishNamed(b, b.Start("linalg.matvec"), opts, lhs, rhs, output)}
}

// Vecmat builds [VecmatOp].
func Vecmat(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) VecmatOp {
	return VecmatOp{Operation: core.FinishNamed(b, b.Start("linalg.vecmat"), opts, lhs, rhs, output)}
}

// BatchMatvec builds [BatchMatvecOp].
func BatchMatvec(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) BatchMatvecOp {
	return BatchMatvecOp{Operation: core.FinishNamed(b, b.Start("linalg.batch_matvec"), opts, lhs, rhs, output)}
}

// BatchVecmat builds [BatchVecmatOp].
func BatchVecmat(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) BatchVecmatOp {
	return BatchVecmatOp{Operation: core.FinishNamed(b, b.Start("linalg.batch_vecmat"), opts, lhs, rhs, output)}
}

// Dot builds [DotOp].
func Dot(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) DotOp {
	return DotOp{Operation: core.FinishNamed(b, b.Start("linalg.dot"), opts, lhs, rhs, output)}
}

// Conv1D builds [Conv1DOp].
func Conv1D(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv1DOp {
	return Conv1DOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_1d"), opts, image, filter, output)}
}

// Conv2D builds [Conv2DOp].
func Conv2D(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DOp {
	return Conv2DOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d"), opts, image, filter, output)}
}

// Conv3D builds [Conv3DOp].
func Conv3D(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv3DOp {
	return Conv3DOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_3d"), opts, image, filter, output)}
}

// Conv1DNwcWcf builds [Conv1DNwcWcfOp]. It accepts [Conv1DNwcWcfOptions].
func Conv1DNwcWcf(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv1DNwcWcfOp {
	return Conv1DNwcWcfOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_1d_nwc_wcf"), opts, image, filter, output)}
}

// Conv1DNcwFcw builds [Conv1DNcwFcwOp]. It accepts [Conv1DNcwFcwOptions].
func Conv1DNcwFcw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv1DNcwFcwOp {
	return Conv1DNcwFcwOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_1d_ncw_fcw"), opts, image, filter, output)}
}

// Conv2DNhwcHwcf builds [Conv2DNhwcHwcfOp]. It accepts [Conv2DNhwcHwcfOptions].
func Conv2DNhwcHwcf(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNhwcHwcfOp {
	return Conv2DNhwcHwcfOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwc_hwcf"), opts, image, filter, output)}
}

// Conv2DNhwcHwcfQ builds [Conv2DNhwcHwcfQOp]. It accepts [Conv2DNhwcHwcfQOptions].
func Conv2DNhwcHwcfQ(b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption) Conv2DNhwcHwcfQOp {
	return Conv2DNhwcHwcfQOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwc_hwcf_q"), opts, image, filter, imageZero, filterZero, output)}
}

// Conv2DNhwcFhwc builds [Conv2DNhwcFhwcOp]. It accepts [Conv2DNhwcFhwcOptions].
func Conv2DNhwcFhwc(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNhwcFhwcOp {
	return Conv2DNhwcFhwcOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwc_fhwc"), opts, image, filter, output)}
}

// Conv2DNhwcFhwcQ builds [Conv2DNhwcFhwcQOp]. It accepts [Conv2DNhwcFhwcQOptions].
func Conv2DNhwcFhwcQ(b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption) Conv2DNhwcFhwcQOp {
	return Conv2DNhwcFhwcQOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwc_fhwc_q"), opts, image, filter, imageZero, filterZero, output)}
}

// Conv2DNchwFchw builds [Conv2DNchwFchwOp]. It accepts [Conv2DNchwFchwOptions].
func Conv2DNchwFchw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNchwFchwOp {
	return Conv2DNchwFchwOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nchw_fchw"), opts, image, filter, output)}
}

// Conv2DNchwFchwQ builds [Conv2DNchwFchwQOp]. It accepts [Conv2DNchwFchwQOptions].
func Conv2DNchwFchwQ(b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption) Conv2DNchwFchwQOp {
	return Conv2DNchwFchwQOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nchw_fchw_q"), opts, image, filter, imageZero, filterZero, output)}
}

// Conv2DNgchwFgchw builds [Conv2DNgchwFgchwOp]. It accepts [Conv2DNgchwFgchwOptions].
func Conv2DNgchwFgchw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNgchwFgchwOp {
	return Conv2DNgchwFgchwOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_ngchw_fgchw"), opts, image, filter, output)}
}

// Conv2DNgchwGfchw builds [Conv2DNgchwGfchwOp]. It accepts [Conv2DNgchwGfchwOptions].
func Conv2DNgchwGfchw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNgchwGfchwOp {
	return Conv2DNgchwGfchwOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_ngchw_gfchw"), opts, image, filter, output)}
}

// Conv2DNgchwGfchwQ builds [Conv2DNgchwGfchwQOp]. It accepts [Conv2DNgchwGfchwQOptions].
func Conv2DNgchwGfchwQ(b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption) Conv2DNgchwGfchwQOp {
	return Conv2DNgchwGfchwQOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_ngchw_gfchw_q"), opts, image, filter, imageZero, filterZero, output)}
}

// Conv2DNhwgcGfhwc builds [Conv2DNhwgcGfhwcOp]. It accepts [Conv2DNhwgcGfhwcOptions].
func Conv2DNhwgcGfhwc(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv2DNhwgcGfhwcOp {
	return Conv2DNhwgcGfhwcOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwgc_gfhwc"), opts, image, filter, output)}
}

// Conv2DNhwgcGfhwcQ builds [Conv2DNhwgcGfhwcQOp]. It accepts [Conv2DNhwgcGfhwcQOptions].
func Conv2DNhwgcGfhwcQ(b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption) Conv2DNhwgcGfhwcQOp {
	return Conv2DNhwgcGfhwcQOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_2d_nhwgc_gfhwc_q"), opts, image, filter, imageZero, filterZero, output)}
}

// Conv3DNdhwcDhwcf builds [Conv3DNdhwcDhwcfOp]. It accepts [Conv3DNdhwcDhwcfOptions].
func Conv3DNdhwcDhwcf(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv3DNdhwcDhwcfOp {
	return Conv3DNdhwcDhwcfOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_3d_ndhwc_dhwcf"), opts, image, filter, output)}
}

// Conv3DNdhwcDhwcfQ builds [Conv3DNdhwcDhwcfQOp]. It accepts [Conv3DNdhwcDhwcfQOptions].
func Conv3DNdhwcDhwcfQ(b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption) Conv3DNdhwcDhwcfQOp {
	return Conv3DNdhwcDhwcfQOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_3d_ndhwc_dhwcf_q"), opts, image, filter, imageZero, filterZero, output)}
}

// Conv3DNcdhwFcdhw builds [Conv3DNcdhwFcdhwOp]. It accepts [Conv3DNcdhwFcdhwOptions].
func Conv3DNcdhwFcdhw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) Conv3DNcdhwFcdhwOp {
	return Conv3DNcdhwFcdhwOp{Operation: core.FinishNamed(b, b.Start("linalg.conv_3d_ncdhw_fcdhw"), opts, image, filter, output)}
}

// DepthwiseConv1DNwcWc builds [DepthwiseConv1DNwcWcOp]. It accepts [DepthwiseConv1DNwcWcOptions].
func DepthwiseConv1DNwcWc(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv1DNwcWcOp {
	return DepthwiseConv1DNwcWcOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_1d_nwc_wc"), opts, image, filter, output)}
}

// DepthwiseConv1DNcwCw builds [DepthwiseConv1DNcwCwOp]. It accepts [DepthwiseConv1DNcwCwOptions].
func DepthwiseConv1DNcwCw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv1DNcwCwOp {
	return DepthwiseConv1DNcwCwOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_1d_ncw_cw"), opts, image, filter, output)}
}

// DepthwiseConv1DNwcWcm builds [DepthwiseConv1DNwcWcmOp]. It accepts [DepthwiseConv1DNwcWcmOptions].
func DepthwiseConv1DNwcWcm(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv1DNwcWcmOp {
	return DepthwiseConv1DNwcWcmOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_1d_nwc_wcm"), opts, image, filter, output)}
}

// DepthwiseConv2DNhwcHwc builds [DepthwiseConv2DNhwcHwcOp]. It accepts [DepthwiseConv2DNhwcHwcOptions].
func DepthwiseConv2DNhwcHwc(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv2DNhwcHwcOp {
	return DepthwiseConv2DNhwcHwcOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_2d_nhwc_hwc"), opts, image, filter, output)}
}

// DepthwiseConv2DNhwcHwcQ builds [DepthwiseConv2DNhwcHwcQOp]. It accepts [DepthwiseConv2DNhwcHwcQOptions].
func DepthwiseConv2DNhwcHwcQ(b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv2DNhwcHwcQOp {
	return DepthwiseConv2DNhwcHwcQOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_2d_nhwc_hwc_q"), opts, image, filter, imageZero, filterZero, output)}
}

// DepthwiseConv2DNchwChw builds [DepthwiseConv2DNchwChwOp]. It accepts [DepthwiseConv2DNchwChwOptions].
func DepthwiseConv2DNchwChw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv2DNchwChwOp {
	return DepthwiseConv2DNchwChwOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_2d_nchw_chw"), opts, image, filter, output)}
}

// DepthwiseConv2DNhwcHwcm builds [DepthwiseConv2DNhwcHwcmOp]. It accepts [DepthwiseConv2DNhwcHwcmOptions].
func DepthwiseConv2DNhwcHwcm(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv2DNhwcHwcmOp {
	return DepthwiseConv2DNhwcHwcmOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_2d_nhwc_hwcm"), opts, image, filter, output)}
}

// DepthwiseConv2DNhwcHwcmQ builds [DepthwiseConv2DNhwcHwcmQOp]. It accepts [DepthwiseConv2DNhwcHwcmQOptions].
func DepthwiseConv2DNhwcHwcmQ(b *ir.Builder, image, filter, imageZero, filterZero, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv2DNhwcHwcmQOp {
	return DepthwiseConv2DNhwcHwcmQOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_2d_nhwc_hwcm_q"), opts, image, filter, imageZero, filterZero, output)}
}

// DepthwiseConv3DNdhwcDhwc builds [DepthwiseConv3DNdhwcDhwcOp]. It accepts [DepthwiseConv3DNdhwcDhwcOptions].
func DepthwiseConv3DNdhwcDhwc(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv3DNdhwcDhwcOp {
	return DepthwiseConv3DNdhwcDhwcOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_3d_ndhwc_dhwc"), opts, image, filter, output)}
}

// DepthwiseConv3DNcdhwCdhw builds [DepthwiseConv3DNcdhwCdhwOp]. It accepts [DepthwiseConv3DNcdhwCdhwOptions].
func DepthwiseConv3DNcdhwCdhw(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv3DNcdhwCdhwOp {
	return DepthwiseConv3DNcdhwCdhwOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_3d_ncdhw_cdhw"), opts, image, filter, output)}
}

// DepthwiseConv3DNdhwcDhwcm builds [DepthwiseConv3DNdhwcDhwcmOp]. It accepts [DepthwiseConv3DNdhwcDhwcmOptions].
func DepthwiseConv3DNdhwcDhwcm(b *ir.Builder, image, filter, output *ir.Value, opts ...ir.BuildOption) DepthwiseConv3DNdhwcDhwcmOp {
	return DepthwiseConv3DNdhwcDhwcmOp{Operation: core.FinishNamed(b, b.Start("linalg.depthwise_conv_3d_ndhwc_dhwcm"), opts, image, filter, output)}
}

// PoolingNwcSum builds [PoolingNwcSumOp]. It accepts [PoolingNwcSumOptions].
func PoolingNwcSum(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNwcSumOp {
	return PoolingNwcSumOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nwc_sum"), opts, image, window, output)}
}

// PoolingNwcMax builds [PoolingNwcMaxOp]. It accepts [PoolingNwcMaxOptions].
func PoolingNwcMax(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNwcMaxOp {
	return PoolingNwcMaxOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nwc_max"), opts, image, window, output)}
}

// PoolingNwcMin builds [PoolingNwcMinOp]. It accepts [PoolingNwcMinOptions].
func PoolingNwcMin(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNwcMinOp {
	return PoolingNwcMinOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nwc_min"), opts, image, window, output)}
}

// PoolingNwcMaxUnsigned builds [PoolingNwcMaxUnsignedOp]. It accepts [PoolingNwcMaxUnsignedOptions].
func PoolingNwcMaxUnsigned(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNwcMaxUnsignedOp {
	return PoolingNwcMaxUnsignedOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nwc_max_unsigned"), opts, image, window, output)}
}

// PoolingNwcMinUnsigned builds [PoolingNwcMinUnsignedOp]. It accepts [PoolingNwcMinUnsignedOptions].
func PoolingNwcMinUnsigned(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNwcMinUnsignedOp {
	return PoolingNwcMinUnsignedOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nwc_min_unsigned"), opts, image, window, output)}
}

// PoolingNcwSum builds [PoolingNcwSumOp]. It accepts [PoolingNcwSumOptions].
func PoolingNcwSum(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNcwSumOp {
	return PoolingNcwSumOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_ncw_sum"), opts, image, window, output)}
}

// PoolingNcwMax builds [PoolingNcwMaxOp]. It accepts [PoolingNcwMaxOptions].
func PoolingNcwMax(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNcwMaxOp {
	return PoolingNcwMaxOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_ncw_max"), opts, image, window, output)}
}

// PoolingNhwcSum builds [PoolingNhwcSumOp]. It accepts [PoolingNhwcSumOptions].
func PoolingNhwcSum(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNhwcSumOp {
	return PoolingNhwcSumOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nhwc_sum"), opts, image, window, output)}
}

// PoolingNhwcMax builds [PoolingNhwcMaxOp]. It accepts [PoolingNhwcMaxOptions].
func PoolingNhwcMax(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNhwcMaxOp {
	return PoolingNhwcMaxOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nhwc_max"), opts, image, window, output)}
}

// PoolingNhwcMin builds [PoolingNhwcMinOp]. It accepts [PoolingNhwcMinOptions].
func PoolingNhwcMin(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNhwcMinOp {
	return PoolingNhwcMinOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nhwc_min"), opts, image, window, output)}
}

// PoolingNhwcMaxUnsigned builds [PoolingNhwcMaxUnsignedOp]. It accepts [PoolingNhwcMaxUnsignedOptions].
func PoolingNhwcMaxUnsigned(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNhwcMaxUnsignedOp {
	return PoolingNhwcMaxUnsignedOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nhwc_max_unsigned"), opts, image, window, output)}
}

// PoolingNhwcMinUnsigned builds [PoolingNhwcMinUnsignedOp]. It accepts [PoolingNhwcMinUnsignedOptions].
func PoolingNhwcMinUnsigned(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNhwcMinUnsignedOp {
	return PoolingNhwcMinUnsignedOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nhwc_min_unsigned"), opts, image, window, output)}
}

// PoolingNchwSum builds [PoolingNchwSumOp]. It accepts [PoolingNchwSumOptions].
func PoolingNchwSum(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNchwSumOp {
	return PoolingNchwSumOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nchw_sum"), opts, image, window, output)}
}

// PoolingNchwMax builds [PoolingNchwMaxOp]. It accepts [PoolingNchwMaxOptions].
func PoolingNchwMax(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNchwMaxOp {
	return PoolingNchwMaxOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_nchw_max"), opts, image, window, output)}
}

// PoolingNdhwcSum builds [PoolingNdhwcSumOp]. It accepts [PoolingNdhwcSumOptions].
func PoolingNdhwcSum(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNdhwcSumOp {
	return PoolingNdhwcSumOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_ndhwc_sum"), opts, image, window, output)}
}

// PoolingNdhwcMax builds [PoolingNdhwcMaxOp]. It accepts [PoolingNdhwcMaxOptions].
func PoolingNdhwcMax(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNdhwcMaxOp {
	return PoolingNdhwcMaxOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_ndhwc_max"), opts, image, window, output)}
}

// PoolingNdhwcMin builds [PoolingNdhwcMinOp]. It accepts [PoolingNdhwcMinOptions].
func PoolingNdhwcMin(b *ir.Builder, image, window, output *ir.Value, opts ...ir.BuildOption) PoolingNdhwcMinOp {
	return PoolingNdhwcMinOp{Operation: core.FinishNamed(b, b.Start("linalg.pooling_ndhwc_min"), opts, image, window, output)}
}
