// Package affineops is the affine dialect: loops, conditions and memory accesses
// whose indices are affine maps of loop counters and of symbols.
package affineops

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

var (
	mapOps    = []string{"affine.apply", "affine.min", "affine.max"}
	accessOps = []string{"affine.load", "affine.store", "affine.vector_load", "affine.vector_store"}
)

// Dialect is the affine dialect.
var Dialect = &dialect.Dialect{
	Name: "affine", GivesWay: true, Defs: defs, Needs: []*dialect.Dialect{arith.Dialect, ub.Dialect},
	Hooks: dialect.Hooks{
		dialect.Inlining(inliner),
		dialect.Syntax(parseMapOp, printMapOp).For(mapOps...),
		dialect.Syntax(parseFor, printFor),
		dialect.Syntax(parseIf, printIf),
		dialect.Syntax(parseParallel, printParallel),
		dialect.Syntax(accessSyntax{}.parse, accessSyntax{}.print).For("affine.load"),
		dialect.Syntax(accessSyntax{store: true}.parse, accessSyntax{store: true}.print).For("affine.store"),
		dialect.Syntax(accessSyntax{vector: true}.parse, accessSyntax{vector: true}.print).For("affine.vector_load"),
		dialect.Syntax(accessSyntax{true, true}.parse, accessSyntax{true, true}.print).For("affine.vector_store"),
		dialect.Syntax(parsePrefetch, printPrefetch),
		dialect.Syntax(parseDMAStart, printDMAStart),
		dialect.Syntax(parseDMAWait, printDMAWait),
		dialect.Directive("Disjoint", parseDisjoint, printDisjoint),
		dialect.Directive("Basis", parseBasis, printBasis),

		dialect.VerifyWith((*scopes).verifyApply),
		dialect.Verify(verifyMinMax).For(mapOps[1:]...),
		dialect.VerifyWith((*scopes).verifyBounds),
		dialect.VerifyRegions(verifyFor),
		dialect.VerifyWith((*scopes).verifyIf),
		dialect.VerifyWith((*scopes).verifyParallel),
		dialect.Verify(verifyYield),
		dialect.VerifyWith((*scopes).verifyAccess).For(append(accessOps, "affine.prefetch")...),
		dialect.VerifyWith((*scopes).verifyDMAStart),
		dialect.VerifyWith((*scopes).verifyDMAWait),
		dialect.Verify(func(op DelinearizeIndexOp) error { return verifyBasis(op.Operation, op.NumResults()) }),
		dialect.Verify(func(op LinearizeIndexOp) error { return verifyBasis(op.Operation, op.OperandGroup(0).Len()) }),

		dialect.Materialize(arith.BuildConstant),
		dialect.Fold(foldApply),
		dialect.Fold(foldMinMax).For(mapOps[1:]...),
		dialect.Fold(foldFor),
		dialect.Fold(foldIf),
		dialect.Fold(foldParallel),
		dialect.FoldWithSymbols(foldLoad),
		dialect.Fold(foldCasts).For("affine.store", "affine.prefetch", "affine.dma_start", "affine.dma_wait"),
		dialect.Fold(foldDelinearize),
		dialect.Fold(foldLinearize),
		rewrite.Canonical(slices.Concat(mapPatterns, ifPatterns, digitPatterns)...),

		dialect.EntryTypes(func(op ForOp, _ int) []types.Type {
			return append([]types.Type{types.Index}, op.InitsRange().Types()...)
		}),
		dialect.EntryTypes(func(op ParallelOp, _ int) []types.Type {
			return slices.Repeat([]types.Type{types.Index}, len(op.Steps()))
		}),

		dialect.Implements[dialect.RegionBranch](ForOp{}, IfOp{}),
		dialect.Implements[dialect.Loop](ForOp{}, ParallelOp{}),
		dialect.Implements[dialect.CarryingLoop](ForOp{}),
		dialect.Implements[dialect.Speculation](ForOp{}),
		dialect.Model(func(op *ir.Operation) dialect.Speculation { return dividing{op} }).
			For("affine.apply", "affine.min", "affine.max", "affine.if", "affine.parallel", "affine.delinearize_index"),
		dialect.Implements[dialect.MemoryEffects](DMAStartOp{}),
	},
}

// A Bound is a map and its operands: first the dimensions, then the symbols.
type Bound struct {
	Map      affine.Map
	Operands []*ir.Value
}

// ConstantBound returns the bound that is always n.
func ConstantBound(n int64) Bound { return Bound{Map: affine.MapOf(0, 0, affine.Constant(n))} }

// For builds a loop from the greatest result of lower up to the least of upper.
//
//	%result = affine.for %i = 0 to 8 iter_args(%acc = %init) -> (f32) {
//	  %x = affine.load %m[%i] : memref<8xf32>
//	  %next = arith.addf %acc, %x : f32
//	  affine.yield %next : f32
//	}
//
// The body takes the counter, an index, and then the carried values. It ends in
// affine.yield of their next values. The results are their last values.
func For(b *ir.Builder, lower, upper Bound, step int64, inits []*ir.Value, body func(args []*ir.Value), options ...ir.BuildOption) ForOp {
	s := b.Start(ForOp{}.OpName())
	for i, bound := range [...]Bound{lower, upper} {
		s.AddOperandGroup(bound.Operands...)
		dialect.Put(s, i, bound.Map)
	}
	dialect.Put(s, 2, step)
	s.AddOperandGroup(inits...)
	s.AddResultGroup(ir.RangeOf(inits...).Types()...)
	s.AddRegion()
	op := b.Finish(s, options...)
	b.Body(op.Region(0), body)
	return ForOp{op}
}
