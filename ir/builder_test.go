package ir_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func TestBuilderBodies(t *testing.T) {
	var created string
	b := ir.NewBuilder(shared, ir.BuilderOptions{OnCreate: func(op *ir.Operation) { created += op.Name() + " " }})
	loop := b.Create(&ir.OperationState{Name: "t.loop", Regions: []*ir.Region{nil}})
	b.Body(loop.Region(0), func(args []*ir.Value) {
		assert.Equal(t, types.Index, add(b, args[0], args[0]).Type())
	})
	clone := b.Clone(loop, nil)
	require.NoError(t, b.Err())
	require.NoError(t, ir.Verify(t.Context(), clone))
	assert.Equal(t, "t.loop t.add t.end t.loop t.add t.end ", created)
	assert.Nil(t, b.Point().Block())
}

func TestBuilderKeepsItsFirstError(t *testing.T) {
	block := new(ir.Region).AddBlock(types.I32)
	x := block.Argument(0)
	b := ir.NewBuilder(shared, ir.BuilderOptions{})
	b.SetPoint(ir.AtEnd(block))
	bad := add(b, x, x, ir.WithResultTypes(types.F32), ir.WithLoc(attrs.FileLoc("f", 1, 2)))

	placeholder := add(b, bad, nil).DefiningOp()
	placeholder.SetAttr("t.flag", attrs.Unit)
	placeholder.SetOperand(3, placeholder.Region(2).Entry().Argument(1))
	placeholder.MoveTo(ir.AtEnd(block))
	b.Body(placeholder.Region(0), func([]*ir.Value) { t.Error("a body ran after an error") })

	require.EqualError(t, b.Err(), "f:1:2: error: 't.add' op needs two operands of one type")
	assert.False(t, x.HasUses())
	assert.Zero(t, block.NumOps())
	require.ErrorContains(t, ir.Verify(t.Context(), placeholder), "a builder failed to make")
}

func TestBuilderFailAddsAPosition(t *testing.T) {
	for _, cause := range []error{errMixedTypes, ir.Errorf(unknown, "%w", errMixedTypes)} {
		b := ir.NewBuilder(shared, ir.BuilderOptions{})
		b.SetLoc(attrs.FileLoc("f", 1, 2))
		b.Fail(cause)
		require.EqualError(t, b.Err(), "f:1:2: error: needs two operands of one type")
		require.ErrorIs(t, b.Err(), errMixedTypes)
	}
}

func double(b *ir.Builder, x *ir.Value) *ir.Value {
	b.Helper()
	return add(b, x, x)
}

func TestCallerLocations(t *testing.T) {
	b := ir.NewBuilder(shared, ir.BuilderOptions{CallerLocations: true})
	_, file, line, _ := runtime.Caller(0)
	x := b.Create(&ir.OperationState{Name: "x", ResultTypes: []types.Type{types.I32}}).Result(0)
	y := add(b, x, x)
	z := double(b, y)
	for i, v := range []*ir.Value{x, y, z} {
		assert.Equal(t, attrs.FileLoc(file, line+1+i, 1).String(), v.Loc().String())
	}
	b.SetLoc(attrs.FileLoc("f", 1, 2))
	assert.Equal(t, b.Loc(), add(b, x, x).Loc())
}
