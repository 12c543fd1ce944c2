package ssa

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// maxLoopDepth keeps the result within what the parser reads back.
const maxLoopDepth = 1000

// A node is a block that control can reach.
type node struct {
	block   *ir.Block
	number  int // in reverse postorder
	forward int // how many edges lead to it, other than the back edges
	preds   []*node
	latches []*node // not empty for the header of a loop
	outer   *node   // the header of the next loop around it
	top     *node   // a shortcut through outer
	depth   int

	// kids are the nodes that it immediately dominates, in the same loop. For a
	// header, exits are those that come right after the loop.
	kids, exits []*node
	owner       *node // whose kid it is
	placed      bool
	args        []*local
}

type graph struct {
	nodes   map[*ir.Block]*node
	order   []*node
	leaving *ir.Operation // one of the terminators that leave the region, if any does
}

func (g *graph) visit(b *ir.Block) {
	n := &node{block: b}
	g.nodes[b] = n
	for i := b.Last().NumSuccessors() - 1; i >= 0; i-- {
		if to := b.Last().Successor(i); g.nodes[to] == nil {
			g.visit(to)
		}
	}
	g.order = append(g.order, n)
}

// analyze returns the reason, if there is one, why r cannot be lifted.
func (g *graph) analyze(ctx context.Context, r *ir.Region) (obstacle string) {
	g.nodes = map[*ir.Block]*node{}
	g.visit(r.Entry())
	slices.Reverse(g.order)
	for i, n := range g.order {
		n.number = i
	}
	var dominance ir.Dominance
	steady := map[*ir.Value]bool{}
	for _, n := range g.order {
		last := n.block.Last()
		if ctx.Err() != nil {
			return ""
		}
		if !g.accepts(last) {
			return "'" + last.Name() + "' has no structured form here"
		} else if !keepsSymbols(n.block, steady) {
			return "an affine op would lose a symbol; run 'lower-affine' first"
		}
		for i := range last.NumSuccessors() {
			switch to := g.nodes[last.Successor(i)]; {
			case to.number > n.number:
				to.forward, to.preds = to.forward+1, append(to.preds, n)
			case dominance.BlockDominates(to.block, n.block):
				to.latches = append(to.latches, n)
			default:
				return "a loop has more than one entry"
			}
		}
	}
	g.findLoops()
	for _, n := range g.order[1:] {
		if n.outer != nil {
			if n.depth = n.outer.depth + 1; n.depth > maxLoopDepth {
				return "its loops nest too deeply"
			}
		}
		parent := g.nodes[dominance.Parent(n.block)]
		loop := parent
		if len(loop.latches) == 0 {
			loop = loop.outer
		}
		if loop == n.outer {
			n.owner, parent.kids = parent, append(parent.kids, n)
			continue
		}
		for loop.outer != n.outer {
			loop = loop.outer
		}
		loop.exits = append(loop.exits, n)
	}
	return ""
}

func (g *graph) findLoops() {
	for i := len(g.order) - 1; i > 0; i-- {
		header := g.order[i]
		for work := slices.Clone(header.latches); len(work) > 0; {
			n := work[len(work)-1].outermost()
			if work = work[:len(work)-1]; n != header {
				n.outer, n.top, work = header, header, append(work, n.preds...)
			}
		}
	}
}

func (n *node) outermost() *node {
	if n.top == nil {
		return n
	}
	n.top = n.top.outermost()
	return n.top
}

func isUnreachable(op *ir.Operation) bool { return bundledName(op) == "ub.unreachable" }

// accepts reports whether a terminator can be lifted. All that leave the region
// must be alike, as one will stand for them.
func (g *graph) accepts(op *ir.Operation) bool {
	if op.NumSuccessors() == 0 {
		if isUnreachable(op) {
			return true
		} else if g.leaving == nil {
			g.leaving = op
		}
		if op.Name() != g.leaving.Name() || !slices.Equal(op.OperandRange().Types(), g.leaving.OperandRange().Types()) {
			return false
		}
		for name, value := range op.InherentAttrs() {
			if g.leaving.Attr(name) != value {
				return false
			}
		}
		return op.NumRegions() == 0 || op == g.leaving
	}
	_, passes := ir.Interface[dialect.Branch](op)
	_, produces := ir.Interface[dialect.ProducingBranch](op)
	_, chooses := ir.Interface[dialect.Choice](op)
	if !passes || produces || op.NumResults() > 0 || !dialect.IsPure(op) {
		return false
	}
	if flag, _ := casesOf(op); flag != nil {
		return flag.Type() == integer(widthOf(flag.Type())) || flag.Type() == types.Index
	}
	return op.NumSuccessors() == 1 || chooses && op.NumSuccessors() == 2
}

// keepsSymbols reports whether the affine ops in b are valid wherever b is
// nested. An index is a symbol by being at the top of a function, and might not stay there.
func keepsSymbols(b *ir.Block, steady map[*ir.Value]bool) bool {
	for top := b.First(); top != nil && !b.IsEntry(); top = top.Next() {
		for op := range ir.Preorder(top) {
			for i := 0; needsSymbols(op) && i < op.NumOperands(); i++ {
				if v := op.Operand(i); v.Type() == types.Index && !isSteady(v, b.Parent(), steady) {
					return false
				}
			}
		}
	}
	return true
}

func needsSymbols(op *ir.Operation) bool {
	// The ops that only compute an index take any operands.
	return op.Info().DialectName() == "affine" && (op.NumRegions() > 0 || !dialect.IsPure(op))
}

func isSteady(v *ir.Value, r *ir.Region, steady map[*ir.Value]bool) bool {
	ok, known := steady[v]
	if known {
		return ok
	}
	op := v.DefiningOp()
	if v.Region() == r {
		ok = v.Block().IsEntry() || op != nil && op.Has(dialect.ConstantLike)
	} else {
		ok, steady[v] = true, true
		for i := 0; op != nil && op.NumRegions() == 0 && dialect.IsPure(op) && i < op.NumOperands(); i++ {
			ok = ok && isSteady(op.Operand(i), r, steady)
		}
	}
	steady[v] = ok
	return ok
}
