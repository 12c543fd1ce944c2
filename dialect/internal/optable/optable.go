// Package optable runs the dialects' tables of valid and invalid ops.
package optable

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
)

// Parse reads a function whose body is ops. Its arguments are the index %i and
// then args.
func Parse(t *testing.T, d *dialect.Dialect, args, ops string) (*ir.Operation, error) {
	t.Helper()
	if args != "" {
		args = ", " + args
	}
	source := "func.func @f(%i: index" + args + ") {\n" + ops + "\nreturn\n}"
	return parser.Parse(t.Context(), dialect.NewContext(d, funcops.Dialect), "test", source, parser.Options{})
}

// Run checks rows of arguments and ops, as [Parse] takes them, and part of an
// error. Without an error, the ops must print as written, also from generic form.
func Run(t *testing.T, d *dialect.Dialect, rows [][3]string) {
	t.Helper()
	require.NoError(t, d.Check())
	names := strings.NewReplacer("%arg0", "%i", "%arg1", "%a", "%arg2", "%b", "%arg3", "%c")
	for _, row := range rows {
		t.Run(row[1], func(t *testing.T) {
			module, err := Parse(t, d, row[0], row[1])
			if row[2] != "" {
				require.ErrorContains(t, err, row[2])
				return
			}
			require.NoError(t, err)
			generic := asmprinter.String(module, asmprinter.Options{Generic: true})
			module, err = parser.Parse(t.Context(), module.Context(), "generic", generic, parser.Options{})
			require.NoError(t, err)
			require.Contains(t, strings.Join(strings.Fields(names.Replace(module.String())), " "), row[1])
		})
	}
}
