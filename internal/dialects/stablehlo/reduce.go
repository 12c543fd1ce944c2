package stablehlo

import (
	"cmp"
	"fmt"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func inferReduce(op ReduceAdaptor) ([]types.Type, error) {
	s, err := sharedShape("input", op.InputsRange())
	if err != nil {
		return nil, err
	}
	axes := op.Dimensions()
	if err := checkAxes("'dimensions'", "each input", len(s), axes); err != nil {
		return nil, err
	}
	kept := s.without(axes)
	return reducer{op.Body(), "'body'", "initial value", "input", op.InitValuesRange().Types(), op.InputsRange().Types(), kept}.results(kept)
}

func inferReduceWindow(op ReduceWindowAdaptor) ([]types.Type, error) {
	s, err := sharedShape("input", op.InputsRange())
	if err != nil {
		return nil, err
	}
	result, err := window{
		strides:       factors{"'window_strides'", given(op.WindowStrides())},
		baseDilations: factors{"'base_dilations'", given(op.BaseDilations())},
		dilations:     factors{"'window_dilations'", given(op.WindowDilations())},
		padding:       given(op.Padding()),
	}.positionsOver("each input", s, op.WindowDimensions())
	if err != nil {
		return nil, err
	}
	lanes := shapeFrom(op.WindowDimensions())
	return reducer{op.Body(), "'body'", "initial value", "input", op.InitValuesRange().Types(), op.InputsRange().Types(), lanes}.results(result)
}

// positionsOver is like [window.positions], for the attribute window_dimensions.
func (w window) positionsOver(of string, base shape, sizes []int64) (shape, error) {
	if err := cmp.Or(checkPerDim("'window_dimensions'", len(sizes), of, len(base)), factors{"'window_dimensions'", sizes}.check(len(base))); err != nil {
		return nil, err
	}
	return w.positions(base, shapeFrom(sizes))
}

func inferSelectAndScatter(op SelectAndScatterAdaptor) ([]types.Type, error) {
	operand, source := op.OperandValue(), op.SourceValue()
	s := shapeOf(operand.Type())
	windows, err := window{strides: factors{"'window_strides'", given(op.WindowStrides())}, padding: given(op.Padding())}.
		positionsOver("'operand'", s, given(op.WindowDimensions()))
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(
		checkShape("'source'", source.Type(), windows),
		checkSourceElem(source, operand),
		checkRank("'init_value'", op.InitValue(), 0),
		checkComparator("'select'", op.Select(), ir.RangeOf(operand)),
	); err != nil {
		return nil, err
	}
	return reducer{op.Scatter(), "'scatter'", "initial value", "'source'", []types.Type{op.InitValue().Type()}, []types.Type{source.Type()}, nil}.results(s)
}

// checkSourceElem lets floats differ in precision, as XLA does.
func checkSourceElem(source, operand *ir.Value) error {
	if types.IsFloat(elemOf(source)) && types.IsFloat(elemOf(operand)) {
		return nil
	}
	return checkSameElem("'source'", source.Type(), "'operand'", operand.Type())
}

// sharedShape returns what is known of the one shape of one or more values.
func sharedShape(kind string, values ir.Range) (shape, error) {
	if values.Len() == 0 {
		return nil, fmt.Errorf("expected at least one %s", kind)
	}
	s := shapeOf(values.At(0).Type())
	for i := 1; i < values.Len(); i++ {
		var err error
		if s, err = meetShapes(fmt.Sprintf("%s #%d", kind, i), shapeOf(values.At(i).Type()), "the earlier ones", s); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// A reducer is a region that takes some accumulators and as many items, and
// returns the next accumulators. It may work in wider types than the op's operands.
type reducer struct {
	region                    *ir.Region
	name, startKind, itemKind string
	starts, items             []types.Type
	// An accumulator may have some of these dimensions, to reduce many elements at once.
	lanes shape
}

// results returns a tensor of shape s for each accumulator. Until the region
// is built, these have the types that they start with.
func (r reducer) results(s shape) ([]types.Type, error) {
	if len(r.starts) != len(r.items) {
		return nil, fmt.Errorf("expected one %s for each %s, found %d for %d", r.startKind, r.itemKind, len(r.starts), len(r.items))
	}
	accumulators := r.starts
	args, returned, built := signatureOf(r.region)
	if built {
		if err := r.checkSignature(args, returned); err != nil {
			return nil, err
		}
		accumulators = returned.Types()
	}
	results := make([]types.Type, len(accumulators))
	for i, t := range accumulators {
		err := r.checkAccumulator(i, t)
		if err == nil {
			results[i], err = s.tensor(types.ElemOrSelf(t))
		}
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (r reducer) checkSignature(args, returned ir.Range) error {
	n := len(r.starts)
	if err := checkArity(r.name, args, 2*n, returned, n); err != nil {
		return err
	}
	for i, v := range returned.All() {
		t, item := v.Type(), args.At(n+i).Type()
		if !types.Is[types.TensorType](t) {
			return fmt.Errorf("expected result #%d of %s to be a ranked tensor, found %v", i, r.name, t)
		}
		if got := args.At(i).Type(); !compatible(got, t) {
			return fmt.Errorf("expected argument #%d of %s to have type %v, like its result #%d, found %v", i, r.name, t, i, got)
		}
		if !compatibleButForPrecision(item, t) {
			return fmt.Errorf("expected argument #%d of %s to have type %v, like its result #%d, found %v", n+i, r.name, t, i, item)
		}
	}
	return nil
}

func (r reducer) checkAccumulator(i int, t types.Type) error {
	elem := types.ElemOrSelf(t)
	switch start, item := types.ElemOrSelf(r.starts[i]), types.ElemOrSelf(r.items[i]); {
	case !promotable(start, elem):
		return fmt.Errorf("expected %s #%d to have elements that widen to %v, in which %s works, found %v", r.startKind, i, elem, r.name, start)
	case !promotable(item, elem):
		return fmt.Errorf("expected %s #%d to have elements that widen to %v, in which %s works, found %v", r.itemKind, i, elem, r.name, item)
	case !sameShape(r.starts[i], t):
		return fmt.Errorf("expected result #%d of %s to have the shape of %s #%d, which is a %v, found %v", i, r.name, r.startKind, i, r.starts[i], t)
	}
	rest := shapeOf(t)
	for _, d := range r.lanes {
		if len(rest) > 0 && rest[0].compatible(d) {
			rest = rest[1:]
		}
	}
	if len(rest) > 0 {
		return fmt.Errorf("expected %s #%d to have no dimensions but some of %v, found %v", r.startKind, i, r.lanes, t)
	}
	return nil
}

// promotable reports whether a reducer can accumulate elements of one type in
// another. Floats may narrow too, as XLA allows.
func promotable(from, to types.Type) bool {
	return widensTo(from, to) || types.IsFloat(from) && types.IsFloat(to)
}

// compatibleButForPrecision is like [compatible], but takes all floats as one type.
func compatibleButForPrecision(a, b types.Type) bool {
	floats := types.IsFloat(types.ElemOrSelf(a)) && types.IsFloat(types.ElemOrSelf(b))
	return compatible(a, b) || floats && sameShape(a, b)
}
