// Package shapes has the rules on sizes, slices and reshapes that tensors and
// memrefs share.
package shapes

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// HasDims allows the shaped types that are unranked or of rank one or more.
func HasDims(c dialect.TypeConstraint) dialect.TypeConstraint {
	return c.Where("that is not of rank 0", func(t types.Type) bool {
		s := t.(types.Shaped)
		return !s.HasRank() || s.Rank() > 0
	})
}

// Of returns the type of a value that is known to be shaped.
func Of(v *ir.Value) types.Shaped { return v.Type().(types.Shaped) }

// As returns the type of a builder's argument, and fails b if it is no T.
func As[T types.Type](b *ir.Builder, v *ir.Value, want string) (t T, ok bool) {
	if v == nil {
		b.Fail(fmt.Errorf("expected %s, found nil", want))
	} else if t, ok = v.Type().(T); !ok {
		b.Fail(fmt.Errorf("expected %s, found %v", want, v.Type()))
	}
	return t, ok
}

// Agree reports whether two sizes, strides or offsets may be equal.
func Agree(a, b int64) bool { return a == b || a == types.Dynamic || b == types.Dynamic }

// Static returns the numbers of a list, with [types.Dynamic] for each value.
func Static(list []dialect.Mixed) []int64 {
	static, _ := dialect.SplitMixed(list)
	return static
}

// Sizes returns the sizes of a builder's argument, which must be a T, and builds
// a dim op for each dynamic one.
func Sizes[T types.Shaped](b *ir.Builder, v *ir.Value, want string, dim func(*ir.Builder, *ir.Value, *ir.Value, ...ir.BuildOption) *ir.Value) []dialect.Mixed {
	b.Helper()
	t, ok := As[T](b, v, want)
	if !ok {
		return nil
	}
	sizes := make([]dialect.Mixed, t.Rank())
	for i := range sizes {
		if n := t.Dim(i); n != types.Dynamic {
			sizes[i].Int = n
		} else {
			sizes[i].Value = dim(b, v, arith.ConstantInt(b, types.Index, int64(i)))
		}
	}
	return sizes
}

// VerifyIndices checks that there is an index for each dimension of v.
func VerifyIndices(v *ir.Value, indices ir.Range) error {
	if t := Of(v); t.Rank() != indices.Len() {
		return fmt.Errorf("expected %d indices into %v, found %d", t.Rank(), t, indices.Len())
	}
	return nil
}

// VerifyDynamicSizes checks that there is a size for each dynamic dimension of v.
func VerifyDynamicSizes(v *ir.Value, sizes ir.Range) error {
	if t := Of(v); t.NumDynamicDims() != sizes.Len() {
		return fmt.Errorf("expected an operand for each of the %d dynamic sizes of %v, found %d", t.NumDynamicDims(), t, sizes.Len())
	}
	return nil
}

// VerifyElem checks that got has the element type of from.
func VerifyElem(from, got types.Shaped) error {
	if from.Elem() != got.Elem() {
		return fmt.Errorf("expected %v to have the element type of %v", got, from)
	}
	return nil
}

// VerifyShapeOperand checks a reshape whose new sizes are the elements of its
// second operand.
func VerifyShapeOperand(op *ir.Operation) error {
	shape, result := Of(op.Operand(1)), Of(op.Result(0))
	if result.HasRank() && shape.Dim(0) != int64(result.Rank()) {
		return fmt.Errorf("expected a shape of %d elements for %v, found %v", result.Rank(), result, shape)
	}
	return VerifyElem(Of(op.Operand(0)), result)
}

// IsDimInRange reports whether index is a constant that names a dimension of v.
func IsDimInRange(v, index *ir.Value) bool {
	i, ok := dialect.Mixed{Value: index}.Constant()
	return ok && Of(v).HasRank() && i >= 0 && i < int64(Of(v).Rank())
}
