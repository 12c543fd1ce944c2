package mlirtest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/opt"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// halve is wrong for negative odd numbers.
var halve = mlirtest.Options{Context: plain.Context, Pipeline: pass.Pipeline{pass.Func("halve", rewrite.Greedy{
	Patterns: []rewrite.Pattern{rewrite.NewPattern("div-to-shift", func(r *rewrite.Rewriter, op arith.DivSIOp) error {
		return r.Replace(op.Operation, arith.ShRSI(r.Builder, op.LHS(), arith.ConstantInt(r.Builder, types.I32, 1)))
	})},
}.Apply)}}

func TestSameBehaviorNamesTheRewrite(t *testing.T) {
	_, _, line, _ := runtime.Caller(0)
	got := failure(t, func(r *recorder) {
		mlirtest.SameBehavior(r, halve, `
			func.func @f(%x: i32) -> i32 {
			  %two = arith.constant 2 : i32
			  %y = arith.divsi %x, %two : i32
			  return %y : i32
			}`)
	})
	assert.Regexp(t,
		fmt.Sprintf(`^behavior_test.go:%d:.*pass 'halve' changed what @f does\n  with:   %%x = -\d*[13579] `,
			line+3), got)
	assert.Regexp(t, fmt.Sprintf(`behavior_test.go:%d:.*the first wrong rewrite is by pattern 'div-to-shift'`, line+5),
		got)
}

func TestSameBehaviorTakesExternals(t *testing.T) {
	const source = `
		func.func private @next() -> i32
		func.func @f() -> i32 {
		  %x = call @next() : () -> i32
		  %two = arith.constant 2 : i32
		  %y = arith.divsi %x, %two : i32
		  return %y : i32
		}`
	assert.Contains(t, failure(t, func(r *recorder) { mlirtest.SameBehavior(r, halve, source) }),
		"changed what @f does")
	positive := halve
	positive.Compare.Externals = interp.Funcs{"next": func() int32 { return 7 }}
	mlirtest.SameBehavior(t, positive, source)
}

func TestSameBehaviorMustCheckSomething(t *testing.T) {
	const opaque = "\nfunc.func @f() {\n llvm.inline_asm has_side_effects \"nop\", \"\" : () -> ()\n return\n}"
	mlirtest.SameBehavior(t, halve, "// expected-warning@+1 {{@f was not checked}}"+opaque)
	assert.Contains(t, failure(t, func(r *recorder) { mlirtest.SameBehavior(r, halve, opaque) }), "@f was not checked")
	assert.Contains(t, failure(t, func(r *recorder) { mlirtest.SameBehavior(r, halve, "module {}") }),
		"nothing was compared")
	assert.Contains(t, failure(t, func(r *recorder) { mlirtest.SameBehavior(r, plain, opaque) }), "Pipeline is empty")
}

func TestRunLinesCallTheRunner(t *testing.T) {
	const source = `
		func.func @main() -> f32 {
		  %x = arith.constant 1.5 : f32
		  return %x : f32 // FLOAT: {{^}}1.500000e+00{{$}}
		}
		func.func @int() -> i64 {
		  %x = arith.constant -7 : i64
		  vector.print %x : i64 // INT-COUNT-2: {{^}}-7{{$}}
		  return %x : i64
		}
		func.func @fault() {
		  %no = arith.constant false
		  cf.assert %no, "so it goes" // FAULT: a.mlir:[[@LINE]]:{{.*}}so it goes
		  return
		}`
	tool := opt.Tool{Name: "my-opt", NewContext: mlir.NewContext}
	for line, want := range map[string]string{
		"mlir-opt %s | mlir-runner -O3 -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | FileCheck %s --check-prefix FLOAT": "",
		"mlir-opt %s --emit-bytecode | mlir-cpu-runner -e int --entry-point-result=i64 | FileCheck %s --check-prefix INT":        "",
		"not mlir-runner %s -e fault -entry-point-result=void 2>&1 | FileCheck %s --check-prefix FAULT":                          "",

		"mlir-runner %s -e int":                     "to have the type () -> f32",
		"not mlir-runner %s -entry-point-result=i8": "expected void, i32",
		"not mlir-runner %s --march=arm":            "not defined: -march",
	} {
		path := filepath.Join(t.TempDir(), "a.mlir")
		require.NoError(t, os.WriteFile(path, []byte("// RUN: "+line+source), 0o600))
		got := failure(t, func(r *recorder) { mlirtest.RunFile(r, path, tool) })
		assert.Equal(t, want == "", got == "", "%s: %s", line, got)
		assert.Contains(t, got, want, line)
	}
}
