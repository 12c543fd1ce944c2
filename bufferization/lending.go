package bufferization

import (
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
)

// lentUntil returns the position up to which a read goes on after its op, or
// zero. That happens across the border of what is converted: to_buffer hands out
// the buffer itself, and a view that stays on tensors becomes a view of the buffer
// in a later run, by when it is too late to copy. Write, if not nil, is the write
// that the answer is for.
func (a *Analysis) lentUntil(read, write *useNode) int32 {
	switch {
	case write != nil && (write.op.model == nil || ir.Is[bufferops.ToBufferOp](write.op.op)):
		return 0 // the run that converts it will judge it
	case ir.Is[bufferops.ToBufferOp](read.op.op) && read.op.op.HasUses() && read.op.parent != nil:
		return read.op.parent.span.hi
	case read.op.model == nil:
		return a.lastReadThrough(read)
	}
	return 0
}

// lastReadThrough returns the position of the last read of the views that an op
// makes of its operand, or zero.
func (a *Analysis) lastReadThrough(u *useNode) (last int32) {
	m := a.anyModelOf(u.op.op)
	// What an op writes, a later run copies. A callee may turn out not to write.
	if m == nil || m.Aliases == nil || m.Writes != nil && m.Writes(a, u.use) && !ir.Is[funcops.CallOp](u.op.op) {
		return 0
	}
	for _, alias := range m.Aliases(a, u.use) {
		last = max(last, a.lastReadOf(a.valueOf(alias.Value)))
	}
	return last
}

func (a *Analysis) lastReadOf(v *valueNode) int32 {
	if v.lastRead != 0 {
		return v.lastRead
	}
	v.lastRead = a.clock // for a branch that leads back here
	last := int32(1)
	for _, u := range v.uses {
		if last = max(last, u.op.span.hi, a.lastReadThrough(u)); v.block != nil && v.block.unordered != nil {
			last = max(last, v.block.unordered.owner.span.hi)
		}
		for b := u.op.block; b != nil; b = b.owner.block {
			// Positions say nothing of which of many blocks runs last.
			if b.flow != nil && v.position() < b.owner.span.lo {
				last = max(last, b.owner.span.hi)
			}
		}
		if loop := loopBetween(v, u.op); loop != nil {
			last = max(last, loop.span.hi)
		}
	}
	v.lastRead = last
	return last
}
