package dealloc

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// isManual reports whether the program itself sees to what op allocates or frees.
func isManual(op *ir.Operation) bool { return op.Attr("bufferization.manual_deallocation") != nil }

// check refuses a function whose buffers cannot be followed.
func check(ctx context.Context, function *ir.Operation) error {
	for op := range ir.Preorder(function) {
		if err := ctx.Err(); err != nil {
			return err
		}
		for region := range op.Regions() {
			if _, loop := flowOrder(region); loop != nil {
				return loop.Errorf("closes a loop of branches, but buffers can be freed only in structured loops such as scf.while")
			}
		}
		if op != function {
			if err := checkOp(op); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkOp(op *ir.Operation) error {
	effects, known := dialect.EffectsOf(op)
	_, isCall := ir.Interface[dialect.Call](op)
	if !known && !isCall && !op.Has(dialect.RecursiveMemoryEffects) && !op.Has(ir.Terminator) {
		return op.Errorf("has unknown effects on memory, so it may allocate or free buffers")
	}
	operands, results := buffersIn(op.OperandRange()), buffersIn(op.ResultRange())
	for _, e := range effects {
		if e.Kind == dialect.Free && !isManual(op) && slices.Contains(operands, e.Value) {
			return op.Errorf("frees a buffer already; remove it, or mark it and the allocation bufferization.manual_deallocation")
		}
	}
	if _, ok := ir.Interface[dialect.RegionBranch](op); !ok {
		for region := range op.Regions() {
			if len(results) > 0 || !region.IsEmpty() && len(buffersIn(region.Entry().ArgumentRange())) > 0 {
				return op.Errorf("passes buffers to or from its regions, but does not implement dialect.RegionBranch")
			}
		}
	}
	if op.NumSuccessors() > 0 {
		_, isBranch := ir.Interface[dialect.Branch](op)
		_, isChoice := ir.Interface[dialect.Choice](op)
		_, produces := ir.Interface[dialect.ProducingBranch](op)
		if !isBranch || produces || op.NumSuccessors() > 1 && (!isChoice || op.NumSuccessors() != 2) {
			return op.Errorf("is a branch that buffers cannot be followed through: expected one successor, or a dialect.Choice of two")
		}
	} else if op.Has(ir.Terminator) {
		if passed, _ := dialect.Forwarded(op, nil); len(buffersIn(passed)) < len(operands) {
			return op.Errorf("ends its block with a buffer, but does not say where that goes")
		}
		if usesLocalBuffer(op) {
			return op.Errorf("ends its block, so a buffer of that block would be freed before its regions use it")
		}
	}
	return nil
}

// usesLocalBuffer reports whether op's regions use a buffer that its block may own.
func usesLocalBuffer(op *ir.Operation) bool {
	for region := range op.Regions() {
		for use := range ir.UsesFromAbove(region) {
			for v := use.Get(); isBuffer(v) && !v.IsArgument() && v.Block() == op.Block(); {
				if view, ok := ir.Interface[dialect.ViewLike](v.DefiningOp()); ok {
					v = view.ViewSource()
				} else if e, ok := effectOn(v.DefiningOp(), dialect.Allocate, v); ok && e.Resource == dialect.Stack {
					break
				} else {
					return true
				}
			}
		}
	}
	return false
}

// flowOrder lists the blocks of a region so that each follows its predecessors.
// If there is no such order, it returns a branch that closes a loop.
func flowOrder(region *ir.Region) (order []*ir.Block, loop *ir.Operation) {
	if region.NumBlocks() == 1 && !region.Entry().HasPredecessors() {
		return []*ir.Block{region.Entry()}, nil
	}
	waiting := map[*ir.Block]int{}
	for b := range region.Blocks() {
		for range b.Predecessors() {
			waiting[b]++
		}
		if waiting[b] == 0 {
			order = append(order, b)
		}
	}
	for i := 0; i < len(order); i++ {
		for next := range order[i].Successors() {
			if waiting[next]--; waiting[next] == 0 {
				order = append(order, next)
			}
		}
	}
	// Going backwards among the blocks that still wait must come round.
	seen := map[*ir.Block]bool{}
	for b := range region.Blocks() {
		for waiting[b] > 0 {
			seen[b] = true
			for before := range b.Predecessors() {
				if seen[before] {
					return nil, before.Last()
				}
				if waiting[before] > 0 {
					b = before
					break
				}
			}
		}
	}
	return order, nil
}
