package vectormodel

import (
	"github.com/go-mlir/mlir/attrs"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A transfer moves a block of lanes between a vector and a memref or a tensor. Memory
// whose elements are vectors is seen as scalars, with more dimensions.
type transfer struct {
	lanes    place
	base     int // which operand
	index    []interp.Slot
	inner    []int64 // the shape of an element of the memory
	dims     []int   // the memory's dimension for each of the vector's, or -1 if it is broadcast
	clipped  []bool  // for each of the memory's dimensions, whether lanes past its end are left out
	lenient  bool    // all lanes outside the memory are left out
	mask     masking
	maskDims []int // the vector's dimension for each of the mask's
}

// newTransfer describes a transfer along the last dimensions. The indices follow the base.
func newTransfer(c *interp.Compiler, op *ir.Operation, base int, lanes, mask *ir.Value) *transfer {
	c.Borrows()
	t := &transfer{lanes: placeOf(c, lanes), base: base, index: c.Slots(op.OperandGroup(base + 1))}
	elem := op.Operand(base).Type().(types.Shaped).Elem()
	if v, ok := elem.(types.VectorType); ok {
		t.inner, elem = v.Shape(), v.Elem()
	}
	rank, outer := len(t.lanes.shape), len(t.lanes.shape)-len(t.inner)
	if elem != t.lanes.elem || outer < 0 || !slices.Equal(t.lanes.shape[outer:], t.inner) {
		interp.Fail(interp.Unsupported("it reinterprets the elements of %v", op.Operand(base).Type()))
	}
	for range t.inner {
		t.index = append(t.index, c.Literal(interp.Value{}))
	}
	t.dims, t.clipped = span(len(t.index)-rank, rank), make([]bool, len(t.index))
	_, isPermuted := op.Attr("permutation_map").(attrs.AffineMapAttr)
	if extra := rank - len(t.index); !isPermuted && extra > 0 && slices.Max(t.lanes.shape[:extra]) > 1 {
		interp.Fail(interp.Unsupported("its vector has more dimensions than its memref"))
	}
	t.mask, t.maskDims = maskOf(c, op, mask), span(0, rank)
	return t
}

// permute applies a permutation map. A mask's dimensions are in the memory's order.
func (t *transfer) permute(m affine.Map, inBounds []bool) *transfer {
	copy(t.dims, dimsOf(m))
	for i, known := range inBounds {
		if d := t.dims[i]; d >= 0 {
			t.clipped[d] = !known
		}
	}
	t.maskDims = slices.DeleteFunc(span(0, m.NumResults()), func(i int) bool { return t.dims[i] < 0 })
	slices.SortFunc(t.maskDims, func(i, j int) int { return t.dims[i] - t.dims[j] })
	return t
}

// scalars views memory that holds vectors as their lanes.
func (t *transfer) scalars(v *interp.View) *interp.View {
	if v.Elem() == t.lanes.elem {
		return v
	}
	one := v.As(t.lanes.elem, 0, t.inner)
	strides := slices.Concat(v.Strides, one.Strides)
	for d := range v.Strides {
		strides[d] *= one.Len()
	}
	return one.With(v.Offset*one.Len(), slices.Concat(v.Sizes, t.inner), strides)
}

// block returns the memory behind all the lanes, or nil if some are masked or outside it.
func (t *transfer) block(f *interp.Frame, memory *interp.View) *interp.View {
	if t.mask != nil {
		return nil
	}
	offset, strides := memory.Offset, make([]int64, len(t.dims))
	for d, s := range t.index {
		start, n := f.Int(s), int64(1)
		if i := slices.Index(t.dims, d); i >= 0 {
			n, strides[i] = t.lanes.shape[i], memory.Strides[d]
		}
		if start < 0 || start > memory.Sizes[d]-n {
			return nil
		}
		offset += start * memory.Strides[d]
	}
	return memory.With(offset, t.lanes.shape, strides)
}

// each visits the lanes of v that are moved, with their positions in v and in memory.
func (t *transfer) each(f *interp.Frame, v, memory *interp.View, visit func(lane, position int64)) {
	f.Spend(v.Len())
	mask, start := t.mask.get(f), f.Ints(t.index)
	if mask != nil {
		mask = spread(mask, v.Sizes, t.maskDims)
	}
	index := make([]int64, len(start))
lanes:
	for lane := range kernel.Each(v.Sizes) {
		copy(index, start)
		for i, d := range t.dims {
			if d >= 0 {
				index[d] += lane[i]
			}
		}
		for d, i := range index {
			if t.clipped[d] && max(i, start[d]) >= memory.Sizes[d] ||
				t.lenient && uint64(i) >= uint64(memory.Sizes[d]) {
				continue lanes
			}
		}
		if mask == nil || isOn(mask, mask.Position(lane...)) {
			visit(v.Position(lane...), memory.Position(index...))
		}
	}
}

// read takes the lanes that it leaves out from rest.
func (t *transfer) read(c *interp.Compiler, op *ir.Operation, rest func(*interp.Frame) *interp.View) interp.Step {
	base := c.Slot(op.Operand(t.base))
	return func(f *interp.Frame) {
		memory, v := t.scalars(f.View(base)), t.lanes.fresh(f)
		if block := t.block(f, memory); block != nil {
			v.CopyFrom(block)
			return
		}
		other := rest(f)
		v.CopyFrom(spread(other, v.Sizes, span(len(v.Sizes)-len(other.Sizes), len(other.Sizes))))
		t.each(f, v, memory, func(lane, position int64) { v.Store(lane, memory.Load(position)) })
	}
}

func (t *transfer) write(c *interp.Compiler, op *ir.Operation) interp.Step {
	return update(c, op, t.base, func(f *interp.Frame, memory *interp.View) {
		memory, v := t.scalars(memory), t.lanes.get(f)
		if block := t.block(f, memory); block != nil {
			f.Spend(v.Len() / 16)
			block.CopyFrom(v)
			return
		}
		t.each(f, v, memory, func(lane, position int64) { memory.Store(position, v.Load(lane)) })
	})
}

// update writes to an operand that is a memref, or a tensor that becomes the result.
func update(c *interp.Compiler, op *ir.Operation, base int, write func(*interp.Frame, *interp.View)) interp.Step {
	if op.NumResults() == 0 {
		memory := c.Slot(op.Operand(base))
		return func(f *interp.Frame) { write(f, f.View(memory)) }
	}
	dest, out := c.Destination(base), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		v := dest(f)
		write(f, v)
		f.SetView(out, v)
	}
}

func transferRead(c *interp.Compiler, op *ir.Operation) interp.Step {
	view := vector.TransferReadOp{Operation: op}
	t := newTransfer(c, op, 0, op.Result(0), view.Mask()).permute(view.PermutationMap(), view.InBounds())
	return t.read(c, op, placeOf(c, view.Padding()).get)
}

func transferWrite(c *interp.Compiler, op *ir.Operation) interp.Step {
	view := vector.TransferWriteOp{Operation: op}
	return newTransfer(c, op, 1, op.Operand(0), view.Mask()).permute(view.PermutationMap(), view.InBounds()).write(c,
		op)
}

// load may reach outside its memref, but nothing is known of what it finds there.
func load(c *interp.Compiler, op *ir.Operation) interp.Step {
	t := newTransfer(c, op, 0, op.Result(0), nil)
	t.lenient = true
	return t.read(c, op, func(f *interp.Frame) *interp.View {
		return interp.Splat(t.lanes.elem, nil, interp.Value{Poison: f.Poison()})
	})
}

func store(c *interp.Compiler, op *ir.Operation) interp.Step {
	return newTransfer(c, op, 1, op.Operand(0), nil).write(c, op)
}

func maskedLoad(c *interp.Compiler, op *ir.Operation) interp.Step {
	n := op.NumOperands()
	return newTransfer(c, op, 0, op.Result(0), op.Operand(n-2)).read(c, op, placeOf(c, op.Operand(n-1)).get)
}

func maskedStore(c *interp.Compiler, op *ir.Operation) interp.Step {
	n := op.NumOperands()
	return newTransfer(c, op, 0, op.Operand(n-1), op.Operand(n-2)).write(c, op)
}

func typeCast(c *interp.Compiler, op *ir.Operation) interp.Step {
	source, out, t := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), op.Result(0).Type().(types.MemRefType)
	sizes := t.Shape()
	return func(f *interp.Frame) { f.SetView(out, f.View(source).As(t.Elem(), 0, sizes)) }
}
