package bufferization

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A newBuffer is a step of the plan: an operand that gets a buffer of its own.
type newBuffer struct {
	use *ir.OpOperand
	// view, if set, is the op's result, which only shows the operand. It is
	// smaller or no larger, so it gets the new buffer instead.
	view   *ir.Value
	copied bool // the old contents are needed
	reason Reason
}

func (a *Analysis) planCopies() (plan []newBuffer, err error) {
	for _, n := range a.postorder {
		if n.model == nil || !a.isInScope(n) {
			continue
		}
		_, updatesShared := ir.Interface[dialect.ParallelUpdate](n.op)
		for u := range n.tensorUses() {
			// An unranked tensor cannot be copied, and need not be for an op that stays on tensors.
			if u.inPlace || updatesShared || !isRanked(u.use.Get()) && u.conflict.write.op.model == nil {
				continue
			}
			if !isRanked(u.use.Get()) || n.parent != nil && n.parent.model != nil &&
				n.parent.op.Has(dialect.WrapsOneOp) {
				reason := a.reasonOf(u.conflict)
				return nil, reason.explain(n.op.Errorf("needs a copy of operand #%d, which is unranked or masked and cannot have one: %v", u.use.Index(), reason))
			}
			plan = append(plan, a.planCopy(u))
		}
		if n.model.Copied != nil && !n.unanalyzed {
			for _, use := range n.model.Copied(a, n.op) {
				if !isRanked(use.Get()) {
					return nil, use.Owner().Errorf("needs a copy of operand #%d, which is unranked and cannot have one", use.Index())
				}
				plan = append(plan, newBuffer{use: use, copied: true, reason: Reason{Cause: Yielded}})
			}
		}
	}
	return plan, nil
}

func isRanked(v *ir.Value) bool { return v.Type().(types.Shaped).HasRank() }

func (a *Analysis) planCopy(u *useNode) newBuffer {
	step, aliases := newBuffer{use: u.use, reason: a.reasonOf(u.conflict)}, a.aliases(u)
	if len(aliases) == 1 && !a.writes(u) {
		if v := aliases[0].Value; !v.IsArgument() && isRanked(v) && len(a.sources(a.valueOf(v))) == 1 {
			step.view = v
		}
	}
	isUndefined := !u.op.unanalyzed && len(a.definitions(u.value)) == 0
	step.copied = !isUndefined && (a.reads(u) || !a.writes(u) && slices.ContainsFunc(aliases, func(alias Alias) bool { return a.IsRead(alias.Value) }))
	return step
}

// insert adds a step's buffer, as a bufferization.alloc_tensor.
func (r *Rewriter) insert(step newBuffer) error {
	op, old := step.use.Owner(), step.use.Get()
	if r.start(op); step.view != nil {
		old = step.view
		r.SetPoint(ir.After(op))
	}
	var uses []*ir.OpOperand
	if step.view != nil {
		uses = slices.Collect(old.Uses())
	}
	var fresh *ir.Value
	if step.copied {
		fresh = r.CopyTensor(old, step.reason)
	} else {
		fresh = r.NewTensor(old)
	}
	if r.Err() != nil {
		return r.Err()
	}
	if step.view == nil {
		step.use.Set(fresh)
	}
	for _, use := range uses {
		if !ir.Is[tensor.DimOp](use.Owner()) {
			use.Set(fresh)
		}
	}
	return nil
}

func (r *Rewriter) record(t types.Type, reason Reason) {
	r.report.Copies = append(r.report.Copies, Copy{Loc: r.current.Loc(), Op: r.current.Name(), Type: t, Bytes: bytesOf(t), Reason: reason})
}

// CopyTensor builds a tensor with the contents of the ranked tensor v in a new
// buffer, and adds it to the report.
func (r *Rewriter) CopyTensor(v *ir.Value, reason Reason) *ir.Value {
	r.record(v.Type(), reason)
	return bufferops.AllocTensor(r.Builder, v.Type(), nil, v, nil)
}

// NewTensor builds an uninitialized tensor in a new buffer, with the shape and
// the memory space of the ranked tensor like.
func (r *Rewriter) NewTensor(like *ir.Value) *ir.Value {
	t := like.Type().(types.Shaped)
	isPlain := t.HasStaticShape() && ir.Is[tensor.EmptyOp](like.DefiningOp())
	var reified [][]dialect.Mixed
	if op, ok := ir.Interface[dialect.ShapeReification](like.DefiningOp()); ok && !isPlain {
		reified = op.ReifyShapes(r.Builder)
	}
	var sizes []*ir.Value
	for i := range t.Rank() {
		switch {
		case t.Dim(i) != types.Dynamic:
		case reified == nil:
			sizes = append(sizes, tensor.Dim(r.Builder, like, r.index(int64(i))))
		case reified[like.Index()][i].Value == nil:
			sizes = append(sizes, r.index(reified[like.Index()][i].Int))
		default:
			sizes = append(sizes, reified[like.Index()][i].Value)
		}
	}
	buffer, err := r.BufferType(like)
	if err != nil {
		return r.Fail(err).Result(0)
	}
	if r.direct && isPlain && r.a.options.Alloc == nil {
		if made, err := MemRefOf(t, types.MemorySpaceOf(buffer), IdentityLayout); err == nil {
			return r.tensorOf(r.Alloc(made.(types.MemRefType), nil), t, r.Point())
		}
	}
	return bufferops.AllocTensor(r.Builder, t, sizes, nil, nil, bufferops.AllocTensorOptions{MemorySpace: types.MemorySpaceOf(buffer)})
}

func (r *Rewriter) index(n int64) *ir.Value { return arith.ConstantInt(r.Builder, types.Index, n) }
