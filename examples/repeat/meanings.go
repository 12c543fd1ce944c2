package repeat

import (
	"fmt"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
)

func runTimes(c *interp.Compiler, generic *ir.Operation) interp.Step {
	op := TimesOp{generic}
	count, first, out := c.Slot(op.Count()), c.Slot(op.Init()), c.Slot(op.Out())
	body := c.Region(op.Body())
	return func(f *interp.Frame) {
		value := *f.At(first)
		for i := range f.Int(count) {
			*f.At(body.Args[0]) = interp.Value{Bits: uint64(i)}
			*f.At(body.Args[1]) = value
			yielded := body.Run(f)
			value = *f.At(yielded[0])
		}
		*f.At(out) = value
	}
}

func runPrint(c *interp.Compiler, op *ir.Operation) interp.Step {
	value := c.Slot(op.Operand(0))
	return func(f *interp.Frame) { f.Print(fmt.Appendln(nil, f.Int(value))) }
}
