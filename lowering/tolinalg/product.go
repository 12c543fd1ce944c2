package tolinalg

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// sumType returns the type in which a product is summed.
func sumType(op *ir.Operation) types.Type { return widened(expressed(elemOf(op.Result(0)))) }

// products has linalg's ops by the loops of their operands' dimensions, and the rank of the result.
var products = map[string]string{
	"[[0] [0]] 0": "linalg.dot", "[[0 1] [1]] 1": "linalg.matvec", "[[1] [1 0]] 1": "linalg.vecmat",
	"[[0 2] [2 1]] 2": "linalg.matmul", "[[0 1 3] [0 3 2]] 3": "linalg.batch_matmul",
	"[[0 1 2] [0 2]] 2": "linalg.batch_matvec",
}

// accumulate sums the products of the inputs' elements, with the named op if there is one.
func (l *lowering) accumulate(s *ir.OperationState, in []array, sizes []index, loops int, accesses []access) array {
	elem := in[0].elem
	for _, a := range in {
		if slices.Contains(a.shape, 0) || slices.Contains(sizes, zero) {
			return l.nothing(elem, sizes)
		}
	}
	operands, out := l.tensors(in), l.filled(l.number(elem, 0), sizes)
	if s != nil && elem != types.I1 {
		return wrap(linalg.FinishNamed(l.b, s, nil, append(operands, out)...).Result(0), elem)
	}
	accesses = append(accesses, along(hloattr.DimsExcept(len(sizes))))
	return wrap(l.generic(loops, operands, []*ir.Value{out}, accesses, func(x []*ir.Value) []*ir.Value {
		term := x[0]
		if len(in) > 1 {
			term = l.calc("mul", term, x[1])
		}
		return []*ir.Value{l.calc("add", x[len(in)], term)}
	})[0], elem)
}

// contract is given the loop of each dimension of the inputs. The first loops are the
// result's dimensions, and the rest are summed over. A size of 1 fits any other.
func (l *lowering) contract(op *ir.Operation, in []array, dims [][]int64, rank, loops int) array {
	sizes, accesses := repeated(one, loops), make([]access, len(in))
	for i, a := range in {
		for dim, loop := range dims[i] {
			if a.shape[dim] != 1 && (sizes[loop] == one || a.shape[dim] != types.Dynamic) {
				sizes[loop] = l.size(a, int64(dim))
			}
		}
	}
	name := products[fmt.Sprint(dims, rank)]
	for i, a := range in {
		in[i], accesses[i] = l.cast(a, sumType(op)), along(dims[i])
		for dim, loop := range dims[i] {
			if a.shape[dim] == 1 && sizes[loop].Value != nil && shortName(op) != "einsum" {
				sizes[loop] = one
			} else if a.shape[dim] == 1 && sizes[loop] != one {
				name, accesses[i][dim] = "", affine.Constant(0)
			}
		}
	}
	var named *ir.OperationState
	if name != "" {
		named = l.b.Start(name)
	}
	return l.accumulate(named, in, sizes[:rank], loops, accesses)
}

func dot(l *lowering, op *ir.Operation, in []array) array {
	left, right, d := in[0].rank(), in[1].rank(), hloattr.Get[stablehlo.DotDimensions](op, "dot_dimension_numbers")
	if shortName(op) == "dot" {
		d.LHSContracting, d.RHSContracting = []int64{int64(left - 1)}, []int64{0}
	}
	dims, loops := [][]int64{make([]int64, left), make([]int64, right)}, 0
	for _, group := range [][2][]int64{
		{d.LHSBatching, d.RHSBatching},
		{hloattr.DimsExcept(left, d.LHSBatching, d.LHSContracting), nil},
		{nil, hloattr.DimsExcept(right, d.RHSBatching, d.RHSContracting)},
		{d.LHSContracting, d.RHSContracting},
	} {
		for side, list := range group {
			for i, dim := range list {
				dims[side][dim] = int64(loops + i)
			}
		}
		loops += max(len(group[0]), len(group[1]))
	}
	return l.contract(op, in, dims, loops-len(d.LHSContracting), loops)
}

func einsum(l *lowering, op *ir.Operation, in []array) array {
	terms, order := stablehlo.EinsumSubscripts(hloattr.Get[string](op, "einsum_config"), op.OperandRange())
	dims, rank := make([][]int64, len(in)), len(order)
	for side, term := range terms {
		for _, sub := range term {
			if !slices.Contains(order, sub) {
				order = append(order, sub)
			}
			dims[side] = append(dims[side], int64(slices.Index(order, sub)))
		}
	}
	return l.contract(op, in, dims, rank, len(order))
}

func around(first int64, middle []int64, last int64) []int64 {
	return slices.Concat([]int64{first}, middle, []int64{last})
}

// convolution brings the input to the order batch, space, feature, and the kernel to space, input, output.
func convolution(l *lowering, op *ir.Operation, in []array) array {
	d, elem := hloattr.Get[stablehlo.ConvDimensions](op, "dimension_numbers"), sumType(op)
	n := len(d.InputSpatial)
	w := windowOf(op, n, "lhs_dilation", "rhs_dilation")
	for i := 0; len(in) > 2 && i < n; i++ {
		w.low[i], w.high[i] = l.indexAt(in[2], known(int64(i)), zero), l.indexAt(in[2], known(int64(i)), one)
	}
	var flipped []int64
	for i, flips := range hloattr.Get[[]bool](op, "window_reversal") {
		if flips {
			flipped = append(flipped, d.KernelSpatial[i])
		}
	}
	kernel := l.permuted(l.reversed(l.cast(in[1], elem), flipped),
		append(slices.Clip(d.KernelSpatial), d.KernelInputFeature, d.KernelOutputFeature))
	space := hloattr.DimsExcept(n + 1)[1:]
	input := l.padded(l.permuted(l.cast(in[0], elem), around(d.InputBatch, d.InputSpatial, d.InputFeature)),
		l.number(elem, 0), scattered(n+2, space, w.low), scattered(n+2, space, w.high),
		slices.Concat([]index{one}, w.spacing, []index{one}))
	out := l.convolve(w, input, kernel, hloattr.Get[int64](op, "feature_group_count"),
		hloattr.Get[int64](op, "batch_group_count"))
	return l.permuted(out, inverse(around(d.OutputBatch, d.OutputSpatial, d.OutputFeature)))
}

func (l *lowering) convolve(w window, input, kernel array, featureGroups, batchGroups int64) array {
	n, a, k := len(w.strides), l.sizes(input), l.sizes(kernel)
	groups := known(featureGroups * batchGroups)
	batch, depth, features := l.div(a[0], known(batchGroups)), k[n], l.div(k[n+1], groups)
	outer := append([]index{batch}, w.places(l, a[1:n+1], k[:n])...)
	whole, split := append(slices.Clip(outer), k[n+1]), append(slices.Clip(outer), groups, features)
	if n >= 1 && n <= 3 && input.elem != types.I1 {
		letters := "dhw"[3-n:]
		if groups == one {
			s := w.start(l, fmt.Sprintf("linalg.conv_%dd_n%sc_%[2]scf", n, letters))
			return l.accumulate(s, []array{input, kernel}, whole, 0, nil)
		} else if batchGroups == 1 && depth == one {
			s := w.start(l, fmt.Sprintf("linalg.depthwise_conv_%dd_n%sc_%[2]scm", n, letters))
			kernel = l.reshaped(kernel, append(k[:n:n], groups, features))
			return l.reshaped(l.accumulate(s, []array{input, kernel}, split, 0, nil), whole)
		}
	}
	// The loops are the batch, the places, the group, its features, the box and the depth.
	loops := along(hloattr.DimsExcept(2*n + 4))
	group, feature, box, channel := loops[n+1], loops[n+2], loops[n+3:2*n+3], loops[2*n+3]
	read, sizes := access{loops[0]}, slices.Concat([]index{batch}, a[1:n+1], []index{depth})
	for i := range n {
		read = append(read, w.reach(i, 1+i, n+3+i))
	}
	at := n + 1
	if batchGroups > 1 {
		at = 0
	}
	in := []array{
		l.reshaped(input, slices.Insert(sizes, at, groups)), l.reshaped(kernel, append(k[:n+1:n+1], groups, features)),
	}
	accesses := []access{slices.Insert(append(read, channel), at, group), append(slices.Clip(box), channel,
		group, feature)}
	return l.reshaped(l.accumulate(nil, in, split, len(loops), accesses), whole)
}

// start begins one of linalg's convolutions.
func (w window) start(l *lowering, name string) *ir.OperationState {
	s, t := l.b.Start(name), types.Tensor([]int64{int64(len(w.strides))}, types.I64)
	s.SetAttr("strides", attrs.Dense(t, w.strides))
	s.SetAttr("dilations", attrs.Dense(t, w.dilations))
	return s
}
