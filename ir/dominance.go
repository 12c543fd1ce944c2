package ir

import (
	"iter"
	"slices"
)

// Dominance answers whether every path to one place passes through another.
// The zero value is ready to use. It works out each region's tree on first
// need, so it is not safe for concurrent use, and is out of date once branches
// or blocks change. Adding, moving and erasing other ops does no harm.
type Dominance struct {
	trees domTrees
}

type domTrees map[*Region]*domTree

func (trees *domTrees) of(r *Region, post bool) *domTree {
	t := (*trees)[r]
	if t == nil {
		if *trees == nil {
			*trees = domTrees{}
		}
		t = newDomTree(r, post)
		(*trees)[r] = t
	}
	return t
}

// blocks reports whether a dominates b or the block of a's region that holds b.
func (trees *domTrees) blocks(a, b *Block, post bool) bool {
	for a != b && b != nil && b.parent != a.parent {
		op := b.ParentOp()
		if op == nil {
			return false
		}
		b = op.Block()
	}
	return a == b || b != nil && a.parent != nil && trees.of(a.parent, post).dominates(a, b)
}

// ops reports whether a properly dominates b. What a holds counts if nested is set.
func (trees *domTrees) ops(a, b *Operation, nested, post bool) bool {
	home := a.Block()
	if home == nil {
		return nested && a != b && a.Contains(b)
	}
	peer := b
	for peer != nil && peer.block != home && (home.parent == nil || peer.ParentRegion() != home.parent) {
		peer = peer.ParentOp()
	}
	switch {
	case peer == nil:
		return false
	case peer.block != home:
		return trees.of(home.parent, post).dominates(home, peer.block)
	case home.parent != nil && home.parent.IsGraph():
		return true
	case peer == a:
		return nested && a != b
	}
	return a.order < peer.order != post
}

// Dominates reports whether a is b, holds b, or runs before b on every path to
// it. In a graph region every op dominates every other.
func (d *Dominance) Dominates(a, b *Operation) bool { return a == b || d.trees.ops(a, b, true, false) }

// BlockDominates reports whether a is b, holds b, or is on every path to it.
func (d *Dominance) BlockDominates(a, b *Block) bool { return d.trees.blocks(a, b, false) }

// IsAvailable reports whether v is defined on every path to op, so that op may
// use it. It does not look at isolation.
func (d *Dominance) IsAvailable(v *Value, op *Operation) bool {
	if v.isArg {
		return d.trees.blocks(v.ownerBlock(), op.Block(), false)
	}
	return d.trees.ops(v.ownerOp(), op, false, false)
}

// IsReachable reports whether a path leads from the entry of b's region to b.
func (d *Dominance) IsReachable(b *Block) bool {
	return b.prev == nil || d.trees.of(b.parent, false).node.Get(b) != 0
}

// Parent returns b's immediate dominator in its region, or nil.
func (d *Dominance) Parent(b *Block) *Block {
	if b.prev == nil {
		return nil
	}
	t := d.trees.of(b.parent, false)
	return t.blocks[t.idom[t.node.Get(b)]]
}

// Children ranges over the blocks whose immediate dominator is b.
func (d *Dominance) Children(b *Block) iter.Seq[*Block] {
	var children []*Block
	if b.parent != nil && b.parent.numBlocks > 1 {
		if t := d.trees.of(b.parent, false); t.node.Get(b) != 0 {
			children = t.children[t.node.Get(b)]
		}
	}
	return slices.Values(children)
}

// CommonDominator returns the nearest block that dominates both a and b, or nil.
func (d *Dominance) CommonDominator(a, b *Block) *Block {
	if a != nil && b != nil && !d.IsReachable(a) {
		a, b = b, a // an unreached block has no parent to climb to
	}
	for a != nil && !d.BlockDominates(a, b) {
		if up := d.Parent(a); up != nil || a.ParentOp() == nil {
			a = up
		} else {
			a = a.ParentOp().Block()
		}
	}
	return a
}

// PostDominance answers whether every path from one place to the end of its
// region passes through another. It is used as [Dominance] is.
type PostDominance struct {
	trees domTrees
}

// PostDominates reports whether a is b, holds b, or runs after b on every path
// from it.
func (d *PostDominance) PostDominates(a, b *Operation) bool {
	return a == b || d.trees.ops(a, b, true, true)
}

// BlockPostDominates reports whether a is b, holds b, or is on every path from it.
func (d *PostDominance) BlockPostDominates(a, b *Block) bool { return d.trees.blocks(a, b, true) }

// Parent returns b's immediate post-dominator in its region, or nil.
func (d *PostDominance) Parent(b *Block) *Block {
	if b.parent == nil {
		return nil
	}
	t := d.trees.of(b.parent, true)
	return t.blocks[t.idom[t.node.Get(b)]]
}
