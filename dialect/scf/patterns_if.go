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
	for b := r.Entry(); b != nil; b = b.Next() {
		budget += 4 * b.NumOps()
	}
	for use := v.FirstUse(); use != nil; use = use.NextUse() {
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
	return searchUses(v, r)
}

func searchUses(v *ir.Value, r *ir.Region) (uses []*ir.OpOperand) {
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

// compareConditions reports whether other is an if on the condition of op, or on the opposite.
func compareConditions(op IfOp, other *ir.Operation) (related, opposite bool) {
	if !ir.Is[IfOp](other) {
		return false, false
	}
	a, b := op.Condition(), IfOp{other}.Condition()
	opposite = negated(a) == b || negated(b) == a
	return opposite || a == b, opposite
}

func (o IfOp) isLarge() bool {
	size := o.NumResults()
	for i := range 2 {
		if entry := o.Region(i).Entry(); entry != nil {
			size += entry.NumOps()
		}
	}
	return size > 64
}

// joinIfs merges an if into the one before it, on the same or the opposite condition.
func joinIfs(r *rewrite.Rewriter, next IfOp) error {
	prev, ok := ir.As[IfOp](next.Prev())
	if !ok {
		return r.NoMatch("no if comes before it")
	}
	if related, _ := compareConditions(prev, next.Operation); !related {
		return r.NoMatch("the if before it has another condition")
	}
	run := []IfOp{prev, next}
	// Each join costs as much as the result, so a long run is joined at once.
	if prev.isLarge() || next.isLarge() {
		for op := next.Next(); op != nil && r.Err() == nil; op = run[len(run)-1].Next() {
			if related, _ := compareConditions(prev, op); related {
				run = append(run, IfOp{op})
			} else if !dialect.IsTriviallyDead(op) || r.Erase(op) != nil {
				break
			}
		}
	}
	return joinRun(r, run)
}

// joinRun makes one if of several that follow one another.
func joinRun(r *rewrite.Rewriter, run []IfOp) error {
	var sides [2][]*ir.Region
	var resultTypes []types.Type
	place := map[*ir.Region]int{} // twice its op's index in run, plus its side
	for k, op := range run {
		_, opposite := compareConditions(run[0], op.Operation)
		for i := range sides {
			region := op.Region(i)
			if opposite && k > 0 {
				region = op.Region(1 - i)
			}
			sides[i], place[region] = append(sides[i], region), 2*k+i
		}
		resultTypes = append(resultTypes, op.ResultRange().Types()...)
	}
	for i, regions := range sides {
		for k, op := range run[:len(run)-1] {
			for j := range op.NumResults() {
				r.ReplaceUsesIf(op.Result(j), regions[k].Entry().Last().Operand(j), func(use *ir.OpOperand) bool {
					region := use.Owner().ParentRegion()
					for region != nil && region != op.ParentRegion() && place[region] == 0 {
						region = region.ParentRegion()
					}
					return place[region]/2 > k && place[region]%2 == i
				})
			}
		}
	}
	joined := If(r.Builder, resultTypes, run[0].Condition(), nil, nil)
	for i, regions := range sides {
		if err := concatenate(r, joined.Region(i), regions); err != nil {
			return err
		}
	}
	results := joined.ResultRange().Slice()
	for _, op := range run {
		n := op.NumResults()
		if err := r.Replace(op.Operation, results[:n]...); err != nil {
			return err
		}
		results = results[n:]
	}
	return nil
}

// concatenate moves the ops of the regions into an empty one, which then yields the values of all.
func concatenate(r *rewrite.Rewriter, into *ir.Region, regions []*ir.Region) error {
	var ends []*ir.Operation
	var values []*ir.Value
	for _, region := range regions {
		b := region.Entry()
		if b == nil {
			continue
		}
		ends, values = append(ends, b.Last()), append(values, b.Last().OperandRange().Slice()...)
		if len(ends) == 1 {
			r.MoveBlocks(region, into, nil)
		} else {
			r.MergeBlock(b, ir.AtEnd(into.Entry()))
		}
	}
	if len(ends) < 2 || r.Err() != nil {
		return r.Err()
	}
	r.At(ir.AtEnd(into.Entry()), func() { Yield(r.Builder, values) })
	for _, end := range ends {
		if err := r.Erase(end); err != nil {
			return err
		}
	}
	return nil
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
	inside := make([]int, 0, 8)
	for i := range op.NumResults() {
		if op.yielded(0).At(i).Region() == op.ThenRegion() || op.yielded(1).At(i).Region() == op.ElseRegion() {
			inside = append(inside, i)
		}
	}
	if len(inside) == op.NumResults() {
		return r.NoMatch("each result is computed in a region")
	}
	kept := make([]types.Type, len(inside))
	for j, from := range inside {
		kept[j] = op.Result(from).Type()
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
