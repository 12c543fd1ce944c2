package vectormodel

import (
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A scattering places each lane that is on at some distance along the last dimension of memory.
type scattering struct {
	index     []interp.Slot
	distances []interp.Slot // a vector; without it, the lanes go side by side
	mask      masking
}

// scatteringOf takes the operands base, indices, perhaps distances, mask and lanes.
func scatteringOf(c *interp.Compiler, op *ir.Operation) scattering {
	c.Borrows()
	index, n := c.Slots(op.OperandGroup(1)), op.NumOperands()
	return scattering{index, c.Slots(op.OperandRange().Sub(1+len(index), n-2)), maskOf(c, op, op.Operand(n-2))}
}

func (s scattering) each(f *interp.Frame, v, memory *interp.View, visit func(lane, position int64)) {
	var distances *interp.View
	if len(s.distances) > 0 {
		distances = f.View(s.distances[0])
	}
	mask, index, row, next := s.mask.get(f), f.Ints(s.index), ranked(memory), int64(0)
	if len(index) == 0 {
		index = []int64{0}
	}
	last := len(index) - 1
	zip(f, func(at []int64) {
		if !isOn(mask, at[1]) {
			return
		}
		if distances != nil {
			next = scalar.SignedBig(interp.Defined(distances.Load(at[2]), "an index"),
				types.Width(distances.Elem())).Int64()
		}
		visit(at[0], along(f, row, row.Position(index[:last]...), index[last]+next))
		next++
	}, v, mask, distances)
}

// along returns the position of the i'th element from the start of a row. Vectorizers
// flatten indices, so in packed memory it may be in another row. Passes may change a layout.
func along(f *interp.Frame, memory *interp.View, row, i int64) int64 {
	last := len(memory.Sizes) - 1
	if flat := row - memory.Offset + i; flat >= 0 && flat < memory.Len() && memory.IsPacked() && !f.IsReference() {
		return row + i
	}
	return memory.With(row, memory.Sizes[last:], memory.Strides[last:]).Position(i)
}

// gather also serves vector.expandload.
func gather(c *interp.Compiler, op *ir.Operation) interp.Step {
	s, base, out := scatteringOf(c, op), c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	rest, isTensor := c.Slot(op.Operand(op.NumOperands()-1)), types.IsTensor(op.Operand(0).Type())
	return func(f *interp.Frame) {
		v, memory := f.Clone(f.View(rest)), f.View(base)
		if isTensor {
			memory = f.Packed(memory)
		}
		s.each(f, v, memory, func(lane, position int64) { v.Store(lane, memory.Load(position)) })
		f.SetView(out, v)
	}
}

// scatter also serves vector.compressstore.
func scatter(c *interp.Compiler, op *ir.Operation) interp.Step {
	s, lanes := scatteringOf(c, op), c.Slot(op.Operand(op.NumOperands()-1))
	return update(c, op, 0, func(f *interp.Frame, memory *interp.View) {
		v := f.View(lanes)
		s.each(f, v, memory, func(lane, position int64) { memory.Store(position, v.Load(lane)) })
	})
}
