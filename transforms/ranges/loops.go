package ranges

import (
	"math"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// counterRange returns the range of v if it is a counter of the loop op.
func counterRange(op *ir.Operation, v *ir.Value, of lookup) Range {
	t := v.Type()
	if loop, ok := ir.Interface[dialect.CountedLoop](op); ok {
		mixed := func(m dialect.Mixed) Range {
			if m.Value != nil {
				return of(m.Value).as(t)
			}
			return Signed(t, m.Int, m.Int)
		}
		for _, c := range loop.Counters() {
			if c.Value == v {
				unsigned := nameOf(op) == "scf.for" && op.Attr("unsignedCmp") != nil
				return counting(mixed(c.Lower), mixed(c.Upper), mixed(c.Step), unsigned)
			}
		}
	}
	switch nameOf(op) {
	case "affine.for":
		if step, ok := op.Attr("step").(attrs.IntegerAttr); ok && v.Index() == 0 {
			return counting(extreme(mapOf(op, "lowerBoundMap"), op.OperandGroup(0), true, of),
				extreme(mapOf(op, "upperBoundMap"), op.OperandGroup(1), false, of),
				Signed(t, step.Int64(), step.Int64()), false)
		}
	case "affine.parallel":
		n, all := mapOf(op, "lowerBoundsMap").NumInputs(), op.OperandRange()
		return counting(extreme(groupOf(op, "lowerBounds", v.Index()), all.Sub(0, n), true, of),
			extreme(groupOf(op, "upperBounds", v.Index()), all.From(n), false, of), Signed(t, 1, 1), false)
	}
	return Range{}
}

// counting returns the range of a counter that rises from lower while it is below
// upper. A step that is not positive is undefined behaviour.
func counting(lower, upper, step Range, unsigned bool) Range {
	below, from := arith.SLT, arith.SGE
	if unsigned {
		below, from = arith.ULT, arith.UGE
	}
	r := Full(lower.typ).where(from, lower).where(below, upper)
	first, fixed := lower.only()
	by, steady := step.only()
	if !fixed || !steady || by == 0 || r.IsEmpty() || isLarge(r.typ) {
		return r
	}
	_, end := r.u()
	if _, signedEnd := r.s(); !unsigned {
		end = uint64(signedEnd)
	}
	last := (first + (end-first)&r.mask()/by*by) & r.mask()
	return r.where(swapped[from], patterns(r.typ, last, last))
}

func mapOf(op *ir.Operation, name string) affine.Map {
	return op.Attr(name).(attrs.AffineMapAttr).AffineMap()
}

// groupOf returns the lower or upper bound of the i'th loop of an affine.parallel.
func groupOf(op *ir.Operation, bounds string, i int) affine.Map {
	sizes, start, end := op.Attr(bounds+"Groups").(attrs.DenseElementsAttr), 0, 0
	for j := range i + 1 {
		start, end = end, end+int(sizes.At(j).(attrs.IntegerAttr).Int64())
	}
	return mapOf(op, bounds+"Map").Sub(start, end)
}

// extreme returns the range of the greatest or the least result of m.
func extreme(m affine.Map, operands ir.Range, greatest bool, of lookup) Range {
	r, pick := Full(types.Index), operators["index.mins"]
	if greatest {
		pick = operators["index.maxs"]
	}
	for i := range m.NumResults() {
		if next := evaluate(m.Result(i), operands, m.NumDims(), of); i == 0 {
			r = next
		} else {
			r = pick.on(r, next)
		}
	}
	return r
}

func evaluate(e affine.Expr, operands ir.Range, dims int, of lookup) Range {
	const most = 1000 // expressions share parts, so a small one can be a huge tree
	if n, ok := e.Constant(); ok {
		return Signed(types.Index, n, n)
	} else if i, ok := e.Dim(); ok {
		return of(operands.At(i))
	} else if i, ok := e.Symbol(); ok {
		return of(operands.At(dims + i))
	} else if e.Size() > most {
		return Full(types.Index)
	}
	a, b := evaluate(e.LHS(), operands, dims, of), evaluate(e.RHS(), operands, dims, of)
	least, greatest := b.s()
	switch kind := e.Kind(); {
	case kind == affine.AddKind:
		return operators["index.add"].on(a, b)
	case kind == affine.MulKind:
		return operators["index.mul"].on(a, b)
	case least <= 0:
		return Full(types.Index)
	case kind == affine.FloorDivKind:
		return operators["index.floordivs"].on(a, b)
	case kind == affine.CeilDivKind:
		return operators["index.ceildivs"].on(a, b)
	case a == a.Intersect(Signed(types.Index, 0, math.MaxInt64)):
		return operators["index.remu"].on(a, b)
	}
	return Signed(types.Index, 0, greatest-1)
}
