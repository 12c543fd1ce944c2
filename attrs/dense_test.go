package attrs_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

func tensor(elem types.Type, shape ...int64) types.Shaped { return types.Tensor(shape, elem) }

func TestElementsText(t *testing.T) {
	checkSamples(t, func() map[string]attrs.Attribute {
		pair, i4 := types.Complex(types.F32), types.Integer(4)
		return map[string]attrs.Attribute{
			"dense<> : tensor<0xi8>":                                      attrs.Dense(tensor(types.I8, 0), []int8{}),
			"dense<7> : tensor<2xi8>":                                     attrs.Dense(tensor(types.I8, 2), []int8{7, 7}),
			"dense<[[-1], [2]]> : tensor<2x1xi8>":                         attrs.Dense(tensor(types.I8, 2, 1), []uint8{255, 2}),
			"dense<[true, false]> : tensor<2xi1>":                         attrs.Dense(tensor(types.I1, 2), []bool{true, false}),
			"dense<[-1, 1]> : tensor<2xi4>":                               attrs.DenseOf(tensor(i4, 2), attrs.Int(i4, -1), attrs.Int(i4, 1)),
			"dense<-2> : tensor<i128>":                                    attrs.DenseOf(tensor(types.I128), attrs.Int(types.I128, -2)),
			"dense<1.000000e+00> : tensor<f16>":                           attrs.Dense(tensor(types.F16), []uint16{0x3C00}),
			`dense<["a", "b"]> : tensor<2x!foo.s>`:                        attrs.DenseOf(tensor(types.Opaque("foo", "s"), 2), attrs.String("a"), attrs.String("b")),
			"array<i64>":                                                  attrs.DenseArray([]int64{}),
			"array<i1: true, false>":                                      attrs.DenseArray([]bool{true, false}),
			"array<f32: 1.500000e+00>":                                    attrs.DenseArray([]float32{1.5}),
			"dense<(1.000000e+00,2.000000e+00)> : tensor<2xcomplex<f32>>": attrs.Dense(tensor(pair, 2), []complex64{1 + 2i}),
			"sparse<[[0, 1], [1, 1]], 5> : tensor<2x2xi32>": attrs.Sparse(tensor(types.I32, 2, 2),
				attrs.Dense(tensor(types.I64, 2, 2), []int64{0, 1, 1, 1}), attrs.Dense(tensor(types.I32, 2), []int32{5})),
		}
	})
}

func TestLongElementsPrintInHex(t *testing.T) {
	bytes, bits := make([]uint8, 101), make([]bool, 101)
	bytes[0], bits[1] = 0xAB, true
	assert.Equal(t, `dense<"0xAB`+strings.Repeat("00", 100)+`"> : tensor<101xi8>`, attrs.Dense(tensor(types.I8, 101), bytes).String())
	assert.Equal(t, `dense<"0x02`+strings.Repeat("00", 12)+`"> : tensor<101xi1>`, attrs.Dense(tensor(types.I1, 101), bits).String())
	assert.Contains(t, attrs.Dense(tensor(types.I8, 100), bytes[:100]).String(), "dense<[-85, 0,")
}

func checkRoundTrip[T attrs.Number](t *testing.T, elem types.Type, values ...T) {
	t.Helper()
	dense := attrs.Dense(tensor(elem, int64(len(values))), values)
	got, ok := attrs.DenseValues[T](dense)
	require.True(t, ok, "%v", dense)
	assert.Equal(t, append([]T{}, values...), got)
	boxed := make([]attrs.Attribute, len(values))
	for i := range boxed {
		boxed[i] = dense.At(i)
	}
	assert.Equal(t, dense, attrs.DenseOf(dense.Shaped(), boxed...))
}

func TestGoSlicesRoundTrip(t *testing.T) {
	checkRoundTrip[int32](t, types.I32)
	checkRoundTrip(t, types.I1, true, false)
	checkRoundTrip[int16](t, types.I16, -3, -3, -3)
	checkRoundTrip[int64](t, types.Index, -1, 1<<40)
	checkRoundTrip[uint64](t, types.UnsignedInteger(64), 1<<63, 1)
	checkRoundTrip[float32](t, types.BF16, 1.5, -2)
	checkRoundTrip(t, types.F80, 0.1, -1e300)
	checkRoundTrip(t, types.Complex(types.F64), 1+2i, 3i)

	array := attrs.DenseArray([]int32{-1, 2})
	values, _ := attrs.ArrayValues[int32](array)
	assert.Equal(t, []int32{-1, 2}, values)
	assert.Equal(t, int64(-1), array.Int(0))
	_, ok := attrs.ArrayValues[int64](array)
	assert.False(t, ok)
}

func TestRawBooleansAreNormalised(t *testing.T) {
	dense, err := attrs.NewDenseFromRaw(tensor(types.I1, 2), "\x01\xFF")
	require.NoError(t, err)
	assert.Equal(t, attrs.Dense(tensor(types.I1, 2), []bool{true}), dense)
	array, err := attrs.NewDenseArrayFromRaw(types.I1, "\x02\x00")
	require.NoError(t, err)
	assert.Equal(t, attrs.DenseArray([]bool{true, false}), array)
}

func TestInvalidElements(t *testing.T) {
	two := attrs.Dense(tensor(types.I64, 2), []int64{0, 9})
	for want, err := range map[string]error{
		"static shape":          errorOf(attrs.NewDense(tensor(types.I8, types.Dynamic), []int8{1})),
		"does not fit in 64":    errorOf(attrs.NewDense(tensor(types.I8, 1<<40, 1<<40), []int8{1})),
		"expected 3 elements":   errorOf(attrs.NewDense(tensor(types.I8, 3), []int8{1, 2})),
		"made from a []float32": errorOf(attrs.NewDense(tensor(types.I32), []float32{1})),
		"found 3 bytes":         errorOf(attrs.NewDenseFromRaw(tensor(types.I16, 2), "abc")),
		"number of type i8":     errorOf(attrs.NewDenseOf(tensor(types.I8), attrs.Int(types.I16, 1))),
		"its two parts":         errorOf(attrs.NewDenseOf(tensor(types.Complex(types.I8)), attrs.Unit)),
		"do not fit":            errorOf(two.WithType(tensor(types.I64, 3))),
		"the coordinate 9":      errorOf(attrs.NewSparse(tensor(types.I64, 4), two, two)),
		"do not describe":       errorOf(attrs.NewSparse(tensor(types.I64, 4, 4), two, two)),
		"not i4":                errorOf(attrs.NewDenseArrayFromRaw(types.Integer(4), "")),
	} {
		require.ErrorContains(t, err, want)
	}
}
