package ranges

import (
	"context"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// Passes returns the passes of this package.
func Passes() pass.Registry { return pass.Registry{pass.Configurable(Optimize)} }

// OptimizeOptions configures [Optimize]. There is nothing to set.
type OptimizeOptions struct {
	_ [0]func()
}

// Optimize returns the pass "int-range-optimizations". It replaces each value
// that can be only one number, such as the outcome of a bounds check, and removes
// each remainder, mask, minimum and maximum that changes nothing. Branches on the
// new constants are left for canonicalize.
func Optimize(OptimizeOptions) pass.Pass {
	return pass.Pass{
		Name: "int-range-optimizations", Summary: "simplify comparisons and arithmetic by the ranges of integers",
		Creates: []*dialect.Dialect{arith.Dialect}, Run: optimize,
	}
}

// A change replaces a value with a constant, or else with an operand of its op.
type change struct {
	value    *ir.Value
	constant types.Attribute
	operand  int
}

func optimize(ctx context.Context, root *ir.Operation) error {
	a, err := Analyze(ctx, root)
	if err != nil {
		return err
	}
	// All is decided before any edit, as the analysis reads the conditions.
	var changes []change
	for op := range ir.Preorder(root) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if op == root {
			continue
		}
		if op.Prev() == nil {
			changes = a.plan(changes, op.Block().ArgumentRange())
		}
		changes = a.plan(changes, op.ResultRange())
	}
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	for _, c := range changes {
		if err := ctx.Err(); err != nil {
			return err
		}
		c.apply(b)
	}
	if len(changes) == 0 {
		pass.Unchanged(ctx)
	}
	return b.Err()
}

func (a *Analysis) plan(changes []change, values ir.Range) []change {
	for i := range values.Len() {
		v := values.At(i)
		if !v.HasUses() || dialect.ConstantOf(v) != nil {
			continue
		}
		if n := a.Of(v).constant(); n != nil && canBeConstant(v.Type()) {
			changes = append(changes, change{value: v, constant: dialect.Splat(v.Type(), n)})
		} else if same := a.sameOperand(v.DefiningOp()); same >= 0 {
			changes = append(changes, change{value: v, operand: same})
		}
	}
	return changes
}

func canBeConstant(t types.Type) bool {
	if shaped, ok := t.(types.Shaped); ok {
		return shaped.HasStaticShape() && canBeConstant(shaped.Elem())
	}
	return t == types.Index || types.IsSignless(t)
}

// sameOperand returns the number of an operand that op's result always equals, or -1.
func (a *Analysis) sameOperand(op *ir.Operation) int {
	name := nameOf(op)
	if operators[name] == nil || op.ParentRegion().IsGraph() {
		return -1
	}
	x, y := a.At(op.Operand(0), op), a.At(op.Operand(1), op)
	if x.typ == nil || x.IsEmpty() || y.IsEmpty() {
		return -1
	}
	first, second := false, false
	ordered := func(p arith.IntPredicate) (bool, bool) {
		return x.where(negated[p], y).IsEmpty(), y.where(negated[p], x).IsEmpty()
	}
	switch name {
	case "arith.remui", "index.remu":
		first, _ = ordered(arith.ULT)
	case "arith.remsi", "index.rems":
		first = !x.isOpen() && x.magnitude().hi < y.magnitude().lo
	case "arith.minsi", "index.mins":
		first, second = ordered(arith.SLE)
	case "arith.maxsi", "index.maxs":
		first, second = ordered(arith.SGE)
	case "arith.minui", "index.minu":
		first, second = ordered(arith.ULE)
	case "arith.maxui", "index.maxu":
		first, second = ordered(arith.UGE)
	case "arith.andi", "index.and":
		first, second = keeps(y, x), keeps(x, y)
	}
	switch {
	case first:
		return 0
	case second:
		return 1
	}
	return -1
}

// keeps reports whether mask is a run of low bits that covers all of r.
func keeps(mask, r Range) bool {
	n, ok := mask.only()
	_, hi := r.u()
	return ok && n&(n+1) == 0 && hi <= n
}

func (c change) apply(b *ir.Builder) {
	v, op := c.value, c.value.DefiningOp()
	if c.constant == nil {
		v.ReplaceAllUses(op.Operand(c.operand))
		op.Erase()
		return
	}
	b.SetLoc(v.Loc())
	if b.SetPoint(ir.AtStart(v.Block())); op != nil {
		b.SetPoint(ir.Before(op))
	}
	with := dialect.BuildConstant(b, b.Context().Dialect("arith"), c.constant, v.Type())
	if with == nil || b.Err() != nil {
		return
	}
	with.SetName(v.Name())
	v.ReplaceAllUses(with)
	// An op with regions may hold values that have yet to be changed.
	if op != nil && op.NumRegions() == 0 && dialect.IsTriviallyDead(op) {
		op.Erase()
	}
}
