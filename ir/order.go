package ir

// Each op holds a number that increases along its block. The numbers are kept
// valid by every edit, so that comparing two ops only reads.
const (
	appendGap = 1 << 32
	insertGap = 1 << 16 // small, since builders insert many ops in a row at one place
)

// IsBefore reports whether op comes before other, in constant time. It panics
// unless they are in the same block.
//
//go:noinline
func (op *Operation) IsBefore(other *Operation) bool {
	if op.Block() == nil || op.block != other.block {
		panic("ir: '" + op.Name() + "' and '" + other.Name() + "' are not in one block")
	}
	return op.order < other.order
}

// link puts op, which is in no block, before an op of b, or at the end.
func (b *Block) link(op, before *Operation) {
	op.block, op.next = b, before
	if before == nil {
		op.prev, b.last = b.last, op
	} else {
		op.prev, before.prev = before.prev, op
	}
	var low uint64
	if op.prev == nil {
		b.first = op
	} else {
		op.prev.next, low = op, op.prev.order
	}
	b.numOps++
	switch {
	case low > 1<<63:
		spread(b.first, nil, 0, 1<<62/uint64(b.numOps))
	case before == nil:
		op.order = low + appendGap
	case before.order-low > 1:
		op.order = low + min((before.order-low)/2, insertGap)
	default:
		makeRoom(op, low)
	}
}

// makeRoom renumbers the shortest run from op whose span exceeds the square of
// its length, which costs O(log n) an insertion, amortised.
func makeRoom(op *Operation, low uint64) {
	n := uint64(2)
	for end := op.next; end != nil; end, n = end.next, n+1 {
		if span := end.order - low; span > n*n {
			spread(op, end, low, span/n)
			return
		}
	}
	spread(op, nil, low, appendGap)
}

func spread(op, end *Operation, low, gap uint64) {
	for ; op != end; op = op.next {
		low += gap
		op.order = low
	}
}

// unlink leaves op.next, so that a loop over the block can go on.
func (b *Block) unlink(op *Operation) {
	if op.prev == nil {
		b.first = op.next
	} else {
		op.prev.next = op.next
	}
	if op.next == nil {
		b.last = op.prev
	} else {
		op.next.prev = op.prev
	}
	op.block, op.prev = nil, nil
	b.numOps--
}
