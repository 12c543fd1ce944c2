package stablehlo

import (
	"cmp"
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var sliceHooks = dialect.Hooks{
	dialect.Infer(inferSlice),
	dialect.Infer(inferDynamicSlice),
	dialect.Infer(inferDynamicUpdateSlice),
	dialect.Verify(verifyRealDynamicSlice),
	dialect.CompatibleResults(sameValues).For(qualify("slice", "dynamic_slice", "dynamic_update_slice")...),
}

// holds reports whether d can be as large as size.
func (d dim) holds(size int64) bool { return d.limit() == types.Dynamic || size <= d.limit() }

func inferSlice(op SliceAdaptor) ([]types.Type, error) {
	s := shapeOf(op.Operand(0).Type())
	starts, limits, strides := op.StartIndices(), op.LimitIndices(), op.Strides()
	if err := cmp.Or(
		checkPerDim("'start_indices'", len(starts), "'operand'", len(s)),
		checkPerDim("'limit_indices'", len(limits), "'operand'", len(s)),
		checkPerDim("'strides'", len(strides), "'operand'", len(s)),
	); err != nil {
		return nil, err
	}
	for i, d := range s {
		start, limit, stride := starts[i], limits[i], strides[i]
		switch {
		case !d.holds(limit):
			return nil, fmt.Errorf("expected the limit in dimension %d of 'operand' to be at most %d, found %d", i, d.limit(), limit)
		case start < 0 || start > limit:
			return nil, fmt.Errorf("expected the start in dimension %d of 'operand' to be from 0 to the limit %d, found %d", i, limit, start)
		case stride <= 0:
			return nil, fmt.Errorf("expected the stride in dimension %d of 'operand' to be positive, found %d", i, stride)
		}
		s[i] = sized((limit-start)/stride + min((limit-start)%stride, 1))
	}
	return s.result(elemOf(op.Operand(0)))
}

// checkStarts checks that there is a start index for each dimension, and that they share a type.
func checkStarts(starts ir.Range, rank int) error {
	for i, v := range starts.All() {
		if want := elemOf(starts.First()); elemOf(v) != want {
			return fmt.Errorf("expected start index #%d to be of type %v, like the first, found %v", i, want, elemOf(v))
		}
	}
	return checkPerDim("'start_indices'", starts.Len(), "'operand'", rank)
}

func inferDynamicSlice(op DynamicSliceAdaptor) ([]types.Type, error) {
	s, sizes := shapeOf(op.Operand(0).Type()), op.SliceSizes()
	if err := cmp.Or(
		checkStarts(op.StartIndicesRange(), len(s)),
		checkPerDim("'slice_sizes'", len(sizes), "'operand'", len(s)),
		checkNoneNegative("'slice_sizes'", sizes),
	); err != nil {
		return nil, err
	}
	for i, d := range s {
		if !d.holds(sizes[i]) {
			return nil, fmt.Errorf("expected the slice of dimension %d of 'operand' to be at most %d long, found %d", i, d.limit(), sizes[i])
		}
	}
	return shapeFrom(sizes).result(elemOf(op.Operand(0)))
}

func inferDynamicUpdateSlice(op DynamicUpdateSliceAdaptor) ([]types.Type, error) {
	t := op.Operand(0).Type()
	s := shapeOf(t)
	if err := cmp.Or(
		checkRank("'update'", op.Update(), len(s)),
		checkEqualElem("'update'", op.Update().Type(), "'operand'", t),
		checkStarts(op.StartIndicesRange(), len(s)),
	); err != nil {
		return nil, err
	}
	for i, d := range shapeOf(op.Update().Type()) {
		if d.isStatic() && !s[i].holds(d.size) {
			return nil, fmt.Errorf("expected dimension %d of 'update' to be at most %d, to fit in 'operand', found %v", i, s[i].limit(), d)
		}
	}
	return []types.Type{t}, nil
}

func verifyRealDynamicSlice(op RealDynamicSliceOp) error {
	rank := rankOf(op.Operand(0))
	_, errStart := indexList("'start_indices'", op.StartIndices(), "'operand'", rank)
	_, errLimit := indexList("'limit_indices'", op.LimitIndices(), "'operand'", rank)
	_, errStride := indexList("'strides'", op.Strides(), "'operand'", rank)
	return cmp.Or(errStart, errLimit, errStride,
		checkRank("the result", op.Result(0), rank),
		checkEqualElem("the result", op.Result(0).Type(), "'operand'", op.Operand(0).Type()))
}
