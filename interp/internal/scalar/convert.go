package scalar

import (
	"math"
	"math/big"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/types"
)

// ConvertFloat returns the conversion between two formats, to the nearest with ties to even.
func ConvertFloat(from, to types.Type) Unary {
	in, out := FloatOf(from), FloatOf(to)
	return func(x Value) Value {
		if in.isWide() {
			if r := in.exact(x); r != nil {
				return out.round(r, in.Decode(x))
			}
		}
		return out.Encode(in.Decode(x))
	}
}

// RoundFloat is like [ConvertFloat], and rounds as floor, ceil, trunc or round would.
func RoundFloat(from, to types.Type, mode string) Unary {
	in, out, nearest := FloatOf(from), FloatOf(to), ConvertFloat(from, to)
	return func(x Value) Value {
		z, want := nearest(x), in.exact(x)
		got := out.exact(z)
		if want == nil || got != nil && got.Cmp(want) == 0 || math.IsNaN(out.Decode(z)) {
			return z
		}
		// Magnitudes are ordered as their bits are, so the other neighbour is one step away.
		isOutward := got == nil || got.Cmp(want) == want.Sign()
		step := int64(1)
		if isOutward {
			step = -1
		}
		width, negative := out.format.Width(), want.Sign() < 0
		other := out.withSign(interp.FromBig(width, new(big.Int).Add(out.withSign(z, false).Big(), big.NewInt(step))),
			negative)
		wantsOutward := mode == "floor" && negative || mode == "ceil" && !negative
		if far := out.exact(other); mode == "round" {
			wantsOutward = isOutward || far != nil && far.Add(far, got).Cmp(new(big.Rat).Add(want, want)) == 0
		}
		if isOutward == wantsOutward {
			return z
		}
		return other
	}
}

// IntToFloat returns the conversion of an integer to the nearest float.
func IntToFloat(width int, signed bool, t types.Type) Unary {
	f := FloatOf(t)
	return func(x Value) Value {
		if width <= 64 {
			n := int64(x.Bits)
			if signed {
				n = Signed(x, width)
			}
			if n < 1<<53 && n > -1<<53 && (signed || n >= 0) {
				return f.Encode(float64(n))
			}
		}
		n := x.Big()
		if signed {
			n = SignedBig(x, width)
		}
		return f.round(new(big.Rat).SetInt(n), 0)
	}
}

// FloatToInt returns the conversion toward zero. What does not fit gives poison, or if it
// saturates the nearest integer, and 0 for a NaN.
func FloatToInt(t types.Type, width int, signed, saturate bool) Unary {
	f := FloatOf(t)
	least, most := new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(width))
	if signed {
		least.Neg(most.Rsh(most, 1))
	}
	most.Sub(most, big.NewInt(1))
	low, _ := least.Float64()
	high, _ := most.Float64()
	low, high = max(low, -1<<52), min(high, 1<<52)
	return func(x Value) Value {
		rough := f.Decode(x)
		if !f.isWide() && rough >= low && rough <= high {
			return IntOf(width, int64(rough))
		}
		if r := f.exact(x); r != nil {
			if n := toWhole(r, "trunc"); n.Cmp(least) >= 0 && n.Cmp(most) <= 0 {
				return interp.FromBig(width, n)
			}
		}
		switch {
		case !saturate:
			return Poison
		case rough < 0:
			return interp.FromBig(width, least)
		case rough > 0:
			return interp.FromBig(width, most)
		}
		return IntOf(width, 0)
	}
}

// Combiner returns the step of a reduction over an integer or float type: add, mul, and, or,
// xor, mins, minu, maxs, maxu, minimum, maximum, minnum or maxnum. It passes poison on.
func Combiner(kind string, t types.Type) Binary {
	var combine Binary
	if types.IsFloat(t) {
		combine = FloatBinary(kind, t)
	} else {
		combine = Int(kind, types.Width(t), 0)
	}
	return func(x, y Value) Value {
		if x.Poison|y.Poison != 0 {
			return Value{Poison: max(x.Poison, y.Poison)}
		}
		return combine(x, y)
	}
}

// Identity returns the value that a [Combiner] leaves any other unchanged with.
func Identity(kind string, t types.Type) Value {
	if types.IsFloat(t) {
		return FloatOf(t).Encode(map[string]float64{
			"add": 0, "mul": 1, "minimum": math.Inf(1), "maximum": math.Inf(-1), "minnum": math.NaN(),
			"maxnum": math.NaN(),
		}[kind])
	}
	width := types.Width(t)
	if kind == "mins" || kind == "maxs" {
		n := new(big.Int).Lsh(big.NewInt(1), uint(max(width-1, 0)))
		if kind == "mins" {
			n.Not(n)
		}
		return interp.FromBig(width, n)
	}
	return IntOf(width, map[string]int64{"mul": 1, "and": -1, "minu": -1}[kind])
}
