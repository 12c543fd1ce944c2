package bufferization

import (
	"cmp"

	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
)

// A plan is all that the rewriter needs of the analysis.
type plan struct {
	buffers  []newBuffer
	referred map[*ir.Operation]bool
}

func (a *Analysis) plan() (p plan, err error) {
	if a.options.FunctionBoundaries && a.root.Has(ir.SymbolScope) {
		if p, ok := a.planByFunction(); ok {
			return p, nil
		}
		// Of several faults, the one to report is the first of a whole run.
		*a = *newAnalysis(a.ctx, a.root, a.options)
	}
	if err = a.run(); err == nil {
		err = a.checkModels()
	}
	if err == nil {
		p.referred, err = a.referredFunctions()
	}
	if err == nil {
		p.buffers, err = a.planCopies()
	}
	return p, err
}

// planByFunction keeps the nodes of only one function for each goroutine. It gives up
// at any fault, and on a module with tensors outside its functions.
func (a *Analysis) planByFunction() (p plan, ok bool) {
	if a.byFunction = true; a.start(a.root) != nil || len(a.postorder) > 0 {
		return p, false
	}
	buffers, acyclic := map[*ir.Operation][]newBuffer{}, a.orderFunctions()
	total := 0
	for k, w := range a.waves {
		summaries, steps := make([]*summary, len(w)), make([][]newBuffer, len(w))
		err := a.eachFunction(w, func(a *Analysis) func(int) error {
			a.ops, a.blocks, a.postorder = nil, nil, nil
			return func(i int) (err error) {
				a.recycle()
				if err = a.start(w[i].Operation); err == nil {
					summaries[i], err = a.analyzeFunction(w[i], k < acyclic)
				}
				if err == nil {
					err = a.checkModels()
				}
				if err == nil {
					steps[i], err = a.planCopies()
				}
				return err
			}
		})
		if cmp.Or(err, a.ctx.Err()) != nil {
			return p, false
		}
		for i, f := range w {
			a.summaries[f.Operation], buffers[f.Operation] = summaries[i], steps[i]
			total += len(steps[i])
		}
	}
	p.buffers = make([]newBuffer, 0, total)
	for r := range a.root.Regions() {
		for op := range r.Ops() {
			if ir.Is[funcops.FuncOp](op) {
				p.buffers = append(p.buffers, buffers[op]...)
			}
		}
	}
	var err error
	p.referred, err = a.referredFunctions()
	return p, err == nil
}
