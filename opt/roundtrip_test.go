package opt_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/opt"
	"github.com/go-mlir/mlir/parser"
)

func TestVerifyRoundtripFindsFaultySyntax(t *testing.T) {
	for text, want := range map[string]string{
		"":    "<stdin>:1:1: error: 'toy.op' op reads back from its custom form as something else",
		"\t)": "the custom form does not read back\n<custom form>:2:",
	} {
		syntax := dialect.Syntax(
			func(*parser.Parser, *ir.OperationState) {},
			func(p *asmprinter.Printer, _ *ir.Operation) { p.Text(text) },
		)
		toy := &dialect.Dialect{
			Name:  "toy",
			Defs:  []dialect.Def{&dialect.OpDef{Name: "toy.op"}},
			Hooks: dialect.Hooks{syntax.For("toy.op")},
		}
		var stderr strings.Builder
		status := opt.Tool{Dialects: []*dialect.Dialect{toy}}.Run(t.Context(), []string{"--verify-roundtrip"},
			strings.NewReader(`"toy.op"() {lost} : () -> ()`), io.Discard, &stderr)
		assert.Equal(t, 1, status)
		assert.Contains(t, stderr.String(), want)
	}
}

func TestVerifyRoundtripAcceptsRegroupedSums(t *testing.T) {
	const source = "module attributes {a.map = affine_map<(i, j, k) -> (i + (j + k))>} {}"
	got := run(t, source, "--verify-roundtrip")
	assert.Equal(t, result{stdout: got.stdout}, got)
}
