package toy

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// MergePushes turns a chain of pushes of one mode into one push.
var MergePushes = pass.Pass{Name: "toy-merge-pushes", Summary: "Merge chains of toy.push", Run: mergePushes}

func mergePushes(_ context.Context, root *ir.Operation) error {
	for last := range ir.All[PushOp](root) {
		if continues(last) {
			continue
		}
		items := [][]*ir.Value{last.ItemsRange().Slice()}
		for {
			earlier, ok := ir.As[PushOp](last.Queue().DefiningOp())
			if !ok || !continues(earlier) {
				break
			}
			items = append(items, earlier.ItemsRange().Slice())
			last.SetQueue(earlier.Queue())
			earlier.Erase()
		}
		slices.Reverse(items)
		last.SetItems(slices.Concat(items...)...)
	}
	return nil
}

// continues reports whether the result of op goes only to a push of its mode.
func continues(op PushOp) bool {
	if !op.Pushed().HasOneUse() {
		return false
	}
	next, ok := ir.As[PushOp](op.Pushed().FirstUse().Owner())
	return ok && next.Queue() == op.Pushed() && next.Mode() == op.Mode()
}
