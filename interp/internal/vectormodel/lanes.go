package vectormodel

import (
	"math/big"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The ops that move lanes about.

func toElements(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	source, out := c.Slot(op.Operand(0)), c.Slots(op.ResultRange())
	return func(f *interp.Frame) {
		v := f.Packed(f.View(source))
		for i, s := range out {
			*f.At(s) = v.Load(v.Offset + int64(i))
		}
	}
}

func step(c *interp.Compiler, op *ir.Operation) interp.Step {
	out := placeOf(c, op.Result(0))
	width := types.Width(out.elem)
	return func(f *interp.Frame) {
		v := out.fresh(f)
		for i := range v.Len() {
			v.Store(i, scalar.IntOf(width, i))
		}
	}
}

func broadcast(c *interp.Compiler, op *ir.Operation) interp.Step {
	source, out := placeOf(c, op.Operand(0)), placeOf(c, op.Result(0))
	dims := span(len(out.shape)-len(source.shape), len(source.shape))
	return func(f *interp.Frame) { out.set(f, spread(source.get(f), out.shape, dims)) }
}

func shapeCast(c *interp.Compiler, op *ir.Operation) interp.Step {
	source, out := c.Slot(op.Operand(0)), placeOf(c, op.Result(0))
	return func(f *interp.Frame) { out.set(f, kernel.Reshaped(f, f.View(source), out.shape)) }
}

func transpose(c *interp.Compiler, op *ir.Operation) interp.Step {
	source, out := c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	order := vector.TransposeOp{Operation: op}.Permutation()
	return func(f *interp.Frame) { f.SetView(out, kernel.Permuted(f.View(source), order)) }
}

// bitcast puts the first lane in the lowest bits.
func bitcast(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	source, out := c.Slot(op.Operand(0)), placeOf(c, op.Result(0))
	from, to := int64(types.Width(elemOf(op.Operand(0)))), int64(types.Width(out.elem))
	return func(f *interp.Frame) {
		v, result := f.Packed(f.View(source)), out.fresh(f)
		f.Spend(v.Len() + result.Len())
		for i := int64(0); i < result.Len() && to > 0; i++ {
			var bits big.Int
			var x interp.Value
			first := i * to / from
			for j := ((i+1)*to - 1) / from; j >= first; j-- {
				lane := v.Load(v.Offset + j)
				x.Poison = max(x.Poison, lane.Poison)
				bits.Or(bits.Lsh(&bits, uint(from)), lane.Big())
			}
			if x.Poison == 0 {
				x = interp.FromBig(int(to), bits.Rsh(&bits, uint(i*to-first*from)))
			}
			result.Store(i, x)
		}
	}
}

// locate returns where the part at a leading index starts, or else the poison that a bad index gives.
func locate(f *interp.Frame, v *interp.View, index []interp.Slot) (position int64, poison interp.Origin) {
	position = v.Offset
	for d, s := range index {
		switch i := f.At(s); {
		case i.Poison != 0:
			return 0, i.Poison
		case i.Bits >= uint64(v.Sizes[d]):
			return 0, f.Poison()
		default:
			position += int64(i.Bits) * v.Strides[d]
		}
	}
	return position, 0
}

func extract(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	view := vector.ExtractOp{Operation: op}
	source, out := c.Slot(op.Operand(0)), placeOf(c, op.Result(0))
	index := c.Mixed(dialect.JoinMixed(view.StaticPosition(), view.DynamicPositionRange())...)
	return func(f *interp.Frame) {
		v := f.View(source)
		switch position, poison := locate(f, v, index); {
		case poison != 0:
			out.poison(f, poison)
		case out.isVector:
			out.set(f, f.Clone(v.With(position, out.shape, v.Strides[len(v.Sizes)-len(out.shape):])))
		default:
			*f.At(out.slot) = v.Load(position)
		}
	}
}

func insert(c *interp.Compiler, op *ir.Operation) interp.Step {
	view := vector.InsertOp{Operation: op}
	part, dest, out := placeOf(c, op.Operand(0)), c.Destination(1), placeOf(c, op.Result(0))
	index := c.Mixed(dialect.JoinMixed(view.StaticPosition(), view.DynamicPositionRange())...)
	return func(f *interp.Frame) {
		v := dest(f)
		switch position, poison := locate(f, v, index); {
		case poison != 0:
			v.Fill(interp.Value{Poison: poison})
		case part.isVector:
			v.With(position, part.shape, v.Strides[len(v.Sizes)-len(part.shape):]).CopyFrom(part.get(f))
		default:
			v.Store(position, *f.At(part.slot))
		}
		out.set(f, v)
	}
}

// The strides of a strided slice are all 1.
func extractSlice(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	source, out := c.Slot(op.Operand(0)), placeOf(c, op.Result(0))
	offsets := vector.ExtractStridedSliceOp{Operation: op}.Offsets()
	return func(f *interp.Frame) {
		v := f.View(source)
		out.set(f, f.Clone(v.With(v.Position(offsets...), out.shape, v.Strides)))
	}
}

func insertSlice(c *interp.Compiler, op *ir.Operation) interp.Step {
	part, dest, out := placeOf(c, op.Operand(0)), c.Destination(1), c.Slot(op.Result(0))
	offsets := vector.InsertStridedSliceOp{Operation: op}.Offsets()
	return func(f *interp.Frame) {
		v := dest(f)
		v.With(v.Position(offsets...), part.shape, v.Strides[len(v.Sizes)-len(part.shape):]).CopyFrom(part.get(f))
		f.SetView(out, v)
	}
}

func shuffle(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	in, out, picks := c.Slots(op.OperandRange()), placeOf(c, op.Result(0)), vector.ShuffleOp{Operation: op}.Mask()
	row := func(v *interp.View, i int64) *interp.View { return v.With(v.Position(i), v.Sizes[1:], v.Strides[1:]) }
	return func(f *interp.Frame) {
		a, b, result := ranked(f.View(in[0])), ranked(f.View(in[1])), out.fresh(f)
		for i, pick := range picks {
			switch to := row(result, int64(i)); {
			case pick < 0:
				to.Fill(interp.Value{Poison: f.Poison()})
			case pick < a.Sizes[0]:
				to.CopyFrom(row(a, pick))
			default:
				to.CopyFrom(row(b, pick-a.Sizes[0]))
			}
		}
	}
}

// alternate views the even lanes of a packed vector, or the odd ones.
func alternate(v *interp.View, parity int, sizes []int64) *interp.View {
	strides := interp.PackedStrides(sizes)
	for d := range strides {
		strides[d] *= 2
	}
	return v.With(v.Offset+int64(parity), sizes, strides)
}

func interleave(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	in, out, half := c.Slots(op.OperandRange()), placeOf(c, op.Result(0)), shapeOf(op.Operand(0))
	return func(f *interp.Frame) {
		result := out.fresh(f)
		for parity, s := range in {
			alternate(result, parity, half).CopyFrom(f.View(s))
		}
	}
}

func deinterleave(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	source, out, half := c.Slot(op.Operand(0)), c.Slots(op.ResultRange()), shapeOf(op.Result(0))
	return func(f *interp.Frame) {
		v := f.Packed(f.View(source))
		for parity, s := range out {
			f.SetView(s, f.Clone(alternate(v, parity, half)))
		}
	}
}
