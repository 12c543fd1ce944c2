package lowering

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// SCFToCFOptions configures [SCFToCF]. There is nothing to set.
type SCFToCFOptions struct {
	_ [0]func()
}

// SCFToCF returns the pass "convert-scf-to-cf", which turns structured control
// flow into blocks and branches. Parallel loops become sequential. A loop's
// attributes of the llvm dialect go to the branch that repeats it.
func SCFToCF(SCFToCFOptions) pass.Pass {
	return pass.Pass{
		Name: "convert-scf-to-cf", Summary: "turn structured control flow into branches",
		Creates: []*dialect.Dialect{arith.Dialect, cf.Dialect}, Run: runSCFToCF,
	}
}

func runSCFToCF(ctx context.Context, root *ir.Operation) error {
	var ops []*ir.Operation
	for op := range ir.Postorder(root) {
		if op != root && op.NumRegions() > 0 && op.Info().DialectName() == scf.Dialect.Name && !op.Has(ir.Terminator) {
			ops = append(ops, op)
		}
	}
	f := flattener{ir.NewBuilder(root.Context(), ir.BuilderOptions{}), map[*ir.Operation]bool{}}
	for _, op := range ops {
		if ir.Is[scf.IfOp](op) {
			foldInPlace(op, nil) // a negated condition swaps the branches
		} else if ir.Is[scf.IndexSwitchOp](op) {
			f.narrow[op] = isNarrow(op.Operand(0)) // while loops still show their bounds
		}
	}
	// From the last op to the first and from the outside in, a split moves each
	// op once, and each block changes its region once.
	for _, op := range slices.Backward(ops) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if f.lower(op); f.b.Err() != nil {
			return f.b.Err()
		}
	}
	return nil
}

// A flattener moves the blocks of ops into the regions that hold them.
type flattener struct {
	b      *ir.Builder
	narrow map[*ir.Operation]bool // the switches whose selector fits in 32 bits
}

func (f flattener) lower(op *ir.Operation) {
	f.b.SetPoint(ir.Before(op))
	f.b.SetLoc(op.Loc())
	var loops []scf.ForOp
	var results []*ir.Value
	switch {
	case ir.Is[scf.ForOp](op):
		results = f.forLoop(scf.ForOp{Operation: op})
	case ir.Is[scf.IfOp](op):
		results = f.conditional(scf.IfOp{Operation: op})
	case ir.Is[scf.WhileOp](op):
		results = f.whileLoop(scf.WhileOp{Operation: op})
	case ir.Is[scf.IndexSwitchOp](op):
		results = f.indexSwitch(scf.IndexSwitchOp{Operation: op})
	case ir.Is[scf.ExecuteRegionOp](op):
		rest := f.split(op)
		results = addResults(rest, op)
		cf.Br(f.b, nil, f.inline(op.Region(0), rest))
	case ir.Is[scf.ParallelOp](op):
		loops, results = serializeParallel(f.b, scf.ParallelOp{Operation: op})
	case ir.Is[scf.ForallOp](op):
		loops = serializeForall(f.b, scf.ForallOp{Operation: op})
	default:
		return
	}
	if f.b.Err() != nil {
		return
	}
	if op.ReplaceAllUses(results...); op.HasUses() {
		f.b.Fail(op.Errorf("gives back its own result, so it cannot be lowered"))
		return
	}
	op.Erase()
	for _, loop := range loops {
		f.lower(loop.Operation)
	}
}

// split returns a new block with what follows op, and leaves the builder after op.
func (f flattener) split(op *ir.Operation) *ir.Block {
	rest := ir.Split(ir.After(op))
	f.b.SetPoint(ir.AtEnd(op.Block()))
	return rest
}

func addResults(to *ir.Block, op *ir.Operation) []*ir.Value {
	for v := range op.Results() {
		to.AddArgument(v.Type(), op.Loc())
	}
	return to.ArgumentRange().Slice()
}

// inline moves r's blocks before next, turns their yields into branches to it,
// and returns the first. For an empty region that is next itself.
func (f flattener) inline(r *ir.Region, next *ir.Block) *ir.Block {
	if r.IsEmpty() {
		return next
	}
	for block := range r.Blocks() {
		if yield := block.Last(); ir.Is[scf.YieldOp](yield) {
			f.b.At(ir.AtEnd(block), func() { cf.Br(f.b, operandsOf(yield), next) })
			yield.Erase()
		}
	}
	entry := r.Entry()
	r.MoveBlocksTo(next.Parent(), next)
	return entry
}

func (f flattener) conditional(op scf.IfOp) (results []*ir.Value) {
	join := f.split(op.Operation)
	if op.NumResults() > 0 {
		rest := join
		join = ir.Split(ir.AtEnd(op.Block()))
		results = addResults(join, op.Operation)
		f.b.At(ir.AtEnd(join), func() { cf.Br(f.b, nil, rest) })
	}
	cf.CondBr(f.b, op.Condition(), nil, nil, f.inline(op.ThenRegion(), join), f.inline(op.ElseRegion(), join))
	return results
}

func (f flattener) forLoop(op scf.ForOp) []*ir.Value {
	b, rest, header := f.b, f.split(op.Operation), op.Body()
	body := ir.Split(ir.AtStart(header))
	op.RegionBody().MoveBlocksTo(rest.Parent(), rest)
	cf.Br(b, append([]*ir.Value{op.LowerBound()}, op.InitArgsRange().Slice()...), header)

	counter, yield := header.Argument(0), body.Last()
	b.SetPoint(ir.AtEnd(body))
	next := append([]*ir.Value{arith.AddI(b, counter, op.Step())}, operandsOf(yield)...)
	cf.Br(b, next, header, loopHints(op.Operation)...)
	yield.Erase()

	less := arith.SLT
	if op.UnsignedCmp() {
		less = arith.ULT
	}
	b.SetPoint(ir.AtEnd(header))
	cf.CondBr(b, arith.CmpI(b, counter, op.UpperBound(), less), nil, nil, body, rest)
	return header.ArgumentRange().From(1).Slice()
}

// loopHints returns the attributes that the branch back to a loop's start takes over.
func loopHints(loop *ir.Operation) (hints []ir.BuildOption) {
	for name, value := range loop.DiscardableAttrs() {
		if strings.HasPrefix(value.String(), "#llvm.") {
			hints = append(hints, ir.WithAttr(name, value))
		}
	}
	return hints
}

func (f flattener) whileLoop(op scf.WhileOp) []*ir.Value {
	b, rest, before, after := f.b, f.split(op.Operation), op.Before().Entry(), op.After().Entry()
	condition, yield := before.Last(), after.Last()
	op.Before().MoveBlocksTo(rest.Parent(), rest)
	cf.Br(b, operandsOf(op.Operation), before)

	// A second region that only hands its arguments back needs no block.
	again, hints := before, loopHints(op.Operation)
	if after.First() != yield || !slices.Equal(operandsOf(yield), after.ArgumentRange().Slice()) {
		op.After().MoveBlocksTo(rest.Parent(), rest)
		b.SetPoint(ir.AtEnd(after))
		b.SetLoc(yield.Loc())
		cf.Br(b, operandsOf(yield), before, hints...)
		yield.Erase()
		again, hints = after, nil
	}
	results := operandsOf(condition)[1:]
	b.SetPoint(ir.AtEnd(before))
	b.SetLoc(condition.Loc())
	cf.CondBr(b, condition.Operand(0), results, nil, again, rest, hints...)
	condition.Erase()
	return results
}

func isWide(n int64) bool { return n < math.MinInt32 || n > math.MaxInt32 }

// isNarrow reports whether an index is known to fit in a signed 32-bit integer.
func isNarrow(v *ir.Value) bool {
	within := func(m dialect.Mixed, least int64) bool {
		n, ok := m.Constant()
		return ok && n >= least && n <= math.MaxInt32
	}
	switch op := v.DefiningOp(); {
	case op == nil:
		loop, ok := ir.Interface[dialect.CountedLoop](v.Block().ParentOp())
		return ok && slices.ContainsFunc(loop.Counters(), func(c dialect.Counter) bool {
			return c.Value == v && within(c.Lower, 0) && within(c.Upper, 0)
		})
	case ir.Is[arith.IndexCastOp](op):
		return types.Width(op.Operand(0).Type()) <= 32
	case ir.Is[arith.IndexCastUIOp](op):
		return types.Width(op.Operand(0).Type()) < 32
	case ir.Is[arith.RemSIOp](op), ir.Is[arith.RemUIOp](op), ir.Is[arith.AndIOp](op):
		return within(dialect.Mixed{Value: op.Operand(1)}, 0)
	}
	return within(dialect.Mixed{Value: v}, math.MinInt32)
}

func (f flattener) indexSwitch(op scf.IndexSwitchOp) []*ir.Value {
	rest := f.split(op.Operation)
	results := addResults(rest, op.Operation)
	var targets []*ir.Block
	for _, r := range op.CaseRegions() {
		targets = append(targets, f.inline(r, rest))
	}
	otherwise := f.inline(op.DefaultRegion(), rest)

	// Upstream always compares 32 bits, which is right only if no more are in use.
	var t types.Type = types.I32
	cases := op.Cases()
	if len(cases) > 0 && (slices.ContainsFunc(cases, isWide) || !f.narrow[op.Operation]) {
		t = types.I64
	}
	var options cf.SwitchOptions
	if len(cases) > 0 {
		values := make([]types.Attribute, len(cases))
		for i, n := range cases {
			values[i] = attrs.Int(t, n)
		}
		options.CaseValues = attrs.DenseOf(types.Vector([]int64{int64(len(cases))}, t), values...)
	}
	cf.Switch(f.b, arith.IndexCast(f.b, t, op.Arg()), nil, make([][]*ir.Value, len(cases)), otherwise, targets, options)
	return results
}
