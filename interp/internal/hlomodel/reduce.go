package hlomodel

import (
	"slices"

	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An arrangement returns a view of an input with the result's dimensions first, and then those to fold.
type arrangement func(f *interp.Frame, input *interp.View, init interp.Value) *interp.View

func reduce(c *interp.Compiler, op *ir.Operation) interp.Step {
	dims := slices.Sorted(slices.Values(hloattr.List(op, "dimensions")))
	perm := append(hloattr.DimsExcept(rankOf(op.Operand(0)), dims), dims...)
	return fold(c, op, func(_ *interp.Frame, v *interp.View, _ interp.Value) *interp.View {
		return kernel.Permuted(v, perm)
	})
}

func reduceWindow(c *interp.Compiler, op *ir.Operation) interp.Step {
	rank := rankOf(op.Operand(0))
	w := windowOf(op, rank, "base_dilations", "window_dilations")
	box := hloattr.List(op, "window_dimensions")
	if dim, ok := w.cumulates(shapeOf(op.Operand(0)), box); ok {
		return cumulate(c, op, dim, w.high[dim] > 0)
	}
	return fold(c, op, func(f *interp.Frame, v *interp.View, init interp.Value) *interp.View {
		return w.slide(f, v, init, box)
	})
}

// A window moves over a tensor that is dilated and padded.
type window struct{ strides, low, high, baseDilations, dilations []int64 }

func windowOf(op *ir.Operation, rank int, baseDilations, dilations string) window {
	w := window{
		hloattr.Factors(op, "window_strides", rank), make([]int64, rank), make([]int64, rank),
		hloattr.Factors(op, baseDilations, rank), hloattr.Factors(op, dilations, rank),
	}
	for i, pair := range hloattr.Get[[][2]int64](op, "padding") {
		w.low[i], w.high[i] = pair[0], pair[1]
	}
	return w
}

// places returns how often a box fits along each dimension of a tensor with those sizes.
func (w window) places(sizes, box []int64) []int64 {
	counts := make([]int64, len(sizes))
	for i, n := range sizes {
		whole := w.low[i] + max((n-1)*w.baseDilations[i]+1, 0) + w.high[i]
		if room := whole - max((box[i]-1)*w.dilations[i]+1, 0); whole > 0 && room >= 0 {
			counts[i] = room/w.strides[i] + 1
		}
	}
	return counts
}

// slide returns the view whose dimensions are those of the window's places, and then those of the box.
func (w window) slide(f *interp.Frame, v *interp.View, fill interp.Value, box []int64) *interp.View {
	places := w.places(v.Sizes, box)
	strides := make([]int64, 2*len(box))
	if !slices.Contains(places, 0) {
		v = padded(f, v, fill, w.low, w.high, w.baseDilations)
	}
	for i, stride := range v.Strides {
		strides[i], strides[len(box)+i] = stride*w.strides[i], stride*w.dilations[i]
	}
	return v.With(v.Offset, append(places, box...), strides)
}

// cumulates finds the long dimension along which each window holds all the elements up to
// its own, or all from there on. That is how JAX spells a cumulative sum.
func (w window) cumulates(sizes, box []int64) (dim int, ok bool) {
	dim = slices.IndexFunc(box, func(n int64) bool { return n > longSum })
	for i, n := range box {
		if i == dim && n != sizes[i] || i != dim && n != 1 || w.strides[i] != 1 || w.baseDilations[i] != 1 ||
			w.dilations[i] != 1 || min(w.low[i], w.high[i]) != 0 || max(w.low[i], w.high[i]) != n-1 {
			return 0, false
		}
	}
	return dim, dim >= 0
}

// cumulate gets each result from its neighbour. The specification leaves open how the
// terms are grouped, and how often the initial value is among them.
func cumulate(c *interp.Compiler, op *ir.Operation, dim int, backward bool) interp.Step {
	n, body, results := op.NumResults(), reductionOf(c, op), newResults(c, op)
	operands := body.promoted(c, op.OperandRange())
	return func(f *interp.Frame) {
		all, call, args := operands(f), body.bind(f), make([]interp.Value, 2*n)
		in, lines, sums, terms := all[:n], slices.Clone(all[0].Sizes), args[:n], args[n:]
		align(f, in)
		out, size := results(f, in[0].Sizes), lines[dim]
		f.Spend(out[0].Len() * body.cost)
		if lines[dim] = 1; backward {
			sums, terms = terms, sums
		}
		for index := range kernel.Each(lines) {
			from, to := distance(index, in[0].Strides), distance(index, out[0].Strides)
			loadEach(sums, all[n:], 0)
			for i := range size {
				if backward {
					i = size - 1 - i
				}
				loadEach(terms, in, from+i*in[0].Strides[dim])
				copy(sums, call(args))
				for j, v := range out {
					v.Store(to+i*v.Strides[dim], sums[j])
				}
			}
		}
	}
}

func reductionOf(c *interp.Compiler, op *ir.Operation) computation {
	c.Borrows()
	for v := range op.Results() {
		allow(c, v, interp.Reordered)
	}
	return computationOf(c, op.Region(0))
}

// isFloatSum reports whether a region just adds its two arguments, which are floats.
func isFloatSum(r *ir.Region) bool {
	add, args := r.Entry().First(), r.Entry().ArgumentRange()
	return add.Name() == "stablehlo.add" && args.Len() == 2 && types.IsFloat(elemOf(args.At(0))) &&
		r.Entry().Last().Operand(0) == add.Result(0) && slices.Equal(add.OperandRange().Slice(), args.Slice())
}

// longSum is the most floats that are added strictly in order.
const longSum = 256

func fold(c *interp.Compiler, op *ir.Operation, arrange arrangement) interp.Step {
	n, rank, body := op.NumResults(), rankOf(op.Result(0)), reductionOf(c, op)
	operands, results, isSum := body.promoted(c, op.OperandRange()), newResults(c, op), isFloatSum(op.Region(0))
	return func(f *interp.Frame) {
		all, call, args, inits := operands(f), body.bind(f), make([]interp.Value, 2*n), make([]interp.Value, n)
		in := all[:n]
		loadEach(inits, all[n:], 0)
		align(f, in)
		for i, v := range in {
			in[i] = arrange(f, v, inits[i])
		}
		v := in[0]
		out, at := results(f, v.Sizes[:rank]), int64(0)
		terms := newWalk(v.Sizes[rank:], v.Strides[rank:])
		for index := range kernel.Each(v.Sizes[:rank]) {
			f.Spend(1 + terms.count*body.cost)
			copy(args, inits)
			terms.at = distance(index, v.Strides)
			if isSum && terms.count > longSum {
				args[1] = sumInHalves(call, v, terms, terms.count, make([]interp.Value, 2))
				args[0] = call(args)[0]
			} else {
				for range terms.count {
					loadEach(args[n:], in, terms.next())
					copy(args, call(args))
				}
			}
			for i, result := range out {
				result.Store(at, args[i])
			}
			at++
		}
	}
}

// sumInHalves adds the next n terms. In one long run, the later ones would be lost in rounding.
func sumInHalves(add elementFunc, v *interp.View, terms *walk, n int64, args []interp.Value) interp.Value {
	if n > longSum/8 {
		first := sumInHalves(add, v, terms, n/2, args)
		second := sumInHalves(add, v, terms, n-n/2, args)
		args[0], args[1] = first, second
		return add(args)[0]
	}
	args[0] = v.Load(v.Offset + terms.next())
	for range n - 1 {
		args[1] = v.Load(v.Offset + terms.next())
		args[0] = add(args)[0]
	}
	return args[0]
}

// A walk goes through the positions of a box in row-major order, and then starts again.
type walk struct {
	sizes, strides, index []int64
	count, at             int64
}

func newWalk(sizes, strides []int64) *walk {
	w := &walk{sizes: sizes, strides: strides, index: make([]int64, len(sizes)), count: 1}
	for _, n := range sizes {
		w.count *= n
	}
	return w
}

func (w *walk) next() int64 {
	at := w.at
	for dim := len(w.index) - 1; dim >= 0; dim-- {
		if w.index[dim]++; w.index[dim] < w.sizes[dim] {
			w.at += w.strides[dim]
			break
		}
		w.at -= (w.sizes[dim] - 1) * w.strides[dim]
		w.index[dim] = 0
	}
	return at
}

// selectAndScatter never selects padding.
func selectAndScatter(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	allow(c, op.Result(0), interp.Reordered)
	rank, choose, combine := rankOf(op.Operand(0)), computationOf(c, op.Region(0)), computationOf(c, op.Region(1))
	w, box, results := windowOf(op, rank, "", ""), hloattr.Factors(op, "window_dimensions", rank), newResults(c, op)
	operand, rest := c.Slot(op.Operand(0)), combine.promoted(c, op.OperandRange().From(1))
	return func(f *interp.Frame) {
		v, in, keeps, add := f.Packed(f.View(operand)), rest(f), choose.bind(f), combine.bind(f)
		source, out, args := in[0], results(f, v.Sizes)[0], make([]interp.Value, 2)
		checkSizes(w.places(v.Sizes, box), source.Sizes)
		out.Fill(only(in[1]))
		starts, sizes := make([]int64, rank), make([]int64, rank)
		for place := range kernel.Each(source.Sizes) {
			for i, n := range place {
				start := n*w.strides[i] - w.low[i]
				starts[i] = max(start, 0)
				sizes[i] = max(min(start+box[i], v.Sizes[i])-starts[i], 0)
			}
			candidates := newWalk(sizes, out.Strides)
			if f.Spend(candidates.count*choose.cost + combine.cost); candidates.count == 0 {
				continue
			}
			candidates.at = distance(starts, out.Strides)
			chosen := candidates.next()
			for range candidates.count - 1 {
				at := candidates.next()
				args[0], args[1] = v.Load(v.Offset+chosen), v.Load(v.Offset+at)
				if interp.Defined(keeps(args)[0], "the choice of an element").Bits == 0 {
					chosen = at
				}
			}
			args[0], args[1] = out.Load(chosen), source.Load(source.Position(place...))
			out.Store(chosen, add(args)[0])
		}
	}
}
