package dealloc

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
)

// SimplifyOptions configures [Simplify]. There is nothing to set.
type SimplifyOptions struct{ _ [0]func() }

// Simplify returns buffer-deallocation-simplification, which spares
// bufferization.dealloc ops the comparisons whose outcome is known.
func Simplify(SimplifyOptions) pass.Pass {
	return pass.Pass{
		Name: "buffer-deallocation-simplification", Summary: "shrink and split bufferization.dealloc ops, by what may alias", Creates: created,
		Run: func(ctx context.Context, root *ir.Operation) error {
			o := origins{}
			patterns := []rewrite.Pattern{
				rewrite.NewPattern("dealloc.surely-retained", o.dropSurelyRetained),
				rewrite.NewPattern("dealloc.unrelated-retained", o.dropUnrelated),
				rewrite.NewPattern("dealloc.split", o.split),
				rewrite.NewPattern("dealloc.surely-owned", o.surelyOwned),
			}
			for _, p := range rewrite.CanonicalPatterns(root.Context()) {
				if slices.Contains(p.Ops, bufferops.DeallocOp{}.OpName()) {
					patterns = append(patterns, p)
				}
			}
			return rewrite.Greedy{Patterns: patterns, BottomUp: true}.Apply(ctx, root)
		},
	}
}

// retainedAs lists the places of op's retained buffers by their identity.
func (o origins) retainedAs(op bufferops.DeallocOp) map[*ir.Value][]int {
	places := map[*ir.Value][]int{}
	for i, v := range op.RetainedRange().All() {
		id := o.identity(v)
		places[id] = append(places[id], i)
	}
	return places
}

// maxPairs returns how many pairs of a freed and a retained buffer may each get ops
// of their own. Past that, [Lower] makes less code of the op as it is.
func maxPairs(op bufferops.DeallocOp) int { return 1024 + 2*op.NumOperands() }

func (o origins) hasTooManyPairs(op bufferops.DeallocOp, places map[*ir.Value][]int) bool {
	pairs := 0
	for _, v := range op.MemRefsRange().All() {
		pairs += len(places[o.identity(v)])
	}
	return pairs > maxPairs(op)
}

func setFreed(r *rewrite.Rewriter, op bufferops.DeallocOp, buffers, conditions []*ir.Value) error {
	return r.Modify(op.Operation, func() {
		op.SetMemRefs(buffers...)
		op.SetConditions(conditions...)
	})
}

// dropSurelyRetained hands a buffer's flag straight to the retained ones that it
// is, if it is none of the others.
func (o origins) dropSurelyRetained(r *rewrite.Rewriter, op bufferops.DeallocOp) error {
	places, retained := o.retainedAs(op), o.group(op.RetainedRange())
	if o.hasTooManyPairs(op, places) {
		return r.NoMatch("too many of the buffers are the same")
	}
	var buffers, conditions []*ir.Value
	for i, v := range op.MemRefsRange().All() {
		same, condition := places[o.identity(v)], op.ConditionsRange().At(i)
		for _, j := range same {
			retained.add(op.RetainedRange().At(j), -1)
		}
		open := same == nil || retained.mayHold(v)
		for _, j := range same {
			retained.add(op.RetainedRange().At(j), 1)
		}
		if open {
			buffers, conditions = append(buffers, v), append(conditions, condition)
			continue
		}
		r.SetPoint(ir.After(op.Operation))
		for _, j := range same {
			either := arith.OrI(r.Builder, op.Result(j), condition)
			r.ReplaceUsesIf(op.Result(j), either, func(use *ir.OpOperand) bool { return use.Owner() != either.DefiningOp() })
		}
	}
	if len(buffers) == op.MemRefsRange().Len() {
		return r.NoMatch("no buffer is surely retained")
	}
	return setFreed(r, op, buffers, conditions)
}

func (o origins) dropUnrelated(r *rewrite.Rewriter, op bufferops.DeallocOp) error {
	freed := o.group(op.MemRefsRange())
	var retained []*ir.Value
	results := make([]*ir.Value, op.NumResults())
	for i, v := range op.RetainedRange().All() {
		if freed.mayHold(v) {
			retained = append(retained, v)
		} else {
			results[i] = boolean(r.Builder, false)
		}
	}
	if len(retained) == len(results) {
		return r.NoMatch("each retained buffer may be one that is freed")
	}
	shorter, next := bufferops.Dealloc(r.Builder, op.MemRefsRange().Slice(), op.ConditionsRange().Slice(), retained), 0
	for i := range results {
		if results[i] == nil {
			results[i], next = shorter.Result(next), next+1
		}
	}
	return r.Replace(op.Operation, results...)
}

// split gives each buffer that is none of the others a dealloc of its own.
func (o origins) split(r *rewrite.Rewriter, op bufferops.DeallocOp) error {
	if op.MemRefsRange().Len() < 2 {
		return r.NoMatch("there is nothing to split")
	}
	others, retained := o.group(op.MemRefsRange()), op.RetainedRange().Slice()
	var buffers, conditions, alone, aloneIf []*ir.Value
	for i, v := range op.MemRefsRange().All() {
		others.add(v, -1)
		if condition := op.ConditionsRange().At(i); others.mayHold(v) {
			buffers, conditions = append(buffers, v), append(conditions, condition)
		} else {
			alone, aloneIf = append(alone, v), append(aloneIf, condition)
		}
		others.add(v, 1)
	}
	if alone == nil {
		return r.NoMatch("each buffer may be one of the others")
	}
	places := o.retainedBy(alone, retained, maxPairs(op))
	if places == nil {
		return r.NoMatch("too many of the buffers may be retained ones")
	}
	parts := make([]bufferops.DeallocOp, len(alone))
	for i := range parts {
		kept := make([]*ir.Value, len(places[i]))
		for k, j := range places[i] {
			kept[k] = retained[j]
		}
		parts[i] = bufferops.Dealloc(r.Builder, alone[i:i+1], aloneIf[i:i+1], kept)
	}
	results := bufferops.Dealloc(r.Builder, buffers, conditions, retained).ResultRange().Slice()
	for i, part := range parts {
		for k, j := range places[i] {
			results[j] = arith.OrI(r.Builder, results[j], part.Result(k))
		}
	}
	return r.Replace(op.Operation, results...)
}

// retainedBy lists, for each buffer of known origin, the places of the retained ones
// to compare it with. Those are all, as upstream has it, if that makes no more pairs
// than limit, and otherwise the ones that it may be. It returns nil if even they do.
func (o origins) retainedBy(buffers, retained []*ir.Value, limit int) [][]int {
	var all, unknown, arguments []int
	byRoot := map[*ir.Value][]int{}
	for j, v := range retained {
		found := o.of(v)
		if all = append(all, j); found.unknown {
			unknown = append(unknown, j)
			continue
		}
		if found.argument {
			arguments = append(arguments, j)
		}
		for _, root := range found.roots {
			byRoot[root] = append(byRoot[root], j)
		}
	}
	places, few := make([][]int, len(buffers)), len(buffers)*len(retained) <= limit
	for i, v := range buffers {
		if few {
			places[i] = all
			continue
		}
		found, list := o.of(v), slices.Clone(unknown)
		if found.argument {
			list = append(list, arguments...)
		}
		for _, root := range found.roots {
			list = append(list, byRoot[root]...)
		}
		slices.Sort(list)
		places[i] = slices.Compact(list)
		if limit -= len(places[i]); limit < 0 {
			return nil
		}
	}
	return places
}

// surelyOwned applies where each retained buffer is one whose flag is true.
func (o origins) surelyOwned(r *rewrite.Rewriter, op bufferops.DeallocOp) error {
	places, results := o.retainedAs(op), make([]*ir.Value, op.NumResults())
	if o.hasTooManyPairs(op, places) {
		return r.NoMatch("too many of the buffers are the same")
	}
	var buffers, conditions []*ir.Value
	for i, v := range op.MemRefsRange().All() {
		same, condition := places[o.identity(v)], op.ConditionsRange().At(i)
		if same == nil || !isTrue(condition) {
			buffers, conditions = append(buffers, v), append(conditions, condition)
			continue
		}
		for _, j := range same {
			results[j] = condition
		}
	}
	changed := false
	for i, flag := range results {
		if flag != nil && op.Result(i).HasUses() {
			r.ReplaceAllUses(op.Result(i), flag)
			changed = true
		}
	}
	switch {
	case len(results) > 0 && !slices.Contains(results, nil):
		return setFreed(r, op, buffers, conditions)
	case changed:
		return r.Err()
	}
	return r.NoMatch("a retained buffer may not be owned")
}
