package stablehlo

import (
	"cmp"
	"fmt"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func inferBatchNormInference(op BatchNormInferenceAdaptor) ([]types.Type, error) {
	_, err := perFeatureType(op.OperandRange(), op.FeatureIndex(), "'scale'", "'offset'", "'mean'", "'variance'")
	return single(op.OperandValue().Type(), err)
}

func inferBatchNormTraining(op BatchNormTrainingAdaptor) ([]types.Type, error) {
	t, err := perFeatureType(op.OperandRange(), op.FeatureIndex(), "'scale'", "'offset'")
	if err != nil {
		return nil, err
	}
	return []types.Type{op.OperandValue().Type(), t, t}, nil
}

func inferBatchNormGrad(op BatchNormGradAdaptor) ([]types.Type, error) {
	operand := op.OperandValue().Type()
	t, err := perFeatureType(op.OperandRange(), op.FeatureIndex(), "'scale'", "'mean'", "'variance'")
	if err := cmp.Or(err, checkCompatible("'grad_output'", op.GradOutput().Type(), "'operand'", operand)); err != nil {
		return nil, err
	}
	return []types.Type{operand, t, t}, nil
}

// perFeatureType returns the type of a vector with an entry for each feature of
// the first operand. The named operands, which come next, must be such vectors.
func perFeatureType(operands ir.Range, axis int64, names ...string) (types.Type, error) {
	operand := operands.At(0).Type()
	s := shapeOf(operand)
	if err := checkAxis("'feature_index'", axis, "'operand'", len(s)); err != nil {
		return nil, err
	}
	features := s[axis]
	for i, name := range names {
		t := operands.At(i + 1).Type()
		got := shapeOf(t)[0]
		met, ok := features.meet(got)
		if !ok {
			return nil, fmt.Errorf("expected dimension 0 of %s to be %v, for feature dimension %d of 'operand', found %v", name, features, axis, got)
		}
		if err := checkSameElem(name, t, "'operand'", operand); err != nil {
			return nil, err
		}
		features = met
	}
	return shape{features}.tensor(types.ElemOrSelf(operand))
}
