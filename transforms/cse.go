package transforms

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/parallel"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// CSEOptions configures [CSE]. There is nothing to set.
type CSEOptions struct {
	_ [0]func()
}

// CSE returns the pass "cse", which replaces an op with an equal one that
// dominates it. That goes for ops without effects, and for reads in one block
// with no write between them. It also erases the unused ops that it meets, but
// not those that only they used.
func CSE(CSEOptions) pass.Pass {
	return pass.Pass{Name: "cse", Summary: "reuse the results of equal ops, and erase unused ones", Run: runCSE}
}

func runCSE(ctx context.Context, root *ir.Operation) error {
	// The functions of a module share no values, so they can go first, in parallel.
	var parts []*eliminator
	whole := &eliminator{ctx: ctx, root: root}
	if root.NumRegions() == 1 && root.Region(0).NumBlocks() == 1 {
		whole.isolatedDone = root.Region(0).Entry()
		for op := range whole.isolatedDone.Ops() {
			if op.Has(ir.IsolatedFromAbove) {
				parts = append(parts, &eliminator{ctx: ctx, root: op})
			}
		}
	}
	parallel.ForEach(ctx, len(parts), func() func(int) {
		known := new(opTable)
		return func(i int) { parts[i].regions(parts[i].root, known) }
	})
	whole.regions(root, new(opTable))
	if err := ctx.Err(); err != nil {
		return err
	}
	parallel.For(ctx, len(parts), func(i int) { parts[i].sweep() })
	whole.sweep()
	if !whole.changed && !slices.ContainsFunc(parts, func(e *eliminator) bool { return e.changed }) {
		pass.Unchanged(ctx)
	}
	return nil
}

// An eliminator finds the redundant ops in root. It erases none until the end,
// because upstream's results depend on that: an op that only redundant ones use
// stays, and regions are compared with their redundant ops still in them.
type eliminator struct {
	ctx          context.Context
	root         *ir.Operation
	isolatedDone *ir.Block // the insides of its isolated ops are left to others
	dominance    ir.Dominance
	doomed       []*ir.Operation
	changed      bool
	visited      int
	cancelled    bool
}

func (e *eliminator) sweep() {
	for _, op := range e.doomed {
		op.Erase()
	}
}

func (e *eliminator) regions(op *ir.Operation, known *opTable) {
	for i := range op.NumRegions() {
		if r, outer := op.Region(i), known.len(); r.NumBlocks() == 1 {
			e.block(r.Entry(), known, r.IsGraph())
			known.truncate(outer)
		} else if !r.IsEmpty() {
			e.region(r, known)
		}
	}
}

// region walks the dominator tree, which may be as deep as r has blocks.
func (e *eliminator) region(r *ir.Region, known *opTable) {
	type visit struct {
		block     *ir.Block
		inherited int // how many known ops come from its dominators
	}
	outer, graph := known.len(), r.IsGraph()
	for stack := []visit{{r.Entry(), outer}}; len(stack) > 0 && !e.cancelled; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		known.truncate(next.inherited)
		e.block(next.block, known, graph)
		mark := len(stack)
		for child := range e.dominance.Children(next.block) {
			stack = append(stack, visit{child, known.len()})
		}
		slices.Reverse(stack[mark:])
	}
	known.truncate(outer)
}

func (e *eliminator) block(b *ir.Block, known *opTable, graph bool) {
	var writes writeTracker
	known.reserve(b.NumOps())
	for op := b.First(); op != nil && !e.stopped(); op = op.Next() {
		switch {
		case op.NumRegions() == 0, b == e.isolatedDone && op.Has(ir.IsolatedFromAbove):
		case op.Info().MightHave(ir.IsolatedFromAbove):
			e.regions(op, new(opTable))
		default:
			e.regions(op, known)
		}
		if op.Has(ir.Terminator) {
			continue
		}
		if dialect.IsTriviallyDead(op) {
			e.doomed, e.changed = append(e.doomed, op), true
			continue
		}
		pure := dialect.IsEffectFree(op)
		if !pure && !onlyReads(op) || hasBranches(op) {
			continue
		}
		hash := sameOp.Hash(op)
		if earlier := known.find(op, hash); earlier != nil && (pure || earlier.Block() == b && !writes.between(earlier, op)) {
			e.replace(op, earlier, known, graph)
		} else {
			known.add(op, hash)
		}
	}
}

func (e *eliminator) stopped() bool {
	if e.visited++; e.visited%1024 == 1 && e.ctx.Err() != nil {
		e.cancelled = true
	}
	return e.cancelled
}

func (e *eliminator) replace(op, earlier *ir.Operation, known *opTable, graph bool) {
	for i := range op.NumResults() {
		if !graph {
			op.Result(i).ReplaceAllUses(earlier.Result(i))
			continue
		}
		// Here a user may have come first, and must stay as the table knows it.
		op.Result(i).ReplaceUsesIf(earlier.Result(i), func(use *ir.OpOperand) bool {
			return known.find(use.Owner(), sameOp.Hash(use.Owner())) == nil
		})
	}
	if !op.HasUses() {
		e.doomed = append(e.doomed, op)
	}
	if earlier.Loc().IsUnknown() {
		earlier.SetLoc(op.Loc())
	}
	e.changed = true
}

func hasBranches(op *ir.Operation) bool {
	for i := range op.NumRegions() {
		if op.Region(i).NumBlocks() > 1 {
			return true
		}
	}
	return false
}

// onlyReads reports whether op reads memory itself, and does nothing else to it.
func onlyReads(op *ir.Operation) bool {
	own, known := dialect.EffectsOf(op)
	if !known || len(own) == 0 {
		return false
	}
	if op.Has(dialect.RecursiveMemoryEffects) {
		own, known = dialect.NestedEffectsOf(op)
	}
	return known && !slices.ContainsFunc(own, func(e dialect.Effect) bool { return e.Kind != dialect.Read })
}

// A writeTracker finds the ops of one block that may write, looking at each once.
type writeTracker struct {
	next      *ir.Operation // the first op not yet looked at
	lastWrite *ir.Operation
}

// between reports whether an op after from and before to may write. Calls must
// come in the order of to.
func (w *writeTracker) between(from, to *ir.Operation) bool {
	if w.next == nil {
		w.next = to.Block().First()
	}
	for ; w.next != to; w.next = w.next.Next() {
		effects, known := dialect.NestedEffectsOf(w.next)
		if !known || slices.ContainsFunc(effects, func(e dialect.Effect) bool { return e.Kind == dialect.Write }) {
			w.lastWrite = w.next
		}
	}
	return w.lastWrite != nil && from.IsBefore(w.lastWrite)
}
