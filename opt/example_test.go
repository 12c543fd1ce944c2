package opt_test

import (
	"context"
	"os"
	"strings"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/opt"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms"
)

func Example() {
	hide := pass.Pass{Name: "hide", Op: "func.func", Run: func(_ context.Context, op *ir.Operation) error {
		ir.SetSymbolVisibility(op, ir.Private)
		return nil
	}}
	tool := opt.Tool{
		Name:     "toy-opt",
		Dialects: []*dialect.Dialect{funcops.Dialect},
		Passes:   append(transforms.Passes(), hide),
	}

	// A command would call tool.Main().
	input := strings.NewReader("func.func @f() { return }")
	tool.Run(context.Background(), []string{"--hide", "--cse"}, input, os.Stdout, os.Stderr)
	// Output:
	// module {
	//   func.func private @f() {
	//     return
	//   }
	// }
}

func ExampleTool_run() {
	input := strings.NewReader(`
		func.func @square(%x: tensor<2xi32>) -> tensor<2xi32> {
		  %y = arith.muli %x, %x : tensor<2xi32>
		  return %y : tensor<2xi32>
		}`)
	args := []string{"--canonicalize", "--check-passes", "--run=square", "--run-arg=dense<[3, 4]>"}
	opt.Tool{NewContext: mlir.NewContext, Passes: mlir.Passes()}.Run(context.Background(), args, input,
		os.Stdout, os.Stderr)
	// Output: dense<[9, 16]> : tensor<2xi32>
}
