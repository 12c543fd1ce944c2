package ranges

import (
	"math"
	"math/bits"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/types"
)

// A wide is a signed integer of 128 bits, in which sums and products are exact.
type wide struct {
	hi int64
	lo uint64
}

func widened(n int64) wide { return wide{n >> 63, uint64(n)} }

func product(a, b int64) wide {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return wide{int64(hi) - a>>63&b - b>>63&a, lo}
}

func (a wide) plus(b wide) wide {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	return wide{a.hi + b.hi + int64(carry), lo}
}

func (a wide) minus(b wide) wide { return a.plus(wide{^b.hi, ^b.lo}).plus(wide{0, 1}) }
func (a wide) less(b wide) bool  { return a.hi < b.hi || a.hi == b.hi && a.lo < b.lo }

func (a wide) clamped() int64 {
	if a == widened(int64(a.lo)) {
		return int64(a.lo)
	}
	return a.hi>>63 ^ math.MaxInt64
}

// wrapped returns what the numbers from lo to hi become in t.
func wrapped(t types.Type, lo, hi wide) Range {
	full := Full(t)
	mask := full.mask()
	if size := hi.minus(lo); size.hi != 0 || size.lo >= mask {
		return full
	}
	first, last := lo.lo&mask, hi.lo&mask
	if first <= last {
		return patterns(t, first, last)
	}
	return patterns(t, first, mask).Union(patterns(t, 0, last))
}

// An operator gives the range of a result. Each operand is one interval of one sign.
type operator func(a, b Range) Range

// on applies f to any two ranges of one type.
func (f operator) on(a, b Range) Range {
	if a.typ == nil || a.typ != b.typ {
		return Range{}
	}
	r := none(a.typ)
	for _, x := range a.halves {
		for _, y := range b.halves {
			if !x.isEmpty() && !y.isEmpty() {
				r = r.Union(f(patterns(a.typ, x.lo, x.hi), patterns(a.typ, y.lo, y.hi)))
			}
		}
	}
	return r
}

// corners applies f, which only rises or only falls with each operand, to the
// signed bounds. With noWrap, what does not fit is poison, and so left out.
func corners(a, b Range, noWrap bool, f func(x, y int64) wide) Range {
	a0, a1 := a.s()
	b0, b1 := b.s()
	lo := f(a0, b0)
	hi := lo
	for _, n := range [...]wide{f(a0, b1), f(a1, b0), f(a1, b1)} {
		if n.less(lo) {
			lo = n
		} else if hi.less(n) {
			hi = n
		}
	}
	if noWrap {
		return Signed(a.typ, lo.clamped(), hi.clamped())
	}
	return wrapped(a.typ, lo, hi)
}

func saturated(n, overflow uint64) uint64 {
	if overflow != 0 {
		return math.MaxUint64
	}
	return n
}

func times(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return saturated(lo, hi)
}

// overflowing returns the operator for +, -, * or < (a shift) under the flags.
func overflowing(sign byte, flags arith.OverflowFlags) operator {
	return func(a, b Range) (r Range) {
		nsw := flags&arith.NSW != 0
		a0, a1 := a.u()
		b0, b1 := b.u()
		var lo, hi uint64 // the bounds if there is no unsigned wrap
		switch sign {
		case '+':
			r = corners(a, b, nsw, func(x, y int64) wide { return widened(x).plus(widened(y)) })
			lo, hi = saturated(bits.Add64(a0, b0, 0)), saturated(bits.Add64(a1, b1, 0))
		case '-':
			r = corners(a, b, nsw, func(x, y int64) wide { return widened(x).minus(widened(y)) })
			lo, hi = a0-min(a0, b1), a1-min(a1, b0)
		case '*':
			r = corners(a, b, nsw, product)
			lo, hi = times(a0, b0), times(a1, b1)
		default:
			if b = shifts(b); b.IsEmpty() {
				return b
			}
			r = corners(a, b, nsw, func(x, y int64) wide { return wide{x >> (64 - y), uint64(x) << y} })
			lo, hi = times(a0, 1<<b0), times(a1, 1<<min(b1, 63))
		}
		if flags&arith.NUW != 0 {
			r = r.Intersect(patterns(a.typ, lo, hi))
		}
		return r
	}
}

// shifts keeps the amounts that give no poison.
func shifts(b Range) Range { return b.Intersect(patterns(b.typ, 0, uint64(b.width()-1))) }

func shiftSigned(a, b Range) Range {
	if b = shifts(b); b.IsEmpty() {
		return b
	}
	return corners(a, b, false, func(x, y int64) wide { return widened(x >> y) })
}

func shiftUnsigned(a, b Range) Range {
	a0, a1 := a.u()
	b0, b1 := b.u()
	return patterns(a.typ, a0>>b1, a1>>b0)
}

// dividing returns signed division that rounds down (-1), to zero (0) or up (1).
func dividing(round int64) operator {
	return func(a, b Range) Range {
		if b = b.without(0); b.IsEmpty() {
			return b
		}
		return corners(a, b, false, func(x, y int64) wide {
			if y == -1 {
				return product(x, y)
			}
			if x%y != 0 && (x^y)>>63|1 == round {
				return widened(x/y + round)
			}
			return widened(x / y)
		})
	}
}

func dividingUnsigned(up bool) operator {
	return func(a, b Range) Range {
		a0, a1 := a.u()
		b0, b1 := b.u()
		if b1 == 0 {
			return none(a.typ)
		}
		b0 = max(b0, 1)
		lo, hi := a0/b1, a1/b0
		if up {
			lo, hi = lo+min(a0%b1, 1), hi+min(a1%b0, 1)
		}
		return patterns(a.typ, lo, hi)
	}
}

func remainder(a, b span) span {
	switch {
	case b.hi == 0:
		return noSpan
	case a.hi < b.lo:
		return a
	case b.lo == b.hi && a.lo/b.lo == a.hi/b.lo:
		return span{a.lo % b.lo, a.hi % b.lo}
	}
	return span{0, min(a.hi, b.hi-1)}
}

func remUnsigned(a, b Range) Range {
	s := remainder(a.halves[0].hull(a.halves[1]), b.halves[0].hull(b.halves[1]))
	return patterns(a.typ, s.lo, s.hi)
}

// magnitude returns the bounds of the absolute values.
func (r Range) magnitude() span {
	if s := r.halves[1]; !s.isEmpty() {
		return r.halves[0].hull(span{-s.hi & r.mask(), -s.lo & r.mask()})
	}
	return r.halves[0]
}

func remSigned(a, b Range) Range {
	s := remainder(a.magnitude(), b.magnitude())
	if a.halves[0].isEmpty() {
		return Signed(a.typ, -int64(s.hi), -int64(s.lo))
	}
	return patterns(a.typ, s.lo, s.hi)
}

// bitwise returns the operator for &, | or ^, which goes by the leading bits that are fixed.
func bitwise(sign byte) operator {
	return func(a, b Range) Range {
		a0, a1 := a.u()
		b0, b1 := b.u()
		freeA, freeB := uint64(1)<<bits.Len64(a0^a1)-1, uint64(1)<<bits.Len64(b0^b1)-1
		switch sign {
		case '&':
			return patterns(a.typ, a0&^freeA&b0&^freeB, min((a0|freeA)&(b0|freeB), a1, b1))
		case '|':
			return patterns(a.typ, max(a0&^freeA|b0&^freeB, a0, b0), a0|freeA|b0|freeB)
		}
		return patterns(a.typ, (a0^b0)&^(freeA|freeB), a0^b0|freeA|freeB)
	}
}

// picking returns the operator that gives a if the predicate holds, and else b.
func picking(p arith.IntPredicate) operator {
	return func(a, b Range) Range { return a.where(p, b).Union(b.where(swapped[negated[p]], a)) }
}

// cast returns r in the integers of another type, with its sign extended or not.
func (r Range) cast(t types.Type, signed bool) Range {
	if t = Full(t).typ; r.typ == nil || t == nil || r.isOpen() {
		return Range{}
	}
	if isLarge(r.typ) {
		if !signed && !r.isNatural() && types.Width(t) > types.Width(r.typ) {
			return Range{}
		}
		signed = true
	}
	out := none(t)
	for _, s := range r.halves {
		switch {
		case s.isEmpty():
		case !signed && isLarge(t):
			out = out.Union(Unsigned(t, s.lo, s.hi))
		case signed:
			out = out.Union(wrapped(t, widened(r.extend(s.lo)), widened(r.extend(s.hi))))
		default:
			out = out.Union(wrapped(t, wide{0, s.lo}, wide{0, s.hi}))
		}
	}
	return out
}
