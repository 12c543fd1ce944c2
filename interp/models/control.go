package models

import (
	"math/big"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var findControl = lazily(func() table {
	return table{
		"cf.br": kernel.Branch, "cf.cond_br": kernel.Branch, "cf.switch": branchByValue,
		"cf.assert": func(c *compiler, op *ir.Operation) step {
			holds, message := c.Slot(op.Operand(0)), cf.AssertOp{Operation: op}.Msg()
			return func(f *frame) {
				if !f.Bool(holds) {
					undefined("its condition is false: %s", message)
				}
			}
		},

		"func.func": nothing,
		"func.call": func(c *compiler, op *ir.Operation) step {
			return kernel.CallStep(c, c.Function(op.Attr("callee").(attrs.SymbolRefAttr)), op.OperandRange(),
				op.ResultRange())
		},
		"func.constant": func(c *compiler, op *ir.Operation) step {
			c.Constant(op.Result(0), value{Ref: c.Function(op.Attr("value").(attrs.SymbolRefAttr))})
			return nil
		},
		"func.call_indirect": func(c *compiler, op *ir.Operation) step {
			operands, results := c.Slots(op.OperandRange()), c.Slots(op.ResultRange())
			return func(f *frame) {
				fn, ok := interp.Defined(*f.At(operands[0]), "a callee").Ref.(*interp.Function)
				if !ok {
					interp.Fail(interp.Unsupported("its callee is no function of the program"))
				}
				f.Call(fn, operands[1:], results)
			}
		},

		"ub.poison": func(c *compiler, op *ir.Operation) step {
			r, t := c.Slot(op.Result(0)), op.Result(0).Type()
			if types.IsTensor(t) && !t.(types.Shaped).HasStaticShape() { // any sizes will do
				sizes := []int64{0}
				if tensor := t.(types.Shaped); tensor.HasRank() {
					sizes = slices.Clone(tensor.Shape())
				}
				for i := range sizes {
					sizes[i] = max(sizes[i], 0)
				}
				t = types.Tensor(sizes, types.ElemOrSelf(t))
			}
			return func(f *frame) { *f.At(r) = interp.Poisoned(t, f.Poison()) }
		},
		"ub.unreachable": func(*compiler, *ir.Operation) step { return func(*frame) { undefined("it was reached") } },
	}
})

func branchByValue(c *compiler, op *ir.Operation) step {
	var values []*big.Int
	if cases, ok := (cf.SwitchOp{Operation: op}).CaseValues(); ok {
		for i := range int(cases.Len()) {
			values = append(values, cases.At(i).(attrs.IntegerAttr).Big())
		}
	}
	return kernel.Switch(c, op, values)
}
