package stablehlo

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-mlir/mlir/types"
)

func inferCholesky(op CholeskyAdaptor) ([]types.Type, error) {
	_, err := sideOf(shapeOf(op.A().Type()))
	return single(op.A().Type(), err)
}

// sideOf returns the side of the square matrices in the operand called a.
func sideOf(a shape) (dim, error) {
	rank := len(a)
	if rank < 2 {
		return dim{}, fmt.Errorf("expected 'a' to have at least rank 2, found %d", rank)
	}
	side, ok := a[rank-2].meet(a[rank-1])
	if !ok {
		return dim{}, fmt.Errorf("expected dimension %d of 'a' to be %v, for square matrices, found %v", rank-1, a[rank-2], a[rank-1])
	}
	return side, nil
}

func inferTriangularSolve(op TriangularSolveAdaptor) ([]types.Type, error) {
	if op.TransposeA() == TransposeInvalid {
		return nil, errors.New("expected 'transpose_a' to be NO_TRANSPOSE, TRANSPOSE or ADJOINT")
	}
	if isQuantized(op.A().Type()) { // the specification allows it, and XLA does not
		return nil, fmt.Errorf("expected 'a' to have float or complex elements, found %v", elemOf(op.A()))
	}
	a, b := shapeOf(op.A().Type()), op.B().Type()
	side, err := sideOf(a)
	if err != nil {
		return nil, err
	}
	rows, columns := unknownDim, side
	if op.LeftSide() {
		rows, columns = columns, rows
	}
	_, err = meetShapes("'b'", shapeOf(b), "'a'", append(a[:len(a)-2], rows, columns))
	return single(b, cmp.Or(err, checkSameElem("'b'", b, "'a'", op.A().Type())))
}
