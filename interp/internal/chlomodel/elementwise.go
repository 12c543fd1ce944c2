package chlomodel

import (
	"math"
	"math/bits"
	"math/cmplx"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/chlo"
	"github.com/go-mlir/mlir/internal/special"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/hlomodel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var stablehloNames = map[string]string{
	"add": "add", "subtract": "sub", "multiply": "mul", "divide": "div", "remainder": "rem", "power": "pow",
	"maximum": "maximum", "minimum": "minimum", "atan2": "atan2", "and": "and", "or": "or", "xor": "xor",
	"shift_left": "shl", "shift_right_logical": "shru", "shift_right_arithmetic": "shrs", "square": "mul",
}

var realFunctions = map[string]func(float64) float64{
	"acos":  func(x float64) float64 { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) },
	"asin":  func(x float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) },
	"acosh": math.Acosh, "asinh": math.Asinh, "atan": math.Atan, "atanh": math.Atanh, "tan": math.Tan,
	"cosh": func(x float64) float64 { return hyperbolic(math.Cosh, x) },
	"sinh": func(x float64) float64 { return hyperbolic(math.Sinh, x) },
	"erf":  math.Erf, "erfc": math.Erfc, "erf_inv": special.ErfInv, "digamma": special.Digamma,
	"bessel_i1e": special.BesselI1e,
	"lgamma":     special.Lgamma,
}

// hyperbolic avoids an overflow of exp(x) where half of it is finite.
func hyperbolic(f func(float64) float64, x float64) float64 {
	if math.Abs(x) > 700 {
		return f(x/2) * math.Exp(math.Abs(x)/2)
	}
	return f(x)
}

// The inverse functions are from Kahan's "Branch cuts for complex elementary functions".
var complexFunctions = map[string]func(complex128) complex128{
	"_asin_acos_kernel": asinKernel, "asin": asin, "atanh": atanh, "cosh": cmplx.Cosh, "sinh": cmplx.Sinh,
	"tan":   cmplx.Tan,
	"asinh": func(z complex128) complex128 { return swap(asin(swap(z))) },
	"atan":  func(z complex128) complex128 { return swap(atanh(swap(z))) },
	"acos": func(z complex128) complex128 {
		w := asinKernel(z)
		return complex(math.Atan2(real(w), real(z)), -imag(w))
	},
	"acosh": func(z complex128) complex128 {
		w := asinKernel(z)
		return complex(math.Abs(imag(w)), math.Copysign(math.Atan2(real(w), real(z)), imag(z)))
	},
}

func swap(z complex128) complex128 { return complex(imag(z), real(z)) }

// asinKernel returns the cosine that goes with the real part of z, and the imaginary part of asin z.
func asinKernel(z complex128) complex128 {
	s, t := cmplx.Sqrt(complex(1-real(z), -imag(z))), cmplx.Sqrt(complex(1+real(z), imag(z)))
	return complex(real(s*t), math.Asinh(real(s)*imag(t)-imag(s)*real(t)))
}

func asin(z complex128) complex128 {
	w := asinKernel(z)
	return complex(math.Atan2(real(z), real(w)), imag(w))
}

func atanh(z complex128) complex128 {
	x, y := math.Abs(real(z)), imag(z)
	h := math.Hypot(1-x, y)
	return complex(math.Copysign(math.Log1p(x/h*4/h)/4, real(z)), math.Atan2(2*y, (1-x)*(1+x)-y*y)/2)
}

// kernelOf returns what op does to one element of each operand.
func kernelOf(c *interp.Compiler, op *ir.Operation) scalar.Nary {
	name := strings.TrimPrefix(strings.TrimPrefix(op.Name(), "chlo."), "broadcast_")
	t := elemOf(op.Operand(op.NumOperands() - 1))
	complexType, isComplex := t.(types.ComplexType)
	var k scalar.Binary // a unary one is given its operand twice
	switch {
	case !isComplex && !types.IsFloat(t) && !types.IsInteger(t):
	case name == "select":
		return func(x []interp.Value) interp.Value { return x[2-x[0].Bits] }
	case name == "complex":
		k = scalar.Pair
	case name == "compare":
		k = compare(op, t)
	case name == "mulhi":
		k = mulHigh(t)
	case name == "conj" && isComplex:
		conj := scalar.ComplexUnary(name, complexType.Elem())
		k = func(x, _ interp.Value) interp.Value { return conj(x) }
	case name == "conj":
		k = func(x, _ interp.Value) interp.Value { return x }
	case stablehloNames[name] != "":
		if k = hlomodel.Binary(stablehloNames[name], t); isComplex ||
			types.IsFloat(t) && (name == "power" || name == "atan2") {
			c.Allow(interp.Approximate)
		}
	case isComplex && complexFunctions[name] != nil:
		format, f := scalar.FloatOf(complexType.Elem()), complexFunctions[name]
		k = func(x, _ interp.Value) interp.Value { return format.EncodeComplex(f(format.DecodeComplex(x))) }
		c.Allow(interp.Approximate)
	case types.IsFloat(t):
		k = floatKernel(c, name, t)
	}
	if k == nil {
		interp.Fail(interp.Unsupported("it has no meaning for elements of %v", t))
	}
	return func(x []interp.Value) interp.Value { return k(x[0], x[len(x)-1]) }
}

func floatKernel(c *interp.Compiler, name string, t types.Type) scalar.Binary {
	format := scalar.FloatOf(t)
	if sign, ok := map[string]int{"is_inf": 0, "is_pos_inf": 1, "is_neg_inf": -1}[name]; ok {
		return func(x, _ interp.Value) interp.Value { return interp.Bool(math.IsInf(format.Decode(x), sign)) }
	} else if name == "next_after" {
		return nextAfter(t)
	}
	c.Allow(interp.Approximate)
	if f := realFunctions[name]; f != nil {
		return func(x, _ interp.Value) interp.Value { return format.Encode(f(format.Decode(x))) }
	}
	f := special.Zeta
	if name == "polygamma" {
		f = special.Polygamma
	}
	return func(x, y interp.Value) interp.Value { return format.Encode(f(format.Decode(x), format.Decode(y))) }
}

func nextAfter(t types.Type) scalar.Binary {
	format := scalar.FloatOf(t)
	return func(x, y interp.Value) interp.Value {
		switch from, to := format.Decode(x), format.Decode(y); {
		case math.IsNaN(from):
		case math.IsNaN(to) || from == to:
			return y
		case from == 0:
			x.Bits = y.Bits&^scalar.Mask(types.Width(t)-1) | 1
		case (from < to) == (from > 0):
			x.Bits++
		case x.Bits&scalar.Mask(types.Width(t)-1) == 1:
			return format.Encode(math.Copysign(0, from)) // which some formats have without a sign
		default:
			x.Bits--
		}
		return x
	}
}

func mulHigh(t types.Type) scalar.Binary {
	width := types.Width(t)
	if width > 64 {
		return nil
	}
	return func(x, y interp.Value) interp.Value {
		a, b := x.Bits, y.Bits
		var borrow uint64
		if !types.IsUnsigned(t) {
			a, b = uint64(scalar.Signed(x, width)), uint64(scalar.Signed(y, width))
			borrow = a>>63*b + b>>63*a
		}
		hi, lo := bits.Mul64(a, b)
		return interp.Value{Bits: ((hi-borrow)<<(64-width) | lo>>width) & scalar.Mask(width)}
	}
}

func compare(op *ir.Operation, t types.Type) scalar.Binary {
	relation := [...]string{
		chlo.EQ: "eq", chlo.NE: "ne", chlo.GE: "ge", chlo.GT: "gt", chlo.LE: "le", chlo.LT: "lt",
	}[dialect.Get[chlo.Direction](op, op.Info().PropertyIndex("comparison_direction"))]
	if dialect.Get[chlo.CompareType](op, op.Info().PropertyIndex("compare_type")) == chlo.CompareTotalOrder {
		return totalOrder(relation, t)
	}
	return hlomodel.Comparison(relation, t)
}

// totalOrder puts -0 before 0, and NaNs beyond the infinity of their sign.
func totalOrder(relation string, t types.Type) scalar.Binary {
	if !types.IsFloat(t) {
		return hlomodel.Comparison(relation, t)
	}
	k, format := hlomodel.Comparison(relation, types.I64), scalar.FloatOf(t)
	rank := func(x interp.Value) interp.Value {
		if math.Signbit(format.Decode(x)) {
			x.Bits = ^(x.Bits & scalar.Mask(types.Width(t)-1))
		}
		return x
	}
	return func(x, y interp.Value) interp.Value { return k(rank(x), rank(y)) }
}
