// Package memref is the memref dialect: buffers, and views of them.
//
// The builders of views work out their result types, by functions such as
// [SubViewType] that passes can call too. Pass [ir.WithResultTypes] for another.
package memref

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the memref dialect.
var Dialect = &dialect.Dialect{
	Name: "memref", GivesWay: true, Defs: defs, Needs: []*dialect.Dialect{arith.Dialect},
	Hooks: dialect.Hooks{
		dialect.Inlining(dialect.Inliner{}),
		dialect.Syntax(parseAllocaScope, printAllocaScope),
		dialect.Syntax(parseGenericAtomicRMW, printGenericAtomicRMW),
		dialect.Syntax(parsePrefetch, printPrefetch),
		dialect.Syntax(parseDMAStart, printDMAStart),
		dialect.Syntax(parseTranspose, printTranspose),
		dialect.Directive("Contents", parseContents, printContents),

		dialect.Verify(verifyAllocation).For("memref.alloc", "memref.alloca"),
		dialect.Verify(verifyAlloca),
		dialect.Verify(verifyRealloc),
		dialect.Verify(verifyGlobal),
		dialect.VerifySymbolUses(verifyGetGlobal),
		dialect.Verify(verifyAccess(0)).For("memref.load", "memref.prefetch", "memref.dma_wait",
			"memref.generic_atomic_rmw"),
		dialect.Verify(verifyAccess(1)).For("memref.store", "memref.atomic_rmw"),
		dialect.Verify(verifyAtomicRMW),
		dialect.VerifyRegions(verifyGenericAtomicRMW),
		dialect.Verify(verifyDMAStart),
		dialect.Verify(verifyDistinctObjects),
		dialect.Verify(verifyCast),
		dialect.Verify(verifyMemorySpaceCast),
		dialect.Verify(verifyReinterpretCast),
		dialect.Verify(verifySubView),
		dialect.Verify(verifyCollapseShape),
		dialect.Verify(verifyExpandShape),
		dialect.Verify(verifyReshape),
		dialect.Verify(verifyTranspose),
		dialect.Verify(verifyView),

		dialect.Infer(inferMetadata),
		dialect.Infer(func(op DistinctObjectsAdaptor) ([]types.Type, error) { return op.OperandRange().Types(), nil }),
		dialect.EntryTypes(func(op GenericAtomicRMWOp, _ int) []types.Type { return op.ResultRange().Types() }),

		dialect.Model(func(op *ir.Operation) dialect.ViewLike { return firstOperand{op} }).For(
			"memref.assume_alignment", "memref.cast", "memref.collapse_shape", "memref.expand_shape",
			"memref.extract_strided_metadata",
			"memref.memory_space_cast", "memref.reinterpret_cast", "memref.reshape", "memref.subview",
			"memref.transpose", "memref.view"),
		dialect.Implements[dialect.Sliced](SubViewOp{}, ReinterpretCastOp{}),
		dialect.Implements[dialect.ShapeReification](AssumeAlignmentOp{}, ExpandShapeOp{}),
		dialect.Implements[dialect.RegionBranch](AllocaScopeOp{}),
		dialect.Implements[dialect.PartlyConstant](ExtractStridedMetadataOp{}),
		dialect.Implements[dialect.Speculation](DimOp{}),
		dialect.Implements[dialect.SizeQuery](DimOp{}),
		dialect.Implements[dialect.Promotable](AllocOp{}),
		dialect.Implements[dialect.ConstantMemory](GetGlobalOp{}),
		dialect.Model(func(op *ir.Operation) dialect.Sized { return sizedBy{op, 0} }).For("memref.alloc"),
		dialect.Model(func(op *ir.Operation) dialect.Sized { return sizedBy{op, 2} }).For("memref.view",
			"memref.subview"),
		dialect.Implements[dialect.MemoryEffects](DMAStartOp{}, DMAWaitOp{}),

		dialect.Materialize(arith.BuildConstant),
		dialect.Fold(foldAccess).For("memref.atomic_rmw", "memref.dealloc", "memref.dma_start", "memref.dma_wait",
			"memref.load", "memref.prefetch"),
		dialect.Fold(foldStore),
		dialect.Fold(foldCopy),
		dialect.Fold(foldMetadata),
		dialect.Fold(foldDim),
		dialect.Fold(foldRank),
		dialect.Fold(foldAssumeAlignment),
		dialect.Fold(foldCast),
		dialect.Fold(foldMemorySpaceCast),
		dialect.Fold(foldReinterpretCast),
		dialect.Fold(foldSubView),
		dialect.Fold(foldCollapseShape),
		dialect.Fold(foldExpandShape),
		dialect.Fold(foldTranspose),
		dialect.Fold(foldView),
		patterns,
	},
}

func inferMetadata(op ExtractStridedMetadataAdaptor) ([]types.Type, error) {
	t := typeOf(op.Operand(0))
	results := slices.Repeat([]types.Type{types.Index}, 2+2*t.Rank())
	results[0] = types.MemRef(nil, t.Elem()).WithMemorySpace(t.MemorySpace())
	return results, nil
}

func typeOf(v *ir.Value) types.MemRefType { return v.Type().(types.MemRefType) }

// Sizes returns the sizes of a ranked memref, and builds a [Dim] for each dynamic one.
func Sizes(b *ir.Builder, v *ir.Value) []dialect.Mixed {
	b.Helper()
	return shapes.Sizes[types.MemRefType](b, v, "a ranked memref", Dim)
}
