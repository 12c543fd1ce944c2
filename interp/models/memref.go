package models

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var findMemRef = lazily(func() table {
	return table{
		"memref.alloc": allocate(interp.Heap), "memref.alloca": allocate(interp.Stack), "memref.realloc": reallocate,
		"memref.dealloc": func(c *compiler, op *ir.Operation) step {
			m := c.Slot(op.Operand(0))
			return func(f *frame) { f.Free(f.View(m)) }
		},
		"memref.alloca_scope": func(c *compiler, op *ir.Operation) step {
			body := armOf(c, op, 0)
			return func(f *frame) { f.Scope(func() { body.run(f) }) }
		},
		"memref.get_global": getGlobal,

		"memref.load": func(c *compiler, op *ir.Operation) step {
			m, index, r := c.Slot(op.Operand(0)), c.Slots(op.OperandRange().From(1)), c.Slot(op.Result(0))
			return func(f *frame) {
				v := f.View(m)
				*f.At(r) = v.Load(f.Position(v, index))
			}
		},
		"memref.store": func(c *compiler, op *ir.Operation) step {
			c.Borrows()
			x, m, index := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slots(op.OperandRange().From(2))
			return func(f *frame) {
				v := f.View(m)
				v.Store(f.Position(v, index), *f.At(x))
			}
		},
		"memref.copy": func(c *compiler, op *ir.Operation) step {
			from, to := c.Slot(op.Operand(0)), c.Slot(op.Operand(1))
			return func(f *frame) { copyInto(f, f.View(to), f.View(from)) }
		},
		"memref.atomic_rmw": atomicUpdate, "memref.generic_atomic_rmw": genericUpdate,
		"memref.dma_start": startTransfer, "memref.dma_wait": nothing, "memref.prefetch": nothing,

		"memref.dim": dim,
		"memref.rank": func(c *compiler, op *ir.Operation) step {
			return query(c, op, func(_ *frame, v *view) value { return indexValue(int64(len(v.Sizes))) })
		},
		"memref.extract_aligned_pointer_as_index": func(c *compiler, op *ir.Operation) step {
			return query(c, op, func(f *frame, v *view) value { return value{Bits: f.Address(v)} })
		},
		"memref.extract_strided_metadata": metadata,

		"memref.assume_alignment": passOn, "memref.distinct_objects": passOn, "memref.memory_space_cast": passOn,
		"memref.cast": func(c *compiler, op *ir.Operation) step {
			t := op.Result(0).Type().(types.Shaped)
			return viewOp(c, op, func(_ *frame, v *view) *view {
				if !v.Fits(t) {
					undefined("a memref of sizes %v, strides %v and offset %d is no %v",
						v.Sizes, v.Strides, v.Offset, t)
				}
				return v
			})
		},
		"memref.subview": subview, "memref.reinterpret_cast": reinterpret, "memref.view": byteView,
		"memref.expand_shape": expand, "memref.collapse_shape": collapse, "memref.reshape": reshape,
		"memref.transpose": func(c *compiler, op *ir.Operation) step {
			var order []int64
			for e := range (memref.TransposeOp{Operation: op}).Permutation().Results() {
				from, _ := e.Dim()
				order = append(order, int64(from))
			}
			return viewOp(c, op, func(_ *frame, v *view) *view { return kernel.Permuted(v, order) })
		},
	}
})

func copyInto(f *frame, to, from *view) {
	f.Spend(from.Len() / 4)
	to.CopyFrom(from)
}

// query returns the step of an op whose result follows from its first operand, a memref, and
// is poison if that is.
func query(c *compiler, op *ir.Operation, compute func(*frame, *view) value) step {
	m, r := c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	return func(f *frame) {
		if x := f.At(m); x.Poison != 0 {
			*f.At(r) = *x
		} else {
			*f.At(r) = compute(f, x.Ref.(*view))
		}
	}
}

func viewOp(c *compiler, op *ir.Operation, derive func(*frame, *view) *view) step {
	return query(c, op, func(f *frame, v *view) value { return value{Ref: derive(f, v)} })
}

func sizesOf(c *compiler, t types.Type, dynamic ir.Range) []slot {
	return c.Mixed(dialect.JoinMixed(t.(types.Shaped).Shape(), dynamic)...)
}

func allocate(storage interp.Storage) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		t, r := op.Result(0).Type().(types.MemRefType), c.Slot(op.Result(0))
		sizes := sizesOf(c, t, op.OperandGroup(0))
		return func(f *frame) { f.SetView(r, f.AllocateLike(storage, t, f.Ints(sizes))) }
	}
}

func reallocate(c *compiler, op *ir.Operation) step {
	m, r, sizes := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), sizesOf(c, op.Result(0).Type(), op.OperandGroup(1))
	return func(f *frame) {
		old := f.View(m)
		v := f.Allocate(interp.Heap, old.Elem(), f.Ints(sizes))
		kept := []int64{min(old.Sizes[0], v.Sizes[0])}
		copyInto(f, v.With(0, kept, v.Strides), old.With(old.Offset, kept, old.Strides))
		f.Free(old)
		f.SetView(r, v)
	}
}

func getGlobal(c *compiler, op *ir.Operation) step {
	global := memref.GlobalOp{Operation: c.Symbol(op.Attr("name").(attrs.SymbolRefAttr))}
	t, isConstant := global.Type(), global.Constant()
	initial, ok := global.InitialValue()
	if !ok {
		interp.Fail(interp.Unsupported("@%s is defined elsewhere", global.SymName()))
	}
	var data *view
	if initial != attrs.Unit {
		data = interp.Constant(initial, t).Ref.(*view)
	}
	r, get := c.Slot(op.Result(0)), c.Global(global.Operation, t, func(f *frame) value {
		v := f.AllocateLike(interp.Static, t, t.Shape())
		if data != nil {
			v.CopyFrom(data)
		}
		if isConstant {
			v.Freeze()
		}
		return value{Ref: v}
	})
	return func(f *frame) { *f.At(r) = get(f) }
}

func atomicUpdate(c *compiler, op *ir.Operation) step {
	x, m, index, r := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slots(op.OperandRange().From(2)),
		c.Slot(op.Result(0))
	combine := combiner(memref.AtomicRMWOp{Operation: op}.Kind(), op.Result(0).Type())
	return func(f *frame) {
		v := f.View(m)
		position := f.Position(v, index)
		*f.At(r) = v.Load(position)
		v.Store(position, combine(*f.At(r), *f.At(x)))
	}
}

func genericUpdate(c *compiler, op *ir.Operation) step {
	m, index, r, body := c.Slot(op.Operand(0)), c.Slots(op.OperandRange().From(1)), c.Slot(op.Result(0)),
		c.Region(op.Region(0))
	return func(f *frame) {
		v := f.View(m)
		position := f.Position(v, index)
		old := v.Load(position)
		*f.At(body.Args[0]), *f.At(r) = old, old
		v.Store(position, *f.At(body.Run(f)[0]))
	}
}

func startTransfer(c *compiler, op *ir.Operation) step {
	rest := op.OperandRange()
	next := func() func(*frame) (*view, int64) {
		n := 1 + rest.First().Type().(types.Shaped).Rank()
		slots := c.Slots(rest.Sub(0, n))
		rest = rest.From(n)
		return func(f *frame) (*view, int64) { return f.View(slots[0]), f.Position(f.View(slots[0]), slots[1:]) }
	}
	from, to, counts := next(), next(), []*ir.Value{rest.First()}
	rest = rest.From(1)
	next() // the tag
	return transfer(c, from, to, ir.RangeOf(append(counts, rest.Slice()...)...))
}

// transfer copies a count of elements that lie side by side.
func transfer(c *compiler, from, to func(*frame) (*view, int64), counts ir.Range) step {
	if counts.Len() > 1 {
		interp.Fail(interp.Unsupported("which side of a transfer has the stride depends on the machine"))
	}
	count := c.Slot(counts.First())
	return func(f *frame) {
		source, start := from(f)
		target, end := to(f)
		sizes, strides := []int64{f.Int(count)}, []int64{1}
		if source.Elem() != target.Elem() {
			interp.Fail(interp.Unsupported("it copies %v to %v", source.Elem(), target.Elem()))
		}
		copyInto(f, target.With(end, sizes, strides), source.With(start, sizes, strides))
	}
}

func dim(c *compiler, op *ir.Operation) step {
	index := c.Slot(op.Operand(1))
	return query(c, op, func(f *frame, v *view) value {
		i := f.Int(index)
		if uint64(i) >= uint64(len(v.Sizes)) {
			undefined("a memref of rank %d has no dimension %d", len(v.Sizes), i)
		}
		return indexValue(v.Sizes[i])
	})
}

func metadata(c *compiler, op *ir.Operation) step {
	m, results := c.Slots(op.OperandRange()), c.Slots(op.ResultRange())
	var known []int64 // a dimension of one element may have any stride
	if strides, offset, ok := op.Operand(0).Type().(types.MemRefType).Strides(); ok {
		known = slices.Concat([]int64{offset}, slices.Repeat([]int64{types.Dynamic}, len(strides)), strides)
	}
	return passingPoison(m, results, func(f *frame) {
		v := f.View(m[0])
		f.SetView(results[0], v.With(0, nil, nil))
		for i, n := range slices.Concat([]int64{v.Offset}, v.Sizes, v.Strides) {
			if i < len(known) && known[i] != types.Dynamic {
				n = known[i]
			}
			*f.At(results[1+i]) = indexValue(n)
		}
	})
}

func subview(c *compiler, op *ir.Operation) step {
	typed := memref.SubViewOp{Operation: op}
	part, dropped := typed.Slice(), typed.DroppedDims()
	offsets, sizes, strides := c.Mixed(part.Offsets...), c.Mixed(part.Sizes...), c.Mixed(part.Strides...)
	return viewOp(c, op, func(f *frame, v *view) *view {
		v = kernel.Slice(v, f.Ints(offsets), f.Ints(sizes), f.Ints(strides))
		kept := 0
		for i, isDropped := range dropped {
			if !isDropped {
				v.Sizes[kept], v.Strides[kept], kept = v.Sizes[i], v.Strides[i], kept+1
			}
		}
		return v.With(v.Offset, v.Sizes[:kept], v.Strides[:kept])
	})
}

func reinterpret(c *compiler, op *ir.Operation) step {
	part := memref.ReinterpretCastOp{Operation: op}.Slice()
	offset, sizes, strides := c.Mixed(part.Offsets...)[0], c.Mixed(part.Sizes...), c.Mixed(part.Strides...)
	return viewOp(c, op, func(f *frame, v *view) *view { return v.With(f.Int(offset), f.Ints(sizes), f.Ints(strides)) })
}

func byteView(c *compiler, op *ir.Operation) step {
	shift, sizes, elem := c.Slot(op.Operand(1)), sizesOf(c, op.Result(0).Type(), op.OperandGroup(2)),
		elemOf(op.Result(0))
	return viewOp(c, op, func(f *frame, v *view) *view { return v.As(elem, v.Offset+f.Int(shift), f.Ints(sizes)) })
}

func expand(c *compiler, op *ir.Operation) step {
	typed := memref.ExpandShapeOp{Operation: op}
	groups, slots := typed.Reassociation(), c.Mixed(typed.OutputSizes()...)
	return viewOp(c, op, func(f *frame, v *view) *view {
		sizes := f.Ints(slots)
		strides := slices.Repeat([]int64{1}, len(sizes))
		for i, group := range groups {
			product := int64(1)
			for _, dim := range slices.Backward(group) {
				strides[dim], product = v.Strides[i]*product, types.MulSizes(product, sizes[dim])
			}
			if product != v.Sizes[i] {
				undefined("a memref of sizes %v cannot expand to %v", v.Sizes, sizes)
			}
		}
		return v.With(v.Offset, sizes, strides)
	})
}

func collapse(c *compiler, op *ir.Operation) step {
	groups := memref.CollapseShapeOp{Operation: op}.Reassociation()
	return viewOp(c, op, func(_ *frame, v *view) *view {
		sizes, strides := make([]int64, len(groups)), make([]int64, len(groups))
		for i, group := range groups {
			sizes[i], strides[i] = 1, v.Strides[group[len(group)-1]]
			for _, dim := range slices.Backward(group) {
				if v.Sizes[dim] != 1 && sizes[i] == 1 {
					strides[i] = v.Strides[dim]
				} else if v.Sizes[dim] != 1 && v.Len() > 0 && v.Strides[dim] != strides[i]*sizes[i] {
					undefined("dimensions %v, of the sizes %v and the strides %v, are not contiguous",
						group, v.Sizes, v.Strides)
				}
				sizes[i] *= v.Sizes[dim]
			}
		}
		return v.With(v.Offset, sizes, strides)
	})
}

func reshape(c *compiler, op *ir.Operation) step {
	shape, width, t := c.Slot(op.Operand(1)), widthOf(op.Operand(1)), op.Result(0).Type().(types.Shaped)
	return viewOp(c, op, func(f *frame, v *view) *view {
		var sizes []int64
		for position := range f.View(shape).Positions() {
			sizes = append(sizes,
				scalar.SignedBig(interp.Defined(f.View(shape).Load(position), "a size"), width).Int64())
		}
		out := v.With(v.Offset, sizes, interp.PackedStrides(sizes))
		if out.Len() != v.Len() || !out.Fits(t) {
			undefined("a memref of sizes %v cannot become a %v of sizes %v", v.Sizes, t, sizes)
		}
		return out
	})
}
