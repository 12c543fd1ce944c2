package bufferization

// An intervals is a set of operands, each with a stretch of the program, that
// finds those that overlap a given one. It is a treap, ordered by where they start.
type intervals struct {
	span        span
	reach       int32 // the furthest end in the subtree
	rank        uint32
	use         *useNode
	left, right *intervals
}

func (a *Analysis) newInterval(s span, use *useNode) *intervals {
	rank := uint32(s.lo)*0x9E3779B1 ^ uint32(use.op.span.lo)*0x85EBCA6B + uint32(use.use.Index())*0x27D4EB2F
	rank = (rank ^ rank>>15) * 0x2C1B3C6D
	t := &a.memory.intervals.take(1)[0]
	*t = intervals{span: s, reach: s.hi, rank: rank ^ rank>>13, use: use}
	return t
}

func (t *intervals) update() *intervals {
	t.reach = t.span.hi
	for _, child := range [...]*intervals{t.left, t.right} {
		if child != nil {
			t.reach = max(t.reach, child.reach)
		}
	}
	return t
}

func (t *intervals) precedes(other *intervals) bool {
	return t.span.lo < other.span.lo || t.span.lo == other.span.lo && t.use.op.span.lo < other.use.op.span.lo
}

// split divides t into what comes before at, and the rest.
func (t *intervals) split(at *intervals) (before, after *intervals) {
	switch {
	case t == nil:
		return nil, nil
	case t.precedes(at):
		t.right, after = t.right.split(at)
		return t.update(), after
	}
	before, t.left = t.left.split(at)
	return before, t.update()
}

// union takes both sets apart. Its cost is in the size of the smaller.
func (t *intervals) union(other *intervals) *intervals {
	if t == nil || other != nil && t.rank < other.rank {
		t, other = other, t
	}
	if other == nil {
		return t
	}
	before, after := other.split(t)
	t.left, t.right = t.left.union(before), t.right.union(after)
	return t.update()
}

// any reports whether one of the entries that overlap s passes test.
func (t *intervals) any(s span, test func(*intervals) bool) bool {
	for ; t != nil && t.reach >= s.lo; t = t.right {
		if t.left.any(s, test) {
			return true
		}
		if t.span.lo > s.hi {
			return false
		}
		if t.span.hi >= s.lo && test(t) {
			return true
		}
	}
	return false
}
