package tests_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
)

// Each op is marked alone, and then all at once, as a mark may change which form is printed around it.
func TestCustomFormsKeepAttributes(t *testing.T) {
	const mark = "test.mark"
	marked := func(module *ir.Operation) (names []string) {
		for op := range ir.Preorder(module) {
			if op.Attr(mark) != nil {
				names = append(names, op.Name())
			}
		}
		return names
	}
	tried, faults := map[[2]string]bool{}, map[string]bool{}
	for _, module := range smallModules(t.Context(), testSources(t)) {
		check := func(ops ...*ir.Operation) {
			for _, op := range ops {
				op.SetAttr(mark, attrs.Unit)
				defer op.SetAttr(mark, nil)
			}
			back, err := parser.Parse(t.Context(), module.Context(), "marked", module.String(), parser.Options{})
			if err != nil {
				faults[err.Error()] = true
			} else if want, got := marked(module), marked(back); !slices.Equal(want, got) {
				faults[fmt.Sprintf("%v reads back as %v", want, got)] = true
			}
		}
		ops, isNew := slices.Collect(ir.Preorder(module))[1:], false
		for _, op := range ops {
			place := [2]string{op.ParentOp().Name(), op.Name()}
			if !tried[place] || op.Has(ir.Terminator) && op.ParentOp().NumResults() == 0 {
				isNew = isNew || !tried[place]
				tried[place] = true
				check(op)
			}
		}
		if isNew {
			check(ops...)
		}
	}
	assert.Greater(t, len(tried), 300)
	assert.Empty(t, strings.Join(slices.Sorted(maps.Keys(faults)), "\n"))
}

func TestManyErrorsAreCounted(t *testing.T) {
	var source strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&source, "func.func @f%d() -> i32 { return } ", i)
	}
	_, err := parser.Parse(t.Context(), mlir.NewContext(), "f", source.String(), parser.Options{})
	list := slices.Collect(ir.Diagnostics(err))
	require.Len(t, list, 101)
	assert.Equal(t, "900 more errors are not shown", list[100].Msg)
	assert.Less(t, len(err.Error()), 100_000)
}

func TestAdviceOnMissingDialects(t *testing.T) {
	bare, lenient := dialect.NewContext(), dialect.NewContext(dialect.Unregistered)
	for d := range mlir.NewContext().Dialects() {
		for _, c := range []*ir.Context{bare, lenient} {
			if _, err := parser.Parse(t.Context(), c, "f", d.Name()+".op", parser.Options{}); d.Name() != "builtin" {
				require.ErrorContains(t, err, ".Dialect to the context", d.Name())
			}
		}
	}
	_, err := parser.Parse(t.Context(), lenient, "f", "mhlo.add %a", parser.Options{})
	require.ErrorContains(t, err, "in JAX")
	_, err = mlir.Passes().Parse("finalize-memref-to-llvm")
	require.ErrorContains(t, err, "'convert-to-llvm' does its work")
}

func TestIsolatedOpPrintsItsOperands(t *testing.T) {
	m := mustParse(t, `emitc.func @f(%a: i32) -> i32 {
		%r = expression %a : (i32) -> i32 {
			%s = add %a, %a : (i32, i32) -> i32
			yield %s : i32
		}
		return %r : i32
	}`)
	expression := m.Region(0).Entry().First().Region(0).Entry().First()
	require.Contains(t, expression.String(), "%0 = emitc.expression %arg0 : (i32) -> i32 {")
}
