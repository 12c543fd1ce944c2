package ranges

import (
	"math"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/internal/dialects/indexops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The opposite of each predicate, and the same with its operands exchanged.
var (
	negated = [...]arith.IntPredicate{
		arith.NE, arith.EQ, arith.SGE, arith.SGT, arith.SLE, arith.SLT, arith.UGE, arith.UGT, arith.ULE, arith.ULT,
	}
	swapped = [...]arith.IntPredicate{
		arith.EQ, arith.NE, arith.SGT, arith.SGE, arith.SLT, arith.SLE, arith.UGT, arith.UGE, arith.ULT, arith.ULE,
	}
)

// nameOf returns the name of op, unless it only shares that with a bundled one.
func nameOf(op *ir.Operation) string {
	if op == nil || op.Info().IsNamesake() || !op.Info().IsRegistered() {
		return ""
	}
	return op.Name()
}

func predicateOf(op *ir.Operation) (arith.IntPredicate, bool) {
	switch nameOf(op) {
	case "arith.cmpi":
		return dialect.Get[arith.IntPredicate](op, 0), true
	case "index.cmp": // which numbers them alike
		return arith.IntPredicate(dialect.Get[indexops.Predicate](op, 0)), true
	}
	return 0, false
}

// where keeps the numbers of r for which the predicate holds with some number of o.
func (r Range) where(p arith.IntPredicate, o Range) Range {
	if r.typ == nil || r.typ != o.typ {
		return r
	} else if o.IsEmpty() {
		return o
	}
	s0, s1 := o.s()
	u0, u1 := o.u()
	var strict uint64
	switch p {
	case arith.EQ:
		return r.Intersect(o)
	case arith.NE:
		if u0 == u1 {
			return r.without(u0)
		}
		return r
	case arith.SLT, arith.SLE:
		o, strict = Signed(r.typ, math.MinInt64, s1), uint64(s1)&r.mask()
	case arith.SGT, arith.SGE:
		o, strict = Signed(r.typ, s0, math.MaxInt64), uint64(s0)&r.mask()
	case arith.ULT, arith.ULE:
		o, strict = patterns(r.typ, 0, u1), u1
	case arith.UGT, arith.UGE:
		o, strict = patterns(r.typ, u0, math.MaxUint64), u0
	}
	if p == arith.SLT || p == arith.SGT || p == arith.ULT || p == arith.UGT {
		o = o.without(strict)
	}
	return r.Intersect(o)
}

func truth(holds bool) Range {
	if holds {
		return patterns(types.I1, 1, 1)
	}
	return patterns(types.I1, 0, 0)
}

func compare(v *ir.Value, of lookup) Range {
	op := v.DefiningOp()
	p, _ := predicateOf(op)
	a, b, r := of(op.Operand(0)), of(op.Operand(1)), none(types.I1)
	if !a.where(p, b).IsEmpty() {
		r = truth(true)
	}
	if !a.where(negated[p], b).IsEmpty() {
		r = r.Union(truth(false))
	}
	return r
}

func assume(v *ir.Value, r Range, condition *ir.Value, holds bool, of lookup) Range {
	return assumeTo(3, v, r.as(v.Type()), condition, holds, of)
}

// assumeTo looks through that many levels of and, or and not.
func assumeTo(depth int, v *ir.Value, r Range, condition *ir.Value, holds bool, of lookup) Range {
	if v == condition {
		return r.Intersect(truth(holds))
	}
	op := condition.DefiningOp()
	if p, ok := predicateOf(op); ok {
		if !holds {
			p = negated[p]
		}
		if op.Operand(0) == v {
			return r.where(p, of(op.Operand(1)))
		} else if op.Operand(1) == v {
			return r.where(swapped[p], of(op.Operand(0)))
		}
	}
	switch name := nameOf(op); {
	case depth == 0:
	case name == "arith.andi" || name == "arith.ori":
		first := assumeTo(depth-1, v, r, op.Operand(0), holds, of)
		second := assumeTo(depth-1, v, r, op.Operand(1), holds, of)
		if holds == (name == "arith.andi") {
			return first.Intersect(second)
		}
		return first.Union(second)
	case name == "arith.xori":
		for i := range 2 {
			if n, ok := dialect.ConstantOf(op.Operand(i)).(attrs.IntegerAttr); ok {
				return assumeTo(depth-1, v, r, op.Operand(1-i), holds == n.IsZero(), of)
			}
		}
	}
	return r
}

// widen moves each bound that has grown on to the next constant that v is
// compared with, or else as far as it goes. That bounds a loop that ends on "!=".
func widen(v *ir.Value, old, joined Range) Range {
	if joined.typ == nil || old.typ != joined.typ {
		return joined
	}
	// Stopping short of the ends lets a counter take its step without wrapping round.
	top := joined.mask()/2 + 1
	stops := append(appendStops(nil, v, true), top/2, top-2, top+1, top+top/2)
	for i, limit := range Full(joined.typ).halves {
		was, s := old.halves[i], &joined.halves[i]
		if was.isEmpty() {
			continue
		}
		for _, n := range stops {
			if n &= joined.mask(); n <= s.lo {
				limit.lo = max(limit.lo, n)
			}
			if n >= s.hi {
				limit.hi = min(limit.hi, n)
			}
		}
		if s.lo < was.lo {
			s.lo = limit.lo
		}
		if s.hi > was.hi {
			s.hi = limit.hi
		}
	}
	return joined
}

// appendStops looks at the first few uses of v and, if further, of the values made from it.
func appendStops(stops []uint64, v *ir.Value, further bool) []uint64 {
	const few = 8
	for i, use := 0, v.FirstUse(); use != nil && i < few && len(stops) < few; i, use = i+1, use.NextUse() {
		op := use.Owner()
		if _, ok := predicateOf(op); ok {
			if n, ok := constantRange(op.Operand(1 - use.Index())).only(); ok {
				stops = append(stops, n-1, n, n+1)
			}
		} else if further && op.NumResults() == 1 {
			stops = appendStops(stops, op.Result(0), false)
		}
	}
	return stops
}
