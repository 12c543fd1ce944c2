package dealloc

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// heldBases returns the whole allocation of each buffer that the block may have
// to free, and the flags.
func (in *inserter) heldBases() (bases, flags []*ir.Value) {
	for _, v := range in.held {
		if in.stopped() {
			return nil, nil
		}
		flags = append(flags, in.flag(v))
		if t, ok := v.Type().(types.UnrankedMemRefType); ok {
			scalar := types.MemRef(nil, t.Elem()).WithLayout(attrs.StridedLayout(nil, 0)).WithMemorySpace(t.MemorySpace())
			v = memref.ReinterpretCast(in.Builder, scalar, v, dialect.Slice{Offsets: []dialect.Mixed{{}}})
		}
		// Only a strided layout has a base to take out.
		if _, _, ok := v.Type().(types.MemRefType).Strides(); ok {
			v = memref.ExtractStridedMetadata(in.Builder, v).BaseBuffer()
		}
		bases = append(bases, v)
	}
	return bases, flags
}

// owned returns v if the block owns it, and otherwise a clone.
func (in *inserter) owned(v *ir.Value) *ir.Value {
	v, flag := in.withFlag(v)
	if isTrue(flag) {
		return v
	}
	b := in.Builder
	result := scf.If(b, []types.Type{v.Type()}, flag,
		func([]*ir.Value) { yield(b, v) },
		func([]*ir.Value) { yield(b, bufferops.Clone(b, v.Type(), v)) }).Result(0)
	in.hold(result, boolean(b, true))
	return result
}

// leave frees all that the terminator op does not take out of its region.
func (in *inserter) leave(op *ir.Operation) {
	passed, _ := dialect.Forwarded(op, nil)
	givesAway := op.ParentOp().Has(dialect.FunctionLike) && !in.returnsFlags(op.ParentOp())
	for i, v := range passed.All() {
		if givesAway && isBuffer(v) && !in.stopped() {
			passed.Use(i).Set(in.owned(v))
		}
	}
	bases, flags := in.heldBases()
	retained := buffersIn(passed)
	if len(bases)+len(retained) == 0 {
		return
	}
	free := bufferops.Dealloc(in.Builder, bases, flags, retained)
	if !givesAway {
		extend(passed, free.ResultRange().Slice())
	}
}

// branch frees all that the successor which is taken does not need.
func (in *inserter) branch(op *ir.Operation) {
	b := in.Builder
	branch, _ := ir.Interface[dialect.Branch](op)
	choice, _ := ir.Interface[dialect.Choice](op)
	bases, flags := in.heldBases()
	var frees []bufferops.DeallocOp
	for i := range op.NumSuccessors() {
		conditions := slices.Clone(flags)
		for j := 0; j < len(flags) && op.NumSuccessors() > 1; j++ {
			taken := choice.Condition()
			if i == 1 {
				taken = arith.XOrI(b, boolean(b, true), taken)
			}
			conditions[j] = arith.AndI(b, flags[j], taken)
		}
		passed := branch.SuccessorOperands(i)
		buffers := buffersIn(passed)
		free := bufferops.Dealloc(b, bases, conditions, slices.Concat(buffers, in.live(op.Successor(i))))
		if b.Err() != nil {
			return
		}
		branch.SetSuccessorOperands(i, slices.Concat(passed.Slice(), free.ResultRange().Sub(0, len(buffers)).Slice())...)
		frees = append(frees, free)
	}
	// Later blocks go by the flags that the deallocs give.
	last := map[*ir.Value]*ir.Value{}
	for i, v := range frees[len(frees)-1].RetainedRange().All() {
		last[v] = frees[len(frees)-1].Result(i)
		in.setFlag(v, last[v])
	}
	if len(frees) == 1 {
		return
	}
	for i, v := range frees[0].RetainedRange().All() {
		flag := frees[0].Result(i)
		if other := last[v]; other != nil {
			flag = arith.Select(b, choice.Condition(), flag, other)
		}
		in.setFlag(v, flag)
	}
}
