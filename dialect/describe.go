package dialect

import "github.com/go-mlir/mlir/types"

// Zero returns the attribute that the zero value of [Attr.GoType] stands for,
// or nil if the op does not accept one. A generator learns from it whether zero
// can mean "not given".
func (a Attr) Zero() types.Attribute {
	return a.kind.(interface{ zero() types.Attribute }).zero()
}

func (k *AttrKind[T]) zero() types.Attribute {
	var value T
	if a := k.Encode(value); a != nil && k.allows(a) {
		return a
	}
	return nil
}
