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

// hasUnitStride reports whether v is a ranked memref whose last dimension has no gaps.
func hasUnitStride(v *ir.Value) bool {
	memory, ok := v.Type().(types.MemRefType)
	if !ok {
		return false
	}
	strides, _, strided := memory.Strides()
	return strided && (len(strides) == 0 || strides[len(strides)-1] == 1)
}

func verifyContiguous(base *ir.Value, indices ir.Range, value *ir.Value) error {
	memory, t := base.Type().(types.MemRefType), typeOf(value)
	if (t.IsScalable() || t.NumElements() != 1) && !hasUnitStride(base) {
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

// verifyLanes checks an op whose operands are a base, its indices, and then vectors of one shape.
func verifyLanes(op *ir.Operation) error {
	indices := op.OperandGroup(1)
	_, value := lanesOf(op)
	for v := range op.OperandRange().From(1 + indices.Len()).Values() {
		if !slices.Equal(dimsOf(v), dimsOf(value)) {
			return fmt.Errorf("expected a mask, and any offsets, in the shape of %v, found %v", value.Type(), v.Type())
		}
	}
	return verifyIndices(op.Operand(0), indices)
}

func verifyScatter(op ScatterOp) error {
	var want []types.Type
	if t := op.Base().Type(); types.IsTensor(t) {
		want = append(want, t)
	}
	if found := op.ResultRange().Types(); !slices.Equal(found, want) {
		return fmt.Errorf("expected the result types %v for a base of type %v, found %v", want, op.Base().Type(), found)
	}
	return verifyLanes(op.Operation)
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
