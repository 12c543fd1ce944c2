package dealloc

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// An origin lists the allocations and function arguments that a buffer may be a view of.
type origin struct {
	roots    []*ir.Value
	argument bool // one is an argument, and those may alias each other
	unknown  bool // it may be any buffer
	// open is not zero while the buffer's sources are searched: see [origins.search].
	open int
}

// maxRoots keeps the analysis linear: a buffer with more may be any.
const maxRoots = 64

// origins works out origins on demand. They stay true while values give way to equal ones.
type origins map[*ir.Value]*origin

// underViews returns the buffer that v is a view of, or v.
func underViews(v *ir.Value) *ir.Value {
	for !v.IsArgument() && !v.Region().IsGraph() && v.DefiningOp().Block() != nil {
		view, ok := ir.Interface[dialect.ViewLike](v.DefiningOp())
		if !ok || view.ViewSource() == v {
			break
		}
		v = view.ViewSource()
	}
	return v
}

func (o origins) of(v *ir.Value) *origin {
	if o[v] == nil {
		o.search(v, new([]*ir.Value))
	}
	if found := o[v]; found.roots != nil {
		return found
	}
	return anyOrigin
}

var anyOrigin = &origin{unknown: true}

// search gives an origin to v and to all that it comes from. Buffers that come from
// each other, round a loop, wait on the stack until the first of them is done, and
// share its origin. It returns the lowest place on the stack that v leads to.
func (o origins) search(v *ir.Value, stack *[]*ir.Value) (lowest int) {
	*stack = append(*stack, v)
	found := &origin{open: len(*stack)}
	o[v], lowest = found, found.open
	var from []*ir.Value
	if found.argument = isParameter(v); found.argument || isAllocation(v) {
		found.roots = []*ir.Value{v}
	} else {
		from = sources(v)
		found.unknown = from == nil
	}
	for i := 0; i < len(from) && !found.unknown; i++ {
		if other := o[from[i]]; other == nil {
			lowest = min(lowest, o.search(from[i], stack))
		} else if other.open != 0 {
			lowest = min(lowest, other.open)
		}
		found.include(o[from[i]])
	}
	if lowest == found.open {
		for _, member := range (*stack)[lowest-1:] {
			o[member] = found
		}
		*stack, found.open = (*stack)[:lowest-1], 0
	}
	return lowest
}

func (g *origin) include(other *origin) {
	g.argument, g.unknown = g.argument || other.argument, g.unknown || other.unknown
	if g.roots == nil {
		g.roots = slices.Clip(other.roots)
		return
	}
	for _, root := range other.roots {
		if !g.unknown && !slices.Contains(g.roots, root) {
			g.roots = append(g.roots, root)
			g.unknown = len(g.roots) > maxRoots
		}
	}
}

func isParameter(v *ir.Value) bool {
	return v.IsArgument() && v.Block().IsEntry() && v.Block().ParentOp().Has(dialect.FunctionLike)
}

func isAllocation(v *ir.Value) bool {
	if v.IsArgument() {
		return false
	}
	_, ok := effectOn(v.DefiningOp(), dialect.Allocate, v)
	return ok
}

// sources returns the buffers that v may be, or be a view of. It returns nil if
// they are not known.
func sources(v *ir.Value) (from []*ir.Value) {
	op := v.DefiningOp()
	switch {
	case op != nil:
		if view, ok := ir.Interface[dialect.ViewLike](op); ok {
			return []*ir.Value{view.ViewSource()}
		}
		if _, ok := ir.Interface[dialect.Choice](op); ok {
			return buffersIn(op.OperandRange())
		}
		return regionSources(op, nil, v)
	case v.Block().IsEntry():
		return regionSources(v.Block().ParentOp(), v.Region(), v)
	}
	for use := range v.Block().Uses() {
		branch, ok := ir.Interface[dialect.Branch](use.Owner())
		if !ok || branch.SuccessorOperands(use.Index()).Len() != v.Block().NumArguments() {
			return nil
		}
		from = append(from, branch.SuccessorOperands(use.Index()).At(v.Index()))
	}
	return from
}

// regionSources returns what op passes to v, an input of the region to or a result.
func regionSources(op *ir.Operation, to *ir.Region, v *ir.Value) (from []*ir.Value) {
	branch, ok := ir.Interface[dialect.RegionBranch](op)
	if !ok {
		return nil
	}
	for _, region := range slices.AppendSeq([]*ir.Region{nil}, op.Regions()) {
		for _, edge := range branch.Edges(region) {
			if edge.To != to {
				continue
			}
			if edge.Inputs.Len() == 0 {
				return nil
			}
			i := v.Index() - edge.Inputs.First().Index()
			if i < 0 || i >= edge.Inputs.Len() {
				return nil
			}
			if region == nil {
				from = append(from, branch.EntryOperands(to).At(i))
				continue
			}
			for b := range region.Blocks() {
				if passed, ok := dialect.Forwarded(b.Last(), to); ok {
					from = append(from, passed.At(i))
				}
			}
		}
	}
	return from
}

// identity returns one value for all buffers that surely share v's allocation.
func (o origins) identity(v *ir.Value) *ir.Value {
	if found := o.of(v); !found.unknown && len(found.roots) == 1 {
		return found.roots[0]
	}
	return underViews(v)
}

// A group counts the origins of some buffers, so that one is tested against all at once.
type group struct {
	origins                  origins
	roots                    map[*ir.Value]int
	size, arguments, unknown int
}

func (o origins) group(buffers ir.Range) *group {
	g := &group{origins: o, roots: map[*ir.Value]int{}}
	for v := range buffers.Values() {
		g.add(v, 1)
	}
	return g
}

// add counts v n more times, or fewer if n is negative.
func (g *group) add(v *ir.Value, n int) {
	g.size += n
	found := g.origins.of(v)
	if found.unknown {
		g.unknown += n
		return
	}
	if found.argument {
		g.arguments += n
	}
	for _, root := range found.roots {
		g.roots[root] += n
	}
}

// mayHold reports whether v may share an allocation with one of the group.
func (g *group) mayHold(v *ir.Value) bool {
	found := g.origins.of(v)
	return g.size > 0 && (found.unknown || g.unknown > 0 || found.argument && g.arguments > 0 ||
		slices.ContainsFunc(found.roots, func(root *ir.Value) bool { return g.roots[root] > 0 }))
}
