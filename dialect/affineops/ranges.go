package affineops

import (
	"math"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/ir"
)

// A span has the least and greatest values of an expression. Each is a
// constant, or the zero Expr if it is unknown.
type span struct{ low, high affine.Expr }

var unknown affine.Expr

func known(e affine.Expr) (int64, bool) {
	if e == unknown {
		return 0, false
	}
	return e.Constant()
}

// lift applies f to two constants, unless one is unknown or the result overflows.
func lift(f func(x, y affine.Expr) affine.Expr, x, y affine.Expr) affine.Expr {
	if x == unknown || y == unknown || f(x, y).IsBinary() {
		return unknown
	}
	return f(x, y)
}

// loopOf returns the loop whose counter e is.
func (b Bound) loopOf(e affine.Expr) (ForOp, bool) {
	if v := b.operand(e); v != nil && isCounter(v) {
		return ir.As[ForOp](v.Block().ParentOp())
	}
	return ForOp{}, false
}

// span bounds e by the constant bounds of the loops whose counters it uses.
func (b Bound) span(e affine.Expr) (s span) {
	if e.Kind() == affine.ConstantKind {
		return span{e, e}
	}
	if loop, ok := b.loopOf(e); ok {
		lower, okLower := loop.LowerBoundMap().Constant()
		upper, okUpper := loop.UpperBoundMap().Constant()
		if okLower {
			s.low = affine.Constant(lower)
		}
		if trips, ok := loop.TripCount(); ok && trips > 0 {
			s.high = affine.Constant(lower + int64(trips-1)*loop.Step())
		} else if okUpper && upper > math.MinInt64 {
			s.high = affine.Constant(upper - 1)
		}
	}
	if !e.IsBinary() {
		return s
	}
	l, r := b.span(e.LHS()), e.RHS()
	c, constant := r.Constant()
	each := func(f func(x, y affine.Expr) affine.Expr) span { return span{lift(f, l.low, r), lift(f, l.high, r)} }
	switch kind := e.Kind(); {
	case kind == affine.AddKind:
		other := b.span(r)
		return span{lift(affine.Expr.Add, l.low, other.low), lift(affine.Expr.Add, l.high, other.high)}
	case constant && kind == affine.MulKind:
		if c < 0 {
			l.low, l.high = l.high, l.low
		}
		return each(affine.Expr.Mul)
	case !constant || c < 1:
		return span{}
	case kind == affine.FloorDivKind:
		return each(affine.Expr.FloorDiv)
	case kind == affine.CeilDivKind:
		return each(affine.Expr.CeilDiv)
	case each(affine.Expr.FloorDiv).isPoint():
		return each(affine.Expr.Mod)
	}
	return span{affine.Constant(0), affine.Constant(c - 1)}
}

func (s span) isPoint() bool { return s.low != unknown && s.low == s.high }

func (s span) isBelow(limit int64) bool {
	low, okLow := known(s.low)
	high, okHigh := known(s.high)
	return okLow && okHigh && low >= 0 && high < limit
}

// divisor is like [affine.Expr.KnownDivisor], but knows the steps of loops.
func (b Bound) divisor(e affine.Expr) int64 {
	loop, ok := b.loopOf(e)
	if !ok || e.Kind() != affine.DimKind {
		return e.KnownDivisor()
	}
	common := loop.Step()
	for lower := range loop.LowerBoundMap().Results() {
		for n := lower.KnownDivisor(); n != 0; {
			common, n = n, common%n
		}
	}
	return common
}

var operators = [...]func(x, y affine.Expr) affine.Expr{
	affine.AddKind: affine.Expr.Add, affine.MulKind: affine.Expr.Mul, affine.ModKind: affine.Expr.Mod,
	affine.FloorDivKind: affine.Expr.FloorDiv, affine.CeilDivKind: affine.Expr.CeilDiv,
}

// narrow removes the divisions in e whose outcome the loops' bounds decide.
func (b Bound) narrow(e affine.Expr) affine.Expr {
	if !e.IsBinary() {
		return e
	}
	e = operators[e.Kind()](b.narrow(e.LHS()), b.narrow(e.RHS()))
	if !e.IsBinary() || e.Kind() <= affine.MulKind {
		return e
	}
	c, ok := e.RHS().Constant()
	l, mod := e.LHS(), e.Kind() == affine.ModKind
	switch {
	case !ok || c <= 0:
		return e
	case !mod && b.span(e).isPoint():
		return b.span(e).low
	case mod && b.span(l).isBelow(c):
		return l
	case mod && b.divisor(l)%c == 0:
		return affine.Constant(0)
	case l.Kind() != affine.AddKind:
		return e
	}
	// The dividend may be a multiple of some number, plus less than that number.
	for _, parts := range [...][2]affine.Expr{{l.LHS(), l.RHS()}, {l.RHS(), l.LHS()}} {
		switch multiple, rest, unit := parts[0], parts[1], b.divisor(parts[0]); {
		case unit <= 0 || rest.IsBinary() || !b.span(rest).isBelow(unit):
		case mod && unit%c == 0:
			return rest.Mod(e.RHS())
		case e.Kind() == affine.FloorDivKind && c%unit == 0:
			return multiple.FloorDiv(e.RHS())
		}
	}
	return e
}

// simplified is b composed, and narrowed by the bounds of the enclosing loops.
func (b Bound) simplified() Bound { return b.Composed().narrowed() }

func (b Bound) narrowed() Bound {
	b = b.Canonical()
	list := slices.Collect(b.Map.Results())
	for i, e := range list {
		list[i] = b.narrow(e)
	}
	return b.withResults(list)
}

// decisive keeps the results that may be the greatest, or the least.
func (b Bound) decisive(greatest bool) Bound {
	if len(b.Operands) == 0 {
		return b
	}
	list := slices.Collect(b.Map.Results())
	spans := make([]span, len(list))
	for i, e := range list {
		if spans[i] = b.span(e); spans[i].isPoint() {
			list[i] = spans[i].low
		}
	}
	beats := func(winner, loser int) bool {
		above, below := spans[winner], spans[loser]
		if !greatest {
			above, below = below, above
		}
		low, okLow := known(above.low)
		high, okHigh := known(below.high)
		// Of two that are the same number, the first wins.
		return okLow && okHigh && low >= high && (above != below || winner < loser)
	}
	var kept []affine.Expr
	for i, e := range list {
		beaten := false
		for j := range list {
			beaten = beaten || j != i && beats(j, i)
		}
		if !beaten {
			kept = append(kept, e)
		}
	}
	if kept == nil { // the spans are empty, in a loop that never runs
		return b
	}
	return b.withResults(kept)
}

// distinct drops repeated results.
func (b Bound) distinct() Bound {
	var kept []affine.Expr
	for e := range b.Map.Results() {
		if !slices.Contains(kept, e) {
			kept = append(kept, e)
		}
	}
	return b.withResults(kept)
}
