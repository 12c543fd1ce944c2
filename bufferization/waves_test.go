package bufferization_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/ir"
)

func TestParallelFunctionsGiveTheSerialResult(t *testing.T) {
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, `func.func @f%d(%%x: i32, %%i: index) -> tensor<3xi32> {
			%%c = arith.constant dense<%d> : tensor<3xi32>
			%%t = tensor.insert %%x into %%c[%%i] : tensor<3xi32>`, i, i%7)
		if i%50 == 49 {
			fmt.Fprintf(&text, "\n%%u = call @f%d(%%x, %%i) : (i32, index) -> tensor<3xi32>", i-1)
		}
		text.WriteString("\nreturn %t : tensor<3xi32>\n}\n")
	}
	run := func(ctx context.Context) (string, []bufferization.Copy) {
		m := parse(t, text.String())
		report, err := bufferization.OneShot(ctx, m, bufferization.Options{FunctionBoundaries: true})
		require.NoError(t, err)
		require.NoError(t, ir.Verify(ctx, m))
		return m.String(), report.Copies
	}
	want, wantCopies := run(ir.WithoutThreads(t.Context()))
	got, gotCopies := run(t.Context())
	assert.Equal(t, want, got)
	assert.Equal(t, 7, strings.Count(got, "memref.global"))
	require.Len(t, gotCopies, 200)
	for i := range gotCopies {
		assert.Equal(t, wantCopies[i].Loc, gotCopies[i].Loc)
	}
}
