// Package vector is the vector dialect: moving, reducing and masking the
// elements of vectors, and carrying them to and from memory.
package vector

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the vector dialect.
var Dialect = &dialect.Dialect{
	Name: "vector", GivesWay: true, Defs: defs, Needs: []*dialect.Dialect{arith.Dialect, ub.Dialect},
	Hooks: dialect.Hooks{
		dialect.Inlining(dialect.Inliner{AllowBody: func(_, _ *ir.Region, _ ir.Range) bool { return false }}),
		dialect.Syntax(parseContract, printContract),
		dialect.Syntax(parseOuterProduct, printOuterProduct),
		dialect.Syntax(parseTransferRead, printTransferRead),
		dialect.Syntax(parseTransferWrite, printTransferWrite),
		dialect.Syntax(parseMask, printMask),

		dialect.Infer(inferExtract),
		dialect.CompatibleResults(isScalarOrItsVector).For("vector.extract"),
		dialect.Infer(inferExtractSlice),
		dialect.Infer(inferShuffle),
		dialect.Infer(inferTranspose),
		dialect.Infer(inferOuterProduct),
		dialect.Infer(inferTransferWrite),

		dialect.Verify(verifyBitcast),
		dialect.Verify(verifyBroadcast),
		dialect.Verify(verifyShapeCast),
		dialect.Verify(verifyInsert),
		dialect.Verify(verifyInsertSlice),
		dialect.Verify(func(op ScalableExtractOp) error {
			return verifyRun(op.Pos(), op.ResultValue(), op.Operand(0))
		}),
		dialect.Verify(func(op ScalableInsertOp) error { return verifyRun(op.Pos(), op.ValueToStore(), op.Dest()) }),
		dialect.Verify(verifyToElements),
		dialect.Verify(verifyListed).For("vector.from_elements", "vector.to_elements"),
		dialect.Verify(verifyPrint),
		dialect.Verify(verifyContract),
		dialect.Verify(verifyOuterProduct),
		dialect.Verify(func(op ReductionOp) error { return op.Kind().accepts(op.Dest().Type()) }),
		dialect.Verify(verifyMultiReduction),
		dialect.Verify(verifyScan),
		dialect.Verify(verifyConstantMask),
		dialect.Verify(verifyCreateMask),
		dialect.VerifyRegions(verifyMask),
		dialect.Verify(func(op LoadOp) error {
			return verifyContiguous(op.Base(), op.IndicesRange(), op.ResultValue())
		}),
		dialect.Verify(func(op StoreOp) error {
			return verifyContiguous(op.Base(), op.IndicesRange(), op.ValueToStore())
		}),
		dialect.Verify(verifyLanes).For(
			"vector.maskedload", "vector.maskedstore", "vector.expandload", "vector.compressstore", "vector.gather"),
		dialect.Verify(verifyScatter),
		dialect.Verify(verifyTransferRead),
		dialect.Verify(verifyTransferWrite),
		dialect.Verify(verifyTypeCast),

		rewrite.Canonical(slices.Concat(maskPatterns, elementPatterns, reducePatterns, transferPatterns)...),
		dialect.Materialize(arith.BuildConstant),
		dialect.Fold(foldBitcast),
		dialect.Fold(foldBroadcast),
		dialect.Fold(foldShapeCast),
		dialect.Fold(foldTranspose),
		dialect.Fold(foldShuffle),
		dialect.Fold(foldFromElements),
		dialect.Fold(foldToElements),
		dialect.Fold(foldExtract),
		dialect.Fold(foldInsert),
		dialect.Fold(foldExtractSlice),
		dialect.Fold(foldInsertSlice),
		dialect.Fold(foldConstantMask),
		dialect.Fold(foldTransferRead),
		dialect.Fold(foldTransferWrite),
		dialect.Fold(foldMemRefCasts).For("vector.load", "vector.store", "vector.maskedload", "vector.maskedstore"),

		dialect.Implements[Maskable](ContractOp{}, OuterProductOp{}, ReductionOp{}, MultiReductionOp{}, GatherOp{},
			TransferReadOp{}, TransferWriteOp{}),
		dialect.Implements[dialect.MemoryEffects](TransferReadOp{}, TransferWriteOp{}),
		dialect.Implements[dialect.Speculation](TransferReadOp{}, TransferWriteOp{}),
		dialect.Implements[dialect.DestinationStyle](TransferReadOp{}, TransferWriteOp{}),
		dialect.Implements[dialect.Subset](TransferReadOp{}, TransferWriteOp{}),
		dialect.Implements[dialect.SubsetInsertion](TransferWriteOp{}),
		dialect.Implements[dialect.ViewLike](TypeCastOp{}),
	},
}

// Poison is the position, or the entry of a shuffle's mask, that selects no element.
const Poison = -1

// Extract builds the extraction of the element, or of the inner vector, at a position.
//
//	%0 = vector.extract %source[%dynamic_position, 1] : i32 from vector<3x2xi32>
func Extract(b *ir.Builder, source *ir.Value, position []dialect.Mixed, options ...ir.BuildOption) *ir.Value {
	return positioned(b, b.Start(ExtractOp{}.OpName()), position, options, source)
}

// Insert builds dest with value in place of the element, or of the inner vector, at a
// position.
//
//	%0 = vector.insert %valueToStore, %dest [1] : i32 into vector<2xi32>
func Insert(b *ir.Builder, value, dest *ir.Value, position []dialect.Mixed, options ...ir.BuildOption) *ir.Value {
	return positioned(b, b.Start(InsertOp{}.OpName()), position, options, value, dest)
}

func positioned(b *ir.Builder, s *ir.OperationState, position []dialect.Mixed, options []ir.BuildOption, operands ...*ir.Value) *ir.Value {
	static, dynamic := dialect.SplitMixed(position)
	for _, v := range operands {
		s.AddOperandGroup(v)
	}
	s.AddOperandGroup(dynamic...)
	dialect.Put(s, 0, static)
	s.InferResultTypes = true
	return b.Finish(s, options...).Result(0)
}

// Position returns the indices of the outer dimensions.
func (o ExtractOp) Position() []dialect.Mixed {
	return dialect.JoinMixed(o.StaticPosition(), o.DynamicPositionRange())
}

// Position returns the indices of the outer dimensions.
func (o InsertOp) Position() []dialect.Mixed {
	return dialect.JoinMixed(o.StaticPosition(), o.DynamicPositionRange())
}

// A dim is one dimension of a vector.
type dim struct {
	size     int64
	scalable bool
}

var unit = dim{size: 1}

// dimsOf returns the dimensions of a vector, and none for a scalar.
func dimsOf(v *ir.Value) []dim {
	t, ok := v.Type().(types.VectorType)
	if !ok {
		return nil
	}
	dims := make([]dim, t.Rank())
	for i := range dims {
		dims[i] = dim{t.Dim(i), t.IsScalableDim(i)}
	}
	return dims
}

func vectorOf(dims []dim, elem types.Type) (types.VectorType, error) {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, d := range dims {
		shape[i], scalable[i] = d.size, d.scalable
	}
	return types.NewVector(shape, elem, scalable...)
}

// vectorOrScalar is like vectorOf, and gives elem itself for no dimensions.
func vectorOrScalar(dims []dim, elem types.Type) (types.Type, error) {
	if len(dims) == 0 {
		return elem, nil
	}
	return vectorOf(dims, elem)
}

func typeOf(v *ir.Value) types.VectorType { return v.Type().(types.VectorType) }

func elemOf(v *ir.Value) types.Type { return types.ElemOrSelf(v.Type()) }

func isVector(v *ir.Value) bool { return types.Is[types.VectorType](v.Type()) }

func one(t types.Type, err error) ([]types.Type, error) { return []types.Type{t}, err }

// bitsOf returns the size of an element. An index counts as 64 bits.
func bitsOf(elem types.Type) int64 {
	if n := types.Width(elem); n > 0 || types.IsInteger(elem) {
		return int64(n)
	}
	return 64
}
