package ir

import (
	"fmt"
	"iter"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
	"github.com/go-mlir/mlir/usedef"
)

// Type returns the value's type, or nil for a nil value.
func (v *Value) Type() types.Type {
	if v == nil {
		return nil
	}
	return v.typ
}

// SetType changes the value's type, and nothing else.
func (v *Value) SetType(t types.Type) {
	if t == nil {
		panic(fmt.Sprintf("ir: nil type for %v", v))
	}
	v.typ = t
}

// DefiningOp returns the operation whose result v is. It returns nil for a
// block argument or a nil value.
func (v *Value) DefiningOp() *Operation {
	if v == nil || v.isArg {
		return nil
	}
	return v.ownerOp()
}

// IsArgument reports whether v is a block argument.
func (v *Value) IsArgument() bool { return v.isArg }

// Index returns v's position among its op's results or its block's arguments.
func (v *Value) Index() int { return int(v.index) }

// Block returns the block that defines v, or nil if its op is in no block.
func (v *Value) Block() *Block {
	if v.isArg {
		return v.ownerBlock()
	}
	return v.ownerOp().Block()
}

// Region returns the region that defines v, or nil.
func (v *Value) Region() *Region { return v.Block().Parent() }

// Loc returns the location of the block argument, or of the defining op.
func (v *Value) Loc() attrs.Location {
	if v.isArg {
		return v.argument().loc
	}
	return v.ownerOp().loc
}

// SetLoc sets the location of the block argument, or of the defining op.
func (v *Value) SetLoc(loc attrs.Location) {
	if v.isArg {
		v.argument().loc = loc
	} else {
		v.ownerOp().loc = loc
	}
}

// String describes the value, as in "result #0 of 'arith.addi'".
func (v *Value) String() string {
	switch {
	case v == nil:
		return "no value"
	case !v.isArg:
		return fmt.Sprintf("result #%d of '%s'", v.index, v.ownerOp().Name())
	case v.Block().ParentOp() != nil:
		return fmt.Sprintf("argument #%d of a block of '%s'", v.index, v.Block().ParentOp().Name())
	}
	return fmt.Sprintf("argument #%d of a detached block", v.index)
}

func (v *Value) isErased() bool {
	if v.isArg {
		b := v.ownerBlock()
		return b.erased || int(v.index) >= len(b.args) || b.args[v.index] != v
	}
	return v.ownerOp().IsErased()
}

// HasUses reports whether any operand refers to v.
func (v *Value) HasUses() bool { return v.uses.First() != nil }

// HasOneUse reports whether exactly one operand refers to v.
func (v *Value) HasOneUse() bool {
	u := v.uses.First()
	return u != nil && u.Next() == nil
}

// FirstUse returns the newest use of v, or nil.
func (v *Value) FirstUse() *OpOperand { return (*OpOperand)(v.uses.First()) }

// Uses ranges over the operands that refer to v, newest first. The loop body
// may set or drop the current one.
func (v *Value) Uses() iter.Seq[*OpOperand] {
	return func(yield func(*OpOperand) bool) {
		for u := range v.uses.All() {
			if !yield((*OpOperand)(u)) {
				return
			}
		}
	}
}

// Users ranges over the owner of each use, so an op that uses v twice comes
// twice. The loop body may erase any op; erased ones are skipped.
func (v *Value) Users() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		users := make([]*Operation, 0, 8)
		for u := range v.uses.All() {
			users = append(users, u.Owner())
		}
		for _, op := range users {
			if !op.IsErased() && !yield(op) {
				return
			}
		}
	}
}

// ReplaceAllUses makes every use of v refer to with. A result that has no name
// or comments takes those of v.
func (v *Value) ReplaceAllUses(with *Value) {
	if with == v {
		return
	}
	mustBeLive(with, "replace a value")
	v.handNameTo(with)
	for u := v.uses.First(); u != nil; u = v.uses.First() {
		u.Set(with, &with.uses)
	}
}

// ReplaceUsesIf makes the uses of v that pass test refer to with.
func (v *Value) ReplaceUsesIf(with *Value, test func(*OpOperand) bool) {
	if with == v {
		return
	}
	mustBeLive(with, "replace a value")
	for use := range v.Uses() {
		if test(use) {
			use.set(with)
		}
	}
}

// DropAllUses leaves every use of v without a value, so that v can be erased
// before its users are.
func (v *Value) DropAllUses() {
	for u := range v.uses.All() {
		u.Drop()
	}
}

func mustBeLive(v *Value, action string) {
	if v == nil {
		panic("ir: cannot " + action + " with a nil value")
	}
	if v.isErased() {
		panic(fmt.Sprintf("ir: cannot %s with %v, which was erased", action, v))
	}
}

// An OpOperand is one use of a value by an operation. A pointer to it is good
// until the operation's number of operands changes. Every method takes
// constant time.
type OpOperand usedef.Use[Value, Operation]

func (o *OpOperand) use() *usedef.Use[Value, Operation] { return (*usedef.Use[Value, Operation])(o) }

// Get returns the value in use, or nil after [OpOperand.Drop].
func (o *OpOperand) Get() *Value { return o.use().Def() }

// Set makes the operand refer to v, which must be neither nil nor erased.
func (o *OpOperand) Set(v *Value) {
	if v == nil || v.isErased() {
		mustBeLive(v, "set an operand of '"+o.Owner().Name()+"'")
	}
	o.set(v)
}

func (o *OpOperand) set(v *Value) { o.use().Set(v, &v.uses) }

// Drop leaves the operand without a value. The op does not verify until the
// operand is set again.
func (o *OpOperand) Drop() { o.use().Drop() }

// Owner returns the operation that has the operand.
func (o *OpOperand) Owner() *Operation { return o.use().Owner() }

// Index returns the operand's position among its owner's operands.
func (o *OpOperand) Index() int { return indexIn(o.Owner().firstUse, o) }

// NextUse returns the next operand that uses the same value, or nil.
func (o *OpOperand) NextUse() *OpOperand { return (*OpOperand)(o.use().Next()) }

// A BlockOperand is one use of a block as the successor of an operation.
type BlockOperand usedef.Use[Block, Operation]

func (o *BlockOperand) use() *usedef.Use[Block, Operation] {
	return (*usedef.Use[Block, Operation])(o)
}

// Get returns the successor.
func (o *BlockOperand) Get() *Block { return o.use().Def() }

// Set makes b the successor. It must be neither nil nor erased.
func (o *BlockOperand) Set(b *Block) {
	if b == nil || b.erased {
		panic("ir: cannot give '" + o.Owner().Name() + "' a nil or erased successor")
	}
	o.use().Set(b, &b.uses)
}

// Owner returns the operation that branches.
func (o *BlockOperand) Owner() *Operation { return o.use().Owner() }

// Index returns the position among the owner's successors.
func (o *BlockOperand) Index() int { return indexIn(o.Owner().rare.firstSuccessor, o) }
