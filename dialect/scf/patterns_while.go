package scf

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

var whilePatterns = []rewrite.Pattern{
	rewrite.NewPattern("scf.while-condition-holds", assumeCondition),
	rewrite.NewPattern("scf.while-comparison-holds", assumeComparison),
	rewrite.NewPattern("scf.while-align-arguments", alignArguments),
	rewrite.NewPattern("scf.while-sink-if", sinkIf),
}

func (o WhileOp) condition() ConditionOp { return ConditionOp{o.Before().Entry().Last()} }

// assumeCondition knows that the condition is true where it is passed to the body.
func assumeCondition(r *rewrite.Rewriter, op WhileOp) error {
	var truth *ir.Value
	for i, v := range op.condition().ArgsRange().All() {
		if arg := op.After().Entry().Argument(i); v == op.condition().Condition() && arg.HasUses() {
			if truth == nil {
				truth = arith.Constant(r.Builder, attrs.Bool(true))
			}
			r.ReplaceAllUses(arg, truth)
		}
	}
	if truth == nil {
		return r.NoMatch("the body does not use the condition")
	}
	return r.Err()
}

// assumeComparison answers, in the body, the comparison that led there.
func assumeComparison(r *rewrite.Rewriter, op WhileOp) error {
	outcome := r.NoMatch("the body does not repeat the loop's comparison")
	test, ok := rewrite.Producer[arith.CmpIOp](op.condition().Condition())
	for i, v := range op.condition().ArgsRange().All() {
		for side := 0; ok && side < 2; side++ {
			if test.Operand(side) != v {
				continue
			}
			arg := op.After().Entry().Argument(i)
			for user := range arg.Users() {
				again, same := ir.As[arith.CmpIOp](user)
				if !same || again.Operand(side) != arg || again.Operand(1-side) != test.Operand(1-side) {
					continue
				}
				if p := again.Predicate(); p == test.Predicate() || p == test.Predicate().Inverse() {
					outcome = r.Replace(user, arith.Constant(r.Builder, attrs.Bool(p == test.Predicate())))
				}
			}
		}
	}
	return outcome
}

// alignArguments passes the first region's arguments on in their own order.
func alignArguments(r *rewrite.Rewriter, op WhileOp) error {
	args, passed := op.Before().Entry().ArgumentRange().Slice(), op.condition().ArgsRange().Slice()
	seen := make([]bool, len(args))
	for _, v := range passed {
		if v.IsArgument() && v.Block() == op.Before().Entry() {
			seen[v.Index()] = true
		}
	}
	if len(args) != len(passed) || slices.Contains(seen, false) || slices.Equal(args, passed) {
		return r.NoMatch("it does not pass its arguments on in another order")
	}
	end, body, results := op.condition(), op.After().Entry(), op.OperandRange().Types()
	if err := r.Modify(end.Operation, func() { end.SetArgs(args...) }); err != nil {
		return err
	}
	aligned := r.Remake(op.Operation, op.OperandRange().Slice(), results)
	sorted := aligned.Region(1).AddBlock(results...)
	values, replacements := make([]*ir.Value, len(args)), make([]*ir.Value, len(args))
	for i, v := range passed {
		values[i], replacements[i] = sorted.Argument(v.Index()), aligned.Result(v.Index())
	}
	r.MergeBlock(body, ir.AtEnd(sorted), values...)
	return r.Replace(op.Operation, replacements...)
}

// sinkIf moves what a last if on the loop's condition does into the body.
func sinkIf(r *rewrite.Rewriter, op WhileOp) error {
	end, body := op.condition(), op.After().Entry()
	guard, ok := ir.As[IfOp](end.Prev())
	if !ok || guard.Condition() != end.Condition() || !elseOnlyYields(guard) {
		return r.NoMatch("its first region does not end with a one-sided if on its condition")
	}
	passed := end.ArgsRange().Slice()
	for i, v := range passed {
		if v.DefiningOp() == guard.Operation {
			passed[i] = guard.yielded(1).At(v.Index())
			r.ReplaceAllUses(body.Argument(i), guard.yielded(0).At(v.Index()))
		}
	}
	results, carried := op.ResultRange().Types(), map[*ir.Value]*ir.Value{}
	for _, use := range slices.Collect(ir.UsesFromAbove(guard.ThenRegion())) {
		if v := use.Get(); v.Region() == op.Before() {
			if carried[v] == nil {
				carried[v], passed, results = body.AddArgument(v.Type(), v.Loc()), append(passed, v), append(results, v.Type())
			}
			if err := setUses(r, []*ir.OpOperand{use}, carried[v]); err != nil {
				return err
			}
		}
	}
	// What the if yields may itself come from the first region.
	for _, use := range slices.Collect(ir.UsesFromAbove(op.After())) {
		if v := carried[use.Get()]; v != nil {
			if err := setUses(r, []*ir.OpOperand{use}, v); err != nil {
				return err
			}
		}
	}
	if err := r.Modify(end.Operation, func() { end.SetArgs(passed...) }); err != nil {
		return err
	}
	work := guard.ThenRegion().Entry()
	if err := r.Erase(work.Last()); err != nil {
		return err
	}
	r.MergeBlock(work, ir.AtStart(body))
	if err := r.Erase(guard.Operation); err != nil {
		return err
	}
	return r.Replace(op.Operation, r.Remake(op.Operation, op.OperandRange().Slice(), results).ResultRange().Sub(0, op.NumResults()).Slice()...)
}
