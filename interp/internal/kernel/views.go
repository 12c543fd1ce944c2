package kernel

import (
	"iter"
	"slices"

	"github.com/go-mlir/mlir/interp"
)

// IsSplat reports whether all of v's elements are at one position.
func IsSplat(v *interp.View) bool {
	for i, stride := range v.Strides {
		if stride != 0 && v.Sizes[i] > 1 {
			return false
		}
	}
	return true
}

// Each ranges over every index within sizes, in row-major order. It reuses the slice.
func Each(sizes []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) { each(sizes, yield) }
}

//go:noinline
func each(sizes []int64, yield func([]int64) bool) {
	index := make([]int64, len(sizes))
	for more := !slices.ContainsFunc(sizes, func(n int64) bool { return n <= 0 }); more && yield(index); {
		more = Next(index, sizes) >= 0
	}
}

// Next moves index on, and returns the dimension that grew, or -1 after the last index.
func Next(index, sizes []int64) int {
	dim := len(index) - 1
	for ; dim >= 0; dim-- {
		if index[dim]++; index[dim] < sizes[dim] {
			break
		}
		index[dim] = 0
	}
	return dim
}

// Permuted returns the view whose dimension i is v's dimension perm[i].
func Permuted(v *interp.View, perm []int64) *interp.View {
	sizes, strides := make([]int64, len(perm)), make([]int64, len(perm))
	for i, from := range perm {
		sizes[i], strides[i] = v.Sizes[from], v.Strides[from]
	}
	return v.With(v.Offset, sizes, strides)
}

// Slice returns the view of a part of v, and fails if that is not all within v.
func Slice(v *interp.View, offsets, sizes, strides []int64) *interp.View {
	offset, steps := v.Offset, make([]int64, len(sizes))
	isEmpty := slices.Contains(sizes, 0)
	for dim, n := range sizes {
		first, stride, whole := offsets[dim], strides[dim], v.Sizes[dim]
		room := whole - 1 - first
		if stride < 0 {
			room = first
		}
		if n < 0 || !isEmpty && (first < 0 || first >= whole ||
			stride != 0 && uint64(n-1) > uint64(room)/uint64(max(stride, -stride))) {
			interp.Fail(interp.Undefined(
				"a slice at %d, of size %d and stride %d, is out of bounds in dimension %d, of size %d",
				first, n, stride, dim, whole))
		}
		offset, steps[dim] = offset+first*v.Strides[dim], stride*v.Strides[dim]
	}
	return v.With(offset, sizes, steps)
}

// Reshaped returns v's elements, in row-major order, with other sizes. It shares v's memory if it can.
func Reshaped(f *interp.Frame, v *interp.View, sizes []int64) *interp.View {
	strides := make([]int64, len(sizes))
	if !IsSplat(v) {
		v, strides = f.Packed(v), interp.PackedStrides(sizes)
	}
	out := v.With(v.Offset, sizes, strides)
	if out.Len() != v.Len() {
		interp.Fail(interp.Undefined("elements of sizes %v cannot take the sizes %v", v.Sizes, sizes))
	}
	return out
}
