package scalar

import (
	"math"
	"math/cmplx"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/types"
)

// Parts returns the real and the imaginary part of a complex number.
func Parts(x Value) (re, im Value) {
	parts := x.Ref.([]Value)
	return parts[0], parts[1]
}

// Pair returns the complex number with these parts.
func Pair(re, im Value) Value { return Value{Ref: []Value{re, im}} }

// DecodeComplex returns a complex number whose parts have the format f.
func (f *Float) DecodeComplex(x Value) complex128 {
	re, im := Parts(x)
	return complex(f.Decode(re), f.Decode(im))
}

// EncodeComplex rounds the parts of z to the format.
func (f *Float) EncodeComplex(z complex128) Value { return Pair(f.Encode(real(z)), f.Encode(imag(z))) }

// ComplexBinary returns add, sub, mul, div, pow or atan2, for parts of a float type.
func ComplexBinary(name string, part types.Type) Binary {
	f := FloatOf(part)
	add, sub, mul := FloatBinary("add", part), FloatBinary("sub", part), FloatBinary("mul", part)
	var rough func(x, y complex128) complex128
	switch name {
	case "add", "sub":
		each := FloatBinary(name, part)
		return func(x, y Value) Value {
			a, b := Parts(x)
			c, d := Parts(y)
			return Pair(each(a, c), each(b, d))
		}
	case "mul":
		return func(x, y Value) Value {
			a, b := Parts(x)
			c, d := Parts(y)
			return Pair(sub(mul(a, c), mul(b, d)), add(mul(b, c), mul(a, d)))
		}
	case "div":
		rough = func(x, y complex128) complex128 { return x / y }
	case "pow":
		rough = power
	case "atan2":
		rough = func(y, x complex128) complex128 { return -1i * cmplx.Log((x+1i*y)/cmplx.Sqrt(x*x+y*y)) }
	default:
		unknown(name)
	}
	return func(x, y Value) Value { return f.EncodeComplex(rough(f.DecodeComplex(x), f.DecodeComplex(y))) }
}

func power(x, y complex128) complex128 {
	switch {
	case y == 0 || x == 1:
		return 1
	case x == 0 && (math.IsNaN(real(y)) || math.IsNaN(imag(y))): // cmplx.Pow would panic
		return cmplx.NaN()
	}
	return cmplx.Pow(x, y)
}

// ComplexUnary returns neg, conj, exp, expm1, log, log1p, sqrt, rsqrt, sin, cos, tan, tanh
// or sign, or abs, angle, re or im, which give a float.
func ComplexUnary(name string, part types.Type) Unary {
	switch name {
	case "re":
		return func(x Value) Value { return x.Ref.([]Value)[0] }
	case "im":
		return func(x Value) Value { return x.Ref.([]Value)[1] }
	}
	f, neg := FloatOf(part), FloatUnary("neg", part)
	switch name {
	case "neg", "conj":
		return func(x Value) Value {
			re, im := Parts(x)
			if name == "neg" {
				re = neg(re)
			}
			return Pair(re, neg(im))
		}
	case "abs":
		return func(x Value) Value { return f.Encode(cmplx.Abs(f.DecodeComplex(x))) }
	case "angle":
		return func(x Value) Value { return f.Encode(cmplx.Phase(f.DecodeComplex(x))) }
	}
	rough := map[string]func(complex128) complex128{
		"exp": cmplx.Exp, "expm1": expm1, "log": cmplx.Log, "log1p": log1p, "sqrt": cmplx.Sqrt, "sign": direction,
		"rsqrt": func(z complex128) complex128 { return 1 / cmplx.Sqrt(z) },
		"sin":   cmplx.Sin, "cos": cmplx.Cos, "tanh": tanh,
		"tan": func(z complex128) complex128 {
			w := tanh(complex(-imag(z), real(z)))
			return complex(imag(w), -real(w))
		},
	}[name]
	if rough == nil {
		interp.Fail(interp.Unsupported("there is no complex '%s'", name))
	}
	return func(x Value) Value { return f.EncodeComplex(rough(f.DecodeComplex(x))) }
}

func expm1(z complex128) complex128 {
	if cmplx.Abs(z) > 1 {
		return cmplx.Exp(z) - 1
	}
	sin, cos := math.Sincos(imag(z))
	half := math.Sin(imag(z) / 2)
	return complex(math.Expm1(real(z))*cos-2*half*half, math.Exp(real(z))*sin)
}

func log1p(z complex128) complex128 {
	if x, y := real(z), imag(z); cmplx.Abs(z) < 0.5 {
		return complex(math.Log1p(x*(2+x)+y*y)/2, math.Atan2(y, 1+x))
	}
	return cmplx.Log(complex(real(z)+1, imag(z)))
}

func tanh(z complex128) complex128 {
	if x := real(z); math.Abs(x) > 300 && !math.IsInf(x, 0) { // cmplx.Tanh would divide infinities
		return complex(math.Copysign(1, x), 0*math.Sin(2*imag(z)))
	}
	return cmplx.Tanh(z)
}

func direction(z complex128) complex128 {
	if size := cmplx.Abs(z); size != 0 {
		return complex(real(z)/size, imag(z)/size)
	}
	return z
}
