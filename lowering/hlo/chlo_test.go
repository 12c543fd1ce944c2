package hlo_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/types"
	"github.com/stretchr/testify/require"
)

// bothWays returns the results of a module's main, as it is and in plain StableHLO.
func bothWays(t *testing.T, source string, args ...any) (results [2][]any) {
	t.Helper()
	m, err := mlir.Parse(t.Context(), mlir.NewContext(), source)
	require.NoError(t, err)
	for i := range results {
		p, err := interp.Compile(m.Operation, interp.Options{})
		require.NoError(t, err)
		results[i], err = p.Call(t.Context(), "main", args...)
		require.NoError(t, err)
		require.NoError(t, mlir.Run(t.Context(), m.Operation, "chlo-legalize-to-stablehlo"))
		require.NotContains(t, m.String(), "chlo.")
	}
	return results
}

func TestSpecialFunctionsAreAccurate(t *testing.T) {
	inputs := []float64{
		0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), 1, -1, 2, -2, 1e30, 1e-30, 89, 0.999999,
	}
	for x := 1e-4; x < 200; x *= 1.013 {
		inputs = append(inputs, x, -x)
	}
	for _, name := range strings.Fields(`acos asin atan acosh asinh atanh cosh sinh erf erfc erf_inv lgamma digamma
		bessel_i1e zeta polygamma`) {
		for _, elem := range []types.FloatType{types.F32, types.F64} {
			use := "%x : T"
			if name == "zeta" || name == "polygamma" {
				use = "%n, %x : T, T"
			}
			source := strings.NewReplacer("T", "tensor<?x"+elem.String()+">", "USE", use, "NAME", name)
			results := bothWays(t, source.Replace(source.Replace(`func.func @main(%in: tensor<?xf64>) -> tensor<?xf64> {
				%x = stablehlo.convert %in : (tensor<?xf64>) -> T
				%n = "chlo.constant_like"(%x) {value = 3.0 : `+elem.String()+`} : (T) -> T
				%y = chlo.NAME USE -> T
				%out = stablehlo.convert %y : (T) -> tensor<?xf64>
				return %out : tensor<?xf64>
			}`)), interp.Array(inputs, int64(len(inputs))))
			want, err := interp.Elements[float64](results[0][0])
			require.NoError(t, err)
			got, err := interp.Elements[float64](results[1][0])
			require.NoError(t, err)
			least, _ := elem.PositiveRange()
			worst := 0.
			for i, x := range inputs {
				scale := math.Abs(want[i])
				if x < 0 && (strings.HasSuffix(name, "gamma") || name == "zeta") {
					scale = max(scale, 8) // reflection cancels near a zero
				}
				if got[i] == want[i] || math.IsNaN(got[i]) && math.IsNaN(want[i]) {
					continue
				}
				ulps := math.Abs(got[i]-want[i]) / max(math.Ldexp(scale, 1-elem.Precision()), least)
				if worst = max(worst, ulps); !(ulps <= 6) {
					t.Errorf("%s(%v : %v) is %v, and %v when spelled out", name, x, elem, want[i], got[i])
					break
				}
			}
			t.Logf("%s %v: %.1f ulps", name, elem, worst)
		}
	}
}

func TestSpelledOutOps(t *testing.T) {
	for _, test := range []struct{ body, result, want string }{
		{`%x = chlo.constant dense<[1.0, 3.0, -0.0, 3.0, 0.0]> : tensor<5xf32>
		  %d = stablehlo.convert %x : (tensor<5xf32>) -> tensor<?xf32>
		  %v, %r = chlo.top_k(%d, k = 4) : tensor<?xf32> -> (tensor<4xf32>, tensor<4xi32>)`, "tensor<4xi32>", "[1, 3, 0, 4]"},
		{`%x = chlo.constant dense<[-1, 4611686018427387904]> : tensor<2xi64>
		  %y = chlo.constant dense<[5, -8]> : tensor<2xi64>
		  %r = chlo.mulhi %x, %y : tensor<2xi64>, tensor<2xi64> -> tensor<2xi64>`, "tensor<2xi64>", "[-1, -2]"},
		{`%x = chlo.constant dense<[0.0, 1.0, 1.0, 0x80000001]> : tensor<4xf32>
		  %y = chlo.constant dense<[-1.0, 2.0, 0.0, 1.0]> : tensor<4xf32>
		  %z = chlo.next_after %x, %y : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
		  %r = stablehlo.bitcast_convert %z : (tensor<4xf32>) -> tensor<4xui32>`,
			"tensor<4xui32>", "[2147483649, 1065353217, 1065353215, 2147483648]"},
		{`%x = chlo.constant dense<[[1, 2, 3]]> : tensor<1x3xi32>
		  %d = stablehlo.convert %x : (tensor<1x3xi32>) -> tensor<?x?xi32>
		  %y = chlo.constant dense<[10, 20]> : tensor<2xi32>
		  %z = chlo.broadcast_add %d, %y {broadcast_dimensions = array<i64: 0>} : (tensor<?x?xi32>, tensor<2xi32>) -> tensor<2x?xi32>
		  %r = stablehlo.convert %z : (tensor<2x?xi32>) -> tensor<2x3xi32>`, "tensor<2x3xi32>", "[[11, 12, 13], [21, 22, 23]]"},
		{`%x = chlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
		  %y = chlo.constant dense<10> : tensor<2xi32>
		  %r, %c = chlo.scan(%x) inits(%y) dimension=1 attributes {is_reverse = true} {
		  ^bb0(%a: tensor<2xi32>, %b: tensor<2xi32>):
		    %s = chlo.broadcast_add %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
		    stablehlo.return %s, %s : tensor<2xi32>, tensor<2xi32>
		  } : (tensor<2x3xi32>, tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>)`, "tensor<2x3xi32>", "[[16, 15, 13], [25, 21, 16]]"},
		{`%x = chlo.constant dense<[[1, 2, 3]]> : tensor<1x3xi32>
		  %y = chlo.constant dense<[[1, 2], [10, 20], [100, 200]]> : tensor<3x2xi32>
		  %g = chlo.constant dense<[2, 1]> : tensor<2xi32>
		  %r = "chlo.ragged_dot"(%x, %y, %g) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1],
		    rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}
		    : (tensor<1x3xi32>, tensor<3x2xi32>, tensor<2xi32>) -> tensor<2x1x2xi32>`, "tensor<2x1x2xi32>", "[[[21, 42]], [[300, 600]]]"},
		{`%x = chlo.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
		  %y = chlo.constant dense<[[[10]], [[100]]]> : tensor<2x1x1xi32>
		  %g = chlo.constant dense<1> : tensor<2xi32>
		  %r = "chlo.ragged_dot"(%x, %y, %g) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1],
		    rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}
		    : (tensor<3x1xi32>, tensor<2x1x1xi32>, tensor<2xi32>) -> tensor<3x1xi32>`, "tensor<3x1xi32>", "[[10], [200], [0]]"},
		{`%x = chlo.constant dense<[1, 2]> : tensor<2xi32>
		  %c = "chlo.constant_like"(%x) {value = #complex.number<:f32 2.0, 3.0>} : (tensor<2xi32>) -> tensor<2xcomplex<f32>>
		  %j = chlo.conj %c : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
		  %r = stablehlo.imag %j : (tensor<2xcomplex<f32>>) -> tensor<2xf32>`, "tensor<2xf32>", "-3.000000e+00"},
	} {
		source := fmt.Sprintf("func.func @main() -> %s {\n%s\nreturn %%r : %[1]s\n}", test.result, test.body)
		for _, results := range bothWays(t, source) {
			require.Equal(t, "dense<"+test.want+"> : "+test.result, fmt.Sprint(results[0]))
		}
	}
}

func TestComplexFunctions(t *testing.T) {
	inputs := []complex128{0.3 + 0.4i, -2 + 0.1i, 3 - 4i, -0.5 - 2i}
	for name, f := range map[string]func(complex128) complex128{
		"asin": cmplx.Asin, "acos": cmplx.Acos, "atan": cmplx.Atan, "asinh": cmplx.Asinh, "acosh": cmplx.Acosh,
		"atanh": cmplx.Atanh, "sinh": cmplx.Sinh, "cosh": cmplx.Cosh,
	} {
		source := strings.ReplaceAll("func.func @main(%x: T) -> T {\n%y = chlo."+name+" %x : T -> T\nreturn %y : T\n}",
			"T", "tensor<4xcomplex<f64>>")
		for _, results := range bothWays(t, source, interp.Array(inputs, 4)) {
			got, err := interp.Elements[complex128](results[0])
			require.NoError(t, err)
			for i, z := range inputs {
				require.InDelta(t, 0, cmplx.Abs(got[i]/f(z)-1), 1e-13, "%s%v", name, z)
			}
		}
	}
}
