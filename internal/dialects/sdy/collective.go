package sdy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// joined appends axes, and makes one of neighbouring parts.
func joined(list []span, more ...span) []span {
	list = slices.Clone(list)
	for _, s := range more {
		if n := len(list) - 1; n >= 0 && list[n].name == s.name && list[n].hi == s.lo {
			list[n].hi = s.hi
		} else {
			list = append(list, s)
		}
	}
	return list
}

// gathered removes axes from the minor end of list.
func gathered(list, axes []span) ([]span, error) {
	rest := slices.Clone(list)
	for _, s := range slices.Backward(axes) {
		n := len(rest) - 1
		if n < 0 || rest[n].name != s.name || rest[n].hi != s.hi || s.lo%rest[n].lo != 0 {
			return nil, fmt.Errorf("cannot gather %v from a dimension that is split along %v", axes, list)
		}
		if rest[n].hi = s.lo; rest[n].lo == s.lo {
			rest = rest[:n]
		}
	}
	return rest, nil
}

func devices(list []span) int64 {
	n := int64(1)
	for _, s := range list {
		n *= s.hi / s.lo
	}
	return n
}

// operandLayout returns the layout of a collective's operand, in which the axes that a
// manual computation has split no longer count.
func operandLayout(op *ir.Operation, out layout) (layout, error) {
	s, ok := shardingOf(op.Context(), op.Operand(0))
	if !ok {
		if name := op.Name(); name != "sdy.all_slice" && name != "sdy.all_reduce" && name != "sdy.reduce_scatter" {
			return out, errors.New("expected an operand that has a sharding")
		}
		return layout{mesh: out.mesh, grid: out.grid, dims: make([][]span, len(out.dims))}, nil
	}
	in, err := layoutOf(op, s, op.Operand(0).Type())
	if err != nil {
		return in, err
	}
	bound := func(s span) bool { return checkFree(op, s.name) != nil }
	for i := range in.dims {
		in.dims[i] = slices.DeleteFunc(in.dims[i], bound)
	}
	in.unreduced = slices.DeleteFunc(in.unreduced, bound)
	permutes := op.Name() == "sdy.collective_permute" && slices.Equal(in.grid, out.grid)
	// A tensor that every device has whole may change its mesh.
	whole := (len(in.all()) == 0 || len(out.all()) == 0) && op.Name() != "sdy.replicated_to_unreduced"
	if in.mesh != out.mesh && !permutes && !whole || len(in.dims) != len(out.dims) {
		return in, fmt.Errorf("expected the operand's mesh %v for the result, found %v", in.mesh, out.mesh)
	}
	return in, nil
}

func verifyCollective(op *ir.Operation) error {
	sharding := op.Attr("out_sharding").(ShardingAttr)
	if err := checkSharding(op, "result", 0, sharding, op.Result(0).Type()); err != nil {
		return err
	}
	out, err := layoutOf(op, sharding, op.Result(0).Type())
	if err != nil {
		return unlessFragment(err)
	}
	l, err := operandLayout(op, out)
	if err != nil {
		return err
	}
	if len(out.all()) > 0 {
		l.grid = out.grid
	}
	switch a := op.Property(0).(type) {
	case AxisListsAttr:
		err = l.applyLists(op.Name(), a.Params().Lists.Slice())
	case AxesAttr:
		err = l.applyAxes(op.Name(), a.Params().Axes, out)
	case MovesAttr:
		err = l.applyMoves(a.Params().Moves.Slice())
	default:
		for i := range l.dims {
			if from, to := devices(l.dims[i]), devices(out.dims[i]); from != to {
				return fmt.Errorf("expected dimension %d to stay in %d parts, found %d", i, from, to)
			}
		}
		return nil
	}
	if err != nil {
		return err
	}
	for i := range l.dims {
		if !slices.Equal(l.dims[i], out.dims[i]) {
			return fmt.Errorf("expected dimension %d of the result to be split along %v, found %v",
				i, l.dims[i], out.dims[i])
		}
	}
	slices.SortFunc(l.unreduced, l.grid.compare)
	if want := joined(nil, l.unreduced...); strings.HasSuffix(op.Name(), "_unreduced") &&
		!slices.Equal(want, out.unreduced) {
		return fmt.Errorf("expected the unreduced axes %v in the result, found %v", want, out.unreduced)
	}
	return nil
}

func (l *layout) applyLists(name string, lists []AxesAttr) error {
	if len(lists) != len(l.dims) {
		return fmt.Errorf("expected axes for each of %d dimensions, found %d lists", len(l.dims), len(lists))
	}
	var all []span
	for i, list := range lists {
		axes, err := l.grid.spans(list.Params().Axes)
		if err != nil {
			return err
		}
		if all = append(all, axes...); name == "sdy.all_slice" || name == "sdy.reduce_scatter" {
			l.dims[i] = joined(l.dims[i], axes...)
		} else if l.dims[i], err = gathered(l.dims[i], axes); err != nil {
			return err
		}
	}
	l.unreduced = append(l.unreduced, all...)
	return disjoint(all)
}

func (l *layout) applyAxes(name string, list types.List[Axis], out layout) error {
	axes, err := l.grid.set(list)
	switch {
	case err != nil:
		return err
	case name == "sdy.all_reduce":
		return cmp.Or(disjoint(slices.Concat(l.dims...), l.replicated, axes), disjoint(out.unreduced, axes))
	case len(axes) == 0:
		return errors.New("expected at least one axis")
	}
	l.unreduced = append(l.unreduced, axes...)
	return disjoint(slices.Concat(l.dims...), l.unreduced)
}

func (l *layout) applyMoves(moves []Move) error {
	if len(moves) == 0 {
		return errors.New("expected at least one move")
	}
	var all []span
	used := make([]bool, len(l.dims))
	for i, m := range moves {
		for _, d := range [...]int64{m.Source, m.Target} {
			if d < 0 || d >= int64(len(used)) || used[d] {
				return fmt.Errorf("dimension %d is out of range, or in a move already", d)
			}
			used[d] = true
		}
		if i > 0 && m.Source < moves[i-1].Source {
			return errors.New("expected the moves in the order of their sources")
		}
		axes, err := l.grid.spans(m.Axes)
		if err == nil {
			l.dims[m.Source], err = gathered(l.dims[m.Source], axes)
		}
		if err != nil {
			return err
		}
		all, l.dims[m.Target] = append(all, axes...), joined(l.dims[m.Target], axes...)
	}
	return disjoint(all)
}
