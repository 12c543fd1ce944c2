package transforms

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// growsStack reports whether op takes stack memory that only the return from body
// gives back. A loop's own scope does not count, as it is gone once the loop is branches.
func growsStack(op *ir.Operation, body *ir.Region) bool {
	effects, _ := dialect.EffectsOf(op)
	if !slices.ContainsFunc(effects, func(e dialect.Effect) bool {
		return e.Kind == dialect.Allocate && e.Resource == dialect.Stack
	}) {
		return false
	}
	for op.ParentRegion() != body {
		if op = op.ParentOp(); op.Has(dialect.AutomaticAllocationScope) && !mayRepeat(op) {
			return false
		}
	}
	return true
}

// mayRepeat reports whether op may run one of its regions more than once. An op
// that does not say how control flows through it may, as linalg.generic does.
func mayRepeat(op *ir.Operation) bool {
	_, isLoop := ir.Interface[dialect.Loop](op)
	_, isKnown := ir.Interface[dialect.RegionBranch](op)
	return isLoop || !isKnown
}

// markRepeated adds the blocks of r that are on a cycle of branches, or all of them.
func markRepeated(repeated map[*ir.Block]bool, r *ir.Region, all bool) {
	if all {
		for b := range r.Blocks() {
			repeated[b] = true
		}
	}
	if all || r.NumBlocks() < 2 {
		return
	}
	var postorder []*ir.Block
	open := map[*ir.Block]bool{}
	var visit func(b *ir.Block)
	visit = func(b *ir.Block) {
		open[b] = true
		for next := range b.Successors() {
			if !open[next] {
				visit(next)
			}
		}
		postorder = append(postorder, b)
	}
	visit(r.Entry())
	// In reverse postorder, the open blocks that lead to a block are those on its cycles.
	for _, first := range slices.Backward(postorder) {
		if !open[first] {
			continue
		}
		for work := []*ir.Block{first}; len(work) > 0; work = work[1:] {
			for before := range work[0].Predecessors() {
				if open[before] {
					open[before], repeated[before], work = false, true, append(work, before)
				}
			}
		}
		open[first] = false
	}
}
