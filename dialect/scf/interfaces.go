package scf

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func leave(op *ir.Operation) dialect.Edge { return dialect.Edge{Inputs: op.ResultRange()} }

func enter(r *ir.Region, skip int) dialect.Edge {
	return dialect.Edge{To: r, Inputs: r.Entry().ArgumentRange().From(skip)}
}

// Edges implements [dialect.RegionBranch].
func (o ForOp) Edges(*ir.Region) []dialect.Edge {
	return []dialect.Edge{enter(o.Region(0), 1), leave(o.Operation)}
}

// EntryOperands implements [dialect.RegionBranch].
func (o ForOp) EntryOperands(*ir.Region) ir.Range { return o.InitArgsRange() }

// LoopRegions implements [dialect.Loop].
func (o ForOp) LoopRegions() []*ir.Region { return []*ir.Region{o.Region(0)} }

// Counters implements [dialect.CountedLoop].
func (o ForOp) Counters() []dialect.Counter {
	return []dialect.Counter{{
		Value: o.InductionVar(), Lower: dialect.Mixed{Value: o.LowerBound()},
		Upper: dialect.Mixed{Value: o.UpperBound()}, Step: dialect.Mixed{Value: o.Step()},
	}}
}

// Carried implements [dialect.CarryingLoop].
func (o ForOp) Carried() (inits, args, yielded ir.Range) {
	return o.InitArgsRange(), o.Body().ArgumentRange().From(1), o.Body().Last().OperandRange()
}

// IsSpeculatable implements [dialect.Speculation]. A step of one always ends.
func (o ForOp) IsSpeculatable() bool {
	step, ok := dialect.Mixed{Value: o.Step()}.Constant()
	return ok && step == 1
}

// Edges implements [dialect.RegionBranch].
func (o IfOp) Edges(from *ir.Region) []dialect.Edge {
	switch {
	case from != nil:
		return []dialect.Edge{leave(o.Operation)}
	case o.ElseRegion().IsEmpty():
		return []dialect.Edge{{To: o.ThenRegion()}, leave(o.Operation)}
	}
	return []dialect.Edge{{To: o.ThenRegion()}, {To: o.ElseRegion()}}
}

// EntryOperands implements [dialect.RegionBranch].
func (IfOp) EntryOperands(*ir.Region) ir.Range { return ir.Range{} }

// chosen picks from the edges for true and for false.
func chosen(edges []dialect.Edge, condition types.Attribute) []dialect.Edge {
	switch condition {
	case attrs.Bool(true):
		return edges[:1]
	case attrs.Bool(false):
		return edges[1:]
	}
	return edges
}

// TakenEdges implements [dialect.ConstantRegionBranch].
func (o IfOp) TakenEdges(operands []types.Attribute) []dialect.Edge {
	return chosen(o.Edges(nil), operands[0])
}

// Edges implements [dialect.RegionBranch].
func (o WhileOp) Edges(from *ir.Region) []dialect.Edge {
	if from == o.Before() {
		return []dialect.Edge{enter(o.After(), 0), leave(o.Operation)}
	}
	return []dialect.Edge{enter(o.Before(), 0)}
}

// EntryOperands implements [dialect.RegionBranch].
func (o WhileOp) EntryOperands(*ir.Region) ir.Range { return o.OperandRange() }

// LoopRegions implements [dialect.Loop].
func (o WhileOp) LoopRegions() []*ir.Region { return slices.Collect(o.Regions()) }

// Carried implements [dialect.CarryingLoop].
func (o WhileOp) Carried() (inits, args, yielded ir.Range) {
	return o.OperandRange(), o.Before().Entry().ArgumentRange(), o.After().Entry().Last().OperandRange()
}

// ForwardedOperands implements [dialect.RegionTerminator].
func (o ConditionOp) ForwardedOperands(*ir.Region) ir.Range { return o.ArgsRange() }

// TakenEdges implements [dialect.ConstantRegionBranch].
func (o ConditionOp) TakenEdges(operands []types.Attribute) []dialect.Edge {
	return chosen(WhileOp{o.ParentOp()}.Edges(o.ParentRegion()), operands[0])
}

// Edges implements [dialect.RegionBranch].
func (o ExecuteRegionOp) Edges(from *ir.Region) []dialect.Edge {
	if from == nil {
		return []dialect.Edge{{To: o.Region(0)}}
	}
	return []dialect.Edge{leave(o.Operation)}
}

// EntryOperands implements [dialect.RegionBranch].
func (ExecuteRegionOp) EntryOperands(*ir.Region) ir.Range { return ir.Range{} }

// Edges implements [dialect.RegionBranch].
func (o IndexSwitchOp) Edges(from *ir.Region) (edges []dialect.Edge) {
	if from != nil {
		return []dialect.Edge{leave(o.Operation)}
	}
	for r := range o.Regions() {
		edges = append(edges, dialect.Edge{To: r})
	}
	return edges
}

// EntryOperands implements [dialect.RegionBranch].
func (IndexSwitchOp) EntryOperands(*ir.Region) ir.Range { return ir.Range{} }

// TakenEdges implements [dialect.ConstantRegionBranch].
func (o IndexSwitchOp) TakenEdges(operands []types.Attribute) []dialect.Edge {
	if n, ok := operands[0].(attrs.IntegerAttr); ok {
		return []dialect.Edge{{To: o.Region(slices.Index(o.Cases(), n.Int64()) + 1)}}
	}
	return o.Edges(nil)
}

// Edges implements [dialect.RegionBranch]. No values pass along them.
func (o ParallelOp) Edges(*ir.Region) []dialect.Edge { return []dialect.Edge{{To: o.Region(0)}, {}} }

// EntryOperands implements [dialect.RegionBranch].
func (ParallelOp) EntryOperands(*ir.Region) ir.Range { return ir.Range{} }

// LoopRegions implements [dialect.Loop].
func (o ParallelOp) LoopRegions() []*ir.Region { return []*ir.Region{o.Region(0)} }

// Counters implements [dialect.CountedLoop].
func (o ParallelOp) Counters() []dialect.Counter {
	list := make([]dialect.Counter, o.StepRange().Len())
	for i := range list {
		c := &list[i]
		c.Value, c.Lower.Value, c.Upper.Value, c.Step.Value = o.Body().Argument(i), o.LowerBoundRange().At(i), o.UpperBoundRange().At(i), o.StepRange().At(i)
	}
	return list
}

// ForwardedOperands implements [dialect.RegionTerminator].
func (ReduceOp) ForwardedOperands(*ir.Region) ir.Range { return ir.Range{} }

// Edges implements [dialect.RegionBranch]. No values pass along them.
func (o ForallOp) Edges(*ir.Region) []dialect.Edge { return []dialect.Edge{{To: o.Region(0)}, {}} }

// EntryOperands implements [dialect.RegionBranch].
func (ForallOp) EntryOperands(*ir.Region) ir.Range { return ir.Range{} }

// LoopRegions implements [dialect.Loop].
func (o ForallOp) LoopRegions() []*ir.Region { return []*ir.Region{o.Region(0)} }

// bounds returns the lower bounds, the upper bounds and the steps.
func (o ForallOp) bounds() (lists [3][]dialect.Mixed) {
	for i := range lists {
		lists[i] = dialect.JoinMixed(dialect.Get[[]int64](o, i), o.OperandGroup(i))
	}
	return lists
}

// Counters implements [dialect.CountedLoop].
func (o ForallOp) Counters() []dialect.Counter {
	bounds := o.bounds()
	list := make([]dialect.Counter, len(bounds[0]))
	for i := range list {
		list[i] = dialect.Counter{Value: o.Body().Argument(i), Lower: bounds[0][i], Upper: bounds[1][i], Step: bounds[2][i]}
	}
	return list
}

// Carried implements [dialect.CarryingLoop]. Nothing is yielded.
func (o ForallOp) Carried() (inits, args, yielded ir.Range) {
	return o.OutputsRange(), o.Body().ArgumentRange().From(o.Rank()), ir.Range{}
}

// Destinations implements [dialect.DestinationStyle].
func (o ForallOp) Destinations() ir.Range { return o.OutputsRange() }
