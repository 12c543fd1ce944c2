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
	"github.com/go-mlir/mlir/types"
)

// expandRegions turns the ops that need branches of their own into scf.
func expandRegions(ctx context.Context, root *ir.Operation) error {
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	for _, op := range slices.Backward(slices.Collect(ir.Preorder(root))) {
		var expand func(*ir.Builder, *ir.Operation) []*ir.Value
		switch op.Name() {
		case "memref.alloca_scope":
			expand = allocaScope
		case "memref.generic_atomic_rmw":
			expand = exchangeLoop
		case "memref.atomic_rmw":
			if _, ok := atomicOps[memref.AtomicRMWOp{Operation: op}.Kind()]; !ok {
				expand = exchangeLoop
			}
		}
		if expand == nil || op.Info().IsNamesake() {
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
func exchangeLoop(b *ir.Builder, op *ir.Operation) []*ir.Value {
	x, t := op.OperandRange().Slice(), op.Result(0).Type()
	var factor *ir.Value
	if op.NumRegions() == 0 {
		factor, x = x[0], x[1:]
	}
	if pointerTo(x[0].Type()) == nil || !llvm.IsCompatible(t) {
		b.Fail(op.Errorf("cannot be lowered: LLVM has no atomic exchange in %v", x[0].Type()))
		return nil
	}
	cast := func(name string, to types.Type, v *ir.Value) *ir.Value {
		if v.Type() == to {
			return v
		}
		return b.Create(&ir.OperationState{Name: name, Operands: []*ir.Value{v}, ResultTypes: []types.Type{to}}).Result(0)
	}
	layout := memref.ExtractStridedMetadata(b, x[0])
	if b.Err() != nil {
		return nil
	}
	position := layout.Result(1)
	for d, i := range x[1:] {
		position = arith.AddI(b, position, arith.MulI(b, i, layout.Result(1+len(x)+d)))
	}
	base := cast("arith.index_castui", types.I64, cast("memref.extract_aligned_pointer_as_index", types.Index, x[0]))
	address := llvm.GEP(b, t, llvm.IntToPtr(b, pointerTo(x[0].Type()), base),
		[]dialect.Mixed{{Value: cast("arith.index_cast", types.I64, position)}})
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
