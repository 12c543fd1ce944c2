package scf

import (
	"math/big"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var loopPatterns = []rewrite.Pattern{
	rewrite.NewPattern("scf.trivial-for", dropTrivialFor),
	rewrite.NewPattern("scf.trivial-parallel-loops", dropTrivialParallel),
	rewrite.NewPattern("scf.join-nested-parallels", joinNestedParallels),
	rewrite.NewPattern("scf.constant-forall-bounds", foldForallBounds),
	rewrite.NewPattern("scf.unwritten-forall-outputs", dropUnwrittenOutputs),
	rewrite.NewPattern("scf.trivial-forall-loops", dropTrivialForall),
	rewrite.NewPattern("scf.constant-forall-counter", foldForallCounters),
}

// tripCount returns how often a loop runs, or -1 if that is unknown. A count
// above 2 is given as 2.
func tripCount(c dialect.Counter, unsigned bool) int {
	number := func(m dialect.Mixed) *big.Int {
		n, ok := dialect.ConstantOf(m.Value).(attrs.IntegerAttr)
		switch {
		case m.Value == nil:
			return big.NewInt(m.Int)
		case !ok:
			return nil
		case unsigned:
			return n.Bits()
		}
		return n.Big()
	}
	lower, upper, step := number(c.Lower), number(c.Upper), number(c.Step)
	var span *big.Int
	if add, ok := rewrite.Producer[arith.AddIOp](c.Upper.Value); ok && add.LHS() == c.Lower.Value &&
		(unsigned && add.OverflowFlags()&arith.NUW != 0 || !unsigned && add.OverflowFlags()&arith.NSW != 0) {
		span = number(dialect.Mixed{Value: add.RHS()})
	}
	if lower != nil && upper != nil {
		span = upper.Sub(upper, lower)
	}
	switch {
	case c.Lower == c.Upper || step != nil && step.Sign() == 0 || span != nil && span.Sign() <= 0 && (step == nil || step.Sign() >= 0):
		return 0
	case span == nil || step == nil:
		return -1
	case step.Sign() <= 0:
		return 0
	case span.Cmp(step) <= 0:
		return 1
	}
	return 2
}

func dropTrivialFor(r *rewrite.Rewriter, op ForOp) error {
	inits, _, yielded := op.Carried()
	fromInside := func(v *ir.Value) bool { return v.Block() == op.Body() }
	switch trips := tripCount(op.Counters()[0], op.UnsignedCmp()); {
	case trips == 0:
		return r.Replace(op.Operation, inits.Slice()...)
	case trips == 1:
		return inline(r, op.Operation, op.Body(), append([]*ir.Value{op.LowerBound()}, inits.Slice()...)...)
	case trips > 1 && op.Body().NumOps() == 1 && !slices.ContainsFunc(yielded.Slice(), fromInside):
		return r.Replace(op.Operation, yielded.Slice()...)
	}
	return r.NoMatch("it may run more than once, and do something")
}

// lasting returns the counters that may take several values. It is not ok if
// one takes none.
func lasting(counters []dialect.Counter) (kept []dialect.Counter, ok bool) {
	for _, c := range counters {
		switch tripCount(c, false) {
		case 0:
			return nil, false
		case 1:
		default:
			kept = append(kept, c)
		}
	}
	return kept, true
}

func boundsOf(counters []dialect.Counter) (lower, upper, step []dialect.Mixed) {
	for _, c := range counters {
		lower, upper, step = append(lower, c.Lower), append(upper, c.Upper), append(step, c.Step)
	}
	return lower, upper, step
}

func valueOf(b *ir.Builder, m dialect.Mixed) *ir.Value {
	if m.Value != nil {
		return m.Value
	}
	return arith.ConstantInt(b, types.Index, m.Int)
}

// fixCounters replaces the counters that take one value with it, and returns the
// test of being one of them.
func fixCounters(r *rewrite.Rewriter, counters []dialect.Counter) func(*ir.Value) bool {
	fixed := map[*ir.Value]bool{}
	for _, c := range counters {
		if tripCount(c, false) == 1 {
			r.ReplaceAllUses(c.Value, valueOf(r.Builder, c.Lower))
			fixed[c.Value] = true
		}
	}
	return func(v *ir.Value) bool { return fixed[v] }
}

func buildParallel(r *rewrite.Rewriter, counters []dialect.Counter, inits ir.Range) ParallelOp {
	var lower, upper, step []*ir.Value
	for _, c := range counters {
		lower, upper, step = append(lower, c.Lower.Value), append(upper, c.Upper.Value), append(step, c.Step.Value)
	}
	return Parallel(r.Builder, lower, upper, step, inits.Slice(), nil)
}

func dropTrivialParallel(r *rewrite.Rewriter, op ParallelOp) error {
	counters, body := op.Counters(), op.Body()
	kept, runs := lasting(counters)
	switch {
	case !runs:
		return r.Replace(op.Operation, op.InitValsRange().Slice()...)
	case len(kept) == len(counters):
		return r.NoMatch("each loop may run more than once")
	}
	if body.EraseArguments(fixCounters(r, counters)); len(kept) > 0 {
		smaller := buildParallel(r, kept, op.InitValsRange())
		r.MoveBlocks(op.Region(0), smaller.Region(0), nil)
		return r.Replace(op.Operation, smaller.ResultRange().Slice()...)
	}
	reduce := body.Last()
	r.MergeBlock(body, ir.Before(op.Operation))
	var results []*ir.Value
	for i, init := range op.InitValsRange().All() {
		end := reduce.Region(i).Entry().Last()
		r.MergeBlock(end.Block(), ir.Before(reduce), init, reduce.Operand(i))
		results = append(results, end.Operand(0))
		if err := r.Erase(end); err != nil {
			return err
		}
	}
	if err := r.Replace(op.Operation, results...); err != nil {
		return err
	}
	return r.Erase(reduce)
}

func joinNestedParallels(r *rewrite.Rewriter, op ParallelOp) error {
	inner, ok := ir.As[ParallelOp](op.Body().First())
	if !ok || op.Body().NumOps() != 2 || op.NumResults()+inner.NumResults() > 0 ||
		slices.ContainsFunc(inner.OperandRange().Slice(), func(v *ir.Value) bool { return v.Block() == op.Body() }) {
		return r.NoMatch("it holds more than one independent loop, or there are reductions")
	}
	joined, body := buildParallel(r, append(op.Counters(), inner.Counters()...), ir.Range{}), inner.Body()
	r.MoveBlocks(inner.Region(0), joined.Region(0), nil)
	for i, v := range op.Body().ArgumentRange().All() {
		r.ReplaceAllUses(v, body.InsertArgument(i, v.Type(), v.Loc()))
	}
	return r.Erase(op.Operation)
}

// remakeForall moves op's body into a forall with other loops or outputs.
func remakeForall(r *rewrite.Rewriter, op ForallOp, counters []dialect.Counter, outputs []*ir.Value) ForallOp {
	var options []ir.BuildOption
	for name, value := range op.DiscardableAttrs() {
		options = append(options, ir.WithAttr(name, value))
	}
	lower, upper, step := boundsOf(counters)
	made := Forall(r.Builder, lower, upper, step, outputs, nil, append(options, ir.WithAttr("mapping", op.Attr("mapping")))...)
	if r.Err() == nil {
		r.EraseBlocks(made.Body())
		r.MoveBlocks(op.Region(0), made.Region(0), nil)
	}
	return made
}

func foldForallBounds(r *rewrite.Rewriter, op ForallOp) error {
	counters, changed := op.Counters(), false
	for i := range counters {
		for _, bound := range [...]*dialect.Mixed{&counters[i].Lower, &counters[i].Upper, &counters[i].Step} {
			if n, ok := bound.Constant(); ok && bound.Value != nil && n != types.Dynamic {
				*bound, changed = dialect.Mixed{Int: n}, true
			}
		}
	}
	if !changed {
		return r.NoMatch("no bound is a constant op")
	}
	return r.Replace(op.Operation, remakeForall(r, op, counters, op.OutputsRange().Slice()).ResultRange().Slice()...)
}

// updates returns the ops that write each shared tensor.
func (o ForallOp) updates() map[*ir.Value][]*ir.Operation {
	all := map[*ir.Value][]*ir.Operation{}
	for op := range o.Body().Last().Region(0).Ops() {
		if update, ok := ir.Interface[dialect.ParallelUpdate](op); ok {
			for v := range update.UpdatedDestinations().Values() {
				all[v] = append(all[v], op)
			}
		}
	}
	return all
}

// dropUnwrittenOutputs stops sharing a tensor that is never written, or whose
// result is unused.
func dropUnwrittenOutputs(r *rewrite.Rewriter, op ForallOp) error {
	outputs, args, _ := op.Carried()
	updates, dropped, results := op.updates(), map[*ir.Value]bool{}, outputs.Slice()
	var kept []*ir.Value
	for i, arg := range args.All() {
		if op.Result(i).HasUses() && len(updates[arg]) > 0 {
			kept, results[i] = append(kept, outputs.At(i)), nil
			continue
		}
		for _, update := range updates[arg] {
			if err := r.Erase(update); err != nil {
				return err
			}
		}
		r.ReplaceAllUses(arg, outputs.At(i))
		dropped[arg] = true
	}
	if len(dropped) == 0 {
		return r.NoMatch("each shared tensor is written and then used")
	}
	counters := op.Counters()
	op.Body().EraseArguments(func(arg *ir.Value) bool { return dropped[arg] })
	left := remakeForall(r, op, counters, kept).ResultRange()
	for i := range results {
		if results[i] == nil {
			results[i], left = left.First(), left.From(1)
		}
	}
	return r.Replace(op.Operation, results...)
}

func dropTrivialForall(r *rewrite.Rewriter, op ForallOp) error {
	if mapping, _ := op.Mapping(); len(mapping) > 0 {
		return r.NoMatch("its loops are mapped to a device")
	}
	counters, outputs := op.Counters(), op.OutputsRange().Slice()
	switch kept, runs := lasting(counters); {
	case !runs:
		return r.Replace(op.Operation, outputs...)
	case len(kept) == 0:
		return inlineForall(r, op)
	case len(kept) < len(counters):
		op.Body().EraseArguments(fixCounters(r, counters))
		return r.Replace(op.Operation, remakeForall(r, op, kept, outputs).ResultRange().Slice()...)
	}
	return r.NoMatch("each loop may run more than once")
}

// inlineForall replaces a forall that has one thread with what that thread does.
func inlineForall(r *rewrite.Rewriter, op ForallOp) error {
	end := op.Body().Last()
	for update := range end.Region(0).Ops() {
		if _, ok := ir.Interface[dialect.SerialUpdate](update); !ok {
			return r.NoMatch("an update has no serial form")
		}
	}
	outputs, args, _ := op.Carried()
	updates, results := op.updates(), outputs.Slice()
	var values []*ir.Value
	for _, c := range op.Counters() {
		values = append(values, valueOf(r.Builder, c.Lower))
	}
	shared := args.Slice()
	r.MergeBlock(op.Body(), ir.Before(op.Operation), append(values, results...)...)
	for i, arg := range shared {
		for _, update := range updates[arg] {
			serial, _ := ir.Interface[dialect.SerialUpdate](update)
			results[i] = serial.BuildSerial(r.Builder, results[i])
		}
	}
	if err := r.Replace(op.Operation, results...); err != nil {
		return err
	}
	return r.Erase(end)
}

func foldForallCounters(r *rewrite.Rewriter, op ForallOp) error {
	used := slices.DeleteFunc(op.Counters(), func(c dialect.Counter) bool { return !c.Value.HasUses() || tripCount(c, false) != 1 })
	if len(used) == 0 {
		return r.NoMatch("no counter in use takes just one value")
	}
	fixCounters(r, used)
	return r.Err()
}
