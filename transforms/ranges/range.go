package ranges

import (
	"fmt"
	"math"
	"math/big"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// A Range is a set of integers of one type. An index has 64 bits.
// It keeps one interval of the numbers whose top bit is clear and one of the
// rest, so it has both signed and unsigned bounds. Ranges can be compared with ==.
// A signless type of more than 64 bits has bounds only as far as an int64 goes.
//
// The zero Range says nothing, and is that of a type that holds no integers.
type Range struct {
	typ    types.Type
	halves [2]span
}

// A span is an interval of bit patterns.
type span struct{ lo, hi uint64 }

var noSpan = span{1, 0}

func (s span) isEmpty() bool { return s.lo > s.hi }

func (s span) meet(o span) span {
	if s = (span{max(s.lo, o.lo), min(s.hi, o.hi)}); s.isEmpty() {
		return noSpan
	}
	return s
}

func (s span) hull(o span) span {
	switch {
	case s.isEmpty():
		return o
	case o.isEmpty():
		return s
	}
	return span{min(s.lo, o.lo), max(s.hi, o.hi)}
}

// Full returns the range of all integers of type t, or of its elements for a
// vector or tensor.
func Full(t types.Type) Range {
	if shaped, ok := t.(types.Shaped); ok && !types.IsMemRef(t) {
		t = shaped.Elem()
	}
	w := types.Width(t)
	if w < 1 || w > 64 && !types.IsSignless(t) || types.IsFloat(t) {
		return Range{}
	}
	top := uint64(1) << (min(w, 64) - 1)
	return Range{t, [2]span{{0, top - 1}, {top, top - 1 + top}}}
}

// Signed returns the integers of type t that, read as signed, are from lo to hi inclusive.
func Signed(t types.Type, lo, hi int64) Range {
	r := Full(t)
	if r.typ == nil {
		return r
	}
	mask, top := r.halves[1].hi, int64(r.halves[0].hi)
	lo, hi = max(lo, -top-1), min(hi, top)
	r.halves = [2]span{noSpan, noSpan}
	if lo <= hi && hi >= 0 {
		r.halves[0] = span{uint64(max(lo, 0)), uint64(hi)}
	}
	if lo <= hi && lo < 0 {
		r.halves[1] = span{uint64(lo) & mask, uint64(min(hi, -1)) & mask}
	}
	return r
}

// Unsigned is like [Signed], for integers that are read as unsigned.
func Unsigned(t types.Type, lo, hi uint64) Range {
	if isLarge(Full(t).typ) && lo <= hi {
		lo, hi = min(lo, math.MaxInt64), min(hi, math.MaxInt64)
	}
	return patterns(t, lo, hi)
}

// patterns returns the range of an interval of bit patterns.
func patterns(t types.Type, lo, hi uint64) Range {
	r := Full(t)
	if r.typ != nil {
		r.halves = [2]span{r.halves[0].meet(span{lo, hi}), r.halves[1].meet(span{lo, hi})}
	}
	return r
}

func none(t types.Type) Range { return patterns(t, 1, 0) }

// IsEmpty reports whether r has no numbers. A value of that range is poison, or
// is never computed.
func (r Range) IsEmpty() bool { return r.halves[0].isEmpty() && r.halves[1].isEmpty() }

// Signed returns the least and greatest number, read as signed. It reports
// false if r is empty, says nothing, or has bounds that do not fit.
func (r Range) Signed() (lo, hi int64, ok bool) {
	lo, hi = r.s()
	return lo, hi, r.typ != nil && !r.IsEmpty() && !r.isOpen()
}

func (r Range) s() (lo, hi int64) {
	if r.typ == nil || r.IsEmpty() {
		return math.MinInt64, math.MaxInt64
	}
	first, last := r.halves[1], r.halves[0]
	if first.isEmpty() {
		first = last
	} else if last.isEmpty() {
		last = first
	}
	return r.extend(first.lo), r.extend(last.hi)
}

// Unsigned is like [Range.Signed], for numbers that are read as unsigned.
func (r Range) Unsigned() (lo, hi uint64, ok bool) {
	lo, hi = r.u()
	return lo, hi, r.typ != nil && !r.IsEmpty() && (!isLarge(r.typ) || r.isNatural())
}

func (r Range) u() (lo, hi uint64) {
	if r.typ == nil || r.IsEmpty() {
		return 0, math.MaxUint64
	}
	s := r.halves[0].hull(r.halves[1])
	return s.lo, s.hi
}

// Contains reports whether n, cut to the width of r's type, may be in r.
func (r Range) Contains(n int64) bool {
	bits := uint64(n) & r.mask()
	return r.typ == nil || !r.Intersect(patterns(r.typ, bits, bits)).IsEmpty()
}

// Union returns a range that covers both. It says nothing if their types differ.
func (r Range) Union(o Range) Range {
	if r.typ != o.typ {
		return Range{}
	}
	return Range{r.typ, [2]span{r.halves[0].hull(o.halves[0]), r.halves[1].hull(o.halves[1])}}
}

// Intersect returns the numbers that are in both. It is r if their types differ.
func (r Range) Intersect(o Range) Range {
	switch {
	case r.typ == nil:
		return o
	case r.typ != o.typ:
		return r
	}
	return Range{r.typ, [2]span{r.halves[0].meet(o.halves[0]), r.halves[1].meet(o.halves[1])}}
}

// String shows the numbers as signed, as in "[0, 7]" or "[-9, -5] or [1, 3]".
// Those of an i1 or an unsigned type are shown as unsigned.
func (r Range) String() string {
	if r.typ == nil {
		return "unknown"
	} else if r.IsEmpty() {
		return "empty"
	}
	pos, neg := r.halves[0], r.halves[1]
	if r.typ == types.I1 || types.IsUnsigned(r.typ) {
		return fmt.Sprintf("[%d, %d]", pos.hull(neg).lo, pos.hull(neg).hi)
	}
	lo, hi := r.s()
	text := fmt.Sprintf("[%d, %d]", lo, hi)
	if r != Signed(r.typ, lo, hi) {
		text = fmt.Sprintf("[%d, %d] or [%d, %d]", lo, r.extend(neg.hi), pos.lo, hi)
	}
	if r.isOpen() {
		text += " and beyond"
	}
	return text
}

func (r Range) width() int   { return min(types.Width(r.typ), 64) }
func (r Range) mask() uint64 { return math.MaxUint64 >> (64 - r.width()) }

func (r Range) extend(bits uint64) int64 {
	spare := 64 - r.width()
	return int64(bits<<spare) >> spare
}

func (r Range) only() (uint64, bool) {
	lo, hi := r.u()
	return lo, lo == hi && !r.isOpen()
}

// constant returns the one number in r, or nil.
func (r Range) constant() types.Attribute {
	n, ok := r.only()
	switch {
	case !ok:
		return nil
	case r.typ == types.I1:
		return attrs.Bool(n != 0)
	case types.IsUnsigned(r.typ):
		return attrs.BigInt(r.typ, new(big.Int).SetUint64(n))
	}
	return attrs.Int(r.typ, r.extend(n))
}

// as returns r if it is a range of t's integers, and all of those otherwise.
func (r Range) as(t types.Type) Range {
	if r.typ == t {
		return r
	}
	if full := Full(t); full.typ != r.typ {
		return full
	}
	return r
}

// without takes n away, if it is at the end of an interval.
func (r Range) without(n uint64) Range {
	for i, s := range r.halves {
		switch {
		case s.isEmpty(), isLarge(r.typ) && (n == math.MaxInt64 || n == 1<<63):
		case s == span{n, n}:
			r.halves[i] = noSpan
		case s.lo == n:
			r.halves[i].lo++
		case s.hi == n:
			r.halves[i].hi--
		}
	}
	return r
}
