package transforms

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// LICMOptions configures [LICM]. There is nothing to set.
type LICMOptions struct {
	_ [0]func()
}

// LICM returns the pass "loop-invariant-code-motion", which moves an op out of a
// [dialect.Loop] if it uses nothing from the loop, has no effects, and is safe
// to run even when the loop would not have. An op that [dialect.IsPure] also
// moves if the loop is sure to reach it.
func LICM(LICMOptions) pass.Pass {
	return pass.Pass{Name: "loop-invariant-code-motion", Summary: "move out of loops the pure ops that do not depend on them", Run: runLICM}
}

func runLICM(ctx context.Context, root *ir.Operation) error {
	changed := false
	for op := range ir.Postorder(root) {
		if loop, ok := ir.Interface[dialect.Loop](op); ok && op != root {
			if err := ctx.Err(); err != nil {
				return err
			}
			for _, r := range loop.LoopRegions() {
				changed = hoist(op, r) || changed
			}
		}
	}
	if !changed {
		pass.Unchanged(ctx)
	}
	return nil
}

func hoist(loop *ir.Operation, r *ir.Region) (changed bool) {
	work := slices.Collect(r.Ops())
	// The ops that may move, each with the number of its uses that hold it back.
	ties := map[*ir.Operation]int{}
	reached := r.NumBlocks() == 1 && isEntered(loop, r)
	for _, op := range work {
		if !op.Has(ir.Terminator) && dialect.IsPure(op) && (reached || dialect.IsSpeculatable(op)) {
			ties[op] = usesFromLoop(op, loop)
		} else if reached {
			reached = !mayStop(op)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		op := work[0]
		if n, movable := ties[op]; !movable || n > 0 {
			continue
		}
		delete(ties, op)
		op.MoveTo(ir.Before(loop))
		changed = true
		for v := range op.Results() {
			for use := range v.Uses() {
				if user := r.Ancestor(use.Owner()); ties[user] > 0 {
					if ties[user]--; user == use.Owner() {
						work = append(work, user)
					}
				}
			}
		}
	}
	return changed
}

// isEntered reports whether a region of a loop runs at least once.
func isEntered(loop *ir.Operation, r *ir.Region) bool {
	if branch, ok := ir.Interface[dialect.RegionBranch](loop); ok {
		if edges := branch.Edges(nil); len(edges) == 1 {
			return edges[0].To == r
		}
	}
	counted, ok := ir.Interface[dialect.CountedLoop](loop)
	return ok && !slices.ContainsFunc(counted.Counters(), func(c dialect.Counter) bool {
		lower, hasLower := c.Lower.Constant()
		upper, hasUpper := c.Upper.Constant()
		// Bounds of one sign are in the same order whether compared signed or not.
		return !hasLower || !hasUpper || lower >= upper || lower < 0 && upper >= 0
	})
}

// mayStop reports whether control may never come back from op, as from an
// assertion, a call or a loop without a counter.
func mayStop(op *ir.Operation) bool {
	for inner := range ir.Preorder(op) {
		effects, known := dialect.EffectsOf(inner)
		if !known || inner.NumSuccessors() > 0 || slices.ContainsFunc(effects, func(e dialect.Effect) bool {
			return e.Kind == dialect.Write && e.Value == nil
		}) {
			return true
		}
		if loop, ok := ir.Interface[dialect.Loop](inner); ok && len(loop.LoopRegions()) > 1 {
			return true
		}
	}
	return false
}

// usesFromLoop counts the operands in op that are defined in loop but not in op.
func usesFromLoop(op, loop *ir.Operation) (n int) {
	for nested := range ir.Preorder(op) {
		for v := range nested.Operands() {
			if owner := v.Region().ParentOp(); owner == loop || nested != op && loop.Contains(owner) && !op.Contains(owner) {
				n++
			}
		}
	}
	return n
}
