package tensor

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var patterns = rewrite.Canonical(slices.Concat(castPatterns, slicePatterns, reshapePatterns, padPatterns, []rewrite.Pattern{
	rewrite.NewPattern("tensor.dim-of-destination", dimOfDestination),
	rewrite.NewPattern("tensor.dim-of-reshape", dimOfReshape),
	rewrite.NewPattern("tensor.dim-of-empty", dimOfEmpty),
	rewrite.NewPattern("tensor.constant-sizes", fixSizes).For("tensor.empty", "tensor.generate"),
	rewrite.NewPattern("tensor.extract-of-generate", extractOfGenerate),
	rewrite.NewPattern("tensor.extract-of-index-cast", extractOfIndexCast),
	rewrite.NewPattern("tensor.concat-of-one", concatOfOne),
	rewrite.NewPattern("tensor.refine-concat-inputs", refineConcatInputs),
	rewrite.NewPattern("tensor.refine-concat-result", refineConcatResult),
})...)

func dimOfDestination(r *rewrite.Rewriter, op DimOp) error {
	if maker := op.Operand(0).DefiningOp(); maker != nil {
		for _, tie := range ties(maker) {
			if tie.result == op.Operand(0) && tie.dest.Get() != tie.result {
				return r.Modify(op.Operation, func() { op.SetSourceValue(tie.dest.Get()) })
			}
		}
	}
	return r.NoMatch("the source is not computed into a destination")
}

// A tie is a destination, and the result that it becomes.
type tie struct {
	dest   *ir.OpOperand
	result *ir.Value
}

func ties(op *ir.Operation) (list []tie) {
	style, ok := ir.Interface[dialect.DestinationStyle](op)
	if !ok {
		return nil
	}
	all, next := style.Destinations(), 0
	for v := range op.Results() {
		if !types.IsTensor(v.Type()) {
			continue
		}
		for !types.IsTensor(all.At(next).Type()) {
			next++
		}
		list, next = append(list, tie{all.Use(next), v}), next+1
	}
	return list
}

func dimOfReshape(r *rewrite.Rewriter, op DimOp) error {
	reshape, ok := rewrite.Producer[ReshapeOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no reshape")
	}
	size := Extract(r.Builder, reshape.Shape(), []*ir.Value{op.Index()})
	if size.Type() != types.Index {
		size = arith.IndexCast(r.Builder, types.Index, size)
	}
	return r.Replace(op.Operation, size)
}

func dimOfEmpty(r *rewrite.Rewriter, op DimOp) error {
	if empty, ok := rewrite.Producer[EmptyOp](op.Operand(0)); ok {
		sizes := empty.ReifyShapes(r.Builder)[0]
		if i, ok := rewrite.ConstantInt(op.Index()); ok && i >= 0 && i < int64(len(sizes)) && sizes[i].Value != nil {
			return r.Replace(op.Operation, sizes[i].Value)
		}
	}
	return r.NoMatch("it is no dynamic size of an empty tensor")
}

// fixConstants turns the constants of list that are at least least into numbers.
func fixConstants(list []dialect.Mixed, least int64) (changed bool) {
	for i, m := range list {
		if n, ok := m.Constant(); ok && m.Value != nil && n >= least {
			list[i], changed = dialect.Mixed{Int: n}, true
		}
	}
	return changed
}

func fixSizes(r *rewrite.Rewriter, op *ir.Operation) error {
	sizes := listedSizes(op, op.OperandRange())[0]
	if !fixConstants(sizes, 0) {
		return r.NoMatch("no size is a constant op")
	}
	shape, dynamic := dialect.SplitMixed(sizes)
	t := withShape(typeOf(op.Result(0)), shape)
	if ir.Is[EmptyOp](op) {
		return replaceCasting(r, op, Empty(r.Builder, t, dynamic))
	}
	return replaceCasting(r, op, r.Remake(op, dynamic, []types.Type{t}).Result(0))
}

func withShape(t types.TensorType, shape []int64) types.TensorType {
	return t.WithShape(shape).(types.TensorType)
}

func extractOfGenerate(r *rewrite.Rewriter, op ExtractOp) error {
	made, ok := rewrite.Producer[GenerateOp](op.Tensor())
	if !ok || made.Contains(op.Operation) || !dialect.IsRemovable(made.Operation) {
		return r.NoMatch("the tensor is not generated without effects")
	}
	var m ir.Mapping
	body := made.Body().Entry()
	for i, index := range op.IndicesRange().All() {
		m.SetValue(body.Argument(i), index)
	}
	for inner := body.First(); inner != body.Last(); inner = inner.Next() {
		r.Clone(inner, &m)
	}
	return r.Replace(op.Operation, m.Value(body.Last().Operand(0)))
}

func extractOfIndexCast(r *rewrite.Rewriter, op ExtractOp) error {
	cast, ok := rewrite.Producer[arith.IndexCastOp](op.Tensor())
	if !ok {
		return r.NoMatch("the tensor is no index_cast")
	}
	return r.Replace(op.Operation, arith.IndexCast(r.Builder, op.Result(0).Type(), Extract(r.Builder, cast.Operand(0), op.IndicesRange().Slice())))
}

func concatOfOne(r *rewrite.Rewriter, op ConcatOp) error {
	if op.NumOperands() != 1 {
		return r.NoMatch("it has several inputs")
	}
	return replaceCasting(r, op.Operation, op.Operand(0))
}

func refineConcatInputs(r *rewrite.Rewriter, op ConcatOp) error {
	dim, inputs, changed := int(op.Dim()), op.OperandRange().Slice(), false
	joined, err := ConcatType(dim, op.OperandRange().Types())
	if err != nil {
		return r.NoMatch("the inputs disagree")
	}
	shape := slices.Clone(joined.Shape())
	for i, v := range inputs {
		shape[dim] = typeOf(v).Dim(dim)
		if t := withShape(joined, shape); !Refines(v.Type(), t) {
			inputs[i], changed = Cast(r.Builder, t, v), true
		}
	}
	if !changed {
		return r.NoMatch("each input has all the sizes that the others have")
	}
	return r.Modify(op.Operation, func() { op.SetInputs(inputs...) })
}

func refineConcatResult(r *rewrite.Rewriter, op ConcatOp) error {
	t := typeOf(op.Result(0))
	joined, err := ConcatType(int(op.Dim()), op.OperandRange().Types())
	if err != nil || Refines(t, joined) {
		return r.NoMatch("the result has all the sizes that the inputs give")
	}
	return replaceCasting(r, op.Operation, Concat(r.Builder, int(op.Dim()), op.OperandRange().Slice()))
}
