package models

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// allocatingModel returns the models of the tensor ops whose result is a new buffer.
func allocatingModel(op *ir.Operation) *model {
	switch op.Name() {
	case "tensor.empty":
		return &model{Uninitialized: func(*ir.Value) bool { return true }, Rewrite: func(r *rewriter, op *ir.Operation) error {
			if !op.HasUses() {
				return r.Erase(op)
			}
			return r.Replace(op, r.NewTensor(op.Result(0)))
		}}
	case "tensor.from_elements":
		return &model{Rewrite: rewriteElements}
	case "tensor.generate":
		return &model{Rewrite: func(r *rewriter, op *ir.Operation) error { return r.Replace(op, generate(r, op)) }}
	case "tensor.splat":
		return &model{Rewrite: func(r *rewriter, op *ir.Operation) error {
			filled := linalg.Map(r.Builder, nil, r.NewTensor(op.Result(0)), func([]*ir.Value) { linalg.Yield(r.Builder, []*ir.Value{op.Operand(0)}) })
			return r.Replace(op, filled.Result(0))
		}}
	case "tensor.pad":
		return &model{BufferType: paddedType, Rewrite: typed(rewritePad)}
	case "tensor.concat":
		return &model{Rewrite: typed(rewriteConcat)}
	}
	return nil
}

// newBuffer builds the buffer of op's result.
func newBuffer(r *rewriter, op *ir.Operation) *ir.Value {
	fresh := r.NewTensor(op.Result(0))
	if r.Err() != nil {
		return fresh
	}
	t, err := r.BufferType(fresh)
	if err == nil && ir.Is[tensor.ConcatOp](op) {
		t, err = bufferization.MemRefOf(t, types.MemorySpaceOf(t), bufferization.IdentityLayout)
	}
	if err != nil {
		return r.Fail(err).Result(0)
	}
	return bufferops.ToBuffer(r.Builder, t, fresh)
}

func rewriteElements(r *rewriter, op *ir.Operation) error {
	buffer, shape := newBuffer(r, op), shapeOf(op.Result(0))
	var numbers []*ir.Value
	if len(shape) > 0 && op.NumOperands() > 0 {
		for n := range slices.Max(shape) {
			numbers = append(numbers, index(r, n))
		}
	}
	indices := make([]*ir.Value, len(shape))
	for i, v := range op.OperandRange().All() {
		for d, rest := len(shape)-1, int64(i); d >= 0; d, rest = d-1, rest/shape[d] {
			indices[d] = numbers[rest%shape[d]]
		}
		memref.Store(r.Builder, v, buffer, indices)
	}
	return r.ReplaceWithBuffers(op, buffer)
}

// generate builds a new tensor for op's result, filled by op's body.
func generate(r *rewriter, op *ir.Operation) *ir.Value {
	body := op.Region(0).Entry()
	return linalg.Map(r.Builder, nil, r.NewTensor(op.Result(0)), func([]*ir.Value) {
		indices, end := make([]*ir.Value, body.NumArguments()), body.Last()
		for i := range indices {
			indices[i] = linalg.Index(r.Builder, int64(i))
		}
		r.MergeBlock(body, r.Point(), indices...)
		linalg.Yield(r.Builder, end.OperandRange().Slice(), ir.WithLoc(end.Loc()))
		_ = r.Erase(end) // the builder keeps any error
	}).Result(0)
}

func paddedType(r *rewriter, v *ir.Value) (types.Shaped, error) {
	source, err := r.BufferType(v.DefiningOp().Operand(0))
	if err != nil {
		return nil, err
	}
	return bufferization.MemRefOf(v.Type(), types.MemorySpaceOf(source), bufferization.IdentityLayout)
}

func numbers(n int, value int64) []dialect.Mixed {
	return slices.Repeat([]dialect.Mixed{{Int: value}}, n)
}

func rewritePad(r *rewriter, op tensor.PadOp) error {
	low, high := op.Padding()
	for i, m := range low {
		if n, ok := m.Constant(); ok {
			low[i] = dialect.Mixed{Int: n}
		}
	}
	value := func(m dialect.Mixed) *ir.Value {
		if n, ok := m.Constant(); ok {
			return index(r, n)
		}
		return m.Value
	}
	// Upstream works the sizes out twice, and leaves these unused.
	sum := affine.MapOf(0, 3, affine.Symbol(0).Add(affine.Symbol(1)).Add(affine.Symbol(2)))
	for i, n := range shapeOf(op.Result(0)) {
		if n == types.Dynamic {
			size := tensor.Dim(r.Builder, op.SourceValue(), index(r, int64(i)))
			affineops.Apply(r.Builder, []*ir.Value{size, value(low[i]), value(high[i])}, sum)
		}
	}
	filled := generate(r, op.Operation)
	part := dialect.Slice{Offsets: low, Sizes: tensor.Sizes(r.Builder, op.SourceValue()), Strides: numbers(len(low), 1)}
	return r.Replace(op.Operation, tensor.InsertSlice(r.Builder, op.SourceValue(), filled, part))
}

func rewriteConcat(r *rewriter, op tensor.ConcatOp) error {
	buffer, along := newBuffer(r, op.Operation), op.Dim()
	if r.Err() != nil {
		return r.Err()
	}
	sizes := memref.Sizes(r.Builder, buffer)
	part := dialect.Slice{Offsets: numbers(len(sizes), 0), Sizes: sizes, Strides: numbers(len(sizes), 1)}
	sum := affine.MapOf(0, 2, affine.Symbol(0).Add(affine.Symbol(1)))
	for v := range op.Operands() {
		source := r.Buffer(v)
		if sizes[along] = (dialect.Mixed{Int: shapeOf(v)[along]}); sizes[along].Int == types.Dynamic {
			sizes[along] = dialect.Mixed{Value: dialect.OrFold(r.Builder, memref.Dim(r.Builder, source, index(r, along)))}
		}
		r.Copy(source, memref.SubView(r.Builder, buffer, part))
		part.Offsets[along] = affineops.Compose(r.Builder, sum, []dialect.Mixed{part.Offsets[along], sizes[along]})
	}
	return r.ReplaceWithBuffers(op.Operation, buffer)
}
