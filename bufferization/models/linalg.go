package models

import (
	"slices"

	"github.com/go-mlir/mlir/dialect/linalg"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func linalgModel(op *ir.Operation) *model {
	if _, ok := ir.Interface[linalg.Structured](op); ok {
		return &model{Reads: bodyUses, Elementwise: goesByElement, Supports: checkUnmixed, Rewrite: onBuffers}
	}
	if ir.Is[linalg.SoftmaxOp](op) {
		return &model{Reads: func(_ *analysis, use *ir.OpOperand) bool { return use.Index() == 0 }, Rewrite: onBuffers}
	}
	return nil
}

func bodyUses(_ *analysis, use *ir.OpOperand) bool {
	op, _ := ir.Interface[linalg.Structured](use.Owner())
	return use.Index() >= op.Body().NumArguments() || op.Body().Argument(use.Index()).HasUses()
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
