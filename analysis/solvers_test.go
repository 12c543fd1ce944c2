package analysis_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/analysis"
	"github.com/go-mlir/mlir/ir"
)

func first(root *ir.Operation, name string) *ir.Operation {
	for op := range ir.Preorder(root) {
		if op.Name() == name {
			return op
		}
	}
	panic("no " + name)
}

func TestWideningSettlesRecursion(t *testing.T) {
	m := parse(`
		func.func private @up(%i: i32) {
		  %c1 = arith.constant 1 : i32
		  %n = arith.constant 100000 : i32
		  %more = arith.cmpi slt, %i, %n : i32
		  scf.if %more {
		    %next = arith.addi %i, %c1 : i32
		    func.call @up(%next) : (i32) -> ()
		  }
		  return
		}
		func.func @f() {
		  %c0 = arith.constant 0 : i32
		  call @up(%c0) : (i32) -> ()
		  return
		}`)
	facts, err := intervals.Run(t.Context(), m)
	require.NoError(t, err)
	fact, _ := facts.Of(first(m, "arith.addi").Operand(0))
	assert.Equal(t, interval{0, 100000}, fact)

	plain := intervals
	plain.Widen = nil
	_, err = plain.Run(t.Context(), m)
	assert.ErrorContains(t, err, "Widen")
}

// In swapping, %b reaches the result only by going round the loop, and %c never does.
const swapping = `
	func.func @f(%n: index, %a: i64, %b: i64, %c: i64, %m: memref<i64>, %go: i1) -> i64 {
	  %r:3 = scf.for %i = %n to %n step %n iter_args(%x = %a, %y = %b, %z = %c) -> (i64, i64, i64) {
	    memref.store %a, %m[] : memref<i64>
	    scf.yield %y, %x, %z : i64, i64, i64
	  }
	  cf.br ^loop(%r#0 : i64)
	^loop(%v: i64):
	  %mask = arith.constant 15 : i64
	  %low = arith.andi %v, %mask : i64
	  cf.cond_br %go, ^loop(%low : i64), ^done
	^done:
	  return %low : i64
	}`

func TestBackwardThroughLoops(t *testing.T) {
	m := parse(swapping)
	used, err := usedBits.Run(t.Context(), m)
	require.NoError(t, err)
	var got []uint64
	for v := range first(m, "func.func").Region(0).Entry().Arguments() {
		got = append(got, used(v))
	}
	const all = math.MaxUint64
	assert.Equal(t, []uint64{all, all, 15, 0, all, all}, got)
}

// counting finds how many ops of a name may have run.
func counting(name string) analysis.Dense[int] {
	return analysis.Dense[int]{
		Unknown: func(*ir.Region) int { return 0 },
		Join:    func(a, b int) int { return max(a, b) },
		Equal:   func(a, b int) bool { return a == b },
		Widen:   func(_, _ int) int { return math.MaxInt },
		Transfer: func(op *ir.Operation, n int) int {
			if op.Name() == name && n < math.MaxInt {
				n++
			}
			return n
		},
	}
}

func TestDenseThroughLoops(t *testing.T) {
	m := parse(swapping)
	for name, want := range map[string]int{"memref.store": math.MaxInt, "arith.andi": math.MaxInt, "cf.br": 1} {
		states, err := counting(name).Run(t.Context(), m)
		require.NoError(t, err)
		got, _ := states.After(first(m, "func.return"))
		assert.Equal(t, want, got, name)
	}
	endless := counting("arith.andi")
	endless.Widen = nil
	_, err := endless.Run(t.Context(), m)
	assert.ErrorContains(t, err, "set Widen")
}

func TestSolversStopWhenCancelled(t *testing.T) {
	m := parse(swapping)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := intervals.Run(ctx, m)
	require.ErrorIs(t, err, context.Canceled)
	_, err = usedBits.Run(ctx, m)
	require.ErrorIs(t, err, context.Canceled)
	_, err = written.Run(ctx, m)
	require.ErrorIs(t, err, context.Canceled)
}
