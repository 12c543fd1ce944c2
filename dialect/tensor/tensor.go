// Package tensor is the tensor dialect: making, reading and reshaping tensors,
// which are values that never change.
//
// The builders of slices, reshapes, pads and joins work out their result types.
// Pass [ir.WithResultTypes] for another, such as a slice of lower rank.
package tensor

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/internal/dialects/complexops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the tensor dialect.
var Dialect = &dialect.Dialect{
	Name: "tensor", GivesWay: true, Defs: defs,
	Needs: []*dialect.Dialect{affineops.Dialect, arith.Dialect, complexops.Dialect},
	Hooks: dialect.Hooks{
		dialect.Inlining(dialect.Inliner{}),
		dialect.Verify(verifyFromElements),
		dialect.Verify(verifyDynamicSizes(0)).For("tensor.empty", "tensor.generate"),
		dialect.Verify(verifyDynamicSizes(1)).For("tensor.splat"),
		dialect.Verify(verifyPad),
		dialect.VerifyRegions(verifyBody).For("tensor.generate", "tensor.pad"),
		dialect.Verify(verifyConcat),
		dialect.Verify(func(op ExtractOp) error { return shapes.VerifyIndices(op.Tensor(), op.IndicesRange()) }),
		dialect.Verify(func(op InsertOp) error { return shapes.VerifyIndices(op.Dest(), op.IndicesRange()) }),
		dialect.Verify(verifyExtractSlice),
		dialect.Verify(verifyInsertSlice).For("tensor.insert_slice", "tensor.parallel_insert_slice"),
		dialect.Verify(verifyGather),
		dialect.Verify(verifyScatter),
		dialect.Verify(verifyCast),
		dialect.Verify(verifyBitcast),
		dialect.Verify(verifyCollapseShape),
		dialect.Verify(verifyExpandShape),
		dialect.Verify(verifyReshape),

		patterns,
		dialect.Materialize(buildConstant),
		dialect.Fold(foldDim),
		dialect.Fold(foldRank),
		dialect.Fold(foldExtract),
		dialect.Fold(foldInsert),
		dialect.Fold(foldFromElements),
		dialect.Fold(foldSplat),
		dialect.Fold(foldPad),
		dialect.Fold(foldExtractSlice),
		dialect.Fold(foldInsertSlice),
		dialect.Fold(foldReshape),
		dialect.Fold(foldRegrouping[CollapseShapeOp, ExpandShapeOp]),
		dialect.Fold(foldRegrouping[ExpandShapeOp, CollapseShapeOp]),
		dialect.Fold(foldOfSplat).For("tensor.gather"),
		dialect.Fold(foldUnchanged).For("tensor.cast", "tensor.bitcast", "tensor.concat"),

		dialect.EntryTypes(func(op *ir.Operation, _ int) []types.Type { return bodyArguments(op) }).
			For("tensor.generate", "tensor.pad"),

		dialect.Implements[dialect.Speculation](DimOp{}),
		dialect.Implements[dialect.SizeQuery](DimOp{}),
		dialect.Model(func(op *ir.Operation) dialect.Speculation {
			return element{op.OperandRange()}
		}).For("tensor.extract"),
		dialect.Model(func(op *ir.Operation) dialect.Speculation { return element{op.OperandRange().From(1)} }).
			For("tensor.insert"),
		dialect.Implements[dialect.DestinationStyle](InsertOp{}, InsertSliceOp{}),
		dialect.Implements[dialect.ParallelUpdate](ParallelInsertSliceOp{}),
		dialect.Implements[dialect.SerialUpdate](ParallelInsertSliceOp{}),
		dialect.Implements[dialect.Sliced](ExtractSliceOp{}, InsertSliceOp{}, ParallelInsertSliceOp{}),
		dialect.Implements[dialect.Subset](ExtractSliceOp{}, InsertSliceOp{}, ParallelInsertSliceOp{}),
		dialect.Implements[dialect.SubsetInsertion](InsertSliceOp{}, ParallelInsertSliceOp{}),
		dialect.Implements[dialect.ShapeReification](EmptyOp{}, SplatOp{}, GenerateOp{}, PadOp{}, ConcatOp{},
			ExtractSliceOp{}, InsertSliceOp{}, CollapseShapeOp{}, ExpandShapeOp{}),
	},
}

func typeOf(v *ir.Value) types.TensorType { return v.Type().(types.TensorType) }

func bodyArguments(op *ir.Operation) []types.Type {
	if t, ok := op.Result(0).Type().(types.TensorType); ok {
		return slices.Repeat([]types.Type{types.Index}, t.Rank())
	}
	return nil
}

// Sizes returns the sizes of a ranked tensor, and builds a [Dim] for each dynamic
// one that does not fold.
func Sizes(b *ir.Builder, v *ir.Value) []dialect.Mixed {
	b.Helper()
	return shapes.Sizes[types.TensorType](b, v, "a ranked tensor", foldedDim)
}

func foldedDim(b *ir.Builder, v, index *ir.Value, options ...ir.BuildOption) *ir.Value {
	b.Helper()
	return dialect.OrFold(b, Dim(b, v, index, options...))
}
