package models

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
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
		i >= op.Inputs().Len() && !ir.Is[tensor.EmptyOp](use.Get().DefiningOp()) &&
			!writesAll(op, op.IndexingMaps()[i], shapeOf(use.Get()))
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
			return visitsAll(m, linalg.StaticLoopRanges(op), shape)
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

// maxVisits bounds the loop nests that are run to see what they write.
const maxVisits = 1 << 16

// volume returns the product of static sizes, if it is from 1 to maxVisits.
func volume(sizes []int64) (n int64, ok bool) {
	n = 1
	for _, size := range sizes {
		if size <= 0 || size > maxVisits/n {
			return 0, false
		}
		n *= size
	}
	return n, true
}

// visitsAll reports whether a small loop nest reaches, through m, each element of a shape.
func visitsAll(m affine.Map, trips, shape []int64) bool {
	points, isSmall := volume(trips)
	elements, isStatic := volume(shape)
	if !isSmall || !isStatic || points < elements {
		return false
	}
	visited, counters := make([]bool, elements), make([]int64, len(trips))
	for point := range points {
		for loop, n := range trips {
			counters[loop], point = point%n, point/n
		}
		var element int64
		for d, size := range shape {
			i, ok := m.Result(d).Eval(counters, nil)
			if !ok || i < 0 || i >= size {
				return false
			}
			element = element*size + i
		}
		visited[element] = true
	}
	return !slices.Contains(visited, false)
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
