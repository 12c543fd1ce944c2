package ssa

import (
	"context"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// SROAOptions configures [SROA]. There is nothing to set.
type SROAOptions struct {
	_ [0]func()
}

// SROA returns the pass "sroa", the scalar replacement of aggregates. It splits
// an [Aggregate] or an llvm.alloca that is only accessed at known places into a
// variable for each part in use, ready for [Mem2Reg].
func SROA(SROAOptions) pass.Pass {
	return pass.Pass{Name: "sroa", Summary: "split aggregates on the stack into their parts", Run: runSROA}
}

func runSROA(ctx context.Context, root *ir.Operation) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	changed, err := splitAllocas(ctx, b, root, false)
	if err != nil {
		return err
	}
	var work []*ir.Operation
	for op := range ir.Preorder(root) {
		if op != root && aggregateOf(op) != nil {
			work = append(work, op)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		parts, ok := split(b, work[0])
		work, changed = append(work, parts...), changed || ok
	}
	if !changed {
		pass.Unchanged(ctx)
	}
	return b.Err()
}

// split returns the parts of op that are aggregates in their turn.
func split(b *ir.Builder, op *ir.Operation) (nested []*ir.Operation, ok bool) {
	var users []*ir.Operation
	var numbers []int64
	for use := range op.Result(0).Uses() {
		access := partAccessOf(use.Owner())
		if access == nil {
			return nil, false
		}
		n, ok := access.Part(use)
		if !ok {
			return nil, false
		}
		users, numbers = append(users, use.Owner()), append(numbers, n)
	}
	parts := map[int64]*ir.Value{}
	for i, n := range numbers {
		if parts[n] == nil {
			before(b, op)
			if parts[n] = aggregateOf(op).NewPart(b, n); b.Err() != nil {
				return nil, true
			}
			if part := parts[n].DefiningOp(); part != nil && aggregateOf(part) != nil {
				nested = append(nested, part)
			}
		}
		before(b, users[i])
		partAccessOf(users[i]).UsePart(b, parts[n])
	}
	op.Erase()
	return nested, true
}
