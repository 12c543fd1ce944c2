package llvm

import (
	"errors"
	"fmt"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func verifySincos(op *ir.Operation) error {
	t := op.Operand(0).Type()
	s, ok := op.Result(0).Type().(StructType)
	if !ok || s.NumFields() != 2 || s.Field(0) != t || s.Field(1) != t {
		return fmt.Errorf("expected a struct of two %v as its result, found %v", t, op.Result(0).Type())
	}
	return nil
}

func verifyGather(op *ir.Operation) error {
	return verifyAddresses(op.Result(0).Type(), op.Operand(0).Type())
}

func verifyScatter(op *ir.Operation) error {
	return verifyAddresses(op.Operand(0).Type(), op.Operand(1).Type())
}

func verifyAddresses(values, pointers types.Type) error {
	if !sameLanes(values, pointers) {
		return fmt.Errorf("expected a pointer for each element of %v, found %v", values, pointers)
	}
	return nil
}

func verifyVectorExtract(op *ir.Operation) error {
	return verifyStretch(op.Operand(0).Type().(types.VectorType), op.Result(0).Type().(types.VectorType))
}

func verifyVectorInsert(op *ir.Operation) error {
	return verifyStretch(op.Operand(0).Type().(types.VectorType), op.Operand(1).Type().(types.VectorType))
}

func verifyStretch(whole, part types.VectorType) error {
	for _, v := range [...]types.VectorType{whole, part} {
		sized := isInteger(v.Elem()) || types.IsFloat(v.Elem())
		if sized && v.NumElements() > int64(1<<17/max(types.Width(v.Elem()), 1)) {
			return fmt.Errorf("takes vectors of at most 2^17 bits, found %v", v)
		}
	}
	if part.IsScalable() && !whole.IsScalable() {
		return errors.New("cannot have a scalable vector as part of a fixed one")
	}
	return nil
}

func verifyInterleave(op *ir.Operation) error {
	half, whole := op.Operand(0).Type().(types.VectorType), op.Result(0).Type().(types.VectorType)
	alike := whole.Elem() == half.Elem() && whole.IsScalable() == half.IsScalable()
	if !alike || whole.NumElements() != 2*half.NumElements() {
		return fmt.Errorf("expected a result like %v and twice as long, found %v", half, whole)
	}
	return nil
}
