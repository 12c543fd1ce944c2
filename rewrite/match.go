package rewrite

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Producer returns the op that defines v, if it is of the kind that V views.
func Producer[V ir.View](v *ir.Value) (V, bool) { return ir.As[V](v.DefiningOp()) }

func scalarOf(v *ir.Value) types.Attribute { return dialect.ScalarOf(dialect.ConstantOf(v)) }

// ConstantInt returns the value of an integer constant, or of a vector or
// tensor that repeats one, if it fits in an int64.
func ConstantInt(v *ir.Value) (int64, bool) {
	if n, ok := scalarOf(v).(attrs.IntegerAttr); ok && n.IsInt64() {
		return n.Int64(), true
	}
	return 0, false
}

// ConstantFloat returns the float64 nearest to a float constant, or to the one
// that a vector or tensor repeats.
func ConstantFloat(v *ir.Value) (float64, bool) {
	if x, ok := scalarOf(v).(attrs.FloatAttr); ok {
		return x.Float64(), true
	}
	return 0, false
}
