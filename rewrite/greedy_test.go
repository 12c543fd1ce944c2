package rewrite_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

func assertRewrites(t *testing.T, driver rewrite.Greedy, source, want string) {
	t.Helper()
	m := parse(t, source)
	require.NoError(t, driver.Apply(rewrite.WithOptions(t.Context(), rewrite.Options{Check: true}), m))
	assert.Equal(t, parse(t, want).String(), m.String())
}

func TestConstantsGatherAtTheStart(t *testing.T) {
	assertRewrites(t, rewrite.Greedy{}, `func.func @f(%c: i1, %x: i32) -> (i32, i32) {
		%r = scf.if %c -> i32 {
		  %a = arith.constant 7 : i32
		  scf.yield %a : i32
		} else {
		  scf.yield %x : i32
		}
		%b = arith.constant 7 : i32
		return %r, %b : i32, i32
	}`, `func.func @f(%c: i1, %x: i32) -> (i32, i32) {
		%a = arith.constant 7 : i32
		%r = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %x : i32 }
		return %r, %a : i32, i32
	}`)
}

func TestDeadCyclesAndUnreachableBlocksGo(t *testing.T) {
	assertRewrites(t, rewrite.Greedy{}, `func.func @f(%c: i1, %x: i32) {
		cf.br ^loop(%x : i32)
	^loop(%sum: i32):
		%next = arith.addi %sum, %x : i32
		cf.cond_br %c, ^loop(%next : i32), ^exit
	^lost:
		cf.br ^exit
	^exit:
		return
	}`, `func.func @f(%c: i1, %x: i32) {
		cf.br ^loop
	^loop:
		cf.cond_br %c, ^loop, ^exit
	^exit:
		return
	}`)
}

func TestAggressiveMergesBlocks(t *testing.T) {
	assertRewrites(t, rewrite.Greedy{Regions: rewrite.SimplifyAggressive}, `func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
		cf.cond_br %c, ^a(%x : i32), ^b(%x : i32)
	^a(%p: i32):
		%0 = arith.subi %p, %x : i32
		%1 = arith.muli %0, %x : i32
		return %1 : i32
	^b(%q: i32):
		%2 = arith.subi %q, %y : i32
		%3 = arith.muli %2, %y : i32
		return %3 : i32
	}`, `func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
		cf.cond_br %c, ^a(%x : i32), ^a(%y : i32)
	^a(%p: i32):
		%0 = arith.subi %x, %p : i32
		%1 = arith.muli %0, %p : i32
		return %1 : i32
	}`)
}

func TestGreaterBenefitGoesFirst(t *testing.T) {
	to := func(name string, build func(*ir.Builder, *ir.Value, *ir.Value, ...ir.BuildOption) *ir.Value) rewrite.Pattern {
		return rewrite.NewPattern(name, func(r *rewrite.Rewriter, op arith.MulIOp) error {
			return r.Replace(op.Operation, build(r.Builder, op.LHS(), op.RHS()))
		})
	}
	m := parse(t, product)
	require.NoError(t, rewrite.Greedy{Patterns: []rewrite.Pattern{to("add", arith.AddI), to("or", arith.OrI).WithBenefit(2)}}.Apply(t.Context(), m))
	assert.Contains(t, m.String(), "arith.ori")
}

func TestListenerHearsEachChange(t *testing.T) {
	var heard []string
	note := func(what string) func(*ir.Operation) {
		return func(op *ir.Operation) { heard = append(heard, what+" "+op.Name()) }
	}
	require.NoError(t, rewrite.Greedy{
		Patterns: []rewrite.Pattern{rewrite.NewPattern("mul-to-add", mulToAdd)},
		Listener: rewrite.Listener{
			Inserted: note("inserted"), Modified: note("modified"), Erased: note("erased"),
			Replaced: func(op *ir.Operation, _ []*ir.Value) { note("replaced")(op) },
		},
	}.Apply(t.Context(), parse(t, doubling)))
	assert.Equal(t, []string{"inserted arith.addi", "replaced arith.muli", "modified func.return", "erased arith.muli", "erased arith.constant"}, heard)
}

func TestDriversStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	patterns := []rewrite.Pattern{rewrite.NewPattern("mul-to-add", mulToAdd)}
	require.ErrorIs(t, rewrite.Greedy{Patterns: patterns}.Apply(ctx, parse(t, doubling)), context.Canceled)
	require.ErrorIs(t, rewrite.Walk{Patterns: patterns}.Apply(ctx, parse(t, doubling)), context.Canceled)
}
