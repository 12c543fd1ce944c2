// Package loops reshapes loops: it unrolls and peels scf.for, and tiles and fuses
// structured ops. Each transformation is a function on one op, and a pass.
package loops

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
)

// Passes returns the passes of this package, for textual pipelines.
func Passes() pass.Registry {
	return pass.Registry{
		pass.Configurable(FuseElementwisePass),
		pass.Configurable(PeelPass),
		pass.Configurable(TilePass),
		pass.Configurable(UnrollPass),
	}
}

// eachBackward tries change on the wanted ops in root, from the last to the first, so that a
// consumer comes before its producers. An op that does not match is left as it is.
func eachBackward(ctx context.Context, root *ir.Operation, wanted func(*ir.Operation) bool,
	change func(*rewrite.Rewriter, *ir.Operation) error,
) error {
	var ops []*ir.Operation
	var dominance ir.Dominance
	ir.Inspect(root, func(op *ir.Operation) bool {
		if op == root {
			return true
		}
		reached := dominance.IsReachable(op.Block()) // elsewhere, an op may use its own result
		if reached && wanted(op) {
			ops = append(ops, op)
		}
		return reached
	})
	r := rewrite.NewRewriter(root.Context())
	for _, op := range slices.Backward(ops) {
		if op.IsErased() {
			continue
		}
		if err := cmp.Or(ctx.Err(), change(r, op)); err != nil && !errors.Is(err, rewrite.ErrNoMatch) {
			return err
		}
	}
	return cmp.Or(r.Err(), ctx.Err())
}

func startAt(r *rewrite.Rewriter, op *ir.Operation) {
	r.SetPoint(ir.Before(op))
	r.SetLoc(op.Loc())
}
