package dealloc

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// liveBuffers lists the buffers that are live into each block: arguments by their
// number, and then results in the order of the text. It follows buffers alone, as
// the ranges of all values together may be quadratic in the number of blocks.
func liveBuffers(ctx context.Context, function *ir.Operation) (map[*ir.Block][]*ir.Value, error) {
	live, place := map[*ir.Block][]*ir.Value{}, map[*ir.Operation]int{}
	isLive := map[holding]bool{}
	firstUse, uses := map[holding]int{}, 0 // in a region, which goes by its entry
	var work []*ir.Block
	need := func(v *ir.Value, b *ir.Block) bool {
		if b == v.Block() || isLive[holding{v, b}] {
			return false
		}
		isLive[holding{v, b}], live[b], work = true, append(live[b], v), append(work, b)
		return true
	}
	for op := range ir.Preorder(function) {
		if slices.ContainsFunc(op.ResultRange().Slice(), isBuffer) {
			place[op] = len(place) + 1
		}
		for _, v := range buffersIn(op.OperandRange()) {
			uses++
			for b := op.Block(); ; b = b.ParentOp().Block() {
				if key := (holding{v, b.Parent().Entry()}); firstUse[key] == 0 {
					firstUse[key] = uses
				}
				if !need(v, b) || b.Parent() == v.Region() {
					break
				}
			}
			for len(work) > 0 {
				if len(isLive)%256 == 0 && ctx.Err() != nil {
					return nil, ctx.Err()
				}
				b := work[len(work)-1]
				work = work[:len(work)-1]
				for before := range b.Predecessors() {
					need(v, before)
				}
			}
		}
	}
	for b, list := range live {
		if ctx.Err() != nil {
			break
		}
		entry := b.Parent().Entry()
		slices.SortFunc(list, func(v, w *ir.Value) int {
			if order := cmp.Or(place[v.DefiningOp()]-place[w.DefiningOp()], v.Index()-w.Index()); order != 0 {
				return order
			}
			return firstUse[holding{v, entry}] - firstUse[holding{w, entry}]
		})
	}
	return live, ctx.Err()
}
