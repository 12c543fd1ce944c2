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
// to run even when the loop would not have.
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
	for _, op := range work {
		if !op.Has(ir.Terminator) && dialect.IsSpeculatable(op) && dialect.IsEffectFree(op) {
			ties[op] = usesFromLoop(op, loop)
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
