package mini

import (
	"context"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// Lower replaces the mini ops that mem2reg leaves with ops of the bundled dialects.
var Lower = pass.Pass{
	Name: "lower-mini", Run: lower,
	Creates: []*dialect.Dialect{arith.Dialect, cf.Dialect, vector.Dialect},
}

func lower(ctx context.Context, root *ir.Operation) error {
	conversion := rewrite.Conversion{Patterns: []rewrite.Pattern{
		rewrite.NewPattern("div", lowerDiv),
		rewrite.NewPattern("rem", lowerRem),
		rewrite.NewPattern("print", lowerPrint),
	}}
	conversion.Target.Illegal(Dialect.Contains)
	return conversion.Apply(ctx, root)
}

// safeDivisor stops the program if y is 0. It returns 1 in place of -1, because
// arith's division of the least integer by -1 is undefined, and Go's is not.
func safeDivisor(b *ir.Builder, y *ir.Value) (divisor, isMinusOne *ir.Value) {
	cf.Assert(b, arith.CmpI(b, y, arith.ConstantInt(b, types.I64, 0), arith.NE), "division by zero")
	isMinusOne = arith.CmpI(b, y, arith.ConstantInt(b, types.I64, -1), arith.EQ)
	return arith.Select(b, isMinusOne, arith.ConstantInt(b, types.I64, 1), y), isMinusOne
}

func lowerDiv(r *rewrite.Rewriter, op DivOp) error {
	b := r.Builder
	divisor, isMinusOne := safeDivisor(b, op.RHS())
	negated := arith.SubI(b, arith.ConstantInt(b, types.I64, 0), op.LHS())
	return r.Replace(op.Operation, arith.Select(b, isMinusOne, negated, arith.DivSI(b, op.LHS(), divisor)))
}

func lowerRem(r *rewrite.Rewriter, op RemOp) error {
	divisor, _ := safeDivisor(r.Builder, op.RHS())
	return r.Replace(op.Operation, arith.RemSI(r.Builder, op.LHS(), divisor))
}

func lowerPrint(r *rewrite.Rewriter, op PrintOp) error {
	vector.Print(r.Builder, op.Value())
	return r.Erase(op.Operation)
}
