package opt_test

import (
	"context"
	"os"
	"strings"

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
