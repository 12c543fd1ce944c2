package sdy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A span is an axis with its extent in a mesh: the factors of its size from lo up to hi.
type span struct {
	name   string
	lo, hi int64
}

func (s span) String() string { return fmt.Sprintf("%q:(%d)%d", s.name, s.lo, s.hi/s.lo) }

func (s span) overlaps(t span) bool { return s == t || s.name == t.name && s.lo < t.hi && t.lo < s.hi }

// A grid is a mesh whose axes can be looked up.
type grid []MeshAxis

func (g grid) index(name string) int {
	return slices.IndexFunc(g, func(a MeshAxis) bool { return a.Name == name })
}

// spans checks a list of axes by itself.
func (g grid) spans(axes types.List[Axis]) (list []span, err error) {
	for i, a := range axes.Slice() {
		at := g.index(a.Name)
		if at < 0 {
			return nil, fmt.Errorf("the mesh has no axis %q", a.Name)
		}
		size := g[at].Size
		s := span{a.Name, 1, size}
		if a.PreSize != 0 || a.Size != 0 {
			if a.PreSize < 1 || a.Size < 2 || a.Size >= size || size%a.PreSize != 0 || size/a.PreSize%a.Size != 0 {
				return nil, fmt.Errorf("(%d)%d is no proper part of axis %q, of size %d",
					a.PreSize, a.Size, a.Name, size)
			}
			s.lo, s.hi = a.PreSize, a.PreSize*a.Size
		}
		if i > 0 && list[i-1].name == s.name && list[i-1].hi == s.lo && s.lo > 1 {
			return nil, fmt.Errorf("%v and %v must be written as one", list[i-1], s)
		}
		list = append(list, s)
	}
	return list, disjoint(list)
}

func (g grid) compare(a, b span) int {
	return cmp.Or(cmp.Compare(g.index(a.name), g.index(b.name)), cmp.Compare(a.lo, b.lo))
}

// set is like spans, for a list that must be in the order of the mesh.
func (g grid) set(axes types.List[Axis]) ([]span, error) {
	list, err := g.spans(axes)
	if err == nil && !slices.IsSortedFunc(list, g.compare) {
		err = fmt.Errorf("expected the axes %v in the order of the mesh", list)
	}
	return list, err
}

func disjoint(lists ...[]span) error {
	all := slices.Concat(lists...)
	for i, s := range all {
		if j := slices.IndexFunc(all[:i], s.overlaps); j >= 0 {
			return fmt.Errorf("axis %q is used twice, as %v and %v", s.name, all[j], s)
		}
	}
	return nil
}

// A layout is a sharding that has been checked against its mesh.
type layout struct {
	mesh                  MeshAttr
	grid                  grid
	dims                  [][]span
	replicated, unreduced []span
}

// errNoMeshes is for a fragment whose meshes are elsewhere, which a context that allows
// unregistered ops accepts unchecked.
var errNoMeshes = errors.New("no mesh is declared")

func unlessFragment(err error) error {
	if errors.Is(err, errNoMeshes) {
		return nil
	}
	return err
}

func meshOf(op *ir.Operation, s ShardingAttr) (MeshAttr, error) {
	ref, ok := s.Params().Mesh.(attrs.SymbolRefAttr)
	if !ok {
		return s.Params().Mesh.(MeshAttr), nil
	}
	fragment := op.Context().AllowsUnregistered()
	if scope := ir.NearestSymbolScope(op); scope != nil && scope.Region(0).Entry() != nil {
		// Meshes are written first, or added last.
		body := scope.Region(0).Entry()
		for a, z := body.First(), body.Last(); a != nil; a, z = a.Next(), z.Prev() {
			for _, o := range [...]*ir.Operation{a, z} {
				if o.Name() != "sdy.mesh" {
					continue
				}
				name, _ := ir.SymbolName(o)
				if mesh, ok := o.Attr("mesh").(MeshAttr); ok && name == ref.Root() {
					return mesh, nil
				}
				fragment = false
			}
		}
	}
	if fragment {
		return MeshAttr{}, errNoMeshes
	}
	return MeshAttr{}, fmt.Errorf("there is no mesh %v", ref)
}

// layoutOf checks a sharding that op gives to a value of type t.
func layoutOf(op *ir.Operation, sharding ShardingAttr, t types.Type) (l layout, err error) {
	if l.mesh, err = meshOf(op, sharding); err != nil {
		return l, err
	}
	s, rank := sharding.Params(), 0
	l.grid = l.mesh.Params().Axes.Slice()
	if tuple, ok := t.(types.TupleType); ok && !isMaximal(l.mesh) {
		if tuple.Len() != 1 {
			return l, fmt.Errorf("only a tuple of one element can have a sharding, not %v", t)
		}
		t = tuple.At(0)
	}
	switch shaped, ok := t.(types.Shaped); {
	case !ok || isMaximal(l.mesh):
		if s.Dims.Len()+s.Replicated.Len()+s.Unreduced.Len() > 0 {
			return l, errors.New("expected no dimensions or axes on a single device, or for a value without a shape")
		}
	case !shaped.HasRank():
		return l, fmt.Errorf("expected a type with a rank, found %v", t)
	default:
		rank = shaped.Rank()
	}
	if s.Dims.Len() != rank {
		return l, fmt.Errorf("expected %d dimensions for %v, found %d", rank, t, s.Dims.Len())
	}
	l.dims = make([][]span, rank)
	for i, d := range s.Dims.Slice() {
		if d.HasPriority && !d.Open && d.Axes.Len() == 0 {
			return l, fmt.Errorf("dimension %d is closed and has no axes, so it takes no priority", i)
		}
		if l.dims[i], err = l.grid.spans(d.Axes); err != nil {
			return l, err
		}
	}
	if l.replicated, err = l.grid.set(s.Replicated); err != nil {
		return l, err
	}
	if l.unreduced, err = l.grid.set(s.Unreduced); err != nil {
		return l, err
	}
	return l, disjoint(l.all())
}

func (l layout) all() []span {
	return slices.Concat(slices.Concat(l.dims...), l.replicated, l.unreduced)
}

func isMaximal(m MeshAttr) bool { return m.Params().Axes.Len() == 0 && m.Params().DeviceIDs.Len() == 1 }

// checkFree refuses an axis that a manual computation around op has split already.
func checkFree(op *ir.Operation, name string) error {
	for outer := op.ParentOp(); outer != nil; outer = outer.ParentOp() {
		manual, ok := outer.Attr("manual_axes").(ManualAxesAttr)
		if ok && slices.Contains(manual.Params().Names.Slice(), name) {
			return fmt.Errorf("axis %q is split by the manual computation around it", name)
		}
	}
	return nil
}

func checkSharding(op *ir.Operation, what string, i int, s ShardingAttr, t types.Type) error {
	l, err := layoutOf(op, s, t)
	for _, a := range l.all() {
		err = cmp.Or(err, checkFree(op, a.name))
	}
	if unlessFragment(err) != nil {
		return op.Errorf("has a bad sharding for %s #%d: %w", what, i, err)
	}
	return nil
}

func checkShardings(op *ir.Operation, what string, a types.Attribute, list []types.Type) error {
	perValue, ok := a.(PerValueAttr)
	if !ok {
		return op.Errorf("expected a #sdy.sharding_per_value, found %v", a)
	}
	shardings := perValue.Params().Shardings.Slice()
	if len(list) == 0 && len(shardings) == 1 {
		list = []types.Type{types.None} // an op without results may still be given devices
	}
	if len(shardings) != len(list) {
		return op.Errorf("expected a sharding for each of %d %ss, found %d", len(list), what, len(shardings))
	}
	for i, s := range shardings {
		if err := checkSharding(op, what, i, s, list[i]); err != nil {
			return err
		}
	}
	return nil
}

// shardingOf returns the sharding that v was given, if any.
func shardingOf(c *ir.Context, v *ir.Value) (s ShardingAttr, ok bool) {
	var a types.Attribute
	switch op := v.DefiningOp(); {
	case v.HasOneUse() && v.FirstUse().Owner().Name() == "sdy.data_flow_edge":
		a = v.FirstUse().Owner().Attr("sharding")
	case op != nil && op.Info().DialectName() == "sdy":
		a = cmp.Or(op.Attr("out_shardings"), op.Attr("out_sharding"), op.Attr("sharding"), op.Attr("sdy.sharding"))
	case op != nil:
		a = op.Attr("sdy.sharding")
	case v.Block().ParentOp() == nil:
	case v.Block().ParentOp().Has(dialect.FunctionLike):
		a = dialect.ArgumentAttrs(v.Block().ParentOp(), v.Index()).Get("sdy.sharding")
	default:
		a = cmp.Or(v.Block().ParentOp().Attr("in_shardings"), v.Block().ParentOp().Attr("sdy.sharding"))
	}
	a = dialect.Adopt(c, a)
	if list, ok := a.(PerValueAttr); ok && v.Index() < list.Params().Shardings.Len() {
		return list.Params().Shardings.At(v.Index()), true
	}
	s, ok = a.(ShardingAttr)
	return s, ok
}
