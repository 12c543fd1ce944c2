package dialect

import (
	"fmt"
	"reflect"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// verifySignature checks the declared operands, results and attributes.
func (c *compiledOp) verifySignature(op *ir.Operation) error {
	if err := c.verifyInputs(op, op.OperandRange()); err != nil {
		return err
	}
	if err := c.verifySide(&c.results, op, op.ResultRange()); err != nil {
		return err
	}
	def := c.def
	if n := len(def.Regions); n != op.NumRegions() && (n == 0 || !def.Regions[n-1].Variadic || op.NumRegions() < n-1) {
		return fmt.Errorf("expected %s, found %d", count(n, "region"), op.NumRegions())
	}
	if n := len(def.Successors); n != op.NumSuccessors() && (n == 0 || !def.Successors[n-1].Variadic || op.NumSuccessors() < n-1) {
		return fmt.Errorf("expected %s, found %d", count(n, "successor"), op.NumSuccessors())
	}
	return c.relations.run(op)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// verifyInputs checks what inference may rely on: attributes and operands.
func (c *compiledOp) verifyInputs(op Holder, operands ir.Range) error {
	for i := range c.attrs {
		decl := &c.attrs[i]
		if a := op.Property(i); a == nil && !decl.optional {
			return fmt.Errorf("needs the attribute '%s': %s", decl.name, decl.Summary())
		} else if a != nil && !decl.kind.allows(a) {
			return fmt.Errorf("expected attribute '%s' to be %s, found %v", decl.name, decl.Summary(), a)
		}
	}
	return c.verifySide(&c.operands, op, operands)
}

func (c *compiledOp) verifySide(s *side, op Holder, values ir.Range) error {
	each, fixed := 1, len(s.groups)-s.variable
	var sizes attrs.DenseArrayAttr
	switch n := values.Len(); {
	case s.sizes >= 0:
		sizes = op.Property(s.sizes).(attrs.DenseArrayAttr)
		if sizes.Len() != len(s.groups) {
			return fmt.Errorf("expected %s in '%s', found %d", count(len(s.groups), "size"), c.attrs[s.sizes].name, sizes.Len())
		}
		if err := verifySizes(sizes, c.attrs[s.sizes].name, n); err != nil {
			return err
		}
	case s.variable == 0:
		if n != fixed {
			return fmt.Errorf("expected %s, found %d", count(fixed, s.kind.String()), n)
		}
	case n < fixed:
		return fmt.Errorf("expected at least %s, found %d", count(fixed, s.kind.String()), n)
	case (n-fixed)%s.variable != 0:
		return fmt.Errorf("cannot share %s equally among %d groups", count(n-fixed, s.kind.String()), s.variable)
	default:
		each = (n - fixed) / s.variable
	}
	next := 0
	for i := range s.groups {
		group, size := &s.groups[i], 1
		if s.sizes >= 0 {
			size = int(sizes.Int(i))
		} else if group.Arity != ir.Single {
			size = each
		}
		if size != 1 && (group.Arity == ir.Single || group.Arity == ir.Optional && size > 1) {
			return fmt.Errorf("expected one value for %v '%s', found %d", s.kind, group.Name, size)
		}
		if group.Segments != "" {
			lists, _ := op.Property(c.places[group.Segments].index).(attrs.DenseArrayAttr)
			if err := verifySizes(lists, group.Segments, size); err != nil {
				return err
			}
		}
		if match := group.Type.match; match != nil {
			for k := next; k < next+size; k++ {
				if t := values.At(k).Type(); !match(t) {
					return fmt.Errorf("expected %v #%d ('%s') to be %v, found %v", s.kind, k, group.Name, group.Type, t)
				}
			}
		}
		next += size
	}
	return nil
}

func verifySizes(sizes attrs.DenseArrayAttr, name string, total int) error {
	var sum int64
	for i := 0; sizes != (attrs.DenseArrayAttr{}) && i < sizes.Len(); i++ {
		if sum += sizes.Int(i); sizes.Int(i) < 0 {
			return fmt.Errorf("has the negative size %d in '%s'", sizes.Int(i), name)
		}
	}
	if sum != int64(total) {
		return fmt.Errorf("expected the sizes in '%s' to add up to %d, found %d", name, total, sum)
	}
	return nil
}

// verifyStructure checks what a builder fills in after making the op, and then
// runs the traits' and the hooks' checks.
func (c *compiledOp) verifyStructure(op *ir.Operation) error {
	for i := range op.NumRegions() {
		decl := &c.def.Regions[min(i, len(c.def.Regions)-1)]
		if n := op.Region(i).NumBlocks(); !decl.Kind.allows(n) {
			return fmt.Errorf("expected %v in region #%d ('%s'), found %d", decl.Kind, i, decl.Name, n)
		}
	}
	return c.verify.run(op)
}

// verifyAgreement checks that the types at the places agree with each other.
func (c *compiledOp) verifyAgreement(op *ir.Operation, places []place, what string, agree func(a, b types.Type) bool) error {
	// Agreement on shapes is not transitive, so each type meets all the different
	// ones before it. There are few.
	type seen struct {
		t  types.Type
		at place
	}
	distinct := make([]seen, 0, 4)
	for _, p := range places {
		var values ir.Range
		n := 1
		if p.kind != attrPlace {
			values = c.side(p.kind).group(op, p.index)
			n = values.Len()
		}
	nextValue:
		for i := range n {
			var t types.Type
			if p.kind != attrPlace {
				t = values.At(i).Type()
			} else if t = typeOfAttr(op.Property(p.index)); t == nil {
				continue
			}
			for _, earlier := range distinct {
				if t == earlier.t {
					continue nextValue
				}
				if agree == nil || !agree(earlier.t, t) {
					return fmt.Errorf("expected %s to have the %s of %s, %v, found %v", c.describe(p), what, c.describe(earlier.at), earlier.t, t)
				}
			}
			if len(distinct) < 16 {
				distinct = append(distinct, seen{t, p})
			}
		}
	}
	return nil
}

// hasOneType is the quick way for the commonest rule of all.
func hasOneType(op *ir.Operation) bool {
	t := op.ResultRange().First().Type()
	for i := range op.NumOperands() {
		if op.Operand(i).Type() != t {
			return false
		}
	}
	return op.NumResults() == 1
}

func verifyElementwise(op *ir.Operation) error {
	if op.NumOperands() > 0 && hasOneType(op) {
		return nil
	}
	var shaped []types.Type
	for v := range op.Operands() {
		if isMappable(v.Type()) {
			shaped = append(shaped, v.Type())
		}
	}
	mapped := len(shaped) > 0
	if mapped && op.NumResults() == 0 {
		return fmt.Errorf("applies to each element of %v, so it needs a result", shaped[0])
	}
	for v := range op.Results() {
		switch t := v.Type(); {
		case mapped && !isMappable(t):
			return fmt.Errorf("applies to each element of %v, so its result cannot be the scalar %v", shaped[0], t)
		case !mapped && isMappable(t):
			return fmt.Errorf("has only scalar operands, so its result cannot be %v", t)
		case mapped:
			shaped = append(shaped, t)
		}
	}
	for i, t := range shaped {
		for _, earlier := range shaped[:min(i, 16)] {
			if reflect.TypeOf(t) != reflect.TypeOf(earlier) || !types.CompatibleShapes(earlier, t) {
				return fmt.Errorf("applies to each element, so %v and %v must agree in kind and shape", earlier, t)
			}
		}
	}
	return nil
}
