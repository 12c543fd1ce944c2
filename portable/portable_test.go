package portable_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/vhlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/opt"
	"github.com/go-mlir/mlir/portable"
)

var known = mlir.NewContext()

// load reads a file of testdata. The binary ones are jaxlib's, made by judge.py.
func load(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(tb, err)
	return string(data)
}

func parse(tb testing.TB, source string) *ir.Operation {
	tb.Helper()
	m, err := mlir.Parse(tb.Context(), known, source)
	require.NoError(tb, err)
	return m.Operation
}

func write(tb testing.TB, op *ir.Operation, version string) string {
	tb.Helper()
	var out strings.Builder
	require.NoError(tb, portable.Write(&out, op, portable.WriteOptions{Version: version}))
	return out.String()
}

func TestReadWhatJaxlibWrote(t *testing.T) {
	for binary, text := range map[string]string{
		"oldest.mlirbc": "oldest", "oldest-0.9.0.mlirbc": "oldest", "oldest-1.17.0.mlirbc": "oldest",
		"newest.mlirbc": "newest", "newest-1.17.0.mlirbc": "newest", "quantized-1.17.0.mlirbc": "quantized",
	} {
		data := load(t, binary)
		assert.Equal(t, strings.Contains(binary, "-"), portable.Is(data), binary)
		assert.Equal(t, parse(t, load(t, text+".mlir")).String(), parse(t, data).String(), binary)
	}
	assert.Contains(t, parse(t, load(t, "square.jax")).String(), "stablehlo.multiply %arg0, %arg0 : tensor<3xf32>")
}

func TestRoundTrip(t *testing.T) {
	require.Equal(t, portable.Oldest, vhlo.Oldest.String())
	require.Equal(t, portable.Newest, vhlo.Newest.String())
	for name, since := range map[string]vhlo.Version{"oldest": vhlo.Oldest, "quantized": 18, "newest": 116} {
		m := parse(t, load(t, name+".mlir"))
		want := m.String()
		for v := since; v <= vhlo.Newest; v++ {
			if _, err := vhlo.ParseVersion(v.String()); err != nil {
				continue
			}
			data := write(t, m, v.String())
			header, err := bytecode.ReadHeader(data)
			require.NoError(t, err)
			assert.Equal(t, "StableHLO_v"+v.String(), header.Producer)
			assert.Equal(t, want, parse(t, data).String(), "%s at %v", name, v)
		}
		assert.Equal(t, want, m.String(), "writing changed the module")
	}
}

func TestWriteErrors(t *testing.T) {
	for _, c := range []struct{ op, version, want string }{
		{
			"stablehlo.tan %x : T", "1.3.0",
			"'stablehlo.tan' op needs StableHLO 1.4.0 or later, and the artifact is for 1.3.0",
		},
		{
			"stablehlo.convert %x : (T) -> tensor<2xf8E3M4>", "1.6.0",
			"'stablehlo.convert' op needs StableHLO 1.7.0 or later for f8E3M4",
		},
		{
			"stablehlo.log %x {result_accuracy = #stablehlo.result_accuracy<" +
				"mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : T",
			"1.0.0", "'stablehlo.log' op needs StableHLO 1.10.0 or later for 'result_accuracy'",
		},
		{"stablehlo.custom_call @f() {api_version = 4 : i32} : () -> T", "1.2.0", "needs StableHLO 1.3.0"},
		{"stablehlo.abs %x {a.b = 1 : i3} : T", "", "'stablehlo.abs' op uses i3, which has no place"},
		{"arith.addf %x, %x : T", "", "'arith.addf' op has no place"},
		{"chlo.erf %x : T -> T", "", "run chlo-legalize-to-stablehlo first"},
		{"stablehlo.abs %x : T", "0.8.0", "expected a version of StableHLO from 0.9.0"},
		{"stablehlo.abs %x : T", "0.21.0", "expected a version"},
		{"stablehlo.abs %x : T", "1.99.0", "expected a version"},
		{"stablehlo.abs %x : T", "1.0.0x", "expected a version"},
	} {
		body := strings.ReplaceAll(c.op, " T", " !t")
		body = strings.ReplaceAll(body, "(T", "(!t")
		m := parse(t, fmt.Sprintf("!t = tensor<2xf32> func.func @f(%%x: !t) { %%y = %s return }", body))
		var out strings.Builder
		require.ErrorContains(t, portable.Write(&out, m, portable.WriteOptions{Version: c.version}), c.want)
		assert.Empty(t, out.String())
	}
}

func TestAnyToolWithStableHLO(t *testing.T) {
	run := func(tool opt.Tool, input string, args ...string) (stdout, stderr string) {
		var out, errs strings.Builder
		tool.Run(t.Context(), args, strings.NewReader(input), &out, &errs)
		return out.String(), errs.String()
	}
	tool := opt.Tool{Dialects: []*dialect.Dialect{stablehlo.Dialect, funcops.Dialect}}
	artifact, stderr := run(tool, load(t, "square.jax"), "--emit-portable-artifact=1.0.0", "--split-input-file")
	require.Empty(t, stderr)
	require.Contains(t, artifact, "StableHLO_v1.0.0")
	text, _ := run(tool, artifact)
	assert.Contains(t, text, "stablehlo.multiply")

	_, stderr = run(tool, artifact, "--emit-portable-artifact=1.0.0", "--emit-bytecode")
	assert.Contains(t, stderr, "not both")
	_, stderr = run(opt.Tool{}, artifact)
	assert.Contains(t, stderr, "takes a context with the stablehlo dialect")
}
