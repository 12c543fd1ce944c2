package pythontest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	pt "github.com/go-mlir/mlir/tests/pythontest"
	"github.com/go-mlir/mlir/types"
)

// A fixture is a builder at the end of a module.
type fixture struct {
	*ir.Builder
	t      *testing.T
	module *ir.Operation
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	b := ir.NewBuilder(dialect.NewContext(pt.Dialect), ir.BuilderOptions{})
	module := builtin.Module(b, func() {})
	b.SetPoint(ir.AtEnd(module.Region(0).Entry()))
	return fixture{b, t, module.Operation}
}

func (f fixture) values(list ...types.Type) []*ir.Value {
	return pt.ResultsVariadic(f.Builder, list).ResRange().Slice()
}

// prints checks that the module verifies, has the texts, and round-trips in both forms.
func (f fixture) prints(texts ...string) {
	f.t.Helper()
	require.NoError(f.t, f.Err())
	require.NoError(f.t, ir.Verify(f.t.Context(), f.module))
	for _, text := range texts {
		assert.Contains(f.t, f.module.String(), text)
	}
	for _, generic := range []bool{false, true} {
		text := asmprinter.String(f.module, asmprinter.Options{Generic: generic})
		again, err := parser.Parse(f.t.Context(), f.Context(), "again", text, parser.Options{})
		require.NoError(f.t, err)
		assert.Equal(f.t, f.module.String(), again.String())
	}
}

func (f fixture) invalid(message string) {
	f.t.Helper()
	assert.ErrorContains(f.t, ir.Verify(f.t.Context(), f.module), message)
}

func adapt(op *ir.Operation) *ir.Adaptor { return ir.Adapt(op, op.OperandRange()) }

func typesOf(values ...*ir.Value) []types.Type { return ir.RangeOf(values...).Types() }
