package tests_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const tenLines = `func.func @sum(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %zero) -> f32 {
    %next = arith.addf %acc, %x : f32
    scf.yield %next : f32
  }
  return %sum : f32
}`

// thousandOps returns a function whose ops all use its first argument.
func thousandOps(b *testing.B) (function *ir.Operation, x, y *ir.Value) {
	b.Helper()
	b.ReportAllocs()
	m, err := mlir.Parse(b.Context(), lenient, "func.func @f(%x: i32, %v0: i32) {\n"+
		repeat(1000, "\n", "%v$j = arith.addi %v$i, %x : i32")+"\nreturn\n}")
	require.NoError(b, err)
	function = m.Region(0).Entry().First()
	return function, function.Region(0).Entry().Argument(0), function.Region(0).Entry().Argument(1)
}

func BenchmarkBuildAndErase(b *testing.B) {
	function, x, y := thousandOps(b)
	builder := ir.NewBuilder(lenient, ir.BuilderOptions{})
	builder.SetPoint(ir.AtStart(function.Region(0).Entry()))
	for b.Loop() {
		arith.AddI(builder, x, y).DefiningOp().Erase()
	}
	require.NoError(b, builder.Err())
}

func BenchmarkWalkThousandOps(b *testing.B) {
	function, _, _ := thousandOps(b)
	for b.Loop() {
		for range ir.All[arith.AddIOp](function) {
		}
	}
}

func BenchmarkReplaceThousandUses(b *testing.B) {
	_, x, y := thousandOps(b)
	for b.Loop() {
		x.ReplaceAllUses(y)
		x, y = y, x
	}
}

func BenchmarkCloneThousandOps(b *testing.B) {
	function, _, _ := thousandOps(b)
	for b.Loop() {
		function.Clone(nil)
	}
}

func BenchmarkTensorType(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		types.Tensor([]int64{2, 3}, types.F32)
	}
}

func BenchmarkNewContext(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		mlir.NewContext()
	}
}

func BenchmarkParseTenLines(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		_, err := mlir.Parse(b.Context(), lenient, tenLines)
		require.NoError(b, err)
	}
}

func BenchmarkParseTenLinesInNewContext(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		_, err := mlir.Parse(b.Context(), mlir.NewContext(), tenLines)
		require.NoError(b, err)
	}
}
