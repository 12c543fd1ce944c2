package kernel

import (
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// FromElements is the meaning of an op that makes a tensor or a vector of its operands.
func FromElements(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	elements, out, t := c.Slots(op.OperandRange()), c.Slot(op.Result(0)), op.Result(0).Type().(types.Shaped)
	elem, sizes := t.Elem(), t.Shape()
	return func(f *interp.Frame) {
		v := f.NewArray(elem, sizes)
		for i, s := range elements {
			v.Store(int64(i), *f.At(s))
		}
		f.SetView(out, v)
	}
}
