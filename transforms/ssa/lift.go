package ssa

import (
	"cmp"
	"context"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// LiftCFToSCFOptions configures [LiftCFToSCF]. There is nothing to set.
type LiftCFToSCFOptions struct {
	_ [0]func()
}

// LiftCFToSCF returns the pass "lift-cf-to-scf", which turns each region of
// several blocks into one block with scf.if, scf.index_switch and scf.while. No
// code is copied. A branch takes part if it is a pure [dialect.Branch] that has
// one successor, or is a [dialect.Choice] or a [Switch].
//
// A region that cannot be lifted, such as one with a loop that has two entries,
// stays as it is, with a warning. Regions that start with llvm's branches are skipped.
func LiftCFToSCF(LiftCFToSCFOptions) pass.Pass {
	return pass.Pass{
		Name: "lift-cf-to-scf", Summary: "turn branches into structured control flow",
		Creates: []*dialect.Dialect{arith.Dialect, scf.Dialect, ub.Dialect}, Run: runLift,
	}
}

func runLift(ctx context.Context, root *ir.Operation) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var regions []*ir.Region
	for op := range ir.Postorder(root) {
		for i := range op.NumRegions() {
			r := op.Region(i)
			if op.Info().IsRegistered() && r.Entry() != r.Last() && r.Entry().Last().Info().DialectName() != "llvm" {
				regions = append(regions, r)
			}
		}
	}
	if len(regions) == 0 {
		pass.Unchanged(ctx)
	}
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	for _, r := range regions {
		l := lifter{ctx: ctx, b: b}
		if obstacle := l.analyze(ctx, r); obstacle != "" {
			ir.Emit(ctx, &ir.Diagnostic{
				Severity: ir.Warning, Loc: r.ParentOp().Loc(),
				Msg: "'" + r.ParentOp().Name() + "' keeps its branches: " + obstacle,
			})
		} else if err := l.lift(r); err != nil {
			return err
		}
	}
	return nil
}

// maxNesting is the depth from which blocks follow each other, each under its
// own test, as a long run of early returns would otherwise nest without end.
const maxNesting = 64

// A lifter lays blocks out along the dominator tree. A block with one edge to it
// goes into that arm of its branch. Any other edge sets a label and falls out of
// the enclosing ops, to where its target is run if the label names it. The label,
// the blocks' arguments and the values that outlive their scope are variables
// at first, and are promoted at the end.
type lifter struct {
	graph
	ctx     context.Context
	b       *ir.Builder
	entry   *ir.Block
	scope   *scope
	scopes  map[*ir.Block]*scope
	locals  []*local
	label   *local
	labels  []*ir.Value
	exit    node
	escaped map[*ir.Value]*local
	pending int // edges whose target is not yet laid out
}

// A scope is a block of the result.
type scope struct {
	block  *ir.Block
	outer  *scope
	depth  int
	closed bool
}

// A local is a variable, and the innermost scope that has all its accesses.
type local struct {
	variable
	scope *scope
}

func (l *lifter) lift(r *ir.Region) error {
	if err := l.ctx.Err(); err != nil {
		return err
	}
	l.entry, l.scopes, l.escaped = r.Entry(), map[*ir.Block]*scope{}, map[*ir.Value]*local{}
	l.exit.number, l.labels = len(l.order), make([]*ir.Value, len(l.order)+1)
	// The entry block stays, as the outermost scope. The old terminators are erased at the end.
	old := []*ir.Block{ir.Split(ir.Before(l.entry.Last()))}
	l.order[0].block = old[0]
	for b := old[0].Next(); b != nil; b = b.Next() {
		old = append(old, b)
	}
	l.open(l.entry)
	l.label = l.newLocal(types.I32)
	l.place(l.order[0], false)
	if err := cmp.Or(l.b.Err(), l.ctx.Err()); err != nil {
		return err
	}
	if l.leaving == nil {
		build(l.b, "ub.unreachable", nil)
	} else {
		l.b.SetLoc(l.leaving.Loc())
		for i, v := range l.exit.args {
			l.leaving.SetOperand(i, l.load(v))
		}
		l.leaving.MoveTo(l.b.Point())
	}
	ir.EraseBlocks(old...)
	p := newPromoter(l.ctx, l.b)
	for _, v := range l.locals {
		v.home = v.scope.block
		if !p.add(&v.variable) {
			return r.ParentOp().Errorf("cannot pass values through structured control flow")
		}
	}
	if err := p.run(r.ParentOp()); err != nil {
		return err
	}
	for _, v := range l.labels {
		if v != nil && !v.HasUses() {
			v.DefiningOp().Erase()
		}
	}
	return nil
}

func (l *lifter) open(b *ir.Block) {
	s := &scope{block: b, outer: l.scope}
	if l.scope != nil {
		s.depth = l.scope.depth + 1
	}
	l.scope, l.scopes[b] = s, s
	l.b.SetPoint(ir.AtEnd(b))
}

func (l *lifter) close(terminator string, operands ...*ir.Value) {
	build(l.b, terminator, nil, operands...)
	l.scope.closed, l.scope = true, l.scope.outer
	l.b.SetPoint(ir.AtEnd(l.scope.block))
}

// nest makes an op with that many empty regions.
func (l *lifter) nest(name string, regions int, operands ...*ir.Value) *ir.Operation {
	s := ir.OperationState{Name: name, Operands: operands}
	for range regions {
		s.AddRegion()
	}
	return l.b.Create(&s)
}

func (l *lifter) newLocal(t types.Type) *local {
	l.locals = append(l.locals, &local{variable{typ: t}, l.scope})
	return l.locals[len(l.locals)-1]
}

// reach widens v's scope to take in the current one.
func (v *local) reach() {
	for v.scope.closed {
		v.scope = v.scope.outer
	}
}

// standIn is the op that marks a load or a store of a local.
const standIn = "builtin.unrealized_conversion_cast"

func (l *lifter) load(v *local) *ir.Value {
	v.reach()
	v.loads = append(v.loads, build(l.b, standIn, v.typ))
	return v.loads[len(v.loads)-1].Result(0)
}

func (l *lifter) store(v *local, value *ir.Value) {
	v.reach()
	if op := build(l.b, standIn, nil, value); l.b.Err() == nil {
		v.stores = append(v.stores, op.OpOperand(0))
	}
}

// use returns v in a form that is visible in the current scope.
func (l *lifter) use(v *ir.Value) *ir.Value {
	s := l.scopes[v.Block()]
	if s == nil || !s.closed {
		return v
	}
	op := v.DefiningOp()
	if op.Has(dialect.ConstantLike) {
		return l.b.Clone(op, new(ir.Mapping)).Result(0)
	}
	if l.escaped[v] == nil {
		here := l.b.Point()
		l.escaped[v] = l.newLocal(v.Type())
		l.escaped[v].scope = s
		l.b.SetPoint(ir.After(op))
		l.store(l.escaped[v], v)
		l.b.SetPoint(here)
	}
	return l.load(l.escaped[v])
}

func (l *lifter) labelOf(n *node) *ir.Value {
	if l.labels[n.number] == nil {
		here := l.b.Point()
		l.b.SetPoint(ir.AtStart(l.entry))
		l.labels[n.number] = arith.ConstantInt(l.b, types.I32, int64(n.number))
		l.b.SetPoint(here)
	}
	return l.labels[n.number]
}

func (l *lifter) isNext(n *node) *ir.Value {
	return arith.CmpI(l.b, l.load(l.label), l.labelOf(n), arith.EQ)
}

// place lays out n and all that it dominates. If guarded, control may be bound elsewhere.
func (l *lifter) place(n *node, guarded bool) {
	if l.ctx.Err() != nil || l.b.Err() != nil {
		return
	}
	l.b.SetLoc(n.block.First().Loc())
	l.pending -= n.forward
	base, flat, followers := l.pending, l.scope.depth >= maxNesting, n.kids
	if n.placed = true; guarded {
		l.open(l.nest("scf.if", 2, l.isNext(n)).Region(0).AddBlock())
	}
	if len(n.latches) > 0 {
		loop := l.nest("scf.while", 2)
		l.open(loop.Region(1).AddBlock())
		l.close("scf.yield")
		l.open(loop.Region(0).AddBlock())
		l.move(n)
		l.follow(n.kids, base, false)
		l.close("scf.condition", l.isNext(n))
		l.pending, followers = l.pending-len(n.latches), n.exits
	} else {
		l.move(n)
	}
	if guarded && flat {
		l.close("scf.yield")
	}
	l.follow(followers, base, flat)
	if guarded && !flat {
		l.close("scf.yield")
	}
}

// follow places nodes in turn. One needs no guard if every edge since base leads to it.
func (l *lifter) follow(nodes []*node, base int, flat bool) {
	for _, n := range nodes {
		if !n.placed {
			l.place(n, flat || l.pending-base != n.forward)
		}
	}
}

// move brings the ops of n's block to the current scope.
func (l *lifter) move(n *node) {
	for i, v := range n.args {
		n.block.Argument(i).ReplaceAllUses(l.load(v))
	}
	last := n.block.Last()
	for top := n.block.First(); top != last; top = n.block.First() {
		for op := range ir.Preorder(top) {
			for i := range op.NumOperands() {
				if v := l.use(op.Operand(i)); v != op.Operand(i) {
					op.SetOperand(i, v)
				}
			}
		}
		top.MoveTo(l.b.Point())
	}
	l.b.SetLoc(last.Loc())
	if last.NumSuccessors() == 0 {
		l.jump(&l.exit, last.OperandRange())
		return
	}
	branch, _ := ir.Interface[dialect.Branch](last)
	if last.NumSuccessors() == 1 {
		l.jump(l.nodes[last.Successor(0)], branch.SuccessorOperands(0))
		return
	}
	op := l.choose(last)
	for i := range last.NumSuccessors() {
		to := l.nodes[last.Successor(i)]
		l.open(op.Region(i).AddBlock())
		l.b.SetLoc(last.Loc())
		if l.jump(to, branch.SuccessorOperands(i)); to.owner == n && to.forward == 1 && l.scope.depth < maxNesting {
			l.place(to, false)
		}
		l.close("scf.yield")
	}
}

func (l *lifter) jump(to *node, values ir.Range) {
	for i := range values.Len() {
		if i == len(to.args) {
			to.args = append(to.args, l.newLocal(values.At(i).Type()))
		}
		l.store(to.args[i], l.use(values.At(i)))
	}
	l.store(l.label, l.labelOf(to))
	l.pending++
}

// choose makes the op that has a region for each successor of a branch.
func (l *lifter) choose(branch *ir.Operation) *ir.Operation {
	flag, values := casesOf(branch)
	if flag == nil {
		choice, _ := ir.Interface[dialect.Choice](branch)
		return l.nest("scf.if", 2, l.use(choice.Condition()))
	}
	flag = l.use(flag)
	cases, seen, width := make([]int64, len(values)), map[int64]bool{}, widthOf(flag.Type())
	for i := 0; i < len(values) && width > 0 && width <= 32; i++ {
		cases[i] = values[i].Int64() << (64 - width) >> (64 - width)
		seen[cases[i]] = true
	}
	var index *ir.Value
	if len(seen) == len(values) && width > 0 {
		index = arith.IndexCast(l.b, types.Index, flag)
	} else {
		// The flag may not fit an index, or a value is listed twice: switch on the case's number.
		index = arith.ConstantInt(l.b, types.Index, -1)
		for i := len(values) - 1; i >= 0; i-- {
			cases[i] = int64(i)
			hit := arith.CmpI(l.b, flag, arith.Constant(l.b, values[i]), arith.EQ)
			index = build(l.b, "arith.select", types.Index, hit, arith.ConstantInt(l.b, types.Index, cases[i]),
				index).Result(0)
		}
	}
	s := ir.OperationState{Name: "scf.index_switch", Operands: []*ir.Value{index}}
	s.SetAttr("cases", attrs.DenseArray(cases))
	for range len(values) + 1 {
		s.AddRegion()
	}
	return l.b.Create(&s)
}
