// Rewrite replaces each x + x with x << 1, and runs the result.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/rewrite"
)

// shift is a pattern: it rewrites x + x as x << 1.
func shift(r *rewrite.Rewriter, add arith.AddIOp) error {
	x := add.LHS()
	if x != add.RHS() {
		return r.NoMatch("the operands differ")
	}
	return r.Replace(add.Operation, arith.ShLI(r.Builder, x, arith.ConstantInt(r.Builder, x.Type(), 1)))
}

func main() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `func.func @double(%x: i32) -> i32 {
		%y = arith.addi %x, %x : i32
		return %y : i32
	}`)
	check(err)
	check(rewrite.Greedy{Patterns: []rewrite.Pattern{rewrite.NewPattern("shift", shift)}}.Apply(ctx, m.Operation))
	program, err := interp.Compile(m.Operation, interp.Options{})
	check(err)
	results, err := program.Call(ctx, "double", 21)
	fmt.Println(m, results, err) // the new IR, and [42]
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
