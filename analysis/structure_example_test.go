package analysis_test

import (
	"fmt"

	"github.com/go-mlir/mlir/analysis"
	"github.com/go-mlir/mlir/ir"
)

const program = `
	func.func private @square(%x: i32) -> i32 {
	  %y = arith.muli %x, %x : i32
	  return %y : i32
	}
	func.func @main(%a: i32, %c: i1) -> i32 {
	  %sum = arith.addi %a, %a : i32
	  cf.cond_br %c, ^yes, ^no
	^yes:
	  %big = call @square(%sum) : (i32) -> i32
	  return %big : i32
	^no:
	  return %a : i32
	}`

func ExampleLiveness() {
	m := parse(program)
	sum, branch := first(m, "arith.addi").Result(0), first(m, "cf.cond_br")
	var live analysis.Liveness
	fmt.Println(live.IsLiveIn(sum, branch.Successor(0)), live.IsLiveIn(sum, branch.Successor(1)))
	// Output: true false
}

func ExampleForwardSlice() {
	m := parse(program)
	for _, op := range analysis.ForwardSlice(first(m, "arith.addi"), analysis.SliceOptions{}) {
		fmt.Println(op.Name())
	}
	// Output:
	// func.call
	// func.return
}

func ExampleCallGraph_BottomUp() {
	m := parse(program)
	for _, group := range analysis.NewCallGraph(m).BottomUp() {
		name, _ := ir.SymbolName(group[0])
		fmt.Println(name)
	}
	// Output:
	// square
	// main
}

func Example_dominance() {
	m := parse(program)
	add, call := first(m, "arith.addi"), first(m, "func.call")
	var before ir.Dominance
	var after ir.PostDominance
	fmt.Println(before.Dominates(add, call), after.PostDominates(call, add))
	// Output: true false
}
