package stablehlo

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var reshapeHooks = dialect.Hooks{
	dialect.Verify(verifyReshape),
	dialect.Verify(verifyDynamicReshape),
	dialect.Infer(inferTranspose),
	dialect.Infer(inferReverse),
	dialect.Infer(inferGetDimensionSize),
	dialect.Infer(inferSetDimensionSize),
	dialect.CompatibleResults(sameValues).For(qualify("transpose", "reverse")...),
	dialect.CompatibleResults(compatible).For(qualify("set_dimension_size")...),
}

// count returns the number of elements, or types.Dynamic if that is not known
// or does not fit.
func (s shape) count() int64 {
	n := int64(1)
	for _, d := range s {
		if !d.isStatic() || d.size > 0 && n > math.MaxInt64/d.size {
			return types.Dynamic
		}
		n *= d.size
	}
	return n
}

func verifyReshape(op ReshapeOp) error {
	return checkReshape(op.Operation, shapeOf(op.Result(0).Type()))
}

func verifyDynamicReshape(op DynamicReshapeOp) error {
	to, err := givenShape("'output_shape'", op.OutputShape(), op.Result(0).Type())
	if err != nil {
		return err
	}
	return checkReshape(op.Operation, to)
}

// checkReshape checks that the operand fits the result, whose shape is to.
func checkReshape(op *ir.Operation, to shape) error {
	operand, result := op.Operand(0).Type(), op.Result(0).Type()
	from := shapeOf(operand)
	if !compatibleSizes(from.count(), to.count()) {
		return fmt.Errorf("expected the result to have %d elements, like 'operand', found %d", from.count(), to.count())
	}
	// XLA compares little of a dynamic reshape's quantized elements.
	lenient := ir.Is[DynamicReshapeOp](op)
	if lenient && (isQuantized(operand) != isQuantized(result) || isPerAxis(operand) != isPerAxis(result)) {
		return nil
	}
	if !isPerAxis(operand) || !isPerAxis(result) {
		return checkEqualElem("the result", result, "'operand'", operand)
	}
	p, _ := uniformOf(operand)
	q, _ := uniformOf(result)
	i, j := int64(p.Axis()), int64(q.Axis())
	if err := checkSameElem("the result", result, "'operand'", operand); err != nil && !lenient {
		return err
	}
	if err := cmp.Or(
		checkAxis("the quantized axis", i, "'operand'", len(from)),
		checkAxis("the quantized axis", j, "the result", len(to)),
	); err != nil {
		return err
	}
	switch {
	case !from[i].compatible(to[j]):
		return fmt.Errorf("expected the quantized dimension %d of the result to be %v, like that of 'operand', found %v", j, from[i], to[j])
	case !compatibleSizes(from[:i].count(), to[:j].count()):
		return fmt.Errorf("expected the sizes before the quantized dimension of the result to multiply to %d, like those of 'operand', found %d", from[:i].count(), to[:j].count())
	case !slices.Equal(p.Steps(), q.Steps()):
		return fmt.Errorf("expected the result to keep the scales and zero points of 'operand', %v, found %v", p, q)
	}
	return nil
}

func inferTranspose(op TransposeAdaptor) ([]types.Type, error) {
	operand, permutation := op.Operand(0), op.Permutation()
	from, elem := shapeOf(operand.Type()), elemOf(operand)
	err := cmp.Or(
		checkPerDim("'permutation'", len(permutation), "'operand'", len(from)),
		checkAxes("'permutation'", "'operand'", len(from), permutation))
	if q, _ := uniformOf(elem); err == nil && isPerAxis(elem) {
		axis := slices.Index(permutation, int64(q.Axis()))
		elem, err = quant.NewUniformPerAxis(q.Storage(), q.Expressed(), int32(axis), q.Steps())
	}
	if err != nil {
		return nil, err
	}
	return from.pick(permutation).result(elem)
}

func inferReverse(op ReverseAdaptor) ([]types.Type, error) {
	return single(op.Operand(0).Type(), checkAxes("'dimensions'", "'operand'", rankOf(op.Operand(0)), op.Dimensions()))
}

func inferGetDimensionSize(op GetDimensionSizeAdaptor) ([]types.Type, error) {
	if err := checkAxis("'dimension'", op.Dimension(), "'operand'", rankOf(op.Operand(0))); err != nil {
		return nil, err
	}
	return shape{}.result(types.I32)
}

// inferSetDimensionSize bounds the dimension by its old size, unless it is set to just that.
func inferSetDimensionSize(op SetDimensionSizeAdaptor) ([]types.Type, error) {
	s, axis := shapeOf(op.Operand(0).Type()), op.Dimension()
	if err := cmp.Or(checkRank("'size'", op.Size(), 0), checkAxis("'dimension'", axis, "'operand'", len(s))); err != nil {
		return nil, err
	}
	limit := s[axis].limit()
	s[axis] = bounded(limit)
	if size, ok := dialect.ConstantOf(op.Size()).(attrs.DenseElementsAttr); ok && size.Len() == 1 && integerAt(size, 0) == limit {
		s[axis] = sized(limit)
	}
	return s.result(elemOf(op.Operand(0)))
}
