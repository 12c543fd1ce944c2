package analysis_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/go-mlir/mlir/analysis"
	"github.com/go-mlir/mlir/ir"
)

const loop = `func.func @f(%x: i32, %c: i1) -> i32 {
  %a = arith.addi %x, %x : i32
  cf.br ^loop(%x : i32)
^loop(%i: i32):
  %b = arith.muli %a, %i : i32
  cf.cond_br %c, ^loop(%b : i32), ^end
^end:
  return %b : i32
}`

func TestLivenessAndSlices(t *testing.T) {
	ops := slices.Collect(ir.Preorder(parse(loop)))
	add, mul, branch, ret := ops[2], ops[4], ops[5], ops[6]
	var live analysis.Liveness
	assert.False(t, live.IsDeadAfter(add.Result(0), mul), "the next iteration needs it")
	assert.True(t, live.IsDeadAfter(mul.Operand(1), mul))
	assert.True(t, slices.Equal([]*ir.Value{add.Result(0), branch.Operand(0)}, slices.Collect(live.LiveIn(mul.Block()))))
	assert.True(t, slices.Equal([]*ir.Operation{add, mul}, analysis.BackwardSlice(ret, analysis.SliceOptions{})))
	assert.True(t, slices.Equal([]*ir.Operation{mul, branch, ret}, analysis.ForwardSlice(add, analysis.SliceOptions{})))
}

func TestEndlessLatticeIsAnError(t *testing.T) {
	_, err := analysis.Forward[int]{
		Join:     func(a, b int) int { return max(a, b) },
		Transfer: func(op *ir.Operation, fact func(*ir.Value) int, results []int) { results[0] = fact(op.Operand(1)) + 1 },
	}.Run(t.Context(), parse(loop))
	assert.ErrorContains(t, err, "has changed 10000 times")
}

func TestCallGraphGroupsRecursion(t *testing.T) {
	m := parse(`
		func.func @a() { call @b() : () -> () return }
		func.func @b() { call @c() : () -> () return }
		func.func @c() { call @b() : () -> () return }`)
	f := slices.Collect(m.Region(0).Ops())
	assert.True(t, slices.EqualFunc([][]*ir.Operation{{f[2], f[1]}, {f[0]}}, analysis.NewCallGraph(m).BottomUp(), slices.Equal))
}
