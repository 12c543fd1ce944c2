package tensor

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// IsSpeculatable implements [dialect.Speculation].
func (o DimOp) IsSpeculatable() bool { return shapes.IsDimInRange(o.Operand(0), o.Index()) }

// Destinations implements [dialect.DestinationStyle].
func (o InsertOp) Destinations() ir.Range { return o.OperandGroup(1) }

// Destinations implements [dialect.DestinationStyle].
func (o InsertSliceOp) Destinations() ir.Range { return o.OperandGroup(1) }

// BuildSerial implements [dialect.SerialUpdate].
func (o ParallelInsertSliceOp) BuildSerial(b *ir.Builder, dest *ir.Value) *ir.Value {
	return InsertSlice(b, o.SourceValue(), dest, o.Slice(), ir.WithLoc(o.Loc()))
}

// UpdatedDestinations implements [dialect.ParallelUpdate].
func (o ParallelInsertSliceOp) UpdatedDestinations() ir.Range { return o.OperandGroup(1) }

// Slice implements [dialect.Sliced].
func (o ExtractSliceOp) Slice() dialect.Slice { return shapes.SliceOf(o.Operation, 1) }

// Slice implements [dialect.Sliced].
func (o InsertSliceOp) Slice() dialect.Slice { return shapes.SliceOf(o.Operation, 2) }

// Slice implements [dialect.Sliced].
func (o ParallelInsertSliceOp) Slice() dialect.Slice { return shapes.SliceOf(o.Operation, 2) }

// Subset implements [dialect.Subset].
func (o ExtractSliceOp) Subset() (*ir.OpOperand, dialect.Slice, bool) {
	return o.OpOperand(0), o.Slice(), true
}

// Subset implements [dialect.Subset].
func (o InsertSliceOp) Subset() (*ir.OpOperand, dialect.Slice, bool) {
	return o.OpOperand(1), o.Slice(), true
}

// Subset implements [dialect.Subset].
func (o ParallelInsertSliceOp) Subset() (*ir.OpOperand, dialect.Slice, bool) {
	return o.OpOperand(1), o.Slice(), true
}

// Inserted implements [dialect.SubsetInsertion].
func (o InsertSliceOp) Inserted() *ir.OpOperand { return o.OpOperand(0) }

// Inserted implements [dialect.SubsetInsertion].
func (o ParallelInsertSliceOp) Inserted() *ir.OpOperand { return o.OpOperand(0) }

// droppedDims matches from the back, so that a choice drops the earlier dimensions.
func droppedDims(sizes []int64, part types.TensorType) []bool {
	dropped, kept := make([]bool, len(sizes)), part.Shape()
	for i := len(sizes) - 1; i >= 0; i-- {
		if n := len(kept) - 1; n >= 0 && kept[n] == sizes[i] {
			kept = kept[:n]
		} else {
			dropped[i] = true
		}
	}
	return dropped
}

// DroppedDims tells, for each dimension of the source, whether the result lacks it.
func (o ExtractSliceOp) DroppedDims() []bool {
	return droppedDims(o.StaticSizes(), typeOf(o.Result(0)))
}

// DroppedDims tells, for each dimension of the destination, whether the source lacks it.
func (o InsertSliceOp) DroppedDims() []bool {
	return droppedDims(o.StaticSizes(), typeOf(o.Operand(0)))
}

// DroppedDims tells, for each dimension of the destination, whether the source lacks it.
func (o ParallelInsertSliceOp) DroppedDims() []bool {
	return droppedDims(o.StaticSizes(), typeOf(o.Operand(0)))
}

// Padding returns how much is added before and after each dimension.
func (o PadOp) Padding() (low, high []dialect.Mixed) {
	return dialect.JoinMixed(o.StaticLow(), o.LowRange()), dialect.JoinMixed(o.StaticHigh(), o.HighRange())
}

// OutputSizes returns the sizes of the result.
func (o ExpandShapeOp) OutputSizes() []dialect.Mixed {
	return dialect.JoinMixed(o.StaticOutputShape(), o.OutputShapeRange())
}

// An element is a tensor and the indices into it, which become an address.
type element struct{ operands ir.Range }

func (e element) IsSpeculatable() bool {
	t := shapes.Of(e.operands.First())
	uncast := t
	if cast, ok := ir.As[CastOp](e.operands.First().DefiningOp()); ok && shapes.Of(cast.Operand(0)).HasRank() {
		uncast = shapes.Of(cast.Operand(0))
	}
	for d, v := range e.operands.From(1).All() {
		if i, ok := (dialect.Mixed{Value: v}).Constant(); !ok || i < 0 || i >= max(t.Dim(d), uncast.Dim(d)) {
			return false
		}
	}
	return true
}

// Queried implements [dialect.SizeQuery].
func (o DimOp) Queried() (shaped, dim *ir.Value) { return o.Operand(0), o.Operand(1) }
