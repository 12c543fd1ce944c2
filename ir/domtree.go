package ir

import (
	"slices"

	"github.com/go-mlir/mlir/internal/ptrmap"
)

// A domTree is the dominator or post-dominator tree of one region. Node 0 is a
// virtual root above the entry, or above the exits; the others are the reached
// blocks in depth-first order.
type domTree struct {
	node     ptrmap.Table[Block, int32]
	blocks   []*Block
	idom     []int32
	children [][]*Block
	// A node dominates those whose enter lies within its own [enter, enter+size).
	enter, size []int32
}

func newDomTree(r *Region, post bool) *domTree {
	t := &domTree{blocks: []*Block{nil}}
	t.node.Reserve(r.numBlocks)
	out, in := (*Block).Successors, (*Block).Predecessors
	if post {
		out, in = in, out
	}
	parent := []int32{0}
	type edge struct {
		from int32
		to   *Block
	}
	var stack []edge
	search := func(root *Block) {
		for stack = append(stack, edge{0, root}); len(stack) > 0; {
			e := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if e.to.Parent() != r || t.node.Get(e.to) != 0 {
				continue
			}
			n, mark := int32(len(t.blocks)), len(stack)
			t.node.Set(e.to, n)
			t.blocks, parent = append(t.blocks, e.to), append(parent, e.from)
			for next := range out(e.to) {
				stack = append(stack, edge{n, next})
			}
			slices.Reverse(stack[mark:])
		}
	}
	if post {
		for b := r.first; b != nil; b = b.next {
			if b.last == nil || b.last.NumSuccessors() == 0 {
				search(b)
			}
		}
		// An endless loop reaches no exit, and gets a root of its own.
		for b := r.last; b != nil; b = b.prev {
			search(b)
		}
	} else {
		search(r.first)
	}
	t.idom = immediateDominators(parent, func(n int32, visit func(int32)) {
		for b := range in(t.blocks[n]) {
			if from := t.node.Get(b); from != 0 {
				visit(from)
			}
		}
	})
	t.number()
	return t
}

// immediateDominators is the Lengauer-Tarjan algorithm, over nodes numbered in
// depth-first order with the given parents.
func immediateDominators(parent []int32, predecessors func(n int32, visit func(int32))) []int32 {
	n := len(parent)
	semi, best, idom := make([]int32, n), make([]int32, n), make([]int32, n)
	ancestor, bucket := slices.Repeat([]int32{-1}, n), make([][]int32, n)
	for i := range semi {
		semi[i], best[i] = int32(i), int32(i)
	}
	var path []int32
	lowest := func(v int32) int32 {
		for u := v; ancestor[u] >= 0 && ancestor[ancestor[u]] >= 0; u = ancestor[u] {
			path = append(path, u)
		}
		for _, u := range slices.Backward(path) {
			if a := ancestor[u]; semi[best[a]] < semi[best[u]] {
				best[u] = best[a]
			}
			ancestor[u] = ancestor[ancestor[u]]
		}
		path = path[:0]
		return best[v]
	}
	for w := int32(n - 1); w > 0; w-- {
		p := parent[w]
		semi[w] = p
		predecessors(w, func(v int32) { semi[w] = min(semi[w], semi[lowest(v)]) })
		bucket[semi[w]] = append(bucket[semi[w]], w)
		ancestor[w] = p
		for _, v := range bucket[p] {
			if idom[v] = lowest(v); semi[idom[v]] >= semi[v] {
				idom[v] = p
			}
		}
		bucket[p] = nil
	}
	for w := 1; w < n; w++ {
		if idom[w] != semi[w] {
			idom[w] = idom[idom[w]]
		}
	}
	return idom
}

// number gives each subtree an interval. It relies on idom[n] < n.
func (t *domTree) number() {
	n := len(t.blocks)
	t.size, t.enter, t.children = slices.Repeat([]int32{1}, n), make([]int32, n), make([][]*Block, n)
	for i := n - 1; i > 0; i-- {
		t.size[t.idom[i]] += t.size[i]
	}
	used := slices.Repeat([]int32{1}, n)
	for i := 1; i < n; i++ {
		p := t.idom[i]
		t.enter[i] = t.enter[p] + used[p]
		used[p] += t.size[i]
		t.children[p] = append(t.children[p], t.blocks[i])
	}
}

// dominates treats an unreached block as dominated by every block.
func (t *domTree) dominates(a, b *Block) bool {
	x, y := t.node.Get(a), t.node.Get(b)
	return y == 0 || x != 0 && t.enter[x] <= t.enter[y] && t.enter[y] < t.enter[x]+t.size[x]
}
