package transforms

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// A placer moves allocations.
type placer struct {
	lifetimes
	dominance ir.Dominance
	cycles    map[*ir.Region]map[*ir.Block]bool
}

func placing(name, summary string, place func(p *placer, op *ir.Operation, onStack bool) error) pass.Pass {
	return pass.Pass{Name: name, Summary: summary, Run: func(ctx context.Context, root *ir.Operation) error {
		p := &placer{
			lifetimes: lifetimes{root: root, keeps: map[*ir.Value]bool{}}, cycles: map[*ir.Region]map[*ir.Block]bool{},
		}
		for _, op := range slices.Collect(ir.Preorder(root)) {
			if err := ctx.Err(); err != nil {
				return err
			} else if op.IsErased() || op == root {
				continue
			}
			if buffer, onStack := allocationOf(op); buffer != nil {
				if err := place(p, op, onStack); err != nil {
					return err
				}
			}
		}
		return nil
	}}
}

func (p *placer) isOnCycle(b *ir.Block) bool {
	r := b.Parent()
	if p.cycles[r] == nil && r.NumBlocks() > 1 {
		p.cycles[r] = map[*ir.Block]bool{}
		markRepeated(p.cycles[r], r, false)
	}
	return p.cycles[r][b]
}

// canRunAt reports whether op may allocate before another op, where it might not have run at all.
func (p *placer) canRunAt(op, before *ir.Operation) bool {
	for v := range op.Operands() {
		_, isSize := ir.Interface[dialect.SizeQuery](v.DefiningOp())
		n, isConstant := dialect.Mixed{Value: v}.Constant()
		if !isSize && (!isConstant || n < 0) || !p.dominance.IsAvailable(v, before) { // any other size may be negative
			return false
		}
	}
	return true
}

// isSerial reports whether op runs its regions one after the other, as part of the code around it.
func (p *placer) isSerial(op *ir.Operation) bool {
	_, isKnown := ir.Interface[dialect.RegionBranch](op)
	return isKnown && op != p.root && !op.Has(dialect.ParallelRegions) && !op.Has(ir.IsolatedFromAbove)
}

// outsideLoops returns the outermost loop before which one buffer can serve all iterations, or nil.
func (p *placer) outsideLoops(op *ir.Operation, l *lifetime) (outermost *ir.Operation) {
	for inner := op; p.isSerial(inner.ParentOp()) && p.canRunAt(op, inner.ParentOp()); inner = inner.ParentOp() {
		repeats := mayRepeat(inner.ParentOp())
		if (repeats || p.isOnCycle(inner.Block())) && l.leaves(inner.ParentRegion()) {
			break
		}
		if repeats {
			outermost = inner.ParentOp()
		}
	}
	return outermost
}

// BufferLoopHoistingOptions configures [BufferLoopHoisting]. There is nothing to set.
type BufferLoopHoistingOptions struct {
	_ [0]func()
}

// BufferLoopHoisting returns the pass "buffer-loop-hoisting". It moves an allocation out of the
// loops whose iterations can all use one buffer, and the op that frees it to after them.
func BufferLoopHoisting(BufferLoopHoistingOptions) pass.Pass {
	return placing("buffer-loop-hoisting", "allocate a loop's buffers once, before it",
		func(p *placer, op *ir.Operation, _ bool) error {
			if p.outsideLoops(op, new(lifetime)) == nil {
				return nil
			}
			l := p.of(op.Result(0))
			loop := p.outsideLoops(op, &l)
			if l.escapes || loop == nil || len(l.frees) > 1 {
				return nil
			}
			op.MoveTo(ir.Before(loop))
			for _, free := range l.frees {
				free.SetOperand(0, op.Result(0))
				free.MoveTo(ir.After(loop))
			}
			return nil
		})
}

// BufferHoistingOptions configures [BufferHoisting]. There is nothing to set.
type BufferHoistingOptions struct {
	_ [0]func()
}

// BufferHoisting returns the pass "buffer-hoisting". It moves an allocation that a branch passes
// on up to a place that comes before all of its aliases, but never out of a loop. Run it before
// deallocation, which then has less to decide at run time.
func BufferHoisting(BufferHoistingOptions) pass.Pass {
	return placing("buffer-hoisting", "allocate before the branches that pass a buffer on",
		func(p *placer, op *ir.Operation, onStack bool) error {
			l := p.of(op.Result(0))
			for !onStack && !l.escapes && len(l.frees) == 0 && l.leaves(op.ParentRegion()) && !p.isOnCycle(op.Block()) {
				top := op.Block()
				for _, branch := range l.passed {
					for next := range branch.Successors() {
						if next.Parent() == top.Parent() && p.dominance.IsReachable(top) &&
							p.dominance.IsReachable(next) {
							top = p.dominance.CommonDominator(top, next)
						}
					}
				}
				before := top.Last()
				if top == op.Block() {
					before = op.ParentOp()
				}
				if top == op.Block() && (!p.isSerial(before) || mayRepeat(before)) || p.isOnCycle(top) ||
					!p.canRunAt(op, before) {
					break
				}
				op.MoveTo(ir.Before(before))
			}
			return nil
		})
}

// PromoteBuffersToStackOptions configures [PromoteBuffersToStack].
type PromoteBuffersToStackOptions struct {
	_ [0]func()
	// MaxBytes is the size of the largest buffer to promote. Zero means 1,024.
	MaxBytes int64 `pass:"max-alloc-size-in-bytes" help:"the largest buffer to put on the stack: 1,024 by default"`
}

// PromoteBuffersToStack returns the pass "promote-buffers-to-stack". It puts on the stack each
// small [dialect.Promotable] buffer that does not outlive its function, and erases the ops that
// freed it. One in a loop is allocated before the loop, so that the stack does not grow.
func PromoteBuffersToStack(options PromoteBuffersToStackOptions) pass.Pass {
	return placing("promote-buffers-to-stack", "put small buffers on the stack",
		func(p *placer, op *ir.Operation, onStack bool) error {
			promotable, ok := ir.Interface[dialect.Promotable](op)
			if size := bytesOf(op.Result(0).Type()); !ok || onStack || size < 0 ||
				size > cmp.Or(options.MaxBytes, 1024) {
				return nil
			}
			l := p.of(op.Result(0))
			before := p.stackPlace(op, &l)
			if l.escapes || before == nil {
				return nil
			}
			b := ir.NewBuilder(op.Context(), ir.BuilderOptions{})
			b.SetPoint(ir.Before(before))
			b.SetLoc(op.Loc())
			buffer := promotable.BuildOnStack(b)
			if b.Err() != nil {
				return b.Err()
			}
			op.ReplaceAllUses(buffer)
			for _, gone := range append(l.frees, op) {
				gone.Erase()
			}
			return nil
		})
}

// stackPlace returns the op before which a buffer can be put on the stack, or nil.
func (p *placer) stackPlace(op *ir.Operation, l *lifetime) *ir.Operation {
	before := op
	for inner := op; ; inner = inner.ParentOp() {
		parent, region := inner.ParentOp(), inner.ParentRegion()
		if p.isOnCycle(inner.Block()) {
			if before = region.Entry().Last(); l.leaves(region) || !p.canRunAt(op, before) {
				return nil
			}
		}
		isReturned := slices.ContainsFunc(l.passed, func(end *ir.Operation) bool {
			return end.ParentRegion() == region && end.NumSuccessors() == 0
		})
		switch isScope := parent.Has(dialect.AutomaticAllocationScope); {
		case isScope && (!p.isSerial(parent) || !mayRepeat(parent)) && !isReturned:
			return before
		case !p.isSerial(parent), isScope && !mayRepeat(parent):
			return nil
		case mayRepeat(parent) || isReturned:
			if before = parent; mayRepeat(parent) && isReturned || !p.canRunAt(op, parent) {
				return nil
			}
		}
	}
}

// bytesOf returns about how large a value of type t is, or -1 if that is not known.
func bytesOf(t types.Type) int64 {
	switch t := t.(type) {
	case types.ComplexType:
		return 2 * bytesOf(t.Elem())
	case types.Shaped:
		v, isVector := t.(types.VectorType)
		if elem := bytesOf(t.Elem()); t.HasStaticShape() && elem >= 0 && !types.IsMemRef(t.Elem()) &&
			(!isVector || !v.IsScalable()) {
			return max(types.MulSizes(t.NumElements(), elem), -1)
		}
		return -1
	}
	if width := types.Width(t); width > 0 {
		return int64(width+7) / 8
	}
	return -1
}
