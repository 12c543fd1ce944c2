package mlirtest_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/opt"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
)

var plain = mlirtest.Options{Context: mlir.NewContext()}

// A recorder keeps a failure from the real test.
type recorder struct {
	testing.TB
	message string
}

func (r *recorder) Fatal(args ...any)                 { r.message = fmt.Sprint(args...); runtime.Goexit() }
func (r *recorder) Fatalf(format string, args ...any) { r.Fatal(fmt.Sprintf(format, args...)) }

func failure(t *testing.T, test func(*recorder)) string {
	t.Helper()
	r, done := &recorder{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(r)
	}()
	<-done
	return r.message
}

func TestCheckPointsAtTheGoLine(t *testing.T) {
	_, _, line, _ := runtime.Caller(0)
	got := failure(t, func(r *recorder) {
		mlirtest.Check(r, plain, `
			func.func private @f() // CHECK: @f
			// CHECK-NEXT: @g`)
	})
	assert.Contains(t, got, fmt.Sprintf("mlirtest_test.go:%d: CHECK-NEXT: '@g' is not found", line+4))
	assert.Contains(t, failure(t, func(r *recorder) { mlirtest.Check(r, plain, "module {}") }), "checks nothing")
}

func TestPatternsAreChecked(t *testing.T) {
	idle := rewrite.NewPattern("idle", func(*rewrite.Rewriter, arith.ConstantOp) error { return nil })
	lazy := pass.Func("p", rewrite.Walk{Patterns: []rewrite.Pattern{idle}}.Apply)
	options := mlirtest.Options{Context: plain.Context, Pipeline: pass.Pipeline{lazy}}
	assert.Contains(t, failure(t, func(r *recorder) { mlirtest.Diagnostics(r, options, "arith.constant 1") }), "idle")
}

func TestDiagnostics(t *testing.T) {
	mlirtest.Diagnostics(t, plain, "module {}\n// -----\nnope // expected-error {{nope}}")
	for _, source := range []string{"nope", "module {} // expected-error {{x}}", "nope // expected-error {{other}}"} {
		assert.NotEmpty(t, failure(t, func(r *recorder) { mlirtest.Diagnostics(r, plain, source) }), source)
	}
}

func TestRoundTripFindsALostAttribute(t *testing.T) {
	mlirtest.RoundTrip(t, plain, "%0 = arith.constant {note} 1 : i8")
	forgetful := &dialect.Dialect{Name: "t", Defs: []dialect.Def{&dialect.OpDef{Name: "t.op"}}, Hooks: dialect.Hooks{
		dialect.Syntax(func(*parser.Parser, *ir.OperationState) {}, func(*asmprinter.Printer, *ir.Operation) {}).For("t.op"),
	}}
	options := mlirtest.Options{Context: dialect.NewContext(forgetful)}
	assert.Contains(t, failure(t, func(r *recorder) { mlirtest.RoundTrip(r, options, `"t.op"() {lost} : () -> ()`) }), "something else")
}

func TestGolden(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "a.golden")
	golden := func(source string) string {
		return failure(t, func(r *recorder) { mlirtest.Golden(r, plain, source, path) })
	}
	require.NoError(t, flag.Set("update", "true"))
	assert.Empty(t, golden("module @a {}"))
	require.NoError(t, flag.Set("update", "false"))
	assert.Empty(t, golden("module @a {\n\n}"))
	assert.Contains(t, golden("module @b {}"), "differs")
}

func TestCompareIR(t *testing.T) {
	parse := func(source string) builtin.ModuleOp {
		m, err := mlir.Parse(t.Context(), plain.Context, source)
		require.NoError(t, err)
		return m
	}
	want := parse("%a = arith.constant 1\n%b = arith.addi %a, %a : i64")
	assert.Empty(t, cmp.Diff(want, parse("\n%x = arith.constant 1\n%y = arith.addi %x, %x : i64"), mlirtest.CompareIR()))
	assert.Regexp(t, `\n\+.*mul`, cmp.Diff(want, parse("%a = arith.constant 1\n%b = arith.muli %a, %a : i64"), mlirtest.CompareIR()))
	assert.False(t, cmp.Equal(want, builtin.ModuleOp{}, mlirtest.CompareIR()))
}

func TestRunLines(t *testing.T) {
	tool := opt.Tool{Name: "my-opt", NewContext: mlir.NewContext, Passes: mlir.Passes()}
	for lines, want := range map[string]string{
		"my-opt %s | mlir-opt | FileCheck %s":                                               "",
		"my-opt --pass-pipeline='builtin.module(cse, cse)' \\\n// RUN: < %s | FileCheck %s": "",
		"my-opt %s -o %t && my-opt %t > %t.2 && diff %t %t.2":                               "",
		"not my-opt --nope 2>&1 | FileCheck %s --check-prefix ERR\n// ERR: no flag":         "",
		"my-opt %s | FileCheck %s --implicit-check-not=\"module {\"":                        "is found",
		"my-opt %s | diff %s -":        "differ",
		"my-opt --nope | FileCheck %s": "my-opt failed",
		"my-opt %s":                    "checks nothing",
		"not my-opt %s":                "to fail",
		"not other %s":                 "no tool named",
		"my-opt '%s":                   "unexpected '",
		"my-opt %s |":                  "expected a command",

		"not my-opt --nope 2>&1 >/dev/null | FileCheck %s --check-prefix E\n// E: no flag": "",
		"not my-opt --nope >/dev/null 2>&1 | FileCheck %s --check-prefix E\n// E: no flag": "no output",
		"my-opt %s 2>&1 >/dev/null | FileCheck %s":                                         "no output",
		"my-opt %s | FileCheck %s\nmodule {} // RUN: not my-opt %s":                        "to fail",
		"my-opt %s; not my-opt --nope":                                                     "unexpected ;",
		"my-opt %s --verify-roundtrip=false":                                               "checks nothing",
		"my-opt %s | FileCheck %s\n// XFAIL: *":                                            "all passed",
		"not my-opt %s\n// XFAIL: *":                                                       "",
		"other %s\n// XFAIL: *":                                                            "no tool named",
		"not my-opt %s\n// XFAIL: windows":                                                 "not supported",
		"my-opt %s | FileCheck %s\n// REQUIRES: asserts":                                   "not supported",
		"my-opt %s | FileCheck %s\n// END.\n// RUN: other":                                 "",
		"my-opt %s | FileCheck %s -DX=%{x}":                                                "%{x} is not defined",

		"my-opt %s\n// DEFINE: %{a} = --nope\n// DEFINE: %{b} = my-opt \\\n// DEFINE: %{a} %s\n// RUN: not %{b}\n" +
			"// REDEFINE: %{a} = --cse\n// RUN: %{b} | FileCheck %s": "",
	} {
		path := filepath.Join(t.TempDir(), "a b.mlir")
		require.NoError(t, os.WriteFile(path, []byte("\uFEFF// RUN: "+lines+"\r\nfunc.func private @f() // CHECK: @f"), 0o600))
		got := failure(t, func(r *recorder) { mlirtest.RunFile(r, path, tool) })
		assert.Equal(t, want == "", got == "", "%s: %s", lines, got)
		assert.Contains(t, got, want, lines)
	}
}

func TestRunLinesCheckDiagnostics(t *testing.T) {
	tool := opt.Tool{Name: "my-opt", NewContext: mlir.NewContext}
	for source, passes := range map[string]bool{
		"module {}\n// -----\nnope // expected-error {{nope}}":                   true,
		"// expected-error-re@below {{n{{.}}pe}}\nnope":                          true,
		"nope // expected-error {{nope}}\n// -----\nnope":                        false,
		"nope // expected-warning {{nope}}":                                      false,
		"module {} // expected-remark {{x}}":                                     false,
		"// expected-error@+2 {{nope}}\nnope\n// a line later than the mistake.": false,
	} {
		path := filepath.Join(t.TempDir(), "a.mlir")
		require.NoError(t, os.WriteFile(path, []byte("// RUN: my-opt %s --split-input-file --verify-diagnostics\n"+source), 0o600))
		got := failure(t, func(r *recorder) { mlirtest.RunFile(r, path, tool) })
		assert.Equal(t, passes, got == "", "%s: %s", source, got)
	}
}
