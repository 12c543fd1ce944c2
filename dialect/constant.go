package dialect

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Constant is the op interface of a [ConstantLike] op whose value is not simply
// its first declared attribute.
type Constant interface {
	ConstantValue() types.Attribute
}

// ConstantOf returns the value of v if a [ConstantLike] op defines it, or else nil.
func ConstantOf(v *ir.Value) types.Attribute {
	op := v.DefiningOp()
	if !op.Has(ConstantLike) {
		return nil
	}
	if c, ok := ir.Interface[Constant](op); ok {
		return c.ConstantValue()
	}
	if op.Info().NumProperties() == 0 {
		return nil
	}
	return op.Property(0)
}

// ScalarOf returns the element that a splat repeats, and any other attribute as it is.
func ScalarOf(a types.Attribute) types.Attribute {
	if dense, ok := a.(attrs.DenseElementsAttr); ok && dense.IsSplat() && dense.Len() > 0 {
		return dense.At(0)
	}
	return a
}

// Splat returns scalar if t is its type, or else the vector or tensor of type t
// that repeats it. It returns nil if there is none, as for a dynamic shape.
func Splat(t types.Type, scalar types.Attribute) types.Attribute {
	shaped, ok := t.(types.Shaped)
	if !ok || scalar == nil {
		return scalar
	}
	dense, err := attrs.NewDenseOf(shaped, scalar)
	if err != nil {
		return nil
	}
	return dense
}

// MapElements folds an elementwise op: it returns the constant of type result
// that has f of the operands' elements at each position. It returns nil if an
// operand is no constant or f returns nil. An operand that is poison, which it
// tells by a method IsPoison, is returned as it is.
func MapElements(result types.Type, operands []types.Attribute, f func(elements []types.Attribute) types.Attribute) types.Attribute {
	for _, a := range operands {
		if _, poison := a.(interface{ IsPoison() }); poison {
			return a
		}
	}
	if slices.Contains(operands, nil) {
		return nil
	}
	shaped, ok := result.(types.Shaped)
	if !ok {
		return f(operands)
	}
	n := int64(1)
	for _, a := range operands {
		dense, ok := a.(attrs.DenseElementsAttr)
		if !ok || !shaped.HasStaticShape() || dense.Len() != shaped.NumElements() {
			return nil
		}
		if !dense.IsSplat() || dense.Len() == 0 {
			n = dense.Len()
		}
	}
	results, elements := make([]types.Attribute, n), make([]types.Attribute, len(operands))
	for i := range results {
		for j, a := range operands {
			elements[j] = a.(attrs.DenseElementsAttr).At(i)
		}
		if results[i] = f(elements); results[i] == nil {
			return nil
		}
	}
	dense, err := attrs.NewDenseOf(shaped, results...)
	if err != nil {
		return nil
	}
	return dense
}

// constantInt returns v's value if it is a scalar integer constant that fits.
func constantInt(v *ir.Value) (int64, bool) {
	n, ok := ConstantOf(v).(attrs.IntegerAttr)
	return n.Int64(), ok && n.IsInt64()
}
