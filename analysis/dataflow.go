package analysis

import (
	"context"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/ptrmap"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Forward is a sparse data-flow analysis that finds a fact of type T for each
// value. It carries facts along branches, into and out of regions, and through
// calls, and leaves out code that cannot run. Its user says only what ordinary
// ops do.
type Forward[T comparable] struct {
	_ [0]func()
	// Unknown returns the fact that holds of a value that may be anything, such
	// as an argument of a public function. If it is nil, that is the zero T.
	Unknown func(v *ir.Value) T
	// Join returns a fact that covers both a and b. Repeated joins must soon
	// stop changing a value's fact. If it is nil, unequal facts give Unknown.
	Join func(a, b T) T
	// Transfer sets the facts of op's results, which start as Unknown, from those
	// that it asks for. It runs once all operands have facts, and again when they change.
	Transfer func(op *ir.Operation, fact func(*ir.Value) T, results []T)
	// Constant, if set, returns the constant that a fact implies, or nil. That
	// decides which way branches go. Without it, only constant ops do.
	Constant func(fact T) types.Attribute
}

// Facts is the outcome of a [Forward] analysis.
type Facts[T comparable] struct {
	values    ptrmap.Table[ir.Value, T]
	reachable ptrmap.Table[ir.Block, bool]
}

// Of returns the fact of v. There is none for a value that is never computed.
func (f *Facts[T]) Of(v *ir.Value) (fact T, ok bool) {
	fact, ok = f.values.Lookup(v)
	return fact, ok
}

// IsReachable reports whether b may run.
func (f *Facts[T]) IsReachable(b *ir.Block) bool { return f.reachable.Get(b) }

// maxChanges bounds how often one fact may change, so that a Join without a top
// is an error and not a hang.
const maxChanges = 10_000

// Run analyses what root holds. It fails if ctx is cancelled, or if a fact has
// changed 10,000 times.
func (a Forward[T]) Run(ctx context.Context, root *ir.Operation) (*Facts[T], error) {
	s := &solver[T]{
		Forward: a, root: root, graph: NewCallGraph(root),
		facts:     new(Facts[T]),
		watchers:  map[*ir.Value][]*ir.Operation{},
		watching:  map[watch]bool{},
		functions: map[*ir.Operation]*summary[T]{},
	}
	if s.Unknown == nil {
		s.Unknown = func(*ir.Value) (zero T) { return zero }
	}
	s.ask = s.answer
	s.findEscapes()
	s.enterAll(root)
	for n := 0; len(s.queue) > 0 && s.err == nil; n++ {
		s.current, s.queue = s.queue[0], s.queue[1:]
		s.idle.Set(s.current, true)
		s.visit(s.current)
		if n%1024 == 0 && s.err == nil {
			s.err = ctx.Err()
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return s.facts, nil
}

type solver[T comparable] struct {
	Forward[T]
	root, current *ir.Operation
	graph         *CallGraph
	facts         *Facts[T]
	queue         []*ir.Operation
	idle          ptrmap.Table[ir.Operation, bool] // reachable, and not in the queue
	changes       ptrmap.Table[ir.Value, int]
	watchers      map[*ir.Value][]*ir.Operation // ops that asked about a value that they do not use
	watching      map[watch]bool
	functions     map[*ir.Operation]*summary[T]
	ask           func(*ir.Value) T
	results       []T
	err           error
}

type watch struct {
	op    *ir.Operation
	value *ir.Value
}

func (s *solver[T]) wake(op *ir.Operation) {
	if s.idle.Set(op, false) {
		s.queue = append(s.queue, op)
	}
}

func (s *solver[T]) join(v *ir.Value, a, b T) T {
	switch {
	case a == b:
		return a
	case s.Join == nil:
		return s.Unknown(v)
	}
	return s.Join(a, b)
}

// learn widens the fact of v to cover another.
func (s *solver[T]) learn(v *ir.Value, fact T) {
	if old, ok := s.facts.values.Lookup(v); ok {
		if fact = s.join(v, old, fact); fact == old {
			return
		}
		if s.changes.Set(v, s.changes.Get(v)+1) >= maxChanges {
			s.err = ir.Errorf(v.Loc(), "the fact of this value has changed %d times and is now %v: Join must reach a fact that covers all", maxChanges, fact)
		}
	}
	s.facts.values.Set(v, fact)
	for use := v.FirstUse(); use != nil; use = use.NextUse() {
		s.wake(use.Owner())
	}
	for _, op := range s.watchers[v] {
		s.wake(op)
	}
}

func (s *solver[T]) giveUp(values ir.Range) {
	for v := range values.Values() {
		s.learn(v, s.Unknown(v))
	}
}

// known returns the fact of v, which for a value from outside root is Unknown.
func (s *solver[T]) known(v *ir.Value) (T, bool) {
	fact, ok := s.facts.values.Lookup(v)
	if !ok && !s.root.Contains(v.Region().ParentOp()) {
		return s.Unknown(v), true
	}
	return fact, ok
}

func (s *solver[T]) pass(from, to ir.Range) {
	if from.Len() != to.Len() {
		s.giveUp(to)
		return
	}
	for i, v := range from.All() {
		if fact, ok := s.known(v); ok {
			s.learn(to.At(i), fact)
		}
	}
}

func (s *solver[T]) ready(op *ir.Operation) bool {
	for i := range op.NumOperands() {
		if _, ok := s.known(op.Operand(i)); !ok {
			return false
		}
	}
	return true
}

// answer is the function through which Transfer reads facts.
func (s *solver[T]) answer(v *ir.Value) T {
	const few = 8 // past these, watching an operand is cheaper than finding it
	used := false
	for i := range min(few, s.current.NumOperands()) {
		used = used || s.current.Operand(i) == v
	}
	if w := (watch{s.current, v}); !used && !s.watching[w] {
		s.watching[w], s.watchers[v] = true, append(s.watchers[v], s.current)
	}
	if fact, ok := s.facts.values.Lookup(v); ok {
		return fact
	}
	return s.Unknown(v)
}

func (s *solver[T]) transfer(op *ir.Operation) {
	if op.NumResults() == 0 || !s.ready(op) {
		return
	}
	s.results = s.results[:0]
	for i := range op.NumResults() {
		s.results = append(s.results, s.Unknown(op.Result(i)))
	}
	if s.Transfer != nil {
		s.Transfer(op, s.ask, s.results)
	}
	for i, fact := range s.results {
		s.learn(op.Result(i), fact)
	}
}

func (s *solver[T]) constants(op *ir.Operation) []types.Attribute {
	if s.Constant == nil {
		return dialect.AppendConstants(nil, op)
	}
	list := make([]types.Attribute, op.NumOperands())
	for i := range list {
		fact, _ := s.known(op.Operand(i))
		list[i] = s.Constant(fact)
	}
	return list
}
