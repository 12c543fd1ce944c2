package interp_test

import (
	"context"
	"errors"
	"math/big"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var shared = mlir.NewContext()

func parse(t *testing.T, source string) *ir.Operation {
	t.Helper()
	m, err := mlir.Parse(t.Context(), shared, source)
	require.NoError(t, err)
	return m.Operation
}

func compile(t *testing.T, source string, options interp.Options) *interp.Program {
	t.Helper()
	p, err := interp.Compile(parse(t, source), options)
	require.NoError(t, err)
	return p
}

func identity(t *testing.T, typ string) *interp.Program {
	t.Helper()
	return compile(t, strings.ReplaceAll("func.func @f(%x: T) -> T { return %x : T }", "T", typ), interp.Options{})
}

func TestGoValues(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(-1), 100)
	for _, test := range []struct {
		typ      string
		in, want any
	}{
		{"i1", true, true}, {"i8", 255, int8(-1)}, {"i5", -3, int8(-3)}, {"ui16", 65535, uint16(65535)},
		{"i24", -2, int32(-2)},
		{"index", uint8(7), int64(7)}, {"i128", huge, huge}, {"f16", 0.1, float32(0.099975586)},
		{"f64", float32(0.5), 0.5},
		{"f80", 2.0, attrs.Float(types.F80, 2)}, {"complex<f32>", 1 + 2i, complex64(1 + 2i)},
		{"tuple<i32, f32>", []any{1, 2.0}, []any{int32(1), float32(2)}}, {"i32", attrs.Int(types.I32, 9), int32(9)},
		{"!llvm.ptr", "anything", "anything"},
	} {
		out, err := identity(t, test.typ).Call(t.Context(), "f", test.in)
		require.NoError(t, err, test.typ)
		assert.Equal(t, test.want, out[0], test.typ)
	}
}

func TestWrongArguments(t *testing.T) {
	for _, test := range []struct {
		typ  string
		in   any
		want string
	}{
		{"i8", 256, "256 does not fit in i8"}, {"ui8", -1, "-1 does not fit in ui8"},
		{"i32", 1.5, "expected i32, found the Go type float64"},
		{"f32", nil, "expected f32"}, {"i32", attrs.Int(types.I64, 1), "expected i32, found i64"},
		{
			"tensor<2x3xf32>", interp.Array(make([]float32, 6), 3, 2),
			"expected tensor<2x3xf32>, found elements of type f32 with sizes [3 2]",
		},
		{"tensor<?xf32>", []int32{1}, "found elements of type i32"},
		{"tensor<?x?xf32>", interp.Array(make([]float32, 5), 3, 2), "[3 2] for 5 elements"},
		{"memref<2xf16>", []float32{1, 2}, "expected memref<2xf16>"},
	} {
		_, err := identity(t, test.typ).Call(t.Context(), "f", test.in)
		require.ErrorContains(t, err, test.want)
	}
	_, err := identity(t, "i1").Call(t.Context(), "f")
	require.ErrorContains(t, err, "got 0 arguments")
	_, err = identity(t, "i1").Call(t.Context(), "g")
	require.ErrorContains(t, err, "there is no function @g")
	_, err = identity(t, "i1").Call(t.Context(), "@f")
	assert.ErrorContains(t, err, "without its '@'")
}

func TestElementsAreConverted(t *testing.T) {
	out, err := identity(t, "tensor<2xbf16>").Call(t.Context(), "f", []float32{1.5, 257})
	require.NoError(t, err)
	got, err := interp.Elements[float32](out[0])
	require.NoError(t, err)
	assert.Equal(t, []float32{1.5, 256}, got)
	_, err = interp.Elements[int32](out[0])
	assert.ErrorContains(t, err, "the elements are bf16, which int32 cannot hold")
}

func TestOnlyAMemRefIsChanged(t *testing.T) {
	p := compile(t, `func.func @f(%t: tensor<2xi32>, %m: memref<2xi32>, %x: i32) -> tensor<2xi32> {
		%i = arith.constant 1 : index
		memref.store %x, %m[%i] : memref<2xi32>
		%u = tensor.insert %x into %t[%i] : tensor<2xi32>
		return %u : tensor<2xi32>
	}`, interp.Options{})
	tensor := []int32{1, 2}
	var calls sync.WaitGroup
	for x := range int32(4) {
		calls.Go(func() {
			memory := []int32{3, 4}
			out, err := p.Call(t.Context(), "f", tensor, memory, x)
			if assert.NoError(t, err) {
				got, _ := interp.Elements[int32](out[0])
				assert.Equal(t, [][]int32{{1, x}, {3, x}, {1, 2}}, [][]int32{got, memory, tensor})
			}
		})
	}
	calls.Wait()
}

func TestExternals(t *testing.T) {
	const source = `func.func private @fill(memref<3xi16>, i16) -> f64
		func.func @main() -> (memref<3xi16>, f64) {
		  %m = memref.alloc() : memref<3xi16>
		  %x = arith.constant 5 : i16
		  %y = call @fill(%m, %x) : (memref<3xi16>, i16) -> f64
		  return %m, %y : memref<3xi16>, f64
		}`
	call := func(fill any) ([]any, error) {
		p, err := interp.Compile(parse(t, source), interp.Options{Externals: interp.Funcs{"fill": fill}})
		if err != nil {
			return nil, err
		}
		return p.Call(t.Context(), "main")
	}
	out, err := call(func(m []int16, x int16) float64 { return float64(copy(m, []int16{x, x + 1, x + 2})) })
	require.NoError(t, err)
	assert.Equal(t, "dense<[5, 6, 7]> : tensor<3xi16>", out[0].(*interp.View).String())
	assert.InDelta(t, 3, out[1], 0)

	full := errors.New("the disk is full")
	_, err = call(func(*interp.View, int) (float64, error) { return 0, full })
	require.ErrorIs(t, err, full)
	_, err = call(func([]int16, int16) float64 { panic("no") })
	require.ErrorContains(t, err, ":5:10: error: 'func.call' op panicked: no")
	_, err = call(func(int16) {})
	assert.ErrorContains(t, err, "does not suit (memref<3xi16>, i16) -> f64")
}

func TestLimits(t *testing.T) {
	const source = `func.func @spin() { cf.br ^a  ^a: cf.br ^a }
		func.func @deep() { call @deep() : () -> ()  return }
		func.func @big() { %m = memref.alloc() : memref<1000xi8>  return }`
	p := compile(t, source, interp.Options{MaxSteps: 1000, MaxDepth: 20, MaxMemory: 999})
	for name, want := range map[string]string{
		"spin": "more than 1000 steps", "deep": "more than 20 deep", "big": "needs 1000 bytes",
	} {
		_, err := p.Call(t.Context(), name)
		require.ErrorIs(t, err, interp.ErrLimit)
		require.ErrorContains(t, err, want)
	}
	p = compile(t, source, interp.Options{MaxSteps: -1, Leaks: true})
	_, err := p.Call(t.Context(), "big")
	require.ErrorContains(t, err, "'memref.alloc' op leaks")
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	_, err = p.Call(ctx, "spin")
	assert.ErrorIs(t, err, context.Canceled)
}

func TestFaultShowsItsOriginAndCalls(t *testing.T) {
	_, err := compile(t, `func.func @test(%c: i1) {
		scf.if %c {}
		return
	}
	func.func @main() {
		%m = memref.alloca() : memref<i1>
		%c = memref.load %m[] : memref<i1>
		call @test(%c) : (i1) -> ()
		return
	}`, interp.Options{}).Call(t.Context(), "main")
	require.ErrorIs(t, err, interp.ErrUndefined)
	assert.EqualError(t, err, `<string>:2:3: error: 'scf.if' op has undefined behavior: it meets a value that was never written as its condition
<string>:6:8: note: this 'memref.alloca' left the memory unwritten
<string>:8:3: note: in @test, called from here`)
}

// A copy for each insertion would pass the limit on steps.
func TestLastUseUpdatesInPlace(t *testing.T) {
	out, err := compile(t, `func.func @f(%n: index) -> (i64, i64) {
		%0 = arith.constant 0 : index
		%1 = arith.constant 1 : index
		%z = arith.constant 0 : i64
		%zeros = tensor.splat %z[%n] : tensor<?xi64>
		%sums = scf.for %i = %1 to %n step %1 iter_args(%t = %zeros) -> tensor<?xi64> {
		  %j = arith.subi %i, %1 : index
		  %old = tensor.extract %t[%j] : tensor<?xi64>
		  %k = arith.index_cast %i : index to i64
		  %new = arith.addi %old, %k : i64
		  %yes = arith.cmpi ne, %new, %z : i64
		  %u = scf.if %yes -> tensor<?xi64> {
		    %v = tensor.insert %new into %t[%i] : tensor<?xi64>
		    scf.yield %v : tensor<?xi64>
		  } else {
		    scf.yield %t : tensor<?xi64>
		  }
		  scf.yield %u : tensor<?xi64>
		}
		%last = arith.subi %n, %1 : index
		%cleared = tensor.insert %z into %sums[%last] : tensor<?xi64>
		%a = tensor.extract %sums[%last] : tensor<?xi64>
		%b = tensor.extract %cleared[%last] : tensor<?xi64>
		return %a, %b : i64, i64
	}`, interp.Options{MaxSteps: 500_000}).Call(t.Context(), "f", 10_001)
	require.NoError(t, err)
	assert.Equal(t, []any{int64(50_005_000), int64(0)}, out)
}
