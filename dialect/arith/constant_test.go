package arith_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func TestConstantFloat(t *testing.T) {
	c, negativeZero := dialect.NewContext(arith.Dialect), math.Copysign(0, -1)
	for _, test := range []struct {
		format types.Type
		value  float64
		bits   uint64
	}{
		{types.F16, 0, 0},
		{types.F16, negativeZero, 0x8000},
		{types.F16, 1, 0x3C00},
		{types.F16, 0.1, 0x2E66},
		{types.F16, 2049, 0x6800}, // a tie goes to the even neighbour
		{types.F16, 2051, 0x6802},
		{types.F16, 65504, 0x7BFF},
		{types.F16, 65520, 0x7C00},
		{types.F16, 0x1p-24, 1},
		{types.F16, 0x1p-25, 0},
		{types.BF16, 0, 0},
		{types.BF16, negativeZero, 0x8000},
		{types.BF16, -2.5, 0xC020},
		{types.BF16, 0.1, 0x3DCD},
		{types.BF16, 1 + 0x1p-8 + 0x1p-40, 0x3F81}, // rounding through f32 would make it a tie
		{types.BF16, math.Inf(-1), 0xFF80},
		{types.F32, 0.1, 0x3DCCCCCD},
		{types.F64, 0.1, 0x3FB999999999999A},
	} {
		b := ir.NewBuilder(c, ir.BuilderOptions{})
		var v *ir.Value
		m := builtin.Module(b, func() { v = arith.ConstantFloat(b, test.format, test.value) })
		require.NoError(t, b.Err())
		require.NoError(t, ir.Verify(t.Context(), m.Operation))
		assert.Equal(t, test.format, v.Type())
		assert.Equal(t, test.bits, dialect.ConstantOf(v).(attrs.FloatAttr).Bits().Uint64(), "%v : %v", test.value, test.format)
	}
}

func TestConstantFloatRefusesOtherTypes(t *testing.T) {
	b := ir.NewBuilder(dialect.NewContext(arith.Dialect), ir.BuilderOptions{CallerLocations: true})
	builtin.Module(b, func() { arith.ConstantFloat(b, types.I32, 1) })
	require.ErrorContains(t, b.Err(), "constant_test.go:")
	assert.ErrorContains(t, b.Err(), "i32")
}
