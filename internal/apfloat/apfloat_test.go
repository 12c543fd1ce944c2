package apfloat_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/internal/apfloat"
)

func spell(f apfloat.Format, b apfloat.Bits) string {
	text, _ := f.Append(nil, b)
	return string(text)
}

func TestSpelling(t *testing.T) {
	for _, test := range []struct {
		format apfloat.Format
		value  float64
		want   string
	}{
		{apfloat.F32, 0.7, "0.699999988"},
		{apfloat.F32, 1e10, "1.000000e+10"},
		{apfloat.F32, math.Copysign(0, -1), "-0.000000e+00"},
		{apfloat.F64, 123456789, "0x419D6F3454000000"},
		{apfloat.F64, 1234567.5, "1234567.5"},
		{apfloat.F64, 0.00012345678, "1.2345678000000001E-4"},
		{apfloat.F64, math.Inf(1), "0x7FF0000000000000"},
		{apfloat.F16, 0.1, "9.997550e-02"},
		{apfloat.F16, 1e6, "0x7C00"},
		{apfloat.BF16, 3.14159, "3.140630e+00"},
		{apfloat.TF32, 3.14159, "3.140630e+00"},
		{apfloat.F80, 0.1, "0.100000000000000005551"},
		{apfloat.F128, 0.1, "0.100000000000000005551115123125782702"},
		{apfloat.F8E4M3FN, 1000, "0x7F"},
		{apfloat.F8E5M2FNUZ, math.Copysign(0, -1), "0.000000e+00"},
		{apfloat.F8E8M0FNU, 3, "4.000000e+00"},
		{apfloat.F4E2M1FN, 100, "6.000000e+00"},
	} {
		assert.Equal(t, test.want, spell(test.format, test.format.FromFloat64(test.value)), "%v as %v", test.value, test.format)
	}
}

func TestTextReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for f := range apfloat.NumFormats {
		named, _ := apfloat.Named(f.String())
		require.Equal(t, f, named)
		for range 10000 / f.Width() {
			bits := f.Truncate(apfloat.Bits{Lo: random.Uint64(), Hi: random.Uint64()})
			text, hex := f.Append(nil, bits)
			exact, ok := new(big.Rat).SetString(string(text))
			require.True(t, ok, "%s", text)
			switch {
			case hex:
				require.Equal(t, bits, apfloat.BitsOf(exact.Num()))
			case exact.Sign() != 0:
				require.Equal(t, bits, f.FromRat(exact), "%s : %v", text, f)
			}
			if !hex && f.Width() <= 64 {
				x, err := strconv.ParseFloat(string(text), 64)
				require.NoError(t, err)
				require.Equal(t, bits, f.FromFloat64(x), "%s : %v", text, f)
				require.Equal(t, bits, f.FromFloat64(f.Float64(bits)), "%s : %v", text, f)
			}
		}
	}
}

func TestTiesRoundToEven(t *testing.T) {
	for value, want := range map[float64]float64{2049: 2048, 2051: 2052, 65519: 65504, 65520: math.Inf(1), 0x1p-25: 0} {
		assert.Equal(t, math.Float64bits(want), math.Float64bits(apfloat.F16.Float64(apfloat.F16.FromFloat64(value))), "%v", value)
	}
}

func TestF80WithWrongLeadingBit(t *testing.T) {
	assert.Equal(t, "0x7FFF6BCFF6815EE632C4", spell(apfloat.F80, apfloat.F80.Truncate(apfloat.Bits{Lo: 0x6BCFF6815EE632C4, Hi: 1})))
	assert.Equal(t, apfloat.Bits{Lo: 1 << 63, Hi: 1}, apfloat.F80.Truncate(apfloat.Bits{Lo: 1 << 63}))
}
