package bufferops

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func reifyLike(b *ir.Builder, v *ir.Value) [][]dialect.Mixed {
	if !types.Is[types.TensorType](v.Type()) {
		return nil
	}
	return [][]dialect.Mixed{tensor.Sizes(b, v)}
}

// ReifyShapes implements [dialect.ShapeReification].
func (o AllocTensorOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	if o.Copy() != nil {
		return reifyLike(b, o.Copy())
	}
	return [][]dialect.Mixed{dialect.JoinMixed(shapes.Of(o.Result(0)).Shape(), o.DynamicSizesRange())}
}

// ReifyShapes implements [dialect.ShapeReification].
func (o MaterializeInDestinationOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	return reifyLike(b, o.Dest())
}

// Destinations implements [dialect.DestinationStyle].
func (o MaterializeInDestinationOp) Destinations() ir.Range { return o.OperandGroup(1) }

// Effects implements [dialect.MemoryEffects].
func (o MaterializeInDestinationOp) Effects() []dialect.Effect {
	if types.IsMemRef(o.Dest().Type()) {
		return []dialect.Effect{{Kind: dialect.Write, Value: o.Dest()}}
	}
	return nil
}

// Subset implements [dialect.Subset]. The part is all of the destination, which is
// a slice only if that is a tensor of static shape.
func (o MaterializeInDestinationOp) Subset() (whole *ir.OpOperand, part dialect.Slice, ok bool) {
	t, ok := o.Dest().Type().(types.TensorType)
	if !ok || !t.HasStaticShape() {
		return o.OpOperand(1), part, false
	}
	for _, n := range t.Shape() {
		part.Offsets = append(part.Offsets, dialect.Mixed{})
		part.Sizes = append(part.Sizes, dialect.Mixed{Int: n})
		part.Strides = append(part.Strides, dialect.Mixed{Int: 1})
	}
	return o.OpOperand(1), part, true
}

// Inserted implements [dialect.SubsetInsertion].
func (o MaterializeInDestinationOp) Inserted() *ir.OpOperand { return o.OpOperand(0) }
