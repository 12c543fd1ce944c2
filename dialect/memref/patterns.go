package memref

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var patterns = rewrite.Canonical(
	rewrite.NewPattern("memref.static-allocation", staticAllocation).For("memref.alloc", "memref.alloca"),
	rewrite.NewPattern("memref.unread-allocation", eraseUnread).For("memref.alloc", "memref.alloca", "memref.realloc"),
	rewrite.NewPattern("memref.inline-scope", inlineScope),
	rewrite.NewPattern("memref.hoist-from-scope", hoistFromScope),
	rewrite.NewPattern("memref.idle-copy", eraseIdleCopy),
	rewrite.NewPattern("memref.dim-of-reshape", dimOfReshape),
	rewrite.NewPattern("memref.reinterpret-as-is", reinterpretAsIs),
	rewrite.NewPattern("memref.static-reinterpret", staticReinterpret),
	rewrite.NewPattern("memref.static-subview", staticSubView),
	rewrite.NewPattern("memref.subview-of-cast", subViewOfCast),
	rewrite.NewPattern("memref.whole-subview", wholeSubView),
	rewrite.NewPattern("memref.static-view", staticView),
	rewrite.NewPattern("memref.view-of-cast", viewOfCast),
	rewrite.NewPattern("memref.collapse-twice", collapseTwice),
	rewrite.NewPattern("memref.collapse-of-expand", collapseOfExpand),
	rewrite.NewPattern("memref.collapse-of-cast", collapseOfCast),
	rewrite.NewPattern("memref.expand-twice", expandTwice),
	rewrite.NewPattern("memref.expand-of-collapse", expandOfCollapse),
	rewrite.NewPattern("memref.expand-of-cast", expandOfCast),
)

// replaceWithCast replaces op with v, through a cast if the types differ.
func replaceWithCast(r *rewrite.Rewriter, op *ir.Operation, v *ir.Value) error {
	if t := op.Result(0).Type(); t != v.Type() {
		v = Cast(r.Builder, t, v)
	}
	return r.Replace(op, v)
}

// withConstants returns list with numbers for the constants that are at least
// least, and whether there were any.
func withConstants(list []dialect.Mixed, least int64) (_ []dialect.Mixed, changed bool) {
	list = slices.Clone(list)
	for i, m := range list {
		if n, ok := m.Constant(); ok && m.Value != nil && n >= least {
			list[i], changed = dialect.Mixed{Int: n}, true
		}
	}
	return list, changed
}

// staticSizes returns the type of op's result with the constants among its sizes
// filled in, and the sizes that remain. It is not ok if there are none.
func staticSizes(op *ir.Operation, sizes ir.Range) (_ types.Type, rest []*ir.Value, ok bool) {
	if sizes.Len() == 0 {
		return nil, nil, false
	}
	t := typeOf(op.Result(0))
	list, changed := withConstants(dialect.JoinMixed(t.Shape(), sizes), 0)
	shape, rest := dialect.SplitMixed(list)
	static := t.WithShape(shape)
	return static, rest, changed && CanCast(static, t)
}

func staticAllocation(r *rewrite.Rewriter, op *ir.Operation) error {
	t, sizes, ok := staticSizes(op, op.OperandGroup(0))
	if !ok {
		return r.NoMatch("no size is a constant")
	}
	build := Alloc
	if ir.Is[AllocaOp](op) {
		build = Alloca
	}
	var options []ir.BuildOption
	if alignment := op.Attr("alignment"); alignment != nil {
		options = append(options, ir.WithAttr("alignment", alignment))
	}
	return replaceWithCast(r, op, build(r.Builder, t, sizes, op.OperandGroup(1).Slice(), options...))
}

func eraseUnread(r *rewrite.Rewriter, op *ir.Operation) error {
	buffer := op.Result(0)
	for user := range buffer.Users() {
		if store, ok := ir.As[StoreOp](user); ok && store.Value() == buffer || !ok && !ir.Is[DeallocOp](user) {
			return r.NoMatch("the buffer may be read")
		}
	}
	for _, user := range slices.Collect(buffer.Users()) {
		if err := r.Erase(user); err != nil {
			return err
		}
	}
	return r.Erase(op)
}

func allocatesOnStack(op *ir.Operation) bool {
	effects, _ := dialect.EffectsOf(op)
	return slices.ContainsFunc(effects, func(e dialect.Effect) bool {
		return e.Kind == dialect.Allocate && e.Resource == dialect.Stack
	})
}

// inspectScope visits the ops whose stack allocations scope would free.
func inspectScope(scope AllocaScopeOp, visit func(*ir.Operation)) {
	ir.Inspect(scope.Operation, func(op *ir.Operation) bool {
		if op == scope.Operation {
			return true
		}
		visit(op)
		return !op.Has(dialect.AutomaticAllocationScope)
	})
}

// endsRegion reports whether only a terminator follows op, in a region of one block.
func endsRegion(op *ir.Operation) bool {
	next := op.Next()
	return next != nil && next == op.Block().Terminator() && op.ParentRegion().NumBlocks() == 1
}

func inlineScope(r *rewrite.Rewriter, op AllocaScopeOp) error {
	if !op.ParentOp().Has(dialect.AutomaticAllocationScope) || !endsRegion(op.Operation) {
		mayAllocate := false
		inspectScope(op, func(inner *ir.Operation) {
			_, known := dialect.EffectsOf(inner)
			mayAllocate = mayAllocate || allocatesOnStack(inner) || !known && !inner.Has(dialect.RecursiveMemoryEffects)
		})
		if mayAllocate {
			return r.NoMatch("its stack allocations would live longer")
		}
	}
	body := op.Region(0).Entry()
	end := body.Last()
	r.MergeBlock(body, ir.Before(op.Operation))
	if err := r.Replace(op.Operation, end.OperandRange().Slice()...); err != nil {
		return err
	}
	return r.Erase(end)
}

func hoistFromScope(r *rewrite.Rewriter, op AllocaScopeOp) error {
	outer := op.Operation
	for {
		parent := outer.ParentOp()
		if parent == nil || !endsRegion(outer) {
			return r.NoMatch("something runs between it and the end of the enclosing scope")
		}
		if parent.Has(dialect.AutomaticAllocationScope) {
			break
		}
		outer = parent
	}
	var hoisted []*ir.Operation
	inspectScope(op, func(inner *ir.Operation) {
		if allocatesOnStack(inner) && !slices.ContainsFunc(inner.OperandRange().Slice(), func(v *ir.Value) bool {
			return outer.Contains(v.Block().ParentOp())
		}) {
			hoisted = append(hoisted, inner)
		}
	})
	if outer == op.Operation || len(hoisted) == 0 {
		return r.NoMatch("no allocation can move out")
	}
	for _, inner := range hoisted {
		r.Move(inner, ir.Before(outer))
	}
	return r.Err()
}

func eraseIdleCopy(r *rewrite.Rewriter, op CopyOp) error {
	isEmpty := func(v *ir.Value) bool {
		t, ok := v.Type().(types.MemRefType)
		return ok && slices.Contains(t.Shape(), 0)
	}
	if from, to := op.Operand(0), op.Target(); from != to && !isEmpty(from) && !isEmpty(to) {
		return r.NoMatch("it may change its target")
	}
	return r.Erase(op.Operation)
}

// dimOfReshape loads the size right after the reshape, before it can be overwritten.
func dimOfReshape(r *rewrite.Rewriter, op DimOp) error {
	reshape, ok := rewrite.Producer[ReshapeOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no reshape")
	}
	index := op.Index()
	if index.Block() == reshape.Block() {
		ok = index.IsArgument() || index.DefiningOp().IsBefore(reshape.Operation)
	} else {
		ok = op.Block() == reshape.Block() || index.Region() != reshape.ParentRegion() && index.Region().Contains(reshape.ParentRegion())
	}
	if !ok {
		return r.NoMatch("the index may come after the reshape")
	}
	r.SetPoint(ir.After(reshape.Operation))
	size := Load(r.Builder, reshape.Shape(), []*ir.Value{index})
	if size.Type() != types.Index {
		size = arith.IndexCast(r.Builder, types.Index, size)
	}
	return r.Replace(op.Operation, size)
}
