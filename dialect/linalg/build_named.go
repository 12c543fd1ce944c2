package linalg

import (
	core "github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/ir"
)

// Copy builds [CopyOp]. Copies each element, converted to the output's type.
//
//	%0 = linalg.copy ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
//
// The builder accepts [CopyOptions].
func Copy(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) CopyOp {
	return CopyOp{Operation: core.FinishNamed(b, b.Start("linalg.copy"), opts, input, output)}
}

// FillRNG2D builds [FillRNG2DOp]. Fills a matrix with pseudo-random numbers in a range.
//
//	%0 = linalg.fill_rng_2d ins(%min, %max, %seed : f64, f64, i32)
//	    outs(%out : tensor<4x4xf32>) -> tensor<4x4xf32>
func FillRNG2D(b *ir.Builder, low, high, seed, output *ir.Value, opts ...ir.BuildOption) FillRNG2DOp {
	return FillRNG2DOp{Operation: core.FinishNamed(b, b.Start("linalg.fill_rng_2d"), opts, low, high, seed, output)}
}

// Exp builds [ExpOp]. Applies exp to each element.
//
//	%0 = linalg.exp ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Exp(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) ExpOp {
	return ExpOp{Operation: core.FinishNamed(b, b.Start("linalg.exp"), opts, input, output)}
}

// Log builds [LogOp]. Applies log to each element.
//
//	%0 = linalg.log ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Log(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) LogOp {
	return LogOp{Operation: core.FinishNamed(b, b.Start("linalg.log"), opts, input, output)}
}

// Abs builds [AbsOp]. Applies abs to each element.
//
//	%0 = linalg.abs ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Abs(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) AbsOp {
	return AbsOp{Operation: core.FinishNamed(b, b.Start("linalg.abs"), opts, input, output)}
}

// Ceil builds [CeilOp]. Applies ceil to each element.
//
//	%0 = linalg.ceil ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Ceil(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) CeilOp {
	return CeilOp{Operation: core.FinishNamed(b, b.Start("linalg.ceil"), opts, input, output)}
}

// Floor builds [FloorOp]. Applies floor to each element.
//
//	%0 = linalg.floor ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Floor(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) FloorOp {
	return FloorOp{Operation: core.FinishNamed(b, b.Start("linalg.floor"), opts, input, output)}
}

// NegF builds [NegFOp]. Applies negf to each element.
//
//	%0 = linalg.negf ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func NegF(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) NegFOp {
	return NegFOp{Operation: core.FinishNamed(b, b.Start("linalg.negf"), opts, input, output)}
}

// Reciprocal builds [ReciprocalOp]. Applies reciprocal to each element.
//
//	%0 = linalg.reciprocal ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Reciprocal(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) ReciprocalOp {
	return ReciprocalOp{Operation: core.FinishNamed(b, b.Start("linalg.reciprocal"), opts, input, output)}
}

// Round builds [RoundOp]. Applies round to each element.
//
//	%0 = linalg.round ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Round(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) RoundOp {
	return RoundOp{Operation: core.FinishNamed(b, b.Start("linalg.round"), opts, input, output)}
}

// Sqrt builds [SqrtOp]. Applies sqrt to each element.
//
//	%0 = linalg.sqrt ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Sqrt(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) SqrtOp {
	return SqrtOp{Operation: core.FinishNamed(b, b.Start("linalg.sqrt"), opts, input, output)}
}

// Rsqrt builds [RsqrtOp]. Applies rsqrt to each element.
//
//	%0 = linalg.rsqrt ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Rsqrt(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) RsqrtOp {
	return RsqrtOp{Operation: core.FinishNamed(b, b.Start("linalg.rsqrt"), opts, input, output)}
}

// Square builds [SquareOp]. Applies square to each element.
//
//	%0 = linalg.square ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Square(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) SquareOp {
	return SquareOp{Operation: core.FinishNamed(b, b.Start("linalg.square"), opts, input, output)}
}

// Tanh builds [TanhOp]. Applies tanh to each element.
//
//	%0 = linalg.tanh ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Tanh(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) TanhOp {
	return TanhOp{Operation: core.FinishNamed(b, b.Start("linalg.tanh"), opts, input, output)}
}

// Erf builds [ErfOp]. Applies erf to each element.
//
//	%0 = linalg.erf ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Erf(b *ir.Builder, input, output *ir.Value, opts ...ir.BuildOption) ErfOp {
	return ErfOp{Operation: core.FinishNamed(b, b.Start("linalg.erf"), opts, input, output)}
}

// Add builds [AddOp]. Applies add to each element.
//
//	%0 = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Add(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) AddOp {
	return AddOp{Operation: core.FinishNamed(b, b.Start("linalg.add"), opts, lhs, rhs, output)}
}

// Sub builds [SubOp]. Applies sub to each element.
//
//	%0 = linalg.sub ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Sub(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) SubOp {
	return SubOp{Operation: core.FinishNamed(b, b.Start("linalg.sub"), opts, lhs, rhs, output)}
}

// Mul builds [MulOp]. Applies mul to each element.
//
//	%0 = linalg.mul ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Mul(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) MulOp {
	return MulOp{Operation: core.FinishNamed(b, b.Start("linalg.mul"), opts, lhs, rhs, output)}
}

// Div builds [DivOp]. Applies div to each element.
//
//	%0 = linalg.div ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Div(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) DivOp {
	return DivOp{Operation: core.FinishNamed(b, b.Start("linalg.div"), opts, lhs, rhs, output)}
}

// DivUnsigned builds [DivUnsignedOp]. Applies div_unsigned to each element.
//
//	%0 = linalg.div_unsigned ins(%a, %b : tensor<4xi32>, tensor<4xi32>)
//	    outs(%out : tensor<4xi32>) -> tensor<4xi32>
func DivUnsigned(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) DivUnsignedOp {
	return DivUnsignedOp{Operation: core.FinishNamed(b, b.Start("linalg.div_unsigned"), opts, lhs, rhs, output)}
}

// Max builds [MaxOp]. Applies max_signed to each element.
//
//	%0 = linalg.max ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Max(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) MaxOp {
	return MaxOp{Operation: core.FinishNamed(b, b.Start("linalg.max"), opts, lhs, rhs, output)}
}

// Min builds [MinOp]. Applies min_signed to each element.
//
//	%0 = linalg.min ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Min(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) MinOp {
	return MinOp{Operation: core.FinishNamed(b, b.Start("linalg.min"), opts, lhs, rhs, output)}
}

// PowF builds [PowFOp]. Applies powf to each element.
//
//	%0 = linalg.powf ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
func PowF(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) PowFOp {
	return PowFOp{Operation: core.FinishNamed(b, b.Start("linalg.powf"), opts, lhs, rhs, output)}
}

// Select builds [SelectOp]. Applies select to each element.
//
//	%0 = linalg.select ins(%cond, %a, %b : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>)
//	    outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Select(b *ir.Builder, condition, ifTrue, ifFalse, output *ir.Value, opts ...ir.BuildOption) SelectOp {
	return SelectOp{Operation: core.FinishNamed(b, b.Start("linalg.select"), opts, condition, ifTrue, ifFalse, output)}
}

// Matmul builds [MatmulOp]. Sums products: out[mn] += a[mk] * b[kn].
//
//	%0 = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x6xf32>)
//	    outs(%out : tensor<4x6xf32>) -> tensor<4x6xf32>
//
// The builder accepts [MatmulOptions].
func Matmul(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) MatmulOp {
	return MatmulOp{Operation: core.FinishNamed(b, b.Start("linalg.matmul"), opts, lhs, rhs, output)}
}

// BatchMatmul builds [BatchMatmulOp]. Sums products: out[bmn] += a[bmk] * b[bkn].
//
//	%0 = linalg.batch_matmul ins(%a, %b : tensor<2x4x8xf32>, tensor<2x8x6xf32>)
//	    outs(%out : tensor<2x4x6xf32>) -> tensor<2x4x6xf32>
//
// The builder accepts [BatchMatmulOptions].
func BatchMatmul(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) BatchMatmulOp {
	return BatchMatmulOp{Operation: core.FinishNamed(b, b.Start("linalg.batch_matmul"), opts, lhs, rhs, output)}
}

// BatchReduceMatmul builds [BatchReduceMatmulOp]. Sums products: out[mn] += a[bmk] *
// b[bkn].
//
//	%0 = linalg.batch_reduce_matmul ins(%a, %b : tensor<2x4x8xf32>, tensor<2x8x6xf32>)
//	    outs(%out : tensor<4x6xf32>) -> tensor<4x6xf32>
//
// The builder accepts [BatchReduceMatmulOptions].
func BatchReduceMatmul(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) BatchReduceMatmulOp {
	return BatchReduceMatmulOp{
		Operation: core.FinishNamed(b, b.Start("linalg.batch_reduce_matmul"), opts, lhs, rhs, output),
	}
}

// QuantizedMatmul builds [QuantizedMatmulOp]. Sums products, less their zero points:
// out[mn] += a[mk] * b[kn].
//
//	%0 = linalg.quantized_matmul ins(%a, %b, %a_zero, %b_zero : tensor<4x8xi8>, tensor<8x6xi8>, i32, i32)
//	    outs(%out : tensor<4x6xi32>) -> tensor<4x6xi32>
func QuantizedMatmul(b *ir.Builder, lhs, rhs, lhsZero, rhsZero, output *ir.Value, opts ...ir.BuildOption) QuantizedMatmulOp {
	return QuantizedMatmulOp{
		Operation: core.FinishNamed(b, b.Start("linalg.quantized_matmul"), opts, lhs, rhs, lhsZero, rhsZero, output),
	}
}

// QuantizedBatchMatmul builds [QuantizedBatchMatmulOp]. Sums products, less their zero
// points: out[bmn] += a[bmk] * b[bkn].
//
//	%0 = linalg.quantized_batch_matmul ins(%a, %b, %a_zero, %b_zero : tensor<2x4x8xi8>, tensor<2x8x6xi8>,
//	    i32, i32) outs(%out : tensor<2x4x6xi32>) -> tensor<2x4x6xi32>
func QuantizedBatchMatmul(b *ir.Builder, lhs, rhs, lhsZero, rhsZero, output *ir.Value, opts ...ir.BuildOption) QuantizedBatchMatmulOp {
	return QuantizedBatchMatmulOp{
		Operation: core.FinishNamed(b, b.Start("linalg.quantized_batch_matmul"), opts, lhs, rhs, lhsZero,
			rhsZero, output),
	}
}

// Mmt4D builds [Mmt4DOp]. Sums products: out[mnij] += a[mkil] * b[nkjl].
//
//	%0 = linalg.mmt4d ins(%a, %b : tensor<4x8x2x2xf32>, tensor<6x8x2x2xf32>)
//	    outs(%out : tensor<4x6x2x2xf32>) -> tensor<4x6x2x2xf32>
func Mmt4D(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) Mmt4DOp {
	return Mmt4DOp{Operation: core.FinishNamed(b, b.Start("linalg.mmt4d"), opts, lhs, rhs, output)}
}

// BatchMmt4D builds [BatchMmt4DOp]. Sums products: out[bmnij] += a[bmkil] * b[bnkjl].
//
//	%0 = linalg.batch_mmt4d ins(%a, %b : tensor<2x4x8x2x2xf32>, tensor<2x6x8x2x2xf32>)
//	    outs(%out : tensor<2x4x6x2x2xf32>) -> tensor<2x4x6x2x2xf32>
func BatchMmt4D(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) BatchMmt4DOp {
	return BatchMmt4DOp{Operation: core.FinishNamed(b, b.Start("linalg.batch_mmt4d"), opts, lhs, rhs, output)}
}

// Matvec builds [MatvecOp]. Sums products: out[m] += a[mk] * b[k].
//
//	%0 = linalg.matvec ins(%a, %b : tensor<4x8xf32>, tensor<8xf32>)
//	    outs(%out : tensor<4xf32>) -> tensor<4xf32>
func Matvec(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) MatvecOp {
	return MatvecOp{Operation: core.FinishNamed(b, b.Start("linalg.matvec"), opts, lhs, rhs, output)}
}

// Vecmat builds [VecmatOp]. Sums products: out[n] += a[k] * b[kn].
//
//	%0 = linalg.vecmat ins(%a, %b : tensor<8xf32>, tensor<8x6xf32>)
//	    outs(%out : tensor<6xf32>) -> tensor<6xf32>
func Vecmat(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) VecmatOp {
	return VecmatOp{Operation: core.FinishNamed(b, b.Start("linalg.vecmat"), opts, lhs, rhs, output)}
}

// BatchMatvec builds [BatchMatvecOp]. Sums products: out[bm] += a[bmk] * b[bk].
//
//	%0 = linalg.batch_matvec ins(%a, %b : tensor<2x4x8xf32>, tensor<2x8xf32>)
//	    outs(%out : tensor<2x4xf32>) -> tensor<2x4xf32>
func BatchMatvec(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) BatchMatvecOp {
	return BatchMatvecOp{Operation: core.FinishNamed(b, b.Start("linalg.batch_matvec"), opts, lhs, rhs, output)}
}

// BatchVecmat builds [BatchVecmatOp]. Sums products: out[bn] += a[bk] * b[bkn].
//
//	%0 = linalg.batch_vecmat ins(%a, %b : tensor<2x8xf32>, tensor<2x8x6xf32>)
//	    outs(%out : tensor<2x6xf32>) -> tensor<2x6xf32>
func BatchVecmat(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) BatchVecmatOp {
	return BatchVecmatOp{Operation: core.FinishNamed(b, b.Start("linalg.batch_vecmat"), opts, lhs, rhs, output)}
}

// Dot builds [DotOp]. Sums products: out[] += a[k] * b[k].
//
//	%0 = linalg.dot ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<f32>) -> tensor<f32>
func Dot(b *ir.Builder, lhs, rhs, output *ir.Value, opts ...ir.BuildOption) DotOp {
	return DotOp{Operation: core.FinishNamed(b, b.Start("linalg.dot"), opts, lhs, rhs, output)}
}
