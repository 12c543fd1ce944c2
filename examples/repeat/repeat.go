// Package repeat is the dialect of docs/dialects-regions.md: a loop with a region, its meaning and its lowering.
package repeat

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -adaptors used

// Dialect is the repeat dialect.
var Dialect = &dialect.Dialect{Name: "repeat", Defs: defs, Hooks: dialect.Hooks{
	dialect.EntryTypes(bodyTypes),
	dialect.VerifyRegions(verifyTimes),
	interp.Meaning(runTimes).Hook().For("repeat.times"),
	interp.Meaning(runPrint).Hook().For("repeat.print"),
	dialect.Implements[dialect.Loop](TimesOp{}),
	dialect.Implements[dialect.RegionBranch](TimesOp{}),
	dialect.Implements[Counted](TimesOp{}),
	dialect.Inlining(dialect.Inliner{}),
}}

// bodyTypes gives the arguments of the body: the number of the iteration, and the value so far.
func bodyTypes(op TimesOp, _ int) []types.Type {
	return []types.Type{types.Index, op.Init().Type()}
}

// LoopRegions implements [dialect.Loop].
func (op TimesOp) LoopRegions() []*ir.Region { return []*ir.Region{op.Body()} }

// Edges implements [dialect.RegionBranch]. From the start of the op and from
// the end of the body alike, control enters the body or leaves the op.
func (op TimesOp) Edges(*ir.Region) []dialect.Edge {
	return []dialect.Edge{
		{To: op.Body(), Inputs: op.Body().Entry().ArgumentRange().From(1)},
		{To: nil, Inputs: op.ResultRange()},
	}
}

// EntryOperands implements [dialect.RegionBranch]. It returns init, and leaves out count.
func (op TimesOp) EntryOperands(*ir.Region) ir.Range { return op.OperandRange().From(1) }

func verifyTimes(op TimesOp) error {
	body := op.Body().Entry()
	if want, got := bodyTypes(op, 0), body.ArgumentRange().Types(); !slices.Equal(got, want) {
		return op.Errorf("expected body arguments of types %v, found %v", want, got)
	}
	yield, ok := ir.As[YieldOp](body.Last())
	if !ok {
		return op.Errorf("expected the body to end with 'repeat.yield'")
	}
	if want, got := op.Init().Type(), yield.Value().Type(); got != want {
		return yield.Errorf("expected a value of type %v, found %v", want, got)
	}
	return nil
}
