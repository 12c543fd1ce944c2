package arith

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// Nearly all integers fit a machine word, and are folded without big.Int.

// A word is an integer of 1 to 64 bits, read both ways.
type word struct {
	signed   int64
	unsigned uint64
	width    uint64
}

func wordOf(a types.Attribute) (word, bool) {
	n, ok := a.(integer)
	if !ok || types.IsUnsigned(n.Type()) {
		return word{}, false
	}
	width := types.Width(n.Type())
	if width < 1 || width > 64 {
		return word{}, false
	}
	return word{n.Int64(), n.Uint64(), uint64(width)}, true
}

// A wordOp computes the low bits of a result. If it reports false, the big form decides.
type wordOp func(a, b word) (int64, bool)

func wordOpOf(name string) wordOp {
	switch name {
	case "addi":
		return func(a, b word) (int64, bool) { return a.signed + b.signed, true }
	case "subi":
		return func(a, b word) (int64, bool) { return a.signed - b.signed, true }
	case "muli":
		return func(a, b word) (int64, bool) { return a.signed * b.signed, true }
	case "divsi", "divui", "floordivsi":
		return ofNaturals(func(a, b int64) int64 { return a / b })
	case "remsi", "remui":
		return ofNaturals(func(a, b int64) int64 { return a % b })
	case "ceildivsi", "ceildivui":
		return ofNaturals(func(a, b int64) int64 { return a/b + min(a%b, 1) })
	case "andi":
		return func(a, b word) (int64, bool) { return a.signed & b.signed, true }
	case "ori":
		return func(a, b word) (int64, bool) { return a.signed | b.signed, true }
	case "xori":
		return func(a, b word) (int64, bool) { return a.signed ^ b.signed, true }
	case "shli":
		return func(a, b word) (int64, bool) { return a.signed << b.unsigned, b.unsigned < a.width }
	case "shrsi":
		return func(a, b word) (int64, bool) { return a.signed >> b.unsigned, b.unsigned < a.width }
	case "shrui":
		return func(a, b word) (int64, bool) { return int64(a.unsigned >> b.unsigned), b.unsigned < a.width }
	case "maxsi":
		return func(a, b word) (int64, bool) { return max(a.signed, b.signed), true }
	case "minsi":
		return func(a, b word) (int64, bool) { return min(a.signed, b.signed), true }
	case "maxui":
		return func(a, b word) (int64, bool) { return int64(max(a.unsigned, b.unsigned)), true }
	case "minui":
		return func(a, b word) (int64, bool) { return int64(min(a.unsigned, b.unsigned)), true }
	}
	panic("arith: no word form of " + name)
}

// ofNaturals divides where all the kinds of division agree.
func ofNaturals(divide func(a, b int64) int64) wordOp {
	return func(a, b word) (int64, bool) {
		if a.signed < 0 || b.signed <= 0 {
			return 0, false
		}
		return divide(a.signed, b.signed), true
	}
}

// over applies f to each pair of elements, and otherwise to those that f leaves.
func (f wordOp) over(t types.Type, c constants, otherwise integerOp) types.Attribute {
	if c[0] == nil && c[1] == nil {
		return nil
	}
	return dialect.MapElements(t, c, func(pair constants) types.Attribute {
		a, isA := wordOf(pair[0])
		if b, isB := wordOf(pair[1]); isA && isB {
			if n, ok := f(a, b); ok {
				return attrs.Int(types.ElemOrSelf(t), n)
			}
		}
		return otherwise.of(types.ElemOrSelf(t), pair)
	})
}
