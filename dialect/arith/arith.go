// Package arith is the arith dialect: integer and float arithmetic on scalars,
// and on each element of vectors and tensors.
package arith

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the arith dialect.
var Dialect = &dialect.Dialect{
	Name: "arith", GivesWay: true, Defs: defs, Needs: []*dialect.Dialect{ub.Dialect},
	Hooks: slices.Concat(integerFolders, floatFolders, castFolders, compareFolders, dialect.Hooks{
		dialect.Inlining(dialect.Inliner{}),
		dialect.Materialize(BuildConstant),
		rewrite.Canonical(slices.Concat(sumPatterns, bitPatterns, castPatterns, comparePatterns, floatPatterns)...),
		dialect.ResultNames(nameConstant),
		dialect.ResultNames(nameScaled),
		dialect.Syntax(parseSelect, printSelect),
		dialect.Verify(verifyConstant),
		dialect.Verify(verifySelect),
		dialect.Implements[dialect.Choice](SelectOp{}),
		dialect.Verify(verifyWidens).For("arith.extsi", "arith.extui", "arith.extf", "arith.scaling_extf"),
		dialect.Verify(verifyNarrows).For("arith.trunci", "arith.truncf", "arith.scaling_truncf"),
		dialect.Verify(verifyIndexCast).For("arith.index_cast", "arith.index_castui"),
		dialect.Verify(verifyBitcast),
		dialect.Verify(verifySameDims).For("arith.sitofp", "arith.uitofp", "arith.fptosi", "arith.fptoui"),
		dialect.Model(func(op *ir.Operation) dialect.Speculation { return division{op, true} }).
			For("arith.divsi", "arith.ceildivsi", "arith.floordivsi", "arith.remsi"),
		dialect.Model(func(op *ir.Operation) dialect.Speculation { return division{op, false} }).
			For("arith.divui", "arith.ceildivui", "arith.remui"),
	}),
}

// BuildConstant builds a constant of type t, or poison, and returns nil for a
// value that is neither. It suits [dialect.Materialize], for any dialect whose
// folders give numbers.
func BuildConstant(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value {
	switch value.(type) {
	case attrs.IntegerAttr, attrs.FloatAttr, attrs.Elements:
		elem := types.ElemOrSelf(t)
		if typed := value.(attrs.Typed); typed.Type() == t && (!types.IsInteger(elem) || types.IsSignless(elem)) {
			return Constant(b, typed)
		}
	}
	return ub.BuildPoison(b, value, t)
}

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
	n, ok := dialect.ScalarOf(dialect.ConstantOf(d.op.Operand(1))).(attrs.IntegerAttr)
	return ok && !n.IsZero() && (!d.signed || !isInt(n, -1))
}
