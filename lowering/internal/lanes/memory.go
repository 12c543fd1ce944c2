package lanes

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A block is the part of a memref that an op moves to or from a vector.
type block struct {
	memory, lanes *ir.Value
	start         values
	mask, rest    *ir.Value // rest gives the lanes that are not read
	dims          []int     // the memory's dimension for each of the vector's, or -1
	inBounds      []bool    // nil if all are
}

func blockOf(op *ir.Operation) (b block) {
	x, base := op.OperandRange().Slice(), 0
	switch last := len(x) - 1; op.Name() {
	case "vector.store":
		base, b.lanes = 1, x[0]
	case "vector.maskedstore":
		b.mask, b.lanes = x[last-1], x[last]
	case "vector.maskedload":
		b.mask, b.rest = x[last-1], x[last]
	case "vector.transfer_read":
		view := vector.TransferReadOp{Operation: op}
		b.mask, b.rest, b.inBounds = view.Mask(), view.Padding(), view.InBounds()
	case "vector.transfer_write":
		base, b.lanes, b.mask = 1, x[0], op.OperandGroup(3).First()
		b.inBounds = vector.TransferWriteOp{Operation: op}.InBounds()
	}
	if b.memory, b.start = x[base], op.OperandGroup(base+1).Slice(); b.lanes == nil {
		b.lanes = op.Result(0)
	}
	if m, ok := op.Attr("permutation_map").(attrs.AffineMapAttr); ok {
		for result := range m.AffineMap().Results() {
			d, ok := result.Dim()
			if !ok {
				d = -1
			}
			b.dims = append(b.dims, d)
		}
		return b
	}
	rank := len(shapeOf(b.lanes))
	if inner, ok := elemOf(b.memory).(types.VectorType); ok {
		rank -= inner.Rank()
	}
	for i := range rank {
		b.dims = append(b.dims, max(len(b.start)-rank+i, -1))
	}
	return b
}

// isRow reports whether one instruction can move the block.
func (b block) isRow() bool {
	t := b.lanes.Type().(types.VectorType)
	strides, _, ok := b.memory.Type().(types.MemRefType).Strides()
	last := len(strides) - 1
	return ok && isShort(t) && t.Elem() == elemOf(b.memory) && isPacked(t.Elem()) && b.mask == nil &&
		last >= 0 && b.dims[0] == last && strides[last] == 1 && !slices.Contains(b.inBounds, false)
}

func (e *expander) transfer(op *ir.Operation) values {
	b, reads := blockOf(op), op.NumResults() > 0
	if b.isRow() && e.mask == nil {
		if reads {
			return values{vector.Load(e.Builder, b.lanes.Type(), b.memory, b.start)}
		}
		vector.Store(e.Builder, b.lanes, b.memory, b.start)
		return nil
	}
	shape := shapeOf(b.lanes)
	inner, holdsVectors := elemOf(b.memory).(types.VectorType)
	if types.ElemOrSelf(elemOf(b.memory)) != elemOf(b.lanes) ||
		holdsVectors && !slices.Equal(shape[len(b.dims):], inner.Shape()) {
		e.Fail(op.Errorf("cannot be lowered: it reinterprets the elements of %v", b.memory.Type()))
		return nil
	}
	var buffer *ir.Value
	if reads {
		buffer = e.room(b.lanes)
	} else {
		buffer = e.bufferOf(b.lanes)
	}
	e.loops(shape[:len(b.dims)], func(at values) {
		index, on := e.locate(b, at)
		i := e.flat(shape, at)
		put := func(x *ir.Value) {
			if holdsVectors {
				e.spill(x, buffer, i)
			} else {
				e.store(x, buffer, i)
			}
		}
		if reads && on != nil && holdsVectors {
			put(b.rest)
		} else if reads && on != nil {
			put(e.nth(b.rest, i))
		}
		e.when(on, func() {
			switch {
			case reads:
				put(memref.Load(e.Builder, b.memory, index))
			case holdsVectors:
				memref.Store(e.Builder, e.assemble(inner, buffer, i), b.memory, index)
			default:
				memref.Store(e.Builder, e.load(buffer, i), b.memory, index)
			}
		})
	})
	if reads {
		return values{buffer}
	}
	return nil
}

// locate returns where a lane is in memory, and whether it is moved.
func (e *expander) locate(b block, at values) (index values, on *ir.Value) {
	index = slices.Clone(b.start)
	var inMask values // a transfer's mask has its dimensions in the memory's order
	for d := range index {
		i := slices.Index(b.dims, d)
		if i < 0 {
			continue
		}
		if index[d], inMask = e.add(index[d], at[i]), append(inMask, at[i]); i < len(b.inBounds) && !b.inBounds[i] {
			on = e.both(on, e.less(index[d], memref.Dim(e.Builder, b.memory, e.index(int64(d)))))
		}
	}
	if b.inBounds == nil {
		inMask = at
	}
	return index, e.both(on, e.both(e.isOn(b.mask, inMask), e.isOn(e.mask, inMask)))
}

// scatter expands the ops that place each lane at some distance along the last dimension.
func (e *expander) scatter(op *ir.Operation) (out values) {
	x, start := op.OperandRange().Slice(), op.OperandGroup(1).Slice()
	mask, lanes := x[len(x)-2], x[len(x)-1]
	var next *ir.Value // counts the lanes that go side by side
	if hasDistances := len(x) > len(start)+3; !hasDistances {
		next = e.allocate([]int64{1}, types.Index)
		e.store(e.index(0), next, e.index(0))
	}
	if op.NumResults() > 0 {
		out = values{e.copyOf(lanes, lanes)}
	}
	e.loops(shapeOf(lanes), func(at values) {
		e.when(e.both(e.isOn(mask, at), e.isOn(e.mask, at)), func() {
			var distance *ir.Value
			if next != nil {
				distance = e.load(next, e.index(0))
				e.store(e.add(distance, e.index(1)), next, e.index(0))
			} else if distance = e.lane(x[len(x)-3], at); distance.Type() != types.Index {
				distance = arith.IndexCast(e.Builder, types.Index, distance)
			}
			if last := len(start) - 1; last >= 0 {
				start[last] = e.add(start[last], distance)
			}
			if out != nil {
				e.store(memref.Load(e.Builder, x[0], start), out[0], e.flat(shapeOf(lanes), at))
			} else {
				memref.Store(e.Builder, e.lane(lanes, at), x[0], start)
			}
		})
	})
	return out
}
