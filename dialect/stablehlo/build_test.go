package stablehlo_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/quant"
	hlo "github.com/go-mlir/mlir/dialect/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func TestDeclarations(t *testing.T) { assert.NoError(t, hlo.Dialect.Check()) }

// A model has a builder, and values to build on.
type model struct {
	*ir.Builder
	x, zero *ir.Value // tensor<2x3xf32> and tensor<f32>
}

func buildModel(build func(m model)) (builtin.ModuleOp, error) {
	b := ir.NewBuilder(dialect.NewContext(hlo.Dialect, quant.Dialect), ir.BuilderOptions{CallerLocations: true})
	return builtin.Module(b, func() {
		build(model{b, hlo.Literal(b, types.Tensor([]int64{2, 3}, types.F32), []float32{1}), hlo.Scalar(b, float32(0))})
	}), b.Err()
}

func values(list ...*ir.Value) []*ir.Value { return list }

func TestBuiltTypes(t *testing.T) {
	module, err := buildModel(func(m model) {
		b, x, xs := m.Builder, m.x, values(m.x)
		has := func(want string, v *ir.Value) {
			t.Helper()
			require.NoError(t, b.Err())
			assert.Equal(t, want, v.Type().String())
		}
		giving := func(v *ir.Value) func([]*ir.Value) { return func([]*ir.Value) { hlo.Return(b, values(v)) } }
		less := func(args []*ir.Value) { hlo.Return(b, values(hlo.Compare(b, args[0], args[len(args)-1], hlo.LT))) }
		add, index := hlo.Apply(b, hlo.Add), hlo.Scalar(b, int32(0))
		pair := hlo.ReplicaGroups{IDs: [][]int64{{0, 1}}}

		has("tensor<3x2xf32>", hlo.Reshape(b, x, []int64{3, 2}))
		has("tensor<2x4x3xf32>", hlo.BroadcastInDim(b, x, []int64{2, 4, 3}, []int64{0, 2}))
		has("tensor<2x3xi32>", hlo.BroadcastLike(b, index, x, nil))
		has("tensor<2x3xbf16>", hlo.Convert(b, x, types.BF16))
		has("tensor<2x3x4xi8>", hlo.BitcastConvert(b, x, types.I8))
		has("tensor<2x3xf32>", hlo.BitcastConvert(b, hlo.BitcastConvert(b, x, types.I8), types.F32))
		has("tensor<3xf32>", hlo.Reduce(b, xs, values(m.zero), []int64{0}, add).Result(0))
		has("tensor<1x2xf32>", hlo.ReduceWindow(b, xs, values(m.zero), []int64{2, 2}, add).Result(0))
		has("tensor<2x3xf32>", hlo.SelectAndScatter(b, x, x, m.zero, less, add, hlo.SelectAndScatterOptions{WindowDimensions: []int64{1, 1}}))
		has("tensor<2x3xf32>", hlo.Scatter(b, xs, index, values(hlo.BroadcastInDim(b, m.zero, []int64{3}, nil)), hlo.ScatterDimensions{
			UpdateWindowDims: []int64{0}, InsertedWindowDims: []int64{0}, ScatterDimsToOperandDims: []int64{0},
		}, add).Result(0))
		has("tensor<2x3xi1>", hlo.Map(b, xs, less))
		has("tensor<2x3xf32>", hlo.Sort(b, xs, less).Result(0))
		has("tensor<2x3xf32>", hlo.If(b, hlo.Scalar(b, true), giving(x), giving(x)).Result(0))
		has("tensor<f32>", hlo.Case(b, index, []func([]*ir.Value){giving(m.zero)}).Result(0))
		has("tensor<i32>", hlo.While(b, values(index), less, func(args []*ir.Value) { hlo.Return(b, args) }).Result(0))
		has("tensor<2x3xf32>", hlo.AllReduce(b, xs, pair, add).Result(0))
		has("tensor<1x3xf32>", hlo.ReduceScatter(b, types.Tensor([]int64{1, 3}, types.F32), x, 0, pair, add))
		has("!stablehlo.future<tensor<2x3xf32>>", hlo.AsyncStart(b, xs, func(args []*ir.Value) {
			hlo.Return(b, values(hlo.CollectiveBroadcast(b, args[0], pair)))
		}))
	})
	require.NoError(t, err)
	assert.NoError(t, ir.Verify(t.Context(), module.Operation))
}

func TestMistakesHaveTheCallersLine(t *testing.T) {
	here := func(*ir.Value) int {
		_, _, line, _ := runtime.Caller(1)
		return line
	}
	for op, build := range map[string]func(m model) int{
		"add":              func(m model) int { return here(hlo.Add(m.Builder, m.x, hlo.Reshape(m.Builder, m.x, []int64{3, 2}))) },
		"reshape":          func(m model) int { return here(hlo.Reshape(m.Builder, m.x, []int64{5})) },
		"convert":          func(m model) int { return here(hlo.Convert(m.Builder, nil, types.F16)) },
		"broadcast_in_dim": func(m model) int { return here(hlo.BroadcastLike(m.Builder, m.x, m.x, []int64{1, 0})) },
		"constant":         func(m model) int { return here(hlo.Constant(m.Builder, nil)) },
		"map":              func(m model) int { return here(hlo.Map(m.Builder, values(m.x), nil)) },
		"sort": func(m model) int {
			return here(hlo.Sort(m.Builder, values(m.x), hlo.Apply(m.Builder, hlo.Add)).Result(0))
		},
	} {
		t.Run(op, func(t *testing.T) {
			var line int
			_, err := buildModel(func(m model) {
				line = build(m)
				hlo.Reduce(m.Builder, values(hlo.Tanh(m.Builder, m.x)), values(m.zero), nil, hlo.Apply(m.Builder, hlo.Add))
			})
			require.ErrorContains(t, err, fmt.Sprintf("build_test.go:%d", line))
			assert.ErrorContains(t, err, "'stablehlo."+op+"' op")
		})
	}
}
