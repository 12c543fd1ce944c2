package rewrite

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/parallel"
	"github.com/go-mlir/mlir/internal/ptrmap"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Greedy applies folders and patterns until the IR stops changing. On the way it
// erases unused ops, gathers constants at the start of each function, and
// simplifies regions. The zero value works as the canonicalize pass does, and
// visits ops in upstream's order, except that one with over a hundred operands
// or many hundreds of ops in it waits for the others.
type Greedy struct {
	_        [0]func()
	Patterns []Pattern
	Listener Listener
	// BottomUp starts each iteration at the last op, not the first.
	BottomUp bool
	// Regions says how far blocks are simplified after each iteration.
	Regions Simplification
	// SkipFolders leaves the ops' folders out.
	SkipFolders bool
	// KeepConstants neither merges nor moves constants.
	KeepConstants bool
	// Parallel works on the isolated ops directly in the root, such as
	// functions, at the same time. A pattern must then keep to its own function,
	// and the listener be safe for concurrent use.
	Parallel bool
	// MaxIterations limits the passes over the IR. Zero means 10, and a negative
	// number no limit. Reaching it is an error only with MustConverge.
	MaxIterations int
	MustConverge  bool
	// MaxRewrites, if positive, ends an iteration after that many patterns matched.
	MaxRewrites int
	// Budget is the number of rewrites after which the patterns are taken to be
	// going round in circles, and the error names them. Zero means 10,000 and 50
	// for each op, and a negative number no limit.
	Budget int
}

// Apply rewrites the ops in root, but not root itself.
func (g Greedy) Apply(ctx context.Context, root *ir.Operation) error {
	patterns, err := newPatternSet(root.Context(), g.Patterns)
	if err != nil {
		return err
	}
	done := map[*ir.Operation]bool{}
	if g.Parallel && root.NumRegions() == 1 && root.Region(0).NumBlocks() == 1 {
		var parts []*ir.Operation
		for op := range root.Region(0).Ops() {
			if op.Has(ir.IsolatedFromAbove) {
				parts, done[op] = append(parts, op), true
			}
		}
		failures := make([]error, len(parts))
		parallel.ForEach(ctx, len(parts), func() func(int) {
			memory := new(scratch)
			return func(i int) { failures[i] = g.run(ctx, parts[i], patterns, nil, memory) }
		})
		if err := cmp.Or(ctx.Err(), errors.Join(failures...)); err != nil {
			return err
		}
	}
	return g.run(ctx, root, patterns, done, new(scratch))
}

// A driver is one run of a [Greedy], in one goroutine.
type driver struct {
	*Greedy
	*applier
	*scratch
	patterns *patternSet
	done     map[*ir.Operation]bool // the insides of these ops are finished
	scope    *ir.Region
	budget   int
	warned   map[*ir.OpInfo]bool // of a folder whose constants cannot be built
	later    []*ir.Operation     // large ops, which wait until no other is queued
	spent    int
	recent   [16]string // the last rules that fired
}

// scratch is the memory that one driver leaves to the next.
type scratch struct {
	work      []*ir.Operation // a stack
	queued    ptrmap.Table[ir.Operation, bool]
	constants []types.Attribute
	pooled    map[constantKey]*ir.Operation
	kinds     ptrmap.Table[ir.OpInfo, []*Pattern]
}

func (g *Greedy) run(ctx context.Context, root *ir.Operation, patterns *patternSet, done map[*ir.Operation]bool,
	memory *scratch,
) (err error) {
	d := &driver{Greedy: g, patterns: patterns, done: done, budget: g.Budget, scratch: memory}
	d.applier = newApplier(ctx, root, g.Listener, Listener{Inserted: d.push, Modified: d.push, Erased: d.pushOperands})
	defer d.recovered(&err)
	ops := 0
	for i := range root.NumRegions() {
		d.walk(root.Region(i), func(*ir.Operation) { ops++ })
	}
	d.queued.Clear()
	d.work = slices.Grow(d.work[:0], ops)
	if d.queued.Reserve(ops); d.budget == 0 {
		d.budget = 10_000 + 50*ops
	}
	for d.scope = range root.Regions() {
		if err := d.iterate(root); err != nil {
			return err
		}
	}
	return nil
}

func (d *driver) iterate(root *ir.Operation) error {
	limit, spent := cmp.Or(d.MaxIterations, 10), 0
	for i := 0; i != limit; i++ {
		found := d.fill()
		spent = d.spent
		changed := found.branches && d.eraseUnreachable(d.scope)
		rewritten, err := d.drain()
		if err != nil {
			return err
		}
		// Without branches or cycles, trying every op in vain has shown that none is dead.
		if !rewritten && !found.branches && !found.graphs && !found.merged {
			return nil
		}
		if simplified := d.simplify(d.scope); !changed && !rewritten && !simplified {
			return nil
		}
	}
	if d.MustConverge {
		return root.Errorf("was still changing after %d iterations, last by %s", limit, d.culprits(d.spent-spent))
	}
	return nil
}

// walk visits the ops in r, each before those in it unless going bottom up.
func (d *driver) walk(r *ir.Region, visit func(*ir.Operation)) {
	for b := r.Entry(); b != nil; b = b.Next() {
		var next *ir.Operation
		for op := b.First(); op != nil; op = next {
			if next = op.Next(); !d.BottomUp {
				visit(op)
			}
			for i := range d.numOpenRegions(op) {
				d.walk(op.Region(i), visit)
			}
			if d.BottomUp {
				visit(op)
			}
		}
	}
}

// numOpenRegions returns how many of op's regions are this driver's to look into.
func (d *driver) numOpenRegions(op *ir.Operation) int {
	if n := op.NumRegions(); n > 0 && (len(d.done) == 0 || !d.done[op]) {
		return n
	}
	return 0
}

// A survey is what kinds of region and op a walk has met.
type survey struct {
	branches, graphs bool
	merged           bool // two constants became one
}

func (s *survey) note(r *ir.Region) {
	s.branches, s.graphs = s.branches || r.NumBlocks() > 1, s.graphs || r.IsGraph()
}

func (d *driver) fill() (found survey) {
	d.queued.Clear()
	d.work, d.later = d.work[:0], nil
	if len(d.pooled) > 1<<10 { // clearing costs as much as the map ever held
		d.pooled = nil
	}
	clear(d.pooled)
	pool := constantPool{r: d.r, scope: d.scope, known: d.pooled}
	defer func() { d.pooled = pool.known }()
	found.note(d.scope)
	d.walk(d.scope, func(op *ir.Operation) {
		for i := range op.NumRegions() {
			found.note(op.Region(i))
		}
		switch {
		case !d.KeepConstants && op.Has(dialect.ConstantLike) && !pool.adopt(op):
			found.merged = true
		case d.BottomUp:
			d.push(op)
		default:
			d.pushOne(op) // the ops around it came first
		}
	})
	if !d.BottomUp {
		slices.Reverse(d.work)
	}
	return found
}

func (d *driver) pushOne(op *ir.Operation) {
	if !d.queued.Set(op, true) {
		d.work = append(d.work, op)
	}
}

// push queues op and the ops around it, if it is in scope.
func (d *driver) push(op *ir.Operation) {
	if top := d.scope.Ancestor(op); top != nil {
		for d.pushOne(op); op != top; d.pushOne(op) {
			op = op.ParentOp()
		}
	}
}

// pushOperands queues the ops that will have one user or none once op is gone.
func (d *driver) pushOperands(op *ir.Operation) {
	for i := range op.NumOperands() {
		if v := op.Operand(i); v.DefiningOp() != nil && !hasOtherUsers(v, op) {
			d.push(v.DefiningOp())
		}
	}
}

// hasOtherUsers reports whether two or more ops besides op use v. It takes a
// value with very many uses to have them, which keeps the cost constant.
func hasOtherUsers(v *ir.Value, op *ir.Operation) bool {
	var other *ir.Operation
	for use, seen := v.FirstUse(), 0; use != nil; use, seen = use.NextUse(), seen+1 {
		switch user := use.Owner(); {
		case seen > 256:
			return true
		case user == op || user == other:
		case other == nil:
			other = user
		default:
			return true
		}
	}
	return false
}

// pop takes an op off the queue. Large ones go last, as each change to an operand
// or in a region queues them again, and a visit may cost as much as their size.
func (d *driver) pop() (op *ir.Operation) {
	for n := len(d.work); n > 0; n-- {
		if op, d.work = d.work[n-1], d.work[:n-1]; op.IsErased() || !isLarge(op) {
			return op
		}
		d.later = append(d.later, op)
	}
	op, d.later = d.later[0], d.later[1:]
	d.visited = 0 // so that the context is asked
	return op
}

func isLarge(op *ir.Operation) bool {
	size := op.NumOperands() + op.NumResults() + op.NumSuccessors()
	for i := range op.NumRegions() {
		if entry := op.Region(i).Entry(); entry != nil {
			size += entry.NumOps() / 4
		}
	}
	return size > 128
}

func (d *driver) drain() (changed bool, err error) {
	for matches := 0; len(d.work)+len(d.later) > 0 && (d.MaxRewrites <= 0 || matches < d.MaxRewrites); {
		if err := d.interrupted(); err != nil {
			return changed, err
		}
		op := d.pop()
		if d.queued.Set(op, false); op.IsErased() || op.Block() == nil {
			continue
		}
		if dialect.IsTriviallyDead(op) {
			changed = true
			if err := d.r.Erase(op); err != nil {
				return changed, err
			}
			continue
		}
		folded, err := d.fold(op)
		var applied *Pattern
		if err == nil && folded {
			changed, err = true, d.spend(op, folderRule)
		} else if err == nil {
			applied, err = d.first(d.patternsOf(op.Info()), op)
		}
		if err == nil && applied != nil {
			changed, matches, err = true, matches+1, d.spend(op, applied.Name)
		}
		if err != nil {
			return changed, err
		}
	}
	return changed, nil
}

func (d *driver) patternsOf(info *ir.OpInfo) []*Pattern {
	list, ok := d.kinds.Lookup(info)
	if !ok {
		list = d.patterns.of(info)
		d.kinds.Set(info, list)
	}
	return list
}

func (d *driver) fold(op *ir.Operation) (bool, error) {
	if d.SkipFolders || op.Has(dialect.ConstantLike) {
		return false, nil
	}
	if d.start(op, folderRule); d.checker != nil {
		d.checker.before(op)
	}
	d.constants = dialect.AppendConstants(d.constants[:0], op)
	outcome := ErrNoMatch
	if op.NumResults() > 1 {
		dialect.BuildKnownResults(d.r.Builder, op, func(result, constant *ir.Value) {
			d.r.ReplaceAllUses(result, constant)
			d.push(op)
			outcome = nil
		})
	}
	if f := dialect.TryFoldWithSymbols(op, d.constants, &d.patterns.symbols); f.InPlace {
		d.r.modified(op)
		d.r.blocksMayMove(op)
		outcome = nil
	} else if f.Replaces() {
		if values := dialect.BuildFolded(d.r.Builder, op, f); values != nil {
			outcome = d.r.Replace(op, values...)
		} else if err := dialect.CheckFolded(op, f); err != nil && d.checker != nil {
			outcome = err
		} else if err != nil {
			d.warnOnce(op, err)
		}
	}
	return d.finish(op, outcome)
}

func (d *driver) warnOnce(op *ir.Operation, err error) {
	if d.warned == nil {
		d.warned = map[*ir.OpInfo]bool{}
	}
	if found, ok := errors.AsType[*ir.Diagnostic](err); ok && !d.warned[op.Info()] {
		d.warned[op.Info()], found.Severity = true, ir.Warning
		ir.Emit(d.ctx, found)
	}
}

func (d *driver) spend(op *ir.Operation, rule string) error {
	d.recent[d.spent%len(d.recent)] = rule
	if d.spent++; d.spent != d.budget+1 {
		return nil
	}
	return ir.Errorf(op.Loc(),
		"rewriting does not come to an end: after %d rewrites, '%s' is still being changed by %s",
		d.budget, op.Name(), d.culprits(d.spent))
}

// culprits names the rules that made the last n rewrites.
func (d *driver) culprits(n int) string {
	var names []string
	for i := range min(n, len(d.recent)) {
		names = append(names, describe(d.recent[(d.spent-1-i)%len(d.recent)]))
	}
	slices.Sort(names)
	return cmp.Or(strings.Join(slices.Compact(names), " and "), "the removal of unused ops")
}
