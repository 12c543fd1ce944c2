package opt_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/opt"
	"github.com/go-mlir/mlir/pass"
)

type sayOptions struct {
	Text string `pass:"text" help:"what to say"`
}

func say(options sayOptions) pass.Pass {
	return pass.Pass{Name: "say", Op: "func.func", Run: func(ctx context.Context, op *ir.Operation) error {
		ir.Emit(ctx, &ir.Diagnostic{Severity: ir.Remark, Loc: op.Loc(), Msg: options.Text})
		return nil
	}}
}

var tool = opt.Tool{Name: "my-opt", Version: "v1.2.3", NewContext: mlir.NewContext, Passes: append(mlir.Passes(),
	pass.Configurable(say), miscount,
	pass.Pass{Name: "refuse", Op: "func.func", Run: func(_ context.Context, op *ir.Operation) error { return op.Errorf("is refused") }},
	pass.Pass{Name: "spoil", Op: "func.func", Run: func(_ context.Context, op *ir.Operation) error {
		op.SetAttr("sym_visibility", attrs.String("secret"))
		return nil
	}},
)}

const (
	declaration = "func.func private @f()"
	printed     = "module {\n  func.func private @f()\n}\n\n"
	unused      = "func.func @f() {\n  %0 = arith.constant 1 : i32\n  return\n}"
)

type result struct {
	status         int
	stdout, stderr string
}

func run(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	status := tool.Run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.mlir")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestSpellingsOfOneCommand(t *testing.T) {
	path, want := write(t, unused), result{stdout: "module {\n  func.func @f() {\n    return\n  }\n}\n\n"}
	for _, args := range [][]string{
		{"--cse"}, {"-cse", "-"}, {path, "--cse"}, {"-cse", path, "-o", "-"}, {"--cse=", "--", path},
		{"--pass-pipeline=builtin.module(cse)"}, {"-pass-pipeline", "any(func.func(cse))", path},
		{"--cse", "--mlir-print-op-generic=false", "--verify-each=0", "--verify-roundtrip", "--mlir-disable-threading"},
	} {
		assert.Equal(t, want, run(t, unused, args...), args)
	}
}

func TestBadCommandLines(t *testing.T) {
	for args, want := range map[string]string{
		"--ces":                     "there is no flag or pass '--ces'; did you mean '--cse'?",
		"-split-input-fil":          "did you mean '--split-input-file'?",
		"--zzzzzz":                  "see --help",
		"-o":                        "-o needs a value",
		"a b":                       "expected one input file",
		"--say=txet=a":              "did you mean 'text'?",
		"--verify-each=maybe":       "--verify-each: expected true or false",
		"--verify-diagnostics=some": "expected 'all' or 'only-expected'",
		"--mlir-print-ir-after=ces": "did you mean 'cse'?",
		"--mlir-elide-elementsattrs-if-larger=-1": "expected a number from 0 up",
		"--cse --pass-pipeline=any(cse)":          "not both",
		"--pass-pipeline=any(cse":                 "at column 4",
		"--pass-pipeline=func.func(cse)":          "write 'builtin.module(func.func(...))'",
		"--pass-pipeline=builtin.modul(cse)":      "did you mean 'builtin.module'?",
		"no-such-file.mlir":                       "my-opt: error: open no-such-file.mlir",
	} {
		got := run(t, declaration, strings.Fields(args)...)
		assert.Equal(t, result{1, "", got.stderr}, got, args)
		assert.Contains(t, got.stderr, want, args)
	}
}

func TestInformation(t *testing.T) {
	assert.Equal(t, result{stdout: "my-opt v1.2.3, for MLIR 22.1\n"}, run(t, "", "--version"))
	assert.Regexp(t, `^Available Dialects: .*builtin,cf,`, run(t, "", "--show-dialects").stdout)
	assert.Regexp(t, `text=<string> +what to say`, run(t, "", "--list-passes").stdout)
	help := run(t, "", "-h").stdout
	assert.Contains(t, help, "--split-input-file[=marker]")
	assert.LessOrEqual(t, strings.Count(help, "\n"), 75)
}

func TestPrintingFlags(t *testing.T) {
	const source = `%c = arith.constant dense<[1, 2, 3]> : tensor<3xi8> loc("weights")`
	for flag, want := range map[string]string{
		"--mlir-print-op-generic":                         `"arith.constant"()`,
		"--mlir-print-debuginfo":                          `= loc("weights")`,
		"--mlir-use-nameloc-as-prefix":                    "%weights = ",
		"--mlir-print-skip-regions":                       "module {...}",
		"--mlir-print-value-users":                        "// unused",
		"--mlir-elide-elementsattrs-if-larger=2":          "__elided__",
		"--mlir-print-elementsattrs-with-hex-if-larger=2": `"0x010203"`,
	} {
		assert.Contains(t, run(t, source, flag).stdout, want, flag)
	}
	assert.Equal(t, strings.TrimSuffix(printed, "\n"), run(t, declaration, "--mlir-print-local-scope").stdout)
	assert.Equal(t, declaration+"\n\n", run(t, declaration, "--no-implicit-module").stdout)
}

func TestUnregisteredDialects(t *testing.T) {
	const source = `"toy.op"() : () -> ()`
	assert.Equal(t, 1, run(t, source).status)
	assert.Equal(t, result{stdout: "module {\n  " + source + "\n}\n\n"}, run(t, source, "--allow-unregistered-dialect"))
}

func TestPassDiagnosticsShowTheirLine(t *testing.T) {
	const source = "\uFEFF\tfunc.func private @f()\r\n"
	shown := "\n\tfunc.func private @f()\n\t^\n"
	want := "<stdin>:1:2: remark: one" + shown + "<stdin>:1:2: remark: two" + shown + "<stdin>:1:2: error: 'func.func' op is refused" + shown
	args := []string{"--say=text=one", "--say=text=two", "--refuse"}
	assert.Equal(t, result{1, "", want}, run(t, source, args...))

	path := write(t, source)
	assert.Equal(t, result{1, "", strings.ReplaceAll(want, "<stdin>", path)}, run(t, "", append(args, path)...))
}

func TestVerifyEach(t *testing.T) {
	assert.Contains(t, run(t, declaration, "--spoil").stderr, "found after pass 'spoil'")
	got := run(t, declaration, "--spoil", "--verify-each=false")
	assert.Zero(t, got.status)
	assert.Contains(t, got.stdout, `"func.func"()`)
}

func TestOutputFile(t *testing.T) {
	path := write(t, declaration)
	assert.Equal(t, 1, run(t, "oops", "-o", path).status)
	assert.Equal(t, 1, run(t, declaration+"\n// -----\noops", "-o", path, "--split-input-file").status)
	assert.Equal(t, declaration, read(t, path))

	assert.Equal(t, result{}, run(t, "", path, "-o="+path))
	assert.Equal(t, printed, read(t, path))
	assert.Equal(t, result{}, run(t, declaration, "-o", os.DevNull))
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestWriteErrorsAreReported(t *testing.T) {
	var stderr strings.Builder
	assert.Equal(t, 1, tool.Run(t.Context(), nil, strings.NewReader(declaration), fullDisk{}, &stderr))
	assert.Equal(t, "my-opt: error: disk full\n", stderr.String())
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stderr strings.Builder
	assert.Equal(t, 1, tool.Run(ctx, []string{"--verify-diagnostics"}, strings.NewReader(declaration), io.Discard, &stderr))
	assert.Equal(t, "my-opt: error: context canceled\n", stderr.String())
}

func TestSplitInput(t *testing.T) {
	got := run(t, declaration+"\n// -----\n\n%x = oops\n// -----\n"+declaration, "--split-input-file")
	assert.Equal(t, result{1, printed + "// -----\n// -----\n" + printed, got.stderr}, got)
	assert.Regexp(t, `^<stdin>:4:\d+: error: .*\n%x = oops\n +\^\n$`, got.stderr)

	got = run(t, declaration+"\n// cut\n"+declaration, "--split-input-file=// cut", "--output-split-marker=// next")
	assert.Equal(t, result{stdout: printed + "// next\n" + printed}, got)
}

func TestVerifyDiagnostics(t *testing.T) {
	const source = `func.func private @f() // expected-remark {{hello}}
// -----
// expected-error@+1 {{oops}}
oops`
	args := []string{"--split-input-file", "--verify-diagnostics"}
	assert.Equal(t, result{stdout: printed + "// -----\n"}, run(t, source, append(args, "--say=text=hello")...))

	got := run(t, source, append(args, "--say=text=bye")...)
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, "<stdin>:1:1: error: unexpected remark: bye")
	assert.Contains(t, got.stderr, `<stdin>:1:27: error: the expected remark "hello" did not come`)

	assert.Equal(t, result{stdout: printed}, run(t, declaration, "--verify-diagnostics=only-expected", "--say=text=bye"))
}

func TestPrintIRBetweenPasses(t *testing.T) {
	for args, want := range map[string][]string{
		"--cse --say --mlir-print-ir-before-all":                             {"Before cse", "Before say"},
		"--cse --say --mlir-print-ir-before=say --mlir-print-ir-after=cse":   {"After cse", "Before say"},
		"--cse --cse --mlir-print-ir-after-all":                              {"After cse", "After cse"},
		"--cse --cse --mlir-print-ir-after-all --mlir-print-ir-after-change": {"After cse"},
		"--say --cse --mlir-print-ir-after-change":                           {"After cse"},
		"--cse --spoil --mlir-print-ir-after-failure":                        {"After spoil Failed"},
		"--say --mlir-print-ir-after-all --mlir-print-ir-module-scope":       {"After say ('func.func' operation: @f)"},
	} {
		var titles []string
		for line := range strings.Lines(run(t, unused, strings.Fields(args)...).stderr) {
			if title, ok := strings.CutPrefix(line, "// -----// IR Dump "); ok {
				titles = append(titles, strings.TrimSuffix(title, " //----- //\n"))
			}
		}
		assert.Equal(t, want, titles, args)
	}
	assert.Equal(t, "// -----// IR Dump After cse //----- //\nfunc.func @f() {\n  return\n}\n\n",
		run(t, unused, "--pass-pipeline=any(func.func(cse))", "--mlir-print-ir-after-all").stderr)
}

func TestTiming(t *testing.T) {
	assert.Regexp(t, `%\)  Parser\n.*  cse\n.*  Output\n.*\(100.0%\)  Total\n$`, run(t, unused, "--cse", "--mlir-timing").stderr)
}

func TestAdviceOnUpstreamPasses(t *testing.T) {
	assert.Contains(t, run(t, "", "--convert-arith-to-llvm").stderr, "'--convert-to-llvm' does its work")
	assert.Contains(t, run(t, "", "--show-dialects").stdout, ",pdl (types only),")
}
