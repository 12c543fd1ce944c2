package rewrite

import (
	"errors"
	"fmt"

	"github.com/go-mlir/mlir/ir"
)

// ErrNoMatch is the error of a pattern that does not apply. See [Rewriter.NoMatch].
var ErrNoMatch = errors.New("the pattern does not match")

// A Listener is told of each change that a [Rewriter] makes. Any field may be nil.
type Listener struct {
	_ [0]func()
	// Inserted is called after an op was made or moved.
	Inserted func(op *ir.Operation)
	// Modified is called after an op's operands, attributes or types changed.
	Modified func(op *ir.Operation)
	// Replaced is called before the uses of an op's results move to other values.
	Replaced func(op *ir.Operation, with []*ir.Value)
	// Erased is called before an op is erased, and for the ops in it first.
	Erased func(op *ir.Operation)
}

// A Rewriter is a builder that also replaces, moves and erases, and tells its
// listeners. Like the builder, it does nothing after its first error, which the
// methods that can end a pattern return.
type Rewriter struct {
	*ir.Builder
	listeners []Listener
	reason    string          // of the last NoMatch
	users     []*ir.Operation // scratch
	converter *Converter      // in a Conversion
	onBlock   func(*ir.Block) // called before a block moves as a whole
}

// NewRewriter returns a rewriter with no insertion point, for use outside a driver.
func NewRewriter(c *ir.Context, listeners ...Listener) *Rewriter {
	r := &Rewriter{listeners: listeners}
	r.Builder = ir.NewBuilder(c, ir.BuilderOptions{OnCreate: r.inserted})
	return r
}

func (r *Rewriter) inserted(op *ir.Operation) {
	for i := range r.listeners {
		if tell := r.listeners[i].Inserted; tell != nil {
			tell(op)
		}
	}
}

func (r *Rewriter) modified(op *ir.Operation) {
	for i := range r.listeners {
		if tell := r.listeners[i].Modified; tell != nil {
			tell(op)
		}
	}
}

// NoMatch returns [ErrNoMatch], and keeps the reason for traces and errors.
func (r *Rewriter) NoMatch(reason string) error {
	r.reason = reason
	return ErrNoMatch
}

// Replace makes the uses of op's results refer to other values, and erases op.
// A result without uses may be given nil.
func (r *Rewriter) Replace(op *ir.Operation, with ...*ir.Value) error {
	if r.Err() == nil && len(with) != op.NumResults() {
		r.Fail(op.Errorf("has %d results, but was given %d values to replace them", op.NumResults(), len(with)))
	}
	if r.Err() != nil {
		return r.Err()
	}
	for i := range r.listeners {
		if tell := r.listeners[i].Replaced; tell != nil {
			tell(op, with)
		}
	}
	for i, v := range with {
		if v != nil || op.Result(i).HasUses() {
			r.ReplaceAllUses(op.Result(i), v)
		}
	}
	return r.Erase(op)
}

// ReplaceAllUses makes every use of from refer to with.
func (r *Rewriter) ReplaceAllUses(from, with *ir.Value) {
	if r.Err() != nil || from == with {
		return
	}
	users := r.users[:0]
	r.users = nil // a listener may use r
	for use := from.FirstUse(); use != nil; use = use.NextUse() {
		users = append(users, use.Owner())
	}
	from.ReplaceAllUses(with)
	for _, user := range users {
		r.modified(user)
	}
	clear(users)
	r.users = users
}

// ReplaceUsesIf makes the uses of from that pass test refer to with.
func (r *Rewriter) ReplaceUsesIf(from, with *ir.Value, test func(*ir.OpOperand) bool) {
	for use := range from.Uses() {
		if r.Err() == nil && from != with && test(use) {
			use.Set(with)
			r.modified(use.Owner())
		}
	}
}

// Modify calls change, which edits op's operands, attributes, successors or
// types, or the arguments of its blocks.
func (r *Rewriter) Modify(op *ir.Operation, change func()) error {
	if r.Err() == nil {
		change()
		r.modified(op)
	}
	return r.Err()
}

// Erase erases op, whose results must have no uses. An insertion point just
// before it stays where it was.
func (r *Rewriter) Erase(op *ir.Operation) error {
	if r.Err() != nil {
		return r.Err()
	}
	if op.HasUses() {
		for v := range op.Results() {
			for use := range v.Uses() {
				if !op.Contains(use.Owner()) {
					r.Fail(ir.WithNote(op.Errorf("cannot be erased, since its result #%d is in use", v.Index()), use.Owner().Loc(), "used here"))
					return r.Err()
				}
			}
		}
	}
	r.stepOver(op)
	r.erasing(op)
	op.Erase()
	return nil
}

// stepOver keeps the insertion point from following op.
func (r *Rewriter) stepOver(op *ir.Operation) {
	if r.Point().Next() == op {
		r.SetPoint(ir.After(op))
	}
}

// erasing tells the listeners of op's end, and lets go of what it uses, so that
// they see each value's uses dwindle.
func (r *Rewriter) erasing(op *ir.Operation) {
	for i := op.NumRegions() - 1; i >= 0; i-- {
		for b := op.Region(i).Last(); b != nil; b = b.Prev() {
			r.erasingOps(b)
		}
	}
	for i := range r.listeners {
		if tell := r.listeners[i].Erased; tell != nil {
			tell(op)
		}
	}
	for i := range op.NumOperands() {
		op.OpOperand(i).Drop()
	}
}

func (r *Rewriter) erasingOps(b *ir.Block) {
	for op := range b.Backward() {
		r.erasing(op)
	}
}

// Move puts op at p.
func (r *Rewriter) Move(op *ir.Operation, p ir.Point) {
	if r.Err() == nil {
		op.MoveTo(p)
		r.inserted(op)
	}
}

// EraseBlocks erases blocks to which nothing else refers.
func (r *Rewriter) EraseBlocks(blocks ...*ir.Block) {
	if r.Err() != nil {
		return
	}
	for _, b := range blocks {
		r.erasingOps(b)
	}
	ir.EraseBlocks(blocks...)
}

// MergeBlock moves b's ops to p, replaces its arguments with args, and erases
// it. Nothing may branch to b.
func (r *Rewriter) MergeBlock(b *ir.Block, p ir.Point, args ...*ir.Value) {
	if r.Err() == nil && len(args) != b.NumArguments() {
		r.Fail(fmt.Errorf("MergeBlock needs a value for each argument: expected %d, found %d", b.NumArguments(), len(args)))
	}
	if r.Err() != nil {
		return
	}
	for i, v := range args {
		if arg := b.Argument(i); arg.HasUses() {
			r.ReplaceAllUses(arg, v)
		}
	}
	if r.Point() == ir.AtEnd(b) {
		r.SetPoint(p)
	}
	first, n := b.First(), b.NumOps()
	b.MergeInto(p, args...)
	for op := first; n > 0; op, n = op.Next(), n-1 {
		r.inserted(op)
	}
}

// Split moves the ops from p on into a new block after theirs, and returns it.
func (r *Rewriter) Split(p ir.Point) *ir.Block {
	tail := ir.Split(p)
	for op := range tail.Backward() {
		r.inserted(op)
	}
	return tail
}

// MoveBlocks moves all the blocks of one region into another, before the given
// block, or at the end if that is nil. Their ops do not count as inserted.
func (r *Rewriter) MoveBlocks(from, to *ir.Region, before *ir.Block) {
	if r.Err() != nil {
		return
	}
	r.moving(from)
	from.MoveBlocksTo(to, before)
}

func (r *Rewriter) moving(region *ir.Region) {
	for b := region.Entry(); b != nil && r.onBlock != nil; b = b.Next() {
		r.onBlock(b)
	}
}

// blocksMayMove allows for a folder that exchanges its op's regions.
func (r *Rewriter) blocksMayMove(op *ir.Operation) {
	for i := range op.NumRegions() {
		r.moving(op.Region(i))
	}
}
