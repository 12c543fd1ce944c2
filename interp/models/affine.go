package models

import (
	"math/bits"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var findAffine = lazily(func() table {
	return table{
		"affine.apply": applyMap(false), "affine.min": applyMap(false), "affine.max": applyMap(true),
		"affine.for": affineFor, "affine.if": affineIf, "affine.parallel": affineParallel,
		"affine.load": func(c *compiler, op *ir.Operation) step {
			place, r := accessOf(c, op, 0), c.Slot(op.Result(0))
			return func(f *frame) {
				v, position := place.find(f)
				*f.At(r) = v.Load(position)
			}
		},
		"affine.store": func(c *compiler, op *ir.Operation) step {
			c.Borrows()
			place, x := accessOf(c, op, 1), c.Slot(op.Operand(0))
			return func(f *frame) {
				v, position := place.find(f)
				v.Store(position, *f.At(x))
			}
		},
		"affine.vector_load": func(c *compiler, op *ir.Operation) step {
			place, r, shape := accessOf(c, op, 0), c.Slot(op.Result(0)), op.Result(0).Type().(types.Shaped).Shape()
			return func(f *frame) { f.SetView(r, f.Clone(place.block(f, shape))) }
		},
		"affine.vector_store": func(c *compiler, op *ir.Operation) step {
			c.Borrows()
			place, x := accessOf(c, op, 1), c.Slot(op.Operand(0))
			return func(f *frame) { place.block(f, f.View(x).Sizes).CopyFrom(f.View(x)) }
		},
		"affine.prefetch": nothing, "affine.dma_wait": nothing,
		"affine.dma_start": func(c *compiler, op *ir.Operation) step {
			source, target, _, rest := affineops.DMAStartOp{Operation: op}.Parts()
			from, to := placeOf(c, source.MemRef, source.Map, source.Operands),
				placeOf(c, target.MemRef, target.Map, target.Operands)
			return transfer(c, from.find, to.find, rest)
		},
		"affine.delinearize_index": delinearize, "affine.linearize_index": linearize,
	}
})

// A formula is a compiled affine expression.
type formula func(f *frame) int64

// overflowed stops a run that another is held to: affine maps are simplified as if that never happened.
func overflowed(f *frame) {
	if f.IsReference() {
		undefined("its arithmetic overflows")
	}
}

func add(f *frame, x, y int64) int64 {
	if (x+y > x) != (y > 0) {
		overflowed(f)
	}
	return x + y
}

func multiply(f *frame, x, y int64) int64 {
	high, low := bits.Mul64(uint64(x), uint64(y))
	if int64(high)-x>>63&y-y>>63&x != int64(low)>>63 {
		overflowed(f)
	}
	return int64(low)
}

// floorDivide returns the quotient rounded down, and a remainder that is not negative.
func floorDivide(x, y int64) (quotient, rest int64) {
	if y <= 0 {
		undefined("it divides by %d, which is not positive", y)
	}
	if quotient, rest = x/y, x%y; rest < 0 {
		return quotient - 1, rest + y
	}
	return quotient, rest
}

// formulaOf compiles e. The inputs are the dimensions and then the symbols.
func formulaOf(e affine.Expr, inputs []slot, numDims int) formula {
	if n, ok := e.Constant(); ok {
		return func(*frame) int64 { return n }
	}
	if !e.IsBinary() {
		i, isDim := e.Dim()
		if !isDim {
			i, _ = e.Symbol()
			i += numDims
		}
		s := inputs[i]
		return func(f *frame) int64 { return f.Int(s) }
	}
	x, y := formulaOf(e.LHS(), inputs, numDims), formulaOf(e.RHS(), inputs, numDims)
	switch kind := e.Kind(); kind {
	case affine.AddKind:
		return func(f *frame) int64 { return add(f, x(f), y(f)) }
	case affine.MulKind:
		return func(f *frame) int64 { return multiply(f, x(f), y(f)) }
	default:
		return func(f *frame) int64 {
			quotient, rest := floorDivide(x(f), y(f))
			if kind == affine.ModKind {
				return rest
			} else if kind == affine.CeilDivKind && rest != 0 {
				quotient++
			}
			return quotient
		}
	}
}

// maxFormula bounds a map's expressions, which may share parts and so be far larger than their text.
const maxFormula = 1 << 16

func formulasOf(m affine.Map, inputs []slot) (list []formula) {
	for e := range m.Results() {
		if e.Size() > maxFormula {
			interp.Fail(interp.Unsupported("its affine map is too large"))
		}
		list = append(list, formulaOf(e, inputs, m.NumDims()))
	}
	return list
}

// extremeOf returns the formula for the least or greatest of a map's results.
func extremeOf(m affine.Map, inputs []slot, greatest bool) formula {
	list := formulasOf(m, inputs)
	if len(list) == 1 {
		return list[0]
	}
	return func(f *frame) int64 {
		best := list[0](f)
		for _, e := range list[1:] {
			if n := e(f); (n > best) == greatest {
				best = n
			}
		}
		return best
	}
}

func mapOf(op *ir.Operation) affine.Map { return op.Attr("map").(attrs.AffineMapAttr).AffineMap() }

// passingPoison returns a step that gives poison if any input is, and else calls compute.
func passingPoison(inputs, results []slot, compute step) step {
	return func(f *frame) {
		for _, s := range inputs {
			if x := f.At(s); x.Poison != 0 {
				for _, r := range results {
					*f.At(r) = *x
				}
				return
			}
		}
		compute(f)
	}
}

func applyMap(greatest bool) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		m, inputs, results := mapOf(op), c.Slots(op.OperandRange()), c.Slots(op.ResultRange())
		e := extremeOf(m, inputs, greatest)
		var used []slot
		for i, s := range inputs {
			if i < m.NumDims() && m.Uses(affine.Dim(i)) || i >= m.NumDims() && m.Uses(affine.Symbol(i-m.NumDims())) {
				used = append(used, s)
			}
		}
		return passingPoison(used, results, func(f *frame) { *f.At(results[0]) = indexValue(e(f)) })
	}
}

// A place is an element of a memref.
type place struct {
	memref slot
	index  []formula
}

func placeOf(c *compiler, memref *ir.Value, m affine.Map, operands ir.Range) place {
	return place{c.Slot(memref), formulasOf(m, c.Slots(operands))}
}

func accessOf(c *compiler, op *ir.Operation, memref int) place {
	return placeOf(c, op.Operand(memref), mapOf(op), op.OperandRange().From(memref+1))
}

func (p place) indexIn(f *frame, index []int64) []int64 {
	for _, e := range p.index {
		index = append(index, e(f))
	}
	return index
}

func (p place) find(f *frame) (*view, int64) {
	var room [8]int64
	v := f.View(p.memref)
	return v, v.Position(p.indexIn(f, room[:0])...)
}

// block returns the elements of a vector that starts at p.
func (p place) block(f *frame, shape []int64) *view {
	v, index := f.View(p.memref), p.indexIn(f, nil)
	outer, first := len(index)-len(shape), v.Position(index...)
	if outer < 0 {
		interp.Fail(interp.Unsupported("its vector has more dimensions than its memref"))
	}
	for i, n := range shape {
		index[outer+i] += n - 1
	}
	v.Position(index...)
	return v.With(first, shape, v.Strides[outer:])
}

func affineFor(c *compiler, op *ir.Operation) step {
	typed := affineops.ForOp{Operation: op}
	lower := extremeOf(typed.LowerBoundMap(), c.Slots(op.OperandGroup(0)), true)
	upper := extremeOf(typed.UpperBoundMap(), c.Slots(op.OperandGroup(1)), false)
	stride := typed.Step()
	count(c, op, op.OperandGroup(2), c.Literal(indexValue(stride)), func(f *frame) (first, trips uint64) {
		n := lower(f)
		return uint64(n), tripsOfIndex(f, n, upper(f), stride)
	})
	return nil
}

func affineIf(c *compiler, op *ir.Operation) step {
	set := op.Attr("condition").(attrs.IntegerSetAttr).IntegerSet()
	tests, inside := formulasOf(set.Map(), c.Slots(op.OperandRange())), c.Scratch()
	isEquality := make([]bool, len(tests))
	for i := range tests {
		isEquality[i] = set.Constraint(i).Equal
	}
	c.Do(func(f *frame) {
		holds := true
		for i, e := range tests {
			n := e(f)
			holds = holds && n >= 0 && (n == 0 || !isEquality[i])
		}
		*f.At(inside) = interp.Bool(holds)
	})
	choose(c, op, inside)
	return nil
}

func affineParallel(c *compiler, op *ir.Operation) step {
	typed := affineops.ParallelOp{Operation: op}
	lowerBounds, upperBounds := typed.Bounds()
	var lower, upper []formula
	for i, bound := range lowerBounds {
		lower = append(lower, extremeOf(bound.Map, c.Slots(ir.RangeOf(bound.Operands...)), true))
		upper = append(upper, extremeOf(upperBounds[i].Map, c.Slots(ir.RangeOf(upperBounds[i].Operands...)), false))
	}
	body, results, steps := c.Region(op.Region(0)), c.Slots(op.ResultRange()), typed.Steps()
	var identities []value
	var combine []scalar.Binary
	for i, kind := range typed.Reductions() {
		t := op.Result(i).Type()
		identities, combine = append(identities, scalar.Identity(combiners[kind], t)),
			append(combine, combiner(kind, t))
	}
	if slices.ContainsFunc(op.ResultRange().Types(), holdsFloats) {
		c.Allow(interp.Reordered)
	}
	return func(f *frame) {
		for i, r := range results {
			*f.At(r) = identities[i]
		}
		grid{place{index: lower}.indexIn(f, nil), place{index: upper}.indexIn(f, nil), steps}.run(f, body, func() {
			for i, r := range results {
				*f.At(r) = combine[i](*f.At(r), *f.At(body.Yields[i]))
			}
		})
	}
}

// holdToBasis stops a run that another is held to, if a digit is outside its size. Passes
// rely on that, though the result is defined.
func holdToBasis(f *frame, digit int64, size slot) {
	if f.IsReference() && (digit < 0 || digit >= f.Int(size)) {
		undefined("the index %d is outside its basis, %d", digit, f.Int(size))
	}
}

func delinearize(c *compiler, op *ir.Operation) step {
	basis, results := c.Mixed(affineops.DelinearizeIndexOp{Operation: op}.Basis()...), c.Slots(op.ResultRange())
	operands, unbounded := c.Slots(op.OperandRange()), len(results)-len(basis)
	return passingPoison(operands, results, func(f *frame) {
		n, digit := f.Int(operands[0]), int64(0)
		for i := len(results) - 1; i > 0; i-- {
			n, digit = floorDivide(n, f.Int(basis[i-unbounded]))
			*f.At(results[i]) = indexValue(digit)
		}
		if *f.At(results[0]) = indexValue(n); unbounded == 0 {
			holdToBasis(f, n, basis[0])
		}
		for i, product := 1, int64(1); i < len(results); i++ {
			product = multiply(f, product, f.Int(basis[i-unbounded]))
		}
	})
}

func linearize(c *compiler, op *ir.Operation) step {
	typed := affineops.LinearizeIndexOp{Operation: op}
	basis, digits, results := c.Mixed(typed.Basis()...), c.Slots(op.OperandGroup(0)), c.Slots(op.ResultRange())
	unbounded, disjoint := len(digits)-len(basis), typed.Disjoint()
	return passingPoison(c.Slots(op.OperandRange()), results, func(f *frame) {
		sum, scale := int64(0), int64(1)
		for i, s := range slices.Backward(digits) {
			sum = add(f, sum, multiply(f, f.Int(s), scale))
			if i < unbounded {
				continue
			}
			if size := basis[i-unbounded]; disjoint || f.Int(size) <= 0 {
				holdToBasis(f, f.Int(s), size)
			}
			if i > 0 {
				scale = multiply(f, scale, f.Int(basis[i-unbounded]))
			}
		}
		*f.At(results[0]) = indexValue(sum)
	})
}
