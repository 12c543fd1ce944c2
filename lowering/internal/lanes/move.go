package lanes

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func (e *expander) elementwise(op *ir.Operation) (out values) {
	s := ir.OperationState{Name: op.Name()}
	if s.Name == "vector.fma" {
		s.Name = "math.fma"
	}
	for name, value := range op.Attrs() {
		s.SetAttr(name, value)
	}
	for v := range op.Results() {
		out, s.ResultTypes = append(out, e.room(v)), append(s.ResultTypes, elemOf(v))
	}
	e.loops([]int64{count(shapeOf(op.Result(0)))}, func(at values) {
		for v := range op.Operands() {
			s.Operands = append(s.Operands, e.nth(v, at[0]))
		}
		if scalar := e.Create(&s); e.Err() == nil {
			for i, buffer := range out {
				e.store(scalar.Result(i), buffer, at[0])
			}
		}
	})
	return out
}

// shift adds offsets to the leading coordinates.
func (e *expander) shift(at values, offsets []int64) values {
	at = slices.Clone(at)
	for d, n := range offsets {
		at[d] = e.add(at[d], e.index(n))
	}
	return at
}

// position keeps an index inside v. Outside it the result is poison, but the stack must stay whole.
func (e *expander) position(v *ir.Value, list []dialect.Mixed) (at values) {
	for d, m := range list {
		if m.Value == nil {
			at = append(at, e.index(max(m.Int, 0)))
		} else {
			at = append(at, e.emit("arith.minui", types.Index, m.Value, e.index(shapeOf(v)[d]-1)))
		}
	}
	return at
}

// move expands the ops that make lanes or move them about.
func (e *expander) move(op *ir.Operation) values {
	x, result := op.OperandRange().Slice(), op.Result(0)
	shape := shapeOf(result)
	each := func(lane func(at values) *ir.Value) values { return values{e.generate(result, lane)} }
	overwrite := func(place func(at values) values) values {
		out := e.copyOf(result, x[1])
		e.loops(shapeOf(x[0]), func(at values) { e.store(e.lane(x[0], at), out, e.flat(shape, place(at))) })
		return values{out}
	}
	switch op.Name() {
	case "vector.shape_cast":
		return values{e.bufferOf(x[0])}
	case "vector.step":
		return each(func(at values) *ir.Value { return at[0] })
	case "vector.broadcast":
		return each(func(at values) *ir.Value {
			at = slices.Clone(at[len(at)-len(shapeOf(x[0])):])
			for d, n := range shapeOf(x[0]) {
				if n == 1 {
					at[d] = e.index(0)
				}
			}
			return e.lane(x[0], at)
		})
	case "vector.transpose":
		return each(func(at values) *ir.Value {
			from := make(values, len(at))
			for i, d := range (vector.TransposeOp{Operation: op}).Permutation() {
				from[d] = at[i]
			}
			return e.lane(x[0], from)
		})
	case "vector.extract":
		start := e.position(x[0], vector.ExtractOp{Operation: op}.Position())
		if !isVector(result) {
			return values{e.lane(x[0], start)}
		}
		return each(func(at values) *ir.Value { return e.lane(x[0], slices.Concat(start, at)) })
	case "vector.insert":
		start := e.position(result, vector.InsertOp{Operation: op}.Position())
		return overwrite(func(at values) values { return slices.Concat(start, at) })
	case "vector.extract_strided_slice":
		offsets := vector.ExtractStridedSliceOp{Operation: op}.Offsets()
		return each(func(at values) *ir.Value { return e.lane(x[0], e.shift(at, offsets)) })
	case "vector.insert_strided_slice":
		return overwrite(func(at values) values {
			at = append(slices.Repeat(values{e.index(0)}, len(shape)-len(at)), at...)
			return e.shift(at, vector.InsertStridedSliceOp{Operation: op}.Offsets())
		})
	case "vector.shuffle":
		out, row := e.room(result), count(shape[1:])
		for i, pick := range (vector.ShuffleOp{Operation: op}).Mask() {
			source := x[0]
			if n := count(shapeOf(x[0])) / row; pick >= n {
				source, pick = x[1], pick-n
			}
			e.loops([]int64{row}, func(at values) {
				lane := e.nth(source, e.add(at[0], e.index(max(pick, 0)*row)))
				e.store(lane, out, e.add(at[0], e.index(int64(i)*row)))
			})
		}
		return values{out}
	case "vector.interleave":
		out := e.room(result)
		e.alternate(x[0], func(half int, i, j *ir.Value) { e.store(e.nth(x[half], i), out, j) })
		return values{out}
	case "vector.deinterleave":
		out := values{e.room(result), e.room(result)}
		e.alternate(result, func(half int, i, j *ir.Value) { e.store(e.nth(x[0], j), out[half], i) })
		return out
	case "vector.from_elements":
		out := e.room(result)
		for i, v := range x {
			e.store(v, out, e.index(int64(i)))
		}
		return values{out}
	case "vector.to_elements":
		out := make(values, op.NumResults())
		for i := range out {
			out[i] = e.nth(x[0], e.index(int64(i)))
		}
		return out
	case "vector.constant_mask":
		for _, n := range (vector.ConstantMaskOp{Operation: op}).MaskDimSizes() {
			x = append(x, e.index(n))
		}
	}
	return each(func(at values) (on *ir.Value) { // a mask, with the bounds x
		if len(at) == 0 {
			at = values{e.index(0)}
		}
		for d, i := range at {
			on = e.both(on, e.less(i, x[d]))
		}
		return on
	})
}

// alternate visits lane i of each of two vectors like v, which is lane j when they are interleaved.
func (e *expander) alternate(v *ir.Value, visit func(half int, i, j *ir.Value)) {
	e.loops([]int64{count(shapeOf(v))}, func(at values) {
		even := e.add(at[0], at[0])
		visit(0, at[0], even)
		visit(1, at[0], e.add(even, e.index(1)))
	})
}

func (e *expander) masked(op *ir.Operation) (out values) {
	inner := vector.MaskOp{Operation: op}.Masked()
	if inner != nil {
		e.mask = op.Operand(0)
		out = ruleFor(inner)(e, inner)
		e.mask = nil
	} else {
		out = op.Region(0).Entry().Last().OperandRange().Slice()
	}
	if op.NumOperands() == 1 || e.Err() != nil {
		return out
	}
	if !slices.Equal(shapeOf(op.Operand(0)), shapeOf(op.Operand(1))) {
		e.Fail(op.Errorf("cannot be lowered: the lanes of its mask are not those of its pass-through value"))
	} else if inner == nil {
		out[0] = e.bufferOf(out[0])
	}
	return values{e.generate(op.Result(0), func(at values) *ir.Value {
		lane := e.load(out[0], e.flat(shapeOf(op.Result(0)), at))
		return arith.Select(e.Builder, e.lane(op.Operand(0), at), lane, e.lane(op.Operand(1), at))
	})}
}

// isOn returns whether a mask lets a lane through, or nil if there is no mask.
func (e *expander) isOn(mask *ir.Value, at values) *ir.Value {
	if mask == nil {
		return nil
	}
	return e.lane(mask, at)
}

func (e *expander) print(op *ir.Operation) values {
	write := func(v *ir.Value, mark vector.Punctuation) {
		vector.Print(e.Builder, v, vector.PrintOptions{Punctuation: &mark})
	}
	v := op.Operand(0)
	shape := shapeOf(v)
	if len(shape) == 0 {
		shape = []int64{1}
	}
	var rows func(at values)
	rows = func(at values) {
		if len(at) == len(shape) {
			write(e.nth(v, e.flat(shape, at)), vector.NoPunctuation)
			return
		}
		write(nil, vector.Open)
		e.loops(shape[len(at):][:1], func(i values) {
			e.when(e.less(e.index(0), i[0]), func() { write(nil, vector.Comma) })
			rows(slices.Concat(at, i))
		})
		write(nil, vector.Close)
	}
	rows(nil)
	write(nil, vector.PrintOp{Operation: op}.Punctuation())
	return nil
}
