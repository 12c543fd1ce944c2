// Package arith is the arith dialect: integer and float arithmetic on scalars,
// and on each element of vectors and tensors.
package arith

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the arith dialect.
var Dialect = &dialect.Dialect{Name: "arith", Defs: defs, Hooks: dialect.Hooks{
	dialect.ResultNames(nameConstant),
	dialect.ResultNames(nameScaled),
	dialect.Syntax(parseSelect, printSelect),
	dialect.Verify(verifyConstant),
	dialect.Verify(verifySelect),
	dialect.Verify(verifyWidens).For("arith.extsi", "arith.extui", "arith.extf", "arith.scaling_extf"),
	dialect.Verify(verifyNarrows).For("arith.trunci", "arith.truncf", "arith.scaling_truncf"),
	dialect.Verify(verifyIndexCast).For("arith.index_cast", "arith.index_castui"),
	dialect.Verify(verifyBitcast),
	dialect.Verify(verifySameDims).For("arith.sitofp", "arith.uitofp", "arith.fptosi", "arith.fptoui"),
	dialect.Model(func(op *ir.Operation) dialect.Speculation { return division{op, true} }).For("arith.divsi", "arith.ceildivsi"),
	dialect.Model(func(op *ir.Operation) dialect.Speculation { return division{op, false} }).For("arith.divui", "arith.ceildivui"),
}}

// ConstantInt builds a constant of an integer or index type.
func ConstantInt(b *ir.Builder, t types.Type, value int64, options ...ir.BuildOption) *ir.Value {
	b.Helper()
	a, err := attrs.NewInt(t, value)
	if err != nil {
		return b.Fail(err).Result(0)
	}
	return Constant(b, a, options...)
}

// ConstantFloat builds the constant of a float type that is nearest to value.
func ConstantFloat(b *ir.Builder, t types.Type, value float64, options ...ir.BuildOption) *ir.Value {
	b.Helper()
	a, err := attrs.NewFloat(t, value)
	if err != nil {
		return b.Fail(err).Result(0)
	}
	return Constant(b, a, options...)
}

type division struct {
	op     *ir.Operation
	signed bool
}

// IsSpeculatable rules out dividing by zero, and the least integer by -1.
func (d division) IsSpeculatable() bool {
	safe := func(a types.Attribute) bool {
		n, ok := a.(attrs.IntegerAttr)
		return ok && !n.IsZero() && (!d.signed || !n.IsInt64() || n.Int64() != -1)
	}
	divisor := dialect.ConstantOf(d.op.Operand(1))
	if dense, ok := divisor.(attrs.DenseElementsAttr); ok && dense.IsSplat() {
		divisor = dense.At(0)
	}
	return safe(divisor)
}
