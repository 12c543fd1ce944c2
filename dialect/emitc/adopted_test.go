package emitc_test

import (
	"strings"
	"testing"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/emitc"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
	"github.com/stretchr/testify/require"
)

// build makes ops by name, as a program must that has only the dialect's types.
func build(t *testing.T, c *ir.Context) *ir.Operation {
	t.Helper()
	b := ir.NewBuilder(c, ir.BuilderOptions{})
	one := []types.Type{types.I32}
	value := attrs.Named{Name: "value", Value: attrs.Opaque("emitc", `opaque<"N">`, nil)}
	m := builtin.Module(b, func() {
		b.Create(&ir.OperationState{Name: "emitc.include"}).SetAttr("include", attrs.String("n.h"))
		b.Create(&ir.OperationState{Name: "emitc.constant", ResultTypes: one, Attrs: []attrs.Named{value}})
		n := b.Create(&ir.OperationState{Name: "emitc.constant", ResultTypes: one, Properties: attrs.Dictionary(value)})
		s := b.Start("emitc.for")
		s.Operands = []*ir.Value{n.Result(0), n.Result(0), n.Result(0)}
		body := s.AddRegion()
		b.Finish(s)
		b.Body(body, func([]*ir.Value) {
			body.Entry().AddArgument(types.I32, b.Loc())
			b.Create(&ir.OperationState{Name: "emitc.newer"})
			b.Create(&ir.OperationState{Name: "emitc.yield"})
		})
	})
	require.NoError(t, b.Err())
	require.NoError(t, ir.Verify(t.Context(), m.Operation))
	return m.Operation
}

func TestUnregisteredUseKeepsWorking(t *testing.T) {
	const want = `module {
  emitc.include "n.h"
  %0 = "emitc.constant"() <{value = #emitc.opaque<"N">}> : () -> i32
  %1 = "emitc.constant"() <{value = #emitc.opaque<"N">}> : () -> i32
  emitc.for %arg0 = %1 to %1 step %1  : i32 {
    "emitc.newer"() : () -> ()
  }
}`
	c := dialect.NewContext(emitc.Dialect, dialect.Unregistered)
	require.Equal(t, want, build(t, c).String())

	old := build(t, dialect.NewContext(&dialect.Dialect{Name: "emitc", Partial: true}, dialect.Unregistered))
	m, err := parser.Parse(t.Context(), c, "old.mlir", old.String(), parser.Options{})
	require.NoError(t, err)
	require.Equal(t, want, m.String())

	var stored strings.Builder
	require.NoError(t, bytecode.Write(&stored, old, bytecode.WriteOptions{}))
	m, err = bytecode.Read(t.Context(), c, "old.mlirbc", stored.String(), bytecode.ReadOptions{})
	require.NoError(t, err)
	require.Equal(t, want, m.String())
}

func TestDefinitions(t *testing.T) { require.NoError(t, emitc.Dialect.Check()) }
