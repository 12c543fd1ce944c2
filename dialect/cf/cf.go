// Package cf is the cf dialect: branches between the blocks of a region.
package cf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/internal/edges"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the cf dialect.
var Dialect = &dialect.Dialect{
	Name: "cf", GivesWay: true, Defs: defs, Needs: []*dialect.Dialect{arith.Dialect},
	Hooks: dialect.Hooks{
		dialect.Inlining(dialect.Inliner{}),
		patterns,
		dialect.Syntax(parseSwitch, printSwitch),
		dialect.Verify(verifySwitch),
		dialect.Verify(verifyWeights),
		dialect.Implements[dialect.Branch](BrOp{}, CondBrOp{}, SwitchOp{}),
		dialect.Implements[dialect.Choice](CondBrOp{}),
		dialect.Implements[dialect.ConstantBranch](BrOp{}, CondBrOp{}, SwitchOp{}),
	},
}

// SuccessorOperands implements [dialect.Branch].
func (o BrOp) SuccessorOperands(int) ir.Range { return o.OperandRange() }

// SetSuccessorOperands implements [dialect.Branch].
func (o BrOp) SetSuccessorOperands(_ int, values ...*ir.Value) { o.SetOperandGroup(0, values...) }

// TakenSuccessor implements [dialect.ConstantBranch].
func (o BrOp) TakenSuccessor([]types.Attribute) *ir.Block { return o.Successor(0) }

// SuccessorOperands implements [dialect.Branch].
func (o CondBrOp) SuccessorOperands(i int) ir.Range { return o.OperandGroup(i + 1) }

// SetSuccessorOperands implements [dialect.Branch].
func (o CondBrOp) SetSuccessorOperands(i int, values ...*ir.Value) { o.SetOperandGroup(i+1, values...) }

// TakenSuccessor implements [dialect.ConstantBranch].
func (o CondBrOp) TakenSuccessor(operands []types.Attribute) *ir.Block {
	switch operands[0] {
	case attrs.Bool(true):
		return o.TrueDest()
	case attrs.Bool(false):
		return o.FalseDest()
	}
	return nil
}

func verifyWeights(op CondBrOp) error {
	switch weights, _ := op.BranchWeights(); {
	case len(weights) == 0:
	case len(weights) != 2:
		return fmt.Errorf("expected a weight for each of its 2 successors, found %d", len(weights))
	case weights[0] == 0 && weights[1] == 0:
		return errors.New("needs a weight that is not zero")
	}
	return nil
}

// caseSpan returns where the i'th case's operands lie among those of all cases.
func (o SwitchOp) caseSpan(i int) (start, end int) {
	sizes, _ := o.Attr("case_operand_segments").(attrs.DenseArrayAttr)
	return edges.Span(sizes, i, o.OperandGroup(2).Len())
}

// SuccessorOperands implements [dialect.Branch].
func (o SwitchOp) SuccessorOperands(i int) ir.Range {
	if i == 0 {
		return o.OperandGroup(1)
	}
	return o.OperandGroup(2).Sub(o.caseSpan(i - 1))
}

// SetSuccessorOperands implements [dialect.Branch].
func (o SwitchOp) SetSuccessorOperands(i int, values ...*ir.Value) {
	if i == 0 {
		o.SetOperandGroup(1, values...)
		return
	}
	start, end := o.caseSpan(i - 1)
	sizes, _ := dialect.DenseI32Array.Decode(o.Attr("case_operand_segments"))
	sizes[i-1] = int32(len(values))
	o.SetOperandGroup(2, slices.Replace(o.OperandGroup(2).Slice(), start, end, values...)...)
	o.SetAttr("case_operand_segments", attrs.DenseArray(sizes))
}

// SetAllSuccessorOperands implements [dialect.WideBranch].
func (o SwitchOp) SetAllSuccessorOperands(lists [][]*ir.Value) {
	values, sizes := dialect.JoinLists(lists[1:])
	o.SetOperandGroup(1, lists[0]...)
	o.SetOperandGroup(2, values...)
	o.SetAttr("case_operand_segments", attrs.DenseArray(sizes))
}

// TakenSuccessor implements [dialect.ConstantBranch].
func (o SwitchOp) TakenSuccessor(operands []types.Attribute) *ir.Block {
	values, hasCases := o.CaseValues()
	if _, known := operands[0].(attrs.IntegerAttr); hasCases && !known {
		return nil
	}
	for i := 1; i < o.NumSuccessors(); i++ {
		if values.At(i-1) == operands[0] {
			return o.Successor(i)
		}
	}
	return o.Successor(0)
}

func verifySwitch(op SwitchOp) error {
	values, ok := op.CaseValues()
	switch cases := op.NumSuccessors() - 1; {
	case !ok && cases == 0:
	case !ok || values.Len() != int64(cases):
		return fmt.Errorf("needs one value in 'case_values' for each of its %d cases", cases)
	case values.Shaped().Elem() != op.Flag().Type():
		return fmt.Errorf("expected case values of its flag's type %v, found %v", op.Flag().Type(), values.Shaped().Elem())
	case op.Attr("case_operand_segments").(attrs.DenseArrayAttr).Len() != cases:
		return fmt.Errorf("needs one size in 'case_operand_segments' for each of its %d cases", cases)
	}
	return nil
}
