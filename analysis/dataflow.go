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
	// stop changing a value's fact, unless Widen is set. If it is nil, unequal
	// facts give Unknown.
	Join func(a, b T) T
	// Transfer sets the facts of op's results, which start as Unknown, from those
	// that it asks for. It runs once all operands have facts, and again when they change.
	Transfer func(op *ir.Operation, fact func(*ir.Value) T, results []T)
	// Constant, if set, returns the constant that a fact implies, or nil. That
	// decides which way branches go. Without it, only constant ops do.
	Constant func(fact T) types.Attribute
	// Widen, if set, makes loops settle. When the fact of v keeps growing, from
	// old to joined, it returns one that covers joined and leaps ahead, so that a
	// few leaps cover all. Afterwards the solver narrows: it works the facts out
	// again a few times, which wins back the bounds that conditions give.
	Widen func(v *ir.Value, old, joined T) T
	// Assume, if set, sharpens the fact of v where control has gone the way that
	// it only goes if the i1 condition is as holds says. It returns fact if the
	// condition says nothing of v. The facts of other values come from of.
	Assume func(v *ir.Value, fact T, condition *ir.Value, holds bool, of func(*ir.Value) T) T
	// Argument, if set, takes the place of Unknown for an argument that a region's
	// op makes itself, such as a counter of a [dialect.CountedLoop].
	Argument func(arg *ir.Value, fact func(*ir.Value) T) T
}

// Facts is the outcome of a [Forward] analysis.
type Facts[T comparable] struct {
	values    ptrmap.Table[ir.Value, T]
	reachable ptrmap.Table[ir.Block, bool]
	guards    *guards
	assume    func(*ir.Value, T, *ir.Value, bool, func(*ir.Value) T) T
	unknown   func(*ir.Value) T
}

// At is like [Facts.Of], but adds what the branches that lead to op say of v,
// through [Forward.Assume].
func (f *Facts[T]) At(v *ir.Value, op *ir.Operation) (fact T, ok bool) {
	if fact, ok = f.values.Lookup(v); ok && f.guards.at(v, op.Block()) != nil {
		fact = f.sharpen(v, fact, op.Block(), f.orUnknown, true)
	}
	return fact, ok
}

func (f *Facts[T]) orUnknown(v *ir.Value) T {
	if fact, ok := f.values.Lookup(v); ok {
		return fact
	}
	return f.unknown(v)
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

// A fact is widened after this many changes: where a loop comes round, and anywhere.
const grace, patience = 2, 16

func unsettled(v *ir.Value, fact any) error {
	return ir.Errorf(v.Loc(), "the fact of this value has changed %d times and is now %v: "+
		"Join must reach a fact that covers all, or Widen must", maxChanges, fact)
}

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
	s.ask, s.plain = s.answer, s.watched
	s.facts.assume, s.facts.unknown = s.Assume, s.Unknown
	if s.Assume != nil {
		s.facts.guards = findGuards(ctx, root)
	}
	for f, escapes := range findEscapes(s.graph, root) {
		s.functions[f] = &summary[T]{escapes: escapes}
	}
	s.current = root
	s.enterAll(root)
	for ; len(s.wide.changed)+len(s.queue)+len(s.wide.queue) > 0 && s.err == nil; s.tick(ctx) {
		switch {
		case len(s.wide.changed) > 0:
			s.relay(s.wide.next())
			continue
		case len(s.queue) > 0:
			s.current, s.queue = s.queue[0], s.queue[1:]
		default:
			s.current, s.wide.queue = s.wide.queue[0], s.wide.queue[1:]
			s.steps = 0 // so that the context is asked
		}
		s.idle.Set(s.current, true)
		s.visit(s.current)
	}
	if s.widened && s.err == nil {
		s.narrow(ctx)
	}
	if s.err != nil {
		return nil, s.err
	}
	return s.facts, nil
}

type solver[T comparable] struct {
	Forward[T]
	root, current *ir.Operation
	around        *ir.Operation // the op whose argument is being worked out
	graph         *CallGraph
	facts         *Facts[T]
	queue         []*ir.Operation
	wide          wideOps
	idle          ptrmap.Table[ir.Operation, bool] // reachable, and not in the queue
	changes       ptrmap.Table[ir.Value, int]
	watchers      map[*ir.Value][]*ir.Operation // ops that asked about a value that they do not use
	watching      map[watch]bool
	functions     map[*ir.Operation]*summary[T]
	order         blockOrder
	sources       map[*ir.Value][]source // set while narrowing
	widened       bool
	steps         int
	ask, plain    func(*ir.Value) T
	results       []T
	err           error
}

type watch struct {
	op    *ir.Operation
	value *ir.Value
}

func (s *solver[T]) tick(ctx context.Context) {
	if s.steps%1024 == 0 && s.err == nil {
		s.err = ctx.Err()
	}
	s.steps++
}

func (s *solver[T]) wake(op *ir.Operation) {
	switch {
	case !s.idle.Set(op, false):
	case isWide(op):
		s.wide.queue = append(s.wide.queue, op)
	default:
		s.queue = append(s.queue, op)
	}
}

// relay hands the new fact of v on as wide ops have handed on its old one.
func (s *solver[T]) relay(v *ir.Value) {
	for _, r := range s.wide.routes[v] {
		s.current = r.op
		fact, _ := s.handed(v, r.when)
		s.learn(r.to, fact, r.back)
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

// learn makes the fact of v cover another, which may have come round a loop.
func (s *solver[T]) learn(v *ir.Value, fact T, back bool) {
	if s.noted(v, source{kind: settled}) {
		return
	}
	if old, ok := s.facts.values.Lookup(v); ok {
		if fact = s.join(v, old, fact); fact == old {
			return
		}
		n := s.changes.Set(v, s.changes.Get(v)+1)
		if s.Widen != nil && (n >= patience || back && n >= grace) {
			fact, s.widened = s.Widen(v, old, fact), true
		}
		if n >= maxChanges {
			s.err = unsettled(v, fact)
		}
	}
	s.facts.values.Set(v, fact)
	s.wide.touch(v)
	for use := v.FirstUse(); use != nil; use = use.NextUse() {
		s.wake(use.Owner())
	}
	for _, op := range s.watchers[v] {
		s.wake(op)
	}
}

func (s *solver[T]) giveUp(values ir.Range) {
	for v := range values.Values() {
		s.learn(v, s.Unknown(v), false)
	}
}

// produce gives facts to arguments that the op of their region makes.
func (s *solver[T]) produce(args ir.Range) {
	if s.Argument == nil {
		s.giveUp(args)
		return
	}
	for i := range args.Len() {
		if v := args.At(i); !s.noted(v, source{kind: produced}) {
			s.learn(v, s.argument(v), false)
		}
	}
}

// argument asks from where the op of v's region stands, so that no guard inside counts.
func (s *solver[T]) argument(v *ir.Value) T {
	s.around = v.Block().ParentOp()
	fact := s.Argument(v, s.ask)
	s.around = nil
	return fact
}

// known returns the fact of v, which for a value from outside root is Unknown.
func (s *solver[T]) known(v *ir.Value) (T, bool) {
	fact, ok := s.facts.values.Lookup(v)
	if !ok && !s.root.Contains(v.Region().ParentOp()) {
		return s.Unknown(v), true
	}
	return fact, ok
}

func (s *solver[T]) pass(from, to ir.Range, when condition, back bool) {
	if from.Len() != to.Len() {
		s.giveUp(to)
		return
	}
	subjects := when.subjects()
	for i := range from.Len() {
		v, c := from.At(i), when
		if !holds(subjects, v) {
			c = condition{}
		}
		if fact, ok := s.handed(v, c); ok && !s.noted(to.At(i), source{kind: passed, from: v, when: c}) {
			s.wide.add(route{s.current, v, to.At(i), c, back})
			s.learn(to.At(i), fact, back)
		}
	}
}

// handed returns the fact of v as the current op hands it on, which it does when a condition is met.
func (s *solver[T]) handed(v *ir.Value, when condition) (T, bool) {
	fact, ok := s.known(v)
	if ok && s.Assume != nil {
		if fact = s.facts.sharpen(v, fact, s.current.Block(), s.plain, true); when.value != nil {
			fact = s.Assume(v, fact, when.value, when.holds, s.ask)
		}
	}
	return fact, ok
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
	at := s.current
	if s.around != nil {
		at = s.around
	}
	return s.facts.sharpen(v, s.watched(v), at.Block(), s.plain, true)
}

// watched returns the fact of v, and has the current op visited again if it changes.
func (s *solver[T]) watched(v *ir.Value) T {
	const few = 8 // past these, watching an operand is cheaper than finding it
	used := false
	for i := range min(few, s.current.NumOperands()) {
		used = used || s.current.Operand(i) == v
	}
	if w := (watch{s.current, v}); !used && s.sources == nil && !s.watching[w] {
		s.watching[w], s.watchers[v] = true, append(s.watchers[v], s.current)
	}
	return s.facts.orUnknown(v)
}

func (s *solver[T]) transfer(op *ir.Operation) {
	if op.NumResults() == 0 || !s.ready(op) {
		return
	}
	if s.sources == nil {
		s.compute(op)
	}
	for i := range op.NumResults() {
		if !s.noted(op.Result(i), source{kind: transferred}) {
			s.learn(op.Result(i), s.results[i], false)
		}
	}
}

func (s *solver[T]) compute(op *ir.Operation) {
	s.results = s.results[:0]
	for i := range op.NumResults() {
		s.results = append(s.results, s.Unknown(op.Result(i)))
	}
	if s.Transfer != nil {
		s.Transfer(op, s.ask, s.results)
	}
}

func (s *solver[T]) constants(op *ir.Operation) []types.Attribute {
	if s.Constant == nil {
		return dialect.AppendConstants(nil, op)
	}
	list := make([]types.Attribute, op.NumOperands())
	for i := range list {
		fact, _ := s.handed(op.Operand(i), condition{})
		list[i] = s.Constant(fact)
	}
	return list
}
