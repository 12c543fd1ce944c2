package scalar

import (
	"math"
	"math/big"

	"github.com/go-mlir/mlir/internal/apfloat"
	"github.com/go-mlir/mlir/internal/libm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/types"
)

// A Float converts between one format's bits and float64.
type Float struct{ format apfloat.Format }

// FloatOf returns the format of a float type.
func FloatOf(t types.Type) *Float {
	format, ok := apfloat.Named(t.String())
	if !ok {
		interp.Fail(interp.Unsupported("%v is not a float", t))
	}
	return &Float{format}
}

func (f *Float) isWide() bool { return f.format == apfloat.F80 || f.format == apfloat.F128 }

func (f *Float) bits(x Value) apfloat.Bits {
	if x.Ref != nil {
		return apfloat.BitsOf(x.Big())
	}
	return apfloat.Bits{Lo: x.Bits}
}

func (f *Float) value(b apfloat.Bits) Value {
	if f.isWide() {
		return Value{Ref: b.Big()}
	}
	return Value{Bits: b.Lo}
}

// Decode returns the float64 nearest to x, which is x unless the format is wider.
func (f *Float) Decode(x Value) float64 {
	switch f.format {
	case apfloat.F32:
		return float64(math.Float32frombits(uint32(x.Bits)))
	case apfloat.F64:
		return math.Float64frombits(x.Bits)
	case apfloat.BF16:
		return float64(math.Float32frombits(uint32(x.Bits) << 16))
	}
	return f.format.Float64(f.bits(x))
}

// Encode rounds x to the format.
func (f *Float) Encode(x float64) Value {
	if f.format == apfloat.F32 {
		return Value{Bits: uint64(math.Float32bits(float32(x)))}
	}
	return f.value(f.format.FromFloat64(x))
}

// exact returns the value of x, or nil if it is not finite.
func (f *Float) exact(x Value) *big.Rat { return f.format.Rat(f.bits(x)) }

// round is Encode for an exact result. If that is zero, it takes the sign of rough.
func (f *Float) round(x *big.Rat, rough float64) Value {
	if x.Sign() == 0 {
		return f.Encode(math.Copysign(0, rough))
	}
	return f.value(f.format.FromRat(x))
}

// stand returns a float64 of x's sign and class, which x may lose in Decode.
func (f *Float) stand(x Value) float64 {
	if r := f.exact(x); r != nil && r.Sign() != 0 {
		return float64(r.Sign())
	}
	return f.Decode(x)
}

func (f *Float) withSign(x Value, negative bool) Value {
	switch f.format {
	case apfloat.F8E5M2FNUZ, apfloat.F8E4M3FNUZ, apfloat.F8E4M3B11FNUZ, apfloat.F8E8M0FNU:
		// Their sign bit is not just that.
		if negative {
			return f.Encode(-math.Abs(f.Decode(x)))
		}
		return f.Encode(math.Abs(f.Decode(x)))
	}
	sign := f.format.Width() - 1
	if f.isWide() {
		return Value{Ref: new(big.Int).SetBit(x.Big(), sign, uint(interp.Bool(negative).Bits))}
	}
	return Value{Bits: x.Bits&^(1<<sign) | interp.Bool(negative).Bits<<sign}
}

func (f *Float) isNegative(x Value) bool { return math.Signbit(f.Decode(x)) }

func (f *Float) compare(x, y Value) Order {
	a, b := f.Decode(x), f.Decode(y)
	if f.isWide() && a == b {
		if p, q := f.exact(x), f.exact(y); p != nil && q != nil {
			return 1 << (1 + p.Cmp(q))
		}
		a, b = f.stand(x), f.stand(y)
	}
	switch {
	case a < b:
		return Less
	case a > b:
		return Greater
	case a == b:
		return Equal
	}
	return Unordered
}

// CompareFloats returns a comparison such as oeq or ult, or ord, uno, true or false.
func CompareFloats(predicate string, t types.Type) Binary {
	const ordered = Less | Equal | Greater
	want, ok := map[string]Order{"false": 0, "true": ordered | Unordered, "ord": ordered, "uno": Unordered}[predicate]
	if !ok && predicate[0] == 'u' {
		want = OrderOf(predicate) | Unordered
	} else if !ok {
		want = OrderOf(predicate)
	}
	f := FloatOf(t)
	return func(x, y Value) Value { return interp.Bool(want&f.compare(x, y) != 0) }
}

// IsExact reports whether the float operation of that name has just one right result.
func IsExact(name string) bool {
	switch name {
	case "add", "sub", "mul", "div", "rem", "maximum", "minimum", "maxnum", "minnum", "copysign",
		"neg", "abs", "sqrt", "floor", "ceil", "round", "roundeven", "trunc":
		return true
	}
	return false
}

// FloatBinary returns add, sub, mul, div, rem, maximum, minimum, maxnum, minnum, copysign,
// pow or atan2. In f80 and f128 the last two are only as exact as in f64.
func FloatBinary(name string, t types.Type) Binary {
	f := FloatOf(t)
	var rough func(x, y float64) float64
	var exact func(z, x, y *big.Rat) *big.Rat
	switch name {
	case "add":
		rough, exact = func(x, y float64) float64 { return x + y }, (*big.Rat).Add
	case "sub":
		rough, exact = func(x, y float64) float64 { return x - y }, (*big.Rat).Sub
	case "mul":
		rough, exact = func(x, y float64) float64 { return x * y }, (*big.Rat).Mul
	case "div":
		rough, exact = func(x, y float64) float64 { return x / y }, (*big.Rat).Quo
	case "rem":
		rough, exact = math.Mod, func(z, x, y *big.Rat) *big.Rat {
			return z.Sub(x, z.Mul(y, z.SetInt(toWhole(new(big.Rat).Quo(x, y), "trunc"))))
		}
	case "pow":
		if rough = math.Pow; f.format.Width() > 32 {
			rough = libm.Pow
		}
	case "atan2":
		rough = math.Atan2
	case "copysign":
		return func(x, y Value) Value { return f.withSign(x, f.isNegative(y)) }
	case "maximum", "minimum", "maxnum", "minnum":
		return f.extreme(name[:3] == "max", name[3:] == "num")
	default:
		unknown(name)
	}
	if !f.isWide() || exact == nil { // a float64 has the spare bits that make rounding twice harmless
		return func(x, y Value) Value { return f.Encode(rough(f.Decode(x), f.Decode(y))) }
	}
	return func(x, y Value) Value {
		a, b, class := f.exact(x), f.exact(y), rough(f.stand(x), f.stand(y))
		if a != nil && b == nil && name == "rem" && !math.IsNaN(class) {
			return x
		}
		if a == nil || b == nil || math.IsNaN(class) || math.IsInf(class, 0) {
			return f.Encode(class)
		}
		return f.round(exact(new(big.Rat), a, b), class)
	}
}

func (f *Float) extreme(greatest, ignoresNaN bool) Binary {
	return func(x, y Value) Value {
		var first bool
		switch order := f.compare(x, y); order {
		case Unordered:
			first = math.IsNaN(f.Decode(x)) != ignoresNaN
		case Equal:
			first = f.isNegative(x) != greatest
		default:
			first = (order == Greater) == greatest
		}
		if first {
			return x
		}
		return y
	}
}

// toWhole rounds x as floor, ceil, trunc, round or roundeven does.
func toWhole(x *big.Rat, mode string) *big.Int {
	whole, rest := new(big.Int).QuoRem(x.Num(), x.Denom(), new(big.Int))
	sign := rest.Sign()
	half := rest.Lsh(rest, 1).CmpAbs(x.Denom())
	if mode == "floor" && sign < 0 || mode == "ceil" && sign > 0 || mode == "round" && half >= 0 ||
		mode == "roundeven" && (half > 0 || half == 0 && whole.Bit(0) == 1) {
		whole.Add(whole, big.NewInt(int64(sign)))
	}
	return whole
}

func libraryFunction(name string) func(float64) float64 {
	f := map[string]func(float64) float64{
		"sqrt": math.Sqrt, "rsqrt": func(x float64) float64 { return 1 / math.Sqrt(x) }, "cbrt": math.Cbrt,
		"exp": libm.Exp, "exp2": math.Exp2, "expm1": math.Expm1,
		"log": libm.Log, "log2": libm.Log2, "log10": libm.Log10, "log1p": math.Log1p,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": libm.Asin, "acos": libm.Acos, "atan": math.Atan,
		"sinh": libm.Sinh, "cosh": libm.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh,
		"atanh": math.Atanh,
		"erf":   math.Erf, "erfc": math.Erfc,
		"floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "roundeven": math.RoundToEven, "trunc": math.Trunc,
	}[name]
	if f == nil {
		unknown(name)
	}
	return f
}

// FloatUnary returns neg, abs, or a function that the math dialect has under that name. In
// f80 and f128 a transcendental one is only as exact as in f64.
func FloatUnary(name string, t types.Type) Unary {
	f := FloatOf(t)
	if name == "neg" || name == "abs" {
		flips := name == "neg"
		return func(x Value) Value { return f.withSign(x, flips && !f.isNegative(x)) }
	}
	rough := libraryFunction(name)
	if !f.isWide() || !IsExact(name) {
		return func(x Value) Value { return f.Encode(rough(f.Decode(x))) }
	}
	return func(x Value) Value {
		r, class := f.exact(x), rough(f.stand(x))
		if r == nil || math.IsNaN(class) {
			return f.Encode(class)
		}
		if name != "sqrt" {
			return f.round(new(big.Rat).SetInt(toWhole(r, name)), class)
		}
		root := new(big.Float).SetPrec(512).SetRat(r)
		r, _ = root.Sqrt(root).Rat(nil)
		return f.round(r, class)
	}
}

// FMA returns x[0]×x[1] + x[2], rounded once.
func FMA(t types.Type) Nary {
	f := FloatOf(t)
	return func(x []Value) Value {
		if f.isWide() {
			a, b, c := f.exact(x[0]), f.exact(x[1]), f.exact(x[2])
			class := math.FMA(f.stand(x[0]), f.stand(x[1]), f.stand(x[2]))
			if a == nil || b == nil || c == nil {
				return f.Encode(class)
			}
			return f.round(c.Add(c, a.Mul(a, b)), class)
		}
		a, b, c := f.Decode(x[0]), f.Decode(x[1]), f.Decode(x[2])
		sum := math.FMA(a, b, c)
		if f.format == apfloat.F64 || math.IsInf(sum, 0) || math.IsNaN(sum) {
			return f.Encode(sum)
		}
		// The product is exact. Rounding the sum to an odd last bit makes rounding again harmless.
		part := sum - float64(a*b)
		if lost := (float64(a*b) - (sum - part)) + (c - part); lost != 0 && math.Float64bits(sum)&1 == 0 {
			sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
		}
		return f.Encode(sum)
	}
}

// IsNormal returns the test for a number that is finite, and neither zero nor subnormal.
func IsNormal(t types.Type) Unary {
	f := FloatOf(t)
	exponentAt := f.format.Precision() - 1
	if f.format == apfloat.F80 { // it stores its leading bit
		exponentAt++
	}
	return func(x Value) Value {
		return interp.Bool(f.exact(x) != nil &&
			(f.withSign(x, false).Big().BitLen() > exponentAt || f.format == apfloat.F8E8M0FNU))
	}
}

// Class returns a float64 with the sign of x that is zero, infinite or a NaN only if x is.
func (f *Float) Class(x Value) float64 {
	if f.isWide() {
		return f.stand(x)
	}
	return f.Decode(x)
}
