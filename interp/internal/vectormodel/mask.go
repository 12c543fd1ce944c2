package vectormodel

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
)

func createMask(c *interp.Compiler, op *ir.Operation) interp.Step {
	return corner(placeOf(c, op.Result(0)), c.Slots(op.OperandRange()))
}

func constantMask(c *interp.Compiler, op *ir.Operation) interp.Step {
	sizes := dialect.JoinMixed(vector.ConstantMaskOp{Operation: op}.MaskDimSizes(), op.OperandRange())
	return corner(placeOf(c, op.Result(0)), c.Mixed(sizes...))
}

// corner sets the lanes that are below a bound in every dimension.
func corner(out place, bounds []interp.Slot) interp.Step {
	return func(f *interp.Frame) {
		v, sizes := ranked(out.fresh(f)), make([]int64, len(bounds))
		for d, s := range bounds {
			if poison := f.At(s).Poison; poison != 0 {
				out.poison(f, poison)
				return
			}
			sizes[d] = min(max(f.Int(s), 0), v.Sizes[d])
		}
		v.With(0, sizes, v.Strides).Fill(interp.Bool(true))
	}
}

// masked runs the op inside, which finds the mask by [maskOf].
func masked(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	body, in, out := c.Region(op.Region(0)), c.Slots(op.OperandRange()), c.Slots(op.ResultRange())
	results := c.Move(out, body.Yields)
	if len(in) == 1 {
		return func(f *interp.Frame) {
			body.Run(f)
			results.Run(f)
		}
	}
	read, isRead := ir.As[vector.TransferReadOp](vector.MaskOp{Operation: op}.Masked())
	permutes := isRead && !read.PermutationMap().IsMinorIdentity()
	if permutes || !slices.Equal(shapeOf(op.Operand(0)), shapeOf(op.Operand(1))) {
		interp.Fail(interp.Unsupported("the lanes of its mask are not those of its pass-through value"))
	}
	return func(f *interp.Frame) {
		v, mask, other := f.Clone(f.View(body.Run(f)[0])), f.View(in[0]), f.View(in[1])
		zip(f, func(at []int64) {
			if on := mask.Load(at[1]); on.Poison != 0 {
				v.Store(at[0], on)
			} else if on.Bits == 0 {
				v.Store(at[0], other.Load(at[2]))
			}
		}, v, mask, other)
		f.SetView(out[0], v)
	}
}

// A masking is the masks of an op: a lane is on if it is on in all.
type masking []interp.Slot

// maskOf returns op's own mask, which may be nil, and that of a vector.mask around it.
func maskOf(c *interp.Compiler, op *ir.Operation, own *ir.Value) (m masking) {
	if own != nil {
		m = append(m, c.Slot(own))
	}
	if parent := op.ParentOp(); ir.Is[vector.MaskOp](parent) {
		m = append(m, c.Slot(parent.Operand(0)))
	}
	return m
}

// get returns nil if there is no mask.
func (m masking) get(f *interp.Frame) *interp.View {
	switch len(m) {
	case 0:
		return nil
	case 1:
		return f.View(m[0])
	}
	both, outer := f.Clone(f.View(m[0])), f.View(m[1])
	zip(f, func(at []int64) {
		if on := outer.Load(at[1]); on.Bits == 0 {
			both.Store(at[0], on)
		}
	}, both, outer)
	return both
}

// isOn reads a lane of a mask that decides whether memory is used.
func isOn(mask *interp.View, position int64) bool {
	return mask == nil || interp.Defined(mask.Load(position), "a lane of its mask").Bits != 0
}
