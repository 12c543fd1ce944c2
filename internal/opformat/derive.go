package opformat

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A Derivation gives the type of one group. It is fixed, or comes from the type
// at Source: unchanged if neither function is set.
type Derivation struct {
	Target, Source Place
	Fixed          types.Type
	One            func(types.Type) types.Type
	Many           func(types.Type) []types.Type
}

// TypeOfAttr returns the type that a has or holds, or nil.
func TypeOfAttr(a types.Attribute) types.Type {
	switch a := a.(type) {
	case attrs.TypeAttr:
		return a.Value()
	case attrs.Typed:
		return a.Type()
	}
	return nil
}

// Derive appends the types that d gives for a source of type t.
func (c *Op) Derive(dst []types.Type, d *Derivation, t types.Type) ([]types.Type, error) {
	switch {
	case d.Fixed != nil:
		return append(dst, d.Fixed), nil
	case t == nil:
		return dst, fmt.Errorf("needs %s, to know the type of %s", c.Describe(d.Source), c.Describe(d.Target))
	case d.One == nil && d.Many == nil:
		return append(dst, t), nil
	case d.Source.Kind != AttrPlace && c.Value(d.Source).Match != nil && !c.Value(d.Source).Match(t):
		return dst, fmt.Errorf("expected %s to be %v, found %v", c.Describe(d.Source), c.Value(d.Source).Allowed, t)
	case d.Many != nil:
		return append(dst, d.Many(t)...), nil
	}
	derived := d.One(t)
	if derived == nil {
		return dst, fmt.Errorf("cannot derive the type of %s from %v", c.Describe(d.Target), t)
	}
	return append(dst, derived), nil
}

// Plan returns, in a workable order, the derivations that give further types
// from the known ones, and adds their targets to known.
func (c *Op) Plan(known map[Place]bool) (steps []Derivation) {
	add := func(d Derivation) {
		if !known[d.Target] && d.Target.Kind != AttrPlace {
			known[d.Target], steps = true, append(steps, d)
		}
	}
	for i := range c.Attrs {
		known[Place{AttrPlace, i}] = true
	}
	for _, p := range slices.Concat(c.Operands.Places(), c.Results.Places()) {
		if t := c.Value(p).Exact; t != nil {
			add(Derivation{Target: p, Fixed: t})
		}
	}
	for before := -1; before != len(steps); {
		before = len(steps)
		for _, places := range c.SameTypes {
			// A group that may be empty is the last resort.
			i := slices.IndexFunc(places, func(p Place) bool {
				return known[p] && (p.Kind == AttrPlace || c.Value(p).Arity == ir.Single)
			})
			if i < 0 {
				i = slices.IndexFunc(places, func(p Place) bool { return known[p] })
			}
			for k := 0; i >= 0 && k < len(places); k++ {
				add(Derivation{Target: places[k], Source: places[i]})
			}
		}
		for _, d := range c.Derivations {
			if known[d.Source] {
				add(d)
			}
		}
	}
	return steps
}
