package bufferization

import (
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// ownModel returns the models of the ops that bufferization itself works with.
func ownModel(op *ir.Operation) *Model {
	never := func(*Analysis, *ir.OpOperand) bool { return false }
	switch op.Name() {
	case "bufferization.alloc_tensor":
		return &Model{
			Uninitialized: func(v *ir.Value) bool { return bufferops.AllocTensorOp{Operation: v.DefiningOp()}.Copy() == nil },
			BufferType:    allocatedType,
			Rewrite:       rewriteAlloc,
		}
	case "bufferization.dealloc_tensor":
		return &Model{Reads: never, Rewrite: func(r *Rewriter, op *ir.Operation) error {
			memref.Dealloc(r.Builder, r.Buffer(op.Operand(0)))
			return r.Erase(op)
		}}
	case "bufferization.to_tensor":
		return &Model{
			ReadOnly: func(_ *Analysis, v *ir.Value) bool {
				op := bufferops.ToTensorOp{Operation: v.DefiningOp()}
				return !op.Writable() || !op.Restrict() // another tensor may be made of the same buffer
			},
			Rewrite: func(*Rewriter, *ir.Operation) error { return nil },
		}
	case "bufferization.to_buffer":
		return &Model{
			Writes: func(_ *Analysis, use *ir.OpOperand) bool {
				return !bufferops.ToBufferOp{Operation: use.Owner()}.ReadOnly()
			},
			Rewrite: func(r *Rewriter, op *ir.Operation) error {
				r.shortCircuit(bufferops.ToBufferOp{Operation: op})
				return nil
			},
		}
	case "bufferization.materialize_in_destination":
		return &Model{
			InPlace:     true,
			Reads:       func(_ *Analysis, use *ir.OpOperand) bool { return use.Index() == 0 },
			Elementwise: func(_, _ *ir.OpOperand) bool { return true },
			Rewrite: func(r *Rewriter, op *ir.Operation) error {
				dest := r.Buffer(op.Operand(1))
				r.Copy(r.Buffer(op.Operand(0)), dest)
				return r.ReplaceWithBuffers(op, []*ir.Value{dest}[:op.NumResults()]...)
			},
		}
	}
	return functionModel(op)
}

func allocatedType(r *Rewriter, v *ir.Value) (types.Shaped, error) {
	op := bufferops.AllocTensorOp{Operation: v.DefiningOp()}
	if space, ok := op.MemorySpace(); ok {
		return MemRefOf(v.Type(), space, IdentityLayout)
	}
	if op.Copy() == nil {
		return r.ContiguousType(v.Type())
	}
	t, err := r.BufferType(op.Copy())
	if err != nil {
		return nil, err
	}
	return MemRefOf(v.Type(), types.MemorySpaceOf(t), IdentityLayout)
}

func rewriteAlloc(r *Rewriter, generic *ir.Operation) error {
	op := bufferops.AllocTensorOp{Operation: generic}
	if !op.HasUses() {
		return r.Erase(generic)
	}
	from, sizes := r.Buffer(op.Copy()), op.DynamicSizesRange().Slice()
	t, err := r.BufferType(op.Result(0))
	if err != nil {
		return err
	}
	ranked, ok := t.(types.MemRefType)
	if !ok {
		return op.Errorf("cannot allocate a buffer of unknown rank")
	}
	if from != nil {
		sizes = r.dynamicSizes(from, ranked)
	}
	buffer := r.Alloc(ranked, sizes)
	if from != nil {
		r.Copy(from, buffer)
	}
	return r.ReplaceWithBuffers(generic, buffer)
}
