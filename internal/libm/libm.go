// Package libm has the functions of C's math library at which Go's loses more than a last
// digit. Folders and the interpreter share them.
package libm

import (
	"math"
	"math/big"
)

// Acos is like [math.Acos].
func Acos(x float64) float64 {
	if math.Abs(x) > 0.9 {
		return math.Atan2(math.Sqrt((1-x)*(1+x)), x)
	}
	return math.Acos(x)
}

// Asin is like [math.Asin].
func Asin(x float64) float64 {
	if math.Abs(x) > 0.9 {
		return math.Atan2(x, math.Sqrt((1-x)*(1+x)))
	}
	return math.Asin(x)
}

// nearOverflow is an exponent beyond which math.Exp may overflow too soon.
const nearOverflow = 709

// scaledExp returns factor times e to the x, for a large x.
func scaledExp(factor, x float64) float64 {
	root := math.Exp(x / 2)
	return factor * root * root
}

// Exp is like [math.Exp].
func Exp(x float64) float64 {
	if x > nearOverflow {
		return scaledExp(1, x)
	}
	return math.Exp(x)
}

// Cosh is like [math.Cosh].
func Cosh(x float64) float64 {
	if math.Abs(x) > nearOverflow {
		return scaledExp(0.5, math.Abs(x))
	}
	return math.Cosh(x)
}

// Sinh is like [math.Sinh].
func Sinh(x float64) float64 {
	if math.Abs(x) > nearOverflow {
		return math.Copysign(Cosh(x), x)
	}
	return math.Sinh(x)
}

// Log is like [math.Log].
func Log(x float64) float64 {
	if x < 0x1p-1022 { // some of math.Log's forms misread a subnormal
		return math.Log(x*0x1p64) - 64*math.Ln2
	}
	return math.Log(x)
}

// Log2 is like [math.Log2].
func Log2(x float64) float64 {
	if 1 < x && x < 2 {
		return math.Log(x) * math.Log2E
	}
	return math.Log2(x)
}

// Log10 is like [math.Log10].
func Log10(x float64) float64 {
	y := Log(x) * math.Log10E
	if n := math.Round(y); math.Abs(n) < 400 && math.Pow10(int(n)) == x {
		return n
	}
	return y
}

// Pow is like [math.Pow]. It squares with spare bits, since each squaring doubles the error so far.
func Pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	whole, fraction := math.Modf(math.Abs(y))
	if rough == 0 || math.IsInf(rough, 0) || math.IsNaN(rough) || math.Abs(x) == 1 || whole < 2 {
		return rough
	}
	const bits = 192
	power := big.NewFloat(math.Pow(math.Abs(x), fraction)).SetPrec(bits)
	square := big.NewFloat(x).SetPrec(bits)
	for n := uint64(whole); n > 0; n >>= 1 { // a finite result keeps n below 2**63
		if n&1 != 0 {
			power.Mul(power, square)
		}
		square.Mul(square, square)
	}
	if y < 0 {
		power.Quo(big.NewFloat(1), power)
	}
	result, _ := power.Float64()
	return result
}
