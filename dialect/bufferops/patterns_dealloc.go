package bufferops

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// setFreed gives op another list of buffers to free, if it is another.
func setFreed(r *rewrite.Rewriter, op DeallocOp, buffers, conditions []*ir.Value) error {
	if slices.Equal(buffers, op.MemRefsRange().Slice()) {
		return r.NoMatch("the buffers stay the same")
	}
	return r.Modify(op.Operation, func() {
		op.SetMemRefs(buffers...)
		op.SetConditions(conditions...)
	})
}

func mergeFreed(r *rewrite.Rewriter, op DeallocOp) error {
	var buffers, conditions []*ir.Value
	place := map[*ir.Value]int{}
	for i, v := range op.MemRefsRange().All() {
		condition := op.ConditionsRange().At(i)
		if at, ok := place[v]; !ok {
			place[v] = len(buffers)
			buffers, conditions = append(buffers, v), append(conditions, condition)
		} else if conditions[at] != condition {
			conditions[at] = arith.OrI(r.Builder, conditions[at], condition)
		}
	}
	return setFreed(r, op, buffers, conditions)
}

func mergeRetained(r *rewrite.Rewriter, op DeallocOp) error {
	var retained []*ir.Value
	place := map[*ir.Value]int{}
	for v := range op.Retained() {
		if _, ok := place[v]; !ok {
			place[v] = len(retained)
			retained = append(retained, v)
		}
	}
	if len(retained) == op.NumResults() {
		return r.NoMatch("no buffer is retained twice")
	}
	merged := Dealloc(r.Builder, op.MemRefsRange().Slice(), op.ConditionsRange().Slice(), retained)
	var results []*ir.Value
	for v := range op.Retained() {
		results = append(results, merged.Result(place[v]))
	}
	return r.Replace(op.Operation, results...)
}

func eraseEmptyDealloc(r *rewrite.Rewriter, op DeallocOp) error {
	if op.MemRefsRange().Len() > 0 {
		return r.NoMatch("it has buffers to free")
	}
	return r.Replace(op.Operation, slices.Repeat([]*ir.Value{arith.ConstantInt(r.Builder, types.I1, 0)}, op.NumResults())...)
}

// without splits op's buffers into those that fail test, with their conditions, and the rest.
func without(op DeallocOp, test func(buffer, condition *ir.Value) bool) (buffers, conditions, dropped []*ir.Value) {
	for i, v := range op.MemRefsRange().All() {
		if condition := op.ConditionsRange().At(i); test(v, condition) {
			dropped = append(dropped, v)
		} else {
			buffers, conditions = append(buffers, v), append(conditions, condition)
		}
	}
	return buffers, conditions, dropped
}

func dropNeverFreed(r *rewrite.Rewriter, op DeallocOp) error {
	buffers, conditions, _ := without(op, func(_, condition *ir.Value) bool {
		n, ok := rewrite.ConstantInt(condition)
		return ok && n == 0
	})
	return setFreed(r, op, buffers, conditions)
}

// allocation returns the effects of the op that defines v, if one allocates v.
func allocation(v *ir.Value) []dialect.Effect {
	if v.IsArgument() {
		return nil
	}
	effects, _ := dialect.EffectsOf(v.DefiningOp())
	if !slices.ContainsFunc(effects, func(e dialect.Effect) bool { return e.Kind == dialect.Allocate && e.Value == v }) {
		return nil
	}
	return effects
}

// freeAllocation frees a new buffer itself, rather than the base that it already is.
func freeAllocation(r *rewrite.Rewriter, op DeallocOp) error {
	buffers := op.MemRefsRange().Slice()
	for i, v := range buffers {
		if base, ok := rewrite.Producer[memref.ExtractStridedMetadataOp](v); ok && allocation(base.Operand(0)) != nil {
			buffers[i] = base.Operand(0)
		}
	}
	return setFreed(r, op, buffers, op.ConditionsRange().Slice())
}

func eraseOnlyFreed(r *rewrite.Rewriter, op DeallocOp) error {
	buffers, conditions, unused := without(op, func(v, _ *ir.Value) bool {
		return v.HasOneUse() && len(allocation(v)) == 1 && v.DefiningOp().NumResults() == 1
	})
	err := setFreed(r, op, buffers, conditions)
	for _, v := range unused {
		err = r.Erase(v.DefiningOp())
	}
	return err
}
