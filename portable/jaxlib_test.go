package portable_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/portable"
)

func TestJaxlibReadsOurArtifacts(t *testing.T) {
	python := cmp.Or(os.Getenv("GOMLIR_JAX_PYTHON"), "python3")
	if exec.CommandContext(t.Context(), python, "-c", "import jax, jaxlib").Run() != nil {
		t.Skip("needs python3 with jax, or GOMLIR_JAX_PYTHON set to such a Python")
	}
	ask := func(command, path string) string {
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), python, filepath.Join("testdata", "judge.py"), command, path)
		cmd.Stderr = &stderr
		out, err := cmd.Output()
		require.NoError(t, err, stderr.String())
		return string(out)
	}
	save := func(m *ir.Operation, version string) string {
		path := filepath.Join(t.TempDir(), "artifact")
		require.NoError(t, os.WriteFile(path, []byte(write(t, m, version)), 0o600))
		return path
	}
	for _, c := range []struct{ name, version string }{
		{"oldest.mlir", portable.Oldest}, {"oldest.mlir", portable.Newest}, {"newest.mlir", portable.Newest},
	} {
		path := save(parse(t, load(t, c.name)), c.version)
		assert.Equal(t, ask("print", filepath.Join("testdata", c.name)), ask("print", path), c)
	}
	m := parse(t, load(t, "oldest.mlir"))
	require.NoError(t, mlir.Run(t.Context(), m, "symbol-dce")) // the unused functions are not fit to run
	assert.Equal(t, "[-6.0, 113.0]", strings.TrimSpace(ask("run", save(m, portable.Oldest))))
}
