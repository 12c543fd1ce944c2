package rewrite_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/rewrite"
)

func mulToAdd(r *rewrite.Rewriter, op arith.MulIOp) error {
	if n, ok := rewrite.ConstantInt(op.RHS()); !ok || n != 2 {
		return r.NoMatch("rhs is not the constant 2")
	}
	sum := arith.AddI(r.Builder, op.LHS(), op.LHS(), arith.AddIOptions{OverflowFlags: op.OverflowFlags()})
	return r.Replace(op.Operation, sum)
}

const doubling = `func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %square = arith.muli %x, %x : i32
  %y = arith.muli %square, %two : i32
  return %y : i32
}`

func Example() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), doubling)
	if err != nil {
		log.Fatal(err)
	}
	driver := rewrite.Greedy{Patterns: []rewrite.Pattern{rewrite.NewPattern("mul-to-add", mulToAdd)}}
	if err := driver.Apply(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   func.func @f(%arg0: i32) -> i32 {
	//     %0 = arith.muli %arg0, %arg0 : i32
	//     %1 = arith.addi %0, %0 : i32
	//     return %1 : i32
	//   }
	// }
}

func ExampleWithOptions() {
	ctx := rewrite.WithOptions(context.Background(), rewrite.Options{Check: true, Trace: os.Stdout})
	m, err := mlir.Parse(ctx, mlir.NewContext(), doubling)
	if err != nil {
		log.Fatal(err)
	}
	driver := rewrite.Walk{Patterns: []rewrite.Pattern{rewrite.NewPattern("mul-to-add", mulToAdd)}}
	if err := driver.Apply(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <string>:3:13: pattern 'mul-to-add' on 'arith.muli': no match: rhs is not the constant 2
	// <string>:4:8: pattern 'mul-to-add' on 'arith.muli': rewritten
}
