package transforms

import (
	"context"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// SymbolPrivatizeOptions configures [SymbolPrivatize].
type SymbolPrivatizeOptions struct {
	_ [0]func()
	// Exclude names the symbols that stay as they are.
	Exclude []string `pass:"exclude" help:"the symbols that keep their visibility"`
}

// SymbolPrivatize returns the pass "symbol-privatize", which makes the symbols directly in a
// module private, so that other passes may change or erase them.
func SymbolPrivatize(options SymbolPrivatizeOptions) pass.Pass {
	run := func(ctx context.Context, root *ir.Operation) error {
		if !root.Has(ir.SymbolScope) {
			return root.Errorf("is not a symbol table, which symbol-privatize needs")
		}
		excluded := map[string]bool{}
		for _, name := range options.Exclude {
			excluded[name] = true
		}
		for op := range root.Region(0).Ops() {
			if name, ok := ir.SymbolName(op); ok && op.Has(ir.Symbol) && !excluded[name] {
				ir.SetSymbolVisibility(op, ir.Private)
			}
		}
		return ctx.Err()
	}
	return pass.Pass{Name: "symbol-privatize", Summary: "make a module's symbols private", Run: run}
}
