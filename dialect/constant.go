package dialect

import (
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

// constantInt returns v's value if it is a scalar integer constant that fits.
func constantInt(v *ir.Value) (int64, bool) {
	n, ok := ConstantOf(v).(attrs.IntegerAttr)
	return n.Int64(), ok && n.IsInt64()
}
