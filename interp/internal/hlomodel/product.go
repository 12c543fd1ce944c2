package hlomodel

import (
	"slices"

	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A product sums products of two operands in a type that is wide enough, and fast if there is one.
type product struct {
	elem             types.Type
	lhs, rhs, result cast
	add, mul         scalar.Binary
}

func productOf(op *ir.Operation) product {
	result := Expressed(op.Result(0))
	elem := result
	if types.IsFloat(elem) && types.Width(elem) < 32 {
		elem = types.F32
	} else if types.IsInteger(elem) && types.Width(elem) < 32 && elem != types.I1 {
		elem = types.I32
	}
	return product{
		elem, castOf(Expressed(op.Operand(0)), elem), castOf(Expressed(op.Operand(min(1, op.NumOperands()-1))), elem),
		castOf(elem, result), Binary("add", elem), Binary("mul", elem),
	}
}

func (p product) contract(f *interp.Frame, a, b, out *interp.View, loops []kernel.Loop) {
	if out.Len() == 0 || kernel.Contract(f, a, b, out, loops) {
		return
	}
	var sizes, inA, inB, inOut []int64
	for _, l := range loops {
		sizes, inA, inB, inOut = append(sizes, l.Size), append(inA, l.A), append(inB, l.B), append(inOut, l.Out)
	}
	for index := range kernel.Each(sizes) {
		f.Spend(2)
		at := distance(index, inOut)
		x, y, sum := a.Load(a.Offset+distance(index, inA)), b.Load(b.Offset+distance(index, inB)), out.Load(at)
		if poison := max(x.Poison, y.Poison, sum.Poison); poison != 0 {
			out.Store(at, interp.Value{Poison: poison})
		} else {
			out.Store(at, p.add(sum, p.mul(x, y)))
		}
	}
}

// A summation gives the loop of each dimension of the operands. The first loops are the
// result's dimensions, and the rest are summed over.
type summation struct {
	dims        [2][]int64
	rank, loops int
	stretches   bool // a size of 1 fits any other
}

func (s summation) formula(op *ir.Operation) formula {
	p := productOf(op)
	one := interp.Splat(p.elem, nil, conversion(types.I1, p.elem)(interp.Bool(true)))
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		a, b := p.lhs(f, in[0]), one
		if len(in) > 1 {
			b = p.rhs(f, in[1])
		}
		sizes := slices.Repeat([]int64{-1}, s.loops)
		strides := [2][]int64{make([]int64, s.loops), make([]int64, s.loops)}
		for side, v := range []*interp.View{a, b} {
			for dim, loop := range s.dims[side] {
				n := v.Sizes[dim]
				if n != 1 {
					strides[side][loop] += v.Strides[dim]
				}
				if sizes[loop] < 0 || s.stretches && sizes[loop] == 1 {
					sizes[loop] = n
				} else if n != sizes[loop] && (n != 1 || !s.stretches) {
					interp.Fail(interp.Undefined("it pairs dimensions of the sizes %d and %d", sizes[loop], n))
				}
			}
		}
		out, loops := f.NewArray(p.elem, sizes[:s.rank]), make([]kernel.Loop, s.loops)
		for i, n := range sizes {
			if loops[i] = (kernel.Loop{Size: n, A: strides[0][i], B: strides[1][i]}); i < s.rank {
				loops[i].Out = out.Strides[i]
			}
		}
		p.contract(f, a, b, out, loops)
		return p.result(f, out)
	}
}

func dot(op *ir.Operation) formula {
	left, right := rankOf(op.Operand(0)), rankOf(op.Operand(1))
	d := hloattr.Get[stablehlo.DotDimensions](op, "dot_dimension_numbers")
	if shortName(op) == "dot" {
		d.LHSContracting, d.RHSContracting = []int64{int64(left - 1)}, []int64{0}
	}
	s := summation{dims: [2][]int64{make([]int64, left), make([]int64, right)}}
	add := func(lhs, rhs []int64) {
		for i, dim := range lhs {
			s.dims[0][dim] = int64(s.loops + i)
		}
		for i, dim := range rhs {
			s.dims[1][dim] = int64(s.loops + i)
		}
		s.loops += max(len(lhs), len(rhs))
	}
	add(d.LHSBatching, d.RHSBatching)
	add(hloattr.DimsExcept(left, d.LHSBatching, d.LHSContracting), nil)
	add(nil, hloattr.DimsExcept(right, d.RHSBatching, d.RHSContracting))
	s.rank = s.loops
	add(d.LHSContracting, d.RHSContracting)
	return s.formula(op)
}

func einsum(op *ir.Operation) formula {
	terms, order := stablehlo.EinsumSubscripts(hloattr.Get[string](op, "einsum_config"), op.OperandRange())
	s := summation{rank: len(order), stretches: true}
	for side, term := range terms {
		for _, sub := range term {
			if !slices.Contains(order, sub) {
				order = append(order, sub)
			}
			s.dims[side] = append(s.dims[side], int64(slices.Index(order, sub)))
		}
	}
	s.loops = len(order)
	return s.formula(op)
}

func convolution(op *ir.Operation) formula {
	p, d := productOf(op), hloattr.Get[stablehlo.ConvDimensions](op, "dimension_numbers")
	n := len(d.InputSpatial)
	featureGroups, batchGroups := hloattr.Get[int64](op, "feature_group_count"),
		hloattr.Get[int64](op, "batch_group_count")
	var flipped []int64
	for i, flips := range hloattr.Get[[]bool](op, "window_reversal") {
		if flips {
			flipped = append(flipped, d.KernelSpatial[i])
		}
	}
	// Each tensor is seen with its spatial dimensions first. The window stands still in the other two.
	inputOrder := append(slices.Clip(d.InputSpatial), d.InputBatch, d.InputFeature)
	kernelOrder := append(slices.Clip(d.KernelSpatial), d.KernelInputFeature, d.KernelOutputFeature)
	outputOrder := append(slices.Clip(d.OutputSpatial), d.OutputBatch, d.OutputFeature)
	w := windowOf(op, n, "lhs_dilation", "rhs_dilation")
	w = window{
		slices.Concat(w.strides, ones(2)), append(w.low, 0, 0), append(w.high, 0, 0),
		slices.Concat(w.baseDilations, ones(2)), slices.Concat(w.dilations, ones(2)),
	}
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		w := w
		if len(in) > 2 {
			w.low, w.high = make([]int64, n+2), make([]int64, n+2)
			for i, pairs := 0, indicesOf(in[2]); i < n; i++ {
				w.low[i], w.high[i] = pairs[2*i], pairs[2*i+1]
			}
		}
		b := kernel.Permuted(reversed(p.rhs(f, in[1]), flipped), kernelOrder)
		a := kernel.Permuted(p.lhs(f, in[0]), inputOrder)
		a = w.slide(f, a, zeroOf(p.elem), slices.Concat(b.Sizes[:n], ones(2)))
		groups := featureGroups * batchGroups
		batch, depth, features := a.Sizes[n]/batchGroups, b.Sizes[n], b.Sizes[n+1]/groups
		checkSizes([]int64{a.Sizes[n], a.Sizes[n+1], b.Sizes[n+1]},
			[]int64{batch * batchGroups, depth * featureGroups, features * groups})
		sizes := make([]int64, n+2)
		for i, size := range slices.Concat(a.Sizes[:n], []int64{batch, features * groups}) {
			sizes[outputOrder[i]] = size
		}
		out := f.NewArray(p.elem, sizes)
		to := pick(out.Strides, outputOrder)
		loops := []kernel.Loop{
			{Size: featureGroups, A: depth * a.Strides[n+1], B: features * b.Strides[n+1], Out: features * to[n+1]},
			{Size: batchGroups, A: batch * a.Strides[n], B: features * b.Strides[n+1], Out: features * to[n+1]},
			{Size: batch, A: a.Strides[n], Out: to[n]},
			{Size: features, B: b.Strides[n+1], Out: to[n+1]},
		}
		for i := range n {
			loops = append(loops, kernel.Loop{Size: a.Sizes[i], A: a.Strides[i], Out: to[i]},
				kernel.Loop{Size: b.Sizes[i], A: a.Strides[n+2+i], B: b.Strides[i]})
		}
		p.contract(f, a, b, out, append(loops, kernel.Loop{Size: depth, A: a.Strides[n+1], B: b.Strides[n]}))
		return p.result(f, out)
	}
}
