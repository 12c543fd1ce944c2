package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/examples/arrays/array"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
)

// Each program's comments are what it prints.
func TestProgramsPrintTheRightNumbers(t *testing.T) {
	files, err := filepath.Glob("testdata/*.arr")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			source, err := os.ReadFile(file)
			require.NoError(t, err)
			module, err := compile(t.Context(), file, string(source), true)
			require.NoError(t, err)
			for op := range ir.Preorder(module) {
				require.True(t, op == module || op.Info().DialectName() == "llvm", op.Name())
			}

			var printed strings.Builder
			program, err := interp.Compile(module, interp.Options{Output: &printed, Leaks: true})
			require.NoError(t, err)
			_, err = program.Call(t.Context(), "main")
			require.NoError(t, err)
			assert.Equal(t, regexp.MustCompile(`(?m)^[^/\n]*(// |\n)`).ReplaceAllString(string(source), ""),
				printed.String())
		})
	}
}

func TestTransposesCancel(t *testing.T) {
	module, err := parse(mlir.NewContext(array.Dialect), "x.arr", "x = [1, 2]  print (x' + x')'")
	require.NoError(t, err)
	require.NoError(t, mlir.Run(t.Context(), module.Operation, "canonicalize"))
	assert.Contains(t, module.String(), "array.add %cst, %cst")
	assert.NotContains(t, module.String(), "transpose")
}

func TestErrorsPointAtTheSource(t *testing.T) {
	for source, want := range map[string]string{
		"a = [1, 2]\nprint a @ a": "x.arr:2:9: error: 'array.matmul' op multiplies 2 columns by 1 rows",
		"print b'":                "x.arr:1:7: error: b is not defined",
		"a = [1, 2; 3]":           "x.arr:1:5: error: row 2 does not have 2 numbers",
		"a = ([1]":                `x.arr:1:9: error: expected ")"`,
	} {
		_, err := compile(t.Context(), "x.arr", source, true)
		assert.ErrorContains(t, err, want)
	}
}

// product is a program that multiplies two n×n matrices of twos and prints the sum, 4n³.
func product(n int) string {
	return "v = [1" + strings.Repeat(", 1", n-1) + "]  a = v' @ (v + v)  print v @ (a @ a) @ v'"
}

// native compiles source, and returns a function that runs it and returns what it prints.
func native(tb testing.TB, source string, tile bool) func() string {
	tb.Helper()
	clang, err := exec.LookPath("clang-22")
	if err != nil {
		tb.Skip(err)
	}
	module, err := compile(tb.Context(), "x.arr", source, tile)
	require.NoError(tb, err)
	executable := filepath.Join(tb.TempDir(), "x.exe")
	require.NoError(tb, link(tb.Context(), clang, module, executable))
	return func() string {
		out, err := exec.CommandContext(tb.Context(), executable).Output()
		require.NoError(tb, err)
		return string(out)
	}
}

func TestExecutablesPrintTheRightNumbers(t *testing.T) {
	for _, tile := range []bool{false, true} {
		assert.Equal(t, "1.08e+08\n", native(t, product(300), tile)())
	}
}

func BenchmarkProduct(b *testing.B) {
	for _, tile := range []bool{false, true} {
		b.Run(fmt.Sprint("tile=", tile), func(b *testing.B) {
			run := native(b, product(1024), tile)
			for b.Loop() {
				require.Equal(b, "4.29497e+09\n", run())
			}
		})
	}
}
