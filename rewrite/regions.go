package rewrite

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/edges"
	"github.com/go-mlir/mlir/internal/ptrmap"
	"github.com/go-mlir/mlir/ir"
)

// A Simplification is how far [Greedy] tidies the blocks of a region.
type Simplification uint8

// The levels of simplification. Unreachable blocks go at every level.
const (
	// SimplifyNormal removes ops and block arguments that only dead ones use, cycles too.
	SimplifyNormal Simplification = iota
	// SimplifyDisabled leaves them.
	SimplifyDisabled
	// SimplifyAggressive also merges identical blocks, and drops the arguments that
	// always get the same value.
	SimplifyAggressive
)

// UnmarshalText reads "normal", "disabled" or "aggressive".
func (s *Simplification) UnmarshalText(text []byte) error {
	i := slices.Index([]string{"normal", "disabled", "aggressive"}, string(text))
	if i < 0 {
		return fmt.Errorf("expected normal, disabled or aggressive, found '%s'", text)
	}
	*s = Simplification(i)
	return nil
}

func (d *driver) simplify(r *ir.Region) bool {
	if d.Regions == SimplifyDisabled {
		return false
	}
	branches, dead := d.mayHaveDead(r)
	changed := branches && d.eraseUnreachable(r)
	if changed {
		_, dead = d.mayHaveDead(r)
	}
	changed = dead && d.eraseDead(r) || changed
	if d.Regions == SimplifyAggressive {
		d.regions(r, func(r *ir.Region) {
			merged := d.mergeBlocks(r)
			changed = d.dropRedundantArguments(r) || merged || changed
		})
	}
	return changed
}

// regions visits r and then the regions in it.
func (d *driver) regions(r *ir.Region, visit func(*ir.Region)) {
	visit(r)
	for b := r.Entry(); b != nil; b = b.Next() {
		for op := b.First(); op != nil; op = op.Next() {
			for i := range d.numOpenRegions(op) {
				d.regions(op.Region(i), visit)
			}
		}
	}
}

func (d *driver) eraseUnreachable(top *ir.Region) (changed bool) {
	d.regions(top, func(r *ir.Region) {
		if r.NumBlocks() < 2 {
			return
		}
		var reached ptrmap.Table[ir.Block, bool]
		reached.Reserve(r.NumBlocks())
		reached.Set(r.Entry(), true)
		for stack := []*ir.Block{r.Entry()}; len(stack) > 0; {
			b := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for next := range b.Successors() {
				if !reached.Set(next, true) {
					stack = append(stack, next)
				}
			}
		}
		var lost []*ir.Block
		for b := range r.Blocks() {
			if !reached.Get(b) {
				lost = append(lost, b)
			}
		}
		d.r.EraseBlocks(lost...)
		changed = changed || len(lost) > 0
	})
	return changed
}

// A liveness finds the values that something with an effect depends on. It
// takes each to be dead until shown otherwise, so that dead cycles stay dead.
type liveness struct {
	values ptrmap.Table[ir.Value, bool]
	ops    ptrmap.Table[ir.Operation, bool]
	work   []*ir.Value
}

func (l *liveness) markValue(v *ir.Value) {
	if !l.values.Set(v, true) {
		l.work = append(l.work, v)
	}
}

func (l *liveness) markOp(op *ir.Operation) {
	if l.ops.Set(op, true) {
		return
	}
	var passed []bool // by operand: it matters only if its block argument does
	branch, known := ir.Interface[dialect.Branch](op)
	for i := range op.NumSuccessors() {
		args := op.Successor(i).ArgumentRange()
		if known {
			operands := branch.SuccessorOperands(i)
			if args = args.Sub(0, args.Len()-operands.Len()); passed == nil {
				passed = make([]bool, op.NumOperands())
			}
			for j := range operands.Len() {
				passed[operands.Use(j).Index()] = true
			}
		}
		for arg := range args.Values() {
			l.markValue(arg)
		}
	}
	for i := range op.NumOperands() {
		if passed == nil || !passed[i] {
			l.markValue(op.Operand(i))
		}
	}
}

func (l *liveness) propagate(scope *ir.Region) {
	for len(l.work) > 0 {
		v := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		if !scope.Contains(v.Region()) {
			continue
		}
		if !v.IsArgument() {
			l.markOp(v.DefiningOp())
			continue
		}
		for edge := range v.Block().Uses() {
			if passed := passedTo(v, edge); passed != nil {
				l.markValue(passed)
			}
		}
	}
}

// passedTo returns the operand that becomes arg along an edge, if one is known to.
func passedTo(arg *ir.Value, edge *ir.BlockOperand) *ir.Value {
	if branch, ok := ir.Interface[dialect.Branch](edge.Owner()); ok {
		operands := branch.SuccessorOperands(edge.Index())
		if i := arg.Index() - (arg.Block().NumArguments() - operands.Len()); i >= 0 {
			return operands.At(i)
		}
	}
	return nil
}

// mayHaveDead reports whether the full analysis could find anything: without
// cycles or block arguments, whatever is dead ends in an unused op.
// It also reports whether any region has several blocks.
func (d *driver) mayHaveDead(r *ir.Region) (branches, dead bool) {
	branches = r.NumBlocks() > 1
	for b := r.Entry(); b != nil && (!branches || !dead); b = b.Next() {
		dead = dead || !b.IsEntry() && b.NumArguments() > 0
		for op, graph := b.First(), r.IsGraph(); op != nil; op = op.Next() {
			dead = dead || (graph || !op.HasUses()) && dialect.IsRemovable(op)
			for i := range d.numOpenRegions(op) {
				innerBranches, innerDead := d.mayHaveDead(op.Region(i))
				branches, dead = branches || innerBranches, dead || innerDead
			}
		}
	}
	return branches, dead
}

func (d *driver) eraseDead(top *ir.Region) bool {
	var live liveness
	d.walk(top, func(op *ir.Operation) {
		if op.NumSuccessors() > 0 || !dialect.IsRemovable(op) {
			live.markOp(op)
		}
	})
	live.propagate(top)

	// Branches let go first, and arguments go last: a dead value may be used in
	// any region, and a branch cannot be edited once it lacks an operand.
	var doomed []*ir.Block
	var edits edges.Edits
	isDead := func(arg *ir.Value) bool { return !live.values.Get(arg) }
	d.regions(top, func(r *ir.Region) {
		for b := range r.Blocks() {
			if !b.IsEntry() && d.stopPassing(&edits, b, isDead) {
				doomed = append(doomed, b)
			}
		}
	})
	edits.Apply()
	var dead []*ir.Operation
	d.walk(top, func(op *ir.Operation) {
		if !live.ops.Get(op) {
			dead = append(dead, op)
		}
	})
	for _, op := range dead {
		for v := range op.Results() {
			v.DropAllUses()
		}
	}
	for _, op := range dead {
		if !op.IsErased() {
			_ = d.r.Erase(op) // it has no uses
		}
	}
	for _, b := range doomed {
		if !b.IsErased() {
			b.EraseArguments(isDead)
		}
	}
	return len(dead)+len(doomed) > 0
}

// stopPassing removes the operands that branches pass to those of b's arguments
// that pass test, and reports whether there are such arguments.
func (d *driver) stopPassing(edits *edges.Edits, b *ir.Block, test func(arg *ir.Value) bool) (found bool) {
	for arg := range b.Arguments() {
		found = found || test(arg)
	}
	if !found {
		return false
	}
	for edge := range b.Uses() {
		branch, _ := ir.Interface[dialect.Branch](edge.Owner())
		operands := branch.SuccessorOperands(edge.Index())
		var kept []*ir.Value
		for i, v := range operands.All() {
			if !test(b.Argument(b.NumArguments() - operands.Len() + i)) {
				kept = append(kept, v)
			}
		}
		edits.Set(edge.Owner(), edge.Index(), kept)
		d.r.modified(edge.Owner())
	}
	return true
}
