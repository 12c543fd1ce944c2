package stablehlo

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var padHooks = dialect.Hooks{
	dialect.Infer(inferPad),
	dialect.Verify(verifyDynamicPad),
	dialect.Infer(inferConcatenate),
	dialect.CompatibleResults(sameValues).For(qualify("pad", "concatenate")...),
}

func checkPaddingValue(value, operand *ir.Value) error {
	return cmp.Or(
		checkRank("'padding_value'", value, 0),
		checkEqualElem("'padding_value'", value.Type(), "'operand'", operand.Type()))
}

// paddedShape returns the shape of an operand after padding.
func paddedShape(operand *ir.Value, low, high, interior []int64) (shape, error) {
	s := shapeOf(operand.Type())
	if err := cmp.Or(
		checkPerDim("'edge_padding_low'", len(low), "'operand'", len(s)),
		checkPerDim("'edge_padding_high'", len(high), "'operand'", len(s)),
		checkPerDim("'interior_padding'", len(interior), "'operand'", len(s)),
		checkNoneNegative("'interior_padding'", interior),
	); err != nil {
		return nil, err
	}
	for i, d := range s {
		if d == unknownDim {
			continue
		}
		size := big.NewInt(max(d.limit()-1, 0))
		size.Mul(size, big.NewInt(interior[i]))
		size.Add(size, big.NewInt(d.limit())).Add(size, big.NewInt(low[i])).Add(size, big.NewInt(high[i]))
		if size.Sign() < 0 || !size.IsInt64() {
			return nil, fmt.Errorf("expected dimension %d of 'operand' to have a valid size after padding, found %v", i, size)
		}
		s[i] = d.withLimit(size.Int64())
	}
	return s, nil
}

func inferPad(op PadAdaptor) ([]types.Type, error) {
	s, err := paddedShape(op.Operand(0), op.EdgePaddingLow(), op.EdgePaddingHigh(), op.InteriorPadding())
	if err := cmp.Or(err, checkPaddingValue(op.PaddingValue(), op.Operand(0))); err != nil {
		return nil, err
	}
	return s.result(elemOf(op.Operand(0)))
}

func verifyDynamicPad(op DynamicPadOp) error {
	operand, result := op.Operand(0), op.Result(0)
	rank := rankOf(operand)
	low, errLow := indexList("'edge_padding_low'", op.EdgePaddingLow(), "'operand'", rank)
	high, errHigh := indexList("'edge_padding_high'", op.EdgePaddingHigh(), "'operand'", rank)
	interior, errInterior := indexList("'interior_padding'", op.InteriorPadding(), "'operand'", rank)
	if err := cmp.Or(errLow, errHigh, errInterior,
		checkNoneNegative("'interior_padding'", interior),
		checkPaddingValue(op.PaddingValue(), operand),
		checkRank("the result", result, rank),
		checkEqualElem("the result", result.Type(), "'operand'", operand.Type()),
	); err != nil || low == nil || high == nil || interior == nil {
		return err
	}
	s, err := paddedShape(operand, low, high, interior)
	if err != nil {
		return err
	}
	return checkShape("the result", result.Type(), s)
}

// plus returns the dimension that is d followed by e, and false if its size overflows.
func (d dim) plus(e dim) (dim, bool) {
	switch {
	case d == unknownDim || e == unknownDim:
		return unknownDim, true
	case d.limit() > math.MaxInt64-e.limit():
		return d, false
	case d.isStatic():
		return e.withLimit(d.size + e.limit()), true
	}
	return bounded(d.bound + e.limit()), true
}

func inferConcatenate(op ConcatenateAdaptor) ([]types.Type, error) {
	inputs, axis := op.InputsRange(), op.Dimension()
	if inputs.Len() == 0 {
		return nil, errors.New("expected at least one input")
	}
	first := inputs.First().Type()
	s := shapeOf(first)
	if err := checkAxis("'dimension'", axis, "input #0", len(s)); err != nil {
		return nil, err
	}
	total := sized(0)
	s[axis] = unknownDim
	for i, v := range inputs.All() {
		name, next := fmt.Sprintf("input #%d", i), shapeOf(v.Type())
		if err := cmp.Or(checkRank(name, v, len(s)), checkEqualElem(name, v.Type(), "input #0", first)); err != nil {
			return nil, err
		}
		var ok bool
		if total, ok = total.plus(next[axis]); !ok {
			return nil, fmt.Errorf("expected the sizes of dimension %d of the inputs to have a sum that fits in 64 bits", axis)
		}
		next[axis] = unknownDim
		var err error
		if s, err = meetShapes(name, next, "the inputs before it", s); err != nil {
			return nil, err
		}
	}
	s[axis] = total
	return s.result(types.ElemOrSelf(first))
}
