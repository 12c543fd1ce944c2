package arith

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func verifyConstant(op ConstantOp) error {
	t := op.Result(0).Type()
	if types.IsInteger(t) && !types.IsSignless(t) {
		return fmt.Errorf("expected a signless integer type, found %v", t)
	}
	switch value := op.Property(0).(type) {
	case attrs.IntegerAttr, attrs.FloatAttr:
	case attrs.Elements:
		dense, isDense := value.(attrs.DenseElementsAttr)
		if v, ok := t.(types.VectorType); ok && v.IsScalable() && (!isDense || !dense.IsSplat()) {
			return errors.New("makes a scalable vector, so all its elements must be equal")
		}
	default:
		return fmt.Errorf("expected an integer, a float or elements as its value, found %v", value)
	}
	return nil
}

func verifySelect(op SelectOp) error {
	condition, t := op.Condition().Type(), op.Result(0).Type()
	if condition != types.I1 && condition != boolsLike(t) {
		return fmt.Errorf("expected a condition of i1, or of i1 in the shape of %v, found %v", t, condition)
	}
	return nil
}

// verifySameDims checks that a cast changes nothing but the element type.
func verifySameDims(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if _, shaped := from.(types.Shaped); !shaped {
		return nil
	}
	a, isTensor := from.(types.TensorType)
	b, _ := to.(types.TensorType)
	if reflect.TypeOf(from) != reflect.TypeOf(to) || isTensor && (!slices.Equal(a.Shape(), b.Shape()) || a.Encoding() != b.Encoding()) {
		return fmt.Errorf("can change only the element type, but casts %v to %v", from, to)
	}
	return nil
}

func verifyCast(op *ir.Operation, rule string, allows func(from, to types.Type) bool) error {
	from, to := types.ElemOrSelf(op.Operand(0).Type()), types.ElemOrSelf(op.Result(0).Type())
	if !allows(from, to) {
		return fmt.Errorf("cannot cast %v to %v: %s", from, to, rule)
	}
	return verifySameDims(op)
}

func verifyWidens(op *ir.Operation) error {
	return verifyCast(op, "the result must be wider", func(from, to types.Type) bool { return types.Width(from) < types.Width(to) })
}

func verifyNarrows(op *ir.Operation) error {
	return verifyCast(op, "the result must be narrower", func(from, to types.Type) bool { return types.Width(from) > types.Width(to) })
}

func verifyIndexCast(op *ir.Operation) error {
	return verifyCast(op, "exactly one must be index", func(from, to types.Type) bool { return (from == types.Index) != (to == types.Index) })
}

func verifyBitcast(op BitcastOp) error {
	return verifyCast(op.Operation, "the widths must be equal", func(from, to types.Type) bool { return types.Width(from) == types.Width(to) })
}
