package bufferization

import (
	"cmp"
	"maps"

	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/internal/parallel"
	"github.com/go-mlir/mlir/ir"
)

// A wave is a run of functions of which none calls another with tensors, so that
// they can be worked on side by side.
type wave []funcops.FuncOp

// eachFunction calls the result of start for the index of each function of w. A
// goroutine has its own fork of a. The error is the first in w's order.
func (a *Analysis) eachFunction(w wave, start func(fork *Analysis) func(i int) error) error {
	size := 0
	for _, f := range w {
		if entry := f.Body().Entry(); entry != nil {
			size += entry.NumOps() + f.Body().NumBlocks()
		}
	}
	ctx := a.ctx
	if size < 256 {
		ctx = ir.WithoutThreads(ctx)
	}
	errs := make([]error, len(w))
	parallel.ForEach(ctx, len(w), func() func(int) {
		// The nodes of one function are reached from no other, and the tables that
		// stay shared are only read until the wave is over.
		fork := *a
		fork.models, fork.dominance, fork.pending, fork.sets, fork.outside = maps.Clone(a.models), ir.Dominance{}, nil, nil, nil
		fork.memory = memory{}
		do := start(&fork)
		return func(i int) { errs[i] = do(i) }
	})
	return cmp.Or(errs...)
}
