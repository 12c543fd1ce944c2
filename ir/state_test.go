package ir_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func TestStateOwnsOnlyItsRegions(t *testing.T) {
	target := new(ir.Block)
	x := target.AddArgument(types.I32, unknown)
	s := ir.OperationState{Name: "x.op", Loc: attrs.FileLoc("f", 1, 2), Properties: attrs.Unit}
	s.AddOperandGroup(x, x)
	s.AddResultGroup(types.F32, types.I1)
	s.Successors = append(s.Successors, target)
	s.SetAttr("b", attrs.Bool(false))
	s.SetAttr("b", attrs.Bool(true))
	s.SetAttr("a", attrs.Unit)
	s.SetAttr("a", nil)
	region := s.AddRegion()
	assert.False(t, x.HasUses() || target.HasPredecessors())

	op := put(nowhere, &s)
	assert.Empty(t, s.Regions)
	again := put(nowhere, &s)
	assert.Zero(t, again.NumRegions())
	s.Reset()
	s.AddOperandGroup(again.Result(0))
	s.SetAttr("b", attrs.Unit)

	assert.Equal(t, "x.op", op.Name())
	assert.Equal(t, attrs.FileLoc("f", 1, 2), op.Loc())
	assert.Equal(t, []*ir.Value{x, x}, slices.Collect(op.Operands()))
	assert.Equal(t, []types.Type{types.F32, types.I1}, op.ResultRange().Types())
	assert.Same(t, target, op.Successor(0))
	assert.Same(t, region, op.Region(0))
	assert.Same(t, op, region.ParentOp())
	assert.Equal(t, attrs.Bool(true), op.Attr("b"))
	assert.Nil(t, op.Attr("a"))
	assert.Equal(t, attrs.Unit, op.Properties())
	assert.Nil(t, op.Block())
	assert.Panics(t, func() { put(nowhere, &ir.OperationState{Name: "thief", Regions: []*ir.Region{region}}) })
}

func TestStateRefusesOneRegionTwice(t *testing.T) {
	region := new(ir.Region)
	assert.Panics(t, func() { put(nowhere, &ir.OperationState{Name: "op", Regions: []*ir.Region{region, nil, region}}) })
	assert.Nil(t, region.ParentOp())
}

func TestFailedInferenceLeavesNoUse(t *testing.T) {
	block := new(ir.Region).AddBlock(types.I32, types.F32)
	s := ir.OperationState{Name: "t.add", Operands: block.ArgumentRange().Slice(), Successors: []*ir.Block{block}, InferResultTypes: true}
	region := s.AddRegion()
	_, err := ir.NewOperation(shared, &s)
	require.ErrorIs(t, err, errMixedTypes)
	assert.False(t, block.Argument(0).HasUses() || block.Argument(1).HasUses() || block.HasPredecessors())
	assert.Nil(t, region.ParentOp())

	s.Operands[0] = s.Operands[1]
	op := put(nowhere, &s)
	assert.Equal(t, types.F32, op.Result(0).Type())
	assert.Same(t, region, op.Region(0))
}

func TestIncompleteStates(t *testing.T) {
	for want, s := range map[string]*ir.OperationState{
		"needs a name":              {},
		"no value for operand #0":   {Name: "op", Operands: []*ir.Value{nil}},
		"no type for result #0":     {Name: "op", ResultTypes: []types.Type{nil}},
		"no block for successor #0": {Name: "op", Successors: []*ir.Block{nil}},
		"attribute without a name":  {Name: "op", Attrs: []attrs.Named{{Value: attrs.Unit}}},
		"takes no properties":       {Name: "t.op", Properties: attrs.Unit},
		"dictionary of properties":  {Name: "t.add", Properties: attrs.Unit},
	} {
		_, err := ir.NewOperation(shared, s)
		require.ErrorContains(t, err, want)
	}
	_, err := ir.NewOperation(ir.NewContext(ir.ContextConfig{}), &ir.OperationState{Name: "x.op"})
	require.ErrorContains(t, err, "dialect 'x', which is not loaded")
}

func TestInherentAndDiscardableAttributes(t *testing.T) {
	op, other := emit(nil, "t.add"), emit(nil, "t.add")
	op.SetAttr("mode", attrs.String("trap"))
	op.SetAttr("z", attrs.Unit)
	op.SetAttr("a", attrs.Unit)
	var order []string
	for name := range op.Attrs() {
		order = append(order, name)
	}
	assert.Equal(t, []string{"a", "mode", "z"}, order)
	assert.Equal(t, `{mode = "trap"}`, op.Properties().String())
	assert.Equal(t, attrs.String("wrap"), other.Attr("mode"))

	clone := op.Clone(nil)
	clone.SetAttr("mode", nil)
	clone.SetAttr("a", nil)
	assert.Nil(t, clone.Properties())
	assert.Equal(t, attrs.String("trap"), op.Attr("mode"))
	assert.Equal(t, attrs.Unit, op.Attr("a"))
}

func TestCopiedValueIsHarmless(t *testing.T) {
	arg := new(ir.Region).AddBlock(types.I32).Argument(0)
	var copied struct {
		value ir.Value
		after [8]uint64
	}
	reflect.ValueOf(&copied.value).Elem().Set(reflect.ValueOf(arg).Elem()) // go vet reports a plain copy
	copied.value.SetLoc(attrs.FileLoc("f", 1, 2))
	copied.value.SetName("x")
	assert.Zero(t, copied.after)
	assert.Equal(t, "x", arg.Name())
}
