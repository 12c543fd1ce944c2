package suggest_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/internal/suggest"
)

func TestNearest(t *testing.T) {
	names := slices.Values([]string{"cse", "arith.addi", "arith.addf", "canonicalize"})
	want := map[string]string{"ces": "cse", "arith.add": "arith.addf", "canonicalise": "canonicalize", "inline": "", "": ""}
	got := map[string]string{}
	for typed := range want {
		got[typed] = suggest.Nearest(typed, names)
	}
	require.Empty(t, cmp.Diff(want, got))
	assert.Equal(t, "; did you mean 'cse'?", suggest.Hint("csee", names))
}
