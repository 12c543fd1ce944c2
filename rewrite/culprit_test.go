package rewrite_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

const product = `func.func @f(%x: i32, %y: i32) -> i32 {
  %p = arith.muli %x, %y : i32
  return %p : i32
}`

func parse(t *testing.T, source string) *ir.Operation {
	t.Helper()
	m, err := mlir.Parse(t.Context(), mlir.NewContext(), source)
	require.NoError(t, err)
	return m.Operation
}

func TestErrorsNameTheWrongPattern(t *testing.T) {
	for want, wrong := range map[string]func(*rewrite.Rewriter, arith.MulIOp) error{
		"pattern 'wrong' broke the IR, on 'arith.muli'": func(r *rewrite.Rewriter, op arith.MulIOp) error {
			return r.Replace(op.Operation, arith.ConstantInt(r.Builder, types.I64, 0))
		},
		"pattern 'wrong' changed the IR, but reported no match on 'arith.muli'": func(r *rewrite.Rewriter, _ arith.MulIOp) error {
			arith.ConstantInt(r.Builder, types.I32, 0)
			return r.NoMatch("second thoughts")
		},
		"pattern 'wrong' reported success on 'arith.muli', but changed nothing": func(*rewrite.Rewriter, arith.MulIOp) error {
			return nil
		},
		"pattern 'wrong' changed the IR behind the rewriter's back, on 'arith.muli'": func(_ *rewrite.Rewriter, op arith.MulIOp) error {
			op.SetOperand(1, op.LHS())
			return nil
		},
		"pattern 'wrong' failed on 'arith.muli': out of luck": func(*rewrite.Rewriter, arith.MulIOp) error {
			return errors.New("out of luck")
		},
		"pattern 'wrong' panicked on 'arith.muli': oh no": func(*rewrite.Rewriter, arith.MulIOp) error {
			panic("oh no")
		},
		"'arith.muli' op cannot be erased, since its result #0 is in use": func(r *rewrite.Rewriter, op arith.MulIOp) error {
			return r.Erase(op.Operation)
		},
		"'arith.muli' op has 1 results, but was given 2 values": func(r *rewrite.Rewriter, op arith.MulIOp) error {
			return r.Replace(op.Operation, op.LHS(), op.RHS())
		},
	} {
		t.Run(want, func(t *testing.T) {
			ctx := rewrite.WithOptions(t.Context(), rewrite.Options{Check: true})
			err := rewrite.Greedy{Patterns: []rewrite.Pattern{rewrite.NewPattern("wrong", wrong)}}.Apply(ctx, parse(t, product))
			require.ErrorContains(t, err, want)
			assert.Contains(t, err.Error(), "<string>:2:8: ")
			assert.Contains(t, err.Error(), "pattern 'wrong'")
		})
	}
}

func TestPanicBetweenPatternsNamesNone(t *testing.T) {
	innocent := rewrite.NewPattern("innocent",
		func(r *rewrite.Rewriter, _ arith.MulIOp) error { return r.NoMatch("never") })
	err := rewrite.Greedy{
		Patterns: []rewrite.Pattern{innocent},
		Listener: rewrite.Listener{Erased: func(*ir.Operation) { panic("oh no") }},
	}.Apply(t.Context(), parse(t, `func.func @f(%a: i32) -> i32 {
  %used = arith.muli %a, %a : i32
  %unused = arith.addi %a, %a : i32
  return %used : i32
}`))
	require.ErrorContains(t, err, "rewriting panicked in 'builtin.module', outside any pattern: oh no")
	assert.NotContains(t, err.Error(), "innocent")
}

func TestBudgetNamesPatternsThatUndoEachOther(t *testing.T) {
	err := rewrite.Greedy{Patterns: []rewrite.Pattern{
		rewrite.NewPattern("there", func(r *rewrite.Rewriter, op arith.MulIOp) error {
			return r.Replace(op.Operation, arith.AddI(r.Builder, op.LHS(), op.RHS()))
		}),
		rewrite.NewPattern("back", func(r *rewrite.Rewriter, op arith.AddIOp) error {
			return r.Replace(op.Operation, arith.MulI(r.Builder, op.LHS(), op.RHS()))
		}),
	}}.Apply(t.Context(), parse(t, product))
	require.ErrorContains(t, err, "after 10150 rewrites, 'arith.muli' is still being changed by pattern 'back' and pattern 'there'")
}

func TestIterationLimitFailsOnlyOnRequest(t *testing.T) {
	count := rewrite.NewPattern("count", func(r *rewrite.Rewriter, op arith.MulIOp) error {
		n, _ := op.Attr("n").(attrs.IntegerAttr)
		return r.Modify(op.Operation, func() { op.SetAttr("n", attrs.Int(types.I64, n.Int64()+1)) })
	})
	driver := rewrite.Greedy{Patterns: []rewrite.Pattern{count}, MaxIterations: 3, MaxRewrites: 2}
	m := parse(t, product)
	require.NoError(t, driver.Apply(t.Context(), m))
	assert.Contains(t, m.String(), "{n = 6 : i64}")

	driver.MustConverge = true
	require.ErrorContains(t, driver.Apply(t.Context(), m), "still changing after 3 iterations, last by pattern 'count'")
}
