package bufferization

import (
	"cmp"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
)

// decide settles each tensor operand of the ops, which are in postorder.
func (a *Analysis) decide(ops []*opNode) error {
	for _, n := range ops {
		if err := a.settleRequired(n); err != nil || a.ctx.Err() != nil {
			return cmp.Or(a.ctx.Err(), err)
		}
	}
	for _, n := range a.ordered(ops) {
		if a.ctx.Err() != nil {
			return a.ctx.Err()
		}
		for u := range n.tensorUses() {
			if !u.inPlace && !n.unanalyzed {
				sets := a.setsOf(u)
				if u.conflict = a.conflictOf(sets); u.conflict == nil {
					a.join(u, sets)
				}
			}
		}
	}
	for _, n := range ops {
		if err := a.ctx.Err(); err != nil {
			return err
		}
		for i := 0; i < len(n.results) && n.model != nil && !n.unanalyzed; i++ {
			if v := &n.results[i]; isTensor(v.value) {
				a.findSameBuffer(v)
			}
		}
	}
	for _, n := range ops {
		if n.model != nil && n.model.Check != nil && !n.unanalyzed {
			if err := n.model.Check(a, n.op); err != nil {
				return err
			}
		}
	}
	return nil
}

// settleRequired puts in place the operands that have no choice.
func (a *Analysis) settleRequired(n *opNode) error {
	if n.model == nil {
		return nil
	}
	for r := range n.op.Regions() {
		if r.NumBlocks() > 1 && !n.model.Branches {
			return n.op.Errorf("cannot be bufferized with several blocks in region #%d", r.Index())
		}
	}
	for u := range n.tensorUses() {
		switch {
		case n.unanalyzed:
			if u.inPlace = !a.writes(u) || ir.Is[bufferops.ToBufferOp](n.op); !u.inPlace {
				u.conflict = &conflict{cause: Unanalyzed, write: u}
			}
		case n.model.InPlace:
			sets := a.setsOf(u)
			if c := a.conflictOf(sets); c != nil {
				return a.reasonOf(c).explain(n.op.Errorf("must work on the buffer of operand #%d in place, but %v", u.use.Index(), a.reasonOf(c)))
			}
			a.join(u, sets)
		case n.op.NumResults() > 1:
			a.joinAliases(u)
		}
	}
	return nil
}

// joinAliases joins the results that may share u's buffer: they do so with one
// another even if that is a copy.
func (a *Analysis) joinAliases(u *useNode) {
	aliases := a.aliases(u)
	for _, alias := range aliases {
		if first, other := a.setOf(a.valueOf(aliases[0].Value)), a.setOf(a.valueOf(alias.Value)); first != other {
			first.take(other)
		}
	}
}

func (a *Analysis) ordered(postorder []*opNode) []*opNode {
	ops := slices.Clone(postorder)
	switch a.options.Heuristic {
	case BottomUp:
		slices.Reverse(ops)
	case FromTerminators:
		// What is left goes last op first, but with each op after those in it.
		slices.SortFunc(ops, func(x, y *opNode) int {
			// The postorder is that of the text, which positions need not be.
			p, q := siblings(x, y)
			if p != q && p.block != q.block && p.block.flow != nil && q.block.block.Parent() == p.block.block.Parent() {
				return q.block.flow.inText - p.block.flow.inText
			}
			return int(y.span.lo - x.span.lo)
		})
		ops = append(a.yieldedFirst(postorder), ops...)
	}
	return ops
}

// yieldedFirst lists each terminator, and the ops that make the buffers that it yields.
func (a *Analysis) yieldedFirst(postorder []*opNode) (ops []*opNode) {
	seen := map[*opNode]bool{}
	for _, end := range postorder {
		if _, leaves := dialect.Forwarded(end.op, nil); !leaves || seen[end] || end.parent == nil {
			continue
		}
		seen[end], ops = true, append(ops, end)
		var stack []*valueNode
		for u := range end.tensorUses() {
			stack = append(stack, u.value)
		}
		for len(stack) > 0 {
			v := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; v.value.IsArgument() || v.owner == nil || seen[v.owner] {
				continue
			}
			if seen[v.owner], ops = true, append(ops, v.owner); end.op.ParentRegion().Contains(v.value.Region()) {
				for _, s := range a.sources(v) {
					stack = append(stack, s.value)
				}
			}
		}
	}
	return ops
}

// findSameBuffer joins a result to the operand whose buffer it is sure to be.
func (a *Analysis) findSameBuffer(v *valueNode) {
	sources := a.sources(v)
	whole := func(s source) bool { return s.inPlace && !s.Part }
	i := slices.IndexFunc(sources, func(s source) bool { return whole(s) && !s.Maybe })
	if i < 0 && len(sources) > 0 && !slices.ContainsFunc(sources, func(s source) bool { return !whole(s) || s.value.leader() != sources[0].value.leader() }) {
		i = 0
	}
	if i >= 0 && v.leader() != sources[i].value.leader() {
		v.leader().same = sources[i].value.leader()
	}
}

// checkModels refuses an op that is to be converted, but has no model that supports it.
func (a *Analysis) checkModels() error {
	for _, n := range a.postorder {
		switch {
		case !a.isInScope(n):
		case n.model != nil && n.model.Supports != nil:
			if err := n.model.Supports(n.op); err != nil {
				return err
			}
		case n.model == nil && !a.options.AllowUnknownOps && a.allows(n.op) && (n.op.HasUses() || !dialect.IsEffectFree(n.op)):
			return n.op.Errorf("has no bufferization model; leave it on tensors with allow-unknown-ops or a filter, or attach one")
		}
	}
	return nil
}

// isInScope leaves out nested modules, whose functions no call from here can reach.
func (a *Analysis) isInScope(n *opNode) bool {
	top := a.topOf(n)
	return !a.options.FunctionBoundaries || top.op == a.root || !top.op.Has(ir.SymbolScope)
}

// topOf returns the function, or the other op of the module, that n is or is in.
func (a *Analysis) topOf(n *opNode) *opNode {
	for n.parent != nil && (n.parent.op != a.root || ir.Is[funcops.FuncOp](a.root)) {
		n = n.parent
	}
	return n
}
