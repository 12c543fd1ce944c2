package vector

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func verifyIndices(base *ir.Value, indices ir.Range) error {
	if rank := base.Type().(types.Shaped).Rank(); indices.Len() != rank {
		return fmt.Errorf("expected %d indices for %v, found %d", rank, base.Type(), indices.Len())
	}
	return nil
}

func verifyContiguous(base *ir.Value, indices ir.Range, value *ir.Value) error {
	memory, t := base.Type().(types.MemRefType), typeOf(value)
	strides, _, strided := memory.Strides()
	if (t.IsScalable() || t.NumElements() != 1) && (!strided || len(strides) > 0 && strides[len(strides)-1] != 1) {
		return fmt.Errorf("expected a memref whose last stride is 1, found %v", memory)
	}
	switch whole := types.Is[types.VectorType](memory.Elem()); {
	case whole && memory.Elem() != t || !whole && memory.Elem() != t.Elem():
		return fmt.Errorf("cannot move %v in or out of a memref of %v", t, memory.Elem())
	case memory.Rank() < t.Rank():
		return fmt.Errorf("expected a memref of rank %d or more, found %v", t.Rank(), memory)
	}
	return verifyIndices(base, indices)
}

// verifyIndexed checks an op whose operands start with a base and its indices.
func verifyIndexed(op *ir.Operation) error { return verifyIndices(op.Operand(0), op.OperandGroup(1)) }

func verifyMasked(op *ir.Operation) error {
	return verifyLanes(op, typeOf(op.OperandGroup(3).First()).Rank())
}

func verifyPacked(op *ir.Operation) error { return verifyLanes(op, 0) }

// verifyLanes checks that the mask and the vector after the indices agree, in
// all of their dimensions or, for a rank of zero, in the first.
func verifyLanes(op *ir.Operation, rank int) error {
	mask, value := typeOf(op.OperandGroup(2).First()), typeOf(op.OperandGroup(3).First())
	if mask.Dim(0) != value.Dim(0) || rank > 0 && !slices.Equal(mask.Shape(), value.Shape()) {
		return fmt.Errorf("expected a mask in the shape of %v, found %v", value, mask)
	}
	return verifyIndexed(op)
}

// ViewSource implements [dialect.ViewLike].
func (o TypeCastOp) ViewSource() *ir.Value { return o.MemRef() }

// flattened returns the dimensions and the scalars of a memref and of its vectors.
func flattened(t types.MemRefType) ([]int64, types.Type) {
	if v, ok := t.Elem().(types.VectorType); ok {
		return append(t.Shape(), v.Shape()...), v.Elem()
	}
	return t.Shape(), t.Elem()
}

func verifyTypeCast(op TypeCastOp) error {
	from, to := op.MemRef().Type().(types.MemRefType), op.ResultValue().Type().(types.MemRefType)
	strides, offset, strided := from.Strides()
	dense, _, _ := from.WithLayout(nil).Strides()
	fromShape, fromElem := flattened(from)
	toShape, toElem := flattened(to)
	switch {
	case !strided || offset != 0 || !slices.Equal(strides, dense) || to.Layout() != nil:
		return fmt.Errorf("expected memrefs with the identity layout, found %v and %v", from, to)
	case from.MemorySpace() != to.MemorySpace():
		return fmt.Errorf("expected one memory space, found %v and %v", from, to)
	case fromElem != toElem || !slices.Equal(fromShape, toShape):
		return fmt.Errorf("expected the same scalars in the same shape, found %v and %v", from, to)
	}
	return nil
}
