package models

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func vectorModel(op *ir.Operation) *model {
	switch op.Name() {
	case "vector.transfer_read", "vector.gather":
		return &model{Rewrite: onBuffers}
	case "vector.transfer_write":
		return &model{Reads: keepsSome, Rewrite: onBuffers}
	case "vector.scatter":
		return &model{Writes: always, Aliases: scattered, Rewrite: func(r *rewriter, op *ir.Operation) error {
			operands := r.Buffers(op.OperandRange())
			r.Remake(op, operands, nil)
			return r.ReplaceWithBuffers(op, operands[:op.NumResults()]...)
		}}
	case "vector.mask":
		return &model{Sources: yieldsOf, BufferType: yieldedType, Rewrite: rewriteMask}
	case "vector.yield":
		return &model{InPlace: true, Aliases: asParentResult, Rewrite: func(*rewriter, *ir.Operation) error { return nil }}
	}
	return nil
}

func scattered(a *analysis, use *ir.OpOperand) []alias {
	if use.Owner().NumResults() == 0 {
		return nil
	}
	return asResult(a, use)
}

// keepsSome reports whether a write may leave some of the tensor as it was.
func keepsSome(_ *analysis, use *ir.OpOperand) bool {
	op := vector.TransferWriteOp{Operation: use.Owner()}
	whole, written := op.Base().Type().(types.Shaped), op.ValueToStore().Type().(types.VectorType)
	if op.Mask() != nil || ir.Is[vector.MaskOp](op.ParentOp()) || !whole.HasStaticShape() || whole.Rank() != written.Rank() {
		return true
	}
	for i, m := 0, op.PermutationMap(); i < m.NumResults(); i++ {
		if d, _ := m.Result(i).Dim(); written.Dim(i) < max(whole.Dim(d), whole.Dim(i)) || !isNumber(dialect.Mixed{Value: op.IndicesRange().At(d)}, 0) {
			return true
		}
	}
	return false
}

// rewriteMask drops the tensor results, whose buffers come from outside.
func rewriteMask(r *rewriter, op *ir.Operation) error {
	if op.NumOperands() > 1 && isTensor(op.Operand(1)) {
		return op.Errorf("cannot be bufferized with a tensor as its pass-through value")
	}
	body := op.Region(0).Entry()
	end := body.Last()
	with := r.Buffers(end.OperandRange())
	var kept []*ir.Value
	for i, v := range end.OperandRange().All() {
		if !isTensor(v) {
			kept, with[i] = append(kept, v), nil
		}
	}
	end.ReplaceOperands(0, end.NumOperands(), kept...)
	results := r.Remake(op, op.OperandRange().Slice(), end.OperandRange().Types()).ResultRange()
	for i := range with {
		if with[i] == nil {
			with[i], results = results.First(), results.From(1)
		}
	}
	return r.ReplaceWithBuffers(op, with...)
}
