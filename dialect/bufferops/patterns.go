package bufferops

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var patterns = rewrite.Canonical(
	rewrite.NewPattern("bufferization.dim-of-allocation", dimOfAllocation),
	rewrite.NewPattern("bufferization.static-allocation", staticAllocation),
	rewrite.NewPattern("bufferization.needless-clone", eraseClone),
	rewrite.NewPattern("bufferization.dim-of-tensor", dimOfTensor),
	rewrite.NewPattern("bufferization.dim-of-buffer", dimOfBuffer),
	rewrite.NewPattern("bufferization.load-of-buffer", loadOfBuffer),
	rewrite.NewPattern("bufferization.buffer-of-cast", bufferOfCast),
	rewrite.NewPattern("bufferization.buffer-of-tensor", bufferOfTensor),
	rewrite.NewPattern("bufferization.freed-twice", mergeFreed),
	rewrite.NewPattern("bufferization.retained-twice", mergeRetained),
	rewrite.NewPattern("bufferization.empty-dealloc", eraseEmptyDealloc),
	rewrite.NewPattern("bufferization.never-freed", dropNeverFreed),
	rewrite.NewPattern("bufferization.free-allocation", freeAllocation),
	rewrite.NewPattern("bufferization.only-freed", eraseOnlyFreed),
)

func foldClone(op CloneOp, _ []types.Attribute) dialect.Folded { return memref.FoldCasts(op.Operation) }

// foldToTensor needs the two ops side by side, or the buffer may have been written.
func foldToTensor(op ToTensorOp, _ []types.Attribute) (f dialect.Folded) {
	if inner, ok := rewrite.Producer[ToBufferOp](op.Buffer()); ok && inner.Next() == op.Operation && inner.Tensor().Type() == op.Result(0).Type() {
		f.Value = inner.Tensor()
	}
	return f
}

func foldToBuffer(op ToBufferOp, _ []types.Attribute) (f dialect.Folded) {
	if inner, ok := rewrite.Producer[ToTensorOp](op.Tensor()); ok && inner.Buffer().Type() == op.Buffer().Type() {
		f.Value = inner.Buffer()
	}
	return f
}

func dimOfAllocation(r *rewrite.Rewriter, op tensor.DimOp) error {
	alloc, ok := rewrite.Producer[AllocTensorOp](op.Operand(0))
	if !ok || !shapes.IsDimInRange(op.Operand(0), op.Index()) {
		return r.NoMatch("it is no known dimension of an allocation")
	}
	d, _ := rewrite.ConstantInt(op.Index())
	t := shapes.Of(op.Operand(0))
	switch {
	case t.Dim(int(d)) != types.Dynamic:
		return r.NoMatch("the size is static")
	case alloc.Copy() != nil:
		return r.Replace(op.Operation, tensor.Dim(r.Builder, alloc.Copy(), op.Index()))
	}
	return r.Replace(op.Operation, dialect.JoinMixed(t.Shape(), alloc.DynamicSizesRange())[d].Value)
}

func staticAllocation(r *rewrite.Rewriter, op AllocTensorOp) error {
	if op.DynamicSizesRange().Len() == 0 {
		return r.NoMatch("it is given no sizes")
	}
	t := shapes.Of(op.Result(0))
	sizes := dialect.JoinMixed(t.Shape(), op.DynamicSizesRange())
	for i, size := range sizes {
		if n, ok := size.Constant(); ok && n >= 0 {
			sizes[i] = dialect.Mixed{Int: n}
		}
	}
	shape, rest := dialect.SplitMixed(sizes)
	if len(rest) == op.DynamicSizesRange().Len() {
		return r.NoMatch("no size is a constant")
	}
	var options AllocTensorOptions
	options.MemorySpace, _ = op.MemorySpace()
	static := AllocTensor(r.Builder, t.WithShape(shape), rest, nil, op.SizeHint(), options)
	return r.Replace(op.Operation, tensor.Cast(r.Builder, t, static))
}

func frees(op *ir.Operation, v *ir.Value) bool {
	effects, _ := dialect.EffectsOf(op)
	return slices.ContainsFunc(effects, func(e dialect.Effect) bool { return e.Kind == dialect.Free && (v == nil || e.Value == v) })
}

// soleFree returns the op that frees v, or nil. It is not ok if there are several.
func soleFree(v *ir.Value) (free *ir.Operation, ok bool) {
	for user := range v.Users() {
		if frees(user, v) {
			if free != nil {
				return nil, false
			}
			free = user
		}
	}
	return free, true
}

// freesBetween reports whether an op after first and before last frees anything. It
// goes from both ends, as frees tend to stand together at the end of a block.
func freesBetween(first, last *ir.Operation) bool {
	for first, last = first.Next(), last.Prev(); !last.IsBefore(first); first, last = first.Next(), last.Prev() {
		if frees(first, nil) || frees(last, nil) {
			return true
		}
	}
	return false
}

// eraseClone keeps one buffer where the clone or its source is the next to be freed.
func eraseClone(r *rewrite.Rewriter, op CloneOp) error {
	if !op.HasUses() {
		return r.Erase(op.Operation)
	}
	source, t := op.Input(), op.Output().Type()
	if source.Type() != t && !memref.CanCast(source.Type(), t) {
		return r.NoMatch("the source cannot stand for the clone")
	}
	for source.DefiningOp() != nil && !op.ParentRegion().IsGraph() {
		view, ok := ir.Interface[dialect.ViewLike](source.DefiningOp())
		if !ok || source.Index() != 0 {
			break
		}
		source = view.ViewSource()
	}
	ofClone, cloneOK := soleFree(op.Output())
	ofSource, sourceOK := soleFree(source)
	if !cloneOK || !sourceOK || ofClone != nil && ofSource != nil && ofClone.Block() == ofSource.Block() && ofClone.Block() != op.Block() {
		return r.NoMatch("they are not freed once, in the clone's block")
	}
	var free *ir.Operation
	for _, f := range [...]*ir.Operation{ofClone, ofSource} {
		if f != nil && f.Block() == op.Block() && op.IsBefore(f) && (free == nil || f.IsBefore(free)) {
			free = f
		}
	}
	if free == nil || free.HasUses() || freesBetween(op.Operation, free) {
		return r.NoMatch("neither is the next buffer to be freed")
	}
	if source = op.Input(); source.Type() != t {
		source = memref.Cast(r.Builder, t, source)
	}
	if err := r.Replace(op.Operation, source); err != nil {
		return err
	}
	return r.Erase(free)
}

func dimOfTensor(r *rewrite.Rewriter, op tensor.DimOp) error {
	inner, ok := rewrite.Producer[ToTensorOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no to_tensor")
	}
	return r.Replace(op.Operation, memref.Dim(r.Builder, inner.Buffer(), op.Index()))
}

func dimOfBuffer(r *rewrite.Rewriter, op memref.DimOp) error {
	inner, ok := rewrite.Producer[ToBufferOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no to_buffer")
	}
	return r.Replace(op.Operation, tensor.Dim(r.Builder, inner.Tensor(), op.Index()))
}

func loadOfBuffer(r *rewrite.Rewriter, op memref.LoadOp) error {
	inner, ok := rewrite.Producer[ToBufferOp](op.MemRef())
	if !ok || !types.Is[types.TensorType](inner.Tensor().Type()) {
		return r.NoMatch("the source is no to_buffer")
	}
	return r.Replace(op.Operation, tensor.Extract(r.Builder, inner.Tensor(), op.IndicesRange().Slice()))
}

func bufferOfCast(r *rewrite.Rewriter, op ToBufferOp) error {
	cast, ok := rewrite.Producer[tensor.CastOp](op.Tensor())
	if !ok || !types.Is[types.TensorType](cast.Operand(0).Type()) {
		return r.NoMatch("the source is no cast of a ranked tensor")
	}
	from, to := shapes.Of(cast.Operand(0)), op.Buffer().Type()
	var layout types.Layout
	if ranked, ok := to.(types.MemRefType); ok {
		layout = ranked.Layout()
	}
	t, err := types.NewMemRef(from.Shape(), from.Elem(), layout, types.MemorySpaceOf(to))
	if err != nil || !memref.CanCast(t, to) {
		return r.NoMatch("no memref.cast does the same")
	}
	buffer := ToBuffer(r.Builder, t, cast.Operand(0), ToBufferOptions{ReadOnly: op.ReadOnly()})
	return r.Replace(op.Operation, memref.Cast(r.Builder, to, buffer))
}

// castCannotFail reports whether a cast is valid and claims nothing new of the layout.
func castCannotFail(from, to types.MemRefType) bool {
	keeps := func(a, b int64) bool { return a != types.Dynamic || b == types.Dynamic }
	fromStrides, fromOffset, fromOK := from.Strides()
	toStrides, toOffset, toOK := to.Strides()
	return fromOK && toOK && memref.CanCast(from, to) && keeps(fromOffset, toOffset) && slices.EqualFunc(fromStrides, toStrides, keeps)
}

func bufferOfTensor(r *rewrite.Rewriter, op ToBufferOp) error {
	inner, ok := rewrite.Producer[ToTensorOp](op.Tensor())
	if !ok {
		return r.NoMatch("the source is no to_tensor")
	}
	buffer := inner.Buffer()
	from, fromRanked := buffer.Type().(types.MemRefType)
	to, toRanked := op.Buffer().Type().(types.MemRefType)
	if !toRanked && memref.CanCast(buffer.Type(), op.Buffer().Type()) || toRanked && fromRanked && castCannotFail(from, to) {
		return r.Replace(op.Operation, memref.Cast(r.Builder, op.Buffer().Type(), buffer))
	}
	if !fromRanked || !toRanked || to.Layout() != nil && to.Layout().AffineMap().NumSymbols() > 0 {
		return r.NoMatch("no buffer of that type can be allocated")
	}
	var sizes []*ir.Value
	for i, n := range to.Shape() {
		if n == types.Dynamic {
			sizes = append(sizes, memref.Dim(r.Builder, buffer, arith.ConstantInt(r.Builder, types.Index, int64(i))))
		}
	}
	fresh := memref.Alloc(r.Builder, to, sizes, nil)
	memref.Copy(r.Builder, buffer, fresh)
	return r.Replace(op.Operation, fresh)
}
