// Package special has the special functions that package math lacks, and the
// series on which they rest.
package special

import (
	"math"
	"slices"
	"sync"
)

// Bernoulli holds the Bernoulli numbers B2, B4 and so on.
var Bernoulli = [...]float64{
	1. / 6, -1. / 30, 1. / 42, -1. / 30, 5. / 66, -691. / 2730, 7. / 6, -3617. / 510, 43867. / 798, -174611. / 330,
}

// Large is where the asymptotic series with [Bernoulli] reach full precision.
const Large = 10

// The positive zero of digamma is DigammaRoot + DigammaRootLow.
const (
	DigammaRoot    = 1569415565. / (1 << 30)
	DigammaRootLow = 1.461632144968362341262659542325721328468196204 - DigammaRoot
)

// Horner evaluates the polynomial whose constant term comes first.
func Horner(x float64, coefficients []float64) (sum float64) {
	for _, c := range slices.Backward(coefficients) {
		sum = sum*x + c
	}
	return sum
}

// DigammaSlope returns the polynomial Q for which (u-u0) Q(u) is A(u) - A(u0), where
// digamma(y) is log y - A(1/y) for a large y, and 1/u0 is the root plus [Large].
func DigammaSlope() []float64 {
	q := make([]float64, 2*len(Bernoulli))
	q[0] = 0.5
	for k, b := range Bernoulli {
		q[2*k+1] = b / float64(2*k+2)
	}
	for i := len(q) - 2; i >= 0; i-- {
		q[i] += q[i+1] / (DigammaRoot + DigammaRootLow + Large)
	}
	return q
}

var digammaSlope = sync.OnceValue(DigammaSlope)

// Digamma sums digamma(x) - digamma(root), whose terms all have one sign, so that nothing cancels.
func Digamma(x float64) float64 {
	const root = DigammaRoot + DigammaRootLow
	switch {
	case x <= 0 && x == math.Floor(x):
		return math.NaN()
	case x < 0:
		return Digamma(1-x) - math.Pi/math.Tan(math.Pi*(x-math.Round(x)))
	case x > 1e18:
		return math.Log(x)
	}
	d, u := x-DigammaRoot-DigammaRootLow, 1/(x+Large)
	sum := Horner(u, digammaSlope()) * u / (root + Large)
	for k := Large - 1.; k >= 0; k-- {
		sum += 1 / ((x + k) * (root + k))
	}
	return d*sum + math.Log1p(d/(root+Large))
}

// Zeta is the Hurwitz zeta function, by the Euler-Maclaurin formula.
func Zeta(s, q float64) float64 {
	whole := s == math.Floor(s)
	switch {
	case s == 1:
		return math.Inf(1)
	case !(s > 1) || q <= 0 && !whole || math.IsNaN(q):
		return math.NaN()
	case q <= 0 && q == math.Floor(q):
		if math.Mod(s, 2) == 0 {
			return math.Inf(1)
		}
		return math.NaN()
	case q < 0:
		// The terms below zero mirror those of a sum over positive numbers.
		part := q - math.Floor(q)
		return Zeta(s, part) + math.Pow(-1, s)*(Zeta(s, 1-part)-Zeta(s, 1-q))
	}
	a, tail := q+Large, 0.
	for k, b := range slices.Backward(Bernoulli[:]) {
		n := float64(2*k + 2)
		tail = b + tail*(s+n-1)*(s+n)/((n+1)*(n+2)*a*a)
	}
	sum := math.Pow(a, 1-s)
	if sum != 0 {
		sum *= 1/(s-1) + (0.5+tail*s/(2*a))/a
	}
	for k := Large - 1.; k >= 0; k-- {
		sum += math.Pow(q+k, -s)
	}
	return sum
}

// Polygamma is the n'th derivative of [Digamma].
func Polygamma(n, x float64) float64 {
	if n == 0 {
		return Digamma(x)
	} else if n < 0 || n != math.Floor(n) {
		return math.NaN()
	}
	return -math.Pow(-1, n) * math.Gamma(n+1) * Zeta(n+1, x)
}

// BesselSwitch is where [BesselSeries] changes from one series to the other.
const BesselSwitch = 20

// BesselSeries returns n terms of two series for the Bessel function I1: it is x times the
// first at x², and for a large x it is exp(x)/√x times the second at 1/x.
func BesselSeries(n int) (small, large []float64) {
	small, large = []float64{0.5}, []float64{1 / (math.Sqrt2 * math.SqrtPi)}
	for i := 1; i < n; i++ {
		k := float64(i)
		small, large = append(small, small[i-1]/(4*k*(k+1))), append(large, large[i-1]*((2*k-1)*(2*k-1)-4)/(8*k))
	}
	return small, large
}

var besselSeries = sync.OnceValues(func() ([]float64, []float64) { return BesselSeries(38) })

// BesselI1e is I1(x) exp(-|x|).
func BesselI1e(x float64) float64 {
	small, large := besselSeries()
	a := math.Abs(x)
	if a <= BesselSwitch {
		return x * Horner(x*x, small) * math.Exp(-a)
	}
	return math.Copysign(Horner(1/a, large)/math.Sqrt(a), x)
}

// ErfInv mends what [math.Erfinv] loses in the tails.
func ErfInv(y float64) float64 {
	x := math.Erfinv(math.Abs(y))
	if x > 0.5 && x < math.Inf(1) {
		x += (math.Erfc(x) - (1 - math.Abs(y))) * math.Exp(x*x) * (math.SqrtPi / 2)
	}
	return math.Copysign(x, y)
}

// LgammaSeries returns the Taylor series of lgamma(2+z)/z, for |z| up to 1/2.
func LgammaSeries() []float64 {
	const eulerGamma = 0.5772156649015328606
	series := []float64{1 - eulerGamma}
	for k := 2.; k < 30; k++ {
		series = append(series, math.Pow(-1, k)*Zeta(k, 2)/k)
	}
	return series
}

var lgammaSeries = sync.OnceValue(LgammaSeries)

// Lgamma mends [math.Lgamma], which is a hundred units in the last place off near 1.2.
func Lgamma(x float64) float64 {
	switch a := math.Abs(x); {
	case math.IsInf(x, 0):
		return a
	case x > 0 && x < 1.5:
		z := x - math.Round(x)
		y := Horner(z, lgammaSeries())*z - math.Log1p(z)
		if x < 0.5 {
			y -= math.Log(x)
		}
		return y
	}
	y, _ := math.Lgamma(x)
	return y
}
