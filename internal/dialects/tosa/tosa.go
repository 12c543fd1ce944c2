// Package tosa is the core of dialect/tosa: the dialect without its views and builders.
package tosa

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -views ../../../dialect/tosa

// Dialect is the tosa dialect.
var Dialect = &dialect.Dialect{
	Name: "tosa", GivesWay: true, Adopted: true,
	Defs:  defs,
	Needs: []*dialect.Dialect{quant.Dialect},
	Hooks: hooks(),
}

// Shape returns the type of a list of rank sizes. It panics if rank is negative.
func Shape(rank int32) ShapeType { return shapeDef.Must(ShapeParams{Rank: rank}) }

// MXInt8 returns !tosa.mxint8.
func MXInt8() MXInt8Type { return mxint8Def.Must(struct{}{}) }

func hooks() dialect.Hooks {
	var inferred, withEnums, checked []string
	for _, def := range defs {
		op, ok := def.(*dialect.OpDef)
		if !ok {
			continue
		}
		if slices.Contains(op.Traits, dialect.InferredResults) {
			inferred = append(inferred, op.Name)
		}
		if op.Format == "" && len(op.Operands) > 0 && len(op.Regions) == 0 {
			withEnums = append(withEnums, op.Name)
		}
		if len(op.Regions) == 0 {
			checked = append(checked, op.Name)
		}
	}
	return dialect.Hooks{
		dialect.Inlining(dialect.Inliner{}),
		dialect.Infer(infer).For(inferred...),
		dialect.CompatibleResults(types.CompatibleShapes).For(inferred...),
		dialect.Verify(verify).For(checked...),
		dialect.VerifyRegions(verify).For("tosa.cond_if", "tosa.while_loop"),
		dialect.VerifySymbolUses(verifyVariableUse).For("tosa.variable_read", "tosa.variable_write"),
		dialect.Syntax(parseWithEnums, printWithEnums).For(withEnums...),
		dialect.Syntax(parseIf, printIf).For("tosa.cond_if"),
		dialect.Syntax(parseWhile, printWhile).For("tosa.while_loop"),
		dialect.Syntax(parseVariable, printVariable).For("tosa.variable"),
		dialect.EntryTypes(func(op *ir.Operation, _ int) []types.Type {
			return inputList(op).Types()
		}).For("tosa.cond_if", "tosa.while_loop"),
	}
}

// inputList returns the operands that an op passes to its regions.
func inputList(op *ir.Operation) ir.Range {
	if op.Name() == "tosa.cond_if" {
		return op.OperandRange().From(1)
	}
	return op.OperandRange()
}
