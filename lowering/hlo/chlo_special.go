package hlo

import (
	"math"
	"slices"

	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/special"
)

// erfNearZero is the Taylor series, for |x| up to 1.
func (x term) erfNearZero() term {
	var series []float64
	for n, c := 0., 2/math.SqrtPi; n < x.byWidth(11, 19); n++ {
		series, c = append(series, c/(2*n+1)), -c/(n+1)
	}
	return x.mul(x).poly(series).mul(x)
}

// erfcTail is the trapezoidal rule of Matta and Reichel (1971), for x from 1/2 up.
func (x term) erfcTail() term {
	h := x.byWidth(0.6875, 0.5)
	x = x.op("minimum", x.lit(30))
	square := x.mul(x)
	sum := x.lit(0)
	for n := x.byWidth(6, 12); n > 0; n-- {
		sum = sum.add(square.plus(n * n * h * h).into(math.Exp(-n * n * h * h)))
	}
	sum = sum.add(square.into(0.5)).mul(x).times(2 * h / math.Pi)
	// The square of the leading bits is exact, so that exp does not magnify a rounding.
	lead := x.times(256).op("floor").times(1. / 256)
	sum = sum.mul(lead.sub(x).mul(lead.add(x)).exp()).mul(lead.mul(lead).neg().exp())
	pole := x.times(2 * math.Pi / h).op("exponential_minus_one").into(2)
	return x.below(math.Pi/h).pick(sum.sub(pole), sum)
}

func (x term) erf() term {
	a := x.abs()
	return a.below(1).pick(x.erfNearZero(), a.erfcTail().from(1).odd(x))
}

func (x term) erfc() term {
	a := x.abs()
	tail := a.erfcTail()
	return a.below(0.5).pick(x.erfNearZero().from(1), x.below(0).pick(tail.from(2), tail))
}

// erfInv improves Winitzki's approximation (2008) by Halley's method.
func (x term) erfInv() term {
	const k = 0.147
	a := x.abs()
	w := a.log1p().add(a.neg().log1p()).abs()
	t := w.times(-0.5).plus(2 / (math.Pi * k))
	u := w.times(1 / k)
	y := u.div(t.mul(t).add(u).sqrt().add(t)).sqrt()
	for range int(x.byWidth(2, 3)) {
		miss := y.below(0.5).pick(y.erfNearZero().sub(a), a.from(1).sub(y.erfcTail()))
		step := miss.mul(y.mul(y).exp()).times(math.SqrtPi / 2)
		y = y.sub(step.div(step.mul(y).plus(1)))
	}
	return y.unless(a.equals(1), math.Inf(1)).odd(x)
}

// offWhole is π times the distance from the nearest integer.
func (x term) offWhole() term { return x.sub(x.op("round_nearest_even")).times(math.Pi) }

// lgamma steps to the Taylor series about 2, or uses Stirling's, and reflects a negative x.
func (x term) lgamma() term {
	taylor, stirling := special.LgammaSeries(), []float64(nil)
	for k, b := range special.Bernoulli {
		stirling = append(stirling, b/float64((2*k+2)*(2*k+1)))
	}
	a := x.abs()
	n := a.op("round_nearest_even")
	z, product, log := a.sub(n), a.lit(1), a.log()
	for k := 2.; k < special.Large; k++ {
		product = n.above(k).pick(product.mul(z.plus(k)), product)
	}
	steps := n.below(2).pick(z.log1p().add(log.unless(n.above(0), 0)).neg(), product.log())
	u := a.into(1)
	large := a.plus(-0.5).mul(log.plus(-1)).add(u.mul(u).poly(stirling).mul(u).plus(math.Log(2*math.Pi)/2 - 0.5))
	y := a.below(special.Large).pick(z.poly(taylor).mul(z).add(steps), large)
	reflected := x.offWhole().op("sine").abs().times(1 / math.Pi).log().add(log.add(y)).neg()
	return x.below(0).pick(reflected, y).unless(a.equals(math.Inf(1)), math.Inf(1))
}

// digamma follows [special.Digamma].
func (x term) digamma() term {
	const root = special.DigammaRoot + special.DigammaRootLow
	a := x.below(0).pick(x.from(1), x)
	d, u := a.plus(-special.DigammaRoot).plus(-special.DigammaRootLow), a.plus(special.Large).into(1)
	sum := u.poly(special.DigammaSlope()).mul(u).times(1 / (root + special.Large))
	for k := special.Large - 1.; k >= 0; k-- {
		sum = sum.add(a.plus(k).into(1 / (root + k)))
	}
	y := a.above(1e18).pick(a.log(), d.mul(sum).add(d.times(1/(root+special.Large)).log1p()))
	y = x.below(0).pick(y.sub(x.offWhole().op("tan").into(math.Pi)), y)
	return y.unless(x.is(stablehlo.LE, 0).and(x.isWhole()), math.NaN())
}

// zetaSum is the Euler-Maclaurin formula for a positive q.
func (x term) zetaSum(q term) term {
	a, tail := q.plus(special.Large), x.lit(0)
	square := a.mul(a)
	for k, b := range slices.Backward(special.Bernoulli[:]) {
		n := float64(2*k + 2)
		tail = tail.mul(x.plus(n - 1)).mul(x.plus(n)).div(square.times((n + 1) * (n + 2))).plus(b)
	}
	power, minus := a.op("power", x.from(1)), x.neg()
	sum := power.mul(x.plus(-1).into(1).add(tail.mul(x).div(a).plus(1).times(0.5).div(a))).unless(power.equals(0), 0)
	for k := special.Large - 1.; k >= 0; k-- {
		sum = sum.add(q.plus(k).op("power", minus))
	}
	return sum
}

// zeta follows [special.Zeta].
func (x term) zeta(q term) term {
	part, negative, even := q.sub(q.op("floor")), q.is(stablehlo.LE, 0), x.times(0.5).isWhole()
	y, mirror := x.zetaSum(negative.pick(part, q)), x.zetaSum(part.from(1)).sub(x.zetaSum(q.from(1)))
	y = negative.pick(even.pick(y.add(mirror), y.sub(mirror)), y)
	y = negative.and(q.isWhole()).pick(y.lit(math.NaN()).unless(even, math.Inf(1)), y)
	return y.unless(x.below(1).op("or", negative.and(x.isWhole().op("not"))), math.NaN()).unless(x.equals(1),
		math.Inf(1))
}

func (x term) polygamma(y term) term {
	// Factorials are exact in a product as far as they are in a float.
	const exact = 22
	s, factorial := x.plus(1), x.lit(1)
	for k := 2.; k <= exact; k++ {
		factorial = x.below(k).pick(factorial, factorial.times(k))
	}
	z := x.above(exact).pick(s.lgamma().exp(), factorial).mul(s.zeta(y))
	z = x.equals(0).pick(y.digamma(), x.times(0.5).isWhole().pick(z.neg(), z))
	return z.unless(x.below(0).op("or", x.isWhole().op("not")), math.NaN())
}

func (x term) besselI1e() term {
	small, large := special.BesselSeries(38)
	a := x.abs()
	near := a.mul(a).poly(small).mul(a).mul(a.neg().exp())
	return a.above(special.BesselSwitch).pick(a.into(1).poly(large).div(a.sqrt()), near).odd(x)
}
