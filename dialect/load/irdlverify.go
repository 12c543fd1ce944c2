package load

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A variable is an IRDL constraint. All its uses in one op, type or attribute must meet the same value.
type variable struct {
	summary string
	test    func(*matcher, types.Attribute) bool

	args        []*variable // of a region's entry block, if constrained
	constrained bool
	blocks      int // of a region; 0 allows any number
}

// An entry is an operand, result, attribute, region or parameter.
type entry struct {
	name  string
	arity ir.Arity
	*variable
}

type attempt struct {
	v *variable
	a types.Attribute
}

type matcher struct {
	bound  map[*variable]types.Attribute
	failed map[attempt]bool // keeps shared constraints from taking exponential time
}

func newMatcher() *matcher { return &matcher{map[*variable]types.Attribute{}, map[attempt]bool{}} }

func (m *matcher) match(v *variable, a types.Attribute) bool {
	if earlier := m.bound[v]; earlier != nil {
		return earlier == a
	} else if m.failed[attempt{v, a}] || !v.test(m, a) {
		m.failed[attempt{v, a}] = true
		return false
	}
	m.bound[v] = a
	return true
}

func (m *matcher) matchParams(args []*variable, a types.Attribute) bool {
	n, _ := nodeIn(a)
	holder, ok := n.(interface{ Params() nodedef.Params })
	if !ok {
		return false
	}
	params, ok := holder.Params().(irdlParams)
	ok = ok && params.List.Len() == len(args)
	for i := 0; ok && i < len(args); i++ {
		ok = m.match(args[i], params.List.At(i))
	}
	return ok
}

func (m *matcher) check(what, name string, v *variable, a types.Attribute) error {
	if m.match(v, a) {
		return nil
	} else if earlier := m.bound[v]; earlier != nil {
		return fmt.Errorf("expected %s '%s' to be %v, as in another use of its constraint, found %v",
			what, name, earlier, a)
	}
	return fmt.Errorf("expected %s '%s' to be %s, found %v", what, name, v.summary, a)
}

func verifyParams(list []entry, params attrs.ArrayAttr) (err error) {
	if params.Len() != len(list) {
		return fmt.Errorf("expected the number of parameters to be %d, found %d", len(list), params.Len())
	}
	m := newMatcher()
	for i, e := range list {
		err = cmp.Or(err, m.check("parameter", e.name, e.variable, params.At(i)))
	}
	return err
}

func verifyIRDL(op *ir.Operation, lists map[string][]entry) (err error) {
	m := newMatcher()
	for _, e := range lists["irdl.attributes"] {
		if op.Attr(e.name) == nil {
			return fmt.Errorf("needs the attribute '%s'", e.name)
		}
		err = cmp.Or(err, m.check("attribute", e.name, e.variable, op.Attr(e.name)))
	}
	return cmp.Or(err, m.checkValues(op, "operand", lists["irdl.operands"], op.OperandRange()),
		m.checkValues(op, "result", lists["irdl.results"], op.ResultRange()), m.checkRegions(op, lists["irdl.regions"]))
}

func (m *matcher) checkValues(op *ir.Operation, what string, list []entry, values ir.Range) (err error) {
	sizes := slices.Repeat([]int32{1}, len(list))
	var open []int
	for i, e := range list {
		if e.arity != ir.Single {
			open = append(open, i)
		}
	}
	if len(open) == 1 {
		sizes[open[0]] = int32(max(0, values.Len()-len(list)+1))
	} else if len(open) > 1 {
		if sizes, _ = dialect.DenseI32Array.Decode(op.Attr(what + "SegmentSizes")); len(sizes) != len(list) {
			return fmt.Errorf("needs '%sSegmentSizes', a dense array of %d i32", what, len(list))
		}
	}
	total := 0
	for i, n := range sizes {
		if total += int(n); n < 0 || n != 1 && list[i].arity == ir.Single || n > 1 && list[i].arity == ir.Optional {
			return fmt.Errorf("cannot have %d values for %s '%s'", n, what, list[i].name)
		}
	}
	if total != values.Len() {
		return fmt.Errorf("expected the number of %ss to be %d, found %d", what, total, values.Len())
	}
	for i, e := range list {
		for range sizes[i] {
			err, values = cmp.Or(err, m.check(what, e.name, e.variable, attrs.Type(values.First().Type()))),
				values.From(1)
		}
	}
	return err
}

func (m *matcher) checkRegions(op *ir.Operation, list []entry) (err error) {
	if op.NumRegions() != len(list) {
		return fmt.Errorf("expected the number of regions to be %d, found %d", len(list), op.NumRegions())
	}
	for i, e := range list {
		r := op.Region(i)
		args := r.Entry().ArgumentRange()
		if e.blocks > 0 && r.NumBlocks() != e.blocks {
			return fmt.Errorf("expected the number of blocks in region '%s' to be %d, found %d",
				e.name, e.blocks, r.NumBlocks())
		} else if e.constrained && args.Len() != len(e.args) {
			return fmt.Errorf("expected the number of arguments of region '%s' to be %d, found %d", e.name, len(e.args),
				args.Len())
		}
		for k := 0; e.constrained && k < args.Len(); k++ {
			err = cmp.Or(err, m.check("an argument of region", e.name, e.args[k], attrs.Type(args.At(k).Type())))
		}
	}
	return err
}
