package stablehlo

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// Reuse returns the body that copies r, a region of one block which was built
// beforehand and ends with [Return]. It may serve any number of ops.
//
//go:noinline
func Reuse(b *ir.Builder, r *ir.Region) func(args []*ir.Value) {
	// Inlined, the closure would take its caller's name, and errors would point here.
	return func(args []*ir.Value) {
		if r == nil || r.NumBlocks() != 1 {
			b.Fail(errors.New("expected a body of one block"))
			return
		}
		have, want := r.Entry().ArgumentRange().Types(), ir.RangeOf(args...).Types()
		if !slices.Equal(have, want) {
			b.Fail(fmt.Errorf("expected a body that takes %v, found one that takes %v", want, have))
			return
		}
		var copies ir.Mapping
		for i, arg := range args {
			copies.SetValue(r.Entry().Argument(i), arg)
		}
		for op := range r.Ops() {
			b.Clone(op, &copies)
		}
	}
}
