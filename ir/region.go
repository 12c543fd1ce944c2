package ir

import (
	"iter"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// A Region is a list of blocks that belongs to an operation. The zero value is
// an empty region that no operation owns yet.
type Region struct {
	parent      *Operation
	first, last *Block
	numBlocks   int
	index       int
}

// ParentOp returns the operation that owns r, or nil. A nil region has none.
func (r *Region) ParentOp() *Operation {
	if r == nil {
		return nil
	}
	return r.parent
}

// ParentRegion returns the region that holds r's operation, or nil.
func (r *Region) ParentRegion() *Region {
	if r.parent == nil {
		return nil
	}
	return r.parent.ParentRegion()
}

// Index returns r's position among the regions of its operation.
func (r *Region) Index() int { return r.index }

// NumBlocks returns the number of blocks.
func (r *Region) NumBlocks() int { return r.numBlocks }

// IsEmpty reports whether r has no blocks.
func (r *Region) IsEmpty() bool { return r.first == nil }

// Entry returns the first block, or nil.
func (r *Region) Entry() *Block { return r.first }

// Last returns the last block, or nil.
func (r *Region) Last() *Block { return r.last }

// Blocks ranges over the blocks. The loop body may erase any of them.
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := r.first; b != nil; {
			next := b.next
			if !b.erased && !yield(b) {
				return
			}
			b = next
		}
	}
}

// Ops ranges over the operations directly in r's blocks, as [Block.Ops] does.
func (r *Region) Ops() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		for b := range r.Blocks() {
			for op := range b.Ops() {
				if !yield(op) {
					return
				}
			}
		}
	}
}

// AddBlock appends a new block with arguments of the given types, at the
// location of r's operation.
func (r *Region) AddBlock(args ...types.Type) *Block {
	var loc attrs.Location
	if r.parent != nil {
		loc = r.parent.loc
	}
	b := &Block{args: slices.Grow([]*Value(nil), len(args))}
	for _, t := range args {
		b.AddArgument(t, loc)
	}
	r.link(b, nil)
	return b
}

// Contains reports whether other is r or is nested in it.
func (r *Region) Contains(other *Region) bool {
	for other != nil && other != r {
		other = other.ParentRegion()
	}
	return other != nil
}

// Ancestor returns the operation directly in r that is or contains op, or nil.
func (r *Region) Ancestor(op *Operation) *Operation {
	for op != nil && op.ParentRegion() != r {
		op = op.ParentOp()
	}
	return op
}

// IsGraph reports whether values in r may be used before they are defined. It
// holds for a lone block of an op that has [GraphRegions] or is unregistered.
func (r *Region) IsGraph() bool {
	return r.numBlocks <= 1 && r.parent != nil && r.parent.info.MightHave(GraphRegions)
}

func (r *Region) link(b, before *Block) {
	b.parent, b.next = r, before
	if before == nil {
		b.prev, r.last = r.last, b
	} else {
		b.prev, before.prev = before.prev, b
	}
	if b.prev == nil {
		r.first = b
	} else {
		b.prev.next = b
	}
	r.numBlocks++
}

// unlink leaves b.next, so that a loop over the blocks can go on.
func (r *Region) unlink(b *Block) {
	if b.prev == nil {
		r.first = b.next
	} else {
		b.prev.next = b.next
	}
	if b.next == nil {
		r.last = b.prev
	} else {
		b.next.prev = b.prev
	}
	b.parent, b.prev = nil, nil
	r.numBlocks--
}
