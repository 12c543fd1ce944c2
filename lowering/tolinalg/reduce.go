package tolinalg

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// promoted converts arrays to the types of a region's arguments.
func (l *lowering) promoted(body *ir.Region, list []array) []array {
	out := make([]array, len(list))
	for i, a := range list {
		out[i] = l.cast(a, elemOf(body.Entry().Argument(i)))
	}
	return out
}

// longRun is the most terms that are combined one by one, just as they are written.
const longRun = 256

// isLongSum reports whether a region adds floats, of which there may be more than longRun.
func isLongSum(body *ir.Region, sizes []index) bool {
	terms := int64(1)
	for _, n := range staticShape(sizes) {
		terms = types.MulSizes(terms, n)
	}
	add, args := body.Entry().First(), body.Entry().ArgumentRange()
	return (terms == types.Dynamic || terms > longRun) && add.Name() == "stablehlo.add" && args.Len() == 2 &&
		types.IsFloat(elemOf(args.At(0))) && body.Entry().Last().Operand(0) == add.Result(0) &&
		slices.Equal(add.OperandRange().Slice(), args.Slice())
}

// fold reduces the inputs by op's region. The loops are those of the result's sizes, and then those of the box.
func (l *lowering) fold(op *ir.Operation, inputs, inits []array, sizes, box []index, read access) []array {
	n, rank, body := len(inputs), len(sizes), op.Region(0)
	// In a long sum, the later terms would be lost in rounding.
	elem, wide := inputs[0].elem, inputs[0].elem
	if isLongSum(body, box) && elem != types.F64 {
		if wide = widened(elem); wide == elem {
			wide = types.F64
		}
		inits = []array{l.cast(inits[0], wide)}
	}
	out := make([]*ir.Value, n)
	for i, init := range inits {
		out[i] = l.filled(l.at(init), sizes)
	}
	if !slices.Contains(sizes, zero) && !slices.Contains(box, zero) {
		loops, in, accesses := hloattr.DimsExcept(rank+len(box)), l.tensors(inputs), slices.Repeat([]access{read}, n)
		if shortName(op) == "reduce_window" { // a tensor that is never read gives the sizes of the box
			in, accesses = append(in, l.empty(elem, box)), append(accesses, along(loops[rank:]))
		}
		out = l.generic(len(loops), in, out, append(accesses, along(loops[:rank])), func(x []*ir.Value) []*ir.Value {
			if wide != elem {
				return []*ir.Value{l.calc("add", x[len(in)], l.convert(x[0], elem, wide))}
			}
			return l.apply(body, slices.Concat(x[len(in):], x[:n])...)
		})
	}
	if wide != elem {
		return []array{l.cast(wrap(out[0], wide), elem)}
	}
	return wrapAll(out, op.ResultRange().Types())
}

// inverse returns the permutation that undoes perm.
func inverse(perm []int64) []int64 {
	out := make([]int64, len(perm))
	for i, dim := range perm {
		out[dim] = int64(i)
	}
	return out
}

func reduce(l *lowering, op *ir.Operation, in []array) []array {
	n, dims := len(in)/2, slices.Clone(hloattr.List(op, "dimensions"))
	slices.Sort(dims)
	in = l.promoted(op.Region(0), in)
	sizes, kept := l.sizes(in[:n]...), hloattr.DimsExcept(in[0].rank(), dims)
	return l.fold(op, in[:n], in[n:], pick(sizes, kept), pick(sizes, dims), along(inverse(slices.Concat(kept, dims))))
}

// A window moves over a tensor that is dilated and padded.
type window struct {
	low, high, spacing []index
	strides, dilations []int64
}

func windowOf(op *ir.Operation, rank int, spacing, dilations string) window {
	w := window{
		repeated(zero, rank), repeated(zero, rank), knowns(hloattr.Factors(op, spacing, rank)),
		hloattr.Factors(op, "window_strides", rank), hloattr.Factors(op, dilations, rank),
	}
	for i, pair := range hloattr.Get[[][2]int64](op, "padding") {
		w.low[i], w.high[i] = known(pair[0]), known(pair[1])
	}
	return w
}

// places returns how often a box fits along each dimension of a padded tensor.
func (w window) places(l *lowering, sizes, box []index) []index {
	counts := make([]index, len(sizes))
	for i, n := range sizes {
		stride := known(w.strides[i])
		counts[i] = l.div(l.max(l.add(n, l.sub(stride, l.spread(box[i], known(w.dilations[i])))), zero), stride)
		if n == zero {
			counts[i] = zero
		}
	}
	return counts
}

// reach returns the position along a dimension, from the loops over the places and over the box.
func (w window) reach(dim, place, offset int) affine.Expr {
	return affine.Dim(place).Mul(affine.Constant(w.strides[dim])).
		Add(affine.Dim(offset).Mul(affine.Constant(w.dilations[dim])))
}

// cumulates finds the long dimension along which each window holds all the elements up to
// its own, or all from there on. That is how JAX spells a cumulative sum.
func (w window) cumulates(shape, box []int64) (dim int, ok bool) {
	dim = slices.IndexFunc(box, func(n int64) bool { return n > longRun })
	for i, n := range box {
		low, high := w.low[i].Int, w.high[i].Int
		if i == dim && n != shape[i] || i != dim && n != 1 || w.strides[i] != 1 || w.spacing[i] != one ||
			w.dilations[i] != 1 || min(low, high) != 0 || max(low, high) != n-1 {
			return 0, false
		}
	}
	return dim, dim >= 0
}

func reduceWindow(l *lowering, op *ir.Operation, in []array) []array {
	n, rank, box := len(in)/2, in[0].rank(), hloattr.List(op, "window_dimensions")
	w := windowOf(op, rank, "base_dilations", "window_dilations")
	in = l.promoted(op.Region(0), in)
	if dim, ok := w.cumulates(in[0].shape, box); ok {
		return l.cumulate(op, in[:n], in[n:], int64(dim), w.high[dim] != zero)
	}
	for i := range n {
		in[i] = l.padded(in[i], l.at(in[n+i]), w.low, w.high, w.spacing)
	}
	read := make(access, rank)
	for dim := range read {
		read[dim] = w.reach(dim, dim, rank+dim)
	}
	return l.fold(op, in[:n], in[n:], w.places(l, l.sizes(in[:n]...), knowns(box)), knowns(box), read)
}

// cumulate gets each result from its neighbour, in linear time.
func (l *lowering) cumulate(op *ir.Operation, inputs, inits []array, dim int64, backward bool) []array {
	n, sizes := len(inputs), l.sizes(inputs...)
	out := make([]*ir.Value, n)
	for i, a := range inputs {
		out[i] = l.empty(a.elem, sizes)
	}
	return wrapAll(l.loops(nil, with(sizes, dim, one), out, func(line []index, out []*ir.Value) []*ir.Value {
		return l.loop(zero, sizes[dim], one, slices.Concat(out, l.allAt(inits, nil)),
			func(i index, s []*ir.Value) []*ir.Value {
				if backward {
					i = l.sub(l.sub(sizes[dim], one), i)
				}
				at := with(line, dim, i)
				first, second := s[n:], l.allAt(inputs, at)
				if backward {
					first, second = second, first
				}
				for j, x := range l.apply(op.Region(0), slices.Concat(first, second)...) {
					s[j], s[n+j] = l.store(x, s[j], at), x
				}
				return s
			})[:n]
	}), op.ResultRange().Types())
}

// selectAndScatter never selects padding.
func selectAndScatter(l *lowering, op *ir.Operation, in []array) array {
	a, rank, rest := in[0], in[0].rank(), l.promoted(op.Region(1), in[1:])
	w, box, sizes := windowOf(op, rank, "", ""), hloattr.Factors(op, "window_dimensions", rank), l.sizes(a)
	out := []*ir.Value{l.filled(l.at(rest[1]), sizes)}
	return wrap(l.loops(nil, l.sizes(rest[0]), out, func(place []index, out []*ir.Value) []*ir.Value {
		from, to, hasAny := make([]index, rank), make([]index, rank), l.integer(types.I1, 1)
		for i, n := range place {
			start := l.sub(l.mul(n, known(w.strides[i])), w.low[i])
			from[i], to[i] = l.max(start, zero), l.clamp(l.add(start, known(box[i])), sizes[i])
			hasAny = l.and(hasAny, l.below(from[i], to[i]))
		}
		return l.when(hasAny, out, func() []*ir.Value {
			// The first candidate meets itself, and stays whichever wins.
			first := append(l.valuesOf(from), l.at(a, from...))
			chosen := l.loops(from, to, first, func(at []index, best []*ir.Value) []*ir.Value {
				next := append(l.valuesOf(at), l.at(a, at...))
				keeps := l.apply(op.Region(0), best[rank], next[rank])[0]
				for i := range next {
					next[i] = l.sel(keeps, best[i], next[i])
				}
				return next
			})
			for i := range to {
				to[i] = index{Value: chosen[i]}
			}
			return l.update(op.Region(1), out, to, l.allAt(rest[:1], place))
		})
	})[0], rest[0].elem)
}
