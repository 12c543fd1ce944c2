package tests_test

import (
	"context"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/internal/console"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// worstDelay cancels ever later runs of the passes, until one ends by itself, and
// returns the longest that any went on afterwards.
func worstDelay(ctx context.Context, module *ir.Operation, passes pass.Pipeline) (worst time.Duration) {
	for wait := time.Millisecond; wait < time.Second; wait *= 3 {
		clone := module.Clone(new(ir.Mapping))
		run, cancel := context.WithTimeout(ctx, wait)
		_ = passes.Run(run, clone) // a pass may refuse the shape
		deadline, _ := run.Deadline()
		delay := time.Since(deadline)
		cancel()
		if worst = max(worst, delay); delay < 0 {
			break
		}
	}
	return worst
}

// BenchmarkCancellation reports how long each pass goes on after its context has ended.
func BenchmarkCancellation(b *testing.B) {
	ctx := console.WithStderr(ir.WithHandler(b.Context(), func(*ir.Diagnostic) {}), io.Discard)
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			m, err := mlir.Parse(ctx, lenient, shape.text(10_000))
			require.NoError(b, err)
			for _, pipeline := range fuzzedPipelines() {
				b.Run(pipeline, func(b *testing.B) {
					passes, err := bundledPasses.Parse(pipeline)
					require.NoError(b, err)
					var worst time.Duration
					for b.Loop() {
						worst = max(worst, worstDelay(ctx, m.Operation, passes))
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(worst.Seconds()*1000, "worst-ms")
				})
			}
		})
	}
}
