package transforms

import (
	"context"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// StripDebugInfoOptions configures [StripDebugInfo]. There is nothing to set.
type StripDebugInfoOptions struct {
	_ [0]func()
}

// StripDebugInfo returns the pass "strip-debuginfo", which makes the location of
// every op and block argument unknown.
func StripDebugInfo(StripDebugInfoOptions) pass.Pass {
	run := func(_ context.Context, root *ir.Operation) error {
		relocate(root, func(attrs.Location) attrs.Location { return attrs.Location{} })
		return nil
	}
	return pass.Pass{Name: "strip-debuginfo", Summary: "make every location unknown", Run: run}
}

// relocate changes the location of root, and of each op and block argument in it.
func relocate(root *ir.Operation, change func(attrs.Location) attrs.Location) {
	root.SetLoc(change(root.Loc()))
	for r := range root.Regions() {
		relocateRegion(r, change)
	}
}

func relocateRegion(r *ir.Region, change func(attrs.Location) attrs.Location) {
	for b := range r.Blocks() {
		for arg := range b.Arguments() {
			arg.SetLoc(change(arg.Loc()))
		}
		for op := range b.Ops() {
			relocate(op, change)
		}
	}
}
