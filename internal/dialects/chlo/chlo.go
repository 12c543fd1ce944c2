// Package chlo is the core of dialect/chlo: the dialect without its views and builders.
package chlo

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/complexops"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -views ../../../dialect/chlo

// Dialect is the chlo dialect.
var Dialect = &dialect.Dialect{
	Name: "chlo", GivesWay: true, Adopted: true, VerifyOnBuild: true,
	Defs:  defs,
	Needs: []*dialect.Dialect{stablehlo.Dialect},
	Hooks: dialect.Hooks{
		dialect.Inlining(dialect.Inliner{}),
		bytecodeHook,
		dialect.Infer(infer).For(inferredOps()...),
		dialect.CompatibleResults(compatible).For(inferredOps()...),
		dialect.Verify(verifyRaggedDot).For("chlo.ragged_dot"),
		dialect.VerifyRegions(verifyScan).For("chlo.scan"),
		dialect.Syntax(parseScan, printScan).For("chlo.scan"),
		dialect.EntryTypes(scanArguments).For("chlo.scan"),
		dialect.ResultNames(func(*ir.Operation, func(*ir.Value, string)) {}).For("chlo.scan"), // numbered, not named
		dialect.ArgumentNames(nameScanArguments).For("chlo.scan"),
	},
}

// Ragged returns the attribute with those dimensions.
func Ragged(params RaggedParams) RaggedAttr { return raggedDef.Must(params) }

func inferredOps() (names []string) {
	for _, def := range defs {
		if op, ok := def.(*dialect.OpDef); ok && slices.Contains(op.Traits, dialect.InferredResults) {
			names = append(names, op.Name)
		}
	}
	return names
}

// ConstantLikeElement returns the value of a constant_like op in the form that [attrs.DenseOf] takes.
func ConstantLikeElement(op *ir.Operation) types.Attribute {
	if z, ok := op.Attr("value").(complexops.NumberAttr); ok {
		return attrs.Array(z.Params().Real, z.Params().Imag)
	}
	return op.Attr("value")
}
