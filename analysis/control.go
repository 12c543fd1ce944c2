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
	returned []T
	calls    []*ir.Operation
	isCall   map[*ir.Operation]bool
}

func (s *solver[T]) findEscapes() {
	hidden := false
	for f := range s.graph.Functions() {
		_, named := ir.SymbolName(f)
		s.functions[f] = &summary[T]{escapes: !named || !IsHidden(f, s.root)}
		hidden = hidden || !s.functions[f].escapes
	}
	if !hidden {
		return
	}
	for op := range ir.Preorder(s.root) {
		if op.NumRegions() == 1 && ir.NearestSymbolScope(op) == nil {
			// There is no telling what the names in op refer to.
			for _, f := range s.functions {
				f.escapes = true
			}
			return
		}
		callee := s.graph.Callee(op)
		for ref := range ir.SymbolRefs(op) {
			if target := s.graph.symbols.Resolve(op, ref); target != callee && s.functions[target] != nil {
				s.functions[target].escapes = true
			}
		}
	}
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
			s.giveUp(entry.ArgumentRange())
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
		var passed ir.Range
		if understood {
			passed = branch.SuccessorOperands(i)
		}
		args := to.ArgumentRange()
		produced := args.Len() - passed.Len()
		s.giveUp(args.Sub(0, produced))
		s.pass(passed, args.From(produced))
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
		s.giveUp(all.Sub(0, first))
		s.giveUp(all.From(first + e.Inputs.Len()))
		if from == nil {
			s.pass(branch.EntryOperands(e.To), e.Inputs)
		} else {
			passed, _ := dialect.Forwarded(op, e.To)
			s.pass(passed, e.Inputs)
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
	s.pass(args, entry.ArgumentRange())
	if f.opaque || f.returns && len(f.returned) != op.NumResults() {
		s.giveUp(op.ResultRange())
		return
	}
	for i, fact := range f.returned {
		s.learn(op.Result(i), fact)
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
			fact, _ := s.known(v)
			if !f.returns {
				f.returned, changed = append(f.returned, fact), true
			} else if fact = s.join(v, f.returned[i], fact); fact != f.returned[i] {
				f.returned[i], changed = fact, true
			}
		}
		f.returns = true
	}
	if changed {
		for _, call := range f.calls {
			s.wake(call)
		}
	}
}
