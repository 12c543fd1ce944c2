package ir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// tangle returns an op with a forward reference, a loop and a value from
// outside, and the op inside it that has the first and the last.
func tangle(outside *ir.Value) (root, sum *ir.Operation) {
	root, entry := nest(nil, "r")
	next := root.Region(0).AddBlock(types.I32)
	sum = emit(entry, "t.add", emit(next, "def", next.Argument(0)).Result(0), outside)
	sum.SetAttr("id", attrs.Distinct(nil))
	end(entry, next)
	end(next, next)
	return root, sum
}

func TestClone(t *testing.T) {
	x, y := emit(nil, "x").Result(0), emit(nil, "y").Result(0)
	root, sum := tangle(x)
	sum.Result(0).SetName("sum")
	var m ir.Mapping
	m.SetValue(x, y)
	clone := root.Clone(&m)

	want, _ := tangle(y)
	assert.True(t, ir.Equivalent(want, clone))
	assert.Same(t, clone.Region(0).Last(), m.Block(root.Region(0).Last()))
	assert.Equal(t, "sum", m.Value(sum.Result(0)).Name())
	assert.True(t, x.HasOneUse() && sum.Operand(0).HasOneUse())
	assert.True(t, ir.CloneWithoutRegions(root, nil).Region(0).IsEmpty())
}

func TestCloneIntoDropsMappedArguments(t *testing.T) {
	var region ir.Region
	block, x := region.AddBlock(types.I32, types.F32), emit(nil, "x").Result(0)
	emit(block, "user", block.Argument(0), block.Argument(1))
	var m ir.Mapping
	m.SetValue(block.Argument(0), x)
	region.CloneInto(&region, block, &m)

	clone := region.Entry()
	assert.Equal(t, []types.Type{types.F32}, clone.ArgumentRange().Types())
	assert.Same(t, x, clone.First().Operand(0))
	assert.Same(t, clone.Argument(0), clone.First().Operand(1))
}

func TestEquivalence(t *testing.T) {
	x, y := emit(nil, "x").Result(0), emit(nil, "y").Result(0)
	modes := []ir.Equivalence{{}, {Commute: true}, {Locations: true}, {Identity: true}}
	never := []bool{false, false, false, false}
	for name, test := range map[string]struct {
		change func(sum *ir.Operation)
		want   []bool
	}{
		"nothing":   {func(*ir.Operation) {}, []bool{true, true, true, true}},
		"swap":      {func(op *ir.Operation) { op.ReplaceOperands(0, 2, x, op.Operand(0)) }, []bool{false, true, false, false}},
		"location":  {func(op *ir.Operation) { op.SetLoc(attrs.FileLoc("f", 1, 1)) }, []bool{true, true, false, true}},
		"distinct":  {func(op *ir.Operation) { op.SetAttr("id", attrs.Distinct(nil)) }, []bool{true, true, true, false}},
		"operand":   {func(op *ir.Operation) { op.SetOperand(1, y) }, never},
		"property":  {func(op *ir.Operation) { op.SetAttr("mode", nil) }, never},
		"attribute": {func(op *ir.Operation) { op.SetAttr("a", attrs.Unit) }, never},
		"type":      {func(op *ir.Operation) { op.Result(0).SetType(types.I1) }, never},
		"successor": {func(op *ir.Operation) { op.Next().SetSuccessor(0, op.Block()) }, never},
		"argument":  {func(op *ir.Operation) { op.Block().AddArgument(types.I1, unknown) }, never},
		"one more":  {func(op *ir.Operation) { emit(op.Block(), "op") }, never},
	} {
		a, _ := tangle(x)
		b := a.Clone(nil)
		test.change(b.Region(0).Entry().First())
		for i, mode := range modes {
			assert.Equal(t, test.want[i], mode.Equal(a, b), "%s, mode %d", name, i)
			assert.Equal(t, test.want[i], mode.Equal(b, a), "%s, mode %d", name, i)
			if test.want[i] {
				assert.Equal(t, mode.Hash(a), mode.Hash(b), "%s, mode %d", name, i)
			}
		}
	}
	assert.NotEqual(t, modes[0].Hash(emit(nil, "op", x)), modes[0].Hash(emit(nil, "op", y)))
}
