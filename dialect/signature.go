package dialect

import (
	"fmt"
	"reflect"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// verifySignature checks the declared operands, results and attributes.
func (c *compiledOp) verifySignature(op *ir.Operation) error {
	if !c.fitsPlainly(op) {
		if err := c.verifyInputs(op, op.OperandRange()); err != nil {
			return err
		}
		if err := c.verifySide(&c.Results, op, op.ResultRange()); err != nil {
			return err
		}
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

// fitsPlainly is the quick way to pass an op that has one value in each group.
func (c *compiledOp) fitsPlainly(op *ir.Operation) bool {
	operands, results := c.Operands.Groups, c.Results.Groups
	if !c.hasPlainGroups || op.NumOperands() != len(operands) || op.NumResults() != len(results) {
		return false
	}
	for i := range c.Attrs {
		decl := &c.Attrs[i]
		if a := op.Property(i); a == nil && !decl.Optional ||
			a != nil && !handle.Same(a, decl.Default) && !decl.Allows(a) {
			return false
		}
	}
	for i := range operands {
		if match := operands[i].Match; match != nil && !match(op.OpOperand(i).Get().Type()) {
			return false
		}
	}
	for i := range results {
		if match := results[i].Match; match != nil && !match(op.Result(i).Type()) {
			return false
		}
	}
	return true
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// verifyInputs checks what inference may rely on: attributes and operands.
func (c *compiledOp) verifyInputs(op Holder, operands ir.Range) error {
	for i := range c.Attrs {
		decl := &c.Attrs[i]
		if a := op.Property(i); a == nil && !decl.Optional {
			return fmt.Errorf("needs the attribute '%s': %s", decl.Name, decl.Summary)
		} else if a != nil && !handle.Same(a, decl.Default) && !decl.Allows(a) {
			return fmt.Errorf("expected attribute '%s' to be %s, found %v", decl.Name, decl.Summary, a)
		}
	}
	return c.verifySide(&c.Operands, op, operands)
}

func (c *compiledOp) verifySide(s *opformat.Side, op Holder, values ir.Range) error {
	each, fixed := 1, len(s.Groups)-s.Variable
	var sizes attrs.DenseArrayAttr
	switch n := values.Len(); {
	case s.Sizes >= 0:
		sizes = op.Property(s.Sizes).(attrs.DenseArrayAttr)
		if sizes.Len() != len(s.Groups) {
			return fmt.Errorf("expected %s in '%s', found %d",
				count(len(s.Groups), "size"), c.attrs[s.Sizes].name, sizes.Len())
		}
		if err := verifySizes(sizes, c.attrs[s.Sizes].name, n); err != nil {
			return err
		}
	case s.Variable == 0:
		if n != fixed {
			return fmt.Errorf("expected %s, found %d", count(fixed, s.Kind.String()), n)
		}
	case n < fixed:
		return fmt.Errorf("expected at least %s, found %d", count(fixed, s.Kind.String()), n)
	case (n-fixed)%s.Variable != 0:
		return fmt.Errorf("cannot share %s equally among %d groups", count(n-fixed, s.Kind.String()), s.Variable)
	default:
		each = (n - fixed) / s.Variable
	}
	next := 0
	for i := range s.Groups {
		group, size := &s.Groups[i], 1
		if s.Sizes >= 0 {
			size = int(sizes.Int(i))
		} else if group.Arity != ir.Single {
			size = each
		}
		if size != 1 && (group.Arity == ir.Single || group.Arity == ir.Optional && size > 1) {
			return fmt.Errorf("expected one value for %v '%s', found %d", s.Kind, group.Name, size)
		}
		if group.Segments != "" {
			lists, _ := op.Property(c.Places[group.Segments].Index).(attrs.DenseArrayAttr)
			if err := verifySizes(lists, group.Segments, size); err != nil {
				return err
			}
		}
		if match := group.Match; match != nil {
			for k := next; k < next+size; k++ {
				if t := values.At(k).Type(); !match(t) {
					return fmt.Errorf("expected %v #%d ('%s') to be %v, found %v",
						s.Kind, k, group.Name, group.Allowed, t)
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
func (c *compiledOp) verifyAgreement(
	op *ir.Operation, places []opformat.Place, what string, agree func(a, b types.Type) bool,
) error {
	// Agreement on shapes is not transitive, so each type meets all the different
	// ones before it. There are few.
	type seen struct {
		t  types.Type
		at opformat.Place
	}
	distinct := make([]seen, 0, 4)
	for _, p := range places {
		var values ir.Range
		n := 1
		if p.Kind != opformat.AttrPlace {
			values = c.Side(p.Kind).Group(op, p.Index)
			n = values.Len()
		}
	nextValue:
		for i := range n {
			var t types.Type
			if p.Kind != opformat.AttrPlace {
				t = values.At(i).Type()
			} else if t = opformat.TypeOfAttr(op.Property(p.Index)); t == nil {
				continue
			}
			for _, earlier := range distinct {
				if t == earlier.t {
					continue nextValue
				}
				if agree == nil || !agree(earlier.t, t) {
					return fmt.Errorf("expected %s to have the %s of %s, %v, found %v",
						c.Describe(p), what, c.Describe(earlier.at), earlier.t, t)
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
	if op.NumResults() != 1 {
		return false
	}
	t := op.Result(0).Type()
	for i := range op.NumOperands() {
		if u := op.OpOperand(i).Get().Type(); !handle.Same(u, t) && u != t {
			return false
		}
	}
	return true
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
