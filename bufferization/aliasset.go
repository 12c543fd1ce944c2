package bufferization

import (
	"cmp"
	"math"
	"slices"
)

// An aliasSet is the tensors that may share a buffer, with all that happens to it.
// No write in a set clobbers a read in it, so joining two needs a look only at the
// pairs that span them, and of those only at the ones that overlap in the program.
type aliasSet struct {
	joined  *aliasSet // the set that took this one in
	members []*valueNode
	size    int        // of all its lists together
	reads   *intervals // by the stretches in which a write would harm them
	writes  *intervals // those in place, by where they are

	isRead   bool
	readOnly *valueNode
	shared   *useNode // a write by one of many threads
}

var everywhere = span{math.MinInt32, math.MaxInt32}

func (a *Analysis) setOf(v *valueNode) *aliasSet {
	if v.set == nil {
		v.set = a.newSet(v)
	}
	for s := v.set; s.joined != nil; s = s.joined {
		v.set = s.joined
	}
	return v.set
}

func (a *Analysis) newSet(v *valueNode) *aliasSet {
	s := &a.memory.sets.take(1)[0]
	s.members, s.size = v.alone(), 1
	if m := v.model(); m == nil || m.ReadOnly != nil && m.ReadOnly(a, v.value) {
		s.readOnly = v
	}
	for _, u := range v.uses {
		if a.reads(u) || a.passesOn(u) {
			s.isRead = true
			a.windows(u, func(window span) { s.reads, s.size = s.reads.union(a.newInterval(window, u)), s.size+1 })
		}
	}
	return s
}

func (s *aliasSet) take(other *aliasSet) {
	other.joined, s.members, s.size = s, append(s.members, other.members...), s.size+other.size
	s.reads, s.writes = s.reads.union(other.reads), s.writes.union(other.writes)
	s.isRead, s.readOnly, s.shared = s.isRead || other.isRead, cmp.Or(s.readOnly, other.readOnly), cmp.Or(s.shared, other.shared)
	other.members, other.reads, other.writes = nil, nil, nil
}

// setsOf returns the sets that would be joined if u worked in place, the largest
// first, and then one for u's write. They hold until the next call.
func (a *Analysis) setsOf(u *useNode) []*aliasSet {
	sets := a.sets[:0]
	sets = append(sets, a.setOf(u.value))
	for _, alias := range a.aliases(u) {
		if s := a.setOf(a.valueOf(alias.Value)); !slices.Contains(sets, s) {
			sets = append(sets, s)
		}
	}
	slices.SortStableFunc(sets, func(x, y *aliasSet) int { return y.size - x.size })
	a.write = a.writeOf(u)
	sets = append(sets, &a.write)
	a.sets = sets
	return sets
}

// writeOf returns a set of no tensors that has just u's write, if it is one.
func (a *Analysis) writeOf(u *useNode) (s aliasSet) {
	if a.writes(u) {
		if s.writes, s.size = a.newInterval(u.op.span, u), 1; a.isShared(u) {
			s.shared = u
		}
	}
	return s
}

func (a *Analysis) join(u *useNode, sets []*aliasSet) {
	u.inPlace = true
	for _, s := range sets[1:] {
		sets[0].take(s)
	}
}

// conflictOf returns what would go wrong if the sets, the largest first, were one.
func (a *Analysis) conflictOf(sets []*aliasSet) *conflict {
	var all aliasSet
	for _, s := range sets {
		all.isRead, all.writes = all.isRead || s.isRead, cmp.Or(s.writes, all.writes)
		all.readOnly, all.shared = cmp.Or(all.readOnly, s.readOnly), cmp.Or(all.shared, s.shared)
	}
	switch {
	case all.writes == nil:
		return nil
	case all.readOnly != nil:
		return &conflict{cause: a.whyReadOnly(all.readOnly), write: all.writes.use, value: all.readOnly}
	case all.shared != nil && all.isRead:
		return &conflict{cause: SharedByThreads, write: all.shared}
	}
	for i, small := range sets {
		if a.plain {
			if c := a.conflictBetween(small, small); c != nil {
				return c
			}
		}
		for _, large := range sets[:i] {
			if c := a.conflictBetween(small, large); c != nil {
				return c
			}
		}
	}
	return nil
}

func (a *Analysis) conflictBetween(small, large *aliasSet) (found *conflict) {
	try := func(write, read *useNode) bool {
		if a.ctx.Err() != nil { // any answer will do, and decide returns the error
			found = &conflict{cause: Unanalyzed, write: write}
		} else if def := a.clobbers(write, read); def != nil {
			found = &conflict{cause: Clobber, write: write, read: read, value: def}
		}
		return found != nil
	}
	near := func(t *intervals) span {
		if a.plain {
			return everywhere
		}
		return t.span
	}
	_ = large.reads != nil && small.writes.any(everywhere, func(w *intervals) bool {
		return large.reads.any(near(w), func(r *intervals) bool { return try(w.use, r.use) })
	}) || large.writes != nil && small.reads.any(everywhere, func(r *intervals) bool {
		return large.writes.any(near(r), func(w *intervals) bool { return try(w.use, r.use) })
	})
	return found
}
