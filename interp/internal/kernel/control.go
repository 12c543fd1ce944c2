package kernel

import (
	"math/big"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// CallStep returns the step that calls fn.
func CallStep(c *interp.Compiler, fn *interp.Function, args, results ir.Range) interp.Step {
	in, out := c.Slots(args), c.Slots(results)
	return func(f *interp.Frame) { f.Call(fn, in, out) }
}

func jumps(c *interp.Compiler, op *ir.Operation) []*interp.Jump {
	branch, _ := ir.Interface[dialect.Branch](op)
	list := make([]*interp.Jump, op.NumSuccessors())
	for i := range list {
		list[i] = c.Jump(op.Successor(i), branch.SuccessorOperands(i))
	}
	return list
}

// Branch is the meaning of a [dialect.Branch] that has one successor, or picks one of two
// by its first operand.
func Branch(c *interp.Compiler, op *ir.Operation) interp.Step {
	to := jumps(c, op)
	if len(to) == 1 {
		return to[0].Take
	}
	condition, yes, no := c.Slot(op.Operand(0)), to[0], to[1]
	return func(f *interp.Frame) {
		if f.Bool(condition) {
			yes.Take(f)
		} else {
			no.Take(f)
		}
	}
}

// Switch returns the step of a [dialect.Branch] whose first successor is the default, and
// whose others are for the values of its first operand.
func Switch(c *interp.Compiler, op *ir.Operation, values []*big.Int) interp.Step {
	to, flag, find := jumps(c, op), c.Slot(op.Operand(0)), Cases(types.Width(op.Operand(0).Type()), values)
	return func(f *interp.Frame) { to[1+find(*f.At(flag))].Take(f) }
}

// Cases returns the search for a selector among values, which gives its first position or -1.
func Cases(width int, values []*big.Int) func(interp.Value) int {
	type entry struct {
		value    interp.Value
		position int
	}
	order := func(e entry, x interp.Value) int {
		if width > 64 {
			return e.value.Big().Cmp(x.Big())
		}
		return int(interp.Bool(e.value.Bits > x.Bits).Bits) - int(interp.Bool(e.value.Bits < x.Bits).Bits)
	}
	sorted := make([]entry, len(values))
	for i, n := range values {
		sorted[i] = entry{interp.FromBig(width, n), i}
	}
	slices.SortStableFunc(sorted, func(a, b entry) int { return order(a, b.value) })
	return func(x interp.Value) int {
		if i, ok := slices.BinarySearchFunc(sorted, interp.Defined(x, "its selector"), order); ok {
			return sorted[i].position
		}
		return -1
	}
}
