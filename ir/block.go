package ir

import (
	"fmt"
	"iter"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
	"github.com/go-mlir/mlir/usedef"
)

// A Block is a list of operations, with arguments. The zero value is an empty
// block in no region.
type Block struct {
	parent      *Region
	prev, next  *Block
	first, last *Operation
	args        []*Value
	uses        usedef.List[Block, Operation]
	label       *string
	numOps      int
	erased      bool
}

// erasedBlock is the block of every erased op.
var erasedBlock = &Block{erased: true}

// Parent returns the region that holds b, or nil. A nil block has none.
func (b *Block) Parent() *Region {
	if b == nil {
		return nil
	}
	return b.parent
}

// ParentOp returns the operation that holds b, or nil.
func (b *Block) ParentOp() *Operation { return b.Parent().ParentOp() }

// IsEntry reports whether b is the first block of a region.
func (b *Block) IsEntry() bool { return b.parent != nil && b.prev == nil }

// IsErased reports whether b was erased.
func (b *Block) IsErased() bool { return b.erased }

// Next returns the block after b in its region, or nil.
func (b *Block) Next() *Block {
	if b.erased {
		return nil
	}
	return b.next
}

// Prev returns the block before b in its region, or nil.
func (b *Block) Prev() *Block { return b.prev }

// NumOps returns the number of operations directly in b.
func (b *Block) NumOps() int { return b.numOps }

// First returns the first operation, or nil.
func (b *Block) First() *Operation { return b.first }

// Last returns the last operation, or nil.
func (b *Block) Last() *Operation { return b.last }

// Terminator returns the last operation if it is a terminator, or is
// unregistered and so might be. Otherwise it returns nil.
func (b *Block) Terminator() *Operation {
	if b != nil && b.last != nil && b.last.info.MightHave(Terminator) {
		return b.last
	}
	return nil
}

// Ops ranges over the operations directly in b. The loop body may erase any
// op, and move either the current one or, to another block, the next. An op
// inserted directly after the current one is not visited; one put further on is.
func (b *Block) Ops() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		for op := b.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			op = b.resume(op, next)
		}
	}
}

// resume returns the op to visit after op, given the one that followed it
// before the visit.
func (b *Block) resume(op, next *Operation) *Operation {
	for next != nil && next.IsErased() {
		next = next.next
	}
	if next == nil || next.block == b {
		return next
	}
	for op != nil && op.IsErased() {
		op = op.next
	}
	if op != nil && op.block == b {
		return op.next
	}
	return nil
}

// Backward ranges over the operations from last to first. The loop body may
// erase or move the current op, and erase earlier ones while it stays.
func (b *Block) Backward() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		for op := b.last; op != nil; {
			prev := op.prev
			if !yield(op) {
				return
			}
			if prev != nil && prev.block != b {
				prev = op.prev
			}
			op = prev
		}
	}
}

// Ancestor returns the operation directly in b that is or contains op, or nil.
func (b *Block) Ancestor(op *Operation) *Operation {
	for op != nil && op.block != b {
		op = op.ParentOp()
	}
	return op
}

// NumArguments returns the number of arguments.
func (b *Block) NumArguments() int { return len(b.args) }

// Argument returns the i'th argument.
func (b *Block) Argument(i int) *Value {
	if i >= len(b.args) && b.ParentOp() != nil {
		return missingValue(b.ParentOp(), "block argument", i)
	}
	return b.args[i]
}

// Arguments ranges over the arguments.
func (b *Block) Arguments() iter.Seq[*Value] { return b.ArgumentRange().Values() }

// ArgumentRange returns all the arguments. A nil block has none.
func (b *Block) ArgumentRange() Range {
	if b == nil {
		return Range{}
	}
	return RangeOf(b.args...)
}

// AddArgument appends an argument and returns it.
func (b *Block) AddArgument(t types.Type, loc attrs.Location) *Value {
	return b.InsertArgument(len(b.args), t, loc)
}

// InsertArgument adds an argument at index i and returns it.
func (b *Block) InsertArgument(i int, t types.Type, loc attrs.Location) *Value {
	if t == nil {
		panic("ir: a block argument needs a type")
	}
	arg := newArgument(b, i, t, loc)
	if b.args == nil {
		b.args = make([]*Value, 0, 4)
	}
	b.args = slices.Insert(b.args, i, arg)
	b.renumberArguments(i + 1)
	return arg
}

// EraseArguments removes the arguments that pass test, which is called once
// for each before any is removed. It panics if one of them is in use.
func (b *Block) EraseArguments(test func(arg *Value) bool) {
	kept := make([]*Value, 0, len(b.args))
	for _, arg := range b.args {
		if !test(arg) {
			kept = append(kept, arg)
		} else if arg.HasUses() {
			panic(fmt.Sprintf("ir: cannot erase %v: '%s' uses it", arg, arg.FirstUse().Owner().Name()))
		}
	}
	b.args = kept
	b.renumberArguments(0)
}

func (b *Block) renumberArguments(from int) {
	for i := from; i < len(b.args); i++ {
		b.args[i].index = uint32(i)
	}
}

// HasPredecessors reports whether any operation branches to b.
func (b *Block) HasPredecessors() bool { return b.uses.First() != nil }

// SinglePredecessor returns the block that branches to b if there is exactly
// one such edge, or else nil.
func (b *Block) SinglePredecessor() *Block {
	if u := b.uses.First(); u != nil && u.Next() == nil {
		return u.Owner().Block()
	}
	return nil
}

// Uses ranges over the edges into b, newest first. The loop body may redirect
// the current one.
func (b *Block) Uses() iter.Seq[*BlockOperand] {
	return func(yield func(*BlockOperand) bool) {
		for u := range b.uses.All() {
			if !yield((*BlockOperand)(u)) {
				return
			}
		}
	}
}

// Predecessors ranges over the blocks that branch to b, once for each edge.
func (b *Block) Predecessors() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for u := range b.uses.All() {
			if from := u.Owner().Block(); from != nil && !yield(from) {
				return
			}
		}
	}
}

// Successors ranges over the blocks that b's last operation may branch to.
func (b *Block) Successors() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		if b.last != nil {
			b.last.Successors()(yield)
		}
	}
}

// ReplaceAllUses redirects every edge into b to with.
func (b *Block) ReplaceAllUses(with *Block) {
	if with != b {
		for use := range b.Uses() {
			use.Set(with)
		}
	}
}
