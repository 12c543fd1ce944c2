package stablehlo

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/types"
)

func inferFFT(op FFTAdaptor) ([]types.Type, error) {
	operand, kind, lengths := op.OperandValue(), op.FftType(), op.FftLength()
	s := shapeOf(operand.Type())
	switch n := len(lengths); {
	case n < 1 || n > 3:
		return nil, fmt.Errorf("expected 'fft_length' to have from 1 to 3 entries, found %d", n)
	case n > len(s):
		return nil, fmt.Errorf("expected 'operand' to have at least rank %d, for 'fft_length', found %d", n, len(s))
	case slices.Min(lengths) < 0:
		return nil, fmt.Errorf("expected no negative entry in 'fft_length', found %v", lengths)
	}
	elem, err := transformedElem(kind, elemOf(operand))
	if err != nil || kind == FFTForward || kind == FFTInverse {
		return single(operand.Type(), err)
	}
	// The spectrum of a real signal is symmetric, so half of it is kept.
	from, to := shapeFrom(lengths), shapeFrom(lengths)
	if last := &to[len(to)-1]; last.size > 0 {
		last.size = last.size/2 + 1
	}
	if kind == FFTInverseReal {
		from, to = to, from
	}
	batch := s[:len(s)-len(lengths)]
	if err := checkShape("'operand'", operand.Type(), slices.Concat(batch, from)); err != nil {
		return nil, fmt.Errorf("for 'fft_length' %v, %w", lengths, err)
	}
	return slices.Concat(batch, to).result(elem)
}

func transformedElem(kind FFTType, elem types.Type) (types.Type, error) {
	number, isComplex := elem.(types.ComplexType)
	switch {
	case kind == FFTReal && (elem == types.F32 || elem == types.F64):
		return types.Complex(elem), nil
	case kind == FFTReal:
		return nil, fmt.Errorf("expected 'operand' to have elements of type f32 or f64, found %v", elem)
	case !isComplex:
		return nil, fmt.Errorf("expected 'operand' to have complex elements, found %v", elem)
	case kind == FFTInverseReal:
		return number.Elem(), nil
	}
	return elem, nil
}
