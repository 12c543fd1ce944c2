package lanes

import (
	"math"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var combiners = [...]string{
	vector.Add: "addi", vector.Mul: "muli", vector.MinUI: "minui", vector.MinSI: "minsi", vector.MinNumF: "minnumf",
	vector.MaxUI: "maxui", vector.MaxSI: "maxsi", vector.MaxNumF: "maxnumf", vector.And: "andi", vector.Or: "ori",
	vector.XOr: "xori", vector.MinimumF: "minimumf", vector.MaximumF: "maximumf",
}

func (e *expander) combine(kind vector.Kind, x, y *ir.Value) *ir.Value {
	name := combiners[kind]
	if types.IsFloat(x.Type()) && (kind == vector.Add || kind == vector.Mul) {
		name = name[:3] + "f"
	}
	return e.emit("arith."+name, x.Type(), x, y)
}

// neutral returns the value that a reduction of no lanes has.
func (e *expander) neutral(kind vector.Kind, t types.Type) *ir.Value {
	if types.IsFloat(t) {
		return arith.ConstantFloat(e.Builder, t, [len(combiners)]float64{
			vector.Add: math.Copysign(0, -1), vector.Mul: 1, vector.MinNumF: math.NaN(), vector.MaxNumF: math.NaN(),
			vector.MinimumF: math.Inf(1), vector.MaximumF: math.Inf(-1),
		}[kind])
	}
	number := func(n int64) *ir.Value { return arith.ConstantInt(e.Builder, t, n) }
	switch kind {
	case vector.Mul:
		return number(1)
	case vector.And, vector.MinUI:
		return number(-1)
	case vector.MinSI, vector.MaxSI:
		largest := number(0)
		if t != types.I1 {
			largest = e.emit("arith.shrui", t, number(-1), number(1))
		}
		if kind == vector.MinSI {
			return largest
		}
		return e.emit("arith.xori", t, largest, number(-1))
	}
	return number(0)
}

// accumulate updates a copy of acc at each point of a shape that the mask lets through.
func (e *expander) accumulate(op *ir.Operation, acc *ir.Value, shape []int64, place func(at values) values,
	update func(old *ir.Value, at values) *ir.Value,
) values {
	out := e.copyOf(op.Result(0), acc)
	e.loops(shape, func(at values) {
		e.when(e.isOn(e.mask, at), func() {
			i := e.flat(shapeOf(op.Result(0)), place(at))
			e.store(update(e.load(out, i), at), out, i)
		})
	})
	return e.result(op, out)
}

func (e *expander) reduce(op *ir.Operation) values {
	var kind vector.Kind
	var dims []int64
	if op.Name() == "vector.reduction" {
		kind, dims = vector.ReductionOp{Operation: op}.Kind(), []int64{0}
	} else {
		view := vector.MultiReductionOp{Operation: op}
		kind, dims = view.Kind(), view.ReductionDims()
	}
	source, acc := op.Operand(0), op.OperandRange().From(1).First()
	if acc == nil {
		acc = e.neutral(kind, elemOf(source))
	}
	return e.accumulate(op, acc, shapeOf(source), func(at values) (kept values) {
		for d, i := range at {
			if !slices.Contains(dims, int64(d)) {
				kept = append(kept, i)
			}
		}
		return kept
	}, func(old *ir.Value, at values) *ir.Value { return e.combine(kind, old, e.lane(source, at)) })
}

func project(m affine.Map, at values) (picked values) {
	for result := range m.Results() {
		d, _ := result.Dim()
		picked = append(picked, at[d])
	}
	return picked
}

// promote converts a factor to the accumulator's type.
func (e *expander) promote(x *ir.Value, t types.Type) *ir.Value {
	from, name := x.Type(), "arith.extsi"
	switch narrows := types.Width(from) > types.Width(t); {
	case from == t:
		return x
	case from == types.Index || t == types.Index:
		name = "arith.index_cast"
	case types.IsFloat(from) && narrows:
		name = "arith.truncf"
	case types.IsFloat(from):
		name = "arith.extf"
	case types.IsFloat(t):
		name = "arith.sitofp"
	case narrows:
		name = "arith.trunci"
	}
	return e.emit(name, t, x)
}

func (e *expander) contract(op *ir.Operation) values {
	view := vector.ContractOp{Operation: op}
	maps, t := view.IndexingMaps(), elemOf(op.Result(0))
	place := func(at values) values { return project(maps[2], at) }
	return e.accumulate(op, view.Acc(), view.MaskType().Shape(), place, func(old *ir.Value, at values) *ir.Value {
		x, y := e.lane(view.LHS(), project(maps[0], at)), e.lane(view.RHS(), project(maps[1], at))
		return e.combine(view.Kind(), old, e.combine(vector.Mul, e.promote(x, t), e.promote(y, t)))
	})
}

func (e *expander) outerProduct(op *ir.Operation) values {
	view, t := vector.OuterProductOp{Operation: op}, elemOf(op.Result(0))
	if view.Acc() == nil {
		return values{e.generate(op.Result(0), func(at values) *ir.Value {
			return e.combine(vector.Mul, e.lane(view.LHS(), at[:1]), e.lane(view.RHS(), at[1:]))
		})}
	}
	place := func(at values) values { return at }
	return e.accumulate(op, view.Acc(), shapeOf(op.Result(0)), place, func(old *ir.Value, at values) *ir.Value {
		x, y := e.lane(view.LHS(), at[:1]), e.lane(view.RHS(), at[1:])
		if view.Kind() == vector.Add && types.IsFloat(t) {
			return e.emit("math.fma", t, x, y, old)
		}
		return e.combine(view.Kind(), old, e.combine(vector.Mul, x, y))
	})
}

// scan uses its initial value only if it is exclusive.
func (e *expander) scan(op *ir.Operation) values {
	view := vector.ScanOp{Operation: op}
	source, d, out := op.Operand(0), int(view.ReductionDim()), e.room(op.Result(0))
	shape := shapeOf(source)
	last := e.generate(op.Result(1), func(rest values) *ir.Value {
		at := func(i *ir.Value) *ir.Value { return e.flat(shape, slices.Concat(rest[:d], values{i}, rest[d:])) }
		first := e.lane(op.Operand(1), rest)
		if view.Inclusive() {
			first = e.nth(source, at(e.index(0)))
		}
		e.store(first, out, at(e.index(0)))
		e.loops([]int64{shape[d] - 1}, func(i values) {
			before, here := at(i[0]), at(e.add(i[0], e.index(1)))
			next := before
			if view.Inclusive() {
				next = here
			}
			e.store(e.combine(view.Kind(), e.load(out, before), e.nth(source, next)), out, here)
		})
		return e.load(out, at(e.index(shape[d]-1)))
	})
	return values{out, last}
}
