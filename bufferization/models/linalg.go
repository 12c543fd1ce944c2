package models

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect/linalg"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func linalgModel(op *ir.Operation) *model {
	if _, ok := ir.Interface[linalg.Structured](op); ok {
		return &model{Reads: needsContents, Elementwise: goesByElement, Supports: checkUnmixed, Rewrite: onBuffers}
	}
	if ir.Is[linalg.SoftmaxOp](op) {
		return &model{Reads: func(_ *analysis, use *ir.OpOperand) bool { return use.Index() == 0 }, Rewrite: onBuffers}
	}
	return nil
}

func needsContents(_ *analysis, use *ir.OpOperand) bool {
	op, _ := ir.Interface[linalg.Structured](use.Owner())
	i := use.Index()
	return i >= op.Body().NumArguments() || op.Body().Argument(i).HasUses() ||
		i >= op.Inputs().Len() && !writesAll(op, op.IndexingMaps()[i], shapeOf(use.Get()))
}

// writesAll reports whether op is sure to write each element of a destination.
func writesAll(op linalg.Structured, m affine.Map, shape []int64) bool {
	if m.IsPermutation() {
		return true
	}
	indexes := make([]bool, m.NumDims())
	for i, size := range shape {
		if loop, ok := m.Result(i).Dim(); ok && !indexes[loop] {
			indexes[loop] = true
		} else if size != 1 {
			return false
		}
	}
	// If any other loop does not run, nothing is written.
	for loop, trips := range linalg.StaticLoopRanges(op) {
		if !indexes[loop] && trips <= 0 {
			return false
		}
	}
	return true
}

func goesByElement(read, write *ir.OpOperand) bool {
	op, _ := ir.Interface[linalg.Structured](read.Owner())
	maps := op.IndexingMaps()
	return !slices.ContainsFunc(op.Iterators(), func(kind linalg.IteratorKind) bool { return kind != linalg.Parallel }) &&
		maps[read.Index()].IsIdentity() && maps[write.Index()].IsIdentity()
}

func checkUnmixed(op *ir.Operation) error {
	if slices.ContainsFunc(op.OperandRange().Types(), types.IsMemRef) {
		return op.Errorf("cannot be bufferized with both tensors and memrefs as operands")
	}
	return nil
}
