package interp_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
)

func TestMistakesSayWhatToDo(t *testing.T) {
	box := dialect.OpDef{Name: "my.box", Regions: dialect.Regions{dialect.AnyRegion.Named("body")}}
	mine := &dialect.Dialect{
		Name: "my", Defs: []dialect.Def{&box}, Hooks: dialect.Hooks{interp.Eval(func(*ir.Operation) {}).For("my.box")},
	}
	for want, c := range map[string]struct {
		context *ir.Context
		body    string
	}{
		"is not a terminator":       {mlir.NewContext(), `%0 = arith.constant 1 : i32`},
		"give it an interp.Meaning": {mlir.NewContext(mine), `"my.box"() ({}) : () -> () return`},
		"use mlir.NewContext":       {dialect.NewContext(funcops.Dialect, arith.Dialect), `%0 = arith.constant 1 : i32 return`},
	} {
		m, err := parser.Parse(t.Context(), c.context, "in", "func.func @f() {"+c.body+"}", parser.Options{SkipVerify: true})
		require.NoError(t, err)
		p, err := interp.Compile(m, interp.Options{})
		if err == nil {
			_, err = p.Call(t.Context(), "f")
		}
		require.ErrorContains(t, err, want)
	}
}
