package models

import (
	"slices"

	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func tensorModel(op *ir.Operation) *model {
	switch op.Name() {
	case "tensor.dim":
		return &model{Reads: never, Rewrite: func(r *rewriter, op *ir.Operation) error {
			return r.Replace(op, memref.Dim(r.Builder, r.Buffer(op.Operand(0)), op.Operand(1)))
		}}
	case "tensor.rank":
		return &model{Reads: never, Rewrite: func(r *rewriter, op *ir.Operation) error {
			return r.Replace(op, memref.Rank(r.Builder, r.Buffer(op.Operand(0))))
		}}
	case "tensor.extract":
		return &model{Rewrite: typed(func(r *rewriter, op tensor.ExtractOp) error {
			return r.Replace(op.Operation, memref.Load(r.Builder, r.Buffer(op.Tensor()), op.IndicesRange().Slice()))
		})}
	case "tensor.insert":
		return &model{Rewrite: typed(func(r *rewriter, op tensor.InsertOp) error {
			dest := r.Buffer(op.Dest())
			memref.Store(r.Builder, op.Scalar(), dest, op.IndicesRange().Slice())
			return r.ReplaceWithBuffers(op.Operation, dest)
		})}
	case "tensor.cast":
		return view(never, asResult, castType, func(r *rewriter, _ *ir.Operation, source *ir.Value, t types.Shaped) *ir.Value {
			return r.Cast(source, t)
		})
	case "tensor.extract_slice":
		part := func(_ *analysis, use *ir.OpOperand) []alias {
			return []alias{{Value: use.Owner().Result(0), Part: true}}
		}
		return view(never, part, extractedType, func(r *rewriter, op *ir.Operation, source *ir.Value, t types.Shaped) *ir.Value {
			return memref.SubView(r.Builder, source, tensor.ExtractSliceOp{Operation: op}.Slice(), ir.WithResultTypes(t))
		})
	case "tensor.expand_shape":
		return view(never, asResult, expandedType, func(r *rewriter, generic *ir.Operation, source *ir.Value, t types.Shaped) *ir.Value {
			op := tensor.ExpandShapeOp{Operation: generic}
			return memref.ExpandShape(r.Builder, source, op.Reassociation(), op.OutputSizes(), ir.WithResultTypes(t))
		})
	case "tensor.collapse_shape": // it reads, since it may have to copy
		return view(always, asResult, collapsedType, collapse)
	case "tensor.reshape":
		m := view(nil, asResult, contiguousLikeSource, reshape)
		m.Reads = func(_ *analysis, use *ir.OpOperand) bool { return use.Index() == 1 }
		m.Aliases = func(a *analysis, use *ir.OpOperand) []alias { return asResult(a, use)[:1-use.Index()] }
		return m
	case "tensor.insert_slice":
		return &model{Reads: insertionReads, Rewrite: rewriteInsertion}
	case "tensor.parallel_insert_slice":
		return &model{
			Reads:   func(_ *analysis, use *ir.OpOperand) bool { return use.Index() == 0 },
			Writes:  func(_ *analysis, use *ir.OpOperand) bool { return use.Index() == 1 },
			Aliases: noAliases,
			Rewrite: rewriteInsertion,
		}
	}
	return allocatingModel(op)
}

// view returns the model of an op whose result shows its first operand's buffer.
func view(
	reads func(*analysis, *ir.OpOperand) bool, aliases func(*analysis, *ir.OpOperand) []alias,
	typeOf func(op *ir.Operation, source types.Shaped) (types.Shaped, error),
	build func(r *rewriter, op *ir.Operation, source *ir.Value, t types.Shaped) *ir.Value,
) *model {
	bufferType := func(r *rewriter, v *ir.Value) (types.Shaped, error) {
		source, err := r.BufferType(v.DefiningOp().Operand(0))
		if err != nil {
			return nil, err
		}
		return typeOf(v.DefiningOp(), source)
	}
	return &model{Reads: reads, Aliases: aliases, BufferType: bufferType, Rewrite: func(r *rewriter, op *ir.Operation) error {
		source := r.Buffer(op.Operand(0))
		if r.Err() != nil {
			return r.Err()
		}
		t, err := typeOf(op, source.Type().(types.Shaped))
		if err != nil {
			return err
		}
		return r.ReplaceWithBuffers(op, build(r, op, source, t))
	}}
}

func shapeOf(v *ir.Value) []int64 { return v.Type().(types.Shaped).Shape() }

func castType(op *ir.Operation, source types.Shaped) (types.Shaped, error) {
	if ranked, ok := source.(types.MemRefType); ok && types.Is[types.TensorType](op.Result(0).Type()) {
		return types.NewMemRef(shapeOf(op.Result(0)), ranked.Elem(), ranked.Layout(), ranked.MemorySpace())
	}
	return bufferization.MemRefOf(op.Result(0).Type(), types.MemorySpaceOf(source), bufferization.DynamicLayout)
}

func sliceType(whole types.Shaped, part dialect.Slice, shape []int64) (types.Shaped, error) {
	t, err := memref.SubViewType(whole.(types.MemRefType), part)
	if err != nil {
		return nil, err
	}
	return memref.ReduceRank(t, shape)
}

func extractedType(op *ir.Operation, source types.Shaped) (types.Shaped, error) {
	return sliceType(source, tensor.ExtractSliceOp{Operation: op}.Slice(), shapeOf(op.Result(0)))
}

func expandedType(op *ir.Operation, source types.Shaped) (types.Shaped, error) {
	return memref.ExpandedType(source.(types.MemRefType), tensor.ExpandShapeOp{Operation: op}.Reassociation(), shapeOf(op.Result(0)))
}

func contiguousLikeSource(op *ir.Operation, source types.Shaped) (types.Shaped, error) {
	return bufferization.MemRefOf(op.Result(0).Type(), types.MemorySpaceOf(source), bufferization.IdentityLayout)
}

// surelyCollapses reports whether the dimensions of each group are known to lie
// one inside the other, with no gaps.
func surelyCollapses(t types.MemRefType, groups [][]int) bool {
	strides, _, ok := t.Strides()
	for _, group := range groups {
		outer := -1 // the last dimension so far that has several elements
		for k := 0; ok && t.Layout() != nil && k < len(group); k++ {
			if d := group[k]; t.Dim(d) != 1 {
				ok = (k == len(group)-1 || strides[d] != types.Dynamic) && (outer < 0 || strides[outer] == types.MulSizes(strides[d], t.Dim(d)))
				outer = d
			}
		}
	}
	_, err := memref.CollapsedType(t, groups)
	return ok && err == nil
}

func collapsedType(op *ir.Operation, source types.Shaped) (types.Shaped, error) {
	if groups := (tensor.CollapseShapeOp{Operation: op}).Reassociation(); surelyCollapses(source.(types.MemRefType), groups) {
		return memref.CollapsedType(source.(types.MemRefType), groups)
	}
	return contiguousLikeSource(op, source)
}

// contiguousCopy returns a copy of a tensor's buffer that has the identity layout.
func contiguousCopy(r *rewriter, v *ir.Value, buffer types.MemRefType) *ir.Value {
	return bufferops.ToBuffer(r.Builder, buffer.WithLayout(nil), r.CopyTensor(v, bufferization.Reason{Cause: bufferization.WrongLayout}))
}

func collapse(r *rewriter, op *ir.Operation, source *ir.Value, t types.Shaped) *ir.Value {
	groups := tensor.CollapseShapeOp{Operation: op}.Reassociation()
	if buffer := source.Type().(types.MemRefType); !surelyCollapses(buffer, groups) {
		source = contiguousCopy(r, op.Operand(0), buffer)
	}
	return memref.CollapseShape(r.Builder, source, groups, ir.WithResultTypes(t))
}

func reshape(r *rewriter, op *ir.Operation, source *ir.Value, t types.Shaped) *ir.Value {
	shape := r.Buffer(op.Operand(1))
	if buffer, ok := source.Type().(types.MemRefType); ok && buffer.Layout() != nil {
		source = contiguousCopy(r, op.Operand(0), buffer)
	}
	return memref.Reshape(r.Builder, t, source, shape)
}

// insertionReads: the destination matters unless all of it is replaced.
func insertionReads(_ *analysis, use *ir.OpOperand) bool {
	part := tensor.InsertSliceOp{Operation: use.Owner()}.Slice()
	return use.Index() == 0 || !slices.EqualFunc(part.Sizes, shapeOf(use.Get()), isNumber) ||
		slices.ContainsFunc(part.Offsets, func(m dialect.Mixed) bool { return !isNumber(m, 0) }) ||
		slices.ContainsFunc(part.Strides, func(m dialect.Mixed) bool { return !isNumber(m, 1) })
}

func rewriteInsertion(r *rewriter, op *ir.Operation) error {
	var source *ir.Value
	if op.NumResults() == 0 { // the ops on buffers go before the terminator that holds it
		r.SetPoint(ir.Before(op.ParentOp()))
		source = r.Buffer(op.Operand(0))
	}
	dest := r.Buffer(op.Operand(1))
	if r.Err() != nil {
		return r.Err()
	}
	sliced, _ := ir.Interface[dialect.Sliced](op)
	t, err := sliceType(dest.Type().(types.Shaped), sliced.Slice(), shapeOf(op.Operand(0)))
	if err != nil {
		return err
	}
	part := memref.SubView(r.Builder, dest, sliced.Slice(), ir.WithResultTypes(t))
	if source == nil {
		source = r.Buffer(op.Operand(0))
	}
	r.Copy(source, part)
	return r.ReplaceWithBuffers(op, []*ir.Value{dest}[:op.NumResults()]...)
}
