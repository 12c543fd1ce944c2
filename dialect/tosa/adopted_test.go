package tosa_test

import (
	"strings"
	"testing"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/tosa"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
	"github.com/stretchr/testify/require"
)

// build makes ops by name, as a program must that lacks the dialect.
func build(t *testing.T, c *ir.Context) *ir.Operation {
	t.Helper()
	b := ir.NewBuilder(c, ir.BuilderOptions{})
	pair := types.Tensor([]int64{2}, types.I32)
	create := func(name string, result types.Type, key string, value types.Attribute, operands ...*ir.Value) *ir.Value {
		return b.Create(&ir.OperationState{
			Name: name, Operands: operands, ResultTypes: []types.Type{result},
			Properties: attrs.Dictionary(attrs.Named{Name: key, Value: value}),
		}).Result(0)
	}
	m := builtin.Module(b, func() {
		x := create("tosa.const", pair, "values", attrs.Dense(pair, []int32{1, 2}))
		create("tosa.maximum", pair, "nan_mode", attrs.Opaque("tosa", "nan_mode<IGNORE>", nil), x, x)
		shape := create("tosa.const_shape", types.Opaque("tosa", "shape<1>"),
			"values", attrs.Dense(types.Tensor([]int64{1}, types.Index), []int64{2}))
		create("tosa.reshape", pair, "mine", attrs.Opaque("tosa", "newer<1>", nil), x, shape)
		b.Create(&ir.OperationState{Name: "tosa.newer"})
	})
	require.NoError(t, b.Err())
	require.NoError(t, ir.Verify(t.Context(), m.Operation))
	return m.Operation
}

func TestUnregisteredUseKeepsWorking(t *testing.T) {
	const want = `module {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.maximum %0, %0 {nan_mode = IGNORE} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %2 = tosa.const_shape  {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.reshape %0, %2 {mine = #tosa.newer<1>} : (tensor<2xi32>, !tosa.shape<1>) -> tensor<2xi32>
  "tosa.newer"() : () -> ()
}`
	c := dialect.NewContext(tosa.Dialect, dialect.Unregistered)
	require.Equal(t, want, build(t, c).String())

	old := build(t, dialect.NewContext(dialect.Unregistered))
	m, err := parser.Parse(t.Context(), c, "old.mlir", old.String(), parser.Options{})
	require.NoError(t, err)
	require.Equal(t, want, m.String())

	var stored strings.Builder
	require.NoError(t, bytecode.Write(&stored, old, bytecode.WriteOptions{}))
	m, err = bytecode.Read(t.Context(), c, "old.mlirbc", stored.String(), bytecode.ReadOptions{})
	require.NoError(t, err)
	require.Equal(t, want, m.String())
}

func TestDefinitions(t *testing.T) {
	require.NoError(t, tosa.Dialect.Check())
}
