package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/examples/minilang/mini"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
)

// eachProgram calls test with each program's module, and what its comments say that it prints.
func eachProgram(t *testing.T, test func(t *testing.T, module *ir.Operation, want string)) {
	t.Helper()
	for _, path := range []string{"testdata/root.mini", "testdata/numbers.mini"} {
		t.Run(path, func(t *testing.T) {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			module, err := load(path)
			require.NoError(t, err)
			var want strings.Builder
			for _, match := range regexp.MustCompile(`// (-?\d+)`).FindAllStringSubmatch(string(source), -1) {
				want.WriteString(match[1] + "\n")
			}
			test(t, module, want.String())
		})
	}
}

func TestDeclarations(t *testing.T) { require.NoError(t, mini.Dialect.Check()) }

func TestInterpreter(t *testing.T) {
	eachProgram(t, func(t *testing.T, module *ir.Operation, want string) {
		t.Helper()
		var out strings.Builder
		require.NoError(t, run(t.Context(), &out, module))
		assert.Equal(t, want, out.String())
	})
}

func TestPassesKeepTheMeaning(t *testing.T) {
	for _, path := range []string{"testdata/root.mini", "testdata/numbers.mini"} {
		module, err := load(path)
		require.NoError(t, err)
		options := mlirtest.Options{Context: dialects, Pipeline: optimize}
		options.Compare.MaxSteps = 200_000 // for each function and pass; less than the default, to be quick
		mlirtest.SameBehavior(t, options, module.String())
	}
}

func TestPlainDivisionIsCaught(t *testing.T) {
	plain := pass.Func("plain-division", rewrite.Walk{Patterns: []rewrite.Pattern{
		rewrite.NewPattern("div", func(r *rewrite.Rewriter, op mini.DivOp) error {
			return r.Replace(op.Operation, arith.DivSI(r.Builder, op.LHS(), op.RHS()))
		}),
	}}.Apply)
	module, err := translate(dialects, "q.mini", "package main\nfunc quotient(x, y int) int { return x / y }")
	require.NoError(t, err)
	err = new(interp.Checker).Run(t.Context(), pass.Pipeline{plain}, module)
	require.Error(t, err)
	assertInTutorial(t, err.Error())
}

func TestNativeCode(t *testing.T) {
	clang, err := exec.LookPath("clang-22")
	if err != nil {
		t.Skip(err)
	}
	eachProgram(t, func(t *testing.T, module *ir.Operation, want string) {
		t.Helper()
		executable := filepath.Join(t.TempDir(), "program.exe")
		require.NoError(t, link(t.Context(), clang, executable, module))
		out, err := exec.CommandContext(t.Context(), executable).Output()
		require.NoError(t, err)
		assert.Equal(t, want, string(out))
	})
}

func TestErrorsPointAtTheSource(t *testing.T) {
	for source, want := range map[string]string{
		`func main() { println(y) }`:                "2:23: undefined: y",
		`func main() {`:                             "2:14: expected '}'",
		`import "fmt"`:                              "2:1: error: a top-level import is not part of minilang",
		`func _() {}`:                               "2:1: error: a function named _ is not",
		`var x = 1`:                                 "2:1: error: a top-level var is not",
		`func f(x float64) {}`:                      "2:8: error: a value of type float64 is not",
		`func f() (n int) { return }`:               "2:10: error: a named or second result is not",
		`func f[T any]() {}`:                        "2:1: error: a generic function is not",
		`func f(x int) int { return x << 1 }`:       "2:30: error: the operator << is not",
		`func f(x int) int { return ^x }`:           "2:28: error: the operator ^ is not",
		`func f(x int) int { return max(x, 1) }`:    "2:28: error: a call of anything but",
		`func f(x int) { b := x > 0; _ = b }`:       "2:22: error: a value of type bool is not",
		`func f(x int) { if x > 0 == (x > 1) {} }`:  "2:20: error: a value of type bool is not",
		`func f(x int) { for { switch {} } }`:       "2:23: error: this kind of statement is not",
		`func f() { goto end; end: }`:               "2:12: error: goto is not",
		`func main() { println("x") }`:              "2:23: error: a value of type string is not",
		`func main() { x := 0; println(1 % x) }`:    "2:33: error: 'mini.rem' op has undefined behavior",
		`func main() { f() }; func f() { for {} } `: "goes past a limit",
		`func f(x int) { func() { println(x) }() }`: "2:17: error: a call of anything but",
		`func f() int { return n }; var n int`:      "2:28: error: a top-level var is not",
	} {
		module, err := translate(dialects, "x.mini", "package main\n"+source)
		if err == nil {
			var program *interp.Program
			program, err = interp.Compile(module, interp.Options{MaxSteps: 1000})
			require.NoError(t, err)
			_, err = program.Call(t.Context(), "main")
		}
		assert.ErrorContains(t, err, want, source)
	}
}

func assertInTutorial(t *testing.T, text string) {
	t.Helper()
	page, err := os.ReadFile("../../docs/tutorial.md")
	require.NoError(t, err)
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	if !strings.Contains(squeeze(string(page)), squeeze(text)) {
		t.Errorf("the tutorial lacks:\n%s", text)
	}
}

func TestTutorialShowsWhatHappens(t *testing.T) {
	source, err := os.ReadFile("testdata/root.mini")
	require.NoError(t, err)
	assertInTutorial(t, string(source))
	_, err = translate(dialects, "x.mini", "package main\nfunc f(x int) int { return x << 1 }")
	require.Error(t, err)
	assertInTutorial(t, err.Error())
	module, err := translate(dialects, "x.mini", "package main\nfunc f(x int) { println(1 % x) }\nfunc main() { f(0) }")
	require.NoError(t, err)
	err = run(t.Context(), io.Discard, module)
	require.Error(t, err)
	assertInTutorial(t, err.Error())
	for _, passes := range []pass.Pipeline{nil, optimize[:1], optimize} {
		module, err := load("testdata/root.mini")
		require.NoError(t, err)
		require.NoError(t, passes.Run(t.Context(), module))
		assertInTutorial(t, module.Region(0).Entry().First().String())
	}
}
