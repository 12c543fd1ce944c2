// Reduce is a tool like gomlir-opt with one more pass, --strength-reduce, which
// turns a multiplication by two into an addition.
package main

import (
	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/opt"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
)

func mulToAdd(r *rewrite.Rewriter, op arith.MulIOp) error {
	if n, ok := rewrite.ConstantInt(op.RHS()); !ok || n != 2 {
		return r.NoMatch("rhs is not the constant 2")
	}
	return r.Replace(op.Operation, arith.AddI(r.Builder, op.LHS(), op.LHS()))
}

var reduce = pass.Func("strength-reduce", rewrite.Greedy{
	Patterns: []rewrite.Pattern{rewrite.NewPattern("mul-to-add", mulToAdd)},
}.Apply)

var tool = opt.Tool{Name: "reduce", NewContext: mlir.NewContext, Passes: append(mlir.Passes(), reduce)}

func main() { tool.Main() }
