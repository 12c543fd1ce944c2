package bufferization

import (
	"context"

	"github.com/go-mlir/mlir/ir"
)

// AnalyzePlainly is like Analyze, and tests every read against every write.
func AnalyzePlainly(ctx context.Context, root *ir.Operation, options Options) (*Analysis, error) {
	a := newAnalysis(ctx, root, options)
	a.plain = true
	return a, a.run()
}
