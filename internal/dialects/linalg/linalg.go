// Package linalg is the core of dialect/linalg: the dialect without the views and builders
// that nothing here needs. The generator presents its exported names there.
package linalg

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/internal/dialects/complexops"
	"github.com/go-mlir/mlir/internal/dialects/mathops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -views ../../../dialect/linalg

// Dialect is the linalg dialect.
var Dialect = &dialect.Dialect{
	Name: "linalg", GivesWay: true, Defs: defs,
	Needs: []*dialect.Dialect{affineops.Dialect, arith.Dialect, complexops.Dialect, mathops.Dialect, memref.Dialect, tensor.Dialect},
	Hooks: slices.Concat(structuredHooks(), dialect.Hooks{
		dialect.Inlining(dialect.Inliner{}),
		dialect.Syntax(parseGeneric, printGeneric),
		dialect.Syntax(parseContract, printContract),
		dialect.Syntax(parseElementwise, printElementwise),
		dialect.Syntax(parseMap, printMap),
		dialect.Syntax(parseReduce, printReduce),
		dialect.Syntax(parseCopying("permutation"), printCopying).For("linalg.transpose"),
		dialect.Syntax(parseCopying("dimensions"), printCopying).For("linalg.broadcast"),
		dialect.Syntax(parseYield, printYield),
		dialect.ArgumentNames(argumentNames("out")).For("linalg.generic"),
		dialect.ArgumentNames(argumentNames("init")).For("linalg.map", "linalg.reduce"),
		dialect.ResultNames(func(op ReduceOp, name func(*ir.Value, string)) {
			if op.NumResults() > 0 {
				name(op.Result(0), "reduced")
			}
		}),

		dialect.Materialize(arith.BuildConstant),
		dialect.Fold(foldIndex),
		dialect.Fold(foldTiling).For("linalg.pack", "linalg.unpack"),
		dialect.Fold(func(op SoftmaxOp, _ []types.Attribute) dialect.Folded { return memref.FoldCasts(op.Operation) }),

		dialect.Verify(verifyContract),
		dialect.Verify(verifyMap),
		dialect.Verify(verifyReduce),
		dialect.Verify(verifyTranspose),
		dialect.Verify(verifyBroadcast),
		dialect.Verify(verifyYield),
		dialect.Verify(verifyIndex),
		dialect.Verify(verifySoftmax),
		dialect.Verify(verifyPack),
		dialect.Verify(func(op UnpackOp) error { return op.tiling().verify() }),
		dialect.Verify(verifyWinogradFilter),
		dialect.Verify(verifyWinogradInput),
		dialect.Verify(verifyWinogradOutput),
		dialect.VerifyAttrs(func(_ *ir.Operation, attr attrs.Named) error {
			if attr.Name != storedMaps {
				return fmt.Errorf("has the attribute '%s', which the linalg dialect does not know", attr.Name)
			}
			return nil
		}),

		dialect.Model(func(op *ir.Operation) dialect.DestinationStyle { return intoSecond{op} }).For(
			"linalg.softmax", "linalg.pack", "linalg.unpack",
			"linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"),
		dialect.Implements[dialect.MemoryEffects](SoftmaxOp{}),
		dialect.Implements[dialect.Speculation](PackOp{}, UnpackOp{}),
		dialect.Implements[tensor.CastRefusal](PackOp{}, UnpackOp{}),
		dialect.Implements[dialect.ShapeReification](SoftmaxOp{}, PackOp{}, UnpackOp{}),
	}),
}

func structuredHooks() dialect.Hooks {
	names := []string{"linalg.generic", "linalg.contract", "linalg.elementwise", "linalg.map", "linalg.reduce", "linalg.transpose", "linalg.broadcast"}
	var hooks dialect.Hooks
	for i := range namedOps {
		n := &namedOps[i]
		names = append(names, "linalg."+n.name)
		name := names[len(names)-1:]
		hooks = append(hooks, dialect.OpExtension(n).For(name...))
	}
	named := names[len(names)-len(namedOps):]
	return append(hooks,
		dialect.Fold(foldStructured).For(names...),
		rewrite.Canonical(slices.Concat(fillPatterns, structuredPatterns(names), packPatterns)...),
		dialect.Syntax(parseNamed, printNamed).For(named...),
		dialect.OpExtension(asmprinter.DerivedAttr(shownMaps)).For(named...),
		dialect.Verify(verifyNamed).For(named...),
		dialect.VerifyRegions(func(op *ir.Operation) error { return nest{op}.verify() }).For(names...),
		dialect.EntryTypes(func(op *ir.Operation, _ int) []types.Type { return elementTypes(op.OperandRange()) }).For(names...),
		dialect.Model(func(op *ir.Operation) Structured { return nest{op} }).For(names...),
		dialect.Model(func(op *ir.Operation) dialect.DestinationStyle { return nest{op} }).For(names...),
		dialect.Model(func(op *ir.Operation) dialect.MemoryEffects { return nest{op} }).For(names...),
		dialect.Model(func(op *ir.Operation) dialect.Speculation { return nest{op} }).For(names...),
		dialect.Model(func(op *ir.Operation) dialect.ShapeReification { return nest{op} }).For(names...),
	)
}
