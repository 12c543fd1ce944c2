package ssa

import (
	"context"
	"sort"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/edges"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A promoter replaces many variables at once. One walk down the dominator trees
// records each one's history, which then tells what it holds at any point. Only
// the phis that a load depends on are built.
type promoter struct {
	edits     edges.Edits
	ctx       context.Context
	b         *ir.Builder
	dominance ir.Dominance
	variables []*variable
	nestings  map[*ir.Region]nesting
	blocks    map[*ir.Block]*blockInfo
	carriers  map[*ir.Operation]*join
	accesses  map[*ir.Operation]access

	clock int
	undo  []access // what variables held before the changes in the open blocks
	loads []read
	joins []*join // those with phis that are needed
}

type variable struct {
	typ       types.Type
	home      *ir.Block
	decl      *ir.Operation // nil if it lives from the start of home
	loads     []*ir.Operation
	stores    []*ir.OpOperand
	history   []definition
	undefined *ir.Value
}

// A definition is what a variable holds from some time on: a stored operand, a
// phi, or nothing.
type definition struct {
	time   int
	stored *ir.OpOperand
	phi    *phi
	entry  *ir.Block // if set, the phi's argument there rather than its result
}

type access struct {
	of *variable
	definition
}

type read struct {
	op *ir.Operation
	access
}

// A join is a block or a Carrier, where values meet.
type join struct {
	block        *ir.Block
	op           *ir.Operation
	start        int
	last         *variable
	phis, needed []*phi
}

type phi struct {
	of     *variable
	at     *join
	needed bool
	value  *ir.Value
}

type blockInfo struct {
	join
	frontier []*blockInfo
	rigid    bool // a branch to it can't pass more values
	written  *variable
	end      int
}

func newPromoter(ctx context.Context, b *ir.Builder) *promoter {
	return &promoter{
		ctx: ctx, b: b, nestings: map[*ir.Region]nesting{}, blocks: map[*ir.Block]*blockInfo{},
		carriers: map[*ir.Operation]*join{}, accesses: map[*ir.Operation]access{},
	}
}

func (v *variable) at(time int) definition {
	if i := sort.Search(len(v.history), func(i int) bool { return v.history[i].time > time }); i > 0 {
		return v.history[i-1]
	}
	return definition{}
}

func (v *variable) current() definition {
	if n := len(v.history); n > 0 {
		return v.history[n-1]
	}
	return definition{}
}

func (p *promoter) record(v *variable, d definition) {
	p.clock++
	d.time = p.clock
	v.history = append(v.history, d)
}

func (p *promoter) define(v *variable, d definition) {
	p.undo = append(p.undo, access{v, v.current()})
	p.record(v, d)
}

func (p *promoter) rewind(mark int) {
	for i := len(p.undo) - 1; i >= mark; i-- {
		p.record(p.undo[i].of, p.undo[i].definition)
	}
	p.undo = p.undo[:mark]
}

func isLoop(op *ir.Operation) bool {
	_, ok := ir.Interface[dialect.Loop](op)
	return ok
}

func (p *promoter) walkRegions(op *ir.Operation) {
	j := p.carriers[op]
	if j != nil {
		j.start = p.clock
	}
	for i := range op.NumRegions() {
		r, mark := op.Region(i), len(p.undo)
		if j != nil && isLoop(op) {
			for _, f := range j.phis {
				p.define(f.of, definition{phi: f, entry: r.Entry()})
			}
		}
		for b := r.Entry(); b != nil; b = b.Next() {
			if b.IsEntry() || !p.dominance.IsReachable(b) {
				p.walkBlock(b)
			}
		}
		p.rewind(mark)
	}
	if j != nil {
		for _, f := range j.phis {
			p.define(f.of, definition{phi: f})
		}
	}
}

func (p *promoter) walkBlock(b *ir.Block) {
	if p.ctx.Err() != nil {
		return
	}
	info, mark := p.blockOf(b), len(p.undo)
	for _, f := range info.phis {
		p.define(f.of, definition{phi: f})
	}
	for op := b.First(); op != nil; op = op.Next() {
		switch a, ok := p.accesses[op]; {
		case !ok && op.NumRegions() > 0:
			p.walkRegions(op)
		case !ok:
		case a.stored != nil || op == a.of.decl:
			p.define(a.of, a.definition)
		default:
			p.loads = append(p.loads, read{op, access{a.of, a.of.current()}})
		}
	}
	info.end = p.clock
	if b.Parent().Entry().Next() != nil && p.dominance.IsReachable(b) {
		for child := range p.dominance.Children(b) {
			p.walkBlock(child)
		}
	}
	p.rewind(mark)
}

// exits lists the blocks that end by leaving a region of op.
func exits(op *ir.Operation) (list []*ir.Block) {
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b != nil; b = b.Next() {
			if _, ok := dialect.Forwarded(b.Last(), nil); ok {
				list = append(list, b)
			}
		}
	}
	return list
}

// inflows returns the times at which control sets out for j.
func (p *promoter) inflows(j *join) (times []int) {
	if j.op == nil {
		for use := range j.block.Uses() {
			times = append(times, p.blocks[use.Owner().Block()].end)
		}
		return times
	}
	for _, b := range exits(j.op) {
		times = append(times, p.blocks[b].end)
	}
	direct := isLoop(j.op)
	for i := range j.op.NumRegions() {
		direct = direct || j.op.Region(i).IsEmpty()
	}
	if direct {
		times = append(times, j.start)
	}
	return times
}

func (p *promoter) findNeeded() {
	var work []*phi
	for _, l := range p.loads {
		work = append(work, l.phi)
	}
	for len(work) > 0 && p.ctx.Err() == nil {
		f := work[len(work)-1]
		if work = work[:len(work)-1]; f == nil || f.needed {
			continue
		}
		if f.needed = true; f.at.needed == nil {
			p.joins = append(p.joins, f.at)
			f.at.needed = []*phi{}
		}
		for _, time := range p.inflows(f.at) {
			work = append(work, f.of.at(time).phi)
		}
	}
}

// widen gives j an argument or a result for each phi that is needed.
func (p *promoter) widen(j *join) {
	for _, f := range j.phis {
		if f.needed {
			j.needed = append(j.needed, f)
		}
	}
	old := j.op
	if old == nil {
		for _, f := range j.needed {
			f.value = j.block.AddArgument(f.of.typ, j.block.First().Loc())
		}
		return
	}
	s := ir.OperationState{
		Name: old.Name(), Operands: old.OperandRange().Slice(), ResultTypes: old.ResultRange().Types(),
	}
	for name, value := range old.Attrs() {
		s.Attrs = append(s.Attrs, attrs.Named{Name: name, Value: value})
	}
	for _, f := range j.needed {
		s.ResultTypes = append(s.ResultTypes, f.of.typ)
	}
	for i := range old.NumRegions() {
		r := s.AddRegion()
		if old.Region(i).MoveBlocksTo(r, nil); r.IsEmpty() {
			p.b.SetPoint(ir.AtEnd(r.AddBlock()))
			p.b.SetLoc(old.Loc())
			build(p.b, s.Regions[0].Last().Last().Name(), nil)
			p.blocks[r.Entry()] = &blockInfo{end: j.start}
		}
		if isLoop(old) {
			for _, f := range j.needed {
				r.Entry().AddArgument(f.of.typ, old.Loc())
			}
		}
	}
	before(p.b, old)
	j.op = p.b.Create(&s)
	for i := range old.NumResults() {
		j.op.Result(i).SetName(old.Result(i).Name())
		old.Result(i).ReplaceAllUses(j.op.Result(i))
	}
	for i, f := range j.needed {
		f.value = j.op.Result(old.NumResults() + i)
	}
	old.Erase()
}

// connect passes j's new values to it.
func (p *promoter) connect(j *join) {
	held := func(time int, values []*ir.Value) []*ir.Value {
		for _, f := range j.needed {
			values = append(values, p.valueOf(f.of, f.of.at(time)))
		}
		return values
	}
	if j.op == nil {
		for use := range j.block.Uses() {
			branch, _ := ir.Interface[dialect.Branch](use.Owner())
			i, end := use.Index(), p.blocks[use.Owner().Block()].end
			p.edits.Set(use.Owner(), i, held(end, branch.SuccessorOperands(i).Slice()))
		}
		return
	}
	for _, b := range exits(j.op) {
		appendOperands(b.Last(), held(p.blocks[b].end, nil))
	}
	if isLoop(j.op) {
		carrierOf(j.op).AddInits(held(j.start, nil))
	}
}

func (p *promoter) valueOf(v *variable, d definition) *ir.Value {
	switch {
	case d.stored != nil:
		return d.stored.Get()
	case d.entry != nil:
		return d.entry.Argument(d.entry.NumArguments() - d.phi.at.op.NumResults() + d.phi.value.Index())
	case d.phi != nil:
		return d.phi.value
	case v.undefined == nil:
		name := "ub.poison"
		if v.decl == nil {
			before(p.b, v.home.First())
		} else if before(p.b, v.decl); v.decl.Name() == "llvm.alloca" {
			name = "llvm.mlir.undef"
			if n, ok := members(v.typ); ok && n == 0 { // it has no bytes to be unwritten
				name = "llvm.mlir.zero"
			}
		}
		v.undefined = build(p.b, name, v.typ).Result(0)
	}
	return v.undefined
}

// run promotes the variables that were added, all of which are inside root.
func (p *promoter) run(root *ir.Operation) error {
	for _, v := range p.variables {
		p.accesses[v.decl] = access{of: v}
		for _, op := range v.loads {
			p.accesses[op] = access{of: v}
		}
		for _, use := range v.stores {
			p.accesses[use.Owner()] = access{v, definition{stored: use}}
		}
	}
	p.walkRegions(root)
	p.findNeeded()
	for _, step := range []func(*join){p.widen, p.connect} {
		for _, j := range p.joins {
			if err := p.ctx.Err(); err != nil {
				return err
			}
			step(j)
		}
	}
	p.edits.Apply()
	if err := p.ctx.Err(); err != nil {
		return err
	}
	for _, l := range p.loads {
		value := p.valueOf(l.of, l.definition)
		if value == l.op.Result(0) { // only where control never gets
			value = p.valueOf(l.of, definition{})
		}
		l.op.ReplaceAllUses(value)
	}
	for _, v := range p.variables {
		for _, op := range v.loads {
			op.Erase()
		}
		for _, use := range v.stores {
			use.Owner().Erase()
		}
		if v.decl != nil {
			v.decl.Erase()
		}
	}
	return p.b.Err()
}
