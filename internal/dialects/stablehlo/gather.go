package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An axisList is a list of dimensions, and the name of its field.
type axisList struct {
	name string
	axes []int64
}

func (l axisList) checkSorted() error {
	if !slices.IsSorted(l.axes) {
		return fmt.Errorf("expected %s to be in rising order, found %v", l.name, l.axes)
	}
	return nil
}

// An indexing is what gather and scatter share. Indices select slices of a
// tensor, and the slices lie side by side in another: gather's result, or
// scatter's updates.
type indexing struct {
	tensorName, indicesName, slicesName string
	tensor, indices                     shape

	sliceDims       axisList // of the slices, which run along one slice
	dropped         axisList // of the tensor, which a slice lacks
	batching        axisList // of the tensor
	indicesBatching axisList
	indexMap        axisList // the tensor's dimension for each entry of an index
	vectorDim       int64
}

func (x *indexing) check() error {
	if x.vectorDim < 0 || x.vectorDim > int64(len(x.indices)) {
		return fmt.Errorf("expected 'index_vector_dim' to be from 0 to %d, the rank of %s, found %d", len(x.indices), x.indicesName, x.vectorDim)
	}
	if n := len(x.sliceDims.axes) + len(x.dropped.axes) + len(x.batching.axes); n != len(x.tensor) {
		return fmt.Errorf("expected %s to have rank %d, for the entries of %s, %s and %s, found %d",
			x.tensorName, n, x.sliceDims.name, x.dropped.name, x.batching.name, len(x.tensor))
	}
	if err := cmp.Or(
		x.sliceDims.checkSorted(), x.dropped.checkSorted(), x.batching.checkSorted(),
		checkAxes(x.sliceDims.name, x.slicesName, len(x.batch())+len(x.sliceDims.axes), x.sliceDims.axes),
		checkAxes(x.batching.name, x.tensorName, len(x.tensor), x.batching.axes),
		x.checkUnbatched(x.dropped), x.checkUnbatched(x.indexMap),
		checkAxes(x.indicesBatching.name, x.indicesName, len(x.indices), x.indicesBatching.axes),
	); err != nil {
		return err
	}
	if slices.Contains(x.indicesBatching.axes, x.vectorDim) {
		return fmt.Errorf("expected %s not to name dimension %d, which is 'index_vector_dim'", x.indicesBatching.name, x.vectorDim)
	}
	entries := sized(1)
	if x.vectorDim < int64(len(x.indices)) {
		entries = x.indices[x.vectorDim]
	}
	if n := len(x.indexMap.axes); !entries.compatible(sized(int64(n))) {
		return fmt.Errorf("expected the length of %s to be %v, like that of an index along dimension %d of %s, found %d",
			x.indexMap.name, entries, x.vectorDim, x.indicesName, n)
	}
	_, err := meetPairs("batching", x.tensorName, x.tensor, x.batching.axes, x.indicesName, x.indices, x.indicesBatching.axes)
	return err
}

// checkUnbatched checks that l names dimensions of the tensor, and no batching one.
func (x *indexing) checkUnbatched(l axisList) error {
	if err := checkAxes(l.name, x.tensorName, len(x.tensor), l.axes); err != nil {
		return err
	}
	for _, axis := range l.axes {
		if _, found := slices.BinarySearch(x.batching.axes, axis); found {
			return fmt.Errorf("expected %s not to name dimension %d of %s, which is in %s", l.name, axis, x.tensorName, x.batching.name)
		}
	}
	return nil
}

// batch returns the dimensions over which there is one index each.
func (x *indexing) batch() shape { return x.indices.without([]int64{x.vectorDim}) }

// layOut returns the shape of all the slices, given the size of one along each
// dimension of the tensor.
func (x *indexing) layOut(sizes shape) shape {
	batch, slice, along := x.batch(), sizes.without(x.dropped.axes, x.batching.axes), x.sliceDims.axes
	all := make(shape, len(batch)+len(slice))
	for i := range all {
		if len(along) > 0 && along[0] == int64(i) {
			all[i], slice, along = slice[0], slice[1:], along[1:]
		} else {
			all[i], batch = batch[0], batch[1:]
		}
	}
	return all
}

func inferGather(op GatherAdaptor) ([]types.Type, error) {
	return gatherResult(op.OperandValue(), op.StartIndices(), op.DimensionNumbers(), op.SliceSizes(), true)
}

func inferDynamicGather(op DynamicGatherAdaptor) ([]types.Type, error) {
	sizes, err := indexList("'slice_sizes'", op.SliceSizes(), "'operand'", rankOf(op.OperandValue()))
	if err != nil {
		return nil, err
	}
	return gatherResult(op.OperandValue(), op.StartIndices(), op.DimensionNumbers(), sizes, sizes != nil)
}

func gatherResult(operand, indices *ir.Value, d GatherDimensions, sizes []int64, known bool) ([]types.Type, error) {
	x := indexing{
		tensorName: "'operand'", indicesName: "'start_indices'", slicesName: "the result",
		tensor: shapeOf(operand.Type()), indices: shapeOf(indices.Type()),
		sliceDims:       axisList{"'offset_dims'", d.OffsetDims},
		dropped:         axisList{"'collapsed_slice_dims'", d.CollapsedSliceDims},
		batching:        axisList{"'operand_batching_dims'", d.OperandBatchingDims},
		indicesBatching: axisList{"'start_indices_batching_dims'", d.StartIndicesBatchingDims},
		indexMap:        axisList{"'start_index_map'", d.StartIndexMap},
		vectorDim:       d.IndexVectorDim,
	}
	if err := x.check(); err != nil {
		return nil, err
	}
	if !known {
		return x.layOut(slices.Repeat(shape{unknownDim}, len(x.tensor))).result(elemOf(operand))
	}
	if err := x.checkSliceSizes(sizes); err != nil {
		return nil, err
	}
	return x.layOut(shapeFrom(sizes)).result(elemOf(operand))
}

func (x *indexing) checkSliceSizes(sizes []int64) error {
	if err := checkPerDim("'slice_sizes'", len(sizes), x.tensorName, len(x.tensor)); err != nil {
		return err
	}
	for i, size := range sizes {
		if d := x.tensor[i]; size < 0 || d.isStatic() && size > d.size {
			return fmt.Errorf("expected entry %d of 'slice_sizes' to be from 0 to that dimension of %s, which is %v, found %d", i, x.tensorName, d, size)
		}
	}
	for _, l := range []axisList{x.dropped, x.batching} {
		for _, axis := range l.axes {
			if sizes[axis] > 1 {
				return fmt.Errorf("expected entry %d of 'slice_sizes' to be at most 1, as it is in %s, found %d", axis, l.name, sizes[axis])
			}
		}
	}
	return nil
}

func inferScatter(op ScatterAdaptor) ([]types.Type, error) {
	inputs, updates, d := op.InputsRange(), op.UpdatesRange(), op.ScatterDimensionNumbers()
	tensor, err := sharedShape("input", inputs)
	if err != nil {
		return nil, err
	}
	updated, err := sharedShape("update", updates)
	if err != nil {
		return nil, err
	}
	x := indexing{
		tensorName: "each input", indicesName: "'scatter_indices'", slicesName: "each update",
		tensor: tensor, indices: shapeOf(op.ScatterIndices().Type()),
		sliceDims:       axisList{"'update_window_dims'", d.UpdateWindowDims},
		dropped:         axisList{"'inserted_window_dims'", d.InsertedWindowDims},
		batching:        axisList{"'input_batching_dims'", d.InputBatchingDims},
		indicesBatching: axisList{"'scatter_indices_batching_dims'", d.ScatterIndicesBatchingDims},
		indexMap:        axisList{"'scatter_dims_to_operand_dims'", d.ScatterDimsToOperandDims},
		vectorDim:       d.IndexVectorDim,
	}
	if err := x.check(); err != nil {
		return nil, err
	}
	// A window may be smaller than the input.
	largest := make(shape, len(tensor))
	for i, d := range tensor {
		largest[i] = bounded(d.size)
	}
	if _, err := meetShapes(x.slicesName, updated, "the windows at 'scatter_indices'", x.layOut(largest)); err != nil {
		return nil, err
	}
	starts, err := scalarsLike(inputs)
	if err != nil {
		return nil, err
	}
	return reducer{op.UpdateComputation(), "'update_computation'", "input", "update", starts, updates.Types(), nil}.results(tensor)
}

func inferTorchIndexSelect(op TorchIndexSelectAdaptor) ([]types.Type, error) {
	operand, index := shapeOf(op.OperandValue().Type()), shapeOf(op.Index().Type())
	axis, batch := fromEnd(op.Dim(), len(operand)), fromEnd(op.BatchDims(), len(index))
	if err := checkAxis("'dim'", axis, "'operand'", len(operand)); err != nil {
		return nil, err
	}
	if most := min(axis, int64(len(index))); batch < 0 || batch > most {
		return nil, fmt.Errorf("expected 'batch_dims' to be from 0 to %d, found %d", most, op.BatchDims())
	}
	shared, err := meetShapes("'index'", index[:batch], "'operand'", operand[:batch])
	if err != nil {
		return nil, err
	}
	return slices.Concat(shared, operand[batch:axis], index[batch:], operand[axis+1:]).result(elemOf(op.OperandValue()))
}

// fromEnd counts a negative axis back from the rank. One that is out of range stays so.
func fromEnd(axis int64, rank int) int64 {
	if axis < 0 && axis >= -int64(rank) {
		return axis + int64(rank)
	}
	return axis
}
