package ir

import "fmt"

// A Point is a place in a block where operations can go. The zero value is
// nowhere: what is put there is detached.
type Point struct {
	block  *Block
	before *Operation // nil for the end of the block
}

// Before returns the point just before op. It follows op if that moves.
func Before(op *Operation) Point { return Point{before: op} }

// After returns the point just after op. Ops put there one by one stay in order.
func After(op *Operation) Point {
	if op.IsErased() {
		return Before(op) // using the point panics, where nowhere would lose the op
	}
	if next := op.Next(); next != nil {
		return Before(next)
	}
	return AtEnd(op.Block())
}

// AtStart returns the point before b's first operation.
func AtStart(b *Block) Point {
	if b.first != nil {
		return Before(b.first)
	}
	return AtEnd(b)
}

// AtEnd returns the point after b's last operation.
func AtEnd(b *Block) Point { return Point{block: b} }

// Block returns the block that p is in, or nil.
func (p Point) Block() *Block {
	if p.before != nil {
		return p.before.Block()
	}
	return p.block
}

// Next returns the operation that follows p, or nil at the end of a block.
func (p Point) Next() *Operation { return p.before }

func (p Point) mustBeLive(name string) {
	if p.before != nil && p.before.IsErased() {
		panic(fmt.Sprintf("ir: cannot put '%s' next to '%s', which was erased", name, p.before.Name()))
	}
	if p.block != nil && p.block.erased {
		panic(fmt.Sprintf("ir: cannot put '%s' in a block that was erased", name))
	}
}

// MoveTo takes op out of its block, if it is in one, and puts it at p. The
// zero Point leaves it detached, with its uses intact.
//
//go:noinline
func (op *Operation) MoveTo(p Point) {
	if p.before == op || op.info == placeholderInfo {
		return
	}
	if op.IsErased() {
		panic("ir: cannot move '" + op.Name() + "', which was erased")
	}
	p.mustBeLive(op.Name())
	to := p.Block()
	if op.NumRegions() > 0 && op.Contains(to.ParentOp()) {
		panic("ir: cannot move '" + op.Name() + "' into itself")
	}
	if op.block != nil {
		op.block.unlink(op)
		op.next = nil
	}
	if to != nil {
		to.link(op, p.before)
	}
}

// IsErased reports whether op was erased.
func (op *Operation) IsErased() bool { return op.block == erasedBlock }

// Erase removes op and all that it holds for good. It panics if something
// outside op still uses one of its values.
//
//go:noinline
func (op *Operation) Erase() {
	if op.IsErased() {
		panic("ir: '" + op.Name() + "' was already erased")
	}
	if op.HasUses() || op.NumRegions() > 0 {
		var d doomed
		d.addOp(op)
		d.mustBeUnused("'"+op.Name()+"'", op.Contains)
	}
	if op.block != nil {
		op.block.unlink(op)
	}
	destroy(op)
}

// Erase removes b and its operations for good. It panics if something outside
// b still branches to it or uses one of its values.
func (b *Block) Erase() { EraseBlocks(b) }

// EraseBlocks erases blocks that may refer to each other, as [Block.Erase] does.
func EraseBlocks(blocks ...*Block) {
	var d doomed
	set := make(map[*Block]bool, len(blocks))
	for _, b := range blocks {
		if b.erased || set[b] {
			panic("ir: the block was already erased")
		}
		set[b] = true
		d.addBlock(b)
	}
	d.mustBeUnused("a block", func(user *Operation) bool {
		for user != nil && !set[user.block] {
			user = user.ParentOp()
		}
		return user != nil
	})
	for _, b := range blocks {
		if b.parent != nil {
			b.parent.unlink(b)
		}
		destroyBlock(b)
	}
}

// doomed lists the users of what is about to be erased, but for those in the
// same block as the definition, which go with it.
type doomed []*Operation

func (d *doomed) addValue(v *Value, home *Block) {
	for use := range v.Uses() {
		if home == nil || use.Owner().block != home {
			*d = append(*d, use.Owner())
		}
	}
}

func (d *doomed) addOp(op *Operation) {
	for v := range op.Results() {
		d.addValue(v, nil)
	}
	d.addRegions(op)
}

func (d *doomed) addRegions(op *Operation) {
	for _, r := range regionsOf(op) {
		for b := r.first; b != nil; b = b.next {
			d.addBlock(b)
		}
	}
}

func (d *doomed) addBlock(b *Block) {
	for use := range b.Uses() {
		*d = append(*d, use.Owner())
	}
	for _, arg := range b.args {
		d.addValue(arg, b)
	}
	for op := b.first; op != nil; op = op.next {
		for v := range op.Results() {
			d.addValue(v, b)
		}
		d.addRegions(op)
	}
}

func (d doomed) mustBeUnused(what string, inside func(*Operation) bool) {
	for _, user := range d {
		if !inside(user) {
			panic(fmt.Sprintf("ir: cannot erase %s: '%s' at %s still uses it", what, user.Name(), position(user.loc)))
		}
	}
}

func destroy(op *Operation) {
	operands, successors := operandsOf(op), successorsOf(op)
	for i := range operands {
		operands[i].Drop()
	}
	for i := range successors {
		successors[i].use().Drop()
	}
	for _, r := range regionsOf(op) {
		for b := r.first; b != nil; b = b.next {
			destroyBlock(b)
		}
	}
	op.block, op.prev = erasedBlock, nil
}

func destroyBlock(b *Block) {
	for op := b.first; op != nil; op = op.next {
		destroy(op)
	}
	b.first, b.last, b.numOps, b.erased = nil, nil, 0, true
}

// MoveTo takes b out of its region, if it is in one, and puts it in r before
// the given block, or at the end if that is nil. A nil r leaves it detached.
func (b *Block) MoveTo(r *Region, before *Block) {
	switch {
	case b.erased:
		panic("ir: cannot move a block that was erased")
	case before != nil && (before.parent != r || before.erased):
		panic("ir: cannot move a block before one of another region")
	case b.Ancestor(r.ParentOp()) != nil:
		panic("ir: cannot move a block into itself")
	case before == b:
		return
	}
	if b.parent != nil {
		b.parent.unlink(b)
		b.next = nil
	}
	if r != nil {
		r.link(b, before)
	}
}

// MoveBlocksTo moves all of r's blocks into another region, before the given
// block, or at the end if that is nil.
func (r *Region) MoveBlocksTo(to *Region, before *Block) {
	if r.Contains(to) {
		panic("ir: cannot move a region's blocks into itself")
	}
	for r.first != nil {
		r.first.MoveTo(to, before)
	}
}

// Split moves the operations from p on into a new block that follows theirs,
// and returns it. Its cost is in the number of operations moved.
func Split(p Point) *Block {
	b := p.Block()
	if b == nil || b.erased {
		panic("ir: cannot split at a point that is in no block")
	}
	tail := new(Block)
	if b.parent != nil {
		b.parent.link(tail, b.next)
	}
	for op := p.before; op != nil; {
		next := op.next
		b.unlink(op)
		tail.link(op, nil)
		op = next
	}
	return tail
}

// MergeInto moves b's operations to p, replaces its arguments with args, and
// erases it. It panics if anything branches to b.
func (b *Block) MergeInto(p Point, args ...*Value) {
	p.mustBeLive("a block")
	to := p.Block()
	switch {
	case b.erased:
		panic("ir: cannot merge a block that was erased")
	case to == nil || to == b || b.Ancestor(to.ParentOp()) != nil:
		panic("ir: a block must be merged into another block")
	case b.HasPredecessors():
		panic("ir: cannot merge a block that '" + b.uses.First().Owner().Name() + "' branches to")
	case len(args) != len(b.args):
		panic(fmt.Sprintf("ir: the block has %d arguments, but got %d replacements", len(b.args), len(args)))
	}
	for i, v := range args {
		if b.args[i].HasUses() {
			mustBeLive(v, "replace a block argument")
		}
	}
	for i, v := range args {
		if b.args[i].HasUses() {
			b.args[i].ReplaceAllUses(v)
		}
	}
	for op := b.first; op != nil; op = b.first {
		b.unlink(op)
		to.link(op, p.before)
	}
	if b.parent != nil {
		b.parent.unlink(b)
	}
	b.erased = true
}
