package analysis

import (
	"context"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// Dense is a forward data-flow analysis that finds a state of type S before and
// after each op, such as what memory holds. It carries states along branches, and
// into and out of the regions of a [dialect.RegionBranch]. Each function is analysed
// by itself. States are shared, so the functions here must not change those that
// they are given. All but Widen are required.
type Dense[S any] struct {
	_ [0]func()
	// Unknown returns the state at the start of a region that may be entered in
	// any way: a function's body, or a region of an op that Transfer is given.
	Unknown func(r *ir.Region) S
	// Join returns a state that covers both a and b.
	Join func(a, b S) S
	// Equal reports whether two states say the same.
	Equal func(a, b S) bool
	// Widen is as in [Forward], and is used where a loop comes round.
	Widen func(old, joined S) S
	// Transfer returns the state after op. It is given calls too, and ops with regions
	// that are not followed because they run in parallel or in an unknown way.
	Transfer func(op *ir.Operation, before S) S
}

// States is the outcome of a [Dense] analysis.
type States[S any] struct {
	before, after map[*ir.Operation]S
}

// Before returns the state as op starts. There is none if nothing leads there.
func (s *States[S]) Before(op *ir.Operation) (state S, ok bool) {
	state, ok = s.before[op]
	return state, ok
}

// After returns the state once op has run. There is none if it never ends.
func (s *States[S]) After(op *ir.Operation) (state S, ok bool) {
	state, ok = s.after[op]
	return state, ok
}

// Run analyses what root holds. It fails as [Forward.Run] does.
func (a Dense[S]) Run(ctx context.Context, root *ir.Operation) (*States[S], error) {
	if a.Unknown == nil || a.Join == nil || a.Equal == nil || a.Transfer == nil {
		return nil, root.Errorf("cannot be analysed: a Dense analysis needs Unknown, Join, Equal and Transfer")
	}
	s := &denseSolver[S]{Dense: a, changes: map[*ir.Operation]int{}}
	s.before, s.after = map[*ir.Operation]S{}, map[*ir.Operation]S{}
	s.settle(ctx, root)
	if s.err != nil {
		return nil, s.err
	}
	return &States[S]{s.before, s.after}, nil
}

type denseSolver[S any] struct {
	Dense[S]
	States[S]
	order   blockOrder
	changes map[*ir.Operation]int
	again   bool // a loop has brought something new
	err     error
}

// settle solves the regions of op, which depend on nothing outside them.
func (s *denseSolver[S]) settle(ctx context.Context, op *ir.Operation) {
	outer := s.again
	for i := range op.NumRegions() {
		r := op.Region(i)
		if r.IsEmpty() {
			continue
		}
		s.merge(s.before, r.Entry().First(), s.Unknown(r), false)
		for s.again = true; s.again && s.err == nil; {
			s.again = false
			s.sweep(ctx, r, nil)
		}
	}
	s.again = outer
}

func (s *denseSolver[S]) merge(states map[*ir.Operation]S, op *ir.Operation, state S, back bool) {
	if op == nil {
		return
	}
	if old, ok := states[op]; ok {
		if state = s.Join(old, state); s.Equal(old, state) {
			return
		}
		if back {
			if s.changes[op]++; s.changes[op] > maxChanges {
				s.err = op.Errorf("has a state that changed %d times: set Widen, or make Join settle", maxChanges)
			} else if s.Widen != nil && s.changes[op] > grace {
				state = s.Widen(old, state)
			}
		}
	}
	states[op], s.again = state, s.again || back
}

func (s *denseSolver[S]) follow(owner *ir.Operation, branch dialect.RegionBranch, from *ir.Region, state S) {
	for _, e := range branch.Edges(from) {
		if e.To == nil || e.To.IsEmpty() {
			s.merge(s.after, owner, state, false)
		} else {
			s.merge(s.before, e.To.Entry().First(), state, repeats(from, e.To))
		}
	}
}

// sweep goes once through r, whose op is outer if that is followed.
func (s *denseSolver[S]) sweep(ctx context.Context, r *ir.Region, outer dialect.RegionBranch) {
	for _, b := range s.order.of(r) {
		state, live := s.before[b.First()]
		for op := b.First(); live && op != nil; op = op.Next() {
			if s.err == nil {
				s.err = ctx.Err()
			}
			if s.err != nil {
				return
			}
			s.before[op] = state
			if branch, ok := ir.Interface[dialect.RegionBranch](op); ok && !op.Has(dialect.ParallelRegions) {
				s.follow(op, branch, nil, state)
				for i := range op.NumRegions() {
					s.sweep(ctx, op.Region(i), branch)
				}
				state, live = s.after[op]
				continue
			}
			if _, seen := s.after[op]; !seen {
				s.settle(ctx, op)
			}
			state = s.Transfer(op, state)
			s.after[op] = state
		}
		last := b.Last()
		if !live {
			continue
		}
		for i := range last.NumSuccessors() {
			s.merge(s.before, last.Successor(i).First(), state, s.order.goesBack(b, last.Successor(i)))
		}
		if last.NumSuccessors() == 0 && outer != nil {
			s.follow(r.ParentOp(), outer, r, state)
		}
	}
}
