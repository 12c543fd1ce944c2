package tolinalg

import (
	"math"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An index is a size or a position. Arithmetic on those that are known builds nothing.
type index = dialect.Mixed

var zero, one = known(0), known(1)

func known(n int64) index { return index{Int: n} }

func knowns(list []int64) []index {
	out := make([]index, len(list))
	for i, n := range list {
		out[i] = known(n)
	}
	return out
}

func repeated(x index, n int) []index { return slices.Repeat([]index{x}, n) }

// with returns a copy of list in which one entry differs.
func with(list []index, dim int64, x index) []index {
	list = slices.Clone(list)
	list[dim] = x
	return list
}

func pick(list []index, dims []int64) []index {
	out := make([]index, len(dims))
	for i, dim := range dims {
		out[i] = list[dim]
	}
	return out
}

func (l *lowering) value(x index) *ir.Value {
	if x.Value != nil {
		return x.Value
	}
	return l.integer(types.Index, x.Int)
}

func (l *lowering) valuesOf(list []index) []*ir.Value {
	out := make([]*ir.Value, len(list))
	for i, x := range list {
		out[i] = l.value(x)
	}
	return out
}

// either returns folded if x and y are known, and else builds the op.
func (l *lowering) either(name string, x, y index, folded int64) index {
	if x.Value == nil && y.Value == nil {
		return known(folded)
	}
	return index{Value: l.op(name, l.value(x), l.value(y))}
}

func (l *lowering) add(x, y index) index {
	if x == zero {
		return y
	} else if y == zero {
		return x
	}
	return l.either("arith.addi", x, y, x.Int+y.Int)
}

func (l *lowering) sub(x, y index) index {
	if y == zero {
		return x
	}
	return l.either("arith.subi", x, y, x.Int-y.Int)
}

func (l *lowering) mul(x, y index) index {
	if x == one || y == zero {
		return y
	} else if y == one || x == zero {
		return x
	}
	return l.either("arith.muli", x, y, x.Int*y.Int)
}

// div, divUp and rem are for an x that is not negative, and a positive y.
func (l *lowering) div(x, y index) index {
	if y == one {
		return x
	}
	return l.either("arith.divui", x, y, x.Int/max(y.Int, 1))
}

func (l *lowering) divUp(x, y index) index { return l.div(l.add(x, l.sub(y, one)), y) }
func (l *lowering) rem(x, y index) index   { return l.either("arith.remui", x, y, x.Int%max(y.Int, 1)) }
func (l *lowering) min(x, y index) index   { return l.either("arith.minsi", x, y, min(x.Int, y.Int)) }
func (l *lowering) max(x, y index) index   { return l.either("arith.maxsi", x, y, max(x.Int, y.Int)) }

func (l *lowering) clamp(x, limit index) index { return l.max(l.min(x, limit), zero) }

// below reports whether 0 <= x < y.
func (l *lowering) below(x, y index) *ir.Value {
	return arith.CmpI(l.b, l.value(x), l.value(y), arith.ULT)
}

func (l *lowering) choose(test *ir.Value, x, y index) index {
	return index{Value: l.sel(test, l.value(x), l.value(y))}
}

func (l *lowering) count(sizes []index) index {
	n := one
	for _, size := range sizes {
		n = l.mul(n, size)
	}
	return n
}

// position returns the place of an element in row-major order.
func (l *lowering) position(at, sizes []index) (n index) {
	for dim, i := range at {
		n = l.add(l.mul(n, sizes[dim]), i)
	}
	return n
}

// indexAt reads an integer. An unsigned one that an index cannot hold becomes the greatest.
func (l *lowering) indexAt(a array, at ...index) index {
	x := l.at(a, at...)
	if isSigned(a.elem) {
		return index{Value: l.opTo("arith.index_cast", types.Index, x)}
	} else if types.Width(a.elem) == 64 {
		x = l.op("arith.minui", x, l.integer(x.Type(), math.MaxInt64))
	}
	return index{Value: l.opTo("arith.index_castui", types.Index, x)}
}

// given returns the numbers in the i'th operand, or the static ones if the op lacks that.
func (l *lowering) given(in []array, i int, static []int64) []index {
	if i >= len(in) {
		return knowns(static)
	}
	list := make([]index, max(in[i].shape[0], int64(len(static))))
	for j := range list {
		list[j] = l.indexAt(in[i], known(int64(j)))
	}
	return list
}

// resultSizes returns the sizes of op's result, which the i'th operand has where the type does not.
func (l *lowering) resultSizes(op *ir.Operation, in []array, i int) []index {
	sizes := knowns(shapeOf(op.Result(0)))
	for dim, n := range sizes {
		if n.Int == types.Dynamic && i < len(in) {
			sizes[dim] = l.indexAt(in[i], known(int64(dim)))
		}
	}
	return sizes
}

// loop builds an scf.for that carries state.
func (l *lowering) loop(from, to, step index, state []*ir.Value,
	body func(index, []*ir.Value) []*ir.Value,
) []*ir.Value {
	return scf.For(l.b, l.value(from), l.value(to), l.value(step), state, func(args []*ir.Value) {
		scf.Yield(l.b, body(index{Value: args[0]}, slices.Clone(args[1:])))
	}).ResultRange().Slice()
}

// loops goes through a box in row-major order. A nil from is the origin.
func (l *lowering) loops(from, to []index, state []*ir.Value, body func([]index, []*ir.Value) []*ir.Value) []*ir.Value {
	if from == nil {
		from = repeated(zero, len(to))
	}
	var nest func(at []index, state []*ir.Value) []*ir.Value
	nest = func(at []index, state []*ir.Value) []*ir.Value {
		dim := len(at)
		if dim == len(to) {
			return body(at, state)
		} else if from[dim] == zero && to[dim] == one {
			return nest(append(slices.Clip(at), zero), state)
		}
		return l.loop(from[dim], to[dim], one, state, func(i index, state []*ir.Value) []*ir.Value {
			return nest(append(slices.Clip(at), i), state)
		})
	}
	return nest(nil, state)
}

// when returns what then builds if the test holds, and else state.
func (l *lowering) when(test *ir.Value, state []*ir.Value, then func() []*ir.Value) []*ir.Value {
	return scf.If(l.b, ir.RangeOf(state...).Types(), test,
		func([]*ir.Value) { scf.Yield(l.b, then()) },
		func([]*ir.Value) { scf.Yield(l.b, state) }).ResultRange().Slice()
}
