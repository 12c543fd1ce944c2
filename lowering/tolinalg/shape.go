package tolinalg

import (
	"errors"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func constant(l *lowering, op *ir.Operation, _ []array) array {
	elem := elemOf(op.Result(0))
	t := types.Tensor(shapeOf(op.Result(0)), stored(elem))
	value, err := types.Replace(op.Attr("value"), func(n types.Node) types.Node {
		switch n := n.(type) {
		case attrs.DenseElementsAttr:
			old := n.Shaped()
			if plain := types.Tensor(old.Shape(), stored(old.Elem())); plain == old {
				return n
			} else if plain, err := attrs.NewDenseFromRaw(plain, n.Raw()); err == nil {
				return plain
			}
		case types.TensorType:
			return t
		}
		return nil
	})
	if err != nil {
		l.b.Fail(op.Errorf("cannot be lowered to linalg: %v", err))
	}
	if d, ok := value.(attrs.DenseElementsAttr); ok {
		return l.dense(d, elem)
	}
	return wrap(arith.Constant(l.b, value.(attrs.Typed)), elem)
}

func (l *lowering) dense(d attrs.DenseElementsAttr, elem types.Type) array {
	if d.Len() == 1 || d.Len() > 1 && d.IsSplat() {
		return array{l.scalar(stored(elem), d.At(0)), elem, d.Shaped().Shape()}
	}
	return wrap(arith.Constant(l.b, d), elem)
}

func firstProcess(l *lowering, op *ir.Operation, _ []array) array {
	return l.nothing(elemOf(op.Result(0)), nil)
}

func iotaAlong(l *lowering, op *ir.Operation, in []array) array {
	elem, dim := elemOf(op.Result(0)), hloattr.Get[int64](op, "iota_dimension")
	return l.cast(l.generate(expressed(elem), l.resultSizes(op, in, 0), func(at []index) *ir.Value {
		return l.fromIndex(at[dim], expressed(elem))
	}), elem)
}

func reshape(l *lowering, op *ir.Operation, in []array) array {
	sizes := l.resultSizes(op, in, 1)
	if bounded := slices.Index(sizes, known(types.Dynamic)); bounded >= 0 {
		sizes[bounded] = one
		sizes[bounded] = l.div(l.count(l.sizes(in[0])), l.count(sizes))
	}
	return l.reshaped(in[0], sizes)
}

func (l *lowering) reshaped(a array, sizes []index) array {
	shape := staticShape(sizes)
	isDynamic := slices.Contains(shape, types.Dynamic)
	switch {
	case slices.Contains(shape, 0) || slices.Contains(a.shape, 0):
		return l.nothing(a.elem, sizes)
	case a.isSplat() || a.rank() == 0 || len(sizes) == 0:
		return l.splat(l.at(a, repeated(zero, a.rank())...), a.elem, sizes)
	case !isDynamic && slices.Equal(shape, a.shape):
		return a
	}
	if a.rank() > 1 {
		a = wrap(tensor.CollapseShape(l.b, a.v, oneGroup(a.rank())), a.elem)
	}
	flat := types.Dynamic
	if !isDynamic {
		flat = l.count(sizes).Int
	}
	if !isDynamic && (flat <= 0 || types.Tensor(shape, types.I1).NumElements() != flat) {
		l.b.Fail(errors.New("the result has more elements than an index can count"))
		return a
	}
	if a = l.fit(a, types.Tensor([]int64{flat}, a.elem)); len(sizes) == 1 {
		return a
	}
	return wrap(tensor.ExpandShape(l.b, a.v, oneGroup(len(sizes)), sizes), a.elem)
}

func oneGroup(rank int) [][]int {
	group := make([]int, rank)
	for i := range group {
		group[i] = i
	}
	return [][]int{group}
}

func broadcast(l *lowering, op *ir.Operation, in []array) array {
	a, sizes, dims := in[0], l.resultSizes(op, in, 1), hloattr.List(op, "broadcast_dimensions")
	if shortName(op) == "broadcast" {
		dims = hloattr.DimsExcept(len(sizes))[len(sizes)-a.rank():]
	}
	read, isOpen := along(dims), false
	for i, dim := range dims {
		switch n := a.shape[i]; {
		case sizes[dim].Int == types.Dynamic || n != 1 && n != types.Dynamic:
			sizes[dim] = l.size(a, int64(i))
		case n == 1 && sizes[dim] != one:
			read[i] = affine.Constant(0)
		case n == types.Dynamic && !slices.Contains(hloattr.List(op, "known_nonexpanding_dimensions"), int64(i)):
			isOpen = true
		}
	}
	if !isOpen {
		return l.combine(a.elem, sizes, in[:1], []access{read}, func(x []*ir.Value) *ir.Value { return x[0] })
	}
	// Only the run tells which dimensions grow, from a size of 1.
	steps := l.sizes(a)
	for i, n := range steps {
		steps[i] = l.min(l.sub(n, one), one)
	}
	return l.generate(a.elem, sizes, func(at []index) *ir.Value {
		at = pick(at, dims)
		for i, step := range steps {
			at[i] = l.mul(at[i], step)
		}
		return l.at(a, at...)
	})
}

func transpose(l *lowering, op *ir.Operation, in []array) array {
	return l.permuted(in[0], hloattr.List(op, "permutation"))
}

func (l *lowering) permuted(a array, perm []int64) array {
	if slices.IsSorted(perm) {
		return a
	}
	sizes := pick(l.sizes(a), perm)
	if a.isSplat() {
		return l.splat(a.v, a.elem, sizes)
	}
	return wrap(linalg.Transpose(l.b, a.v, l.empty(a.elem, sizes), perm).Result(0), a.elem)
}

func reverse(l *lowering, op *ir.Operation, in []array) array {
	return l.reversed(in[0], hloattr.List(op, "dimensions"))
}

func (l *lowering) reversed(a array, dims []int64) array {
	if len(dims) == 0 || a.isSplat() {
		return a
	}
	sizes := l.sizes(a)
	return l.generate(a.elem, sizes, func(at []index) *ir.Value {
		for _, dim := range dims {
			at[dim] = l.sub(l.sub(sizes[dim], one), at[dim])
		}
		return l.at(a, at...)
	})
}

func concatenate(l *lowering, op *ir.Operation, in []array) array {
	dim, starts := hloattr.Get[int64](op, "dimension"), make([]index, len(in)+1)
	for i, a := range in {
		starts[i+1] = l.add(starts[i], l.size(a, dim))
	}
	out := l.empty(in[0].elem, with(l.sizes(in...), dim, starts[len(in)]))
	for i, a := range in {
		out = l.insert(a, out, with(repeated(zero, a.rank()), dim, starts[i]), nil)
	}
	return wrap(out, in[0].elem)
}

// perDimension returns a list that has an entry for each dimension, in the i'th operand or else in an attribute.
func (l *lowering) perDimension(op *ir.Operation, in []array, i int, name string) []index {
	return l.given(in, i, hloattr.Factors(op, name, in[0].rank()))
}

func pad(l *lowering, op *ir.Operation, in []array) array {
	steps := l.perDimension(op, in, 4, "interior_padding")
	for i, n := range steps {
		steps[i] = l.add(n, one)
	}
	low, high := l.perDimension(op, in, 2, "edge_padding_low"), l.perDimension(op, in, 3, "edge_padding_high")
	return l.padded(in[0], l.at(in[1]), low, high, steps)
}

// spread returns the length of n elements that are so many steps apart.
func (l *lowering) spread(n, step index) index {
	if step == one {
		return n
	}
	return l.max(l.add(l.mul(l.sub(n, one), step), one), zero)
}

// padded spreads a's elements so many steps apart, and adds to its edges or cuts from them.
func (l *lowering) padded(a array, fill *ir.Value, low, high, steps []index) array {
	rank := a.rank()
	skipped, starts, ones := repeated(zero, rank), repeated(zero, rank), repeated(one, rank)
	if slices.Equal(low, starts) && slices.Equal(high, starts) && slices.Equal(steps, ones) {
		return a
	}
	kept, sizes, cuts := l.sizes(a), make([]index, rank), false
	for i, n := range kept {
		sizes[i] = l.max(l.add(l.spread(n, steps[i]), l.add(low[i], high[i])), zero)
		before := l.divUp(l.max(l.sub(zero, low[i]), zero), steps[i])
		after := l.divUp(l.max(l.sub(zero, high[i]), zero), steps[i])
		if starts[i] = low[i]; before != zero || after != zero {
			cuts, kept[i], skipped[i] = true, l.max(l.sub(n, l.add(before, after)), zero), l.min(before, n)
			starts[i] = l.min(l.add(low[i], l.mul(before, steps[i])), sizes[i])
		}
	}
	if cuts {
		a = l.part(a, skipped, kept, ones)
	}
	return wrap(l.insert(a, l.filled(fill, sizes), starts, steps), a.elem)
}

func slice(l *lowering, op *ir.Operation, in []array) array {
	starts, steps := l.perDimension(op, in, 1, "start_indices"), l.perDimension(op, in, 3, "strides")
	sizes := l.perDimension(op, in, 2, "limit_indices")
	for i, n := range shapeOf(op.Result(0)) {
		if n == types.Dynamic {
			sizes[i] = l.divUp(l.sub(sizes[i], starts[i]), steps[i])
		} else {
			sizes[i] = known(n)
		}
	}
	return l.part(in[0], starts, sizes, steps)
}

// clampedStarts returns where the part of a with those sizes starts that is nearest to a position.
func (l *lowering) clampedStarts(a array, position []array, sizes []index) []index {
	starts := l.sizes(a)
	for i, n := range starts {
		if starts[i] = l.sub(n, sizes[i]); starts[i] != zero {
			starts[i] = l.clamp(l.indexAt(position[i]), starts[i])
		}
	}
	return starts
}

func dynamicSlice(l *lowering, op *ir.Operation, in []array) array {
	sizes := knowns(hloattr.List(op, "slice_sizes"))
	return l.part(in[0], l.clampedStarts(in[0], in[1:], sizes), sizes, repeated(one, len(sizes)))
}

func dynamicUpdateSlice(l *lowering, _ *ir.Operation, in []array) array {
	if in[0].rank() == 0 {
		return in[1]
	}
	return wrap(l.insert(in[1], l.tensor(in[0]), l.clampedStarts(in[0], in[2:], l.sizes(in[1])), nil), in[0].elem)
}

func getDimensionSize(l *lowering, op *ir.Operation, in []array) array {
	return array{v: l.fromIndex(l.size(in[0], hloattr.Get[int64](op, "dimension")), types.I32), elem: types.I32}
}

// setDimensionSize cuts a dimension short, or lengthens it with zeros.
func setDimensionSize(l *lowering, op *ir.Operation, in []array) array {
	a, dim := in[0], hloattr.Get[int64](op, "dimension")
	low := repeated(zero, a.rank())
	high := with(low, dim, l.sub(l.indexAt(in[1]), l.size(a, dim)))
	return l.padded(a, l.number(a.elem, 0), low, high, repeated(one, a.rank()))
}
