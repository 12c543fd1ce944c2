package affineops

import (
	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Body returns the loop's one block.
func (o ForOp) Body() *ir.Block { return o.Region(0).Entry() }

// InductionVar returns the counter.
func (o ForOp) InductionVar() *ir.Value { return o.Body().Argument(0) }

// TripCount returns how often the body runs, if both bounds are constants.
func (o ForOp) TripCount() (uint64, bool) {
	lower, okLower := o.LowerBoundMap().Constant()
	upper, okUpper := o.UpperBoundMap().Constant()
	if ok := okLower && okUpper && o.Step() > 0; !ok || upper <= lower {
		return 0, ok
	}
	return (uint64(upper-lower)-1)/uint64(o.Step()) + 1, true
}

// Edges implements [dialect.RegionBranch].
func (o ForOp) Edges(from *ir.Region) []dialect.Edge {
	edges := []dialect.Edge{{To: o.Region(0), Inputs: o.Body().ArgumentRange().From(1)}, {Inputs: o.ResultRange()}}
	switch trips, known := o.TripCount(); {
	case !known, from != nil && trips > 1:
		return edges
	case from == nil && trips > 0:
		return edges[:1]
	case from != nil && trips == 0:
		return nil
	}
	return edges[1:]
}

// EntryOperands implements [dialect.RegionBranch].
func (o ForOp) EntryOperands(*ir.Region) ir.Range { return o.InitsRange() }

// LoopRegions implements [dialect.Loop].
func (o ForOp) LoopRegions() []*ir.Region { return []*ir.Region{o.Region(0)} }

// Carried implements [dialect.CarryingLoop].
func (o ForOp) Carried() (inits, args, yielded ir.Range) {
	return o.InitsRange(), o.Body().ArgumentRange().From(1), o.Body().Last().OperandRange()
}

// IsSpeculatable implements [dialect.Speculation]. A step of one always ends.
func (o ForOp) IsSpeculatable() bool { return o.Step() == 1 && dividing{o.Operation}.IsSpeculatable() }

// Edges implements [dialect.RegionBranch].
func (o IfOp) Edges(from *ir.Region) []dialect.Edge {
	switch {
	case from != nil:
		return []dialect.Edge{{Inputs: o.ResultRange()}}
	case o.ElseRegion().IsEmpty():
		return []dialect.Edge{{To: o.ThenRegion()}, {Inputs: o.ResultRange()}}
	}
	return []dialect.Edge{{To: o.ThenRegion()}, {To: o.ElseRegion()}}
}

// EntryOperands implements [dialect.RegionBranch].
func (IfOp) EntryOperands(*ir.Region) ir.Range { return ir.Range{} }

// Body returns the loop's one block.
func (o ParallelOp) Body() *ir.Block { return o.Region(0).Entry() }

// LoopRegions implements [dialect.Loop].
func (o ParallelOp) LoopRegions() []*ir.Region { return []*ir.Region{o.Region(0)} }

// Bounds returns each loop's bounds. It runs from the greatest result of its
// lower one up to the least of its upper one.
func (o ParallelOp) Bounds() (lower, upper []Bound) {
	split := func(m affine.Map, sizes []int32, operands ir.Range) (list []Bound) {
		start := 0
		for _, n := range sizes {
			list = append(list, Bound{m.Sub(start, start+int(n)), operands.Slice()})
			start += int(n)
		}
		return list
	}
	n := o.LowerBoundsMap().NumInputs()
	return split(o.LowerBoundsMap(), o.LowerBoundsGroups(), o.OperandRange().Sub(0, n)),
		split(o.UpperBoundsMap(), o.UpperBoundsGroups(), o.OperandRange().From(n))
}

// Basis returns the size of each digit. That of the first may be left out.
func (o DelinearizeIndexOp) Basis() []dialect.Mixed {
	return dialect.JoinMixed(o.StaticBasis(), o.DynamicBasisRange())
}

// Basis returns the size of each digit. That of the first may be left out.
func (o LinearizeIndexOp) Basis() []dialect.Mixed {
	return dialect.JoinMixed(o.StaticBasis(), o.DynamicBasisRange())
}

// An Access is the element of a memref that a map of operands selects.
type Access struct {
	_        [0]func()
	MemRef   *ir.Value
	Map      affine.Map
	Operands ir.Range
}

func mapOf(op *ir.Operation) affine.Map { return op.Attr("map").(attrs.AffineMapAttr).AffineMap() }

// accessOf is for loads, stores and prefetches.
func accessOf(op *ir.Operation) Access {
	at := 0
	if ir.Is[StoreOp](op) || ir.Is[VectorStoreOp](op) {
		at = 1
	}
	return Access{MemRef: op.Operand(at), Map: mapOf(op), Operands: op.OperandRange().From(at + 1)}
}

var transferMaps = []string{"src_map", "dst_map", "tag_map"}

// transfer splits a transfer op's operands by the named maps. It returns no
// accesses if they do not fit.
func transfer(op *ir.Operation, names []string) (list []Access, rest ir.Range) {
	rest = op.OperandRange()
	for _, name := range names {
		a, ok := op.Attr(name).(attrs.AffineMapAttr)
		if !ok || rest.Len() <= a.AffineMap().NumInputs() || !types.Is[types.MemRefType](rest.First().Type()) {
			return nil, rest
		}
		end := 1 + a.AffineMap().NumInputs()
		list, rest = append(list, Access{MemRef: rest.First(), Map: a.AffineMap(), Operands: rest.Sub(1, end)}), rest.From(end)
	}
	return list, rest
}

// Parts returns where the transfer reads, writes and signals. The rest is the
// number of elements and, if it is strided, the stride and the elements in each.
func (o DMAStartOp) Parts() (source, target, tag Access, rest ir.Range) {
	list, rest := transfer(o.Operation, transferMaps)
	return list[0], list[1], list[2], rest
}

// Effects implements [dialect.MemoryEffects].
func (o DMAStartOp) Effects() []dialect.Effect {
	source, target, tag, _ := o.Parts()
	return []dialect.Effect{{Kind: dialect.Read, Value: source.MemRef}, {Kind: dialect.Write, Value: target.MemRef}, {Kind: dialect.Read, Value: tag.MemRef}}
}

// Parts returns the tag, and the number of elements.
func (o DMAWaitOp) Parts() (tag Access, elements *ir.Value) {
	list, rest := transfer(o.Operation, transferMaps[2:])
	return list[0], rest.First()
}
