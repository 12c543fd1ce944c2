package analysis

import (
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// SliceOptions configures [ForwardSlice] and [BackwardSlice].
type SliceOptions struct {
	_ [0]func()
	// Filter, if set, says which ops belong. The search stops at the others.
	Filter func(*ir.Operation) bool
	// Inclusive keeps the op that the search starts from.
	Inclusive bool
}

// ForwardSlice returns the ops that depend on op: the users of its results and
// the ops that it holds, then theirs, and so on. Cycles aside, each comes after
// those that it depends on.
func ForwardSlice(op *ir.Operation, options SliceOptions) []*ir.Operation {
	list := options.search(op, func(op *ir.Operation) (next []*ir.Operation) {
		for r := range op.Regions() {
			next = slices.AppendSeq(next, r.Ops())
		}
		slices.Reverse(next)
		for v := range op.Results() {
			next = slices.AppendSeq(next, v.Users())
		}
		return next
	})
	slices.Reverse(list)
	return list
}

// BackwardSlice returns the ops that op depends on: those that define its
// operands and the values that its regions take from outside, then theirs, and so
// on. The search stops at block arguments. The order is as for [ForwardSlice].
func BackwardSlice(op *ir.Operation, options SliceOptions) []*ir.Operation {
	return options.search(op, func(op *ir.Operation) (next []*ir.Operation) {
		for v := range op.Operands() {
			next = append(next, v.DefiningOp())
		}
		for r := range op.Regions() {
			for use := range ir.UsesFromAbove(r) {
				next = append(next, use.Get().DefiningOp())
			}
		}
		return next
	})
}

// search returns the ops that start leads to, in postorder.
func (o SliceOptions) search(start *ir.Operation, next func(*ir.Operation) []*ir.Operation) (list []*ir.Operation) {
	type visit struct {
		op   *ir.Operation
		rest []*ir.Operation
	}
	seen := map[*ir.Operation]bool{nil: true, start: true}
	for path := []visit{{start, next(start)}}; len(path) > 0; {
		top := &path[len(path)-1]
		if len(top.rest) == 0 {
			if path = path[:len(path)-1]; len(path) > 0 || o.Inclusive {
				list = append(list, top.op)
			}
			continue
		}
		op := top.rest[0]
		top.rest = top.rest[1:]
		if !seen[op] && (o.Filter == nil || o.Filter(op)) {
			path = append(path, visit{op, next(op)})
		}
		seen[op] = true
	}
	return list
}
