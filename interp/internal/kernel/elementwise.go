// Package kernel has what the meanings of several dialects share: elementwise ops,
// contractions, views and branches.
package kernel

import (
	"slices"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// IsArray reports whether v is a tensor or a vector.
func IsArray(v *ir.Value) bool {
	return types.IsTensor(v.Type()) || types.Is[types.VectorType](v.Type())
}

// own gives the poison that a kernel made its origin.
func own(f *interp.Frame, x interp.Value) interp.Value {
	if x.Poison == scalar.Poison.Poison {
		x.Poison = f.Poison()
	}
	return x
}

// Map1 returns the step that applies k to op's operand, or to each of its elements.
func Map1(c *interp.Compiler, op *ir.Operation, k scalar.Unary) interp.Step {
	if IsArray(op.Result(0)) {
		return MapN(c, op, func(x []interp.Value) interp.Value { return k(x[0]) })
	}
	a, r := c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		if x := f.At(a); x.Poison != 0 {
			*f.At(r) = interp.Value{Poison: x.Poison}
		} else {
			*f.At(r) = own(f, k(*x))
		}
	}
}

// Map2 is like [Map1], for two operands.
func Map2(c *interp.Compiler, op *ir.Operation, k scalar.Binary) interp.Step {
	return map2(c, op, 0, k, false)
}

// Map2Into is like [Map2], for one of several results.
func Map2Into(c *interp.Compiler, op *ir.Operation, result int, k scalar.Binary) interp.Step {
	return map2(c, op, result, k, false)
}

// Divide is like [Map2], for an op that is undefined where its second operand is poison or zero.
func Divide(c *interp.Compiler, op *ir.Operation, k scalar.Binary) interp.Step {
	return map2(c, op, 0, k, true)
}

func map2(c *interp.Compiler, op *ir.Operation, result int, k scalar.Binary, divides bool) interp.Step {
	poisoned := func(x, y interp.Value) interp.Value {
		if divides {
			k(interp.Value{}, interp.Defined(y, "a divisor"))
		}
		return interp.Value{Poison: max(x.Poison, y.Poison)}
	}
	if IsArray(op.Result(result)) {
		return Lift(c, op.OperandRange(), op.Result(result), func(x []interp.Value) interp.Value {
			if x[0].Poison|x[1].Poison != 0 {
				return poisoned(x[0], x[1])
			}
			return k(x[0], x[1])
		})
	}
	a, b, r := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slot(op.Result(result))
	return func(f *interp.Frame) {
		if x, y := f.At(a), f.At(b); x.Poison|y.Poison != 0 {
			*f.At(r) = poisoned(*x, *y)
		} else {
			*f.At(r) = own(f, k(*x, *y))
		}
	}
}

// MapN is like [Map1], for any number of operands. A scalar, or a tensor of rank 0, serves
// for every element.
func MapN(c *interp.Compiler, op *ir.Operation, k scalar.Nary) interp.Step {
	return Lift(c, op.OperandRange(), op.Result(0), func(x []interp.Value) interp.Value {
		for i := range x {
			if x[i].Poison != 0 {
				return interp.Value{Poison: x[i].Poison}
			}
		}
		return k(x)
	})
}

// Lift is like [MapN], for a kernel that deals with poison itself.
func Lift(c *interp.Compiler, operands ir.Range, result *ir.Value, k scalar.Nary) interp.Step {
	in, r, elem := c.Slots(operands), c.Slot(result), types.ElemOrSelf(result.Type())
	if !IsArray(result) {
		return func(f *interp.Frame) {
			x := make([]interp.Value, len(in))
			for i, s := range in {
				x[i] = *f.At(s)
			}
			*f.At(r) = own(f, k(x))
		}
	}
	c.Borrows()
	isArray := make([]bool, len(in))
	for i := range in {
		isArray[i] = IsArray(operands.At(i))
	}
	return func(f *interp.Frame) {
		x := make([]interp.Value, len(in))
		var sizes []int64
		var varying []cursor
		for i, s := range in {
			if x[i] = *f.At(s); !isArray[i] {
				continue
			}
			v := f.View(s)
			if len(v.Sizes) > 0 && sizes != nil && !slices.Equal(sizes, v.Sizes) {
				interp.Fail(interp.Undefined("its operands have the sizes %v and %v", sizes, v.Sizes))
			} else if len(v.Sizes) > 0 {
				sizes = v.Sizes
			}
			if v.Len() > 0 && IsSplat(v) {
				x[i] = v.Load(v.Offset)
			} else {
				varying = append(varying, cursor{f.Packed(v), i})
			}
		}
		if len(varying) == 0 {
			f.SetView(r, interp.Splat(elem, sizes, own(f, k(x))))
			return
		}
		out := f.NewArray(elem, sizes)
		f.Spend(out.Len())
		for position := range out.Len() {
			for _, operand := range varying {
				x[operand.index] = operand.Load(operand.Offset + position)
			}
			out.Store(position, own(f, k(x)))
		}
		f.SetView(r, out)
	}
}

type cursor struct {
	*interp.View
	index int
}

// Select returns the step that picks op's second or third operand by its first, as a whole
// or element by element. Poison in the one that is not picked does no harm.
func Select(c *interp.Compiler, op *ir.Operation) interp.Step {
	if IsArray(op.Operand(0)) {
		return Lift(c, op.OperandRange(), op.Result(0), func(x []interp.Value) interp.Value {
			if x[0].Poison != 0 {
				return x[0]
			}
			return x[2-x[0].Bits]
		})
	}
	condition, r, isArray := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), IsArray(op.Result(0))
	arms := [2]interp.Slot{c.Slot(op.Operand(2)), c.Slot(op.Operand(1))}
	return func(f *interp.Frame) {
		switch x := f.At(condition); {
		case x.Poison == 0:
			*f.At(r) = *f.At(arms[x.Bits&1])
		case isArray:
			f.SetView(r, interp.Splat(f.View(arms[0]).Elem(), f.View(arms[0]).Sizes, *x))
		default:
			*f.At(r) = *x
		}
	}
}
