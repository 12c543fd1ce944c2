package transforms_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/ir"
)

// doubling returns a module in which each function calls the one before it
// twice, so that the last makes 2^depth calls of @leaf.
func doubling(t *testing.T, depth int) *ir.Operation {
	t.Helper()
	var source strings.Builder
	source.WriteString("func.func private @leaf()\nfunc.func private @f0() { call @leaf() : () -> () return }\n")
	for i := range depth {
		fmt.Fprintf(&source, "func.func private @f%d() { call @f%d() : () -> () call @f%[2]d() : () -> () return }\n", i+1, i)
	}
	fmt.Fprintf(&source, "func.func @main() { call @f%d() : () -> () return }", depth)
	m, err := mlir.Parse(t.Context(), mlir.NewContext(), source.String())
	require.NoError(t, err)
	return m.Operation
}

func TestInlineWithinItsLimit(t *testing.T) {
	// Three levels copy 2, 3 and 5 ops. The last call of each function needs no copy.
	for _, pipeline := range []string{"inline", "inline{max-inlined-ops=10}", "inline{max-inlined-ops=-1}"} {
		m := doubling(t, 3)
		require.NoError(t, mlir.Run(t.Context(), m, pipeline))
		assert.Len(t, opsNamed(m, "func.call"), 8, pipeline)
		assert.Len(t, opsNamed(m, "func.func"), 2, pipeline)
	}
}

func TestInlinePastItsLimitLeavesValidIR(t *testing.T) {
	for limit := 1; limit < 10; limit++ {
		m := doubling(t, 3)
		err := mlir.Run(t.Context(), m, fmt.Sprintf("inline{max-inlined-ops=%d}", limit))
		require.Error(t, err)
		assert.Regexp(t, fmt.Sprintf(`:\d+:\d+: .*limit of %d inlined ops`, limit), err.Error())
		assert.NoError(t, ir.Verify(t.Context(), m), "limit %d", limit)
	}
}

func TestInlineStopsExponentialGrowthByDefault(t *testing.T) {
	err := mlir.Run(t.Context(), doubling(t, 40), "inline{default-pipeline=}")
	assert.ErrorContains(t, err, "raise max-inlined-ops")
}

func TestInlineFinishesAChainThatItsCallerCannotTake(t *testing.T) {
	var source strings.Builder
	source.WriteString("func.func private @leaf()\nfunc.func private @f0() { call @leaf() : () -> () return }\n")
	for i := range 300 {
		fmt.Fprintf(&source, "func.func private @f%d() { call @leaf() : () -> () call @f%d() : () -> () return }\n",
			i+1, i)
	}
	source.WriteString("func.func @main() -> (() -> ()) { %f = constant @f300 : () -> () return %f : () -> () }")
	m, err := mlir.Parse(t.Context(), mlir.NewContext(), source.String())
	require.NoError(t, err)
	require.NoError(t, mlir.Run(t.Context(), m.Operation, "inline"))
	assert.Len(t, opsNamed(m.Operation, "func.func"), 3)
	assert.Len(t, opsNamed(m.Operation, "func.call"), 301)
}
