package mlirtest

import (
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/ir"
)

// CompareIR returns the go-cmp option that compares operations and their views as
// [ir.Equivalent] does, whatever their locations and names. A diff has a line for
// each op, in generic form, and starts at the first that differs.
func CompareIR() cmp.Option {
	visible := func(a, b *ir.Operation) bool {
		return a != nil && b != nil && !ir.Equivalent(a, b) && !slices.Equal(lines(a), lines(b))
	}
	return cmp.Options{
		cmp.FilterValues(visible, cmp.Transformer("IR", lines)),
		cmp.FilterValues(func(a, b *ir.Operation) bool { return !visible(a, b) }, cmp.Comparer(func(a, b *ir.Operation) bool {
			return a == b || a != nil && b != nil && ir.Equivalent(a, b)
		})),
	}
}

func lines(op *ir.Operation) []string {
	return strings.Split(asmprinter.String(op, asmprinter.Options{Generic: true, LocalScope: true}), "\n")
}
