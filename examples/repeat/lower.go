package repeat

import (
	"context"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// Lower replaces the repeat ops with scf.for and vector.print.
var Lower = pass.Pass{
	Name: "lower-repeat", Run: lower,
	Creates: []*dialect.Dialect{arith.Dialect, scf.Dialect, vector.Dialect},
}

func lower(ctx context.Context, root *ir.Operation) error {
	conversion := rewrite.Conversion{Patterns: []rewrite.Pattern{
		rewrite.NewPattern("times-to-for", lowerTimes),
		rewrite.NewPattern("print-to-vector", lowerPrint),
	}}
	conversion.Target.Illegal(Dialect.Contains)
	return conversion.Apply(ctx, root)
}

func lowerTimes(r *rewrite.Rewriter, op TimesOp) error {
	b, body := r.Builder, op.Body().Entry()
	yield := YieldOp{body.Last()}
	zero, one := arith.ConstantInt(b, types.Index, 0), arith.ConstantInt(b, types.Index, 1)
	loop := scf.For(b, zero, op.Count(), one, []*ir.Value{op.Init()}, func(args []*ir.Value) {
		r.MergeBlock(body, b.Point(), args...)
		scf.Yield(b, []*ir.Value{yield.Value()})
	})
	if err := r.Erase(yield.Operation); err != nil {
		return err
	}
	return r.Replace(op.Operation, loop.Result(0))
}

func lowerPrint(r *rewrite.Rewriter, op PrintOp) error {
	vector.Print(r.Builder, op.Value())
	return r.Erase(op.Operation)
}
