package lowering

import (
	"cmp"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
)

var (
	mulNSW = arith.MulIOptions{OverflowFlags: arith.NSW}
	addNSW = arith.AddIOptions{OverflowFlags: arith.NSW}
)

// expand builds the arithmetic of e. The first dims operands are its dimensions.
func expand(b *ir.Builder, e affine.Expr, operands []*ir.Value, dims int) *ir.Value {
	if n, ok := e.Constant(); ok {
		return index(b, n)
	}
	if i, ok := e.Dim(); ok {
		return operands[i]
	}
	if i, ok := e.Symbol(); ok {
		return operands[dims+i]
	}
	x, y := expand(b, e.LHS(), operands, dims), expand(b, e.RHS(), operands, dims)
	if e.Kind() == affine.AddKind {
		return arith.AddI(b, x, y)
	}
	if e.Kind() == affine.MulKind {
		return arith.MulI(b, x, y, mulNSW)
	}
	if n, ok := e.RHS().Constant(); ok && n <= 0 {
		b.Fail(ir.Errorf(b.Loc(), "cannot lower %v: expected a positive divisor, found %d", e, n))
	}
	// The machine's division rounds toward zero, so negative numbers are mirrored.
	switch e.Kind() {
	case affine.ModKind:
		rest := arith.RemSI(b, x, y)
		return arith.Select(b, arith.CmpI(b, rest, index(b, 0), arith.SLT), arith.AddI(b, rest, y), rest)
	case affine.FloorDivKind:
		zero, minusOne := index(b, 0), index(b, -1)
		negative := arith.CmpI(b, x, zero, arith.SLT)
		q := arith.DivSI(b, arith.Select(b, negative, arith.SubI(b, minusOne, x), x), y)
		return arith.Select(b, negative, arith.SubI(b, minusOne, q), q)
	default:
		zero, one := index(b, 0), index(b, 1)
		low := arith.CmpI(b, x, zero, arith.SLE)
		q := arith.DivSI(b, arith.Select(b, low, arith.SubI(b, zero, x), arith.SubI(b, x, one)), y)
		return arith.Select(b, low, arith.SubI(b, zero, q), arith.AddI(b, q, one))
	}
}

func expandMap(b *ir.Builder, m affine.Map, operands []*ir.Value) []*ir.Value {
	values := make([]*ir.Value, m.NumResults())
	for i := range values {
		values[i] = expand(b, m.Result(i), operands, m.NumDims())
	}
	return values
}

type binary func(b *ir.Builder, x, y *ir.Value, options ...ir.BuildOption) *ir.Value

// extreme builds the least or greatest of m's results.
func extreme(b *ir.Builder, pick binary, m affine.Map, operands []*ir.Value) *ir.Value {
	values := expandMap(b, m, operands)
	if len(values) == 0 {
		return b.Fail(ir.Errorf(b.Loc(), "cannot lower a bound without results")).Result(0)
	}
	best := values[0]
	for _, v := range values[1:] {
		best = pick(b, best, v)
	}
	return best
}

// placeValues builds what a unit is worth in each of n digits but the last.
func placeValues(b *ir.Builder, basis []dialect.Mixed, n int, nonNegative bool) []*ir.Value {
	options := mulNSW
	if nonNegative {
		options.OverflowFlags |= arith.NUW
	}
	basis = basis[len(basis)-(n-1):]
	places := make([]*ir.Value, len(basis))
	var dynamic *ir.Value
	static := int64(1)
	for i, size := range slices.Backward(basis) {
		switch {
		case size.Value == nil:
			static *= size.Int
		case dynamic == nil:
			dynamic = size.Value
		default:
			dynamic = arith.MulI(b, dynamic, size.Value, options)
		}
		switch {
		case dynamic == nil:
			places[i] = index(b, static)
		case static == 1:
			places[i] = dynamic
		default:
			places[i] = arith.MulI(b, dynamic, index(b, static), options)
		}
	}
	return places
}

func lowerDelinearize(b *ir.Builder, op affineops.DelinearizeIndexOp) []*ir.Value {
	x := op.LinearIndex()
	if op.NumResults() <= 1 {
		return []*ir.Value{x}[:op.NumResults()]
	}
	places := placeValues(b, op.Basis(), op.NumResults(), true)
	zero := index(b, 0)
	digits := []*ir.Value{arith.FloorDivSI(b, x, places[0])}
	for i, place := range places {
		rest := arith.RemSI(b, x, place)
		digit := arith.Select(b, arith.CmpI(b, rest, zero, arith.SLT), arith.AddI(b, rest, place, addNSW), rest)
		if i+1 < len(places) {
			digit = arith.DivSI(b, digit, places[i+1])
		}
		digits = append(digits, digit)
	}
	return digits
}

func lowerLinearize(b *ir.Builder, op affineops.LinearizeIndexOp) []*ir.Value {
	digits := op.MultiIndexRange().Slice()
	if len(digits) == 0 {
		return []*ir.Value{index(b, 0)}
	}
	type term struct {
		value  *ir.Value
		steady int
	}
	places := placeValues(b, op.Basis(), len(digits), op.Disjoint())
	terms := make([]term, len(digits))
	for i, v := range digits {
		terms[i] = term{v, steadyLoops(v, op.Operation)}
		if i < len(places) {
			terms[i].value = arith.MulI(b, v, places[i], mulNSW)
		}
	}
	// What changes least is summed first, so that those sums can be hoisted.
	slices.SortStableFunc(terms, func(x, y term) int { return cmp.Compare(y.steady, x.steady) })
	sum := terms[0].value
	for _, t := range terms[1:] {
		sum = arith.AddI(b, sum, t.value, addNSW)
	}
	return []*ir.Value{sum}
}

// steadyLoops counts the loops around user that v is defined outside of.
func steadyLoops(v *ir.Value, user *ir.Operation) (n int) {
	for op := user; op.ParentOp() != nil && op.ParentRegion() != v.Region(); op = op.ParentOp() {
		if _, ok := ir.Interface[dialect.Loop](op.ParentOp()); ok {
			n++
		}
	}
	return n
}
