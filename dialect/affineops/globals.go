package affineops

import (
	"sync/atomic"
	"weak"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
)

// constantData returns the contents of v, if it is a constant global.
func constantData(v *ir.Value) (data attrs.DenseElementsAttr, ok bool) {
	get := v.DefiningOp()
	if get == nil || get.Name() != "memref.get_global" {
		return data, false
	}
	ref, _ := get.Attr("name").(attrs.SymbolRefAttr)
	global := lookUp(get, ref.Root())
	if global == nil || global.Attr("constant") == nil {
		return data, false
	}
	data, ok = global.Attr("initial_value").(attrs.DenseElementsAttr)
	return data, ok
}

type scopeTable struct {
	scope *ir.Operation
	table *ir.SymbolTable
}

// recentTable spares each fold a pass over the module, since a folder has nowhere
// to keep a table. It is weak so that it keeps no module alive.
var recentTable atomic.Pointer[weak.Pointer[scopeTable]]

// lookUp returns the symbol of that name as seen from an op, or nil.
func lookUp(from *ir.Operation, name string) *ir.Operation {
	scope := ir.NearestSymbolScope(from)
	if scope == nil {
		return nil
	}
	if p := recentTable.Load(); p != nil {
		if recent := p.Value(); recent != nil && recent.scope == scope {
			// The symbol may have been erased, moved or renamed since.
			if op := recent.table.Lookup(name); op != nil && !op.IsErased() && op.ParentOp() == scope {
				if now, _ := ir.SymbolName(op); now == name {
					return op
				}
			}
		}
	}
	fresh := &scopeTable{scope, ir.NewSymbolTable(scope)}
	p := weak.Make(fresh)
	recentTable.Store(&p)
	return fresh.table.Lookup(name)
}
