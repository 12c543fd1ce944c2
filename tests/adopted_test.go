package tests_test

import (
	"strings"
	"testing"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/stretchr/testify/require"
)

// misfits are ops that their dialects do not allow, but that pass as unregistered.
var misfits = map[string]string{
	"missing operand": `%0 = "tosa.reshape"(%arg0) <{new_shape = array<i64: 2, 2>}> : (tensor<4xf32>) -> tensor<2x2xf32>`,
	"old attribute": `%0 = "tosa.conv2d"(%arg0, %arg0, %arg0) {quantization_info = #tosa.conv_quant<input_zp = 1>}` +
		` : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>`,
	"string for enum": `%0 = "gpu.thread_id"() {dimension = "x"} : () -> index`,
	"unknown case":    `%0 = "gpu.thread_id"() <{dimension = #gpu<dim w>}> : () -> index`,
	"no dictionary":   `"gpu.barrier"() <[1]> : () -> ()`,
	"no lvalue":       `%0 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> i32`,
	"odd type":        `%0 = "my.op"() : () -> !gpu.mma_matrix<4x4xbf16, "AOp">`,
	"chlo":            `%0 = "chlo.broadcast_add"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>`,
	"sdy":             `%0 = "sdy.sharding_constraint"(%arg0) <{sharding = #sdy.sharding<old>}> : (tensor<4xf32>) -> i1`,
}

func TestMisfitsOfAdoptedDialectsOpen(t *testing.T) {
	c := mlir.NewContext(dialect.Unregistered)
	for name, op := range misfits {
		t.Run(name, func(t *testing.T) {
			text := "module {\n  func.func @f(%arg0: tensor<4xf32>) {\n    " + op + "\n    return\n  }\n}"
			old, err := mlir.Parse(t.Context(), dialect.NewContext(funcops.Dialect, dialect.Unregistered), text)
			require.NoError(t, err)
			var stored strings.Builder
			require.NoError(t, bytecode.Write(&stored, old.Operation, bytecode.WriteOptions{}))

			for _, file := range []string{text, stored.String()} {
				var heard []ir.Severity
				ctx := ir.WithHandler(t.Context(), func(d *ir.Diagnostic) { heard = append(heard, d.Severity) })
				m, err := mlir.Parse(ctx, c, file)
				require.NoError(t, err)
				require.Equal(t, []ir.Severity{ir.Warning}, heard)
				require.NoError(t, mlir.Run(ctx, m.Operation, "canonicalize,cse"))
				require.Equal(t, text, m.String())

				_, err = mlir.Parse(t.Context(), mlir.NewContext(), file)
				require.Error(t, err)
			}

			generic := asmprinter.String(old.Operation, asmprinter.Options{Generic: true})
			_, err = mlir.Parse(t.Context(), c, generic)
			require.ErrorContains(t, err, "--without-adopted-dialects")
			m, err := mlir.Parse(t.Context(), c.WithoutAdopted(), generic)
			require.NoError(t, err)
			require.Equal(t, text, m.String())
		})
	}
}

func TestMisfitsAreRefusedFromWritersThatKnewTheDialect(t *testing.T) {
	c := mlir.NewContext(dialect.Unregistered)
	_, err := mlir.Parse(t.Context(), c, "module {\ngpu.barrier\n"+misfits["string for enum"]+"\n}")
	require.ErrorContains(t, err, "'gpu.thread_id' op")
	require.NotContains(t, err.Error(), "--without-adopted-dialects")

	m, err := mlir.Parse(t.Context(), c, "%0 = gpu.thread_id x")
	require.NoError(t, err)
	id := m.Region(0).Entry().First()
	id.SetAttr("upper_bound", id.Attr("dimension"))
	var stored strings.Builder
	require.NoError(t, bytecode.Write(&stored, m.Operation, bytecode.WriteOptions{}))
	_, err = mlir.Parse(t.Context(), c, stored.String())
	require.ErrorContains(t, err, "upper_bound")
}
