package vectormodel

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var kinds = [...]string{
	vector.Add: "add", vector.Mul: "mul", vector.MinUI: "minu", vector.MinSI: "mins", vector.MinNumF: "minnum",
	vector.MaxUI: "maxu", vector.MaxSI: "maxs", vector.MaxNumF: "maxnum", vector.And: "and", vector.Or: "or",
	vector.XOr: "xor", vector.MinimumF: "minimum", vector.MaximumF: "maximum",
}

func combiner(c *interp.Compiler, kind vector.Kind, t types.Type) scalar.Binary {
	c.Borrows()
	if types.Is[types.FloatType](t) && (kind == vector.Add || kind == vector.Mul) {
		c.Allow(interp.Reordered)
	}
	return scalar.Combiner(kinds[kind], t)
}

// accumulate updates acc with each lane of a and b that is on. The mask and b may be nil.
func accumulate(f *interp.Frame, acc, mask, a, b *interp.View, update func(acc, a, b interp.Value) interp.Value) {
	zip(f, func(at []int64) {
		on, y := interp.Bool(true), interp.Value{}
		if mask != nil {
			on = mask.Load(at[1])
		}
		if b != nil {
			y = b.Load(at[3])
		}
		if on.Poison != 0 {
			acc.Store(at[0], on)
		} else if on.Bits != 0 {
			acc.Store(at[0], update(acc.Load(at[0]), a.Load(at[2]), y))
		}
	}, acc, mask, a, b)
}

// reduce combines op's first operand into acc, whose dimensions are the kept ones.
func reduce(c *interp.Compiler, op *ir.Operation, kind vector.Kind, acc place, kept []int) interp.Step {
	source, out, mask := c.Slot(op.Operand(0)), placeOf(c, op.Result(0)), maskOf(c, op, nil)
	combine := combiner(c, kind, out.elem)
	update := func(acc, x, _ interp.Value) interp.Value { return combine(acc, x) }
	return func(f *interp.Frame) {
		v, result := f.View(source), f.Clone(acc.get(f))
		accumulate(f, spread(result, v.Sizes, kept), mask.get(f), v, nil, update)
		out.set(f, result)
	}
}

func reduction(c *interp.Compiler, op *ir.Operation) interp.Step {
	kind, t := vector.ReductionOp{Operation: op}.Kind(), op.Result(0).Type()
	if op.NumOperands() > 1 {
		return reduce(c, op, kind, placeOf(c, op.Operand(1)), nil)
	}
	return reduce(c, op, kind, place{slot: c.Literal(scalar.Identity(kinds[kind], t)), elem: t}, nil)
}

func multiReduction(c *interp.Compiler, op *ir.Operation) interp.Step {
	view := vector.MultiReductionOp{Operation: op}
	kept := slices.DeleteFunc(span(0, len(shapeOf(op.Operand(0)))), func(d int) bool {
		return slices.Contains(view.ReductionDims(), int64(d))
	})
	return reduce(c, op, view.Kind(), placeOf(c, op.Operand(1)), kept)
}

// scan uses its initial value only if it is exclusive.
func scan(c *interp.Compiler, op *ir.Operation) interp.Step {
	view := vector.ScanOp{Operation: op}
	in, out, last := c.Slots(op.OperandRange()), placeOf(c, op.Result(0)), placeOf(c, op.Result(1))
	combine, d, inclusive := combiner(c, view.Kind(), out.elem), int(view.ReductionDim()), view.Inclusive()
	update := func(acc, x, _ interp.Value) interp.Value { return combine(acc, x) }
	layer := func(v *interp.View, i int64) *interp.View {
		return v.With(v.Offset+i*v.Strides[d], last.shape, slices.Concat(v.Strides[:d], v.Strides[d+1:]))
	}
	return func(f *interp.Frame) {
		v, result, first, lag := f.View(in[0]), out.fresh(f), f.View(in[1]), int64(1)
		if inclusive {
			first, lag = layer(v, 0), 0
		}
		acc := f.Clone(first)
		for i := range v.Sizes[d] {
			if i > 0 {
				accumulate(f, acc, nil, layer(v, i-lag), nil, update)
			}
			layer(result, i).CopyFrom(acc)
		}
		last.set(f, acc)
	}
}

// dimsOf returns the dimension that each result of m is, or -1.
func dimsOf(m affine.Map) []int {
	dims := make([]int, m.NumResults())
	for i := range dims {
		dims[i] = -1
		if d, ok := m.Result(i).Dim(); ok {
			dims[i] = d
		}
	}
	return dims
}

// promoted returns the way to get a factor with elements of the accumulator's type.
func promoted(c *interp.Compiler, factor *ir.Value, to types.Type) func(*interp.Frame) *interp.View {
	p := placeOf(c, factor)
	var convert scalar.Unary
	switch isFloat := types.Is[types.FloatType](to); {
	case p.elem == to:
		return p.get
	case isFloat && types.Is[types.FloatType](p.elem):
		convert = scalar.ConvertFloat(p.elem, to)
	case isFloat:
		convert = scalar.IntToFloat(types.Width(p.elem), true, to)
	case types.Is[types.FloatType](p.elem):
		interp.Fail(interp.Unsupported("it sums products of %v as %v", p.elem, to))
	default:
		convert = scalar.Resize(types.Width(p.elem), types.Width(to), true, 0)
	}
	return func(f *interp.Frame) *interp.View {
		v, wide := p.get(f), f.NewArray(to, p.shape)
		zip(f, func(at []int64) {
			x := v.Load(at[1])
			if x.Poison == 0 {
				x = convert(x)
			}
			wide.Store(at[0], x)
		}, wide, v)
		return wide
	}
}

func contract(c *interp.Compiler, op *ir.Operation) interp.Step {
	view := vector.ContractOp{Operation: op}
	acc, out, mask := placeOf(c, op.Operand(2)), placeOf(c, op.Result(0)), maskOf(c, op, nil)
	lhs, rhs := promoted(c, op.Operand(0), out.elem), promoted(c, op.Operand(1), out.elem)
	combine, mul := combiner(c, view.Kind(), out.elem), scalar.Combiner("mul", out.elem)
	update := func(acc, x, y interp.Value) interp.Value { return combine(acc, mul(x, y)) }
	maps, sizes, isSum := view.IndexingMaps(), view.MaskType().Shape(), view.Kind() == vector.Add && mask == nil
	lhsDims, rhsDims, accDims := dimsOf(maps[0]), dimsOf(maps[1]), dimsOf(maps[2])
	return func(f *interp.Frame) {
		result := f.Clone(acc.get(f))
		a, b, loops := lhs(f), rhs(f), make([]kernel.Loop, len(sizes))
		x, y, z := spread(a, sizes, lhsDims), spread(b, sizes, rhsDims), spread(result, sizes, accDims)
		for d, n := range sizes {
			loops[d] = kernel.Loop{Size: n, A: x.Strides[d], B: y.Strides[d], Out: z.Strides[d]}
		}
		if !isSum || !kernel.Contract(f, a, b, result, loops) {
			accumulate(f, z, mask.get(f), x, y, update)
		}
		out.set(f, result)
	}
}

func outerProduct(c *interp.Compiler, op *ir.Operation) interp.Step {
	kind, mask := vector.OuterProductOp{Operation: op}.Kind(), maskOf(c, op, nil)
	lhs, rhs, out := c.Slot(op.Operand(0)), placeOf(c, op.Operand(1)), placeOf(c, op.Result(0))
	acc, mul := c.Slots(op.OperandRange().From(2)), scalar.Combiner("mul", out.elem)
	c.Borrows()
	update := func(_, x, y interp.Value) interp.Value { return mul(x, y) }
	if len(acc) > 0 {
		combine := combiner(c, kind, out.elem)
		update = func(acc, x, y interp.Value) interp.Value { return combine(acc, mul(x, y)) }
		if kind == vector.Add && types.Is[types.FloatType](out.elem) {
			update = fused(scalar.FMA(out.elem))
		}
	}
	rows, columns := span(0, 1), span(1, len(rhs.shape))
	return func(f *interp.Frame) {
		result := out.fresh(f)
		if len(acc) > 0 {
			result.CopyFrom(f.View(acc[0]))
		} else if mask != nil {
			result.Fill(interp.Value{Poison: f.Poison()})
		}
		a, b := spread(f.View(lhs), out.shape, rows), spread(rhs.get(f), out.shape, columns)
		accumulate(f, result, mask.get(f), a, b, update)
	}
}

func fused(fma scalar.Nary) func(acc, x, y interp.Value) interp.Value {
	return func(acc, x, y interp.Value) interp.Value {
		if poison := max(acc.Poison, x.Poison, y.Poison); poison != 0 {
			return interp.Value{Poison: poison}
		}
		return fma([]interp.Value{x, y, acc})
	}
}
