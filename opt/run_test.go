package opt_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

const programs = `func.func @divide(%x: i32, %y: i32) -> i32 {
  vector.print %x : i32 punctuation <no_punctuation>
  %q = arith.divsi %x, %y : i32
  return %q : i32
}
func.func @same(%m: memref<?xi8>, %n: index) -> (memref<?xi8>, index) { return %m, %n : memref<?xi8>, index }
func.func @odd(%x: bf16) -> (bf16, bf16) { return %x, %x : bf16, bf16 }
func.func @spin() {
  cf.br ^again
^again:
  cf.br ^again
}
func.func @recur() {
  call @recur() : () -> ()
  return
}
func.func @leak() {
  %m = memref.alloc() : memref<100xi8>
  return
}`

// miscount turns each integer constant into 3.
var miscount = pass.Pass{Name: "miscount", Op: "func.func", Run: func(_ context.Context, fn *ir.Operation) error {
	for op := range ir.Preorder(fn) {
		if op.Name() == "arith.constant" {
			op.SetAttr("value", attrs.Int(types.I32, 3))
		}
	}
	return nil
}}

func TestRunPrintsResults(t *testing.T) {
	for args, want := range map[string]string{
		"--run=divide --run-arg=7:i32 --run-arg=-2":                  "7\n-3 : i32\n",
		"--run=same --run-arg=dense<[1,2]>:tensor<2xi8> --run-arg=5": "dense<[1, 2]> : tensor<2xi8>\n5 : index\n",
		"--run=same --run-arg=dense<[1,2]>:tensor<2xi8> --run-arg=5 --mlir-print-elementsattrs-with-hex-if-larger=1": "" +
			"dense<\"0x0102\"> : tensor<2xi8>\n5 : index\n",
		"--run=leak": "",
	} {
		assert.Equal(t, result{stdout: want}, run(t, programs, strings.Fields(args)...), args)
	}
}

func TestRunRefuses(t *testing.T) {
	for args, want := range map[string]string{
		"--run=divid":                                 "did you mean",
		"--run=divide --run-arg=1":                    "expected 2 of --run-arg, found 1",
		"--run=divide --run-arg=1 --run-arg=[":        "my-opt: error: --run-arg=[: expected",
		"--run=divide --run-arg=1 --run-arg=1.5":      "expected i32, found f64",
		"--run=divide --run-arg=1 --run-arg=none.npy": "none.npy",
		"--run=leak --run-result=a.npy":               "at most 0 of --run-result",
		"--run=spin --max-steps=100":                  "more than 100 steps",
		"--run=recur --max-depth=7":                   "more than 7 deep",
		"--run=leak --max-memory=99":                  "at most 99 allowed",
		"--run=leak --report-leaks":                   "<stdin>:18:8: error: 'memref.alloc' op leaks",
		"--run=leak --spoil --verify-each=false":      "secret",
		"--run=leak --emit-bytecode":                  "nothing to write",
		"--run=leak --compare-with=a.mlir":            "not both",
		"--run-arg=1":                                 "need --run",
		"--check-seed=1":                              "need --check-passes",
	} {
		got := run(t, programs, strings.Fields(args)...)
		assert.Equal(t, 1, got.status, args)
		assert.Contains(t, got.stderr, want, args)
	}
}

func TestFailedRunKeepsOutput(t *testing.T) {
	args := []string{"--run=divide", "--run-arg=7", "--run-arg=0"}
	got := run(t, programs, args...)
	assert.Equal(t, "7", got.stdout)
	assert.Regexp(t, `^<stdin>:3:8: error: 'arith.divsi' op has undefined behavior.*\n  %q = `, got.stderr)

	path := write(t, "old")
	assert.Equal(t, 1, run(t, programs, append(args, "-o", path)...).status)
	assert.Equal(t, 1, run(t, programs, "--run=odd", "--run-arg=1.0", "--run-result", path).status)
	assert.Equal(t, "old", read(t, path))
	assert.Equal(t, result{}, run(t, programs, "--run=divide", "--run-arg=7", "--run-arg=1", "-o", path))
	assert.Equal(t, "7\n7 : i32\n", read(t, path))
}

func TestResultFilesServeAsArguments(t *testing.T) {
	m, n := filepath.Join(t.TempDir(), "m.npy"), filepath.Join(t.TempDir(), "n.npy")
	assert.Equal(t, result{}, run(t, programs, "--run=same", "--run-arg=dense<-4> : tensor<3xi8>", "--run-arg=5",
		"--run-result", m, "--run-result", n))
	assert.Equal(t, result{stdout: "dense<-4> : tensor<3xi8>\n5 : index\n"},
		run(t, programs, "--run=same", "--run-arg", m, "--run-arg", n))
	assert.Contains(t, run(t, programs, "--run=same", "--run-arg", n, "--run-arg", n).stderr,
		"expected memref<?xi8>, found tensor<i64>")
}

const addTwo = `func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %dead = arith.constant 9 : i32
  %y = arith.addi %x, %two : i32
  return %y : i32
}`

func TestCompareWith(t *testing.T) {
	encoded := filepath.Join(t.TempDir(), "a.mlirbc")
	require.NoError(t, os.WriteFile(encoded, []byte(run(t, addTwo, "--cse", "--emit-bytecode").stdout), 0o600))
	assert.Equal(t, result{}, run(t, addTwo, "--compare-with", encoded))
	for other, want := range map[string]string{
		strings.Replace(addTwo, "addi", "subi", 1): "differ in what @f does\n  with:   %x = ",
		strings.Replace(addTwo, "@f", "@g", 1):     "nothing was compared",
		"nope":                                     "file.mlir:1:1: error:",
		addTwo + "\n// -----\n" + addTwo:           "the input has 1 pieces",
	} {
		got := run(t, addTwo, "--split-input-file", "--compare-with", write(t, other))
		assert.Equal(t, 1, got.status, other)
		assert.Contains(t, got.stderr, want)
	}
	assert.Equal(t, 1, run(t, addTwo, "--miscount", "--compare-with", encoded).status, "the passes come first")
	got := run(t, addTwo, "--compare-with", write(t, "func.func @f() { return }"))
	assert.Equal(t, 0, got.status)
	assert.Contains(t, got.stderr, "warning: @f was not checked: its type changed")
}

func TestCheckPasses(t *testing.T) {
	assert.Equal(t, run(t, addTwo, "--cse"), run(t, addTwo, "--cse", "--check-passes"))
	got := run(t, addTwo, "--cse", "--miscount", "--check-passes", "--check-seed=4", "--check-trials=1")
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, "error: pass 'miscount' changed what @f does\n  with:   %x = ")

	opaque := strings.Replace(addTwo, "  %two", "  \"my.op\"() : () -> ()\n  %two", 1)
	got = run(t, opaque, "--allow-unregistered-dialect", "--cse", "--miscount", "--check-passes",
		"--verify-diagnostics")
	assert.Equal(t, 0, got.status)
	assert.Equal(t, 1, strings.Count(got.stderr, "@f was not checked"), got.stderr)
}
