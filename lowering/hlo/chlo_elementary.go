package hlo

import (
	"fmt"
	"math"

	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/types"
)

// Beyond this, the square of a number is unchanged by adding 1.
const dwarfsOne = 1 << 28

func (x term) cosineOf() term { return x.from(1).mul(x.plus(1)).sqrt() }
func (x term) asin() term     { return x.op("atan2", x.cosineOf()) }
func (x term) acos() term     { return x.cosineOf().op("atan2", x) }
func (x term) atan() term     { return x.op("atan2", x.lit(1)) }
func (x term) atanh() term    { return x.log1p().sub(x.neg().log1p()).times(0.5) }

func (x term) acosh() term {
	d := x.plus(-1)
	near := d.add(d.sqrt().mul(x.plus(1).sqrt())).log1p()
	return x.above(dwarfsOne).pick(x.log().plus(math.Ln2), near)
}

func (x term) asinh() term {
	a := x.abs()
	square := a.mul(a)
	near := a.add(square.div(square.plus(1).sqrt().plus(1))).log1p()
	return a.above(dwarfsOne).pick(a.log().plus(math.Ln2), near).odd(x)
}

// halfExp is exp(x)/2, also where exp(x) overflows.
func (x term) halfExp() term {
	root := x.times(0.5).exp()
	return root.times(0.5).mul(root)
}

func (x term) cosh() term {
	a := x.abs()
	e := a.exp()
	return a.above(80).pick(a.halfExp(), e.add(e.into(1)).times(0.5))
}

func (x term) sinh() term {
	a := x.abs()
	e := a.op("exponential_minus_one")
	return a.above(80).pick(a.halfExp(), e.add(e.div(e.plus(1))).times(0.5)).odd(x)
}

// signedAs gives x, which is not negative, the sign of y, even of a zero.
func (x term) signedAs(y term) term {
	return y.bitsAs(types.Integer(types.Width(y.elem()))).below(0).pick(x.neg(), x)
}

// asinKernel returns the cosine that goes with x, and the imaginary part of asin(x + iy),
// as in Kahan's "Branch cuts for complex elementary functions".
func (x term) asinKernel(y term) (cosine, height term) {
	s, t := x.from(1).op("complex", y.neg()).sqrt(), x.plus(1).op("complex", y).sqrt()
	a, b, c, d := s.op("real"), s.op("imag"), t.op("real"), t.op("imag")
	return a.mul(c).sub(b.mul(d)), a.mul(d).sub(b.mul(c)).asinh()
}

func (x term) complexFunction(name string) term {
	x, y := x.op("real"), x.op("imag")
	// These are asin and atanh, mirrored in the diagonal.
	mirrored := name == "asinh" || name == "atan"
	if mirrored {
		x, y = y, x
	}
	switch name {
	case "sinh":
		x, y = x.sinh().mul(y.op("cosine")), x.cosh().mul(y.op("sine"))
	case "cosh":
		x, y = x.cosh().mul(y.op("cosine")), x.sinh().mul(y.op("sine"))
	case "atanh", "atan":
		a := x.abs()
		h := a.from(1).op("complex", y).abs()
		x, y = a.div(h).times(4).div(h).log1p().times(0.25).odd(x),
			y.times(2).op("atan2", a.from(1).mul(a.plus(1)).sub(y.mul(y))).times(0.5)
	case "_asin_acos_kernel":
		x, y = x.asinKernel(y)
	case "asin", "asinh":
		cosine, height := x.asinKernel(y)
		x, y = x.op("atan2", cosine), height
	case "acos":
		cosine, height := x.asinKernel(y)
		x, y = cosine.op("atan2", x), height.neg()
	case "acosh":
		cosine, height := x.asinKernel(y)
		x, y = height.abs(), cosine.abs().op("atan2", x).signedAs(y)
	default:
		x.b.Fail(fmt.Errorf("%s is not defined for complex numbers", name))
	}
	if mirrored {
		x, y = y, x
	}
	return x.op("complex", y)
}

// nextAfter counts up or down in the bits of x.
func (x term) nextAfter(y term) term {
	if x.atLeast(types.F4E2M1FN); x.b.Err() != nil {
		return x
	}
	width := types.Width(x.elem())
	word := types.Integer(width)
	bits := x.bitsAs(word)
	one, tiny := bits.lit(1), bits.lit(1).bitsAs(x.elem())
	outward := x.cmp(stablehlo.LT, y).cmp(stablehlo.EQ, x.above(0))
	next := outward.pick(bits.add(one), bits.sub(one)).bitsAs(x.elem())
	// Some formats have no negative zero, but all round to their own.
	next = outward.op("not").and(x.abs().cmp(stablehlo.EQ, tiny)).pick(x.times(0), next)
	next = x.equals(0).pick(y.below(0).pick(tiny.neg(), tiny), next)
	next = x.cmp(stablehlo.EQ, y).op("or", y.cmp(stablehlo.NE, y)).pick(y, next)
	return x.cmp(stablehlo.NE, x).pick(x, next)
}

func (x term) mulHigh(y term) term {
	elem := x.elem().(types.IntegerType)
	if elem.Width() <= 32 {
		p := x.as(types.I64).mul(y.as(types.I64))
		return p.op("shift_right_logical", p.lit(float64(elem.Width()))).as(elem)
	}
	mask, half := x.lit(math.MaxUint32), x.lit(32)
	high := func(x term) term { return x.op("shift_right_logical", half) }
	a, b, c, d := high(x), x.and(mask), high(y), y.and(mask)
	middle := a.mul(d).add(high(b.mul(d)))
	p := a.mul(c).add(high(middle)).add(high(b.mul(c).add(middle.and(mask))))
	if types.IsUnsigned(elem) {
		return p
	}
	return p.sub(y.unless(x.above(-1), 0)).sub(x.unless(y.above(-1), 0))
}
