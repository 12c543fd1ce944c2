package mlir_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
)

func TestParseFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.mlir")
	_, err := mlir.ParseFile(t.Context(), mlir.NewContext(), path)
	require.ErrorIs(t, err, fs.ErrNotExist)

	require.NoError(t, os.WriteFile(path, []byte("\uFEFF\r\nfunc.func private @f()"), 0o600))
	m, err := mlir.ParseFile(t.Context(), mlir.NewContext(), path)
	require.NoError(t, err)
	assert.Equal(t, "module {\n  func.func private @f()\n}", m.String())
	assert.Equal(t, attrs.FileLoc(path, 2, 1), m.Region(0).Entry().First().Loc())
}

func TestNewContextTakesMoreDialects(t *testing.T) {
	const source = `"toy.op"() : () -> ()`
	_, err := mlir.Parse(t.Context(), mlir.NewContext(), source)
	require.ErrorContains(t, err, "<string>:1:")
	_, err = mlir.Parse(t.Context(), mlir.NewContext(dialect.Unregistered), source)
	require.NoError(t, err)
}

func TestRunReportsABadPipeline(t *testing.T) {
	m, err := mlir.Parse(t.Context(), mlir.NewContext(), "")
	require.NoError(t, err)
	assert.ErrorContains(t, mlir.Run(t.Context(), m.Operation, "builtin.module(ces)"), "did you mean 'cse'?")
}

func TestPassesDescribeThemselves(t *testing.T) {
	passes := mlir.Passes()
	require.NotEmpty(t, passes)
	for _, p := range passes {
		assert.NotEmpty(t, p.Summary, p.Name)
		assert.Contains(t, passes.Usage(), "--"+p.Name+" ")
	}
}
