package scf

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var ifPatterns = []rewrite.Pattern{
	rewrite.NewPattern("scf.join-ifs", joinIfs),
	rewrite.NewPattern("scf.join-nested-ifs", joinNestedIfs),
	rewrite.NewPattern("scf.propagate-condition", propagateCondition),
	rewrite.NewPattern("scf.if-to-select", hoistSelects),
	rewrite.NewPattern("scf.drop-empty-else", dropEmptyElse),
	rewrite.NewPattern("scf.constant-if", inlineConstantIf),
	rewrite.NewPattern("scf.yield-condition", yieldCondition),
}

// negated returns a if v is "not a".
func negated(v *ir.Value) *ir.Value {
	if not, ok := rewrite.Producer[arith.XOrIOp](v); ok && dialect.ConstantOf(not.RHS()) == attrs.Bool(true) {
		return not.LHS()
	}
	return nil
}

// foldIf swaps the regions, rather than negate the condition.
func foldIf(op IfOp, _ []types.Attribute) dialect.Folded {
	condition := negated(op.Condition())
	if condition == nil || op.ElseRegion().IsEmpty() {
		return dialect.Folded{}
	}
	op.SetCondition(condition)
	yes, no := op.ThenRegion().Entry(), op.ElseRegion().Entry()
	yes.MoveTo(op.ElseRegion(), nil)
	no.MoveTo(op.ThenRegion(), nil)
	return dialect.Folded{InPlace: true}
}

// yielded returns what one of op's regions gives.
func (o IfOp) yielded(region int) ir.Range { return o.Region(region).Entry().Last().OperandRange() }

// usesIn returns the uses of v in a region. It goes over the uses or over the
// region, whichever ends first, so that a much used value costs no more than that.
func usesIn(v *ir.Value, r *ir.Region) (uses []*ir.OpOperand) {
	budget, seen := 16, 0
	for b := range r.Blocks() {
		budget += 4 * b.NumOps()
	}
	for use := range v.Uses() {
		if seen++; seen > budget {
			break
		}
		if r.Ancestor(use.Owner()) != nil {
			uses = append(uses, use)
		}
	}
	if seen <= budget {
		return uses
	}
	uses = nil
	for use := range ir.UsesFromAbove(r) {
		if use.Get() == v {
			uses = append(uses, use)
		}
	}
	return uses
}

func setUses(r *rewrite.Rewriter, uses []*ir.OpOperand, v *ir.Value) (err error) {
	for _, use := range uses {
		err = r.Modify(use.Owner(), func() { use.Set(v) })
	}
	return err
}

// joinIfs merges an if into the one before it, on the same or the opposite condition.
func joinIfs(r *rewrite.Rewriter, next IfOp) error {
	prev, ok := ir.As[IfOp](next.Prev())
	if !ok {
		return r.NoMatch("no if comes before it")
	}
	regions := []*ir.Region{next.ThenRegion(), next.ElseRegion()}
	if a, b := prev.Condition(), next.Condition(); negated(a) == b || negated(b) == a {
		slices.Reverse(regions)
	} else if a != b {
		return r.NoMatch("the if before it has another condition")
	}
	for i, region := range regions {
		for j, v := range prev.ResultRange().All() {
			if err := setUses(r, usesIn(v, region), prev.yielded(i).At(j)); err != nil {
				return err
			}
		}
	}
	joined := If(r.Builder, append(prev.ResultRange().Types(), next.ResultRange().Types()...), prev.Condition(), nil, nil)
	for i, region := range regions {
		r.MoveBlocks(prev.Region(i), joined.Region(i), nil)
		if joined.Region(i).IsEmpty() {
			r.MoveBlocks(region, joined.Region(i), nil)
		} else if err := appendYielding(r, joined.Region(i).Entry(), region.Entry()); err != nil {
			return err
		}
	}
	results := joined.ResultRange().Slice()
	if err := r.Replace(prev.Operation, results[:prev.NumResults()]...); err != nil {
		return err
	}
	return r.Replace(next.Operation, results[prev.NumResults():]...)
}

// appendYielding moves the ops of more, if there is such a block, to the end of
// b, which then yields the values of both.
func appendYielding(r *rewrite.Rewriter, b, more *ir.Block) error {
	if more == nil {
		return nil
	}
	first, second := b.Last(), more.Last()
	r.MergeBlock(more, ir.AtEnd(b))
	r.At(ir.AtEnd(b), func() { Yield(r.Builder, append(first.OperandRange().Slice(), second.OperandRange().Slice()...)) })
	if err := r.Erase(first); err != nil {
		return err
	}
	return r.Erase(second)
}

func elseOnlyYields(op IfOp) bool {
	return op.ElseRegion().IsEmpty() || op.ElseRegion().Entry().NumOps() == 1
}

// joinNestedIfs makes one if, on both conditions, of an if that holds only another.
func joinNestedIfs(r *rewrite.Rewriter, op IfOp) error {
	body := op.ThenRegion().Entry()
	inner, ok := ir.As[IfOp](body.First())
	if !ok || body.NumOps() != 2 || !elseOnlyYields(op) || !elseOnlyYields(inner) {
		return r.NoMatch("it holds more than one if, or an else region does work")
	}
	yes, selected := op.yielded(0).Slice(), []int(nil)
	for i, v := range yes {
		if v.DefiningOp() != inner.Operation {
			selected = append(selected, i)
		} else if yes[i] = inner.yielded(0).At(v.Index()); inner.yielded(1).At(v.Index()) != op.yielded(1).At(i) {
			return r.NoMatch("the two else regions give different values")
		}
	}
	joined := If(r.Builder, op.ResultRange().Types(), arith.AndI(r.Builder, op.Condition(), inner.Condition()), nil, nil)
	results := joined.ResultRange().Slice()
	r.At(ir.Before(joined.Operation), func() {
		for _, i := range selected {
			results[i] = arith.Select(r.Builder, op.Condition(), yes[i], op.yielded(1).At(i))
		}
	})
	r.MoveBlocks(inner.ThenRegion(), joined.ThenRegion(), nil)
	if len(results) > 0 {
		r.Body(joined.ElseRegion(), func([]*ir.Value) { Yield(r.Builder, op.yielded(1).Slice()) })
	}
	if err := setYield(r, joined.ThenRegion(), yes); err != nil {
		return err
	}
	return r.Replace(op.Operation, results...)
}

func setYield(r *rewrite.Rewriter, region *ir.Region, values []*ir.Value) error {
	if r.Err() != nil {
		return r.Err()
	}
	end := region.Entry().Last()
	return r.Modify(end, func() { end.ReplaceOperands(0, end.NumOperands(), values...) })
}

func propagateCondition(r *rewrite.Rewriter, op IfOp) error {
	condition := op.Condition()
	if condition.HasOneUse() || dialect.ConstantOf(condition) != nil {
		return r.NoMatch("the condition is a constant, or has no other use")
	}
	uses := [...][]*ir.OpOperand{usesIn(condition, op.ThenRegion()), usesIn(condition, op.ElseRegion())}
	outcome := r.NoMatch("the regions do not use the condition")
	for i, list := range slices.Backward(uses[:]) {
		if len(list) > 0 {
			outcome = setUses(r, list, arith.Constant(r.Builder, attrs.Bool(i == 0)))
		}
	}
	return outcome
}

// hoistSelects chooses by a select between the values that come from outside.
func hoistSelects(r *rewrite.Rewriter, op IfOp) error {
	var inside []int
	var kept []types.Type
	for i, v := range op.ResultRange().All() {
		if op.yielded(0).At(i).Region() == op.ThenRegion() || op.yielded(1).At(i).Region() == op.ElseRegion() {
			inside, kept = append(inside, i), append(kept, v.Type())
		}
	}
	if len(inside) == op.NumResults() {
		return r.NoMatch("each result is computed in a region")
	}
	yes, no := op.yielded(0).Slice(), op.yielded(1).Slice()
	smaller, results := If(r.Builder, kept, op.Condition(), nil, nil), make([]*ir.Value, len(yes))
	for i, values := range [...][]*ir.Value{yes, no} {
		var left []*ir.Value
		for j, from := range inside {
			left, results[from] = append(left, values[from]), smaller.Result(j)
		}
		r.MoveBlocks(op.Region(i), smaller.Region(i), nil)
		if err := setYield(r, smaller.Region(i), left); err != nil {
			return err
		}
	}
	r.SetPoint(ir.Before(smaller.Operation))
	for i, v := range yes {
		if results[i] == nil && v == no[i] {
			results[i] = v
		} else if results[i] == nil {
			results[i] = arith.Select(r.Builder, op.Condition(), v, no[i])
		}
	}
	return r.Replace(op.Operation, results...)
}

func dropEmptyElse(r *rewrite.Rewriter, op IfOp) error {
	if op.NumResults() > 0 || op.ElseRegion().IsEmpty() || !elseOnlyYields(op) {
		return r.NoMatch("it has no else region that does nothing")
	}
	return r.Modify(op.Operation, func() { r.EraseBlocks(op.ElseRegion().Entry()) })
}

func inlineConstantIf(r *rewrite.Rewriter, op IfOp) error {
	n, ok := dialect.ConstantOf(op.Condition()).(attrs.IntegerAttr)
	if !ok {
		return r.NoMatch("the condition is not a constant")
	}
	if taken := op.Region(int(1 - n.Uint64())); !taken.IsEmpty() {
		return inline(r, op.Operation, taken.Entry())
	}
	return r.Erase(op.Operation)
}

// yieldCondition uses the condition for a result that is just its truth, or the opposite.
func yieldCondition(r *rewrite.Rewriter, op IfOp) error {
	outcome := r.NoMatch("no result is the condition, or the same either way")
	for i, v := range op.ResultRange().All() {
		yes, no := op.yielded(0).At(i), op.yielded(1).At(i)
		switch a, b := dialect.ConstantOf(yes), dialect.ConstantOf(no); {
		case !v.HasUses():
			continue
		case yes == no:
			r.ReplaceAllUses(v, yes)
		case a == attrs.Bool(true) && b == attrs.Bool(false):
			r.ReplaceAllUses(v, op.Condition())
		case a == attrs.Bool(false) && b == attrs.Bool(true):
			r.ReplaceAllUses(v, arith.XOrI(r.Builder, op.Condition(), dialect.BuildConstant(r.Builder, yes.DefiningOp().Info().Dialect(), b, types.I1)))
		default:
			continue
		}
		outcome = nil
	}
	return outcome
}
