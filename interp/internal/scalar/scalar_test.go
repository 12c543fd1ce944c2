package scalar

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/types"
)

func outcome(k Binary, x, y Value) (z Value, failed bool) {
	defer func() { failed = recover() != nil }()
	return k(x, y), false
}

// The two are written apart: one with machine words, and one with exact numbers.
func TestWordsAgreeWithExactArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	promises := map[string][]Flags{
		"add": {NSW, NUW}, "sub": {NSW, NUW}, "mul": {NSW, NUW}, "shl": {NSW, NUW}, "or": {Disjoint},
		"shrs": {Exact}, "shru": {Exact}, "divs": {Exact}, "divu": {Exact},
	}
	for _, name := range strings.Fields(
		"add sub mul and or xor shl shrs shru divs divu rems remu ceildivs ceildivu floordivs maxs maxu mins minu") {
		for _, width := range []int{1, 3, 8, 33, 64} {
			pick := func() Value {
				return IntOf(width, []int64{
					0, 1 << (width - 1), 1 << random.IntN(width), random.Int64(),
				}[random.IntN(4)]+random.Int64N(5)-2)
			}
			for _, flags := range append(promises[name], 0) {
				quick, exact := Int(name, width, flags), wideInt(name, width, flags)
				for range 200 {
					x, y := pick(), pick()
					got, failed := outcome(quick, x, y)
					want, mustFail := outcome(exact, x, y)
					same := got.Bits == want.Bits && got.Poison == want.Poison && got.Ref == want.Ref
					require.True(t, same && failed == mustFail, "%s i%d %v of %d and %d: %v, not %v",
						name, width, flags, x.Bits, y.Bits, got, want)
				}
			}
		}
	}
}

func TestRounding(t *testing.T) {
	single, half := FloatOf(types.F32), FloatOf(types.F16)
	for mode, want := range map[string][4]float64{
		"floor": {2048, -2050, 65504, math.Inf(-1)}, "ceil": {2050, -2048, math.Inf(1), -65504},
		"trunc": {2048, -2048, 65504, -65504}, "round": {2050, -2050, math.Inf(1), math.Inf(-1)},
	} {
		var got [4]float64
		for i, x := range []float64{2049, -2049, 1e6, -1e6} {
			got[i] = half.Decode(RoundFloat(types.F32, types.F16, mode)(single.Encode(x)))
		}
		assert.Equal(t, want, got, mode)
	}
	// Each of these is just off a tie, which a rounding to f64 on the way would lose.
	assert.Equal(t, single.Encode(1<<60+1<<37), IntToFloat(64, true, types.F32)(IntOf(64, 1<<60+1<<36+1)))
	assert.Equal(t, single.Encode(4097*4097+1),
		FMA(types.F32)([]Value{single.Encode(4097), single.Encode(4097), single.Encode(0x1p-40)}))
}

func TestWideFloatsKeepTheirDigits(t *testing.T) {
	quad := FloatOf(types.F128)
	sum := FloatBinary("add", types.F128)(quad.Encode(1), quad.Encode(0x1p-100))
	assert.Equal(t, quad.Encode(0x1p-100), FloatBinary("sub", types.F128)(sum, quad.Encode(1)))
	assert.Equal(t, uint64(1), CompareFloats("ogt", types.F128)(sum, quad.Encode(1)).Bits)
	assert.Equal(t, quad.Encode(2), FloatUnary("ceil", types.F128)(sum))
}
