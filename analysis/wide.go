package analysis

import "github.com/go-mlir/mlir/ir"

func isWide(op *ir.Operation) bool { return op.NumOperands() > 32 }

// wideOps spares the solver a visit to a wide op for each operand that changes.
// A change goes on at once to where the op has passed that operand before, and
// the visit waits until there is nothing else to do.
type wideOps struct {
	queue   []*ir.Operation
	changed []*ir.Value
	routes  map[*ir.Value][]route
	known   map[route]bool
}

// A route is one value that an op passes to another.
type route struct {
	op       *ir.Operation
	from, to *ir.Value
	when     condition
	back     bool
}

func (w *wideOps) add(r route) {
	if !isWide(r.op) || w.known[r] {
		return
	}
	if w.known == nil {
		w.known, w.routes = map[route]bool{}, map[*ir.Value][]route{}
	}
	w.known[r], w.routes[r.from] = true, append(w.routes[r.from], r)
}

func (w *wideOps) touch(v *ir.Value) {
	if len(w.routes[v]) > 0 {
		w.changed = append(w.changed, v)
	}
}

func (w *wideOps) next() (v *ir.Value) {
	v, w.changed = w.changed[0], w.changed[1:]
	return v
}
