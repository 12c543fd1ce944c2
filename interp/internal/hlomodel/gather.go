package hlomodel

import (
	"slices"

	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/ir"
)

// An indexing relates the operand of a gather or a scatter to its indices and its slices.
type indexing struct {
	batch, window  []int64 // the dimensions of the slices' tensor that pick a slice, and that run along one
	along          []int64 // the operand's dimension for each of window
	picks          []int64 // the indices' dimension for each of batch
	targets        []int64 // the operand's dimension for each entry of an index
	operandBatch   []int64
	batchPositions []int64 // in batch, for each of operandBatch
	vectorDim      int64
}

func indexingOf(operand, indices *ir.Value, d stablehlo.GatherDimensions) indexing {
	x := indexing{
		window: d.OffsetDims, along: hloattr.DimsExcept(rankOf(operand), d.CollapsedSliceDims, d.OperandBatchingDims),
		picks:   hloattr.DimsExcept(rankOf(indices), []int64{d.IndexVectorDim}),
		targets: d.StartIndexMap, operandBatch: d.OperandBatchingDims, vectorDim: d.IndexVectorDim,
	}
	x.batch = hloattr.DimsExcept(len(x.picks)+len(x.window), x.window)
	for _, dim := range d.StartIndicesBatchingDims {
		x.batchPositions = append(x.batchPositions, int64(slices.Index(x.picks, dim)))
	}
	return x
}

// eachSlice calls do with each index into the batch, and where in the operand its slice starts.
func (x indexing) eachSlice(f *interp.Frame, operand, indices *interp.View, do func(batch, start []int64)) {
	sizes, strides, step := pick(indices.Sizes, x.picks), pick(indices.Strides, x.picks), int64(0)
	if x.vectorDim < int64(len(indices.Sizes)) {
		checkSizes(indices.Sizes[x.vectorDim:][:1], []int64{int64(len(x.targets))})
		step = indices.Strides[x.vectorDim]
	}
	checkSizes(pick(operand.Sizes, x.operandBatch), pick(sizes, x.batchPositions))
	start := make([]int64, len(operand.Sizes))
	for batch := range kernel.Each(sizes) {
		f.Spend(1)
		for i, dim := range x.targets {
			start[dim] = indexAt(indices, indices.Offset+distance(batch, strides)+int64(i)*step)
		}
		for i, dim := range x.operandBatch {
			start[dim] = batch[x.batchPositions[i]]
		}
		do(batch, start)
	}
}

func gather(op *ir.Operation) formula {
	x := indexingOf(op.Operand(0), op.Operand(1), hloattr.Get[stablehlo.GatherDimensions](op, "dimension_numbers"))
	static := hloattr.List(op, "slice_sizes")
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		return x.gather(f, in[0], in[1], givenSizes(in, 2, static))
	}
}

// gather moves each slice to lie within v.
func (x indexing) gather(f *interp.Frame, v, indices *interp.View, box []int64) *interp.View {
	kernel.Slice(v, make([]int64, len(box)), box, ones(len(box)))
	sizes := make([]int64, len(x.batch)+len(x.window))
	for i, dim := range x.batch {
		sizes[dim] = indices.Sizes[x.picks[i]]
	}
	for i, dim := range x.window {
		sizes[dim] = box[x.along[i]]
	}
	out := f.NewArray(v.Elem(), sizes)
	if v.Len() == 0 || out.Len() == 0 {
		return out
	}
	f.Spend(out.Len())
	window, batchStrides := pick(box, x.along), pick(out.Strides, x.batch)
	from, to := newWalk(window, pick(v.Strides, x.along)), newWalk(window, pick(out.Strides, x.window))
	x.eachSlice(f, v, indices, func(batch, start []int64) {
		from.at, to.at = v.Offset, distance(batch, batchStrides)
		for dim, i := range start {
			from.at += max(min(i, v.Sizes[dim]-max(box[dim], 1)), 0) * v.Strides[dim]
		}
		for range from.count {
			out.Store(to.next(), v.Load(from.next()))
		}
	})
	return out
}

// indexSelect is a gather along one dimension, whose first dimensions are a batch.
func indexSelect(op *ir.Operation) formula {
	rank, indexRank := int64(rankOf(op.Operand(0))), int64(rankOf(op.Operand(1)))
	dim, shared := hloattr.Get[int64](op, "dim"), hloattr.Get[int64](op, "batch_dims")
	if dim < 0 {
		dim += rank
	}
	if shared < 0 {
		shared += indexRank
	}
	batch := hloattr.DimsExcept(int(shared))
	d := stablehlo.GatherDimensions{
		CollapsedSliceDims: []int64{dim}, StartIndexMap: []int64{dim}, IndexVectorDim: indexRank,
		OperandBatchingDims: batch, StartIndicesBatchingDims: batch,
	}
	for i := shared; i < rank-1+indexRank-shared; i++ {
		if i < dim || i >= dim+indexRank-shared {
			d.OffsetDims = append(d.OffsetDims, i)
		}
	}
	x := indexingOf(op.Operand(0), op.Operand(1), d)
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		box := slices.Clone(in[0].Sizes)
		copy(box, ones(len(batch)))
		box[dim] = 1
		return x.gather(f, in[0], in[1], box)
	}
}

// scatter skips each update that falls outside the inputs.
func scatter(c *interp.Compiler, op *ir.Operation) interp.Step {
	n, d := op.NumResults(), hloattr.Get[stablehlo.ScatterDimensions](op, "scatter_dimension_numbers")
	x := indexingOf(op.Operand(0), op.Operand(n), stablehlo.GatherDimensions{
		OffsetDims: d.UpdateWindowDims, CollapsedSliceDims: d.InsertedWindowDims,
		OperandBatchingDims: d.InputBatchingDims, StartIndicesBatchingDims: d.ScatterIndicesBatchingDims,
		StartIndexMap: d.ScatterDimsToOperandDims, IndexVectorDim: d.IndexVectorDim,
	})
	body, indices, results := computationOf(c, op.Region(0)), c.Slot(op.Operand(n)), c.Slots(op.ResultRange())
	getUpdates := body.promoted(c, op.OperandRange().From(n+1))
	destinations, casts := make([]func(*interp.Frame) *interp.View, n), make([]cast, n)
	for i := range n {
		destinations[i], casts[i] = c.Destination(i), castOf(elemOf(op.Operand(i)), body.elems[i])
		allow(c, op.Result(i), interp.Reordered)
	}
	return func(f *interp.Frame) {
		for i, s := range results {
			f.SetView(s, casts[i](f, destinations[i](f)))
		}
		out, updates, call, args := viewsAt(f, results), getUpdates(f), body.bind(f), make([]interp.Value, 2*n)
		align(f, out)
		align(f, updates)
		v, u := out[0], updates[0]
		checkSizes(pick(u.Sizes, x.batch), pick(f.View(indices).Sizes, x.picks))
		f.Spend(u.Len() * body.cost)
		window, batchStrides := newWalk(pick(u.Sizes, x.window), pick(u.Strides, x.window)), pick(u.Strides, x.batch)
		index := make([]int64, len(v.Sizes))
		x.eachSlice(f, v, f.View(indices), func(batch, start []int64) {
			window.at = distance(batch, batchStrides)
			for range window.count {
				copy(index, start)
				for i, dim := range x.along {
					index[dim] += window.index[i]
				}
				if from := window.next(); isWithin(index, v.Sizes) {
					to := distance(index, v.Strides)
					loadEach(args, out, to)
					loadEach(args[n:], updates, from)
					for i, result := range call(args) {
						out[i].Store(out[i].Offset+to, result)
					}
				}
			}
		})
	}
}

func isWithin(index, sizes []int64) bool {
	for dim, i := range index {
		if i < 0 || i >= sizes[dim] {
			return false
		}
	}
	return true
}
