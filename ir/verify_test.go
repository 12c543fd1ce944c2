package ir_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func TestVerifierFaults(t *testing.T) {
	// Each case spoils a module whose function, @f, has the block that it is given.
	for want, spoil := range map[string]func(top, body *ir.Block){
		"is not a terminator":         func(_, body *ir.Block) { body.Last().Erase() },
		"must be the last op of a":    func(_, body *ir.Block) { end(body) },
		"has an empty block":          func(_, body *ir.Block) { body.Parent().AddBlock() },
		"a branch to the entry block": func(_, body *ir.Block) { end(body.Parent().AddBlock(), body) },
		"a block of another region":   func(_, body *ir.Block) { end(body.Parent().AddBlock(), new(ir.Block)) },
		"at most one block in graph":  func(top, _ *ir.Block) { top.Parent().AddBlock() },
		"does not dominate it":        func(_, body *ir.Block) { body.First().MoveTo(ir.Before(body.Last())) },
		"value from outside 't.func'": func(top, body *ir.Block) { body.First().ReplaceAllUses(emit(top, "x").Result(0)) },
		"needs two operands of one":   func(_, body *ir.Block) { body.First().Result(0).SetType(types.F32) },
		"symbol @f is defined twice":  func(top, _ *ir.Block) { top.First().Clone(nil).MoveTo(ir.AtEnd(top)) },
		"needs a string attribute":    func(top, _ *ir.Block) { top.First().SetAttr("sym_name", nil) },
		`or "nested", found "secret"`: func(top, _ *ir.Block) { ir.SetSymbolVisibility(top.First(), "secret") },
		"directly in a symbol table":  func(top, body *ir.Block) { top.First().Clone(nil).MoveTo(ir.AtStart(body)) },
		"'t.call' op cannot find @f":  func(top, _ *ir.Block) { top.First().SetAttr("sym_name", attrs.String("g")) },
	} {
		module, top := nest(nil, "t.module")
		_, body := define(top, "t.func", "f")
		x := emit(body, "x").Result(0)
		emit(body, "t.add", x, x)
		call(body, "f")
		end(body)
		require.NoError(t, ir.Verify(t.Context(), module))
		spoil(top, body)
		require.ErrorContains(t, ir.Verify(t.Context(), module), want)
	}
}

func TestUnreachableBlocksNeedNoDominance(t *testing.T) {
	root, entry := nest(nil, "t.op")
	dead := root.Region(0).AddBlock()
	def := emit(dead, "def")
	emit(dead, "user", def.Result(0)).MoveTo(ir.Before(def))
	end(dead)
	end(entry)
	require.NoError(t, ir.Verify(t.Context(), root))
	entry.Last().ReplaceOperands(0, 0, def.Result(0))
	require.ErrorContains(t, ir.Verify(t.Context(), root), "does not dominate")
}

func TestParallelVerificationKeepsOrder(t *testing.T) {
	module, top := nest(nil, "t.module")
	var want []attrs.Location
	for i := range 300 {
		_, body := define(top, "t.func", fmt.Sprint("f", i))
		call(body, "f0").SetLoc(attrs.FileLoc("f", i, 1))
		if i%7 == 0 {
			want = append(want, body.Last().Loc())
		} else {
			end(body)
		}
	}
	for _, ctx := range []context.Context{t.Context(), ir.WithoutThreads(t.Context())} {
		var got []attrs.Location
		for d := range ir.Diagnostics(ir.Verify(ctx, module)) {
			got = append(got, d.Loc)
		}
		assert.Equal(t, want, got)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, ir.Verify(ctx, module), context.Canceled)
}

func TestDiagnosticCaret(t *testing.T) {
	d := &ir.Diagnostic{Severity: ir.Warning, Loc: attrs.FileLoc("f", 2, 5), Msg: "odd", SourceLine: "\té x"}
	assert.Equal(t, "f:2:5: warning: odd\n\té x\n\t  ^", d.Error())
	assert.Equal(t, []*ir.Diagnostic{d}, slices.Collect(ir.Diagnostics(fmt.Errorf("wrapped: %w", d))))
}
