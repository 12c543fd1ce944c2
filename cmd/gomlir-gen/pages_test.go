package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPages(t *testing.T) {
	out := t.TempDir()
	var errs strings.Builder
	assert.Equal(t, 1, run(t.Context(), []string{"-check", "-pages", out, "../../examples"}, &errs))
	assert.Contains(t, errs.String(), ".md is stale")

	require.Zero(t, run(t.Context(), []string{"-pages", out, "../../examples"}, &errs), errs.String())
	page, err := os.ReadFile(filepath.Join(out, "toy.md"))
	require.NoError(t, err)
	assert.Contains(t, string(page), "### `toy.push`")

	assert.Equal(t, 1, run(t.Context(), []string{"-pages", out, out}, &errs))
	assert.Contains(t, errs.String(), "expected a subdirectory")
}
