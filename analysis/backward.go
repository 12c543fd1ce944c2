package analysis

import (
	"context"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// Backward is a sparse data-flow analysis that finds what the uses of each value
// ask of it, such as which of its bits matter. The zero T asks for nothing. It
// carries facts back along branches, out of and into regions, and through calls.
// All code is taken to run.
type Backward[T comparable] struct {
	_ [0]func()
	// Unknown returns the fact of a value that may be used in any way, such as
	// one that a public function returns or that decides a branch. It is required.
	Unknown func(v *ir.Value) T
	// Join returns a fact that covers both a and b. If it is nil, unequal facts
	// give Unknown. It is not given the zero T.
	Join func(a, b T) T
	// Widen is as in [Forward]. It is used once a fact has changed many times.
	Widen func(v *ir.Value, old, joined T) T
	// Transfer sets what op asks of each operand, which starts as Unknown, from
	// the facts of op's results. It runs again when those change.
	Transfer func(op *ir.Operation, results, operands []T)
}

// Run analyses what root holds, and returns a function that gives each value's
// fact. It fails as [Forward.Run] does.
func (a Backward[T]) Run(ctx context.Context, root *ir.Operation) (func(*ir.Value) T, error) {
	if a.Unknown == nil {
		return nil, root.Errorf("cannot be analysed: the Backward analysis has no Unknown")
	}
	g := newUseGraph(ctx, root)
	s := &backSolver[T]{Backward: a, facts: map[*useNode]T{}}
	for _, v := range g.escaping {
		s.learn(g.node(v), a.Unknown(v))
	}
	s.ops = g.ordinary
	var results, operands []T
	for s.err == nil && len(s.ops)+len(s.changed) > 0 {
		if s.err = ctx.Err(); len(s.changed) > 0 {
			n := s.changed[len(s.changed)-1]
			s.changed = s.changed[:len(s.changed)-1]
			for _, from := range n.from {
				s.learn(from, s.facts[n])
			}
			continue
		}
		// Last first, so that uses mostly come before definitions.
		op := s.ops[len(s.ops)-1]
		s.ops, op.idle = s.ops[:len(s.ops)-1], true
		results, operands = results[:0], operands[:0]
		for i := range op.op.NumResults() {
			results = append(results, s.facts[g.node(op.op.Result(i))])
		}
		for i := range op.op.NumOperands() {
			operands = append(operands, a.Unknown(op.op.Operand(i)))
		}
		if a.Transfer != nil {
			a.Transfer(op.op, results, operands)
		}
		for i, fact := range operands {
			s.learn(g.node(op.op.Operand(i)), fact)
		}
	}
	if s.err == nil {
		s.err = ctx.Err()
	}
	if s.err != nil {
		return nil, s.err
	}
	return func(v *ir.Value) T { return s.facts[g.nodes[v]] }, nil
}

type backSolver[T comparable] struct {
	Backward[T]
	facts   map[*useNode]T
	ops     []*useOp
	changed []*useNode
	err     error
}

func (s *backSolver[T]) learn(n *useNode, fact T) {
	var nothing T
	old := s.facts[n]
	switch {
	case fact == nothing || fact == old:
		return
	case old == nothing:
	case s.Join == nil:
		fact = s.Unknown(n.value)
	default:
		fact = s.Join(old, fact)
	}
	if fact == old {
		return
	}
	if n.changes++; n.changes > maxChanges {
		s.err = unsettled(n.value, fact)
	} else if n.changes > patience && s.Widen != nil {
		fact = s.Widen(n.value, old, fact)
	}
	s.facts[n], s.changed = fact, append(s.changed, n)
	if n.maker != nil && n.maker.idle {
		n.maker.idle, s.ops = false, append(s.ops, n.maker)
	}
}

// A useGraph says which values are handed on to which.
type useGraph struct {
	nodes    map[*ir.Value]*useNode
	returned map[*ir.Operation][]*useNode // between a function's returns and its calls
	handed   map[*ir.OpOperand]bool
	ordinary []*useOp
	escaping []*ir.Value
}

type useNode struct {
	value   *ir.Value
	from    []*useNode
	maker   *useOp
	changes int
}

type useOp struct {
	op   *ir.Operation
	idle bool
}

func newUseGraph(ctx context.Context, root *ir.Operation) *useGraph {
	g := &useGraph{
		nodes: map[*ir.Value]*useNode{}, returned: map[*ir.Operation][]*useNode{}, handed: map[*ir.OpOperand]bool{},
	}
	calls := NewCallGraph(root)
	escapes := findEscapes(calls, root)
	for op := range ir.Preorder(root) {
		if ctx.Err() != nil {
			break
		}
		if op == root {
			continue
		}
		if g.control(op, root, calls, escapes) {
			for i := range op.NumOperands() {
				if !g.handed[op.OpOperand(i)] {
					g.escaping = append(g.escaping, op.Operand(i))
				}
			}
			continue
		}
		maker := &useOp{op: op}
		g.ordinary = append(g.ordinary, maker)
		for i := range op.NumResults() {
			g.node(op.Result(i)).maker = maker
		}
	}
	return g
}

func (g *useGraph) node(v *ir.Value) *useNode {
	n := g.nodes[v]
	if n == nil {
		n = &useNode{value: v}
		g.nodes[v] = n
	}
	return n
}

func (g *useGraph) result(function *ir.Operation, i int, like *ir.Value) *useNode {
	if i == len(g.returned[function]) {
		g.returned[function] = append(g.returned[function], &useNode{value: like})
	}
	return g.returned[function][i]
}

func (g *useGraph) link(from, to ir.Range) {
	for i := range from.Len() {
		if from.Len() != to.Len() {
			g.escaping = append(g.escaping, from.At(i))
			continue
		}
		n := g.node(to.At(i))
		n.from, g.handed[from.Use(i)] = append(n.from, g.node(from.At(i))), true
	}
}

// control links what op hands on, and reports whether it is an op that does.
func (g *useGraph) control(op, root *ir.Operation, calls *CallGraph, escapes map[*ir.Operation]bool) bool {
	parent := op.ParentOp()
	if branch, ok := ir.Interface[dialect.RegionBranch](op); ok {
		for _, e := range branch.Edges(nil) {
			g.link(branch.EntryOperands(e.To), e.Inputs)
		}
		return true
	}
	if branch, ok := ir.Interface[dialect.Branch](op); ok {
		for i := range op.NumSuccessors() {
			from, args := branch.SuccessorOperands(i), op.Successor(i).ArgumentRange()
			g.link(from, args.From(args.Len()-from.Len()))
		}
		return true
	}
	if call, ok := ir.Interface[dialect.Call](op); ok && calls.Callee(op) != nil {
		callee := calls.Callee(op)
		g.link(call.CallArguments(), bodyOf(callee).Entry().ArgumentRange())
		for i := range op.NumResults() {
			n := g.node(op.Result(i))
			n.from = append(n.from, g.result(callee, i, n.value))
		}
		return true
	}
	if op.Next() != nil || op.NumSuccessors() > 0 {
		return false
	}
	if escaping, isFunction := escapes[parent]; isFunction && op.Has(dialect.ReturnLike) {
		for i := range op.NumOperands() {
			n := g.result(parent, i, op.Operand(i))
			n.from, g.handed[op.OpOperand(i)] = append(n.from, g.node(op.Operand(i))), !escaping
		}
		return true
	}
	branch, ok := ir.Interface[dialect.RegionBranch](parent)
	if !ok {
		return false
	}
	for _, e := range branch.Edges(op.ParentRegion()) {
		from, leaves := dialect.Forwarded(op, e.To)
		if !leaves {
			return false
		}
		if e.To == nil && parent == root {
			e.Inputs = ir.Range{} // their uses are out of sight
		}
		g.link(from, e.Inputs)
	}
	return true
}
