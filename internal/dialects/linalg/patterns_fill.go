package linalg

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

var fillPatterns = []rewrite.Pattern{
	rewrite.NewPattern("linalg.concat-of-fills", concatOfFills),
	rewrite.NewPattern("linalg.move-of-fill", moveOfFill).For("linalg.copy", "linalg.transpose"),
	rewrite.NewPattern("linalg.copy-over-fill", copyOverFill),
	rewrite.NewPattern("linalg.extract-of-fill", extractOfFill),
	rewrite.NewPattern("linalg.pack-of-fill", packOfFill),
	rewrite.NewPattern("linalg.pad-of-fill", padOfFill),
	rewrite.NewPattern("linalg.reshape-of-fill", reshapeOfFill).For("tensor.collapse_shape", "tensor.expand_shape"),
	rewrite.NewPattern("linalg.insert-pad-into-fill", insertPadIntoFill),
}

// filledWith returns the element that v is filled with, and the fill's destination.
// Both are nil unless v is the result of a fill that converts nothing.
func filledWith(v *ir.Value) (element, dest *ir.Value) {
	if fill, ok := rewrite.Producer[FillOp](v); ok && fill.Operand(0).Type() == elementType(v) {
		return fill.Operand(0), fill.Operand(1)
	}
	return nil, nil
}

// same reports whether a and b are one value, or equal constants.
func same(a, b *ir.Value) bool {
	if a == nil || b == nil {
		return false
	}
	constant := dialect.ConstantOf(a)
	return a == b || constant != nil && constant == dialect.ConstantOf(b)
}

// paddingOf returns the one element that op pads with, or nil.
func paddingOf(op tensor.PadOp) *ir.Value {
	body := op.RegionBody().Entry()
	if v := body.Last().Operand(0); v.Block() != body {
		return v
	}
	return nil
}

func replaceWithFill(r *rewrite.Rewriter, op *ir.Operation, element, dest *ir.Value) error {
	return replaceCasting(r, op, Fill(r.Builder, element, dest).ResultRange().Slice()...)
}

func concatOfFills(r *rewrite.Rewriter, op tensor.ConcatOp) error {
	first, _ := filledWith(op.Operand(0))
	var dests []*ir.Value
	for v := range op.Operands() {
		element, dest := filledWith(v)
		if !same(element, first) {
			return r.NoMatch("the inputs are not filled alike")
		}
		dests = append(dests, dest)
	}
	return replaceWithFill(r, op.Operation, first, tensor.Concat(r.Builder, int(op.Dim()), dests))
}

func moveOfFill(r *rewrite.Rewriter, op *ir.Operation) error {
	element, _ := filledWith(op.Operand(0))
	if element == nil || element.Type() != elementType(op.Operand(1)) {
		return r.NoMatch("the input is no fill with the output's element type")
	}
	return replaceWithFill(r, op, element, op.Operand(1))
}

func copyOverFill(r *rewrite.Rewriter, op CopyOp) error {
	fill, ok := rewrite.Producer[FillOp](op.Operand(1))
	if !ok {
		return r.NoMatch("the output is no fill")
	}
	return r.Modify(op.Operation, func() { op.SetOperand(1, fill.Operand(1)) })
}

func extractOfFill(r *rewrite.Rewriter, op tensor.ExtractOp) error {
	if element, _ := filledWith(op.Tensor()); element != nil {
		return r.Replace(op.Operation, element)
	}
	return r.NoMatch("the tensor is no fill")
}

func packOfFill(r *rewrite.Rewriter, op PackOp) error {
	element, _ := filledWith(op.Operand(0))
	if element == nil || op.PaddingValue() != nil && !same(element, op.PaddingValue()) || !op.Dest().HasOneUse() {
		return r.NoMatch("the source is not filled with the padding, or the destination is shared")
	}
	return replaceWithFill(r, op.Operation, element, op.Dest())
}

func padOfFill(r *rewrite.Rewriter, op tensor.PadOp) error {
	element, _ := filledWith(op.Operand(0))
	if !same(element, paddingOf(op)) {
		return r.NoMatch("the source is not filled with the padding")
	}
	return replaceWithFill(r, op.Operation, element, tensor.EmptyOf(r.Builder, op.ReifyShapes(r.Builder)[0], element.Type()))
}

func reshapeOfFill(r *rewrite.Rewriter, op *ir.Operation) error {
	fill, ok := rewrite.Producer[FillOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no fill")
	}
	operands := op.OperandRange().Slice()
	operands[0] = fill.Operand(1)
	return replaceWithFill(r, op, fill.Operand(0), r.Remake(op, operands, op.ResultRange().Types()).Result(0))
}

// disjoint reports whether two slices are known to share no element.
func disjoint(a, b dialect.Slice) bool {
	span := func(s dialect.Slice, i int) (first, last int64, ok bool) {
		offset, size, stride := s.Offsets[i], s.Sizes[i], s.Strides[i]
		ok = offset.Value == nil && size.Value == nil && stride.Value == nil && stride.Int > 0
		return offset.Int, offset.Int + (size.Int-1)*stride.Int, ok
	}
	for i := range a.Offsets {
		firstA, lastA, okA := span(a, i)
		if firstB, lastB, okB := span(b, i); okA && okB && (lastA < firstB || lastB < firstA) {
			return true
		}
	}
	return false
}

// maxInsertions bounds the search for the fill under a chain of insertions.
const maxInsertions = 256

// insertPadIntoFill leaves out padding that the destination has already.
func insertPadIntoFill(r *rewrite.Rewriter, op tensor.InsertSliceOp) error {
	pad, ok := rewrite.Producer[tensor.PadOp](op.Operand(0))
	if !ok || rank(op.Operand(0)) != rank(op.Dest()) {
		return r.NoMatch("the source is no pad of the destination's rank")
	}
	part, under := op.Slice(), op.Dest()
	for range maxInsertions {
		before, ok := rewrite.Producer[tensor.InsertSliceOp](under)
		if !ok || !disjoint(part, before.Slice()) {
			break
		}
		under = before.Dest()
	}
	strided := slices.ContainsFunc(part.Strides, func(m dialect.Mixed) bool { return m != dialect.Mixed{Int: 1} })
	if element, _ := filledWith(under); strided || !same(element, paddingOf(pad)) {
		return r.NoMatch("the slice has gaps, or is not filled with the padding")
	}
	low, _ := pad.Padding()
	sum := affine.MapOf(2, 0, affine.Dim(0).Add(affine.Dim(1)))
	for i := range low {
		part.Offsets[i] = affineops.Compose(r.Builder, sum, []dialect.Mixed{low[i], part.Offsets[i]})
	}
	part.Sizes = tensor.Sizes(r.Builder, pad.Operand(0))
	return r.Replace(op.Operation, tensor.InsertSlice(r.Builder, pad.Operand(0), op.Dest(), part))
}
