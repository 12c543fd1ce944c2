package tensor

import (
	"errors"
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/types"
)

// resized is like WithShape, but returns an error for a bad size.
func resized(t types.TensorType, shape []int64) (types.TensorType, error) {
	result, err := types.NewTensor(shape, t.Elem())
	if err != nil || t.Encoding() == nil {
		return result, err
	}
	return result.WithEncoding(t.Encoding()), nil
}

// CanCast reports whether [Cast] can take one type to the other.
func CanCast(from, to types.Type) bool {
	return types.IsTensor(from) && types.IsTensor(to) && types.ElemOrSelf(from) == types.ElemOrSelf(to) && types.CompatibleShapes(from, to)
}

// SliceType returns the type of a slice of source, with all its dimensions.
func SliceType(source types.TensorType, part dialect.Slice) (types.TensorType, error) {
	if err := shapes.CheckSlice(source, part); err != nil {
		return types.TensorType{}, err
	}
	return resized(source, shapes.Static(part.Sizes))
}

// CollapsedType returns the type of source with each group of dimensions made
// one. It has no encoding.
func CollapsedType(source types.TensorType, groups [][]int) (types.TensorType, error) {
	shape, err := shapes.Collapse(source.Shape(), groups)
	if err != nil {
		return types.TensorType{}, err
	}
	return types.NewTensor(shape, source.Elem())
}

// PaddedType returns the type of source with that much added before and after
// each dimension.
func PaddedType(source types.TensorType, low, high []dialect.Mixed) (types.TensorType, error) {
	if len(low) != source.Rank() || len(high) != source.Rank() {
		return types.TensorType{}, fmt.Errorf("expected %d low and high paddings, found %d and %d", source.Rank(), len(low), len(high))
	}
	shape, after := shapes.Static(low), shapes.Static(high)
	for i, before := range shape {
		shape[i] = types.AddSizes(types.AddSizes(before, source.Dim(i)), after[i])
	}
	return types.NewTensor(shape, source.Elem())
}

// ConcatType returns the type of the inputs joined along dim.
func ConcatType(dim int, inputs []types.Type) (types.TensorType, error) {
	if len(inputs) == 0 {
		return types.TensorType{}, errors.New("expected at least one input")
	}
	first, ok := inputs[0].(types.TensorType)
	if !ok || dim < 0 || dim >= first.Rank() {
		return types.TensorType{}, fmt.Errorf("expected a tensor that has a dimension %d, found %v", dim, inputs[0])
	}
	shape := append([]int64(nil), first.Shape()...)
	for _, input := range inputs[1:] {
		t, ok := input.(types.TensorType)
		if !ok || t.Rank() != first.Rank() || t.Elem() != first.Elem() {
			return types.TensorType{}, fmt.Errorf("expected %v to have the rank and element type of %v", input, first)
		}
		for i, n := range t.Shape() {
			switch {
			case i == dim:
				shape[i] = types.AddSizes(shape[i], n)
			case !shapes.Agree(shape[i], n):
				return types.TensorType{}, fmt.Errorf("expected the size %d in dimension %d of each input, found %v", shape[i], i, t)
			case n != types.Dynamic:
				shape[i] = n
			}
		}
	}
	return types.NewTensor(shape, first.Elem())
}
