package analysis

import (
	"iter"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// A CallGraph says which functions call which. A function is a
// [dialect.Callable] op that has a body.
type CallGraph struct {
	symbols ir.Symbols
	order   []*ir.Operation
	nodes   map[*ir.Operation]*callNode
	edges   map[[2]*ir.Operation]bool
}

type callNode struct {
	callees, callers, nested []*ir.Operation
	callsUnknown             bool
}

// NewCallGraph returns the graph of the functions in root, root included.
func NewCallGraph(root *ir.Operation) *CallGraph {
	g := &CallGraph{nodes: map[*ir.Operation]*callNode{}, edges: map[[2]*ir.Operation]bool{}}
	var calls []*ir.Operation
	for op := range ir.Preorder(root) {
		if _, ok := ir.Interface[dialect.Call](op); ok {
			calls = append(calls, op)
		}
		if bodyOf(op) == nil {
			continue
		}
		if outer := g.nodes[g.Enclosing(op)]; outer != nil {
			outer.nested = append(outer.nested, op)
		}
		g.nodes[op], g.order = new(callNode), append(g.order, op)
	}
	for _, call := range calls {
		switch from, to := g.Enclosing(call), g.Callee(call); {
		case from == nil:
		case to == nil:
			g.nodes[from].callsUnknown = true
		case !g.Calls(from, to):
			g.edges[[2]*ir.Operation{from, to}] = true
			g.nodes[from].callees = append(g.nodes[from].callees, to)
			g.nodes[to].callers = append(g.nodes[to].callers, from)
		}
	}
	return g
}

// bodyOf returns the body of a function, and nil for any other op.
func bodyOf(op *ir.Operation) *ir.Region {
	if op.NumRegions() == 0 {
		return nil
	}
	if f, ok := ir.Interface[dialect.Callable](op); ok {
		return f.CallableRegion()
	}
	return nil
}

// Functions ranges over the functions in the order of the IR.
func (g *CallGraph) Functions() iter.Seq[*ir.Operation] { return slices.Values(g.order) }

// Enclosing returns the nearest function around op, or nil.
func (g *CallGraph) Enclosing(op *ir.Operation) *ir.Operation {
	for op = op.ParentOp(); op != nil && g.nodes[op] == nil; {
		op = op.ParentOp()
	}
	return op
}

// Callee returns the function that op calls. It returns nil if op is no call,
// or its target is not in the graph.
func (g *CallGraph) Callee(op *ir.Operation) *ir.Operation {
	call, ok := ir.Interface[dialect.Call](op)
	if !ok {
		return nil
	}
	ref, value := call.CallTarget()
	target := value.DefiningOp()
	if value == nil {
		target = g.symbols.Resolve(op, ref)
	}
	if g.nodes[target] == nil {
		return nil
	}
	return target
}

func (g *CallGraph) node(function *ir.Operation) callNode {
	if n := g.nodes[function]; n != nil {
		return *n
	}
	return callNode{}
}

// Callees ranges over the functions that function calls, each once.
func (g *CallGraph) Callees(function *ir.Operation) iter.Seq[*ir.Operation] {
	return slices.Values(g.node(function).callees)
}

// Callers ranges over the functions that call function, each once.
func (g *CallGraph) Callers(function *ir.Operation) iter.Seq[*ir.Operation] {
	return slices.Values(g.node(function).callers)
}

// Calls reports whether one function has a call of another.
func (g *CallGraph) Calls(caller, callee *ir.Operation) bool {
	return g.edges[[2]*ir.Operation{caller, callee}]
}

// CallsUnknown reports whether function calls something that is not in the
// graph, such as a declaration or a value.
func (g *CallGraph) CallsUnknown(function *ir.Operation) bool { return g.node(function).callsUnknown }

// BottomUp returns the functions in groups that reach each other through calls.
// A group comes after those that it calls or holds.
func (g *CallGraph) BottomUp() (groups [][]*ir.Operation) {
	type visit struct {
		op   *ir.Operation
		rest []*ir.Operation
		low  int
	}
	// This is Tarjan's algorithm, with places in open for numbers.
	var open []*ir.Operation
	place := make(map[*ir.Operation]int, len(g.order))
	closed := len(g.order)
	for path := []visit{{rest: g.order}}; len(path) > 1 || len(path[0].rest) > 0; {
		top := &path[len(path)-1]
		if len(top.rest) > 0 {
			next := top.rest[0]
			top.rest = top.rest[1:]
			if at, seen := place[next]; seen {
				top.low = min(top.low, at)
				continue
			}
			place[next] = len(open)
			path = append(path, visit{next, slices.Concat(g.nodes[next].nested, g.nodes[next].callees), len(open)})
			open = append(open, next)
			continue
		}
		path = path[:len(path)-1]
		if top.low < place[top.op] {
			path[len(path)-1].low = min(path[len(path)-1].low, top.low)
			continue
		}
		group := slices.Clone(open[top.low:])
		open = open[:top.low]
		slices.Reverse(group)
		for _, op := range group {
			place[op] = closed
		}
		groups = append(groups, group)
	}
	return groups
}

// IsHidden reports whether all references to a symbol must be inside root.
func IsHidden(symbol, root *ir.Operation) bool {
	if symbol == root {
		return false
	}
	if visibility := ir.SymbolVisibility(symbol); visibility != ir.Nested {
		return visibility == ir.Private
	}
	for scope := symbol.ParentOp(); scope != nil; scope = scope.ParentOp() {
		if _, named := ir.SymbolName(scope); !named || !scope.Has(ir.SymbolScope) || ir.SymbolVisibility(scope) == ir.Private {
			return true
		}
		if scope == root {
			break
		}
	}
	return root.Block() == nil
}
