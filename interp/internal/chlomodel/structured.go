package chlomodel

import (
	"cmp"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/chlo"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/hlomodel"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// topK takes the earlier of equal elements first.
func topK(c *interp.Compiler, op *ir.Operation) interp.Step {
	in, out, k := c.Slot(op.Operand(0)), c.Slots(op.ResultRange()), dialect.Get[int64](op, 0)
	greater := totalOrder("gt", elemOf(op.Operand(0)))
	return func(f *interp.Frame) {
		v := f.Packed(f.View(in))
		last := len(v.Sizes) - 1
		if last < 0 || k < 0 || v.Sizes[last] < k {
			interp.Fail(interp.Undefined("it takes %d elements from the last of the sizes %v", k, v.Sizes))
		}
		sizes, n := append(slices.Clone(v.Sizes[:last]), k), v.Sizes[last]
		values, indices := f.NewArray(v.Elem(), sizes), f.NewArray(types.I32, sizes)
		f.Spend(v.Len())
		for to := int64(0); to < values.Len(); to += k {
			row, order := v.Offset+to/k*n, make([]int64, n)
			for i := range n {
				order[i] = i
				interp.Defined(v.Load(row+i), "an element to be ranked")
			}
			slices.SortFunc(order, func(i, j int64) int {
				x, y := v.Load(row+i), v.Load(row+j)
				return cmp.Or(int(greater(y, x).Bits)-int(greater(x, y).Bits), int(i-j))
			})
			for i := range k {
				values.Store(to+i, v.Load(row+order[i]))
				indices.Store(to+i, scalar.IntOf(32, order[i]))
			}
		}
		setResult(f, out[0], op.Result(0), values)
		setResult(f, out[1], op.Result(1), indices)
	}
}

// without returns the slice of v at an index along one dimension.
func without(v *interp.View, dim int, index int64) *interp.View {
	return v.With(v.Offset+index*v.Strides[dim],
		slices.Delete(slices.Clone(v.Sizes), dim, dim+1), slices.Delete(slices.Clone(v.Strides), dim, dim+1))
}

func scan(c *interp.Compiler, op *ir.Operation) interp.Step {
	body, dim, reverse := c.Region(op.Region(0)), int(dialect.Get[int64](op, 0)), dialect.Get[bool](op, 2)
	inputs, outputs := c.Slots(op.OperandGroup(0)), c.Slots(op.ResultGroup(0))
	carried := body.Args[len(inputs):]
	start, again := c.Move(carried, c.Slots(op.OperandGroup(1))), c.Move(carried, body.Yields[len(outputs):])
	leave := c.Move(c.Slots(op.ResultGroup(1)), carried)
	length, known := dialect.Lookup[int64](op, 1)
	for v := range op.ResultGroup(0).Values() {
		if t, ok := v.Type().(types.TensorType); !ok {
			interp.Fail(interp.Unsupported("an output has no rank"))
		} else if t.Dim(dim) != types.Dynamic {
			length, known = t.Dim(dim), true
		}
	}
	if !known && len(inputs) == 0 {
		interp.Fail(interp.Unsupported("nothing gives its length"))
	}
	return func(f *interp.Frame) {
		n, in, out := length, make([]*interp.View, len(inputs)), make([]*interp.View, len(outputs))
		for i, s := range inputs {
			in[i] = interp.Share(*f.At(s)).Ref.(*interp.View)
			if dim >= len(in[i].Sizes) || (known || i > 0) && in[i].Sizes[dim] != n {
				interp.Fail(interp.Undefined("input #%d has the sizes %v in a scan of length %d", i, in[i].Sizes, n))
			}
			n = in[i].Sizes[dim]
		}
		start.Run(f)
		for step := range n {
			if f.Spend(1); reverse {
				step = n - 1 - step
			}
			for i, v := range in {
				f.SetView(body.Args[i], without(v, dim, step))
			}
			body.Run(f)
			for i := range out {
				part := f.View(body.Yields[i])
				if out[i] == nil {
					out[i] = f.NewArray(part.Elem(), slices.Insert(slices.Clone(part.Sizes), dim, n))
				}
				without(out[i], dim, step).CopyFrom(part)
			}
			again.Run(f)
		}
		for i, v := range out {
			if v == nil {
				sizes := op.Result(i).Type().(types.Shaped).Shape()
				for d := range sizes {
					sizes[d] = max(sizes[d], 0)
				}
				v = f.NewArray(elemOf(op.Result(i)), sizes)
			}
			setResult(f, outputs[i], op.Result(i), v)
		}
		leave.Run(f)
	}
}

// widen converts the elements of an operand of a product to those of its result.
func widen(from, to types.Type) scalar.Unary {
	switch {
	case from == to:
		return func(x interp.Value) interp.Value { return x }
	case types.IsFloat(from) && types.IsFloat(to):
		return scalar.ConvertFloat(from, to)
	case types.IsInteger(from) && types.IsFloat(to):
		return scalar.IntToFloat(types.Width(from), !types.IsUnsigned(from), to)
	case !types.IsInteger(from) || !types.IsInteger(to):
		interp.Fail(interp.Unsupported("it sums elements of %v as %v", from, to))
	}
	return scalar.Resize(types.Width(from), types.Width(to), !types.IsUnsigned(from), 0)
}

func pick(list, at []int64) (picked []int64) {
	for _, i := range at {
		picked = append(picked, list[i])
	}
	return picked
}

func others(rank int, dims ...[]int64) (rest []int64) {
	for d, listed := int64(0), slices.Concat(dims...); d < int64(rank); d++ {
		if !slices.Contains(listed, d) {
			rest = append(rest, d)
		}
	}
	return rest
}

// raggedDot adds each element of lhs, times its row of rhs, to the result. One beyond the last group adds nothing.
func raggedDot(c *interp.Compiler, op *ir.Operation) interp.Step {
	for _, t := range append(op.OperandRange().Types(), op.Result(0).Type()) {
		if !t.(types.Shaped).HasStaticShape() {
			interp.Fail(interp.Unsupported("%v has no static shape", t))
		}
	}
	in, out, elem := c.Slots(op.OperandRange()), c.Slot(op.Result(0)), elemOf(op.Result(0))
	r, sum := op.Property(0).(chlo.RaggedAttr).Params(), elem
	if !types.IsInteger(elem) {
		if c.Allow(interp.Reordered); types.IsFloat(elem) {
			sum = types.F64
		}
	}
	batch, summed, ragged, leading := r.LHSBatching.Slice(), r.LHSContracting.Slice(), r.LHSRagged.At(0), r.Leading()
	left, right, narrow := widen(elemOf(op.Operand(0)), sum), widen(elemOf(op.Operand(1)), sum), widen(sum, elem)
	mul, add, count := hlomodel.Binary("mul", sum), hlomodel.Binary("add", sum), widen(elemOf(op.Operand(2)), types.I64)
	fixed := slices.Concat(r.RHSBatching.Slice(), r.RHSContracting.Slice(), r.RHSGroup.Slice())
	return func(f *interp.Frame) {
		lhs, rhs, sizes := f.View(in[0]), f.View(in[1]), f.View(in[2])
		total := f.NewArray(sum, op.Result(0).Type().(types.Shaped).Shape())
		if types.Is[types.ComplexType](sum) {
			total.Fill(scalar.Pair(interp.Value{}, interp.Value{}))
		} else {
			total.Fill(interp.Value{})
		}
		kept, free := slices.Concat(batch, others(len(lhs.Sizes), batch, summed)), others(len(rhs.Sizes), fixed)
		rhs = kernel.Permuted(rhs, slices.Concat(fixed, free))
		for index := range kernel.Each(lhs.Sizes) {
			to, from := pick(index, kept), pick(index, slices.Concat(batch, summed))
			if !slices.Contains(batch, ragged) {
				at, group, end := pick(index, leading)[:len(sizes.Sizes)-1], int64(-1), int64(0)
				for end <= index[ragged] && group+1 < sizes.Sizes[len(at)] {
					group++
					end += int64(count(interp.Defined(sizes.Load(sizes.Position(append(at, group)...)),
						"a group size")).Bits)
				}
				if end <= index[ragged] {
					continue
				}
				if slices.Contains(summed, ragged) {
					to = slices.Insert(to, 0, group)
				} else {
					from = append(from, group)
				}
			}
			x := left(interp.Defined(lhs.Load(lhs.Position(index...)), "a factor"))
			for column := range kernel.Each(rhs.Sizes[len(fixed):]) {
				f.Spend(1)
				y := right(interp.Defined(rhs.Load(rhs.Position(append(from, column...)...)), "a factor"))
				at := total.Position(append(to, column...)...)
				total.Store(at, add(total.Load(at), mul(x, y)))
			}
		}
		f.SetView(out, hlomodel.Mapped(f, elem, func(x []interp.Value) interp.Value { return narrow(x[0]) }, total))
	}
}
