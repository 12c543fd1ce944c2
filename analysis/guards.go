package analysis

import (
	"context"
	"sort"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A condition is what must be so for control to go some way. Its zero says nothing.
type condition struct {
	value *ir.Value
	holds bool
}

// supposing returns the constants of op if its first operand were the given one,
// or nil if that is no i1.
func supposing(op *ir.Operation, first bool) []types.Attribute {
	if op.NumOperands() == 0 || op.Operand(0).Type() != types.I1 {
		return nil
	}
	list := make([]types.Attribute, op.NumOperands())
	list[0] = attrs.Bool(first)
	return list
}

// branchCondition returns what holds when op branches to a block.
func branchCondition(op *ir.Operation, to *ir.Block) condition {
	if choice, ok := ir.Interface[dialect.ConstantBranch](op); ok && op.NumSuccessors() == 2 {
		for _, first := range [...]bool{false, true} {
			if list := supposing(op, first); list != nil {
				if taken := choice.TakenSuccessor(list); taken != nil && taken != to {
					return condition{op.Operand(0), !first}
				}
			}
		}
	}
	return condition{}
}

// edgeCondition returns what holds when op goes on to a region, or leaves for nil.
func edgeCondition(op *ir.Operation, to *ir.Region) condition {
	if choice, ok := ir.Interface[dialect.ConstantRegionBranch](op); ok {
		for _, first := range [...]bool{false, true} {
			if list := supposing(op, first); list != nil && !leadsTo(choice.TakenEdges(list), to) {
				return condition{op.Operand(0), !first}
			}
		}
	}
	return condition{}
}

func leadsTo(edges []dialect.Edge, to *ir.Region) bool {
	for _, e := range edges {
		if e.To == to {
			return true
		}
	}
	return false
}

// entryCondition returns what holds whenever b starts.
func entryCondition(b *ir.Block) condition {
	if !b.IsEntry() {
		if from := b.SinglePredecessor(); from != nil {
			return branchCondition(from.Last(), b)
		}
		return condition{}
	}
	op := b.ParentOp()
	c := edgeCondition(op, b.Parent())
	branch, ok := ir.Interface[dialect.RegionBranch](op)
	if !ok || c.value == nil {
		return condition{}
	}
	for i := range op.NumRegions() {
		if !op.Region(i).IsEmpty() && leadsTo(branch.Edges(op.Region(i)), b.Parent()) {
			return condition{}
		}
	}
	return c
}

// subjects returns the values that c may say something of: itself, the
// operands that it is made from, and so on for those that are conditions too.
func (c condition) subjects() []*ir.Value {
	const most = 24
	if c.value == nil {
		return nil
	}
	list := append(make([]*ir.Value, 0, 4), c.value)
	for i := 0; i < len(list); i++ {
		if op := list[i].DefiningOp(); op != nil && list[i].Type() == types.I1 {
			for j := 0; j < op.NumOperands() && j < most && len(list) < most; j++ {
				if v := op.Operand(j); !holds(list, v) {
					list = append(list, v)
				}
			}
		}
	}
	return list
}

func holds(list []*ir.Value, v *ir.Value) bool {
	for _, other := range list {
		if other == v {
			return true
		}
	}
	return false
}

// A guard is a condition on one value, in force in the blocks that block dominates.
type guard struct {
	condition
	block            *ir.Block
	outer, outermost *guard
}

// guards finds the conditions on a value at a place. It numbers the blocks along
// the dominator tree, and notes for each value where its innermost guard changes.
type guards struct {
	number  map[*ir.Block]int
	changes map[*ir.Value][]guardChange
}

type guardChange struct {
	from  int
	guard *guard
}

func findGuards(ctx context.Context, root *ir.Operation) *guards {
	g := &guards{map[*ir.Block]int{}, map[*ir.Value][]guardChange{}}
	type step struct {
		enter *ir.Block
		leave []*ir.Value
	}
	var stack []step
	var dominance ir.Dominance
	push := func(op *ir.Operation) {
		for i := range op.NumRegions() {
			if entry := op.Region(i).Entry(); entry != nil {
				stack = append(stack, step{enter: entry})
			}
		}
	}
	for push(root); len(stack) > 0 && ctx.Err() == nil; {
		s, n := stack[len(stack)-1], len(g.number)
		stack = stack[:len(stack)-1]
		for _, v := range s.leave {
			g.changes[v] = append(g.changes[v], guardChange{n, g.current(v).outer})
		}
		b := s.enter
		if b == nil {
			continue
		}
		g.number[b] = n
		if c := entryCondition(b); c.value != nil {
			subjects := c.subjects()
			for _, v := range subjects {
				inner := &guard{condition: c, block: b, outer: g.current(v)}
				if inner.outermost = inner; inner.outer != nil {
					inner.outermost = inner.outer.outermost
				}
				g.changes[v] = append(g.changes[v], guardChange{n, inner})
			}
			stack = append(stack, step{leave: subjects})
		}
		if !b.IsEntry() || b.Next() != nil {
			for child := range dominance.Children(b) {
				stack = append(stack, step{enter: child})
			}
		}
		for op := b.First(); op != nil; op = op.Next() {
			push(op)
		}
	}
	return g
}

func (g *guards) current(v *ir.Value) *guard {
	if list := g.changes[v]; len(list) > 0 {
		return list[len(list)-1].guard
	}
	return nil
}

// at returns the innermost guard on v in b, or nil.
func (g *guards) at(v *ir.Value, b *ir.Block) *guard {
	if g == nil {
		return nil
	}
	list := g.changes[v]
	if len(list) == 0 {
		return nil
	}
	n, ok := g.number[b]
	if i := sort.Search(len(list), func(i int) bool { return list[i].from > n }); ok && i > 0 {
		return list[i-1].guard
	}
	return nil
}

// sharpen applies the guards on v in b to its fact. Only the nearest few and the
// outermost count, so that the cost is bounded. If deep, so do the guards on the
// values that v is compared with.
func (f *Facts[T]) sharpen(v *ir.Value, fact T, b *ir.Block, plain func(*ir.Value) T, deep bool) T {
	g, few := f.guards.at(v, b), 2
	if g == nil {
		return fact
	}
	of := plain
	if deep {
		few = 6
		of = func(other *ir.Value) T { return f.sharpen(other, plain(other), g.block, plain, false) }
	}
	for ; g != nil; few-- {
		if few == 0 {
			g = g.outermost
		}
		fact = f.assume(v, fact, g.value, g.holds, of)
		g = g.outer
	}
	return fact
}
