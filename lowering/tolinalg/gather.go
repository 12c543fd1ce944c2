package tolinalg

import (
	"slices"

	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An indexing relates the operand of a gather or a scatter to its indices and its slices.
type indexing struct {
	stablehlo.GatherDimensions
	indices array
	rank    int     // of the operand
	batch   []int64 // the dimensions of the slices' tensor that pick a slice
	picks   []int64 // the indices' dimension for each of batch
	along   []int64 // the operand's dimension for each of OffsetDims
}

func indexingOf(operand, indices array, d stablehlo.GatherDimensions) indexing {
	picks := hloattr.DimsExcept(indices.rank(), []int64{d.IndexVectorDim})
	return indexing{
		d, indices, operand.rank(), hloattr.DimsExcept(len(picks)+len(d.OffsetDims), d.OffsetDims), picks,
		hloattr.DimsExcept(operand.rank(), d.CollapsedSliceDims, d.OperandBatchingDims),
	}
}

// start returns where in the operand the slice starts that a position in the batch picks.
func (x indexing) start(l *lowering, batch []index) []index {
	at, start := scattered(x.indices.rank(), x.picks, batch), repeated(zero, x.rank)
	for i, dim := range x.OperandBatchingDims {
		start[dim] = at[x.StartIndicesBatchingDims[i]]
	}
	for i, dim := range x.StartIndexMap {
		if x.IndexVectorDim < int64(len(at)) {
			at[x.IndexVectorDim] = known(int64(i))
		}
		start[dim] = l.indexAt(x.indices, at...)
	}
	return start
}

// scattered undoes pick, with zeros in the other places.
func scattered(rank int, dims []int64, list []index) []index {
	out := repeated(zero, rank)
	for i, dim := range dims {
		out[dim] = list[i]
	}
	return out
}

// merged returns a position or the sizes of the slices' tensor.
func (x indexing) merged(batch, window []index) []index {
	return scattered(len(batch)+len(window), slices.Concat(x.batch, x.OffsetDims), slices.Concat(batch, window))
}

func gather(l *lowering, op *ir.Operation, in []array) array {
	x := indexingOf(in[0], in[1], hloattr.Get[stablehlo.GatherDimensions](op, "dimension_numbers"))
	return x.gather(l, in[0], l.perDimension(op, in, 2, "slice_sizes"))
}

// gather moves each slice to lie within a.
func (x indexing) gather(l *lowering, a array, box []index) array {
	sizes, limits := x.merged(pick(l.sizes(x.indices), x.picks), pick(box, x.along)), l.sizes(a)
	if slices.Contains(a.shape, 0) {
		return l.nothing(a.elem, sizes)
	}
	for _, dim := range x.StartIndexMap {
		limits[dim] = l.sub(limits[dim], l.max(box[dim], one))
	}
	return l.generate(a.elem, sizes, func(at []index) *ir.Value {
		from := x.start(l, pick(at, x.batch))
		for _, dim := range x.StartIndexMap {
			from[dim] = l.clamp(from[dim], limits[dim])
		}
		for i, dim := range x.along {
			from[dim] = l.add(from[dim], at[x.OffsetDims[i]])
		}
		return l.at(a, from...)
	})
}

// indexSelect is a gather along one dimension, whose first dimensions are a batch.
func indexSelect(l *lowering, op *ir.Operation, in []array) array {
	rank, indexRank := int64(in[0].rank()), int64(in[1].rank())
	dim, shared := hloattr.Get[int64](op, "dim"), hloattr.Get[int64](op, "batch_dims")
	if dim < 0 {
		dim += rank
	}
	if shared < 0 {
		shared += indexRank
	}
	batch, picked := hloattr.DimsExcept(int(shared)), indexRank-shared
	all := hloattr.DimsExcept(int(rank - 1 + picked))
	return indexingOf(in[0], in[1], stablehlo.GatherDimensions{
		OffsetDims: slices.Concat(all[shared:dim], all[dim+picked:]), IndexVectorDim: indexRank,
		CollapsedSliceDims: []int64{dim}, StartIndexMap: []int64{dim},
		OperandBatchingDims: batch, StartIndicesBatchingDims: batch,
	}).gather(l, in[0], with(l.sizes(in[0]), dim, one))
}

// scatter skips each update that falls outside the inputs.
func scatter(l *lowering, op *ir.Operation, in []array) []array {
	n, d, body := op.NumResults(),
		hloattr.Get[stablehlo.ScatterDimensions](op, "scatter_dimension_numbers"), op.Region(0)
	x := indexingOf(in[0], in[n], stablehlo.GatherDimensions{
		OffsetDims: d.UpdateWindowDims, CollapsedSliceDims: d.InsertedWindowDims,
		OperandBatchingDims: d.InputBatchingDims, StartIndicesBatchingDims: d.ScatterIndicesBatchingDims,
		StartIndexMap: d.ScatterDimsToOperandDims, IndexVectorDim: d.IndexVectorDim,
	})
	inputs, updates := l.promoted(body, in[:n]), l.promoted(body, in[n+1:])
	bounds, sizes := l.sizes(inputs...), l.sizes(updates...)
	out := l.loops(nil, pick(sizes, x.batch), l.tensors(inputs), func(batch []index, out []*ir.Value) []*ir.Value {
		start := x.start(l, batch)
		return l.loops(nil, pick(sizes, x.OffsetDims), out, func(window []index, out []*ir.Value) []*ir.Value {
			to, isWithin := slices.Clone(start), l.integer(types.I1, 1)
			for i, dim := range x.along {
				to[dim] = l.add(to[dim], window[i])
			}
			for dim, i := range to {
				if bounds[dim] == zero || bounds[dim].Value != nil || slices.Contains(x.StartIndexMap, int64(dim)) {
					isWithin = l.and(isWithin, l.below(i, bounds[dim]))
				}
			}
			return l.when(isWithin, out, func() []*ir.Value {
				return l.update(body, out, to, l.allAt(updates, x.merged(batch, window)))
			})
		})
	})
	return wrapAll(out, op.ResultRange().Types())
}

func (l *lowering) allAt(list []array, at []index) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, a := range list {
		values[i] = l.at(a, at...)
	}
	return values
}

// update combines an element of each tensor with a new one.
func (l *lowering) update(body *ir.Region, tensors []*ir.Value, at []index, news []*ir.Value) []*ir.Value {
	var olds []*ir.Value
	for _, v := range tensors {
		olds = append(olds, l.load(v, at))
	}
	out := l.apply(body, append(olds, news...)...)
	for i, x := range out {
		out[i] = l.store(x, tensors[i], at)
	}
	return out
}
