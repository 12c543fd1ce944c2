package complexops

import (
	"math"
	"math/cmplx"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// The identities of algebra fail for floats, by rounding, infinities or the sign
// of a zero. Each folds only where fast-math flags excuse that, or where the
// operands are constants for which it holds.
const (
	byOne        = arith.NoNaNs | arith.NoSignedZeros // the 0 in 1+0i multiplies both parts
	cancelling   = byOne | arith.Reassoc
	approximated = cancelling | arith.NoInfs | arith.ApproxFunctions
)

// allows reports whether each op has all the flags.
func allows(need arith.FastMathFlags, ops ...*ir.Operation) bool {
	for _, op := range ops {
		if flags, _ := arith.FastMathAttr.Decode(op.Attr("fastmath")); flags&need != need {
			return false
		}
	}
	return true
}

// valueOf returns the value of a constant that a complex128 holds exactly.
func valueOf(a types.Attribute) (complex128, bool) {
	parts, ok := a.(attrs.ArrayAttr)
	if !ok || parts.Len() != 2 {
		return 0, false
	}
	var xs [2]float64
	for i := range xs {
		x, ok := parts.At(i).(attrs.FloatAttr)
		if !ok || attrs.Float(x.Type(), x.Float64()) != x {
			return 0, false
		}
		xs[i] = x.Float64()
	}
	return complex(xs[0], xs[1]), true
}

func formatOf(v *ir.Value) types.FloatType { return part(v.Type()).(types.FloatType) }

// rounded returns z as the type of v holds it.
func rounded(v *ir.Value, z complex128) complex128 {
	return complex(attrs.Float(formatOf(v), real(z)).Float64(), attrs.Float(formatOf(v), imag(z)).Float64())
}

// identical tells the zeros apart, and takes no NaN for another.
func identical(a, b complex128) bool {
	return a == b && math.Signbit(real(a)) == math.Signbit(real(b)) && math.Signbit(imag(a)) == math.Signbit(imag(b))
}

// foldNeutral folds f(x, k) to x, where k is the real number neutral.
func foldNeutral(
	op *ir.Operation, c constants, neutral complex128, need arith.FastMathFlags, f func(x, k complex128) complex128,
) dialect.Folded {
	k, ok := valueOf(c[1])
	if !ok || k != neutral {
		return dialect.Folded{}
	}
	x, known := valueOf(c[0])
	if !known && neutral == 0 {
		x, known = cmplx.Conj(complex(math.Copysign(0, -1), 0)), true // only a negative zero can change
	}
	return valueIf(allows(need, op) || known && identical(f(x, k), x), op.Operand(0))
}

// foldCancelled folds op, which is second(first(x, y), y) with inner as the first, to x.
func foldCancelled(op, inner *ir.Operation, first, second func(x, y complex128) complex128) dialect.Folded {
	v := inner.Operand(0)
	x, isX := valueOf(dialect.ConstantOf(v))
	y, isY := valueOf(dialect.ConstantOf(inner.Operand(1)))
	holds := isX && isY && formatOf(v).Width() <= 64 &&
		identical(rounded(v, second(rounded(v, first(x, y)), y)), x)
	return valueIf(holds || allows(cancelling, op, inner), v)
}

func sum(x, y complex128) complex128        { return x + y }
func difference(x, y complex128) complex128 { return x - y }

func foldAdd(op AddOp, c constants) dialect.Folded {
	for i := range 2 {
		if sub, ok := rewrite.Producer[SubOp](op.Operand(i)); ok && sub.RHS() == op.Operand(1-i) {
			if f := foldCancelled(op.Operation, sub.Operation, difference, sum); f.Replaces() {
				return f
			}
		}
	}
	return foldNeutral(op.Operation, c, 0, arith.NoSignedZeros, sum)
}

func foldSub(op SubOp, c constants) dialect.Folded {
	if add, ok := rewrite.Producer[AddOp](op.LHS()); ok && add.RHS() == op.RHS() {
		if f := foldCancelled(op.Operation, add.Operation, sum, difference); f.Replaces() {
			return f
		}
	}
	return foldNeutral(op.Operation, c, 0, arith.NoSignedZeros, difference)
}

func foldMul(op MulOp, c constants) dialect.Folded {
	return foldNeutral(op.Operation, c, 1, byOne, func(x, k complex128) complex128 { return x * k })
}

func foldDiv(op DivOp, c constants) dialect.Folded {
	return foldNeutral(op.Operation, c, 1, byOne, func(x, k complex128) complex128 { return x * cmplx.Conj(k) })
}

// comesBack reports whether v is a constant that two functions give back but for its last digit.
func comesBack(v *ir.Value, first, second func(complex128) complex128) bool {
	z, ok := valueOf(dialect.ConstantOf(v))
	return ok && !cmplx.IsInf(z) &&
		cmplx.Abs(second(rounded(v, first(z)))-z) <= math.Ldexp(cmplx.Abs(z), 1-formatOf(v).Precision())
}

// foldLog heeds no flags: log(exp(z)) may be whole turns away from z.
func foldLog(op LogOp, _ constants) dialect.Folded {
	if exp, ok := rewrite.Producer[ExpOp](op.Operand(0)); ok {
		return valueIf(comesBack(exp.Operand(0), cmplx.Exp, cmplx.Log), exp.Operand(0))
	}
	return dialect.Folded{}
}

func foldExp(op ExpOp, _ constants) dialect.Folded {
	if log, ok := rewrite.Producer[LogOp](op.Operand(0)); ok {
		z := log.Operand(0)
		return valueIf(allows(approximated, op.Operation, log.Operation) || comesBack(z, cmplx.Log, cmplx.Exp), z)
	}
	return dialect.Folded{}
}
