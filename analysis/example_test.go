package analysis_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/analysis"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

func parse(text string) *ir.Operation {
	m, err := mlir.Parse(context.Background(), mlir.NewContext(), text)
	if err != nil {
		panic(err)
	}
	return m.Operation
}

// This analysis finds the integers that are sure to be even.
func ExampleForward() {
	even := analysis.Forward[bool]{Transfer: func(op *ir.Operation, even func(*ir.Value) bool, results []bool) {
		if n, ok := rewrite.ConstantInt(op.Result(0)); ok {
			results[0] = n%2 == 0
		} else if mul, ok := ir.As[arith.MulIOp](op); ok {
			results[0] = even(mul.LHS()) || even(mul.RHS())
		}
	}}
	m := parse(`
		func.func private @scale(%x: i32, %by: i32) -> i32 {
		  %y = arith.muli %x, %by : i32
		  return %y : i32
		}
		func.func @main(%x: i32) -> (i32, i32) {
		  %six = arith.constant 6 : i32
		  %y = call @scale(%x, %six) : (i32, i32) -> i32
		  return %x, %y : i32, i32
		}`)
	facts, err := even.Run(context.Background(), m)
	if err != nil {
		panic(err)
	}
	for v := range slices.Collect(ir.All[funcops.ReturnOp](m))[1].Operands() {
		isEven, _ := facts.Of(v)
		fmt.Println(isEven)
	}
	// Output:
	// false
	// true
}
