package ir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
)

func TestSymbolTableInsertRenames(t *testing.T) {
	module, top := nest(nil, "t.module")
	first, _ := define(top, "t.func", "f")
	define(top, "t.func", "f_0")
	table := ir.NewSymbolTable(module)
	second := first.Clone(nil)
	assert.Equal(t, "f_1", table.Insert(second))
	assert.Equal(t, "f", table.Insert(first))
	assert.Same(t, second, top.Last())
	table.Erase(first)
	assert.Nil(t, table.Lookup("f"))
	assert.Same(t, second, table.Lookup("f_1"))
}

func TestRenameFollowsScopes(t *testing.T) {
	module, top := nest(nil, "t.module")
	library, inside := define(top, "t.module", "lib")
	f, body := define(inside, "t.func", "f")
	g, _ := define(inside, "t.func", "g")
	define(top, "t.func", "f")
	call(body, "g")
	holder := emit(top, "x.op")
	holder.SetAttr("refs", attrs.Array(attrs.SymbolRef("f"), attrs.SymbolRef("lib", "f")))
	require.NoError(t, holder.SetProperties(attrs.SymbolRef("lib", "g")))

	table := ir.NewSymbolTable(library)
	require.ErrorContains(t, table.Rename(map[*ir.Operation]string{f: "g"}), "is taken")
	require.ErrorContains(t, table.Rename(map[*ir.Operation]string{holder: "h"}), "does not hold")
	require.NoError(t, table.Rename(map[*ir.Operation]string{f: "g", g: "f"}))
	assert.Same(t, f, table.Lookup("g"))
	assert.Equal(t, attrs.SymbolRef("f"), body.First().Attr("callee"))

	var seen []string
	for _, ref := range ir.SymbolUses(module) {
		seen = append(seen, ref.String())
	}
	assert.Equal(t, []string{"@lib::@f", "@f", "@lib::@g"}, seen)
}

func TestResolve(t *testing.T) {
	_, top := nest(nil, "t.module")
	f, _ := define(top, "t.func", "f")
	var symbols ir.Symbols
	assert.Nil(t, symbols.Resolve(f, attrs.SymbolRef("f", "g")))
	assert.Nil(t, symbols.Resolve(f, attrs.SymbolRef("missing", "g")))
	// Only an op of an unknown dialect might be a table that hides the outer one.
	for name, want := range map[string]*ir.Operation{"t.op": f, "t.unregistered": f, "unknown.op": nil} {
		_, body := nest(top, name)
		assert.Same(t, want, symbols.Lookup(emit(body, "user"), "f"), name)
	}
}
