package transforms_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

func afterCSE(t *testing.T, source string) *ir.Operation {
	t.Helper()
	m, err := mlir.Parse(t.Context(), mlir.NewContext(dialect.Unregistered), source)
	require.NoError(t, err)
	require.NoError(t, mlir.Run(t.Context(), m.Operation, "cse"))
	return m.Operation
}

func opsNamed(root *ir.Operation, name string) (ops []*ir.Operation) {
	for op := range ir.Preorder(root) {
		if op.Name() == name {
			ops = append(ops, op)
		}
	}
	return ops
}

// Each golden file is what mlir-opt --cse prints for the file beside it.
func TestCSE(t *testing.T) {
	paths, err := filepath.Glob("testdata/cse/*.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			want, err := os.ReadFile(strings.TrimSuffix(path, ".mlir") + ".golden")
			require.NoError(t, err)
			assert.Equal(t, string(want), afterCSE(t, string(source)).String()+"\n")
		})
	}
}

func TestCSEKeepsAKnownLocation(t *testing.T) {
	constants := opsNamed(afterCSE(t, `
		%a = arith.constant 1 : i32 loc(unknown)
		%b = arith.constant 1 : i32 loc("f":2:3)
		%c = arith.constant 1 : i32 loc("f":4:5)
		"toy.use"(%a, %b, %c) : (i32, i32, i32) -> ()`), "arith.constant")
	require.Len(t, constants, 1)
	assert.Equal(t, attrs.FileLoc("f", 2, 3), constants[0].Loc())
}

func TestCSEDownALongChainOfBlocks(t *testing.T) {
	const blocks = 20_000
	var source strings.Builder
	source.WriteString("func.func @f(%x: i32) -> i32 {\ncf.br ^b0(%x : i32)\n")
	for i := range blocks {
		fmt.Fprintf(&source, "^b%d(%%a%[1]d: i32):\n%%v%[1]d = arith.muli %%x, %%x : i32\ncf.br ^b%[2]d(%%v%[1]d : i32)\n", i, i+1)
	}
	fmt.Fprintf(&source, "^b%d(%%r: i32):\nreturn %%r : i32\n}", blocks)
	assert.Len(t, opsNamed(afterCSE(t, source.String()), "arith.muli"), 1)
}

func TestCSEKeepsFunctionsApart(t *testing.T) {
	var source strings.Builder
	for i := range 100 {
		fmt.Fprintf(&source, `func.func @f%d() -> (i32, i32) {
			%%a = arith.constant 1 : i32
			%%b = arith.constant 1 : i32
			return %%a, %%b : i32, i32
		}`, i)
	}
	assert.Len(t, opsNamed(afterCSE(t, source.String()), "arith.constant"), 100)
}
