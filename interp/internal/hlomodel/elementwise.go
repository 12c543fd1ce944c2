package hlomodel

import (
	"math"
	"math/cmplx"
	"sync"

	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An Elementwise returns what an op does to one element of each operand. It never sees poison.
type Elementwise func(op *ir.Operation) scalar.Nary

// Meaning applies k to whole tensors. Quantized ones are computed in the type that they express.
func (k Elementwise) Meaning(c *interp.Compiler, op *ir.Operation) interp.Step {
	if isApproximate(op) {
		allow(c, op.Result(0), interp.Approximate)
	}
	each, elem := k(op), Expressed(op.Result(0))
	if hasQuantized(op) {
		return rule(func(*ir.Operation) formula {
			return func(f *interp.Frame, in []*interp.View) *interp.View { return mapped(f, elem, each, in...) }
		}).computes(c, op)
	}
	if shortName(op) == "select" {
		return kernel.Select(c, op)
	}
	return kernel.MapN(c, op, each)
}

func isApproximate(op *ir.Operation) bool {
	_, isComplex := partOf(elemOf(op.Operand(0)))
	switch shortName(op) {
	case "power", "atan2":
		return true
	case "multiply", "divide", "abs", "sign", "sqrt":
		return isComplex
	}
	return shortName(op) != "sqrt" && op.Info().PropertyIndex("result_accuracy") >= 0
}

var kernels = sync.OnceValue(func() map[string]Elementwise {
	all := map[string]Elementwise{
		"compare": compare, "clamp": clamp, "reduce_precision": reducePrecision,
		"convert": convert, "uniform_quantize": convert, "uniform_dequantize": convert,
		"select": func(*ir.Operation) scalar.Nary {
			return func(x []interp.Value) interp.Value { return x[2-x[0].Bits] }
		},
		"complex": func(*ir.Operation) scalar.Nary {
			return func(x []interp.Value) interp.Value { return scalar.Pair(x[0], x[1]) }
		},
	}
	for name, short := range map[string]string{
		"add": "add", "subtract": "sub", "multiply": "mul", "divide": "div", "remainder": "rem", "power": "pow",
		"maximum": "maximum", "minimum": "minimum", "atan2": "atan2", "and": "and", "or": "or", "xor": "xor",
		"shift_left": "shl", "shift_right_logical": "shru", "shift_right_arithmetic": "shrs",
	} {
		all[name] = func(op *ir.Operation) scalar.Nary {
			k := Binary(short, Expressed(op.Operand(0)))
			return func(x []interp.Value) interp.Value { return k(x[0], x[1]) }
		}
	}
	for name, short := range map[string]string{
		"abs": "abs", "negate": "neg", "sign": "sign", "not": "not", "popcnt": "ctpop", "count_leading_zeros": "ctlz",
		"sqrt": "sqrt", "rsqrt": "rsqrt", "cbrt": "cbrt", "exponential": "exp", "exponential_minus_one": "expm1",
		"log": "log", "log_plus_one": "log1p", "logistic": "logistic", "sine": "sin", "cosine": "cos", "tan": "tan",
		"tanh": "tanh", "floor": "floor", "ceil": "ceil", "round_nearest_afz": "round",
		"round_nearest_even": "roundeven", "is_finite": "finite", "real": "re", "imag": "im",
	} {
		all[name] = func(op *ir.Operation) scalar.Nary { return nary(Unary(short, Expressed(op.Operand(0)))) }
	}
	return all
})

func nary(k scalar.Unary) scalar.Nary { return func(x []interp.Value) interp.Value { return k(x[0]) } }

// Binary returns StableHLO's form of an operation that package scalar has by that name, on any element type.
func Binary(name string, t types.Type) scalar.Binary {
	part, isComplex := partOf(t)
	switch {
	case types.IsFloat(t):
		return scalar.FloatBinary(name, t)
	case !isComplex:
		return integerBinary(name, t)
	case name == "rem":
		interp.Fail(interp.Unsupported("complex numbers have no remainder"))
	case name != "maximum" && name != "minimum":
		return scalar.ComplexBinary(name, part)
	}
	first := comparison(map[string]string{"maximum": "gt", "minimum": "lt"}[name], t)
	return func(x, y interp.Value) interp.Value {
		if first(x, y).Bits != 0 {
			return x
		}
		return y
	}
}

func integerBinary(name string, t types.Type) scalar.Binary {
	width, signed := types.Width(t), isSigned(t)
	var k func(x, y uint64) uint64
	extended := func(x uint64) int64 { return scalar.Signed(interp.Value{Bits: x}, width) }
	switch name {
	case "maximum", "minimum":
		return scalar.Int(name[:3]+signLetter(t), width, 0)
	case "shl":
		k = func(x, y uint64) uint64 { return x << y }
	case "shru":
		k = func(x, y uint64) uint64 { return x >> y }
	case "shrs":
		k = func(x, y uint64) uint64 { return uint64(extended(x) >> y) }
	case "div":
		k = func(x, y uint64) uint64 {
			if y == 0 {
				return math.MaxUint64
			} else if signed {
				return uint64(extended(x) / extended(y))
			}
			return x / y
		}
	case "rem":
		k = func(x, y uint64) uint64 {
			if y == 0 {
				return x
			} else if signed {
				return uint64(extended(x) % extended(y))
			}
			return x % y
		}
	case "pow":
		k = func(x, y uint64) uint64 {
			if signed && extended(y) < 0 && x != 1 && extended(x) != -1 {
				return 0
			}
			return wrappingPower(x, y)
		}
	default:
		if name == "add" && t == types.I1 {
			name = "or"
		}
		return scalar.Int(name, width, 0)
	}
	mask := scalar.Mask(width)
	return func(x, y interp.Value) interp.Value { return interp.Value{Bits: k(x.Bits, y.Bits) & mask} }
}

func wrappingPower(x, y uint64) uint64 {
	z := uint64(1)
	for ; y != 0; x, y = x*x, y>>1 {
		if y&1 != 0 {
			z *= x
		}
	}
	return z
}

func signLetter(t types.Type) string {
	if isSigned(t) {
		return "s"
	}
	return "u"
}

// Unary is like [Binary], for one operand. It also has not, sign, logistic and finite.
func Unary(name string, t types.Type) scalar.Unary {
	part, isComplex := partOf(t)
	if !types.IsFloat(part) {
		return integerUnary(name, types.Width(t))
	}
	format := scalar.FloatOf(part)
	switch {
	case isComplex && name == "logistic":
		return func(x interp.Value) interp.Value {
			return format.EncodeComplex(1 / (1 + cmplx.Exp(-format.DecodeComplex(x))))
		}
	case isComplex && name == "cbrt":
		return func(x interp.Value) interp.Value {
			r, angle := cmplx.Polar(format.DecodeComplex(x))
			return format.EncodeComplex(cmplx.Rect(math.Cbrt(r), angle/3))
		}
	case isComplex:
		return scalar.ComplexUnary(name, part)
	}
	switch name {
	case "re":
		return func(x interp.Value) interp.Value { return x }
	case "im":
		return func(interp.Value) interp.Value { return format.Encode(0) }
	case "finite":
		return func(x interp.Value) interp.Value { return interp.Bool(math.Abs(format.Decode(x)) <= math.MaxFloat64) }
	case "logistic":
		return func(x interp.Value) interp.Value { return format.Encode(1 / (1 + math.Exp(-format.Decode(x)))) }
	case "sign":
		return func(x interp.Value) interp.Value {
			if n := format.Decode(x); n != 0 && !math.IsNaN(n) {
				return format.Encode(math.Copysign(1, n))
			}
			return x
		}
	}
	return scalar.FloatUnary(name, t)
}

func integerUnary(name string, width int) scalar.Unary {
	switch name {
	case "neg":
		return func(x interp.Value) interp.Value { return scalar.IntOf(width, -int64(x.Bits)) }
	case "not":
		return func(x interp.Value) interp.Value { return scalar.IntOf(width, ^int64(x.Bits)) }
	case "sign":
		return func(x interp.Value) interp.Value {
			return scalar.IntOf(width, min(max(scalar.Signed(x, width), -1), 1))
		}
	}
	return scalar.IntUnary(name, width)
}

func clamp(op *ir.Operation) scalar.Nary {
	t := Expressed(op.Operand(1))
	greater, lesser := Binary("maximum", t), Binary("minimum", t)
	return func(x []interp.Value) interp.Value { return lesser(greater(x[1], x[0]), x[2]) }
}

func compare(op *ir.Operation) scalar.Nary {
	relation := [...]string{
		stablehlo.EQ: "eq", stablehlo.NE: "ne", stablehlo.GE: "ge",
		stablehlo.GT: "gt", stablehlo.LE: "le", stablehlo.LT: "lt",
	}[hloattr.Get[stablehlo.Direction](op, "comparison_direction")]
	t := Expressed(op.Operand(0))
	if hloattr.Get[stablehlo.CompareType](op, "compare_type") == stablehlo.CompareTotalOrder && types.IsFloat(t) {
		k, format := comparison(relation, types.I64), scalar.FloatOf(t)
		rank := func(x interp.Value) interp.Value {
			if math.Signbit(format.Decode(x)) {
				x.Bits = ^(x.Bits & scalar.Mask(types.Width(t)-1))
			}
			return x
		}
		return func(x []interp.Value) interp.Value { return k(rank(x[0]), rank(x[1])) }
	}
	k := comparison(relation, t)
	return func(x []interp.Value) interp.Value { return k(x[0], x[1]) }
}

// comparison returns eq, ne, lt, le, gt or ge. Complex numbers are ordered by their real parts first.
func comparison(relation string, t types.Type) scalar.Binary {
	part, isComplex := partOf(t)
	switch {
	case isComplex:
		k, equal := comparison(relation, part), comparison("eq", part)
		return func(x, y interp.Value) interp.Value {
			a, b := scalar.Parts(x)
			c, d := scalar.Parts(y)
			if equal(a, c).Bits != 0 {
				return k(b, d)
			}
			return k(a, c)
		}
	case types.IsFloat(t) && relation == "ne":
		return scalar.CompareFloats("une", t)
	case types.IsFloat(t):
		return scalar.CompareFloats("o"+relation, t)
	case relation != "eq" && relation != "ne":
		relation = signLetter(t) + relation
	}
	return scalar.CompareInts(relation, types.Width(t))
}
