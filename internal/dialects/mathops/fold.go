package mathops

import (
	"github.com/go-mlir/mlir/internal/libm"
	"math"
	"math/big"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

type (
	constants = []types.Attribute
	float     = attrs.FloatAttr
	integer   = attrs.IntegerAttr
)

var folders = dialect.Hooks{
	library("acos", libm.Acos), library("acosh", math.Acosh), library("asin", libm.Asin), library("asinh", math.Asinh),
	library("atan", math.Atan), library("atanh", math.Atanh), library("cos", math.Cos), library("cosh", libm.Cosh),
	library("sin", math.Sin), library("sinh", libm.Sinh), library("tan", math.Tan), library("tanh", math.Tanh),
	library("erf", math.Erf), library("erfc", math.Erfc), library("exp", libm.Exp), library("exp2", math.Exp2),
	library("expm1", math.Expm1), library("round", math.Round), library("trunc", math.Trunc),
	libraryFrom(0, "log", libm.Log), libraryFrom(0, "log2", libm.Log2), libraryFrom(0, "log10", libm.Log10),
	libraryFrom(-1, "log1p", math.Log1p), libraryFrom(0, "sqrt", math.Sqrt),
	elementwise("powf", func(x []float) types.Attribute {
		return viaFloat64(x[0], libm.Pow(x[0].Float64(), x[1].Float64()))
	}),
	elementwise("atan2", func(x []float) types.Attribute {
		return viaFloat64(x[0], math.Atan2(x[0].Float64(), x[1].Float64()))
	}),

	elementwise("absf", func(x []float) types.Attribute { return withSign(x[0], false) }),
	elementwise("copysign", func(x []float) types.Attribute { return withSign(x[0], math.Signbit(x[1].Float64())) }),
	elementwise("floor", func(x []float) types.Attribute { return toWhole(x[0], -1) }),
	elementwise("ceil", func(x []float) types.Attribute { return toWhole(x[0], 1) }),
	elementwise("roundeven", func(x []float) types.Attribute { return toWhole(x[0], 0) }),
	test("isnan", func(x float) bool { return math.IsNaN(x.Float64()) }),
	test("isinf", func(x float) bool { return x.Rat() == nil && !math.IsNaN(x.Float64()) }),
	test("isfinite", func(x float) bool { return x.Rat() != nil }),
	test("isnormal", isNormal),

	counting("absi", func(n integer) *big.Int { return new(big.Int).Abs(n.Big()) }),
	counting("ctlz", func(n integer) *big.Int { return big.NewInt(int64(types.Width(n.Type()) - n.Bits().BitLen())) }),
	counting("cttz", trailingZeros),
	counting("ctpop", countOnes),
	elementwise("ipowi", power),
}

// elementwise binds a folder that is given the operands' elements at one position.
func elementwise[A types.Attribute](name string, f func([]A) types.Attribute) dialect.Hook {
	return dialect.Fold(func(op *ir.Operation, c constants) dialect.Folded {
		return dialect.Folded{Attr: dialect.MapElements(op.Result(0).Type(), c, func(elements constants) types.Attribute {
			typed := make([]A, len(elements))
			for i, a := range elements {
				var ok bool
				if typed[i], ok = a.(A); !ok {
					return nil
				}
			}
			return f(typed)
		})}
	}).For("math." + name)
}

// viaFloat64 returns y in the type of x, if C has a type like it: upstream folds
// with the C library.
func viaFloat64(x float, y float64) types.Attribute {
	switch {
	case x.Type() != types.F32 && x.Type() != types.F64:
		return nil
	case math.IsNaN(y) && math.IsNaN(x.Float64()):
		return x
	case math.IsNaN(y):
		y = math.Float64frombits(0x7FF8 << 48)
	}
	return attrs.Float(x.Type(), y)
}

func library(name string, f func(float64) float64) dialect.Hook {
	return elementwise(name, func(x []float) types.Attribute { return viaFloat64(x[0], f(x[0].Float64())) })
}

// libraryFrom is like library, for a function that is not folded below least.
func libraryFrom(least float64, name string, f func(float64) float64) dialect.Hook {
	return elementwise(name, func(x []float) types.Attribute {
		if v := x[0].Float64(); !math.Signbit(v - least) {
			return viaFloat64(x[0], f(v))
		}
		return nil
	})
}

func formatOf(x float) types.FloatType { return x.Type().(types.FloatType) }

func withSign(x float, negative bool) types.Attribute {
	if math.Signbit(x.Float64()) == negative || x.Type() == types.F8E8M0FNU {
		return x
	}
	sign := formatOf(x).Width() - 1
	y := attrs.FloatFromBits(formatOf(x), new(big.Int).SetBit(x.Bits(), sign, 1-x.Bits().Bit(sign)))
	if math.IsNaN(y.Float64()) != math.IsNaN(x.Float64()) { // the format has one zero and one NaN
		return x
	}
	return y
}

// toWhole rounds x up for a direction of 1, down for -1, and to the nearest,
// with ties to even, for 0.
func toWhole(x float, direction int) types.Attribute {
	exact := x.Rat()
	if exact == nil || exact.IsInt() {
		return x
	}
	whole, rest := new(big.Int).QuoRem(exact.Num(), exact.Denom(), new(big.Int))
	if half := rest.Lsh(rest, 1).CmpAbs(exact.Denom()); direction == 0 && (half > 0 || half == 0 && whole.Bit(0) == 1) {
		direction = exact.Sign()
	}
	if exact.Sign() == direction {
		whole.Add(whole, big.NewInt(int64(direction)))
	}
	return withSign(attrs.FloatFromRat(formatOf(x), new(big.Rat).SetInt(whole)), exact.Sign() < 0)
}

func test(name string, holds func(float) bool) dialect.Hook {
	return dialect.Fold(func(op *ir.Operation, c constants) (f dialect.Folded) {
		if x, ok := dialect.ScalarOf(c[0]).(float); ok {
			f.Attr = dialect.Splat(op.Result(0).Type(), attrs.Bool(holds(x)))
		}
		return f
	}).For("math." + name)
}

func isNormal(x float) bool {
	exponentAt := formatOf(x).Precision() - 1
	if x.Type() == types.F80 { // it stores its leading bit
		exponentAt++
	}
	magnitude := withSign(x, false).(float).Bits()
	return x.Rat() != nil && (magnitude.BitLen() > exponentAt || x.Type() == types.F8E8M0FNU)
}

// maxFoldedWidth is the widest integer that is computed with.
const maxFoldedWidth = 1 << 12

func counting(name string, f func(integer) *big.Int) dialect.Hook {
	return elementwise(name, func(n []integer) types.Attribute {
		if types.Width(n[0].Type()) > maxFoldedWidth {
			return nil
		}
		return attrs.BigInt(n[0].Type(), f(n[0]))
	})
}

func trailingZeros(n integer) *big.Int {
	if n.IsZero() {
		return big.NewInt(int64(types.Width(n.Type())))
	}
	return big.NewInt(int64(n.Bits().TrailingZeroBits()))
}

func countOnes(n integer) *big.Int {
	bits, ones := n.Bits(), int64(0)
	for i := range bits.BitLen() {
		ones += int64(bits.Bit(i))
	}
	return big.NewInt(ones)
}

func power(n []integer) types.Attribute {
	t, base, exponent := n[0].Type(), n[0].Big(), n[1].Big()
	switch {
	case types.Width(t) > maxFoldedWidth || exponent.Sign() < 0 && base.Sign() == 0:
		return nil
	case exponent.Sign() < 0 && base.BitLen() > 1:
		return attrs.Int(t, 0)
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(types.Width(t)))
	return attrs.BigInt(t, new(big.Int).Exp(n[0].Bits(), exponent.Abs(exponent), modulus))
}
