package rewrite

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/ir"
)

// A Target says which ops may remain after a [Conversion]. A rule is a test such
// as arith.Dialect.Contains, ir.Is[arith.AddIOp] or ir.Named("arith"), and of those
// that match an op the last one added decides. The zero value knows nothing of any op.
type Target struct {
	rules []legality
}

type legality struct {
	matches, isLegal func(*ir.Operation) bool
}

// Legal marks the ops that match any of the rules as legal.
func (t *Target) Legal(rules ...func(*ir.Operation) bool) {
	for _, rule := range rules {
		t.LegalIf(rule, rule)
	}
}

// Illegal marks the ops that match any of the rules as illegal.
func (t *Target) Illegal(rules ...func(*ir.Operation) bool) {
	for _, rule := range rules {
		t.LegalIf(rule, func(*ir.Operation) bool { return false })
	}
}

// LegalIf marks the ops that match rule as legal if they pass test, and else as illegal.
func (t *Target) LegalIf(rule, test func(*ir.Operation) bool) {
	t.rules = append(slices.Clip(t.rules), legality{rule, test})
}

// judge reports whether op is legal, and whether any rule says so or otherwise.
func (t Target) judge(op *ir.Operation) (legal, known bool) {
	for _, rule := range slices.Backward(t.rules) {
		if rule.matches(op) {
			return rule.isLegal(op), true
		}
	}
	return false, false
}

// A Conversion lowers the ops that its target does not call legal, and may change
// types on the way. It visits each op once, before those in it, and then the ops
// that the pattern made. Nothing is rolled back: a pattern must decide before it
// changes anything, and after an error the IR is partly converted.
type Conversion struct {
	_        [0]func()
	Target   Target
	Types    TypeConverter
	Patterns []Pattern // from [NewConversionPattern] or [NewPattern]
	Listener Listener
	// Full fails on any op that is not legal in the end. Without it, only an
	// illegal op is a failure, and the others stay if no pattern takes them.
	Full bool
}

// NewConversionPattern returns a pattern for a [Conversion]. Beside the op, convert is
// given its operands in their new types, through the op's adaptor or a plain
// one. For an operand that does not become just one value, see [Converter.Parts].
func NewConversionPattern[V dialect.Op, A dialect.Adaptor](name string, convert func(c *Converter, op V, operands A) error) Pattern {
	p := NewPattern(name, func(*Rewriter, V) error { return nil })
	p.source = convert
	p.Rewrite = func(r *Rewriter, op *ir.Operation) error {
		c := r.converter
		if c == nil {
			return op.Errorf("met the conversion pattern '%s' outside a Conversion", name)
		}
		operands := op.OperandRange().Slice()
		for i, v := range operands {
			if list, ok := c.types.convert(v.Type()); !ok {
				return r.NoMatch("the type " + v.Type().String() + " of an operand cannot be converted")
			} else if len(list) == 1 {
				operands[i] = c.Parts(v)[0]
			}
		}
		return convert(c, handle.Of[V](op), handle.Of[A](ir.Adapt(op, ir.RangeOf(operands...))))
	}
	return p
}

// maxConversionDepth limits how many patterns may each convert what the one
// before it made.
const maxConversionDepth = 100

// Apply converts the ops in root, but not root itself.
func (conversion Conversion) Apply(ctx context.Context, root *ir.Operation) (err error) {
	d := &converting{Conversion: &conversion}
	if d.patterns, err = newPatternSet(root.Context(), conversion.Patterns); err != nil {
		return err
	}
	d.applier = newApplier(ctx, root, conversion.Listener, Listener{Inserted: func(op *ir.Operation) { d.made = append(d.made, op) }})
	if d.checker != nil {
		d.checker.lenient = true
	}
	c := newConverter(d.r, conversion.Types)
	defer d.recovered(&err)
	for _, op := range slices.Collect(ir.Preorder(root))[1:] {
		if err := d.legalize(op, 0); err != nil {
			return err
		}
	}
	left, err := c.resolveCasts()
	for _, cast := range left {
		if legal, known := conversion.Target.judge(cast); err == nil && !legal && (known || conversion.Full) {
			err = ir.Errorf(cast.Loc(), "a value is needed both as %v and as %v, and no materialization converts it", cast.OperandRange().Types(), cast.ResultRange().Types())
		}
	}
	return err
}

type converting struct {
	*Conversion
	*applier
	patterns *patternSet
	made     []*ir.Operation // by the patterns that are being applied
}

func (d *converting) legalize(op *ir.Operation, depth int) error {
	if err := d.interrupted(); err != nil || op.IsErased() || d.r.converter.casts[op] {
		return err
	}
	legal, known := d.Target.judge(op)
	if legal {
		return nil
	}
	mark := len(d.made)
	var refusals []*ir.Diagnostic
	for _, p := range d.patterns.of(op.Info()) {
		done, err := d.try(p, op)
		switch {
		case err != nil:
			return err
		case !done:
			refusals = append(refusals, &ir.Diagnostic{Loc: op.Loc(), Msg: describe(p.Name) + " declined: " + d.r.reason})
			continue
		case depth == maxConversionDepth:
			return op.Errorf("is still being converted after %d patterns, the last of them '%s'", depth, p.Name)
		}
		if _, illegal := d.Target.judge(op); !op.IsErased() && illegal {
			d.made = append(d.made, op) // it was changed in place, perhaps not enough
		}
		for i, end := mark, len(d.made); i < end; i++ {
			if err := d.legalize(d.made[i], depth+1); err != nil {
				return err
			}
		}
		d.made = d.made[:mark]
		return nil
	}
	if !known && !d.Full {
		return nil
	}
	if len(refusals) == 0 {
		return op.Errorf("is not legal after this conversion, and there is no pattern for it")
	}
	err := op.Errorf("is not legal after this conversion, and no pattern converted it")
	for _, note := range refusals {
		err = ir.WithNote(err, note.Loc, "%s", note.Msg)
	}
	return err
}
