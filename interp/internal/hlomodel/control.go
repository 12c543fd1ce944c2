package hlomodel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func constant(c *interp.Compiler, op *ir.Operation) interp.Step {
	x, out, elem := interp.Constant(op.Attr("value"), op.Result(0).Type()), c.Slot(op.Result(0)), elemOf(op.Result(0))
	if v := x.Ref.(*interp.View); v.Elem() != elem {
		return func(f *interp.Frame) { f.SetView(out, retyped(f, v, elem)) }
	}
	c.Constant(op.Result(0), x)
	return nil
}

func firstProcess(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Constant(op.Result(0), interp.Value{Ref: interp.Splat(elemOf(op.Result(0)), nil, interp.Value{})})
	return nil
}

// A token holds nothing, as ops run in order.
func token(*interp.Compiler, *ir.Operation) interp.Step { return nil }

func forward(c *interp.Compiler, op *ir.Operation) interp.Step {
	return c.Move(c.Slots(op.ResultRange()), c.Slots(op.OperandRange())).Run
}

func tuple(c *interp.Compiler, op *ir.Operation) interp.Step {
	in, out := c.Slots(op.OperandRange()), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		parts := make([]interp.Value, len(in))
		for i, s := range in {
			parts[i] = interp.Share(*f.At(s))
		}
		*f.At(out) = interp.Value{Ref: parts}
	}
}

func tupleElement(c *interp.Compiler, op *ir.Operation) interp.Step {
	in, out, i := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), hloattr.Get[int32](op, "index")
	return func(f *interp.Frame) {
		*f.At(out) = interp.Share(interp.Defined(*f.At(in), "a tuple").Ref.([]interp.Value)[i])
	}
}

// branch runs a region of if or case. An index out of range picks the last.
func branch(c *interp.Compiler, op *ir.Operation) interp.Step {
	var bodies []*interp.Body
	var moves []interp.Move
	for r := range op.Regions() {
		body := c.Region(r)
		bodies, moves = append(bodies, body), append(moves, c.Move(c.Slots(op.ResultRange()), body.Yields))
	}
	choice, flip := c.Slot(op.Operand(0)), interp.Bool(shortName(op) == "if").Bits
	return func(f *interp.Frame) {
		i := min(interp.Defined(only(f.View(choice)), "its condition").Bits^flip, uint64(len(bodies)-1))
		bodies[i].Run(f)
		moves[i].Run(f)
	}
}

func while(c *interp.Compiler, op *ir.Operation) interp.Step {
	cond, body := c.Region(op.Region(0)), c.Region(op.Region(1))
	start, again := c.Move(cond.Args, c.Slots(op.OperandRange())), c.Move(cond.Args, body.Yields)
	enter, leave := c.Move(body.Args, cond.Args), c.Move(c.Slots(op.ResultRange()), cond.Args)
	// Only what the condition uses is shared, so that the body may update the rest in place.
	var tested []interp.Slot
	for i, arg := range op.Region(0).Entry().ArgumentRange().All() {
		if arg.HasUses() {
			tested = append(tested, cond.Args[i])
		}
	}
	return func(f *interp.Frame) {
		for start.Run(f); ; again.Run(f) {
			for _, s := range tested {
				interp.Share(*f.At(s))
			}
			if interp.Defined(only(f.View(cond.Run(f)[0])), "its condition").Bits == 0 {
				break
			}
			enter.Run(f)
			body.Run(f)
		}
		leave.Run(f)
	}
}

func composite(c *interp.Compiler, op *ir.Operation) interp.Step {
	fn := c.Function(attrs.SymbolRef(hloattr.Get[string](op, "decomposition")))
	return kernel.CallStep(c, fn, op.OperandRange(), op.ResultRange())
}

func customCall(c *interp.Compiler, op *ir.Operation) interp.Step {
	target := hloattr.Get[string](op, "call_target_name")
	switch target {
	case "shape_assertion":
		if op.NumOperands() > 0 && op.NumResults() == 0 && op.Operand(0).Type() == types.Tensor(nil, types.I1) {
			return shapeAssertion(c, op)
		}
	case "Sharding", "LayoutConstraint", "annotate_device_placement", "MoveToHost", "MoveToDevice",
		"xla.sdy.FuncResultSharding":
		if slices.Equal(op.OperandRange().Types(), op.ResultRange().Types()) {
			return forward(c, op)
		}
	default:
		interp.Fail(interp.Unsupported("the target %q is not known", target))
	}
	interp.Fail(interp.Unsupported("the target %q does not have these operands and results", target))
	return nil
}

// shapeAssertion puts the operands after the condition in its message, for {0}, {1} and so on.
func shapeAssertion(c *interp.Compiler, op *ir.Operation) interp.Step {
	in, message := c.Slots(op.OperandRange()), "a shape assertion failed"
	if text, ok := op.Attr("error_message").(attrs.StringAttr); ok {
		message += ": " + text.Value()
	}
	return func(f *interp.Frame) {
		if interp.Defined(only(f.View(in[0])), "its condition").Bits != 0 {
			return
		}
		text := message
		for i, s := range in[1:] {
			if v, ok := f.At(s).Ref.(*interp.View); ok && v.Len() == 1 && types.IsInteger(v.Elem()) {
				text = strings.ReplaceAll(text, fmt.Sprintf("{%d}", i), fmt.Sprint(indexAt(v, v.Offset)))
			}
		}
		interp.Fail(interp.Undefined("%s", text))
	}
}
