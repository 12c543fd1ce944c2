package mlirtest

import (
	"context"
	"errors"
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// Shrink returns a small valid module of which fails still holds. It erases ops,
// and replaces results with operands or arguments, until no single such step
// keeps the failure. Fails is given copies, which it may change; module itself
// stays as it is. If ctx ends, Shrink returns what it has with that error.
func Shrink(ctx context.Context, module *ir.Operation, fails func(*ir.Operation) bool) (*ir.Operation, error) {
	if err := ir.Verify(ctx, module); err != nil {
		return nil, err
	}
	if !fails(module.Clone(nil)) {
		return nil, errors.New("the module does not fail to begin with")
	}
	best := module.Clone(nil)
	for size, progress := len(nested(best)), false; size > 0; {
		for end := len(nested(best)); end > 0; end -= size {
			if err := ctx.Err(); err != nil {
				return best, err
			}
			for choice := 0; ; choice++ {
				candidate := best.Clone(nil)
				ops := nested(candidate)
				end = min(end, len(ops))
				if !remove(ops[max(end-size, 0):end], choice) {
					break
				}
				if ir.Verify(ctx, candidate) == nil && fails(candidate.Clone(nil)) {
					best, progress = candidate, true
					break
				}
				if size > 1 {
					break
				}
			}
		}
		if size > 1 || !progress {
			size /= 2
		}
		progress = false
	}
	return best, ctx.Err()
}

func nested(root *ir.Operation) []*ir.Operation { return slices.Collect(ir.Preorder(root))[1:] }

// remove erases those of ops that it can, and reports whether there were any.
func remove(ops []*ir.Operation, choice int) (removed bool) {
	for _, op := range slices.Backward(ops) {
		if op.Has(ir.Terminator) {
			continue
		}
		if with, ok := standIns(op, choice); ok {
			for i, v := range with {
				if v != nil {
					op.Result(i).ReplaceAllUses(v)
				}
			}
			op.Erase()
			removed = true
		}
	}
	return removed
}

// standIns picks, for each result in use, the choice'th operand or argument of the
// block that has its type.
func standIns(op *ir.Operation, choice int) (with []*ir.Value, ok bool) {
	if !op.HasUses() {
		return nil, choice == 0
	}
	with = make([]*ir.Value, op.NumResults())
	for i, result := range op.ResultRange().All() {
		if !result.HasUses() {
			continue
		}
		fitting := slices.DeleteFunc(append(op.OperandRange().Slice(), op.Block().ArgumentRange().Slice()...), func(v *ir.Value) bool {
			return v.Type() != result.Type() || v.DefiningOp() == op
		})
		if choice >= len(fitting) {
			return nil, false
		}
		with[i] = fitting[choice]
	}
	return with, true
}
