package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var broadcastHooks = dialect.Hooks{
	dialect.Infer(inferBroadcast),
	dialect.CompatibleResults(sameValues).For(qualify("broadcast")...),
	dialect.Verify(verifyBroadcastInDim),
	dialect.Verify(verifyDynamicBroadcastInDim),
}

func inferBroadcast(op BroadcastAdaptor) ([]types.Type, error) {
	sizes, operand := op.BroadcastSizes(), op.Operand(0)
	if err := checkNoneNegative("'broadcast_sizes'", sizes); err != nil {
		return nil, err
	}
	return append(shapeFrom(sizes), shapeOf(operand.Type())...).result(elemOf(operand))
}

func verifyBroadcastInDim(op BroadcastInDimOp) error {
	return checkBroadcast(op.Operation, op.BroadcastDimensions(), shapeOf(op.Result(0).Type()))
}

func verifyDynamicBroadcastInDim(op DynamicBroadcastInDimOp) error {
	to, err := givenShape("'output_dimensions'", op.OutputDimensions(), op.Result(0).Type())
	if err != nil {
		return err
	}
	expanding, _ := op.KnownExpandingDimensions()
	kept, _ := op.KnownNonexpandingDimensions()
	return cmp.Or(
		checkBroadcast(op.Operation, op.BroadcastDimensions(), to),
		checkAxes("the known expanding and non-expanding dimensions", "'operand'", rankOf(op.Operand(0)), expanding, kept))
}

// checkBroadcast checks that the operand's dimensions can go to the given axes
// of the result, whose shape is to.
func checkBroadcast(op *ir.Operation, axes []int64, to shape) error {
	operand, result := op.Operand(0).Type(), op.Result(0).Type()
	from := shapeOf(operand)
	if err := cmp.Or(
		checkPerDim("'broadcast_dimensions'", len(axes), "'operand'", len(from)),
		checkAxes("'broadcast_dimensions'", "the result", len(to), axes),
		checkSameElem("the result", result, "'operand'", operand),
	); err != nil {
		return err
	}
	for i, d := range from {
		if want := to[axes[i]]; d.isStatic() && d.size != 1 && !d.compatible(want) {
			return fmt.Errorf("expected dimension %d of 'operand' to be 1 or %v, like dimension %d of the result, found %v", i, want, axes[i], d)
		}
	}
	if !isPerAxis(operand) {
		return checkEqualElem("the result", result, "'operand'", operand)
	}
	return checkBroadcastSteps(operand, result, axes)
}

// checkBroadcastSteps checks that scales and zero points follow the quantized axis.
func checkBroadcastSteps(operand, result types.Type, axes []int64) error {
	p, _ := uniformOf(operand)
	q, _ := uniformOf(result)
	if err := checkAxis("the quantized axis", int64(p.Axis()), "'operand'", len(axes)); err != nil {
		return err
	}
	if err := checkQuantizedAxis("the result", result, axes[p.Axis()], "'broadcast_dimensions'"); err != nil {
		return err
	}
	if from := p.Steps(); len(from) == 1 && slices.ContainsFunc(q.Steps(), func(s quant.Step) bool { return s != from[0] }) {
		return fmt.Errorf("expected the result to repeat the one scale and zero point of 'operand', %v, found %v", p, q)
	}
	return nil
}
