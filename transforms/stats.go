package transforms

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/go-mlir/mlir/internal/console"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// PrintOpStatsOptions configures [PrintOpStats].
type PrintOpStatsOptions struct {
	_ [0]func()
	// JSON prints an object in place of a table.
	JSON bool `pass:"json" help:"print a JSON object"`
	// Output gets the text. The default is standard error.
	Output io.Writer
}

// PrintOpStats returns the pass "print-op-stats", which prints how many ops of each name there are.
func PrintOpStats(options PrintOpStatsOptions) pass.Pass {
	run := func(ctx context.Context, root *ir.Operation) error {
		counts, width := map[string]int{}, 0
		for op := range ir.Preorder(root) {
			if err := ctx.Err(); err != nil {
				return err
			}
			counts[op.Name()]++
			width = max(width, len(op.Name()))
		}
		var text []byte
		for _, name := range slices.Sorted(maps.Keys(counts)) {
			text = fmt.Appendf(text, "%-*s , %d\n", width, name, counts[name])
		}
		if options.JSON {
			text, _ = json.MarshalIndent(counts, "", "  ") // such a map always can be
			text = append(text, '\n')
		}
		out := options.Output
		if out == nil {
			out = console.Stderr(ctx)
		}
		_, err := out.Write(text)
		return err
	}
	return pass.Pass{Name: "print-op-stats", Summary: "print how many ops of each name there are", Run: run}
}
