package dialect

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func (c *compiledOp) addSameTypes(places []opformat.Place) {
	c.SameTypes = append(c.SameTypes, places)
	valuesOnly := !slices.ContainsFunc(places, func(p opformat.Place) bool { return p.Kind == opformat.AttrPlace })
	c.relations = append(c.relations, func(op *ir.Operation) error {
		if valuesOnly && hasOneType(op) {
			return nil
		}
		return c.verifyAgreement(op, places, "type", nil)
	})
}

func (c *compiledOp) addDerivation(d opformat.Derivation, target, source string) {
	places := c.placesOf([]string{target, source})
	if len(places) < 2 {
		return
	}
	if d.Target, d.Source = places[0], places[1]; d.Target.Kind == opformat.AttrPlace {
		c.Mistake("the type of attribute '%s' cannot be derived", target)
		return
	}
	c.Derivations = append(c.Derivations, d)
	c.relations = append(c.relations, func(op *ir.Operation) error { return c.verifyDerived(op, &d) })
}

func (c *compiledOp) verifyDerived(op *ir.Operation, d *opformat.Derivation) error {
	var source types.Type
	if d.Source.Kind == opformat.AttrPlace {
		source = opformat.TypeOfAttr(op.Property(d.Source.Index))
	} else {
		source = c.Side(d.Source.Kind).Group(op, d.Source.Index).First().Type()
	}
	targets := c.Side(d.Target.Kind).Group(op, d.Target.Index)
	if source == nil || d.Many == nil && targets.Len() == 0 {
		return nil
	}
	want, err := c.Derive(make([]types.Type, 0, 4), d, source)
	if err != nil {
		return err
	}
	if d.Many != nil && len(want) != targets.Len() {
		return fmt.Errorf("expected %s for %s, given %v, found %d",
			count(len(want), "value"), c.Describe(d.Target), source, targets.Len())
	}
	for i, v := range targets.All() {
		if t := want[min(i, len(want)-1)]; v.Type() != t {
			return fmt.Errorf("expected %s to have type %v, given that %s has %v, found %v",
				c.Describe(d.Target), t, c.Describe(d.Source), source, v.Type())
		}
	}
	return nil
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
	known := map[opformat.Place]bool{}
	for _, p := range c.Operands.Places() {
		known[p] = true
	}
	steps := make([]opformat.Derivation, len(c.Results.Groups))
	planned := c.Plan(known)
	for _, d := range planned {
		if c.Value(d.Target).Arity != ir.Single && d.Many == nil {
			return nil // the number of results is not known
		}
		steps[d.Target.Index] = d
	}
	if len(planned) != len(steps) {
		return nil
	}
	asFirstOperand := len(steps) == 1 && steps[0].Fixed == nil && steps[0].One == nil && steps[0].Many == nil &&
		steps[0].Source == opformat.Place{Kind: opformat.OperandPlace} && c.Operands.Variable == 0 &&
		c.Operands.Sizes < 0
	return func(dst []types.Type, a *ir.Adaptor) (_ []types.Type, err error) {
		if asFirstOperand && a.OperandRange().Len() > 0 && a.Operand(0) != nil {
			return append(dst, a.Operand(0).Type()), nil
		}
		for i := 0; i < len(steps) && err == nil; i++ {
			dst, err = c.inferGroup(dst, steps, i, a)
		}
		return dst, err
	}
}

func (c *compiledOp) inferGroup(
	dst []types.Type, steps []opformat.Derivation, i int, a *ir.Adaptor,
) ([]types.Type, error) {
	d := &steps[i]
	var source types.Type
	switch {
	case d.Fixed != nil:
	case d.Source.Kind == opformat.OperandPlace:
		source = a.OperandGroup(d.Source.Index).First().Type()
	case d.Source.Kind == opformat.AttrPlace:
		source = opformat.TypeOfAttr(a.Property(d.Source.Index))
	default:
		other, err := c.inferGroup(nil, steps, d.Source.Index, a)
		if err != nil {
			return dst, err
		}
		if len(other) > 0 {
			source = other[0]
		}
	}
	return c.Derive(dst, d, source)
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
