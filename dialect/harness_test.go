package dialect_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
)

type (
	def    = dialect.OpDef
	values = dialect.Values
	props  = dialect.Attrs
	traits = dialect.Traits
)

var (
	anyType = dialect.AnyType
	end     = def{Name: "t.end", Operands: values{anyType.Variadic("v")}, Traits: traits{ir.Terminator}}
)

// contextWith returns a context whose dialect "t" has the nodes and op, as the
// terminator "t.op".
func contextWith(t *testing.T, op def, hooks ...dialect.Hook) *ir.Context {
	t.Helper()
	op.Name, op.Traits = "t.op", append(traits{ir.Terminator}, op.Traits...)
	d := &dialect.Dialect{Name: "t", Defs: append([]dialect.Def{&op, &end}, nodes...), Hooks: hooks}
	require.NoError(t, d.Check())
	return dialect.NewContext(d, dialect.Unregistered)
}

// parseOp reads text where %arg0 and %arg1 are i32, %arg2 is f32, %arg3 a tensor
// and %arg4 a !t.box, and ^bb1 and ^bb2 are blocks.
func parseOp(t *testing.T, c *ir.Context, text string) (*ir.Operation, error) {
	t.Helper()
	return parser.Parse(t.Context(), c, "in", `"u.f"() ({
^bb0(%arg0: i32, %arg1: i32, %arg2: f32, %arg3: tensor<2xi32>, %arg4: !t.box<i32>):
`+text+`
^bb1: "u.end"() : () -> ()
^bb2: "u.end"() : () -> ()
}) : () -> ()`, parser.Options{})
}

// printed returns the op that parseOp was given, on one line.
func printed(module *ir.Operation, generic bool) string {
	_, text, _ := strings.Cut(asmprinter.String(module, asmprinter.Options{Generic: generic}), "):\n")
	text, _, _ = strings.Cut(text, "^bb1:")
	return strings.Join(strings.Fields(text), " ")
}

// roundTrip checks that in prints as want, which survives both forms.
func roundTrip(t *testing.T, c *ir.Context, in, want string) {
	t.Helper()
	for _, generic := range []bool{false, true, false} {
		module, err := parseOp(t, c, in)
		require.NoError(t, err)
		require.Equal(t, want, printed(module, false))
		in = printed(module, generic)
	}
}

// An example is an op, with texts. A text is good, "input => output" or "input !! error".
type example struct {
	op    def
	hooks dialect.Hooks
	texts []string
}

func runExamples(t *testing.T, examples map[string]example) {
	t.Helper()
	for name, e := range examples {
		for _, text := range e.texts {
			t.Run(name, func(t *testing.T) {
				c := contextWith(t, e.op, e.hooks...)
				if in, message, bad := strings.Cut(text, " !! "); bad {
					_, err := parseOp(t, c, in)
					require.ErrorContains(t, err, message, in)
				} else if in, want, differs := strings.Cut(text, " => "); differs {
					roundTrip(t, c, in, want)
				} else {
					roundTrip(t, c, text, text)
				}
			})
		}
	}
}
