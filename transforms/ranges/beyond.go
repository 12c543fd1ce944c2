package ranges

import (
	"math"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A range of more than 64 bits is kept in 64, where the least and the greatest
// int64 also stand for all that lies beyond them. That keeps both the signed and
// the unsigned order, so comparisons need little care, and arithmetic needs more.

func isLarge(t types.Type) bool { return types.Width(t) > 64 }

// isOpen reports whether r has numbers that an int64 may not hold.
func (r Range) isOpen() bool {
	return isLarge(r.typ) && (r.halves[0].hi == math.MaxInt64 || r.halves[1].lo == 1<<63)
}

// isNatural reports whether r has only numbers from 0 that fit in an int64.
func (r Range) isNatural() bool { return !r.isOpen() && r.halves[1].isEmpty() }

// signs returns all the numbers of each sign that r has.
func (r Range) signs() Range {
	for i, whole := range Full(r.typ).halves {
		if !r.halves[i].isEmpty() {
			r.halves[i] = whole
		}
	}
	return r
}

// onLarge is [operator.on] for op, which works on more than 64 bits.
func (f operator) onLarge(op *ir.Operation, a, b Range) Range {
	name := op.Name()
	switch name {
	case "arith.minsi", "arith.maxsi", "arith.minui", "arith.maxui":
		return f.on(a, b)
	case "arith.andi", "arith.ori", "arith.xori":
		if a.isOpen() || b.isOpen() {
			return f.on(a, b).signs()
		}
		return f.on(a, b)
	}
	if a.isOpen() || b.isOpen() {
		return Range{}
	}
	// The exact result fits the type, so it is clamped and not wrapped.
	switch name {
	case "arith.addi":
		return overflowing('+', arith.NSW).on(a, b)
	case "arith.subi":
		return overflowing('-', arith.NSW).on(a, b)
	case "arith.muli":
		if types.Width(a.typ) >= 128 {
			return overflowing('*', arith.NSW).on(a, b)
		}
	case "arith.shli", "arith.shrsi", "arith.shrui":
	default:
		if a.isNatural() && b.isNatural() {
			return f.on(a, b)
		}
	}
	return Range{}
}
