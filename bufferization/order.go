package bufferization

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
)

type blockNode struct {
	block *ir.Block
	owner *opNode
	span  span
	args  []valueNode // nil unless one is a tensor
	flow  *flowNode   // nil in a region of few blocks
	// The nearest block, this one or one around it, that
	loop      *blockNode // may run again without its op starting anew;
	parallel  *blockNode // runs in several threads at once;
	unordered *blockNode // has siblings that may run before or after it.
}

// index numbers the ops in program order, and makes their nodes.
func (a *Analysis) index(op *ir.Operation, parent *opNode, block *blockNode, unanalyzed bool) {
	tensors := usesTensors(op)
	if !tensors && op.NumRegions() == 0 || a.ctx.Err() != nil {
		return
	}
	if f, ok := ir.As[funcops.FuncOp](op); ok && slices.Contains(a.options.UnanalyzedFunctions, f.SymName()) {
		unanalyzed = true
	}
	n := &a.memory.ops.take(1)[0]
	*n = opNode{op: op, model: a.modelOf(op), parent: parent, block: block, unanalyzed: unanalyzed}
	n.span.lo, a.ops[op] = a.tick(), n
	if tensors {
		n.uses, n.results = a.memory.uses.take(op.NumOperands()), a.nodesOf(op.ResultRange(), n, block)
	}
	for i := range op.NumRegions() {
		a.indexRegion(n, op.Region(i))
	}
	if n.span.hi = a.tick(); tensors {
		a.postorder = append(a.postorder, n)
	}
}

func (a *Analysis) tick() int32 {
	a.clock++
	return a.clock
}

func (a *Analysis) indexRegion(n *opNode, r *ir.Region) {
	repeats := repeats(r)
	unordered := r.NumBlocks() > 1 || n.op.NumRegions() > 1 && !isChoice(n.op)
	a.branches = a.branches || r.NumBlocks() > 1
	index := func(block *ir.Block) *blockNode {
		b := &a.memory.blocks.take(1)[0]
		*b = blockNode{block: block, owner: n, span: span{lo: a.tick()}}
		if outer := n.block; outer != nil {
			b.loop, b.parallel, b.unordered = outer.loop, outer.parallel, outer.unordered
		}
		if repeats {
			if b.loop = b; n.op.Has(dialect.ParallelRegions) {
				b.parallel = b
			}
		}
		if unordered {
			b.unordered = b
		}
		if hasTensor(block.ArgumentRange()) {
			b.args, a.blocks[block] = a.nodesOf(block.ArgumentRange(), n, b), b
		}
		for op := block.First(); op != nil; op = op.Next() {
			if !a.byFunction || n.op != a.root || !ir.Is[funcops.FuncOp](op) {
				a.index(op, n, b, n.unanalyzed)
			}
		}
		b.span.hi = a.tick()
		return b
	}
	var order []*flowNode
	if r.NumBlocks() >= manyBlocks && !a.plain {
		order = flowOf(r, &a.dominance)
	}
	if order == nil {
		for block := r.Entry(); block != nil; block = block.Next() {
			index(block)
		}
		return
	}
	// Whatever their positions, ops are decided in the order of the text.
	all, ops := a.postorder, make(map[*ir.Block][]*opNode, len(order))
	for _, f := range order {
		a.postorder = nil
		f.node = index(f.block)
		f.node.flow, ops[f.block] = f, a.postorder
	}
	for block := r.Entry(); block != nil; block = block.Next() {
		all = append(all, ops[block]...)
	}
	a.postorder = all
}

// link joins each tensor operand to its value.
func (a *Analysis) link() {
	for _, n := range a.postorder {
		for i := range n.uses {
			if use := n.op.OpOperand(i); isTensor(use.Get()) {
				v := a.valueOf(use.Get())
				n.uses[i] = useNode{use: use, op: n, value: v}
				if v.uses == nil {
					v.uses = v.firstUse[:0]
				}
				v.uses = append(v.uses, &n.uses[i])
			}
		}
	}
}

// checkOrder refuses a tensor that is used before it is made, as graph regions and
// unreachable blocks allow. It could depend on itself.
func (a *Analysis) checkOrder() error {
	var dominance ir.Dominance
	for _, n := range a.postorder {
		for u := range n.tensorUses() {
			def := u.value.owner
			if def == nil || u.value.value.IsArgument() || def.span.hi < n.span.lo {
				continue
			}
			user := n
			for user != nil && user.parent != def.parent {
				user = user.parent
			}
			if user == nil || user.block == def.block || !dominance.IsReachable(user.op.Block()) {
				return n.op.Errorf("uses a tensor before it is defined, so it cannot be bufferized")
			}
		}
	}
	return nil
}

// repeats reports whether r may run more than once each time that its op does.
func repeats(r *ir.Region) bool {
	op := r.ParentOp()
	if counted, ok := ir.Interface[dialect.CountedLoop](op); ok && op.Has(dialect.ParallelRegions) {
		return slices.ContainsFunc(counted.Counters(), func(c dialect.Counter) bool {
			lower, isLower := c.Lower.Constant()
			upper, isUpper := c.Upper.Constant()
			step, isStep := c.Step.Constant()
			return !isLower || !isUpper || !isStep || lower+step < upper
		})
	}
	if loop, ok := ir.Interface[dialect.Loop](op); ok {
		return slices.Contains(loop.LoopRegions(), r)
	}
	return false
}

// isChoice reports whether op runs at most one of its regions, once.
func isChoice(op *ir.Operation) bool {
	branch, ok := ir.Interface[dialect.RegionBranch](op)
	for r := range op.Regions() {
		ok = ok && !slices.ContainsFunc(branch.Edges(r), func(e dialect.Edge) bool { return e.To != nil })
	}
	return ok
}

func (s span) holds(other span) bool { return s.lo <= other.lo && other.hi <= s.hi }

// holds reports whether other is n, or is inside it.
func (n *opNode) holds(other *opNode) bool { return other != nil && n.span.holds(other.span) }

// siblings returns the ops, each x or y or around it, that have one parent. They
// are one op if either holds the other.
func siblings(x, y *opNode) (_, _ *opNode) {
	if x.holds(y) {
		return x, x
	}
	if y.holds(x) {
		return y, y
	}
	for !x.parent.holds(y) {
		x = x.parent
	}
	for y.parent != x.parent {
		y = y.parent
	}
	return x, y
}

// before reports whether x has ended on every path that gets to y.
func (a *Analysis) before(x, y *opNode) bool {
	switch x, y = siblings(x, y); {
	case x.block == y.block:
		return x.span.lo < y.span.lo
	case x.block.block.Parent() != y.block.block.Parent():
		return false
	}
	return a.dominance.BlockDominates(x.block.block, y.block.block)
}

// exclusive reports whether x and y are in different branches of one choice.
func exclusive(x, y *opNode) bool {
	x, y = siblings(x, y)
	return x != y && x.block.block.Parent() != y.block.block.Parent() && isChoice(x.parent.op)
}

// loopBetween returns the outermost loop that holds the read but not def, or nil.
func loopBetween(def *valueNode, read *opNode) (outermost *opNode) {
	for b := read.block; b != nil && b.loop != nil; b = outermost.block {
		if def.block != nil && b.loop.owner.holds(def.block.owner) && def.block.loop != nil && def.block.loop.owner.span.lo >= b.loop.owner.span.lo {
			break
		}
		outermost = b.loop.owner
	}
	return outermost
}

// reaches reports whether control can go from one block to another without
// entering a third.
func reaches(from, to, avoided *ir.Block) bool {
	seen := map[*ir.Block]bool{avoided: true}
	for stack := []*ir.Block{from}; len(stack) > 0; {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for next := range b.Successors() {
			if next == to && next != avoided {
				return true
			}
			if !seen[next] {
				seen[next], stack = true, append(stack, next)
			}
		}
	}
	return false
}

// mayRecur reports whether the read may happen again after the write, with def
// not made anew in between.
func mayRecur(read, write *opNode, def *valueNode) bool {
	if loop := loopBetween(def, read); loop != nil && loop.holds(write) {
		return true
	}
	if read != write {
		read, write = siblings(read, write)
	}
	if read.block == nil || def.block == read.block {
		return false
	}
	if read.block == write.block && def.block != nil && read.block.span.holds(def.block.span) {
		return false // the block makes def anew, in one of its ops
	}
	r, w := read.block.block, write.block.block
	if f := read.block.flow; f != nil && r.Parent() == w.Parent() && f.isDominatedBy(def) {
		_, renewing := f.homeOf(def)
		header := f.loopWithout(renewing)
		return header != nil && write.block.flow.isIn(header)
	}
	return r.Parent() == w.Parent() && r.Parent().NumBlocks() > 1 && reaches(r, w, def.value.Block()) && reaches(w, r, def.value.Block())
}

// position returns where in the program order v comes about.
func (v *valueNode) position() int32 {
	switch {
	case v.owner == nil:
		return -1
	case v.value.IsArgument():
		return v.block.span.lo
	}
	return v.owner.span.lo
}

// windows calls add with stretches of the program that hold every write that
// could come between a read and its definitions.
func (a *Analysis) windows(read *useNode, add func(span)) {
	defs := a.definitions(read.value)
	if len(defs) == 0 {
		return
	}
	main, bounds := read.op.span, span{0, a.clock}
	lent := a.lentUntil(read, nil)
	main.hi = max(main.hi, lent)
	for _, def := range defs {
		main.lo = min(main.lo, def.position())
		if loop := loopBetween(def, read.op); loop != nil {
			main.hi = max(main.hi, loop.span.hi)
		}
	}
	for b := read.op.block; b != nil && b.unordered != nil; b = b.owner.block {
		if b = b.unordered; b.flow != nil && lent == 0 && b.flow.isDominatedBy(defs...) {
			for _, def := range defs {
				b.flow.windows(def, add)
			}
			continue
		}
		if slices.ContainsFunc(defs, func(def *valueNode) bool { return def.block == nil || !b.span.holds(def.block.span) }) {
			main = span{min(main.lo, b.owner.span.lo), max(main.hi, b.owner.span.hi)} // the block may run again
			continue
		}
		if len(defs) == 1 && defs[0].value.IsArgument() {
			bounds = defs[0].block.span
		}
		for _, other := range [...]span{{b.owner.span.lo, b.span.lo}, {b.span.hi, b.owner.span.hi}} {
			if bounds.holds(other) {
				add(other)
			}
		}
	}
	add(main)
}
