package hlomodel

import (
	"slices"

	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// givenSizes returns the sizes in the i'th operand, or the static ones if the op lacks that.
func givenSizes(in []*interp.View, i int, static []int64) []int64 {
	if i < len(in) {
		return indicesOf(in[i])
	}
	return slices.Clone(static)
}

func iotaAlong(op *ir.Operation) formula {
	dim, static, elem := hloattr.Get[int64](op, "iota_dimension"), shapeOf(op.Result(0)), elemOf(op.Result(0))
	toElem := castOf(types.I64, elem)
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		sizes := givenSizes(in, 0, static)
		line, strides := f.NewArray(types.I64, sizes[dim:dim+1]), make([]int64, len(sizes))
		for i := range line.Len() {
			line.Store(i, interp.Value{Bits: uint64(i)})
		}
		strides[dim] = 1
		return toElem(f, line).With(0, sizes, strides)
	}
}

func reshape(op *ir.Operation) formula {
	static := shapeOf(op.Result(0))
	bounded := slices.Index(static, types.Dynamic)
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		sizes := givenSizes(in, 1, static)
		if len(in) == 1 && bounded >= 0 {
			n := in[0].Len()
			for _, size := range static {
				n /= max(size, 1)
			}
			sizes[bounded] = n
		}
		return kernel.Reshaped(f, in[0], sizes)
	}
}

func broadcast(op *ir.Operation) formula {
	added := hloattr.List(op, "broadcast_sizes")
	return func(_ *interp.Frame, in []*interp.View) *interp.View {
		v := in[0]
		return v.With(v.Offset, slices.Concat(added, v.Sizes), append(make([]int64, len(added)), v.Strides...))
	}
}

func broadcastInDim(op *ir.Operation) formula {
	dims, static := hloattr.List(op, "broadcast_dimensions"), shapeOf(op.Result(0))
	return func(_ *interp.Frame, in []*interp.View) *interp.View {
		v, sizes, strides := in[0], givenSizes(in, 1, static), make([]int64, len(static))
		for i, dim := range dims {
			if sizes[dim] == types.Dynamic {
				sizes[dim] = v.Sizes[i]
			}
			if v.Sizes[i] == sizes[dim] {
				strides[dim] = v.Strides[i]
			} else if v.Sizes[i] != 1 {
				interp.Fail(interp.Undefined("dimension %d, of size %d, cannot grow to %d", i, v.Sizes[i], sizes[dim]))
			}
		}
		return v.With(v.Offset, sizes, strides)
	}
}

func transpose(op *ir.Operation) formula {
	perm := hloattr.List(op, "permutation")
	return func(_ *interp.Frame, in []*interp.View) *interp.View { return kernel.Permuted(in[0], perm) }
}

func reverse(op *ir.Operation) formula {
	dims := hloattr.List(op, "dimensions")
	return func(_ *interp.Frame, in []*interp.View) *interp.View { return reversed(in[0], dims) }
}

func reversed(v *interp.View, dims []int64) *interp.View {
	offset, strides := v.Offset, slices.Clone(v.Strides)
	for _, dim := range dims {
		offset += max(v.Sizes[dim]-1, 0) * strides[dim]
		strides[dim] = -strides[dim]
	}
	return v.With(offset, v.Sizes, strides)
}

func concatenate(op *ir.Operation) formula {
	dim := hloattr.Get[int64](op, "dimension")
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		sizes := slices.Clone(in[0].Sizes)
		for _, v := range in[1:] {
			sizes[dim] += v.Sizes[dim]
		}
		out, at := f.NewArray(in[0].Elem(), sizes), int64(0)
		for _, v := range in {
			part := slices.Clone(sizes)
			part[dim] = v.Sizes[dim]
			out.With(at*out.Strides[dim], part, out.Strides).CopyFrom(v)
			at += part[dim]
		}
		return out
	}
}

func pad(op *ir.Operation) formula {
	low, high := hloattr.List(op, "edge_padding_low"), hloattr.List(op, "edge_padding_high")
	interior := hloattr.List(op, "interior_padding")
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		steps := givenSizes(in, 4, interior)
		for i := range steps {
			steps[i]++
		}
		return padded(f, in[0], only(in[1]), givenSizes(in, 2, low), givenSizes(in, 3, high), steps)
	}
}

// padded spreads v's elements so many steps apart, and adds to its edges or cuts from them.
func padded(f *interp.Frame, v *interp.View, fill interp.Value, low, high, steps []int64) *interp.View {
	rank, changes := len(v.Sizes), false
	sizes, skipped, kept, starts := make([]int64, rank), make([]int64, rank), make([]int64, rank), make([]int64, rank)
	for i, n := range v.Sizes {
		step := steps[i]
		if step < 1 || n > 1 && step > farthest/n {
			interp.Fail(interp.Undefined("dimension %d cannot have an interior padding of %d", i, step-1))
		}
		sizes[i] = low[i] + max((n-1)*step+1, 0) + high[i]
		skipped[i] = divideUp(max(-low[i], 0), step)
		kept[i] = max(n-skipped[i]-divideUp(max(-high[i], 0), step), 0)
		starts[i] = low[i] + skipped[i]*step
		changes = changes || low[i] != 0 || high[i] != 0 || step != 1
	}
	if !changes {
		return v
	}
	out := f.NewArray(v.Elem(), sizes)
	out.Fill(fill)
	kernel.Slice(out, starts, kept, steps).CopyFrom(kernel.Slice(v, skipped, kept, ones(rank)))
	return out
}

// divideUp is for an n that is not negative.
func divideUp(n, by int64) int64 { return n/by + min(n%by, 1) }

func slice(op *ir.Operation) formula {
	first, limits, steps := hloattr.List(op, "start_indices"), hloattr.List(op, "limit_indices"),
		hloattr.List(op, "strides")
	return func(_ *interp.Frame, in []*interp.View) *interp.View {
		starts, sizes, strides := givenSizes(in, 1, first), givenSizes(in, 2, limits), givenSizes(in, 3, steps)
		for i, limit := range sizes {
			if strides[i] < 1 || limit < starts[i] {
				interp.Fail(interp.Undefined("dimension %d has no slice from %d to %d by %d",
					i, starts[i], limit, strides[i]))
			}
			sizes[i] = divideUp(limit-starts[i], strides[i])
		}
		return kernel.Slice(in[0], starts, sizes, strides)
	}
}

// clampedSlice returns the part of v with those sizes that starts nearest to an index.
func clampedSlice(v *interp.View, index []*interp.View, sizes []int64) *interp.View {
	starts := make([]int64, len(index))
	for i, n := range index {
		starts[i] = max(min(indexAt(n, n.Offset), v.Sizes[i]-sizes[i]), 0)
	}
	return kernel.Slice(v, starts, sizes, ones(len(sizes)))
}

func dynamicSlice(op *ir.Operation) formula {
	sizes := hloattr.List(op, "slice_sizes")
	return func(_ *interp.Frame, in []*interp.View) *interp.View { return clampedSlice(in[0], in[1:], sizes) }
}

func dynamicUpdateSlice(c *interp.Compiler, op *ir.Operation) interp.Step {
	destination, rest, result := c.Destination(0), c.Slots(op.OperandRange().From(1)), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		out, in := destination(f), viewsAt(f, rest)
		f.Spend(in[0].Len() / 16)
		clampedSlice(out, in[1:], in[0].Sizes).CopyFrom(in[0])
		f.SetView(result, out)
	}
}

func getDimensionSize(op *ir.Operation) formula {
	dim := hloattr.Get[int64](op, "dimension")
	return func(_ *interp.Frame, in []*interp.View) *interp.View {
		return interp.Splat(types.I32, nil, scalar.IntOf(32, in[0].Sizes[dim]))
	}
}

// setDimensionSize cuts a dimension short, or lengthens it with zeros.
func setDimensionSize(op *ir.Operation) formula {
	dim := hloattr.Get[int64](op, "dimension")
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		v, rank := in[0], len(in[0].Sizes)
		high := make([]int64, rank)
		high[dim] = indexAt(in[1], in[1].Offset) - v.Sizes[dim]
		return padded(f, v, zeroOf(v.Elem()), make([]int64, rank), high, ones(rank))
	}
}
