package bufferization

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/ir"
)

// isLeftOnTensors reports whether a Rewrite failed to deal with op. A terminator may
// wait for the op that holds it.
func isLeftOnTensors(op *ir.Operation) bool {
	if op.IsErased() || op.Has(ir.Terminator) || bufferops.Dialect.Contains(op) {
		return false
	}
	if _, ok := ir.Interface[dialect.ParallelUpdate](op); ok {
		return false
	}
	return hasTensor(op.ResultRange()) || hasTensor(op.OperandRange())
}

// undeclaredAliases lists, for each tensor result, the operands with which m says
// that it shares nothing.
func (r *Rewriter) undeclaredAliases(m *Model, op *ir.Operation) map[*ir.Value][]*ir.OpOperand {
	apart := map[*ir.Value][]*ir.OpOperand{}
	for use := range op.OpOperands() {
		if !isTensor(use.Get()) {
			continue
		}
		declared := r.a.aliasesOf(m, use)
		for result := range op.Results() {
			if !slices.ContainsFunc(declared, func(a Alias) bool { return a.Value == result }) {
				apart[result] = append(apart[result], use)
			}
		}
	}
	return apart
}

// checkAliases refuses a result's buffer that is an operand's, if the model hid that
// from the analysis.
func (r *Rewriter) checkAliases(result, buffer *ir.Value) error {
	apart := r.lent[result]
	if len(apart) == 0 || buffer == nil {
		return nil
	}
	var found *ir.OpOperand
	for use := range result.DefiningOp().OpOperands() {
		if !isTensor(use.Get()) || origin(use.Get()) != origin(buffer) {
			continue
		}
		if found = use; !slices.Contains(apart, use) {
			return nil // two operands may be one buffer
		}
	}
	if found == nil {
		return nil
	}
	return found.Owner().
		Errorf("gets the buffer of operand #%d for result #%d, but the Aliases of its bufferization model "+
			"does not say so; add the result there, or copy the buffer", found.Index(), result.Index())
}

// origin follows views, casts and the bridges between tensors and buffers to their source.
func origin(v *ir.Value) *ir.Value {
	for range maxViews {
		op := v.DefiningOp()
		if view, ok := ir.Interface[dialect.ViewLike](op); ok && !isTensor(v) {
			v = view.ViewSource()
		} else if ir.Is[bufferops.ToTensorOp](op) || ir.Is[bufferops.ToBufferOp](op) {
			v = op.Operand(0)
		} else {
			break
		}
	}
	return v
}

// maxViews ends the search in a cycle, which dead code may have.
const maxViews = 1000
