package transforms

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// ReconcileCastsOptions configures [ReconcileCasts]. There is nothing to set.
type ReconcileCastsOptions struct {
	_ [0]func()
}

// ReconcileCasts returns the pass "reconcile-unrealized-casts". It bypasses each
// chain of builtin.unrealized_conversion_cast ops that ends at the types it
// started from, and erases the casts that no other kind of op then needs.
func ReconcileCasts(ReconcileCastsOptions) pass.Pass {
	return pass.Pass{Name: "reconcile-unrealized-casts", Summary: "remove the unrealized casts that cancel out or are unused", Run: runReconcile}
}

func runReconcile(ctx context.Context, root *ir.Operation) error {
	var casts []*ir.Operation
	dead := map[*ir.Operation]bool{}
	for cast := range ir.All[builtin.UnrealizedConversionCastOp](root) {
		casts, dead[cast.Operation] = append(casts, cast.Operation), true
	}
	// A cast is listed under the one whose results it takes whole, or else under nil.
	next := map[*ir.Operation][]*ir.Operation{}
	for _, op := range casts {
		from := op.OperandRange().First().DefiningOp()
		if !dead[from] || from.NumResults() != op.NumOperands() || !slices.Equal(from.ResultRange().Slice(), op.OperandRange().Slice()) {
			from = nil
		}
		next[from] = append(next[from], op)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	bypassCasts(next)

	var needed []*ir.Operation
	for _, op := range casts {
		for v := range op.Results() {
			for user := range v.Users() {
				if !dead[user] {
					needed = append(needed, op)
				}
			}
		}
	}
	for ; len(needed) > 0; needed = needed[1:] {
		if op := needed[0]; dead[op] {
			delete(dead, op)
			for v := range op.Operands() {
				needed = append(needed, v.DefiningOp())
			}
		}
	}
	for _, op := range casts {
		if dead[op] {
			for v := range op.Results() {
				v.DropAllUses()
			}
			op.Erase()
		}
	}
	return nil
}

// bypassCasts walks down the chains, and knows for each list of types the
// nearest cast on the way that took it.
func bypassCasts(next map[*ir.Operation][]*ir.Operation) {
	type visit struct {
		rest     []*ir.Operation
		inputs   types.Type
		shadowed *ir.Operation
	}
	takes := map[types.Type]*ir.Operation{}
	for path := []visit{{rest: next[nil]}}; len(path) > 0; {
		top := &path[len(path)-1]
		if len(top.rest) == 0 {
			takes[top.inputs], path = top.shadowed, path[:len(path)-1]
			continue
		}
		op := top.rest[0]
		top.rest = top.rest[1:]
		inputs := types.Tuple(op.OperandRange().Types()...)
		path = append(path, visit{next[op], inputs, takes[inputs]})
		takes[inputs] = op
		if start := takes[types.Tuple(op.ResultRange().Types()...)]; start != nil {
			op.ReplaceAllUses(start.OperandRange().Slice()...)
		}
	}
}
