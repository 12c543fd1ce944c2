// Package array is the dialect of the example language: matrices of f64, whose
// shapes are inferred as the ops are built.
package array

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -adaptors used

// Dialect is the array dialect.
var Dialect = &dialect.Dialect{Name: "array", Defs: defs, Hooks: dialect.Hooks{
	dialect.Infer(inferSame).For("array.add", "array.mul"),
	dialect.Infer(inferProduct),
	dialect.Infer(func(op TransposeAdaptor) ([]types.Type, error) {
		rows, columns := shape(op.In())
		return matrixOf(columns, rows), nil
	}),
	dialect.Fold(foldTranspose),
	rewrite.Canonical(rewrite.NewPattern("array.transpose-last", transposeLast).For("array.add", "array.mul")),
}}

func shape(v *ir.Value) (rows, columns int64) {
	t := v.Type().(types.TensorType)
	return t.Dim(0), t.Dim(1)
}

func matrixOf(rows, columns int64) []types.Type {
	return []types.Type{types.Tensor([]int64{rows, columns}, types.F64)}
}

func inferSame(op *ir.Adaptor) ([]types.Type, error) {
	if lhs, rhs := op.Operand(0).Type(), op.Operand(1).Type(); lhs != rhs {
		return nil, fmt.Errorf("needs operands of one shape, found %v and %v", lhs, rhs)
	}
	return matrixOf(shape(op.Operand(0))), nil
}

func inferProduct(op MatmulAdaptor) ([]types.Type, error) {
	rows, inner := shape(op.LHS())
	same, columns := shape(op.RHS())
	if inner != same {
		return nil, fmt.Errorf("multiplies %d columns by %d rows", inner, same)
	}
	return matrixOf(rows, columns), nil
}

// foldTranspose: x” is x.
func foldTranspose(op TransposeOp, _ []types.Attribute) dialect.Folded {
	if inner, ok := rewrite.Producer[TransposeOp](op.In()); ok {
		return dialect.Folded{Value: inner.In()}
	}
	return dialect.Folded{}
}

// transposeLast: x' + y' is (x + y)', which transposes once.
func transposeLast(r *rewrite.Rewriter, op *ir.Operation) error {
	x, isX := rewrite.Producer[TransposeOp](op.Operand(0))
	y, isY := rewrite.Producer[TransposeOp](op.Operand(1))
	if !isX || !isY {
		return r.NoMatch("the operands are not both transposed")
	}
	same := r.Remake(op, []*ir.Value{x.In(), y.In()}, []types.Type{x.In().Type()})
	return r.Replace(op, Transpose(r.Builder, same.Result(0)))
}
