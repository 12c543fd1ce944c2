package transforms

import (
	"context"

	"github.com/go-mlir/mlir/analysis"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// SymbolDCEOptions configures [SymbolDCE]. There is nothing to set.
type SymbolDCEOptions struct {
	_ [0]func()
}

// SymbolDCE returns the pass "symbol-dce", which erases the symbols that cannot
// be seen from outside and that nothing live refers to. It runs on a symbol table.
func SymbolDCE(SymbolDCEOptions) pass.Pass {
	return pass.Pass{Name: "symbol-dce", Summary: "erase the private symbols that nothing live refers to", Run: runSymbolDCE}
}

func runSymbolDCE(ctx context.Context, root *ir.Operation) error {
	if !root.Has(ir.SymbolScope) {
		return root.Errorf("is not a symbol table, which symbol-dce needs")
	}
	var symbols ir.Symbols
	var candidates []*ir.Operation
	live := map[*ir.Operation]bool{root: true}
	for work := []*ir.Operation{root}; len(work) > 0; work = work[1:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		ir.Inspect(work[0], func(op *ir.Operation) bool {
			if op != work[0] && isDiscardable(op, root) {
				candidates = append(candidates, op)
				return false
			}
			referredSymbols(&symbols, op, func(symbol *ir.Operation) {
				if !live[symbol] && root.Contains(symbol) && isDiscardable(symbol, root) {
					live[symbol], work = true, append(work, symbol)
				}
			})
			return true
		})
	}
	changed := false
	for _, op := range candidates {
		if !live[op] {
			op.Erase()
			changed = true
		}
	}
	if !changed {
		pass.Unchanged(ctx)
	}
	return nil
}

// isDiscardable reports whether op is a symbol that only references inside root keep.
func isDiscardable(op, root *ir.Operation) bool {
	if !op.Has(ir.Symbol) || !op.ParentOp().Has(ir.SymbolScope) || op.HasUses() {
		return false
	}
	_, named := ir.SymbolName(op)
	return named && analysis.IsHidden(op, root)
}

// referredSymbols visits the symbols that op's attributes name, with the tables
// on the way to them. An unknown op around op is taken to be no table, so that
// a name keeps what it might mean.
func referredSymbols(symbols *ir.Symbols, op *ir.Operation, visit func(*ir.Operation)) {
	follow := func(scope *ir.Operation, ref attrs.SymbolRefAttr) {
		symbol := symbols.Table(scope).Lookup(ref.Root())
		for i := 0; symbol != nil; i++ {
			visit(symbol)
			if i == ref.NumNested() || !symbol.Has(ir.SymbolScope) {
				return
			}
			symbol = symbols.Table(symbol).Lookup(ref.NestedName(i))
		}
	}
	for ref := range ir.SymbolRefs(op) {
		scope := op.ParentOp()
		for scope != nil && !scope.Has(ir.SymbolScope) {
			scope = scope.ParentOp()
		}
		if scope != nil {
			follow(scope, ref)
		}
	}
}
