package bufferization_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/dialect/linalg"
	"github.com/go-mlir/mlir/ir"
)

const fillAndMultiply = `func.func @f(%t: tensor<2x2xf32>, %x: f32) -> tensor<2x2xf32> {
  %full = linalg.fill ins(%x : f32) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  %sum = linalg.matmul ins(%t, %full : tensor<2x2xf32>, tensor<2x2xf32>) outs(%full : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %sum : tensor<2x2xf32>
}`

func ExampleFilter() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), fillAndMultiply)
	if err != nil {
		log.Fatal(err)
	}
	var options bufferization.Options
	options.Filter.Allow(linalg.Dialect.Contains)
	options.Filter.Deny(ir.Is[linalg.FillOp])
	report, err := bufferization.OneShot(ctx, m.Operation, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range report.Copies {
		fmt.Printf("%v: copied: %v\n", c.Loc, c.Reason)
	}
	// Output:
	// loc("<string>":3:10): copied: 'linalg.matmul' at 3:10 would write to the tensor from 'linalg.fill' at 2:11, which is not being bufferized
}

func ExampleCause() {
	fmt.Println(bufferization.Clobber, bufferization.LeftOut, bufferization.Unanalyzed)
	// Output: Clobber LeftOut Unanalyzed
}

func ExampleAnalyze() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), fillAndMultiply)
	if err != nil {
		log.Fatal(err)
	}
	a, err := bufferization.Analyze(ctx, m.Operation, bufferization.Options{FunctionBoundaries: true})
	if err != nil {
		log.Fatal(err)
	}
	for fill := range ir.All[linalg.FillOp](m.Operation) {
		fmt.Println(a.Why(fill.OpOperand(1)))
	}
	// Output:
	// 'linalg.fill' at 2:11 would overwrite the tensor from 'func.func' at 1:1, which 'linalg.matmul' at 3:10 still reads true
}
