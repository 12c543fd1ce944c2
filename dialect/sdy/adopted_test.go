package sdy_test

import (
	"strings"
	"testing"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/chlo"
	"github.com/go-mlir/mlir/dialect/sdy"
	"github.com/go-mlir/mlir/dialect/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
	"github.com/stretchr/testify/require"
)

// build makes ops by name, as a program must that has neither dialect.
func build(t *testing.T, c *ir.Context) *ir.Operation {
	t.Helper()
	b := ir.NewBuilder(c, ir.BuilderOptions{})
	floats, bools := []types.Type{types.Tensor([]int64{4}, types.F32)}, []types.Type{types.Tensor([]int64{4}, types.I1)}
	less := attrs.Named{Name: "comparison_direction", Value: attrs.Opaque("chlo", "comparison_direction LT", nil)}
	m := builtin.Module(b, func() {
		mesh := b.Create(&ir.OperationState{Name: "sdy.mesh"})
		mesh.SetAttr("sym_name", attrs.String("m"))
		mesh.SetAttr("mesh", attrs.Opaque("sdy", `mesh<["x"=2]>`, nil))
		x := stablehlo.Iota(b, floats[0], 0,
			ir.WithAttr("sdy.sharding", attrs.Opaque("sdy", `sharding_per_value<[<@m, [{"x"}]>]>`, nil)))
		pair := []*ir.Value{x, x}
		b.Create(&ir.OperationState{
			Name: "chlo.broadcast_compare", Operands: pair, ResultTypes: bools, Attrs: []attrs.Named{less},
		})
		b.Create(&ir.OperationState{
			Name: "chlo.broadcast_compare", Operands: pair, ResultTypes: bools, Properties: attrs.Dictionary(less),
		})
		b.Create(&ir.OperationState{
			Name: "chlo.erf", Operands: pair[:1], ResultTypes: floats,
			Properties: attrs.Dictionary(attrs.Named{Name: "mine", Value: attrs.Opaque("chlo", "newer<1>", nil)}),
		})
		b.Create(&ir.OperationState{Name: "chlo.newer"})
		s := b.Start("sdy.named_computation")
		s.Operands = pair[:1]
		body := s.AddRegion()
		b.Finish(s).SetAttr("name", attrs.String("n"))
		b.Body(body, func([]*ir.Value) {
			body.Entry().AddArgument(floats[0], b.Loc())
			b.Create(&ir.OperationState{Name: "sdy.return"})
		})
	})
	require.NoError(t, b.Err())
	require.NoError(t, ir.Verify(t.Context(), m.Operation))
	return m.Operation
}

func TestUnregisteredUseKeepsWorking(t *testing.T) {
	const want = `module {
  sdy.mesh @m = <["x"=2]>
  %0 = stablehlo.iota dim = 0 {sdy.sharding = #sdy.sharding_per_value<[<@m, [{"x"}]>]>} : tensor<4xf32>
  %1 = chlo.broadcast_compare %0, %0 {comparison_direction = #chlo<comparison_direction LT>} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %2 = chlo.broadcast_compare %0, %0 {comparison_direction = #chlo<comparison_direction LT>} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %3 = chlo.erf %0 {mine = #chlo.newer<1>} : tensor<4xf32> -> tensor<4xf32>
  "chlo.newer"() : () -> ()
  sdy.named_computation<"n">(%0) (%arg0: tensor<4xf32>) {
    sdy.return
  } : (tensor<4xf32>) -> ()
}`
	c := dialect.NewContext(chlo.Dialect, sdy.Dialect, dialect.Unregistered)
	require.Equal(t, want, build(t, c).String())

	old := build(t, dialect.NewContext(stablehlo.Dialect, dialect.Unregistered))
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
	require.NoError(t, sdy.Dialect.Check())
	require.NoError(t, chlo.Dialect.Check())
}
