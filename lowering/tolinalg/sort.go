package tolinalg

import (
	"math/bits"
	"slices"

	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// sortAlong is a stable merge sort of positions, from runs of one element up. The two
// halves of one tensor take turns as the source of a round, so all is done in place.
func sortAlong(l *lowering, op *ir.Operation, in []array) []array {
	sizes, rank := l.sizes(in...), int64(in[0].rank())
	dim, two := (hloattr.Get[int64](op, "dimension")+rank)%rank, known(2)
	n := sizes[dim]
	if n == one || slices.Contains(sizes, zero) {
		return in
	}
	last := l.max(l.sub(n, one), zero)
	rounds := known(int64(bits.Len64(uint64(last.Int))))
	if n.Value != nil {
		spare := l.op("math.ctlz", l.fromIndex(last, types.I64))
		rounds = l.sub(known(64), l.indexAt(array{v: spare, elem: types.I64}))
	}
	// slot is where a round finds the i'th position of a line.
	slot := func(round index, line []index, i index) []index {
		return append([]index{l.rem(round, two)}, with(line, dim, i)...)
	}
	merge := func(round index, line []index, start, width index, order *ir.Value) *ir.Value {
		middle := l.min(l.add(start, width), n)
		end, next := l.min(l.add(middle, width), n), l.add(round, one)
		return l.loop(start, end, one, []*ir.Value{order, start.Value, middle.Value},
			func(k index, s []*ir.Value) []*ir.Value {
				i, j := index{Value: s[1]}, index{Value: s[2]}
				left := index{Value: l.load(s[0], slot(round, line, l.min(i, last)))}
				right := index{Value: l.load(s[0], slot(round, line, l.min(j, last)))}
				hasLeft, hasRight := l.below(i, middle), l.below(j, end)
				takesRight := l.when(l.and(hasLeft, hasRight), []*ir.Value{hasRight}, func() []*ir.Value {
					var args []*ir.Value
					for _, a := range in {
						args = append(args, l.at(a, with(line, dim, right)...), l.at(a, with(line, dim, left)...))
					}
					return l.apply(op.Region(0), args...)
				})[0]
				return []*ir.Value{
					l.store(l.choose(takesRight, right, left).Value, s[0], slot(next, line, k)),
					l.choose(takesRight, i, l.add(i, one)).Value, l.choose(takesRight, l.add(j, one), j).Value,
				}
			})[0]
	}
	order := l.generate(types.Index, append([]index{two}, sizes...),
		func(at []index) *ir.Value { return at[1+dim].Value }).v
	order = l.loops(nil, append(with(sizes, dim, one), rounds), []*ir.Value{order},
		func(at []index, s []*ir.Value) []*ir.Value {
			width := l.either("arith.shli", one, at[rank], 1)
			return l.loop(zero, n, l.mul(width, two), s, func(start index, s []*ir.Value) []*ir.Value {
				return []*ir.Value{merge(at[rank], at[:rank], start, width, s[0])}
			})
		})[0]
	out := make([]array, len(in))
	for i, a := range in {
		out[i] = l.generate(a.elem, sizes, func(at []index) *ir.Value {
			return l.at(a, with(at, dim, index{Value: l.load(order, slot(rounds, at, at[dim]))})...)
		})
	}
	return out
}
