package stablehlo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func inferDot(op DotAdaptor) ([]types.Type, error) {
	lhs, rhs := shapeOf(op.LHS().Type()), shapeOf(op.RHS().Type())
	if err := cmp.Or(checkVectorOrMatrix("'lhs'", lhs), checkVectorOrMatrix("'rhs'", rhs), checkPrecisions(given(op.PrecisionConfig()))); err != nil {
		return nil, err
	}
	last := int64(len(lhs) - 1)
	if _, err := meetPairs("contracting", "'lhs'", lhs, []int64{last}, "'rhs'", rhs, []int64{0}); err != nil {
		return nil, err
	}
	return slices.Concat(lhs[:last], rhs[1:]).result(elemOf(op.LHS()))
}

func checkVectorOrMatrix(what string, s shape) error {
	if len(s) != 1 && len(s) != 2 {
		return fmt.Errorf("expected %s to have rank 1 or 2, found %d", what, len(s))
	}
	return nil
}

func inferDotGeneral(op DotGeneralAdaptor) ([]types.Type, error) {
	lhs, rhs, d := shapeOf(op.LHS().Type()), shapeOf(op.RHS().Type()), op.DotDimensionNumbers()
	precisions := given(op.PrecisionConfig())
	if err := cmp.Or(
		checkAxes("the batching and contracting dimensions", "'lhs'", len(lhs), d.LHSBatching, d.LHSContracting),
		checkAxes("the batching and contracting dimensions", "'rhs'", len(rhs), d.RHSBatching, d.RHSContracting),
		checkPrecisions(precisions),
	); err != nil {
		return nil, err
	}
	if _, ok := op.Algorithm(); ok && slices.ContainsFunc(precisions, func(p Precision) bool { return p != PrecisionDefault }) {
		return nil, errors.New("expected only the precision DEFAULT, as there is an algorithm")
	}
	batch, err := meetPairs("batching", "'lhs'", lhs, d.LHSBatching, "'rhs'", rhs, d.RHSBatching)
	if err != nil {
		return nil, err
	}
	if _, err := meetPairs("contracting", "'lhs'", lhs, d.LHSContracting, "'rhs'", rhs, d.RHSContracting); err != nil {
		return nil, err
	}
	return slices.Concat(batch, lhs.without(d.LHSBatching, d.LHSContracting), rhs.without(d.RHSBatching, d.RHSContracting)).result(elemOf(op.LHS()))
}

// meetPairs returns what is known of the dimensions that two lists of axes,
// which must be in range, pair up in the values called a and b.
func meetPairs(role, a string, aShape shape, aAxes []int64, b string, bShape shape, bAxes []int64) (shape, error) {
	if len(aAxes) != len(bAxes) {
		return nil, fmt.Errorf("expected %s to have as many %s dimensions as %s, which has %d, found %d", b, role, a, len(aAxes), len(bAxes))
	}
	met := make(shape, len(aAxes))
	for k, i := range aAxes {
		j := bAxes[k]
		var ok bool
		if met[k], ok = aShape[i].meet(bShape[j]); !ok {
			return nil, fmt.Errorf("expected %s dimension %d of %s to be %v, like dimension %d of %s, found %v", role, j, b, aShape[i], i, a, bShape[j])
		}
	}
	return met, nil
}

func checkPrecisions(precisions []Precision) error {
	if len(precisions) > 2 {
		return fmt.Errorf("expected at most one precision for each of the 2 operands, found %d", len(precisions))
	}
	return nil
}

func verifyDotGeneral(op DotGeneralOp) error {
	if err := checkQuantizedProduct(op.LHS(), op.RHS(), op.Result(0)); err != nil {
		return err
	}
	rhs, ok := uniformOf(op.RHS().Type())
	if !ok {
		return nil
	}
	for _, step := range rhs.Steps() {
		if step.ZeroPoint != 0 {
			return fmt.Errorf("expected the zero points of 'rhs' to be 0, found %d", step.ZeroPoint)
		}
	}
	if rhs.Granularity() == quant.PerAxis && slices.Contains(op.DotDimensionNumbers().RHSContracting, int64(rhs.Axis())) {
		return fmt.Errorf("expected 'rhs' to be quantized along a dimension that is not contracted, found dimension %d", rhs.Axis())
	}
	return nil
}

// checkQuantizedProduct checks what products and convolutions ask alike: either
// nothing is quantized, or the weights in rhs alone, or everything.
func checkQuantizedProduct(lhs, rhs, result *ir.Value) error {
	l, lhsQuantized := uniformOf(lhs.Type())
	r, rhsQuantized := uniformOf(rhs.Type())
	switch {
	case lhsQuantized != isQuantized(result.Type()):
		return fmt.Errorf("expected both or neither of 'lhs' and the result to be quantized, found %v and %v", elemOf(lhs), elemOf(result))
	case lhsQuantized && !rhsQuantized:
		return fmt.Errorf("expected 'rhs' to be quantized, like 'lhs', found %v", elemOf(rhs))
	case !rhsQuantized:
		return nil
	case expressedOf(lhs.Type()) != r.Expressed():
		return fmt.Errorf("expected 'lhs' to express %v, like 'rhs', found %v", r.Expressed(), expressedOf(lhs.Type()))
	case expressedOf(result.Type()) != r.Expressed():
		return fmt.Errorf("expected the result to express %v, like 'rhs', found %v", r.Expressed(), expressedOf(result.Type()))
	case lhsQuantized && l.Storage().Width != r.Storage().Width:
		return fmt.Errorf("expected 'rhs' to be stored in %d bits, like 'lhs', found %d", l.Storage().Width, r.Storage().Width)
	case isPerAxis(result.Type()) && r.Granularity() == quant.PerTensor:
		return fmt.Errorf("expected the result to be quantized per tensor, like 'rhs', found %v", elemOf(result))
	}
	return nil
}
