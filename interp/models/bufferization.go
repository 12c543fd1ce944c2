package models

import (
	"slices"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A tensor is a value, so each op between tensors and memrefs copies.
var findBufferization = lazily(func() table {
	return table{
		"bufferization.alloc_tensor":               allocTensor,
		"bufferization.dealloc_tensor":             nothing,
		"bufferization.clone":                      toMemRef(interp.Heap),
		"bufferization.to_buffer":                  toMemRef(interp.Static),
		"bufferization.to_tensor":                  toTensor,
		"bufferization.materialize_in_destination": materialize,
		"bufferization.dealloc":                    deallocUnlessRetained,
	}
})

func allocTensor(c *compiler, op *ir.Operation) step {
	r, elem := c.Slot(op.Result(0)), elemOf(op.Result(0))
	if source := op.OperandGroup(1); source.Len() > 0 {
		return c.Move([]slot{r}, c.Slots(source)).Run
	}
	sizes := sizesOf(c, op.Result(0).Type(), op.OperandGroup(0))
	return func(f *frame) { f.SetView(r, interp.Splat(elem, f.Ints(sizes), value{Poison: f.Unwritten()})) }
}

func toMemRef(storage interp.Storage) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		c.Borrows()
		t, isRanked := op.Result(0).Type().(types.MemRefType)
		return viewOp(c, op, func(f *frame, source *view) (v *view) {
			if isRanked {
				v = f.AllocateLike(storage, t, source.Sizes)
			} else {
				v = f.Allocate(storage, source.Elem(), source.Sizes)
			}
			copyInto(f, v, source)
			return v
		})
	}
}

func toTensor(c *compiler, op *ir.Operation) step {
	m, r, writable := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), op.Attr("writable") != nil
	return func(f *frame) {
		v := f.View(m)
		if f.SetView(r, f.Clone(v)); writable && f.IsReference() && v.IsWritable() {
			v.Fill(value{Poison: f.Poison()}) // bufferizing may put anything there
		}
	}
}

func materialize(c *compiler, op *ir.Operation) step {
	source, dest, results := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slots(op.ResultRange())
	return func(f *frame) {
		from, to := f.View(source), f.View(dest)
		switch {
		case len(results) == 0:
			copyInto(f, to, from)
		case slices.Equal(from.Sizes, to.Sizes):
			f.SetView(results[0], from)
		default:
			undefined("its source has the sizes %v, and its destination %v", from.Sizes, to.Sizes)
		}
	}
}

func deallocUnlessRetained(c *compiler, op *ir.Operation) step {
	memrefs, conditions, retained := c.Slots(op.OperandGroup(0)), c.Slots(op.OperandGroup(1)),
		c.Slots(op.OperandGroup(2))
	results := c.Slots(op.ResultRange())
	return func(f *frame) {
		f.Spend(int64(len(memrefs) * (len(memrefs) + len(retained))))
		for _, r := range results {
			*f.At(r) = value{}
		}
		var freed []*view
		for i, m := range memrefs {
			if !f.Bool(conditions[i]) {
				continue
			}
			v := f.View(m)
			stays := slices.ContainsFunc(freed, v.SameBuffer)
			for j, s := range retained {
				if kept, ok := f.At(s).Ref.(*view); ok && kept.SameBuffer(v) {
					*f.At(results[j]), stays = interp.Bool(true), true
				}
			}
			if !stays {
				f.Free(v)
				freed = append(freed, v)
			}
		}
	}
}
