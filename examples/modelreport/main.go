// Modelreport reads a model that was exported as StableHLO text, and lists its
// parameters and how often it uses each op.
//
//	go run ./examples/modelreport examples/modelreport/model.mlir
package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func main() {
	if log.SetFlags(0); len(os.Args) != 2 {
		log.Fatal("usage: modelreport model.mlir")
	}
	if err := report(context.Background(), os.Stdout, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func report(ctx context.Context, out io.Writer, path string) error {
	// Exports may hold ops of other dialects, which are counted if in generic form.
	m, err := mlir.ParseFile(ctx, mlir.NewContext(), path)
	if err != nil {
		return err
	}
	w := new(strings.Builder)
	counts := map[string]int{}
	var total int64
	parameter := func(name string, t types.Type) {
		if tensor, ok := t.(types.TensorType); ok && tensor.HasStaticShape() {
			total += tensor.NumElements()
			fmt.Fprintf(w, "%s\t%v\t%d\n", name, t, tensor.NumElements())
		} else {
			fmt.Fprintf(w, "%s\t%v\t?\n", name, t)
		}
	}
	fmt.Fprintln(w, "PARAMETER\tTYPE\tELEMENTS")
	for op := range ir.Preorder(m.Operation) {
		counts[op.Name()]++
		// Weights are either arguments of main, or frozen into constants.
		if f, ok := ir.As[funcops.FuncOp](op); ok && f.SymName() == "main" {
			for i, t := range slices.Collect(f.FunctionType().Inputs()) {
				parameter(fmt.Sprint("argument ", i), t)
			}
		} else if c, ok := ir.As[stablehlo.ConstantOp](op); ok && dialect.ScalarOf(c.Value()) == c.Value() {
			parameter("constant", c.Result(0).Type())
		}
	}
	fmt.Fprintf(w, "total\t\t%d\n\nOP\tCOUNT\n", total)
	byUse := func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(counts), byUse) {
		fmt.Fprintf(w, "%s\t%d\n", name, counts[name])
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, w.String()); err != nil {
		return err
	}
	return table.Flush()
}
