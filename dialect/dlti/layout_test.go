package dlti_test

import (
	"testing"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect/dlti"
	"github.com/go-mlir/mlir/dialect/llvm"
	"github.com/go-mlir/mlir/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSizesFollowTheLayout(t *testing.T) {
	m, err := mlir.Parse(t.Context(), mlir.NewContext(), `module attributes {dlti.dl_spec = #dlti.dl_spec<
		index = 32 : i64, i32 = dense<32> : vector<1xi64>, i64 = dense<64> : vector<1xi64>,
		f64 = dense<32> : vector<1xi64>, !llvm.ptr = dense<32> : vector<3xi64>>} {}`)
	require.NoError(t, err)
	measure := func(l dlti.DataLayout, of types.Type) [2]int64 {
		size, _ := l.Size(of)
		alignment, _ := l.Alignment(of)
		return [2]int64{size, alignment}
	}
	fields := []types.Type{types.F32, types.I64}
	for of, want := range map[types.Type][2][2]int64{
		types.Index:                            {{8, 4}, {4, 4}},
		types.Integer(128):                     {{16, 4}, {16, 8}},
		types.F64:                              {{8, 8}, {8, 4}},
		types.Complex(types.F32):               {{8, 4}, {8, 4}},
		types.Vector([]int64{2, 3}, types.F32): {{32, 32}, {32, 32}},
		llvm.Array(3, llvm.Pointer(1)):         {{24, 8}, {12, 4}},
		llvm.Struct(fields, false):             {{12, 4}, {16, 8}},
		llvm.Struct(fields, true):              {{12, 1}, {12, 1}},
		types.Tensor(nil, types.F32):           {},
	} {
		assert.Equal(t, want, [2][2]int64{measure(dlti.DataLayout{}, of), measure(dlti.LayoutOf(m.Operation), of)},
			"%v", of)
	}
}
