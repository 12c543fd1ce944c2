package tollvm

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// An expansion builds simpler ops that do what op does, and returns their results.
type expansion func(b *ir.Builder, op *ir.Operation) []*ir.Value

func (l *lowering) onBuffers(op *ir.Operation) expansion {
	switch op.Name() {
	case "memref.alloca_scope":
		return allocaScope
	case "memref.generic_atomic_rmw":
		return l.exchangeLoop
	case "memref.atomic_rmw":
		if _, ok := atomicOps[memref.AtomicRMWOp{Operation: op}.Kind()]; !ok {
			return l.exchangeLoop
		}
	case "linalg.softmax":
		if op.NumResults() == 0 && types.IsFloat(types.ElemOrSelf(op.Operand(0).Type())) {
			return softmax
		}
	case "bufferization.clone":
		if hasGaps(op.Result(0).Type()) {
			return cloneWithGaps
		}
	}
	return nil
}

// expanding returns a pass that replaces each op for which choose has an expansion.
func expanding(choose func(*ir.Operation) expansion) pass.Pass {
	return pass.Func("expand", func(ctx context.Context, root *ir.Operation) error {
		return expandAll(ctx, root, choose)
	})
}

func expandAll(ctx context.Context, root *ir.Operation, choose func(*ir.Operation) expansion) error {
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	for _, op := range slices.Backward(slices.Collect(ir.Preorder(root))) {
		if op == root || op.Info().IsNamesake() {
			continue
		}
		expand := choose(op)
		if expand == nil {
			continue
		}
		b.SetPoint(ir.Before(op))
		b.SetLoc(op.Loc())
		results := expand(b, op)
		if b.Err() != nil {
			return b.Err()
		}
		for i, v := range results {
			op.Result(i).ReplaceAllUses(v)
		}
		if op.Erase(); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// inline moves the ops of op's body to the builder's point, and returns what the body yields.
func inline(b *ir.Builder, op *ir.Operation) []*ir.Value {
	body := op.Region(0).Entry()
	for body.First() != body.Last() {
		body.First().MoveTo(b.Point())
	}
	return body.Last().OperandRange().Slice()
}

func allocaScope(b *ir.Builder, op *ir.Operation) []*ir.Value {
	stack := llvm.StackSave(b, pointer)
	results := inline(b, op)
	llvm.StackRestore(b, stack)
	return results
}

// exchangeLoop computes an atomic update again and again, until memory has not changed meanwhile.
func (l *lowering) exchangeLoop(b *ir.Builder, op *ir.Operation) []*ir.Value {
	x, t := op.OperandRange().Slice(), op.Result(0).Type()
	var factor *ir.Value
	if op.NumRegions() == 0 {
		factor, x = x[0], x[1:]
	}
	if l.llvmType(x[0].Type()) == nil || !llvm.IsCompatible(t) {
		b.Fail(op.Errorf("cannot be lowered: LLVM has no atomic exchange in %v", x[0].Type()))
		return nil
	}
	cast := func(name string, to types.Type, v *ir.Value) *ir.Value {
		if v.Type() == to {
			return v
		}
		return create(b, name, to, v)
	}
	layout := memref.ExtractStridedMetadata(b, x[0])
	if b.Err() != nil {
		return nil
	}
	position := layout.Result(1)
	for d, i := range x[1:] {
		position = arith.AddI(b, position, arith.MulI(b, i, layout.Result(1+len(x)+d)))
	}
	base := llvm.ExtractValue(b, cast(unrealizedCast, l.llvmType(x[0].Type()), x[0]), []int64{1})
	address := llvm.GEP(b, t, base, []dialect.Mixed{{Value: cast("arith.index_cast", types.I64, position)}})
	bits := types.Integer(types.Width(t))
	loop := scf.While(b, []types.Type{t}, []*ir.Value{memref.Load(b, x[0], x[1:])}, func(old []*ir.Value) {
		var updated *ir.Value
		switch {
		case factor == nil:
			op.Region(0).Entry().Argument(0).ReplaceAllUses(old[0])
			updated = inline(b, op)[0]
		case types.IsFloat(t):
			updated = arith.MulF(b, old[0], factor)
		default:
			updated = arith.MulI(b, old[0], factor)
		}
		outcome := b.Create(&ir.OperationState{
			Name: "llvm.cmpxchg", ResultTypes: []types.Type{llvm.Struct([]types.Type{bits, types.I1}, false)},
			Operands: []*ir.Value{address, cast("arith.bitcast", bits, old[0]), cast("arith.bitcast", bits, updated)},
			Attrs: []attrs.Named{
				{Name: "success_ordering", Value: attrs.Int(types.I64, int64(llvm.OrderingAcqRel))},
				{Name: "failure_ordering", Value: attrs.Int(types.I64, int64(llvm.OrderingMonotonic))},
			},
		}).Result(0)
		again := arith.XOrI(b, llvm.ExtractValue(b, outcome, []int64{1}), arith.ConstantInt(b, types.I1, 1))
		scf.Condition(b, again, []*ir.Value{cast("arith.bitcast", t, llvm.ExtractValue(b, outcome, []int64{0}))})
	}, func(found []*ir.Value) { scf.Yield(b, found) })
	return []*ir.Value{loop.Result(0)}
}

func create(b *ir.Builder, name string, t types.Type, operands ...*ir.Value) *ir.Value {
	return b.Create(&ir.OperationState{Name: name, Operands: operands, ResultTypes: []types.Type{t}}).Result(0)
}
