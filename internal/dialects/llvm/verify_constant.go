package llvm

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

func verifyConstant(op ConstantOp) error {
	if t := op.Result(0).Type(); !fitsConstant(op.Value(), t) {
		return fmt.Errorf("cannot make a value of type %v from %v", t, op.Value())
	}
	return nil
}

func hasZero(t types.Type) bool {
	extension, ok := t.(TargetType)
	return !ok || isSPIRV(extension)
}

func verifyZero(op ZeroOp) error {
	if t := op.Result(0).Type(); !hasZero(t) {
		return fmt.Errorf("cannot make a value of type %v, which has no zero", t)
	}
	return nil
}

func fitsConstant(value types.Attribute, t types.Type) bool {
	switch value := value.(type) {
	case attrs.StringAttr:
		return t == Array(uint64(len(value.Value())), types.I8)
	case attrs.IntegerAttr:
		return isInteger(t)
	case attrs.FloatAttr:
		return fitsFloat(value.Type(), t) || isVector(t) && types.ElemOrSelf(t) == value.Type()
	case attrs.Elements:
		return fitsElements(value, t)
	case attrs.ArrayAttr:
		if s, ok := t.(StructType); ok {
			return fitsFields(value, s)
		}
		return types.Is[ArrayType](t) && fitsStructs(value, t)
	}
	return false
}

// fitsFloat allows an integer for the bits of a float, which LLVM may lack.
func fitsFloat(given, t types.Type) bool {
	return given == t || isInteger(t) && types.Width(t) == types.Width(given)
}

// scalarsOf returns the innermost element type of arrays and vectors, and how many there are.
func scalarsOf(t types.Type) (elem types.Type, n int64, scalable bool) {
	switch t := t.(type) {
	case ArrayType:
		elem, n, scalable = scalarsOf(t.Elem())
		return elem, n * int64(t.Len()), scalable
	case types.VectorType:
		return t.Elem(), t.NumElements(), t.IsScalable()
	}
	return t, 1, false
}

func fitsElements(value attrs.Elements, t types.Type) bool {
	elem, n, scalable := scalarsOf(t)
	dense, isDense := value.(attrs.DenseElementsAttr)
	switch given := value.Shaped().Elem(); {
	case elem == t, scalable && (!isDense || !dense.IsSplat()), !scalable && value.Shaped().NumElements() != n:
		return false
	case types.IsFloat(given):
		return fitsFloat(given, elem)
	default:
		return isInteger(elem) || given == elem || types.Is[types.ComplexType](given)
	}
}

func fitsFields(values attrs.ArrayAttr, t StructType) bool {
	if values.Len() != t.NumFields() {
		return false
	}
	for i, field := range t.Params().Fields.Slice() {
		number := holds[attrs.FloatAttr](values.At(i)) ||
			holds[attrs.IntegerAttr](values.At(i)) && (isInteger(field) || field == types.Index)
		if !number || values.At(i).(attrs.Typed).Type() != field {
			return false
		}
	}
	return true
}

// fitsStructs checks an array of structs, of any depth. Like upstream, it does
// not look at the types of their fields.
func fitsStructs(value types.Attribute, t types.Type) bool {
	list, isList := value.(attrs.ArrayAttr)
	blank := holds[ZeroAttr](value) || holds[UndefAttr](value)
	switch t := t.(type) {
	case StructType:
		return blank || isList && list.Len() == t.NumFields()
	case ArrayType:
		if !isList || uint64(list.Len()) != t.Len() {
			return blank
		}
		for part := range list.Values() {
			if !fitsStructs(part, t.Elem()) {
				return false
			}
		}
		return isAggregate(t.Elem())
	}
	return false
}

func isZero(value types.Attribute) bool {
	switch value := value.(type) {
	case attrs.IntegerAttr:
		return value.Big().Sign() == 0
	case attrs.FloatAttr:
		exact := value.Rat()
		return exact != nil && exact.Sign() == 0
	case attrs.ArrayAttr:
		return !slices.ContainsFunc(slices.Collect(value.Values()), func(a types.Attribute) bool { return !isZero(a) })
	case attrs.SparseElementsAttr:
		return isZero(value.Values())
	case attrs.DenseElementsAttr:
		for i := range value.Len() {
			if zero := isZero(value.At(int(i))); !zero || value.IsSplat() {
				return zero
			}
		}
		return true
	}
	return false
}
