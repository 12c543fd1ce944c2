package dealloc

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// Insert returns ownership-based-buffer-deallocation, which ends each block with a
// bufferization.dealloc of the buffers that it may own.
//
// It refuses, before it changes anything, loops made of branches, ops with
// unknown effects, and ops that free a buffer unless they have the attribute
// bufferization.manual_deallocation. An allocation with that attribute is not freed.
func Insert(options InsertOptions) pass.Pass {
	return pass.Pass{
		Name: "ownership-based-buffer-deallocation", Summary: "add a bufferization.dealloc to each block that may own buffers", Creates: created,
		Run: func(ctx context.Context, root *ir.Operation) error { return insert(ctx, root, options) },
	}
}

func insert(ctx context.Context, root *ir.Operation, options InsertOptions) error {
	var functions []funcops.FuncOp
	ir.Inspect(root, func(op *ir.Operation) bool {
		f, ok := ir.As[funcops.FuncOp](op)
		if ok && !f.Body().IsEmpty() {
			functions = append(functions, f)
		}
		return !ok
	})
	for _, f := range functions {
		if err := check(ctx, f.Operation); err != nil {
			return err
		}
	}
	var symbols ir.Symbols
	for _, f := range functions {
		in := inserter{Rewriter: rewrite.NewRewriter(root.Context()), ctx: ctx, options: options, symbols: &symbols}
		if err := cmp.Or(ctx.Err(), in.function(f)); err != nil {
			return err
		}
	}
	return nil
}

// An inserter works on one function.
type inserter struct {
	*rewrite.Rewriter
	ctx     context.Context
	options InsertOptions
	symbols *ir.Symbols
	liveIn  map[*ir.Block][]*ir.Value
	remade  map[*ir.Value]*ir.Value // the results of ops that have gained flags
	// flags has the i1 that says whether a block owns a buffer. It is nil where
	// that depends on which of several buffers it is.
	flags map[holding]*ir.Value

	block *ir.Block
	held  []*ir.Value // what block may have to free
}

type holding struct {
	buffer *ir.Value
	block  *ir.Block
}

func (in *inserter) flag(v *ir.Value) *ir.Value { return in.flags[holding{v, in.block}] }

func (in *inserter) setFlag(v, flag *ir.Value) { in.flags[holding{v, in.block}] = flag }

func (in *inserter) hold(v, flag *ir.Value) {
	in.setFlag(v, flag)
	in.held = append(in.held, v)
}

// returnsFlags reports whether op is a function that says which results it owns.
func (in *inserter) returnsFlags(op *ir.Operation) bool {
	f, ok := ir.As[funcops.FuncOp](op)
	return ok && in.options.DynamicOwnership && !f.Body().IsEmpty() && ir.SymbolVisibility(op) == ir.Private
}

func (in *inserter) function(f funcops.FuncOp) (err error) {
	in.remade, in.flags = map[*ir.Value]*ir.Value{}, map[holding]*ir.Value{}
	if in.liveIn, err = liveBuffers(in.ctx, f.Operation); err != nil {
		return err
	}
	in.region(f.Body())
	if in.returnsFlags(f.Operation) {
		t := f.FunctionType()
		results := withFlags(slices.Collect(t.Results()))
		f.SetFunctionType(types.Function(slices.Collect(t.Inputs()), results))
		padResultAttrs(f.Operation, len(results))
	}
	return cmp.Or(in.ctx.Err(), in.Err())
}

func (in *inserter) stopped() bool { return in.Err() != nil || in.ctx.Err() != nil }

// live returns the buffers that are live into b, as they are now called.
func (in *inserter) live(b *ir.Block) []*ir.Value {
	for i, v := range in.liveIn[b] {
		in.liveIn[b][i] = cmp.Or(in.remade[v], v)
	}
	return in.liveIn[b]
}

func (in *inserter) region(region *ir.Region) {
	order, _ := flowOrder(region)
	for _, b := range order {
		ops := slices.Collect(b.Ops())
		for _, op := range ops {
			if op.Has(dialect.WrapsOneOp) { // its one op owns no buffer, and may have no neighbour
				continue
			}
			for nested := range op.Regions() {
				in.region(nested)
			}
		}
		if in.stopped() {
			return
		}
		in.enter(b)
		for _, op := range ops {
			if in.stopped() {
				return
			}
			in.SetLoc(op.Loc())
			in.SetPoint(ir.Before(op))
			in.visit(op)
		}
	}
}

// enter gives flags to the buffers that b starts with.
func (in *inserter) enter(b *ir.Block) {
	in.block, in.held = b, nil
	in.SetPoint(ir.AtStart(b))
	for _, v := range in.live(b) {
		in.SetLoc(v.Loc())
		if flag := in.flags[holding{v, v.Block()}]; flag != nil && v.Region() == b.Parent() {
			in.hold(v, flag)
		} else {
			in.setFlag(v, boolean(in.Builder, false))
		}
	}
	for _, v := range buffersIn(b.ArgumentRange()) {
		if b.IsEntry() && b.ParentOp().Has(dialect.FunctionLike) {
			in.SetLoc(v.Loc())
			in.hold(v, boolean(in.Builder, false))
		} else {
			in.hold(v, b.AddArgument(types.I1, v.Loc()))
		}
	}
}

// atStart builds a constant at the start of the block.
func (in *inserter) atStart(value bool) (v *ir.Value) {
	in.At(ir.AtStart(in.block), func() { v = boolean(in.Builder, value) })
	return v
}

func (in *inserter) visit(op *ir.Operation) {
	in.effects(op)
	if call, ok := ir.Interface[dialect.Call](op); ok {
		in.call(op, call)
		return
	}
	if branch, ok := ir.Interface[dialect.RegionBranch](op); ok {
		in.regionBranch(op, branch)
		return
	}
	switch {
	case op.NumSuccessors() > 0:
		in.branch(op)
	case op.Has(ir.Terminator):
		in.leave(op)
	default:
		in.inherit(op)
	}
}

func (in *inserter) effects(op *ir.Operation) {
	effects, _ := dialect.EffectsOf(op)
	for _, e := range effects {
		switch {
		case e.Value == nil || !isBuffer(e.Value):
		case e.Kind == dialect.Free:
			_, flag := in.withFlag(e.Value)
			cf.Assert(in.Builder, arith.XOrI(in.Builder, flag, boolean(in.Builder, true)), "a buffer that is freed by hand must be allocated by hand")
		case e.Kind != dialect.Allocate || e.Value.DefiningOp() != op:
		case e.Resource == dialect.Stack || isManual(op):
			in.setFlag(e.Value, in.atStart(false))
		default:
			in.hold(e.Value, in.atStart(true))
		}
	}
}

// inherit takes each result that op does not allocate for a view of its operands.
func (in *inserter) inherit(op *ir.Operation) {
	for v := range op.Results() {
		if !isBuffer(v) || in.flag(v) != nil {
			continue
		}
		sources := buffersIn(op.OperandRange())
		if len(sources) == 0 {
			in.setFlag(v, boolean(in.Builder, false))
			continue
		}
		flag := in.flag(sources[0])
		for _, source := range sources[1:] {
			if !sameFlag(flag, in.flag(source)) {
				flag = nil
			}
		}
		in.setFlag(v, flag)
	}
}

func sameFlag(a, b *ir.Value) bool {
	return a == b || a != nil && b != nil && dialect.ConstantOf(a) != nil && dialect.ConstantOf(a) == dialect.ConstantOf(b)
}

// withFlag returns v, or failing that a clone of it, with its flag.
func (in *inserter) withFlag(v *ir.Value) (buffer, flag *ir.Value) {
	if flag := in.flag(v); flag != nil {
		return v, flag
	}
	if op := v.DefiningOp(); op != nil {
		if choice, ok := ir.Interface[dialect.Choice](op); ok {
			first, second := in.flag(op.Operand(op.NumOperands()-2)), in.flag(op.Operand(op.NumOperands()-1))
			if first != nil && second != nil {
				return v, arith.Select(in.Builder, choice.Condition(), first, second)
			}
		}
	}
	clone := bufferops.Clone(in.Builder, v.Type(), v)
	in.hold(clone, boolean(in.Builder, true))
	return clone, in.flag(clone)
}

func (in *inserter) call(op *ir.Operation, call dialect.Call) {
	if name, value := call.CallTarget(); value == nil && in.options.DynamicOwnership && in.returnsFlags(in.symbols.Resolve(op, name)) {
		in.addResultFlags(op)
		return
	}
	owned := boolean(in.Builder, true)
	for _, v := range buffersIn(op.ResultRange()) {
		in.hold(v, owned)
	}
}

// regionBranch lends the op its operands: the block goes on owning them.
func (in *inserter) regionBranch(op *ir.Operation, branch dialect.RegionBranch) {
	lent := in.atStart(false)
	if edges := branch.Edges(nil); len(edges) > 0 {
		passed := branch.EntryOperands(edges[0].To)
		extend(passed, slices.Repeat([]*ir.Value{lent}, len(buffersIn(passed))))
	}
	in.addResultFlags(op)
}

// extend adds operands after those of a range.
func extend(operands ir.Range, more []*ir.Value) {
	if len(more) == 0 {
		return
	}
	last := operands.Use(operands.Len() - 1)
	op, end := last.Owner(), last.Index()+1
	if op.Attr("operandSegmentSizes") == nil {
		op.ReplaceOperands(end, end, more...)
		return
	}
	for i := 0; ; i++ {
		if at := op.OperandGroup(i).IndexOfUse(last); at >= 0 {
			op.SetOperandGroup(i, slices.Insert(op.OperandGroup(i).Slice(), at+1, more...)...)
			return
		}
	}
}

// withFlags adds an i1 for each memref.
func withFlags(list []types.Type) []types.Type {
	for _, t := range list {
		if types.IsMemRef(t) {
			list = append(list, types.I1)
		}
	}
	return list
}

func padResultAttrs(op *ir.Operation, n int) {
	if op.Attr("res_attrs") != nil {
		list := slices.Repeat([]types.Attribute{attrs.Dictionary()}, n)
		for i := range op.Attr("res_attrs").(attrs.ArrayAttr).Len() {
			list[i] = dialect.ResultAttrs(op, i)
		}
		op.SetAttr("res_attrs", attrs.Array(list...))
	}
}

func (in *inserter) addResultFlags(op *ir.Operation) {
	results, n := withFlags(op.ResultRange().Types()), op.NumResults()
	if len(results) == n {
		return
	}
	longer := in.Remake(op, op.OperandRange().Slice(), results)
	if in.Err() != nil {
		return
	}
	padResultAttrs(longer, len(results))
	for i, v := range buffersIn(op.ResultRange()) {
		in.remade[v] = longer.Result(v.Index())
		in.hold(in.remade[v], longer.Result(n+i))
	}
	op.ReplaceAllUses(longer.ResultRange().Sub(0, n).Slice()...)
	op.Erase()
}
