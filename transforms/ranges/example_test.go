package ranges_test

import (
	"context"
	"fmt"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/transforms/ranges"
)

func show(c *ir.Context, text string) {
	m, err := mlir.Parse(context.Background(), c, text)
	if err != nil {
		panic(err)
	}
	found, err := ranges.Analyze(context.Background(), m.Operation)
	if err != nil {
		panic(err)
	}
	for op := range ir.Preorder(m.Operation) {
		if op.NumResults() == 1 && op.Name() != "arith.constant" {
			fmt.Println(op.Name(), found.Of(op.Result(0)))
		}
	}
}

func ExampleAnalyze() {
	show(mlir.NewContext(), `
		func.func @f() {
		  %c8 = arith.constant 8 : index
		  affine.for %i = 0 to 8 step 2 {
		    %square = arith.muli %i, %i : index
		    %inside = arith.cmpi ult, %i, %c8 : index
		  }
		  return
		}`)
	// Output:
	// arith.muli [0, 36]
	// arith.cmpi [1, 1]
}

// roll is an op whose result is from 1 to its operand.
type roll struct{ op *ir.Operation }

func (r roll) InferRange(v *ir.Value, of func(*ir.Value) ranges.Range) ranges.Range {
	_, sides, _ := of(r.op.Operand(0)).Signed()
	return ranges.Signed(v.Type(), 1, sides)
}

func ExampleInferrer() {
	c := mlir.NewContext(dialect.Unregistered)
	ir.Attach(c, "dice.roll", func(op *ir.Operation) ranges.Inferrer { return roll{op} })
	show(c, `
		%six = arith.constant 6 : i32
		%a = "dice.roll"(%six) : (i32) -> i32
		%b = arith.addi %a, %a : i32`)
	// Output:
	// dice.roll [1, 6]
	// arith.addi [2, 12]
}
