package analysis

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// A summary is what the solver knows of a function.
type summary[T comparable] struct {
	escapes  bool // it may be called in ways that cannot be seen
	opaque   bool // it may end in a way that cannot be followed
	returns  bool
	changes  int
	returned []T
	calls    []*ir.Operation
	isCall   map[*ir.Operation]bool
}

// findEscapes says of each function whether it may be called in ways that cannot be seen.
func findEscapes(graph *CallGraph, root *ir.Operation) map[*ir.Operation]bool {
	escapes, hidden := map[*ir.Operation]bool{}, false
	for f := range graph.Functions() {
		_, named := ir.SymbolName(f)
		escapes[f] = !named || !IsHidden(f, root)
		hidden = hidden || !escapes[f]
	}
	if !hidden {
		return escapes
	}
	for op := range ir.Preorder(root) {
		if op.NumRegions() == 1 && ir.NearestSymbolScope(op) == nil {
			// There is no telling what the names in op refer to.
			for f := range escapes {
				escapes[f] = true
			}
			break
		}
		callee := graph.Callee(op)
		for ref := range ir.SymbolRefs(op) {
			target := graph.symbols.Resolve(op, ref)
			if _, isFunction := escapes[target]; isFunction && target != callee {
				escapes[target] = true
			}
		}
	}
	return escapes
}

func (s *solver[T]) reach(b *ir.Block) {
	if s.facts.reachable.Get(b) {
		return
	}
	s.facts.reachable.Set(b, true)
	for op := b.First(); op != nil; op = op.Next() {
		s.queue = append(s.queue, op)
	}
}

func (s *solver[T]) enterAll(op *ir.Operation) {
	for i := range op.NumRegions() {
		if entry := op.Region(i).Entry(); entry != nil {
			s.reach(entry)
			if op == s.root {
				s.giveUp(entry.ArgumentRange())
			} else if s.Argument == nil || s.ready(op) {
				s.produce(entry.ArgumentRange())
			}
		}
	}
}

func (s *solver[T]) visit(op *ir.Operation) {
	if branch, ok := ir.Interface[dialect.RegionBranch](op); ok {
		s.followEdges(op, op, branch, nil)
	} else if call, ok := ir.Interface[dialect.Call](op); ok {
		s.enterAll(op)
		s.call(op, call.CallArguments())
	} else {
		if f := s.functions[op]; f == nil || f.escapes {
			s.enterAll(op)
		}
		s.transfer(op)
	}
	switch parent := op.ParentOp(); {
	case op.NumSuccessors() > 0:
		s.branch(op)
	case op.Next() != nil:
	case s.functions[parent] != nil:
		s.leave(op, s.functions[parent])
	default:
		if branch, ok := ir.Interface[dialect.RegionBranch](parent); ok {
			s.followEdges(op, parent, branch, op.ParentRegion())
		}
	}
}

func (s *solver[T]) branch(op *ir.Operation) {
	branch, understood := ir.Interface[dialect.Branch](op)
	if understood && !s.ready(op) {
		return
	}
	var only *ir.Block
	if choice, ok := ir.Interface[dialect.ConstantBranch](op); ok {
		only = choice.TakenSuccessor(s.constants(op))
	}
	for i := range op.NumSuccessors() {
		to := op.Successor(i)
		if only != nil && to != only {
			continue
		}
		s.reach(to)
		var given ir.Range
		if understood {
			given = branch.SuccessorOperands(i)
		}
		var when condition
		if s.Assume != nil && given.Len() > 0 {
			when = branchCondition(op, to)
		}
		args := to.ArgumentRange()
		own := args.Len() - given.Len()
		s.giveUp(args.Sub(0, own))
		s.pass(given, args.From(own), when, s.Widen != nil && s.order.goesBack(op.Block(), to))
	}
}

// followEdges goes on from op, which is owner itself or ends its region from.
func (s *solver[T]) followEdges(op, owner *ir.Operation, branch dialect.RegionBranch, from *ir.Region) {
	if !s.ready(op) {
		return
	}
	var edges []dialect.Edge
	if choice, ok := ir.Interface[dialect.ConstantRegionBranch](op); ok {
		edges = choice.TakenEdges(s.constants(op))
	} else {
		edges = branch.Edges(from)
	}
	for _, e := range edges {
		all := owner.ResultRange()
		if e.To != nil {
			if e.To.IsEmpty() {
				continue
			}
			s.reach(e.To.Entry())
			all = e.To.Entry().ArgumentRange()
		}
		first := 0
		if e.Inputs.Len() > 0 {
			first = e.Inputs.At(0).Index()
		}
		for _, own := range [...]ir.Range{all.Sub(0, first), all.From(first + e.Inputs.Len())} {
			if e.To == nil || owner == s.root {
				s.giveUp(own)
			} else {
				s.produce(own)
			}
		}
		var when condition
		if s.Assume != nil && e.Inputs.Len() > 0 {
			when = edgeCondition(op, e.To)
		}
		if from == nil {
			s.pass(branch.EntryOperands(e.To), e.Inputs, when, false)
		} else {
			given, _ := dialect.Forwarded(op, e.To)
			s.pass(given, e.Inputs, when, repeats(from, e.To))
		}
	}
}

func (s *solver[T]) call(op *ir.Operation, args ir.Range) {
	callee := s.graph.Callee(op)
	f := s.functions[callee]
	if f == nil {
		s.giveUp(op.ResultRange())
		return
	}
	if !f.isCall[op] {
		if f.isCall == nil {
			f.isCall = map[*ir.Operation]bool{}
		}
		f.isCall[op], f.calls = true, append(f.calls, op)
	}
	entry := bodyOf(callee).Entry()
	s.reach(entry)
	s.pass(args, entry.ArgumentRange(), condition{}, false)
	if f.opaque || f.returns && len(f.returned) != op.NumResults() {
		s.giveUp(op.ResultRange())
		return
	}
	for i, fact := range f.returned {
		s.learn(op.Result(i), fact, false)
	}
}

// leave joins what op returns into the summary, so that the work is in the sum
// of calls and returns, not in their product.
func (s *solver[T]) leave(op *ir.Operation, f *summary[T]) {
	changed := false
	switch {
	case !op.Has(dialect.ReturnLike) || f.returns && len(f.returned) != op.NumOperands():
		changed, f.opaque = !f.opaque, true
	case s.ready(op):
		for i, v := range op.OperandRange().All() {
			fact, _ := s.handed(v, condition{})
			if !f.returns {
				f.returned, changed = append(f.returned, fact), true
			} else if fact = s.join(v, f.returned[i], fact); fact != f.returned[i] {
				if s.Widen != nil && f.changes >= patience {
					fact = s.Widen(v, f.returned[i], fact)
				}
				f.returned[i], changed = fact, true
			}
		}
		f.returns = true
	}
	if changed {
		f.changes++
		for _, call := range f.calls {
			s.wake(call)
		}
	}
}
