package bufferization

import (
	"cmp"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// A Rewriter is what a [Model] rewrites its op with. It starts just before the
// op. New ops on tensors are bufferized in their turn.
type Rewriter struct {
	*rewrite.Rewriter
	a       *Analysis
	report  Report
	current *ir.Operation
	checks  bool                          // hold each model to its Aliases
	lent    map[*ir.Value][]*ir.OpOperand // for each result of current, the operands that it must not alias
	work    []*ir.Operation
	bridges []*ir.Operation // the to_buffer ops
	tensors []*ir.Operation // the to_tensor ops
	spare   []*ir.Operation // those of them that have lost their uses, and can serve again
	direct  bool            // no op is left out, so a new tensor can have its buffer at once

	types     bufferTypes
	constants []constantUse
	globals   map[*ir.Operation]*globalTable
	called    map[*ir.Operation]bool // the functions to which a call has been rewritten
	referred  map[*ir.Operation]bool // those that anything names
	callees   []*ir.Operation        // those of the function in hand
}

func newRewriter(a *Analysis) *Rewriter {
	r := &Rewriter{
		a: a, types: bufferTypes{known: map[*ir.Value]types.Shaped{}, open: map[*ir.Value]*typeQuery{}},
		globals: map[*ir.Operation]*globalTable{}, called: map[*ir.Operation]bool{},
		checks: rewrite.OptionsOf(a.ctx).Check,
	}
	r.Rewriter = rewrite.NewRewriter(a.root.Context(), rewrite.Listener{Inserted: r.enqueue})
	return r
}

func (r *Rewriter) enqueue(op *ir.Operation) {
	switch {
	case !usesTensors(op):
	case ir.Is[bufferops.ToBufferOp](op):
		r.bridges = append(r.bridges, op)
	case ir.Is[bufferops.ToTensorOp](op):
		r.tensors = append(r.tensors, op)
	default:
		r.work = append(r.work, op)
	}
}

func (r *Rewriter) start(op *ir.Operation) {
	r.current = op
	r.SetPoint(ir.Before(op))
	r.SetLoc(op.Loc())
}

func (r *Rewriter) run(plan []newBuffer) error {
	for _, step := range plan {
		if err := cmp.Or(r.a.ctx.Err(), r.insert(step)); err != nil {
			return err
		}
	}
	r.a.forget()
	if !r.a.options.FunctionBoundaries || ir.Is[funcops.FuncOp](r.a.root) {
		return cmp.Or(r.convert(r.a.root), r.makeGlobals())
	}
	for _, w := range r.a.waves {
		if err := cmp.Or(r.convertWave(w), r.makeGlobals()); err != nil {
			return err
		}
	}
	var others []*ir.Operation
	for region := range r.a.root.Regions() {
		for op := range region.Ops() {
			if !ir.Is[funcops.FuncOp](op) && !op.Has(ir.SymbolScope) {
				others = append(others, op)
			}
		}
	}
	for _, op := range others {
		if err := cmp.Or(r.convert(op), r.makeGlobals()); err != nil {
			return err
		}
	}
	return nil
}

func (r *Rewriter) convertWave(w wave) error {
	type outcome struct {
		copies    []Copy
		constants []constantUse
		callees   []*ir.Operation
	}
	outcomes := make([]outcome, len(w))
	err := r.a.eachFunction(w, func(a *Analysis) func(int) error {
		fork := newRewriter(a)
		return func(i int) error {
			f, signature := w[i].Operation, w[i].FunctionType()
			err := fork.convert(f)
			if err == nil {
				// A call that is rewritten later takes new types for its tensors alone.
				called := r.called[f] || slices.Contains(fork.callees, f)
				fork.finishFunction(w[i], func(result int) bool {
					return called || r.referred[f] && !types.IsTensor(signature.Result(result))
				})
			}
			outcomes[i] = outcome{fork.report.Copies, fork.constants, fork.callees}
			fork.report.Copies, fork.constants, fork.callees = nil, nil, nil
			return err
		}
	})
	for _, o := range outcomes {
		r.report.Copies, r.constants = append(r.report.Copies, o.copies...), append(r.constants, o.constants...)
		for _, callee := range o.callees {
			r.called[callee] = true
		}
	}
	return err
}

// forget lets go of what the analysis knew of ops that are about to be erased.
func (a *Analysis) forget() {
	a.ops, a.blocks, a.outside, a.postorder, a.memory = nil, nil, nil, nil, memory{}
}

func (r *Rewriter) convert(root *ir.Operation) error {
	if root.IsErased() {
		return nil
	}
	r.work, r.bridges, r.tensors = r.work[:0], r.bridges[:0], r.tensors[:0]
	filter := r.a.options.Filter
	r.spare, r.direct = r.spare[:0], len(filter.allowed)+len(filter.denied) == 0 && root.Has(ir.IsolatedFromAbove)
	clear(r.types.known)
	for op := range ir.Postorder(root) {
		if r.enqueue(op); ir.Is[bufferops.ToBufferOp](op) {
			r.work = append(r.work, op)
		}
	}
	for i := 0; i < len(r.work); i++ {
		if r.a.ctx.Err() != nil {
			return r.a.ctx.Err()
		}
		op := r.work[i]
		if r.work[i] = nil; op.IsErased() || !usesTensors(op) {
			continue
		}
		if m := r.a.modelOf(op); m != nil {
			if err := r.rewrite(m, op); err != nil {
				return err
			}
		}
	}
	if root.IsErased() {
		return nil
	}
	for _, op := range r.bridges {
		if r.a.ctx.Err() != nil {
			return r.a.ctx.Err()
		}
		if !op.IsErased() {
			r.start(op)
			r.shortCircuit(bufferops.ToBufferOp{Operation: op})
		}
	}
	for _, op := range r.tensors {
		if !op.IsErased() && !op.HasUses() {
			op.Erase()
		}
	}
	return r.Err()
}

func (r *Rewriter) rewrite(m *Model, op *ir.Operation) error {
	if m.Rewrite == nil {
		return op.Errorf("has a bufferization model without a Rewrite function")
	}
	r.start(op)
	if r.lent = nil; r.checks && op.NumRegions() == 0 { // what regions hold is on buffers already
		r.lent = r.undeclaredAliases(m, op)
	}
	var bridges [4]*ir.Operation
	for i := 0; r.direct && i < min(op.NumOperands(), len(bridges)); i++ {
		if from := op.Operand(i).DefiningOp(); ir.Is[bufferops.ToTensorOp](from) &&
			!slices.Contains(bridges[:i], from) {
			bridges[i] = from
		}
	}
	err := m.Rewrite(r, op)
	if r.Err() != nil {
		return r.Err()
	}
	for _, from := range bridges {
		if from != nil && !from.IsErased() && !from.HasUses() && !hasAttrs(from) {
			r.spare = append(r.spare, from)
		}
	}
	for d := range ir.Diagnostics(err) {
		if d.Loc.IsUnknown() {
			return op.Errorf("cannot be bufferized: %w", err)
		}
	}
	if err == nil && isLeftOnTensors(op) {
		return op.Errorf("is still on tensors after the Rewrite of its bufferization model; " +
			"replace it, as with ReplaceWithBuffers, or leave it out with the filter")
	}
	return err
}

func hasAttrs(op *ir.Operation) bool {
	for range op.Attrs() {
		return true
	}
	return false
}

// shortCircuit takes a buffer straight to where its tensor is made a buffer again.
func (r *Rewriter) shortCircuit(op bufferops.ToBufferOp) {
	from, ok := rewrite.Producer[bufferops.ToTensorOp](op.Tensor())
	if !ok {
		return
	}
	if v := r.Convert(from.Buffer(), op.Buffer().Type().(types.Shaped)); v != nil {
		_ = r.Replace(op.Operation, v) // the builder keeps any error
	}
}

// Options returns the options of the run.
func (r *Rewriter) Options() Options { return r.a.options }

// after returns the first point at which v exists.
func after(v *ir.Value) ir.Point {
	if v.IsArgument() {
		return ir.AtStart(v.Block())
	}
	return ir.After(v.DefiningOp())
}

// Buffer returns the memref that holds a tensor. Any other value is returned as it is.
func (r *Rewriter) Buffer(v *ir.Value) *ir.Value {
	if r.Err() != nil || v == nil || !isTensor(v) {
		return v
	}
	if from, ok := rewrite.Producer[bufferops.ToTensorOp](v); ok {
		return from.Buffer()
	}
	t, err := r.BufferType(v)
	if err != nil {
		return r.Fail(err).Result(0)
	}
	r.At(after(v), func() { v = bufferops.ToBuffer(r.Builder, t, v, ir.WithLoc(v.Loc())) })
	return v
}

// Buffers returns the [Rewriter.Buffer] of each value.
func (r *Rewriter) Buffers(values ir.Range) []*ir.Value {
	buffers := values.Slice()
	for i, v := range buffers {
		buffers[i] = r.Buffer(v)
	}
	return buffers
}

func (r *Rewriter) tensorOf(buffer *ir.Value, t types.Type, at ir.Point) (v *ir.Value) {
	for len(r.spare) > 0 && r.Err() == nil && types.IsMemRef(buffer.Type()) {
		op := r.spare[len(r.spare)-1]
		if r.spare = r.spare[:len(r.spare)-1]; !op.IsErased() && !op.HasUses() && r.Point() != ir.Before(op) {
			op.MoveTo(at)
			op.SetLoc(buffer.Loc())
			op.SetOperand(0, buffer)
			op.Result(0).SetType(t)
			return op.Result(0)
		}
	}
	r.At(at, func() { // spelled out, as it runs for every op and options allocate
		s := r.Start(bufferops.ToTensorOp{}.OpName())
		s.Loc, s.Operands, s.ResultTypes = buffer.Loc(), append(s.Operands, buffer), append(s.ResultTypes, t)
		v = r.Finish(s).Result(0)
	})
	return v
}

// ReplaceWithBuffers replaces op: each tensor result with a memref, and any other
// with a value of its own type.
func (r *Rewriter) ReplaceWithBuffers(op *ir.Operation, with ...*ir.Value) error {
	with = slices.Clone(with)
	for i := 0; i < min(len(with), op.NumResults()) && r.Err() == nil; i++ {
		if result := op.Result(i); isTensor(result) {
			if err := r.checkAliases(result, with[i]); err != nil {
				return err
			}
			with[i] = r.tensorOf(with[i], result.Type(), ir.After(op))
		}
	}
	return r.Replace(op, with...)
}

// SetBufferType makes a tensor block argument into a memref of type t. Its users
// go on seeing a tensor until they are rewritten.
func (r *Rewriter) SetBufferType(arg *ir.Value, t types.Shaped) {
	old, uses := arg.Type(), slices.Collect(arg.Uses())
	if arg.SetType(t); len(uses) == 0 {
		return
	}
	if v := r.tensorOf(arg, old, after(arg)); r.Err() == nil {
		for _, use := range slices.Backward(uses) {
			use.Set(v)
		}
	}
}

// ConvertBlocks makes the tensor arguments of a region's blocks into memrefs, and
// has the branches to them pass buffers.
func (r *Rewriter) ConvertBlocks(region *ir.Region) error {
	for b := range region.Blocks() {
		if err := r.a.ctx.Err(); err != nil {
			return err
		}
		list := make([]types.Shaped, b.NumArguments())
		for i, arg := range b.ArgumentRange().All() {
			var err error
			if isTensor(arg) {
				if list[i], err = r.BufferType(arg); err != nil {
					return err
				}
			}
		}
		for i, t := range list {
			if t != nil {
				r.SetBufferType(b.Argument(i), t)
			}
		}
		for edge := range b.Uses() {
			if err := r.passBuffers(edge, list); err != nil {
				return err
			}
		}
	}
	return r.Err()
}

func (r *Rewriter) passBuffers(edge *ir.BlockOperand, list []types.Shaped) error {
	if !slices.ContainsFunc(list, func(t types.Shaped) bool { return t != nil }) {
		return nil
	}
	branch, ok := ir.Interface[dialect.Branch](edge.Owner())
	if !ok || branch.SuccessorOperands(edge.Index()).Len() != len(list) {
		return edge.Owner().Errorf("does not say which operands become its successor's tensors")
	}
	operands := branch.SuccessorOperands(edge.Index())
	for i, v := range operands.All() {
		if list[i] == nil || !isTensor(v) {
			continue
		}
		t, err := r.BufferType(v)
		if err != nil {
			return err
		}
		r.At(after(v), func() { v = r.Cast(bufferops.ToBuffer(r.Builder, t, v), list[i]) })
		if r.Err() == nil {
			operands.Use(i).Set(v)
		}
	}
	return r.Err()
}

// Cast returns a memref as one of type t, through a memref.cast if they differ.
func (r *Rewriter) Cast(buffer *ir.Value, t types.Type) *ir.Value {
	if buffer.Type() == t {
		return buffer
	}
	return memref.Cast(r.Builder, t, buffer)
}

// Convert is like [Rewriter.Cast], and copies where a cast might fail at run
// time. It returns nil if neither will do.
func (r *Rewriter) Convert(buffer *ir.Value, t types.Shaped) *ir.Value {
	from, isRanked := buffer.Type().(types.MemRefType)
	to, toRanked := t.(types.MemRefType)
	switch {
	case buffer.Type() == t, memref.CanCast(buffer.Type(), t) && (!toRanked || isRanked && alwaysCasts(from, to)):
		return r.Cast(buffer, t)
	case !isRanked || !toRanked || from.Elem() != to.Elem() || from.Rank() != to.Rank():
		return nil
	}
	made, ok := allocatable(to)
	if !ok {
		return nil
	}
	r.record(buffer.Type(), Reason{Cause: WrongLayout})
	fresh := r.Alloc(made, r.dynamicSizes(buffer, made))
	r.Copy(buffer, fresh)
	return r.Cast(fresh, to)
}

// allocatable returns a type that always casts to t, and whose layout leaves
// nothing open, as that of an allocation must not.
func allocatable(t types.MemRefType) (_ types.MemRefType, ok bool) {
	if t.Layout() == nil || t.Layout().AffineMap().NumSymbols() == 0 {
		return t, true
	}
	if dense := t.WithLayout(nil); memref.CanCast(dense, t) && alwaysCasts(dense, t) {
		return dense, true
	}
	strides, _, ok := t.Strides()
	if !ok || slices.Contains(strides, types.Dynamic) {
		return t, false
	}
	return t.WithLayout(attrs.StridedLayout(strides, 0)), true
}

// alwaysCasts reports whether to claims no offset or stride that from does not.
func alwaysCasts(from, to types.MemRefType) bool {
	have, haveOffset, isFrom := from.Strides()
	want, wantOffset, isTo := to.Strides()
	return isFrom && isTo && slices.EqualFunc(append(have, haveOffset), append(want, wantOffset), func(x, y int64) bool {
		return x != types.Dynamic || y == types.Dynamic
	})
}

// dynamicSizes returns the sizes of buffer that t leaves open.
func (r *Rewriter) dynamicSizes(buffer *ir.Value, t types.Shaped) (sizes []*ir.Value) {
	for i := range t.Rank() {
		if t.Dim(i) == types.Dynamic {
			sizes = append(sizes, memref.Dim(r.Builder, buffer, r.index(int64(i))))
		}
	}
	return sizes
}

func (r *Rewriter) alignment() int64 {
	if n := r.a.options.Alignment; n != nil {
		return *n
	}
	return 64
}

// Alloc builds a new buffer, as the options say.
func (r *Rewriter) Alloc(t types.MemRefType, dynamicSizes []*ir.Value) *ir.Value {
	if alloc := r.a.options.Alloc; alloc != nil {
		return alloc(r.Builder, t, dynamicSizes)
	}
	return memref.Alloc(r.Builder, t, dynamicSizes, nil, memref.AllocOptions{Alignment: r.alignment()})
}

// Copy builds a copy between buffers, as the options say.
func (r *Rewriter) Copy(from, to *ir.Value) {
	if copyTo := r.a.options.Copy; copyTo != nil {
		copyTo(r.Builder, from, to)
		return
	}
	memref.Copy(r.Builder, from, to)
}
