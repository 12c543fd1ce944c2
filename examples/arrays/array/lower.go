package array

import (
	"context"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/linalg"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// Lower turns a module's array ops into linalg ops and vector.print.
var Lower = pass.Pass{
	Name: "lower-array", Op: "builtin.module", Run: lower,
	Creates: []*dialect.Dialect{linalg.Dialect, scf.Dialect, tensor.Dialect, vector.Dialect},
}

func lower(ctx context.Context, module *ir.Operation) error {
	conversion := rewrite.Conversion{Patterns: []rewrite.Pattern{
		rewrite.NewPattern("add", func(r *rewrite.Rewriter, op AddOp) error {
			return r.Replace(op.Operation, linalg.Add(r.Builder, op.LHS(), op.RHS(), empty(r, op.Out())).Result(0))
		}),
		rewrite.NewPattern("mul", func(r *rewrite.Rewriter, op MulOp) error {
			return r.Replace(op.Operation, linalg.Mul(r.Builder, op.LHS(), op.RHS(), empty(r, op.Out())).Result(0))
		}),
		rewrite.NewPattern("matmul", func(r *rewrite.Rewriter, op MatmulOp) error {
			zeros := linalg.Fill(r.Builder, arith.ConstantFloat(r.Builder, types.F64, 0), empty(r, op.Out()))
			return r.Replace(op.Operation, linalg.Matmul(r.Builder, op.LHS(), op.RHS(), zeros.Result(0)).Result(0))
		}),
		rewrite.NewPattern("transpose", func(r *rewrite.Rewriter, op TransposeOp) error {
			return r.Replace(op.Operation, linalg.Transpose(r.Builder, op.In(), empty(r, op.Out()), []int64{1, 0}).Result(0))
		}),
		rewrite.NewPattern("print", lowerPrint),
	}}
	conversion.Target.Illegal(func(op *ir.Operation) bool { return op.Info().DialectName() == "array" })
	return conversion.Apply(ctx, module)
}

func empty(r *rewrite.Rewriter, like *ir.Value) *ir.Value {
	return tensor.Empty(r.Builder, like.Type(), nil)
}

func lowerPrint(r *rewrite.Rewriter, op PrintOp) error {
	b := r.Builder
	index := func(n int64) *ir.Value { return arith.ConstantInt(b, types.Index, n) }
	printThen := func(v *ir.Value, p vector.Punctuation) { vector.Print(b, v, vector.PrintOptions{Punctuation: &p}) }
	rows, columns := shape(op.In())
	scf.For(b, index(0), index(rows), index(1), nil, func(row []*ir.Value) {
		printAt := func(column *ir.Value) {
			printThen(tensor.Extract(b, op.In(), []*ir.Value{row[0], column}), vector.NoPunctuation)
		}
		printAt(index(0))
		scf.For(b, index(1), index(columns), index(1), nil, func(column []*ir.Value) {
			printThen(nil, vector.Comma)
			printAt(column[0])
		})
		printThen(nil, vector.Newline)
	})
	return r.Erase(op.Operation)
}
