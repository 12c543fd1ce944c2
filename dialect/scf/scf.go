// Package scf is the scf dialect: loops and conditionals that hold their bodies
// as regions.
package scf

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the scf dialect.
var Dialect = &dialect.Dialect{
	Name: "scf", GivesWay: true, Defs: defs, Needs: []*dialect.Dialect{arith.Dialect, cf.Dialect},
	Hooks: dialect.Hooks{
		dialect.Inlining(dialect.Inliner{}),
		patterns,
		dialect.Fold(foldIf),

		dialect.Syntax(parseFor, printFor),
		dialect.Syntax(parseIf, printIf),
		dialect.Syntax(parseWhile, printWhile),
		dialect.Syntax(parseExecuteRegion, printExecuteRegion),
		dialect.Syntax(parseParallel, printParallel),
		dialect.Syntax(parseForall, printForall),
		dialect.Directive("Cases", parseCases, printCases),

		dialect.Verify(verifyFor),
		dialect.Verify(verifyIf),
		dialect.Verify(verifyWhile),
		dialect.Verify(verifyIndexSwitch),
		dialect.Verify(verifyParallel),
		dialect.VerifyRegions(verifyReduce),
		dialect.Verify(verifyReduceReturn),
		dialect.Verify(verifyForall),
		dialect.Verify(verifyInParallel),

		dialect.Infer(func(op *ir.Adaptor) ([]types.Type, error) {
			return op.OperandGroup(3).Types(), nil
		}).For("scf.for", "scf.parallel", "scf.forall"),
		dialect.EntryTypes(func(op ForOp, _ int) []types.Type { return op.OperandRange().From(2).Types() }),
		dialect.EntryTypes(func(op WhileOp, i int) []types.Type {
			return [...]ir.Range{op.OperandRange(), op.ResultRange()}[i].Types()
		}),
		dialect.EntryTypes(func(op ParallelOp, _ int) []types.Type { return op.StepRange().Types() }),
		dialect.EntryTypes(reductionArguments),
		dialect.EntryTypes(forallArguments),

		dialect.Implements[dialect.RegionBranch](ForOp{}, IfOp{}, WhileOp{}, ExecuteRegionOp{}, IndexSwitchOp{},
			ParallelOp{}, ForallOp{}),
		dialect.Implements[dialect.ConstantRegionBranch](IfOp{}, IndexSwitchOp{}, ConditionOp{}),
		dialect.Implements[dialect.RegionTerminator](ConditionOp{}, ReduceOp{}),
		dialect.Implements[dialect.Loop](ForOp{}, WhileOp{}, ParallelOp{}, ForallOp{}),
		dialect.Implements[dialect.CountedLoop](ForOp{}, ParallelOp{}, ForallOp{}),
		dialect.Implements[dialect.CarryingLoop](ForOp{}, WhileOp{}, ForallOp{}),
		dialect.Implements[dialect.Speculation](ForOp{}),
		dialect.Implements[dialect.DestinationStyle](ForallOp{}),
	},
}

func reductionArguments(op ReduceOp, region int) []types.Type {
	if region >= op.NumOperands() {
		return nil
	}
	return []types.Type{op.Operand(region).Type(), op.Operand(region).Type()}
}

func forallArguments(op ForallOp, _ int) []types.Type {
	return append(slices.Repeat([]types.Type{types.Index}, op.Rank()), op.OutputsRange().Types()...)
}

// Forall builds a forall with a loop for each of the bounds.
//
//	%result = scf.forall (%i) in (4) shared_outs(%shared = %out) -> (tensor<4xf32>) {
//	  scf.forall.in_parallel {
//	    tensor.parallel_insert_slice %part into %shared[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
//	  }
//	}
//
// The body takes an index for each loop and then the shared outputs. It ends in
// scf.forall.in_parallel, which writes the thread's part of each.
func Forall(b *ir.Builder, lower, upper, step []dialect.Mixed, outputs []*ir.Value, body func(args []*ir.Value), options ...ir.BuildOption) ForallOp {
	s := b.Start(ForallOp{}.OpName())
	for i, list := range [...][]dialect.Mixed{lower, upper, step} {
		static, dynamic := dialect.SplitMixed(list)
		s.AddOperandGroup(dynamic...)
		dialect.Put(s, i, static)
	}
	s.AddOperandGroup(outputs...)
	s.AddRegion()
	s.InferResultTypes = true
	op := ForallOp{b.Finish(s, options...)}
	b.Body(op.Region(0), func(args []*ir.Value) {
		if body != nil {
			body(args)
		}
		if !op.Body().Last().Has(ir.Terminator) {
			InParallel(b, func([]*ir.Value) {}, ir.WithLoc(op.Loc()))
		}
	})
	return op
}

// Body returns the loop's one block.
func (o ForOp) Body() *ir.Block { return o.Region(0).Entry() }

// InductionVar returns the counter.
func (o ForOp) InductionVar() *ir.Value { return o.Body().Argument(0) }

// Body returns the loop's one block.
func (o ParallelOp) Body() *ir.Block { return o.Region(0).Entry() }

// Body returns the loop's one block.
func (o ForallOp) Body() *ir.Block { return o.Region(0).Entry() }

// Rank returns the number of loops.
func (o ForallOp) Rank() int { return len(o.StaticLowerBound()) }
