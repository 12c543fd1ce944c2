package sdy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var verifyHooks = dialect.Hooks{
	dialect.VerifyAttrs(verifyAttr),
	dialect.VerifyArgumentAttrs(func(f *ir.Operation, i int, a attrs.Named) error {
		return verifySignatureAttr(f, "argument", i, a, types.FunctionType.Input)
	}),
	dialect.VerifyResultAttrs(func(f *ir.Operation, i int, a attrs.Named) error {
		return verifySignatureAttr(f, "result", i, a, types.FunctionType.Result)
	}),
	dialect.Verify(verifyOwnSharding).For("sdy.sharding_constraint", "sdy.reshard", "sdy.data_flow_edge"),
	dialect.Verify(verifyEdge).For("sdy.data_flow_edge", "sdy.func_data_flow_edge"),
	dialect.Verify(verifyBarrier).For("sdy.propagation_barrier"),
	dialect.Verify(verifyCollective).For("sdy.all_gather", "sdy.all_slice", "sdy.all_reduce", "sdy.reduce_scatter",
		"sdy.all_to_all", "sdy.sharded_to_unreduced", "sdy.replicated_to_unreduced", "sdy.collective_permute"),
	dialect.EntryTypes(entryTypes).For("sdy.manual_computation", "sdy.named_computation"),
	dialect.VerifyRegions(verifyComputation).For("sdy.manual_computation", "sdy.named_computation"),
}

func verifySignatureAttr(
	f *ir.Operation, what string, i int, a attrs.Named, at func(types.FunctionType, int) types.Type,
) error {
	callable, ok := ir.Interface[dialect.Callable](f)
	if !ok || a.Name != "sdy.sharding" {
		return nil
	}
	s, ok := dialect.Adopt(f.Context(), a.Value).(ShardingAttr)
	if !ok {
		return f.Errorf("expected a #sdy.sharding for %s #%d, found %v", what, i, a.Value)
	}
	return checkSharding(f, what, i, s, at(callable.Signature(), i))
}

func verifyAttr(op *ir.Operation, a attrs.Named) error {
	switch a.Name {
	case "sdy.sharding":
		return checkShardings(op, "result", a.Value, op.ResultRange().Types())
	case "sdy.sharding_rule":
		rule, ok := a.Value.(ruleAttr)
		if !ok {
			return op.Errorf("expected a #sdy.op_sharding_rule, found %v", a.Value)
		} else if err := checkRule(op, rule.Params()); err != nil {
			return op.Errorf("has a bad sharding rule: %w", err)
		}
	case "sdy.propagation_edges":
		return checkEdges(op, a.Value, true)
	case "sdy.result_propagation_edges", "sdy.block_arg_propagation_edges":
		list, ok := a.Value.(attrs.ArrayAttr)
		if !ok {
			return op.Errorf("expected an array as '%s', found %v", a.Name, a.Value)
		}
		for edges := range list.Values() {
			if err := checkEdges(op, edges, false); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkRule(op *ir.Operation, r ruleParams) error {
	if r.Operands.Len() != op.NumOperands() || r.Results.Len() != op.NumResults() {
		return fmt.Errorf("expected mappings for %d operands and %d results", op.NumOperands(), op.NumResults())
	}
	values, sizes := append(op.OperandRange().Types(), op.ResultRange().Types()...), r.Sizes.Slice()
	lastIn := make([]int, len(sizes)) // one more than the last mapping that has each factor
	for i, m := range append(r.Operands.Slice(), r.Results.Slice()...) {
		dims := m.Params().Dims.Slice()
		if t, ok := values[i].(types.Shaped); ok && t.HasRank() && t.Rank() != len(dims) {
			return fmt.Errorf("expected %d dimensions for %v, found %d", t.Rank(), t, len(dims))
		}
		for _, d := range dims {
			for _, f := range d.Params().Factors.Slice() {
				if f < 0 || f >= int64(len(sizes)) || lastIn[f] == i+1 {
					return fmt.Errorf("factor #%d has no size, or is used twice for %v", f, values[i])
				} else if sizes[f] == 1 && d.Params().Factors.Len() > 1 {
					return fmt.Errorf("factor #%d has size 1, so it must be alone in its dimension", f)
				}
				lastIn[f] = i + 1
			}
		}
	}
	if f := slices.Index(lastIn, 0); f >= 0 {
		return fmt.Errorf("factor #%d is not used", f)
	}
	special := make([]bool, len(sizes))
	for i, set := range r.factorSets() {
		last := int64(-1)
		for _, f := range set.Slice() {
			if f <= last || f >= int64(len(sizes)) || special[f] && set != &r.Blocked {
				return fmt.Errorf("expected as '%s' known factors, in order, that have no other role",
					factorSetNames[i])
			}
			last, special[f] = f, true
		}
	}
	return nil
}

// checkEdges checks a record of propagation, whose ends may be op's own operands and results.
func checkEdges(op *ir.Operation, a types.Attribute, own bool) error {
	edges, ok := a.(edgesAttr)
	if !ok {
		return op.Errorf("expected #sdy.propagation_edges, found %v", a)
	} else if !own || op.Info().DialectName() == "sdy" {
		return nil
	}
	var axes grid
	for _, v := range append(op.OperandRange().Slice(), op.ResultRange().Slice()...) {
		if s, ok := shardingOf(op.Context(), v); ok {
			mesh, err := meshOf(op, s)
			if err != nil {
				return nil // for the sharding's own check to report
			}
			axes = append(axes, mesh.Params().Axes.Slice()...)
		}
	}
	counts := [...]int{op.NumOperands(), op.NumResults()}
	for _, s := range edges.Params().Steps.Slice() {
		for _, e := range s.Edges.Slice() {
			if axes.index(e.Axis.Name) < 0 {
				return op.Errorf("has an edge for axis %q, which is in the mesh of no operand or result", e.Axis.Name)
			}
			for _, end := range append(e.Targets.Slice(), e.Source) {
				if end/2 >= int64(counts[end&1]) {
					return op.Errorf("has an edge for %s #%d, which it lacks", endNames[end&1], end/2)
				}
			}
		}
	}
	return nil
}

func verifyOwnSharding(op *ir.Operation) error {
	if s, ok := op.Attr("sharding").(ShardingAttr); ok {
		return checkSharding(op, "result", 0, s, op.Result(0).Type())
	}
	return nil
}

func verifyBarrier(op *ir.Operation) error {
	if dialect.Get[Direction](op, 0) == Both {
		return errors.New("would let everything pass; give one direction or NONE")
	}
	return nil
}

func verifyEdge(op *ir.Operation) error {
	v := op.Operand(0)
	if t, ok := v.Type().(types.Shaped); ok && !t.HasStaticShape() {
		return fmt.Errorf("expected a static shape, found %v", t)
	} else if !v.HasOneUse() {
		return errors.New("must be the only user of its operand")
	}
	from := v.DefiningOp()
	if op.Name() == "sdy.data_flow_edge" {
		if from != nil && from.Info().DialectName() == "sdy" && from.NumRegions() == 0 {
			return fmt.Errorf("cannot take the result of '%s'", from.Name())
		}
		return nil
	}
	if from != nil && from.Name() != "func.call" || from == nil && !v.Block().ParentOp().Has(dialect.FunctionLike) {
		return errors.New("expected a function's argument or a call's result")
	}
	return nil
}

func verifyComputation(op *ir.Operation) error {
	body := op.Region(0).Entry()
	manual, isManual := op.Attr("manual_axes").(ManualAxesAttr)
	var names []string
	if isManual {
		names = manual.Params().Names.Slice()
	}
	for _, name := range names {
		if err := checkFree(op, name); err != nil {
			return err
		}
	}
	var mesh MeshAttr
	for _, side := range [...]struct {
		what, attr   string
		outer, inner []types.Type
	}{
		{"operand", "in_shardings", op.OperandRange().Types(), body.ArgumentRange().Types()},
		{"result", "out_shardings", op.ResultRange().Types(), body.Last().OperandRange().Types()},
	} {
		if len(side.outer) != len(side.inner) {
			return fmt.Errorf("expected a value in the body for each of %d %ss, found %d",
				len(side.outer), side.what, len(side.inner))
		}
		if a := op.Attr(side.attr); a != nil {
			if err := checkShardings(op, side.what, a, side.outer); err != nil {
				return err
			}
		}
		for i, t := range side.outer {
			if isManual {
				l, err := layoutOf(op, op.Attr(side.attr).(PerValueAttr).Params().Shardings.At(i), t)
				if err != nil {
					return unlessFragment(err)
				}
				if len(l.grid) > 0 && mesh != (MeshAttr{}) && mesh != l.mesh {
					return fmt.Errorf("expected shardings over one mesh, found %v and %v", mesh, l.mesh)
				} else if len(l.grid) > 0 {
					mesh = l.mesh
				}
				if t, err = l.local(t, names); err != nil {
					return fmt.Errorf("cannot split %s #%d: %w", side.what, i, err)
				}
			}
			if t != side.inner[i] {
				return fmt.Errorf("expected %v in the body for %s #%d, found %v", t, side.what, i, side.inner[i])
			}
		}
	}
	for _, name := range names {
		if mesh != (MeshAttr{}) && grid(mesh.Params().Axes.Slice()).index(name) < 0 {
			return fmt.Errorf("has the manual axis %q, which its mesh lacks", name)
		}
	}
	return nil
}

// local returns the type of one device's part of t, when the manual axes are split.
func (l layout) local(t types.Type, manual []string) (types.Type, error) {
	tensor, ok := t.(types.TensorType)
	if !ok {
		return t, nil
	}
	shape := tensor.Shape()
	for i, axes := range l.dims {
		n := 0
		for j, s := range axes {
			if slices.Contains(manual, s.name) {
				if n++; n <= j {
					return nil, fmt.Errorf("the manual axis %q must come before the free ones in dimension %d",
						s.name, i)
				}
			}
		}
		if parts := devices(axes[:n]); shape[i] != types.Dynamic {
			if parts < 1 || shape[i]%parts != 0 {
				return nil, fmt.Errorf("dimension %d, of size %d, has no %d equal parts", i, shape[i], parts)
			}
			shape[i] /= parts
		}
	}
	return tensor.WithShape(shape), nil
}

// entryTypes gives a body its operands' types, or those of one device's parts. Where
// these cannot be known, the verifier says why.
func entryTypes(op *ir.Operation, _ int) []types.Type {
	list := op.OperandRange().Types()
	manual, isManual := op.Attr("manual_axes").(ManualAxesAttr)
	in, ok := op.Attr("in_shardings").(PerValueAttr)
	for i := 0; isManual && ok && i < min(len(list), in.Params().Shardings.Len()); i++ {
		if l, err := layoutOf(op, in.Params().Shardings.At(i), list[i]); err == nil {
			if t, err := l.local(list[i], manual.Params().Names.Slice()); err == nil {
				list[i] = t
			}
		}
	}
	return list
}
