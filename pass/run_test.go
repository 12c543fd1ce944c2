package pass_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

const program = `module @top {
  func.func @f() { return }
  module @inner {
    func.func @g() { return }
  }
  func.func @h() {
    call @f() : () -> ()
    return
  }
  "toy.box"() ({}) : () -> ()
}`

func parse(t *testing.T, source string) *ir.Operation {
	t.Helper()
	m, err := mlir.Parse(t.Context(), mlir.NewContext(dialect.Unregistered), source)
	require.NoError(t, err)
	return m.Operation
}

func nameOf(op *ir.Operation) string {
	name, _ := ir.SymbolName(op)
	return name
}

// announce emits "pass:symbol" for each op that it runs on.
func announce(name string) pass.Pass {
	return pass.Func(name, func(ctx context.Context, op *ir.Operation) error {
		runtime.Gosched()
		ir.Emit(ctx, &ir.Diagnostic{Severity: ir.Remark, Msg: name + ":" + nameOf(op)})
		return nil
	})
}

func trace(ctx context.Context, p pass.Pipeline, op *ir.Operation) (string, error) {
	var seen []string
	err := p.Run(ir.WithHandler(ctx, func(d *ir.Diagnostic) { seen = append(seen, d.Msg) }), op)
	return strings.Join(seen, " "), err
}

func TestWherePassesRun(t *testing.T) {
	forFunctions := announce("fn")
	forFunctions.Op = "func.func"
	passes := pass.Registry{announce("a"), announce("b"), forFunctions}
	for text, want := range map[string]string{
		"":                                     "",
		"a,b":                                  "a:top b:top",
		"builtin.module(a)":                    "a:top",
		"any(a)":                               "a:top",
		"func.func(a,b)":                       "a:f b:f a:h b:h",
		"fn,a":                                 "fn:f fn:h a:top",
		"builtin.module(builtin.module(a,fn))": "a:inner fn:g",
		"builtin.module(any(a))":               "a:f a:inner a:h",
		"builtin.module(any(a,fn))":            "a:f fn:f a:h fn:h",
		"\ta ,\n func.func ( b { } )\t":        "a:top b:f b:h",
	} {
		p, err := passes.Parse(text)
		require.NoError(t, err, text)
		got, err := trace(t.Context(), p, parse(t, program))
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestParallelRunReportsAsASerialOne(t *testing.T) {
	var source strings.Builder
	for i := range 200 {
		fmt.Fprintf(&source, "func.func @f%d() { return }\n", i)
	}
	failSome := pass.Func("fail", func(_ context.Context, op *ir.Operation) error {
		if strings.HasSuffix(nameOf(op), "7") {
			return errors.New("unlucky")
		}
		return nil
	})
	p := pass.Pipeline{pass.On[funcops.FuncOp](announce("a"), failSome, announce("b")), announce("never")}
	want, wantErr := trace(ir.WithoutThreads(t.Context()), p, parse(t, source.String()))
	require.Error(t, wantErr)
	assert.Equal(t, 20, strings.Count(wantErr.Error(), "unlucky"))
	assert.Contains(t, want, "b:f6 a:f7 a:f8")
	assert.NotContains(t, want, "never")

	got, err := trace(t.Context(), p, parse(t, source.String()))
	assert.Equal(t, want, got)
	assert.EqualError(t, err, wantErr.Error())
}

func TestMistakesFoundBeforeAnyPassRuns(t *testing.T) {
	lower := announce("lower")
	lower.Creates = []*dialect.Dialect{{Name: "toy"}}
	for want, p := range map[string]pass.Pass{
		"pass 'lower' creates ops of dialect 'toy'": pass.On[funcops.FuncOp](lower),
		"pass 'empty' has no Run function":          {Name: "empty"},
		"did you mean 'func.func'?":                 pass.OnName("func.fucn", announce("a")),
	} {
		m, err := mlir.Parse(t.Context(), mlir.NewContext(), "")
		require.NoError(t, err)
		ran, err := trace(t.Context(), pass.Pipeline{announce("first"), p}, m.Operation)
		require.ErrorContains(t, err, want)
		assert.Empty(t, ran)
	}
}

func TestNestingNeedsIsolation(t *testing.T) {
	err := pass.Pipeline{pass.OnName("toy.box", announce("a"))}.Run(t.Context(), parse(t, program))
	assert.ErrorContains(t, err, "<string>:10:3: error: 'toy.box' op is not known to be isolated")
}

func TestFailureKeepsItsCause(t *testing.T) {
	cause := errors.New("out of luck")
	err := pass.Pipeline{pass.Func("p", func(context.Context, *ir.Operation) error { return cause })}.Run(t.Context(), parse(t, program))
	require.ErrorIs(t, err, cause)
	assert.EqualError(t, err, "<string>:1:1: error: pass 'p' failed on 'builtin.module': out of luck")
}

func TestPanicBecomesAnError(t *testing.T) {
	boom := pass.Func("boom", func(context.Context, *ir.Operation) error { panic("oh no") })
	err := pass.Pipeline{pass.On[funcops.FuncOp](boom)}.Run(t.Context(), parse(t, program))
	require.ErrorContains(t, err, "<string>:2:3: error: pass 'boom' panicked on 'func.func': oh no")
	assert.ErrorContains(t, err, "run_test.go")
}

func TestVerificationNamesTheCulprit(t *testing.T) {
	p := pass.Pipeline{pass.On[funcops.FuncOp](pass.Func("break", func(_ context.Context, op *ir.Operation) error {
		op.Region(0).Entry().Last().Erase()
		return nil
	}))}
	require.ErrorContains(t, p.Run(t.Context(), parse(t, program)), "found after pass 'break' ran on this 'func.func'")
	assert.NoError(t, p.Run(pass.WithOptions(t.Context(), pass.Options{SkipVerify: true}), parse(t, program)))
}

func TestCallsAreVerifiedAfterNestedPasses(t *testing.T) {
	rename := pass.Func("rename", func(_ context.Context, op *ir.Operation) error {
		if nameOf(op) == "f" {
			op.SetAttr("sym_name", attrs.String("other"))
		}
		return nil
	})
	err := pass.Pipeline{pass.On[funcops.FuncOp](rename)}.Run(t.Context(), parse(t, program))
	assert.ErrorContains(t, err, "<string>:7:5: error: 'func.call' op")
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(ir.WithoutThreads(t.Context()))
	defer cancel()
	stop := pass.Func("stop", func(context.Context, *ir.Operation) error { cancel(); return nil })
	ran, err := trace(ctx, pass.Pipeline{pass.On[funcops.FuncOp](announce("a"), stop, announce("b")), announce("c")}, parse(t, program))
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, "a:f", ran)
}

func TestAroundSeesPipelinesThatPassesStart(t *testing.T) {
	var events []string
	ctx := pass.WithOptions(t.Context(), pass.Options{Around: func(p pass.Pass, _ *ir.Operation, run func() error) error {
		events = append(events, "<"+p.Name)
		defer func() { events = append(events, p.Name+">") }()
		return run()
	}})
	outer := pass.Func("outer", pass.Pipeline{announce("inner")}.Run)
	require.NoError(t, pass.Pipeline{outer}.Run(ctx, parse(t, program)))
	assert.Equal(t, []string{"<outer", "<inner", "inner>", "outer>"}, events)
}

func TestAnalysisLifetime(t *testing.T) {
	var computed atomic.Int32
	analysis := pass.NewAnalysis(func(_ context.Context, op *ir.Operation) (string, error) {
		computed.Add(1)
		return nameOf(op), nil
	})
	other := pass.NewAnalysis(func(context.Context, *ir.Operation) (string, error) { return "other", nil })
	use := pass.Func("use", func(ctx context.Context, op *ir.Operation) error {
		pass.Unchanged(ctx)
		_, _ = other.Get(ctx, op)
		name, err := analysis.Get(ctx, op)
		assert.Equal(t, nameOf(op), name)
		return err
	})
	keep := pass.Func("keep", func(ctx context.Context, _ *ir.Operation) error { analysis.Preserve(ctx); return nil })
	keepOther := pass.Func("keep-other", func(ctx context.Context, _ *ir.Operation) error { other.Preserve(ctx); return nil })
	passes := pass.Registry{use, keep, keepOther, announce("edit")}
	for text, want := range map[string]int32{
		"use,use":                                  1,
		"use,keep,use":                             1,
		"use,keep-other,use":                       2,
		"use,edit,use":                             2,
		"use,func.func(edit),use":                  2,
		"use,func.func(use),use":                   3,
		"func.func(use),keep,func.func(use)":       2,
		"func.func(use),keep-other,func.func(use)": 4,
		"func.func(use),edit,func.func(use)":       4,
	} {
		computed.Store(0)
		p, err := passes.Parse(text)
		require.NoError(t, err)
		require.NoError(t, p.Run(t.Context(), parse(t, program)))
		assert.Equal(t, want, computed.Load(), text)
	}
}
