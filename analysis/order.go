package analysis

import (
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// A blockOrder puts each block after those that lead to it, loops aside.
type blockOrder struct {
	lists map[*ir.Region][]*ir.Block
	place map[*ir.Block]int
}

// of returns the blocks that r's entry leads to, in reverse postorder.
func (o *blockOrder) of(r *ir.Region) []*ir.Block {
	entry := r.Entry()
	switch {
	case entry == nil:
		return nil
	case entry.Next() == nil:
		return []*ir.Block{entry}
	case o.lists == nil:
		o.lists, o.place = map[*ir.Region][]*ir.Block{}, map[*ir.Block]int{}
	}
	list := o.lists[r]
	if list != nil {
		return list
	}
	o.place[entry] = 0
	for stack := []*ir.Block{entry}; len(stack) > 0; {
		b := stack[len(stack)-1]
		// For now, place counts the successors that have been tried.
		if i, last := o.place[b], b.Last(); last != nil && i < last.NumSuccessors() {
			o.place[b]++
			to := last.Successor(last.NumSuccessors() - 1 - i)
			if _, seen := o.place[to]; !seen {
				o.place[to], stack = 0, append(stack, to)
			}
			continue
		}
		list, stack = append(list, b), stack[:len(stack)-1]
	}
	slices.Reverse(list)
	for i, b := range list {
		o.place[b] = i
	}
	o.lists[r] = list
	return list
}

// goesBack reports whether a branch closes a loop. Every loop has one that does.
func (o *blockOrder) goesBack(from, to *ir.Block) bool {
	o.of(from.Parent())
	return o.place[to] <= o.place[from]
}

// repeats is goesBack for an edge between regions, where nil is the op itself.
func repeats(from, to *ir.Region) bool { return from != nil && to != nil && to.Index() <= from.Index() }
