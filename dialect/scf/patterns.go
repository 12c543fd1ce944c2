package scf

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

var patterns = rewrite.Canonical(slices.Concat(ifPatterns, loopPatterns, whilePatterns, []rewrite.Pattern{
	rewrite.NewPattern("scf.inline-execute-region", inlineExecuteRegion),
	rewrite.NewPattern("scf.constant-switch", inlineConstantCase),
}, passingPatterns())...)

// passingPatterns spares most ifs the search for the flow of their values.
func passingPatterns() []rewrite.Pattern {
	list := rewrite.RegionBranchPatterns("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")
	for i, p := range list {
		list[i].Rewrite = func(r *rewrite.Rewriter, op *ir.Operation) error {
			if branch, ok := ir.As[IfOp](op); ok && branch.passesPlainly() {
				return r.NoMatch("it passes no value, or one that is used and differs by region")
			}
			return p.Rewrite(r, op)
		}
	}
	return list
}

func (o IfOp) passesPlainly() bool {
	n := o.NumResults()
	return n == 0 || n == 1 && o.HasUses() && o.yielded(0).At(0) != o.yielded(1).At(0)
}

// inline replaces op with the ops of one of its blocks, and what that yields.
func inline(r *rewrite.Rewriter, op *ir.Operation, b *ir.Block, args ...*ir.Value) error {
	end := b.Last()
	r.MergeBlock(b, ir.Before(op), args...)
	if err := r.Replace(op, end.OperandRange().Slice()...); err != nil {
		return err
	}
	return r.Erase(end)
}

func inlineExecuteRegion(r *rewrite.Rewriter, op ExecuteRegionOp) error {
	body, parent := op.Region(0), op.ParentOp()
	switch {
	case op.NoInline():
		return r.NoMatch("it is marked no_inline")
	case body.NumBlocks() == 1 && ir.Is[YieldOp](body.Entry().Last()):
		return inline(r, op.Operation, body.Entry())
	case !parent.Has(dialect.FunctionLike) && !ir.Is[ExecuteRegionOp](parent):
		return r.NoMatch("its parent may not hold several blocks")
	}
	head := op.Block()
	tail := r.Split(ir.Before(op.Operation))
	r.At(ir.AtEnd(head), func() { cf.Br(r.Builder, nil, body.Entry()) })
	for b := range body.Blocks() {
		if yield, ok := ir.As[YieldOp](b.Last()); ok {
			r.At(ir.Before(yield.Operation), func() { cf.Br(r.Builder, yield.OperandRange().Slice(), tail, ir.WithLoc(yield.Loc())) })
			if err := r.Erase(yield.Operation); err != nil {
				return err
			}
		}
	}
	r.MoveBlocks(body, tail.Parent(), tail)
	for v := range op.Results() {
		tail.AddArgument(v.Type(), v.Loc())
	}
	return r.Replace(op.Operation, tail.ArgumentRange().Slice()...)
}

func inlineConstantCase(r *rewrite.Rewriter, op IndexSwitchOp) error {
	n, ok := rewrite.ConstantInt(op.Arg())
	if !ok {
		return r.NoMatch("the index is not a constant")
	}
	return inline(r, op.Operation, op.Region(slices.Index(op.Cases(), n)+1).Entry())
}
