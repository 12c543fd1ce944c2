package hlo

import (
	"slices"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/chlo"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// broadcastTerms gives all operands of a broadcasting op the shape of its result.
func broadcastTerms(op *ir.Operation, in []term) (out []term) {
	shape := op.Result(0).Type().(types.Shaped).Shape()
	for _, x := range in {
		if rank := x.tensor().Rank(); rank > len(shape) || len(chlo.OperandDimensions(op, rank, len(shape))) != rank {
			x.b.Fail(op.Errorf("has broadcast dimensions that do not place %v in its result", x.v.Type()))
			return nil
		}
	}
	sizes := sync.OnceValue(func() []term {
		list := slices.Repeat([]term{in[0].scalarOf(1)}, len(shape))
		for _, x := range in {
			for i, d := range chlo.OperandDimensions(op, x.tensor().Rank(), len(shape)) {
				list[d] = list[d].equals(1).pick(x.size(i), list[d])
			}
		}
		return list
	})
	for _, x := range in {
		if t := x.tensor(); !t.HasStaticShape() || !slices.Equal(t.Shape(), shape) {
			x = x.spread(shape, chlo.OperandDimensions(op, t.Rank(), len(shape)), sizes)
		}
		out = append(out, x)
	}
	return out
}

// body adds a region to s, which returns what build does.
func (x term) body(s *ir.OperationState, args []types.Type, build func(args []term) []term) {
	entry := s.AddRegion().AddBlock(args...)
	x.b.At(ir.AtEnd(entry), func() {
		results := build(x.terms(entry.ArgumentRange()))
		x.b.Finish(results[0].start("return", results[1:]...))
	})
}

func (x term) topK(k int64) []term {
	shape, last := x.tensor().Shape(), x.tensor().Rank()-1
	s := x.start("sort", x.indices(int64(last), types.I32))
	s.SetAttr("dimension", attrs.Int(types.I64, int64(last)))
	s.SetAttr("is_stable", attrs.Bool(true))
	value, index, order := types.Tensor(nil, x.elem()), types.Tensor(nil, types.I32), stablehlo.CompareNoType
	if types.IsFloat(x.elem()) {
		order = stablehlo.CompareTotalOrder
	}
	x.body(s, []types.Type{value, value, index, index}, func(args []term) []term {
		return []term{args[0].compare(stablehlo.GT, order, args[1])}
	})
	s.InferResultTypes = true
	sorted := x.b.Finish(s)
	if x.b.Err() != nil {
		return nil
	}
	shape[last] = k
	results := x.terms(sorted.ResultRange())
	for i, y := range results {
		if x.tensor().HasStaticShape() {
			s = y.start("slice")
			s.SetAttr("start_indices", attrs.DenseArray(make([]int64, last+1)))
			s.SetAttr("limit_indices", attrs.DenseArray(shape))
			s.SetAttr("strides", attrs.DenseArray(slices.Repeat([]int64{1}, last+1)))
		} else {
			limits := vectorOf(append(x.sizes()[:last], x.scalarOf(k)))
			s = y.start("real_dynamic_slice", limits.lit(0), limits, limits.lit(1))
		}
		results[i] = y.finish(s, types.Tensor(shape, y.elem()))
	}
	return results
}

func dimsUpTo(n int) (dims []int64) {
	for d := range int64(n) {
		dims = append(dims, d)
	}
	return dims
}

// spellRaggedDot gives lhs a last dimension with a copy for each group, zero outside that group.
func spellRaggedDot(op *ir.Operation, lhs, rhs, sizes term) term {
	r, shape := op.Property(0).(chlo.RaggedAttr).Params(), lhs.tensor().Shape()
	dims := stablehlo.DotDimensions{
		LHSBatching: r.LHSBatching.Slice(), RHSBatching: r.RHSBatching.Slice(),
		LHSContracting: r.LHSContracting.Slice(), RHSContracting: r.RHSContracting.Slice(),
	}
	ragged, group, last := r.LHSRagged.At(0), int64(len(shape)), sizes.tensor().Rank()-1
	summed := slices.Contains(dims.LHSContracting, ragged)
	if !slices.Contains(dims.LHSBatching, ragged) {
		sizes = sizes.as(types.I64)
		// The sum of the sizes up to each group is a product with a triangle of ones.
		n := sizes.tensor().Dim(last)
		square := sizes.scalarOf(0).spread([]int64{n, n}, nil, nil)
		s := sizes.start("dot_general",
			square.indices(0, types.I64).cmp(stablehlo.LE, square.indices(1, types.I64)).as(types.I64))
		dialect.Put(s, 0, stablehlo.DotDimensions{LHSContracting: []int64{int64(last)}, RHSContracting: []int64{0}})
		ends, placed := sizes.finish(s, nil), slices.Insert(r.Leading()[:last], last, group)
		shape = append(shape, n)
		lhs = lhs.spread(shape, dimsUpTo(int(group)), nil)
		at := lhs.indices(ragged, types.I64)
		outside := at.cmp(stablehlo.GE, ends.spread(shape, placed, nil)).
			op("or", at.cmp(stablehlo.LT, ends.sub(sizes).spread(shape, placed, nil)))
		if lhs = lhs.unless(outside, 0); !summed {
			dims.LHSContracting, dims.RHSContracting = append(dims.LHSContracting, group),
				append(dims.RHSContracting, r.RHSGroup.At(0))
		}
	}
	s := lhs.start("dot_general", rhs)
	if dialect.Put(s, 0, dims); op.Property(1) != nil {
		var precisions []stablehlo.Precision
		for _, p := range dialect.Get[[]chlo.Precision](op, 1) {
			precisions = append(precisions, stablehlo.Precision(p))
		}
		dialect.Put(s, 1, precisions)
	}
	t := op.Result(0).Type().(types.TensorType)
	if !summed {
		return lhs.finish(s, t)
	}
	// The groups come after the other dimensions of lhs, and belong in front.
	at := int(group) - len(dims.LHSContracting)
	product := lhs.finish(s, t.WithShape(slices.Insert(t.Shape()[1:], at, t.Dim(0))))
	return product.along("transpose", slices.Insert(slices.Delete(dimsUpTo(t.Rank()), at, at+1), 0, int64(at)), t)
}

// spellScan writes a loop that carries a counter, the outputs and the scan's own carries.
func spellScan(at term, op *ir.Operation, in []term) []term {
	dim, inputs, outputs := int(dialect.Get[int64](op, 0)), op.OperandGroup(0).Len(), op.ResultGroup(0).Len()
	var length int64
	for _, v := range append(op.OperandGroup(0).Slice(), op.ResultGroup(0).Slice()...) {
		t := v.Type().(types.TensorType)
		if length = t.Dim(dim); !t.HasStaticShape() {
			at.b.Fail(op.Errorf("cannot be written in StableHLO until more is known of the shape of %v", t))
			return nil
		}
	}
	zero := at.scalarOf(0)
	var state []term
	for _, t := range op.ResultGroup(0).Types() {
		state = append(state, zero.as(types.ElemOrSelf(t)).spread(t.(types.Shaped).Shape(), nil, nil))
	}
	if state = append(state, in[inputs:]...); length == 0 {
		return state
	}
	s := zero.start("while", state...)
	s.ResultTypes = ir.RangeOf(s.Operands...).Types()
	at.body(s, s.ResultTypes, func(args []term) []term { return []term{args[0].below(float64(length))} })
	at.body(s, s.ResultTypes, func(args []term) []term {
		i, old := args[0], op.Region(0).Entry()
		if dialect.Get[bool](op, 2) {
			i = i.from(float64(length - 1))
		}
		// window returns where the i'th slice of x starts, and its sizes.
		window := func(x term) ([]term, []int64) {
			start, sizes := slices.Repeat([]term{zero}, x.tensor().Rank()), x.tensor().Shape()
			start[dim], sizes[dim] = i, 1
			return start, sizes
		}
		var copies ir.Mapping
		for j, arg := range old.ArgumentRange().All() {
			var x term
			if j < inputs {
				start, sizes := window(in[j])
				x = in[j].along("dynamic_slice", sizes, nil, start...).
					reshape(slices.Delete(slices.Clone(sizes), dim, dim+1)...)
			} else {
				x = args[1+outputs+j-inputs]
			}
			copies.SetValue(arg, x.retyped(arg.Type()).v)
		}
		for inner := old.First(); inner != old.Last(); inner = inner.Next() {
			at.b.Clone(inner, &copies)
		}
		next := []term{args[0].plus(1)}
		for j, v := range old.Last().OperandRange().All() {
			x := term{at.b, copies.Value(v)}
			if j < outputs {
				start, sizes := window(state[j])
				x = args[1+j].op("dynamic_update_slice", slices.Insert(start, 0, x.reshape(sizes...))...)
			}
			next = append(next, x.retyped(state[j].v.Type()))
		}
		return next
	})
	if loop := at.b.Finish(s); at.b.Err() == nil {
		return at.terms(loop.ResultRange().From(1))
	}
	return nil
}
