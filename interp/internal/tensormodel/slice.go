package tensormodel

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// slicer returns the way to view the part of a tensor that op names, without the dropped dimensions.
func slicer(c *interp.Compiler, s dialect.Slice, dropped []bool) func(*interp.Frame, *interp.View) *interp.View {
	offsets, sizes, strides := c.Mixed(s.Offsets...), c.Mixed(s.Sizes...), c.Mixed(s.Strides...)
	drops := slices.Contains(dropped, true)
	return func(f *interp.Frame, whole *interp.View) *interp.View {
		v := kernel.Slice(whole, f.Ints(offsets), f.Ints(sizes), f.Ints(strides))
		if !drops {
			return v
		}
		return v.With(v.Offset, kept(v.Sizes, dropped), kept(v.Strides, dropped))
	}
}

func kept(list []int64, dropped []bool) []int64 {
	rest := make([]int64, 0, len(list))
	for i, n := range list {
		if !dropped[i] {
			rest = append(rest, n)
		}
	}
	return rest
}

func extractSlice(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	view := tensor.ExtractSliceOp{Operation: op}
	source, out, part := c.Slot(op.Operand(0)), resultOf(c, op), slicer(c, view.Slice(), view.DroppedDims())
	return func(f *interp.Frame) { out.set(f, f.Clone(part(f, f.View(source)))) }
}

// insertSlice also serves the parallel form, whose destination its loop has made private.
func insertSlice(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	view := tensor.InsertSliceOp{Operation: op}
	source, part := c.Slot(op.Operand(0)), slicer(c, view.Slice(), view.DroppedDims())
	write := func(f *interp.Frame, whole *interp.View) {
		place := part(f, whole)
		f.Spend(place.Len() / 16)
		place.CopyFrom(f.View(source))
	}
	if op.NumResults() == 0 {
		dest := c.Slot(op.Operand(1))
		return func(f *interp.Frame) { write(f, f.View(dest)) }
	}
	dest, out := c.Destination(1), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		v := dest(f)
		write(f, v)
		f.SetView(out, v)
	}
}

// isUniform reports whether a region yields the same for every index.
func isUniform(r *ir.Region) bool {
	for arg := range r.Entry().ArgumentRange().Values() {
		for range arg.Uses() {
			return false
		}
	}
	for op := range r.Entry().Ops() {
		if !op.Has(ir.Terminator) && !dialect.IsEffectFree(op) {
			return false
		}
	}
	return true
}

func pad(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	view := tensor.PadOp{Operation: op}
	source, out, body, uniform := c.Slot(op.Operand(0)), resultOf(c, op), c.Region(op.Region(0)),
		isUniform(op.Region(0))
	lows := c.Mixed(dialect.JoinMixed(view.StaticLow(), view.LowRange())...)
	highs := c.Mixed(dialect.JoinMixed(view.StaticHigh(), view.HighRange())...)
	return func(f *interp.Frame) {
		v, low, sizes := f.View(source), f.Ints(lows), f.Ints(highs)
		for d, high := range sizes {
			if low[d] < 0 || high < 0 {
				interp.Fail(interp.Undefined("it pads dimension %d by %d and %d", d, low[d], high))
			}
			sizes[d] = min(low[d], 1<<60) + v.Sizes[d] + min(high, 1<<60)
		}
		padded := f.NewArray(v.Elem(), sizes)
		switch {
		case padded.Len() == v.Len():
		case uniform:
			padded.Fill(elementAt(f, body, low))
		default:
			for index := range kernel.Each(sizes) {
				for d, i := range index {
					if i < low[d] || i >= low[d]+v.Sizes[d] {
						padded.Store(padded.Position(index...), elementAt(f, body, index))
						break
					}
				}
			}
		}
		if v.Len() > 0 {
			padded.With(padded.Position(low...), v.Sizes, padded.Strides).CopyFrom(v)
		}
		out.set(f, padded)
	}
}

func concat(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	inputs, out, d := c.Slots(op.OperandRange()), resultOf(c, op), tensor.ConcatOp{Operation: op}.Dim()
	return func(f *interp.Frame) {
		first := f.View(inputs[0])
		sizes := slices.Clone(first.Sizes)
		for _, s := range inputs[1:] {
			next := f.View(s).Sizes
			if !slices.Equal(next[:d], sizes[:d]) || !slices.Equal(next[d+1:], sizes[d+1:]) {
				interp.Fail(interp.Undefined("it joins the sizes %v and %v along dimension %d", first.Sizes, next, d))
			}
			sizes[d] += next[d]
		}
		joined, offset := f.NewArray(first.Elem(), sizes), int64(0)
		for _, s := range inputs {
			v := f.View(s)
			joined.With(offset, v.Sizes, joined.Strides).CopyFrom(v)
			offset += v.Sizes[d] * joined.Strides[d]
		}
		out.set(f, joined)
	}
}

// A selection is the slices of a tensor that a gather or a scatter names.
type selection struct {
	starts []int64      // the position of each
	first  *interp.View // their sizes and strides
	sizes  []int64      // of the tensor that lists them all
}

func selectSlices(f *interp.Frame, whole, indices *interp.View, dims []int64, listRank int, unique bool) selection {
	batch, n := indices.Sizes[:len(indices.Sizes)-1], indices.Sizes[len(indices.Sizes)-1]
	if n != int64(len(dims)) {
		interp.Fail(interp.Undefined("it has %d coordinates for %d dimensions", n, len(dims)))
	}
	sizes, dropped := slices.Clone(whole.Sizes), make([]bool, len(whole.Sizes))
	for _, d := range dims {
		sizes[d], dropped[d] = 1, listRank < len(batch)+len(sizes)
	}
	s := selection{first: whole.With(0, sizes, whole.Strides), sizes: slices.Concat(batch, kept(sizes, dropped))}
	points := slices.Collect(slices.Chunk(integers(f, indices), len(dims)))
	for _, point := range points {
		start := whole.Offset
		for i, d := range dims {
			start += whole.With(0, whole.Sizes[d:d+1], whole.Strides[d:d+1]).Position(point[i])
		}
		s.starts = append(s.starts, start)
	}
	if unique {
		slices.SortFunc(points, slices.Compare)
		for i := 1; i < len(points); i++ {
			if slices.Equal(points[i-1], points[i]) {
				interp.Fail(interp.Undefined("the coordinates %v are not unique", points[i]))
			}
		}
	}
	return s
}

// pair returns the i'th slice, and its place in the packed list.
func (s selection) pair(i int, list *interp.View) (slice, entry *interp.View) {
	sizes := s.first.Sizes
	return s.first.With(s.starts[i], sizes, s.first.Strides),
		list.With(list.Offset+int64(i)*s.first.Len(), sizes, interp.PackedStrides(sizes))
}

func gather(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	view := tensor.GatherOp{Operation: op}
	in, out, dims, unique := c.Slots(op.OperandRange()), resultOf(c, op), view.GatherDims(), view.Unique()
	return func(f *interp.Frame) {
		s := selectSlices(f, f.View(in[0]), f.View(in[1]), dims, out.typ.Rank(), unique)
		list := f.NewArray(out.typ.Elem(), s.sizes)
		for i := range s.starts {
			slice, entry := s.pair(i, list)
			entry.CopyFrom(slice)
		}
		out.set(f, list)
	}
}

func scatter(c *interp.Compiler, op *ir.Operation) interp.Step {
	in, dest, out := c.Slots(op.OperandRange()), c.Destination(1), resultOf(c, op)
	dims, listRank := tensor.ScatterOp{Operation: op}.ScatterDims(), op.Operand(0).Type().(types.Shaped).Rank()
	return func(f *interp.Frame) {
		whole, list := dest(f), f.Packed(f.View(in[0]))
		s := selectSlices(f, whole, f.View(in[2]), dims, listRank, true)
		if !slices.Equal(s.sizes, list.Sizes) {
			interp.Fail(interp.Undefined("it scatters elements of sizes %v to places of sizes %v", list.Sizes, s.sizes))
		}
		f.Spend(list.Len() / 16)
		for i := range s.starts {
			slice, entry := s.pair(i, list)
			slice.CopyFrom(entry)
		}
		out.set(f, whole)
	}
}
