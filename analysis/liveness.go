package analysis

import (
	"iter"
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// Liveness says where values may still be used. A use inside an op counts as a
// use by that op too. A value's range is worked out when it is first asked about.
// The zero value is ready to use, and is not safe for concurrent use.
type Liveness struct {
	ranges  map[*ir.Value]*liveRange
	regions map[*ir.Region]*liveSets
}

type liveRange struct {
	in, out map[*ir.Block]bool
	last    map[*ir.Block]*ir.Operation
}

type liveSets struct{ in, out map[*ir.Block][]*ir.Value }

func (l *Liveness) rangeOf(v *ir.Value) *liveRange {
	if r := l.ranges[v]; r != nil {
		return r
	}
	r := &liveRange{map[*ir.Block]bool{}, map[*ir.Block]bool{}, map[*ir.Block]*ir.Operation{}}
	var work []*ir.Block
	need := func(b *ir.Block) {
		if b != v.Block() && !r.in[b] {
			r.in[b], work = true, append(work, b)
		}
	}
	for user := range v.Users() {
		for op := user; op != nil && op.Block() != nil; op = op.ParentOp() {
			b := op.Block()
			if last := r.last[b]; last == nil || last.IsBefore(op) {
				r.last[b] = op
			}
			if need(b); b.Parent() == v.Region() {
				break
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for before := range work[0].Predecessors() {
			r.out[before] = true
			need(before)
		}
	}
	if l.ranges == nil {
		l.ranges = map[*ir.Value]*liveRange{}
	}
	l.ranges[v] = r
	return r
}

// IsLiveIn reports whether v comes from outside b, and may be used in it or in a
// block that it leads to.
func (l *Liveness) IsLiveIn(v *ir.Value, b *ir.Block) bool { return l.rangeOf(v).in[b] }

// IsLiveOut reports whether v is live into a successor of b.
func (l *Liveness) IsLiveOut(v *ir.Value, b *ir.Block) bool { return l.rangeOf(v).out[b] }

// IsDeadAfter reports whether nothing in op's region can use v once op has run.
// It does not ask whether the region runs again, or what follows it.
func (l *Liveness) IsDeadAfter(v *ir.Value, op *ir.Operation) bool {
	r, b := l.rangeOf(v), op.Block()
	return !r.out[b] && (r.last[b] == nil || !op.IsBefore(r.last[b]))
}

// LiveIn ranges over the values that are live into b, in the order of their
// first uses in its region.
func (l *Liveness) LiveIn(b *ir.Block) iter.Seq[*ir.Value] {
	return slices.Values(l.setsOf(b.Parent()).in[b])
}

// LiveOut is like [Liveness.LiveIn], for the values that are live out of b.
func (l *Liveness) LiveOut(b *ir.Block) iter.Seq[*ir.Value] {
	return slices.Values(l.setsOf(b.Parent()).out[b])
}

func (l *Liveness) setsOf(region *ir.Region) *liveSets {
	if s := l.regions[region]; s != nil {
		return s
	}
	s := &liveSets{map[*ir.Block][]*ir.Value{}, map[*ir.Block][]*ir.Value{}}
	seen := map[*ir.Value]bool{}
	for top := range region.Ops() {
		for op := range ir.Preorder(top) {
			for v := range op.Operands() {
				if !seen[v] && v.Region().Contains(region) {
					seen[v] = true
					s.add(v, l.rangeOf(v), region)
				}
			}
		}
	}
	if l.regions == nil {
		l.regions = map[*ir.Region]*liveSets{}
	}
	l.regions[region] = s
	return s
}

func (s *liveSets) add(v *ir.Value, r *liveRange, region *ir.Region) {
	// A value from above may be live in many other regions, so go by the smaller side.
	blocks := region.Blocks()
	if v.Region() == region {
		blocks = func(yield func(*ir.Block) bool) {
			for b := range r.in {
				if b.Parent() == region && !yield(b) {
					return
				}
			}
			yield(v.Block())
		}
	}
	for b := range blocks {
		if r.in[b] {
			s.in[b] = append(s.in[b], v)
		}
		if r.out[b] {
			s.out[b] = append(s.out[b], v)
		}
	}
}
