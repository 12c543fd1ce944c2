package dialect

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A derivation gives the type of one group. It is fixed, or comes from the type
// at source: unchanged if neither function is set.
type derivation struct {
	target, source place
	fixed          types.Type
	one            func(types.Type) types.Type
	many           func(types.Type) []types.Type
}

func typeOfAttr(a types.Attribute) types.Type {
	switch a := a.(type) {
	case attrs.TypeAttr:
		return a.Value()
	case attrs.Typed:
		return a.Type()
	}
	return nil
}

func (c *compiledOp) addSameTypes(places []place) {
	c.sameTypes = append(c.sameTypes, places)
	valuesOnly := !slices.ContainsFunc(places, func(p place) bool { return p.kind == attrPlace })
	c.relations = append(c.relations, func(op *ir.Operation) error {
		if valuesOnly && hasOneType(op) {
			return nil
		}
		return c.verifyAgreement(op, places, "type", nil)
	})
}

func (c *compiledOp) addDerivation(d derivation, target, source string) {
	places := c.placesOf([]string{target, source})
	if len(places) < 2 {
		return
	}
	if d.target, d.source = places[0], places[1]; d.target.kind == attrPlace {
		c.mistake("the type of attribute '%s' cannot be derived", target)
		return
	}
	c.derivations = append(c.derivations, d)
	c.relations = append(c.relations, func(op *ir.Operation) error { return c.verifyDerived(op, &d) })
}

// derive appends the types that d gives for a source of type t.
func (c *compiledOp) derive(dst []types.Type, d *derivation, t types.Type) ([]types.Type, error) {
	switch {
	case d.fixed != nil:
		return append(dst, d.fixed), nil
	case t == nil:
		return dst, fmt.Errorf("needs %s, to know the type of %s", c.describe(d.source), c.describe(d.target))
	case d.one == nil && d.many == nil:
		return append(dst, t), nil
	case d.source.kind != attrPlace && !c.value(d.source).Type.Allows(t):
		return dst, fmt.Errorf("expected %s to be %v, found %v", c.describe(d.source), c.value(d.source).Type, t)
	case d.many != nil:
		return append(dst, d.many(t)...), nil
	}
	derived := d.one(t)
	if derived == nil {
		return dst, fmt.Errorf("cannot derive the type of %s from %v", c.describe(d.target), t)
	}
	return append(dst, derived), nil
}

func (c *compiledOp) verifyDerived(op *ir.Operation, d *derivation) error {
	var source types.Type
	if d.source.kind == attrPlace {
		source = typeOfAttr(op.Property(d.source.index))
	} else {
		source = c.side(d.source.kind).group(op, d.source.index).First().Type()
	}
	targets := c.side(d.target.kind).group(op, d.target.index)
	if source == nil || d.many == nil && targets.Len() == 0 {
		return nil
	}
	want, err := c.derive(make([]types.Type, 0, 4), d, source)
	if err != nil {
		return err
	}
	if d.many != nil && len(want) != targets.Len() {
		return fmt.Errorf("expected %s for %s, given %v, found %d", count(len(want), "value"), c.describe(d.target), source, targets.Len())
	}
	for i, v := range targets.All() {
		if t := want[min(i, len(want)-1)]; v.Type() != t {
			return fmt.Errorf("expected %s to have type %v, given that %s has %v, found %v", c.describe(d.target), t, c.describe(d.source), source, v.Type())
		}
	}
	return nil
}

// plan returns, in a workable order, the derivations that give further types
// from the known ones, and adds their targets to known.
func (c *compiledOp) plan(known map[place]bool) (steps []derivation) {
	add := func(d derivation) {
		if !known[d.target] && d.target.kind != attrPlace {
			known[d.target], steps = true, append(steps, d)
		}
	}
	for i := range c.attrs {
		known[place{attrPlace, i}] = true
	}
	for _, p := range slices.Concat(c.operands.places(), c.results.places()) {
		if t := c.value(p).Type.exact; t != nil {
			add(derivation{target: p, fixed: t})
		}
	}
	for before := -1; before != len(steps); {
		before = len(steps)
		for _, places := range c.sameTypes {
			// A group that may be empty is the last resort.
			i := slices.IndexFunc(places, func(p place) bool { return known[p] && (p.kind == attrPlace || c.value(p).Arity == ir.Single) })
			if i < 0 {
				i = slices.IndexFunc(places, func(p place) bool { return known[p] })
			}
			for k := 0; i >= 0 && k < len(places); k++ {
				add(derivation{target: places[k], source: places[i]})
			}
		}
		for _, d := range c.derivations {
			if known[d.source] {
				add(d)
			}
		}
	}
	return steps
}

// inference returns the op's way to infer its result types, or nil.
func (c *compiledOp) inference() func([]types.Type, *ir.Adaptor) ([]types.Type, error) {
	if c.inferredByHook {
		return func(dst []types.Type, a *ir.Adaptor) ([]types.Type, error) {
			if err := c.verifyInputs(a, a.OperandRange()); err != nil {
				return nil, err
			}
			results, err := c.infer(a)
			return append(dst, results...), err
		}
	}
	known := map[place]bool{}
	for _, p := range c.operands.places() {
		known[p] = true
	}
	steps := make([]derivation, len(c.results.groups))
	planned := c.plan(known)
	for _, d := range planned {
		if c.value(d.target).Arity != ir.Single && d.many == nil {
			return nil // the number of results is not known
		}
		steps[d.target.index] = d
	}
	if len(planned) != len(steps) {
		return nil
	}
	return func(dst []types.Type, a *ir.Adaptor) (_ []types.Type, err error) {
		for i := 0; i < len(steps) && err == nil; i++ {
			dst, err = c.inferGroup(dst, steps, i, a)
		}
		return dst, err
	}
}

func (c *compiledOp) inferGroup(dst []types.Type, steps []derivation, i int, a *ir.Adaptor) ([]types.Type, error) {
	d := &steps[i]
	var source types.Type
	switch {
	case d.fixed != nil:
	case d.source.kind == operandPlace:
		source = a.OperandGroup(d.source.index).First().Type()
	case d.source.kind == attrPlace:
		source = typeOfAttr(a.Property(d.source.index))
	default:
		other, err := c.inferGroup(nil, steps, d.source.index, a)
		if err != nil {
			return dst, err
		}
		if len(other) > 0 {
			source = other[0]
		}
	}
	return c.derive(dst, d, source)
}

func (c *compiledOp) verifyInferred(op *ir.Operation) error {
	inferred, err := c.infer(ir.Adapt(op, op.OperandRange()))
	if err != nil {
		return err
	}
	if len(inferred) != op.NumResults() {
		return fmt.Errorf("expected %s, found %d", count(len(inferred), "result"), op.NumResults())
	}
	for i, t := range inferred {
		if written := op.Result(i).Type(); written != t && (c.compatible == nil || !c.compatible(t, written)) {
			return fmt.Errorf("expected result #%d to have the inferred type %v, found %v", i, t, written)
		}
	}
	return nil
}
