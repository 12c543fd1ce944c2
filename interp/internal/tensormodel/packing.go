package tensormodel

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// FindPacking returns the meaning of a linalg op that is not a loop nest.
func FindPacking(op *ir.Operation) interp.Meaning {
	switch op.Name() {
	case "linalg.pack":
		return pack
	case "linalg.unpack":
		return unpack
	case "linalg.softmax":
		return softmax
	}
	return nil
}

// A tiling relates a plain tensor to its packed form.
type tiling struct {
	outer, inner []int64 // the plain dimension behind each packed one
	tiles        []interp.Slot
}

func tilingOf(c *interp.Compiler, op *ir.Operation, tiles []dialect.Mixed) tiling {
	return tiling{dialect.Get[[]int64](op, 0), dialect.Get[[]int64](op, 1), c.Mixed(tiles...)}
}

// lay returns a new plain tensor of whole tiles, and a view of it in packed order.
func (t tiling) lay(f *interp.Frame, plain, packed *interp.View) (whole, tiled *interp.View) {
	rank, tiles := len(plain.Sizes), f.Ints(t.tiles)
	tileOf := slices.Repeat([]int64{1}, rank)
	for i, d := range t.inner {
		if tileOf[d] = tiles[i]; tiles[i] <= 0 {
			interp.Fail(interp.Undefined("dimension %d has tiles of size %d", d, tiles[i]))
		}
	}
	counts, rounded := make([]int64, rank), make([]int64, rank)
	for d, n := range plain.Sizes {
		counts[d] = n/tileOf[d] + min(n%tileOf[d], 1)
		rounded[d] = counts[d] * tileOf[d]
	}
	whole = f.NewArray(plain.Elem(), rounded)
	var sizes, strides []int64
	for d := range int64(rank) {
		if len(t.outer) > 0 {
			d = t.outer[d]
		}
		sizes, strides = append(sizes, counts[d]), append(strides, whole.Strides[d]*tileOf[d])
	}
	for _, d := range t.inner {
		sizes, strides = append(sizes, tileOf[d]), append(strides, whole.Strides[d])
	}
	if !slices.Equal(sizes, packed.Sizes) {
		interp.Fail(interp.Undefined("the sizes %v pack to %v, not to %v", plain.Sizes, sizes, packed.Sizes))
	}
	return whole, whole.With(0, sizes, strides)
}

func pack(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	t, in, out := tilingOf(c, op, linalg.PackOp{Operation: op}.Tiles()), c.Slots(op.OperandRange()), resultOf(c, op)
	padding := c.Slots(op.OperandGroup(2))
	return func(f *interp.Frame) {
		plain := f.View(in[0])
		whole, tiled := t.lay(f, plain, f.View(in[1]))
		if whole.Len() != plain.Len() {
			if len(padding) == 0 {
				interp.Fail(interp.Undefined("its tiles do not divide the sizes %v, and it has no padding",
					plain.Sizes))
			}
			whole.Fill(*f.At(padding[0]))
		}
		whole.With(0, plain.Sizes, whole.Strides).CopyFrom(plain)
		out.set(f, f.Packed(tiled))
	}
}

func unpack(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	t, in, out := tilingOf(c, op, linalg.UnpackOp{Operation: op}.Tiles()), c.Slots(op.OperandRange()), resultOf(c, op)
	return func(f *interp.Frame) {
		packed, plain := f.View(in[0]), f.View(in[1])
		whole, tiled := t.lay(f, plain, packed)
		tiled.CopyFrom(packed)
		out.set(f, f.Packed(whole.With(0, plain.Sizes, whole.Strides)))
	}
}

func softmax(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	c.Allow(interp.Reordered)
	in, out, d := c.Slots(op.OperandRange()), c.Slots(op.ResultRange()), dialect.Get[int64](op, 0)
	t := types.ElemOrSelf(op.Operand(0).Type())
	if !types.Is[types.FloatType](t) || t != types.ElemOrSelf(op.Operand(1).Type()) {
		interp.Fail(interp.Unsupported("its operands do not hold floats of one type"))
	}
	larger, add := scalar.Combiner("maxnum", t), scalar.Combiner("add", t)
	sub, div, exp := scalar.FloatBinary("sub", t), scalar.FloatBinary("div", t), scalar.FloatUnary("exp", t)
	normalize := func(row *interp.View) {
		top, sum := row.Load(row.Offset), interp.Value{}
		for p := range row.Positions() {
			top = larger(top, row.Load(p))
		}
		if top.Poison != 0 {
			row.Fill(top)
			return
		}
		for p := range row.Positions() {
			row.Store(p, exp(sub(row.Load(p), top)))
			sum = add(sum, row.Load(p))
		}
		for p := range row.Positions() {
			row.Store(p, div(row.Load(p), sum))
		}
	}
	return func(f *interp.Frame) {
		v, dest := f.Clone(f.View(in[0])), f.View(in[1])
		if !slices.Equal(v.Sizes, dest.Sizes) {
			interp.Fail(interp.Undefined("its input has the sizes %v, and its output %v", v.Sizes, dest.Sizes))
		}
		f.Spend(4 * v.Len())
		rows := slices.Clone(v.Sizes)
		rows[d] = min(rows[d], 1)
		for start := range v.With(0, rows, v.Strides).Positions() {
			normalize(v.With(start, v.Sizes[d:d+1], v.Strides[d:d+1]))
		}
		if len(out) == 0 {
			dest.CopyFrom(v)
		} else {
			f.SetView(out[0], v)
		}
	}
}
