package bufferization

import (
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// manyBlocks is the size of region from which a [flowNode] for each block pays.
const manyBlocks = 16

// A flowNode places a block among the many of its region. They are numbered down
// their dominator tree, the largest subtree first. So the blocks that one dominates
// are one stretch of the program order, and those that dominate it are a few.
type flowNode struct {
	block    *ir.Block
	node     *blockNode
	inText   int       // its number in the region
	at, size int       // of its subtree, in that order
	last     *flowNode // of its subtree
	parent   *flowNode // its immediate dominator
	heavy    *flowNode // the child that comes first
	top      *flowNode // the furthest ancestor from which heavy leads to it
	loop     *flowNode // the header of the innermost loop that it is in

	// For the header of a loop:
	outer *flowNode // that of the loop around it
	exit  *flowNode // the first block along heavy that is not in it
}

// flowOf orders the blocks of r. It returns nil if one cannot be reached, or if a
// loop has several entries.
func flowOf(r *ir.Region, dominance *ir.Dominance) []*flowNode {
	nodes := make(map[*ir.Block]*flowNode, r.NumBlocks())
	down := []*flowNode{{block: r.Entry()}}
	for i := 0; i < len(down); i++ {
		nodes[down[i].block] = down[i]
		for child := range dominance.Children(down[i].block) {
			down = append(down, &flowNode{block: child, parent: down[i]})
		}
	}
	if len(down) != r.NumBlocks() {
		return nil
	}
	for i, b := 0, r.Entry(); b != nil; i, b = i+1, b.Next() {
		nodes[b].inText = i
	}
	for i := len(down) - 1; i > 0; i-- {
		f := down[i]
		f.size++
		if f.parent.size += f.size; f.parent.heavy == nil || f.size >= f.parent.heavy.size {
			f.parent.heavy = f
		}
	}
	down[0].size++
	order, free := make([]*flowNode, len(down)), make([]int, len(down)) // free: where a block's next child goes
	for _, f := range down {
		if f.top = f; f.parent != nil && f.parent.heavy == f {
			f.at, f.top = f.parent.at+1, f.parent.top
		} else if f.parent != nil {
			f.at = free[f.parent.at]
			free[f.parent.at] += f.size
		}
		if order[f.at] = f; f.heavy != nil {
			free[f.at] = f.at + 1 + f.heavy.size
		}
	}
	for _, f := range order {
		f.last = order[f.at+f.size-1]
	}
	if !isReducible(order, nodes) {
		return nil
	}
	findLoops(order, nodes)
	return order
}

func (f *flowNode) dominates(other *flowNode) bool { return f.at <= other.at && other.at < f.at+f.size }

// isReducible reports whether each cycle has a branch to a block that dominates it.
func isReducible(order []*flowNode, nodes map[*ir.Block]*flowNode) bool {
	waiting := make([]int, len(order))
	for _, f := range order {
		for b := range f.block.Successors() {
			if next := nodes[b]; !next.dominates(f) {
				waiting[next.at]++
			}
		}
	}
	ready := []*flowNode{order[0]}
	for i := 0; i < len(ready); i++ {
		for b := range ready[i].block.Successors() {
			if next := nodes[b]; !next.dominates(ready[i]) {
				if waiting[next.at]--; waiting[next.at] == 0 {
					ready = append(ready, next)
				}
			}
		}
	}
	return len(ready) == len(order)
}

// findLoops goes backwards from the branches to each header, inner loops first.
func findLoops(order []*flowNode, nodes map[*ir.Block]*flowNode) {
	for i := len(order) - 1; i >= 0; i-- {
		header := order[i]
		var work []*flowNode
		addPredecessors := func(f *flowNode) {
			for b := range f.block.Predecessors() {
				if header.dominates(nodes[b]) {
					work = append(work, nodes[b])
				}
			}
		}
		if addPredecessors(header); work == nil {
			continue
		}
		for header.loop = header; len(work) > 0; {
			f := work[len(work)-1]
			work = work[:len(work)-1]
			if inner := f.loopWithout(nil); inner == nil {
				f.loop = header
				addPredecessors(f)
			} else if inner != header {
				inner.outer = header
				addPredecessors(inner)
			}
		}
		for header.exit = header.heavy; header.exit != nil && header.exit.isIn(header); {
			header.exit = header.exit.heavy
		}
	}
}

func (f *flowNode) isIn(header *flowNode) bool {
	loop := f.loop
	for loop != nil && loop != header {
		loop = loop.outer
	}
	return loop != nil
}

// loopWithout returns the header of the outermost loop that holds f but not avoided,
// which is nil or dominates f.
func (f *flowNode) loopWithout(avoided *flowNode) (header *flowNode) {
	for loop := f.loop; loop != nil && (avoided == nil || !loop.dominates(avoided)); loop = loop.outer {
		header = loop
	}
	return header
}

// end returns the position at which the blocks that f dominates end.
func (f *flowNode) end() int32 { return f.last.node.span.hi }

// homeOf returns the block of f's region that def is defined in or under, or nil.
// If it is directly in it, then control that passes through it makes def anew.
func (f *flowNode) homeOf(def *valueNode) (home, renewing *flowNode) {
	for b := def.block; b != nil && b.owner != nil; b = b.owner.block {
		if b.block.Parent() == f.block.Parent() {
			if b == def.block {
				renewing = b.flow
			}
			return b.flow, renewing
		}
	}
	return nil, nil
}

// isDominatedBy reports whether each of defs is from outside the region, or from a
// block that dominates f.
func (f *flowNode) isDominatedBy(defs ...*valueNode) bool {
	return !slices.ContainsFunc(defs, func(def *valueNode) bool {
		home, _ := f.homeOf(def)
		return home != nil && !home.dominates(f)
	})
}

// windows is the part of [Analysis.windows] for the region of f, the block of a
// read. It leaves out the stretch from def to the read.
func (f *flowNode) windows(def *valueNode, add func(span)) {
	between := func(lo, hi int32) {
		if lo+1 < hi {
			add(span{lo, hi})
		}
	}
	whole, own := f.node.owner.span, f.node.span
	home, renewing := f.homeOf(def)
	switch {
	case home == nil:
		if def.position() > whole.lo {
			between(whole.lo, own.lo)
		}
		between(f.end(), whole.hi)
	case def.value.IsArgument():
		between(f.end(), home.end())
	default: // a write does not follow def only if it dominates it
		top := home.top
		for ; top.parent != nil; top = top.parent.top {
			between(top.parent.node.span.hi, top.node.span.lo)
		}
		between(whole.lo, top.node.span.lo)
		between(f.end(), whole.hi)
	}
	header := f.loopWithout(renewing)
	if header == nil {
		return
	}
	parts := []span{{header.node.span.lo, header.end()}}
	if exit := header.exit; exit != nil {
		parts = []span{{header.node.span.lo, exit.node.span.lo}, {exit.end(), header.end()}}
	}
	for _, part := range parts {
		if home == f && part.holds(own) {
			between(part.lo, own.lo)
			between(own.hi, part.hi)
		} else {
			between(part.lo, part.hi)
		}
	}
}
