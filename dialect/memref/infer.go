package memref

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/types"
)

func stridesOf(t types.MemRefType) (strides []int64, offset int64, err error) {
	strides, offset, ok := t.Strides()
	if !ok {
		return nil, 0, fmt.Errorf("expected a strided layout, found %v", t)
	}
	return slices.Clone(strides), offset, nil
}

func viewOf(t types.MemRefType, shape, strides []int64, offset int64) (types.MemRefType, error) {
	return types.NewMemRef(shape, t.Elem(), attrs.StridedLayout(strides, offset), t.MemorySpace())
}

// hasIdentityLayout also sees through a strided layout that is the identity map.
func hasIdentityLayout(t types.MemRefType) bool {
	return t.Layout() == nil || t.Layout().AffineMap().IsIdentity()
}

// SubViewType returns the type of a slice of source, with all its dimensions.
func SubViewType(source types.MemRefType, part dialect.Slice) (types.MemRefType, error) {
	strides, offset, err := stridesOf(source)
	if err = cmp.Or(err, shapes.CheckSlice(source, part)); err != nil {
		return types.MemRefType{}, err
	}
	offsets, steps := shapes.Static(part.Offsets), shapes.Static(part.Strides)
	for i, stride := range strides {
		offset = types.AddSizes(offset, types.MulSizes(offsets[i], stride))
		strides[i] = types.MulSizes(stride, steps[i])
	}
	return viewOf(source, shapes.Static(part.Sizes), strides, offset)
}

// ReduceRank returns t without those dimensions of size 1 that shape lacks. Where
// there is a choice, it keeps the earlier ones.
func ReduceRank(t types.MemRefType, shape []int64) (types.MemRefType, error) {
	dropped, ok := shapes.DroppedDims(t.Shape(), shape)
	if !ok {
		return types.MemRefType{}, fmt.Errorf("cannot reduce %v to the sizes %s", t, shapes.Text(shape))
	}
	if len(shape) == t.Rank() {
		return t, nil
	}
	strides, offset, err := stridesOf(t)
	if err != nil {
		return types.MemRefType{}, err
	}
	return viewOf(t, shape, shapes.Kept(strides, dropped), offset)
}

// droppedDims marks the dimensions of size 1 that full has and reduced lacks.
// Strides tell which those are, if some remain.
func droppedDims(full, reduced types.MemRefType) (dropped []bool, ok bool) {
	strides, _, _ := full.Strides()
	kept, _, _ := reduced.Strides()
	surplus := map[int64]int{}
	for _, stride := range strides {
		surplus[stride]++
	}
	for _, stride := range kept {
		surplus[stride]--
	}
	dropped, rank := make([]bool, full.Rank()), full.Rank()
	for i, stride := range strides {
		if full.Dim(i) == 1 && surplus[stride] > 0 && rank > reduced.Rank() {
			surplus[stride]--
			dropped[i], rank = true, rank-1
		}
	}
	return dropped, slices.Equal(shapes.Kept(strides, dropped), kept)
}

func checkUnitDims(expanded []int64, groups [][]int) error {
	if len(groups) == 0 && slices.ContainsFunc(expanded, func(n int64) bool { return n != 1 }) {
		return fmt.Errorf("expected only sizes of 1 opposite rank 0, found %s", shapes.Text(expanded))
	}
	return nil
}

// CollapsedType returns the type of source with each group of dimensions made
// one. It fails if a group is known to have gaps in memory.
func CollapsedType(source types.MemRefType, groups [][]int) (types.MemRefType, error) {
	shape, err := shapes.Collapse(source.Shape(), groups)
	if err = cmp.Or(err, checkUnitDims(source.Shape(), groups)); err != nil {
		return types.MemRefType{}, err
	}
	if hasIdentityLayout(source) {
		return types.NewMemRef(shape, source.Elem(), nil, source.MemorySpace())
	}
	from, offset, err := stridesOf(source)
	if err != nil {
		return types.MemRefType{}, err
	}
	strides := make([]int64, len(groups))
	for i, group := range groups {
		// The stride of a dimension of size 1 means nothing, and a dynamic size may be 1.
		first, last := group[0], group[len(group)-1]
		inner := last
		for inner > first && source.Dim(inner) == 1 {
			inner--
		}
		if strides[i] = from[inner]; inner > first && source.Dim(inner) == types.Dynamic {
			strides[i] = types.Dynamic
		}
		for d, span := last, strides[i]; d > first; d-- {
			if span = types.MulSizes(span, source.Dim(d)); source.Dim(d-1) != 1 && !shapes.Agree(span, from[d-1]) {
				return types.MemRefType{}, fmt.Errorf("cannot collapse dimensions %d and %d of %v, which are not contiguous", d-1, d, source)
			}
		}
	}
	return viewOf(source, shape, strides, offset)
}

// ExpandedType returns the type of source with each dimension split into a group
// of those of shape.
func ExpandedType(source types.MemRefType, groups [][]int, shape []int64) (types.MemRefType, error) {
	if err := cmp.Or(shapes.VerifyGroups(shape, source.Shape(), groups), checkUnitDims(shape, groups)); err != nil {
		return types.MemRefType{}, err
	}
	if hasIdentityLayout(source) {
		return types.NewMemRef(shape, source.Elem(), nil, source.MemorySpace())
	}
	from, offset, err := stridesOf(source)
	if err != nil {
		return types.MemRefType{}, err
	}
	strides := slices.Repeat([]int64{1}, len(shape))
	for i, group := range groups {
		for _, d := range slices.Backward(group) {
			strides[d], from[i] = from[i], types.MulSizes(from[i], shape[d])
		}
	}
	return viewOf(source, shape, strides, offset)
}

// TransposedType returns the type of source with its dimensions permuted.
func TransposedType(source types.MemRefType, permutation affine.Map) (types.MemRefType, error) {
	if permutation == (affine.Map{}) || !permutation.IsPermutation() || permutation.NumDims() != source.Rank() {
		return types.MemRefType{}, fmt.Errorf("expected a permutation of %d dimensions, found %v", source.Rank(), permutation)
	}
	from, offset, err := stridesOf(source)
	if err != nil {
		return types.MemRefType{}, err
	}
	shape, strides := make([]int64, len(from)), make([]int64, len(from))
	for i := range from {
		d, _ := permutation.Result(i).Dim()
		shape[i], strides[i] = source.Dim(d), from[d]
	}
	return viewOf(source, shape, strides, offset)
}

// CanCast reports whether [Cast] can take one type to the other.
func CanCast(from, to types.Type) bool {
	if !types.IsMemRef(from) || !types.IsMemRef(to) || types.ElemOrSelf(from) != types.ElemOrSelf(to) ||
		types.MemorySpaceOf(from) != types.MemorySpaceOf(to) || !types.CompatibleShapes(from, to) {
		return false
	}
	a, aRanked := from.(types.MemRefType)
	b, bRanked := to.(types.MemRefType)
	if !aRanked || !bRanked || a.Layout() == b.Layout() {
		return aRanked || bRanked
	}
	aStrides, aOffset, aOK := a.Strides()
	bStrides, bOffset, bOK := b.Strides()
	return aOK && bOK && shapes.Agree(aOffset, bOffset) && slices.EqualFunc(aStrides, bStrides, shapes.Agree)
}
