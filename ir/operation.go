package ir

import (
	"fmt"
	"iter"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// Name returns the full name, such as "arith.addi".
func (op *Operation) Name() string { return op.info.name }

// Info returns what the context knows about this kind of operation.
func (op *Operation) Info() *OpInfo { return op.info }

// Context returns the context in which op was made.
func (op *Operation) Context() *Context { return op.info.context }

// Has reports whether op is registered with the trait. A nil op has none.
func (op *Operation) Has(t *Trait) bool { return op != nil && op.info.Has(t) }

// Loc returns where op came from.
func (op *Operation) Loc() attrs.Location { return op.loc }

// SetLoc sets where op came from.
//
//go:noinline
func (op *Operation) SetLoc(loc attrs.Location) { op.loc = loc }

// String returns op as mlir-opt would print it, in generic form if it does
// not verify.
//
//go:noinline
func (op *Operation) String() string {
	if op == nil {
		return "<nil>"
	}
	if c := op.Context(); c != nil && c.config.Print != nil {
		return c.config.Print(op)
	}
	return fmt.Sprintf("%q", op.Name())
}

// NumResults returns the number of results.
func (op *Operation) NumResults() int { return int(op.numResults) }

// Result returns the i'th result.
func (op *Operation) Result(i int) *Value {
	if i == 0 && op.numResults == 1 {
		return soleResult(op)
	}
	return otherResult(op, i)
}

//go:noinline
func otherResult(op *Operation, i int) *Value {
	if uint(i) >= uint(op.numResults) {
		return missingValue(op, "result", i)
	}
	return &resultsOf(op)[i]
}

// Results ranges over the results.
func (op *Operation) Results() iter.Seq[*Value] {
	return func(yield func(*Value) bool) { eachResult(op, yield) }
}

//go:noinline
func eachResult(op *Operation, yield func(*Value) bool) {
	for i, results := 0, resultsOf(op); i < len(results) && yield(&results[i]); i++ {
	}
}

// ResultRange returns all the results.
func (op *Operation) ResultRange() Range { return makeRange(resultsOf(op), ofResults) }

// ResultGroup returns the results of the i'th group that op's definition declares.
//
//go:noinline
func (op *Operation) ResultGroup(i int) Range {
	return op.ResultRange().Sub(op.info.results.bounds(i, op.NumResults(), propsOf(op)))
}

// HasUses reports whether any result is in use.
//
//go:noinline
func (op *Operation) HasUses() bool {
	results := resultsOf(op)
	for i := range results {
		if results[i].HasUses() {
			return true
		}
	}
	return false
}

// ReplaceAllUses makes the uses of each result refer to the value in the same
// position. A nil value is allowed for a result that has no uses.
//
//go:noinline
func (op *Operation) ReplaceAllUses(with ...*Value) {
	if len(with) != op.NumResults() {
		panic(fmt.Sprintf("ir: '%s' has %d results, but got %d replacements", op.Name(), op.numResults, len(with)))
	}
	for i, v := range with {
		if op.Result(i).HasUses() && (v == nil || v.isErased()) {
			mustBeLive(v, "replace '"+op.Name()+"'")
		}
	}
	for i, v := range with {
		if op.Result(i).HasUses() {
			op.Result(i).ReplaceAllUses(v)
		}
	}
}

// NumRegions returns the number of regions.
func (op *Operation) NumRegions() int {
	if op.rare == nil {
		return 0
	}
	return int(op.rare.numRegions)
}

// Region returns the i'th region.
//
//go:noinline
func (op *Operation) Region(i int) *Region {
	if op.info == placeholderInfo {
		r := &Region{parent: op}
		r.AddBlock()
		return r
	}
	return regionsOf(op)[i]
}

// Regions ranges over the regions.
func (op *Operation) Regions() iter.Seq[*Region] {
	return func(yield func(*Region) bool) { eachRegion(op, yield) }
}

//go:noinline
func eachRegion(op *Operation, yield func(*Region) bool) {
	for i, regions := 0, regionsOf(op); i < len(regions) && yield(regions[i]); i++ {
	}
}

// NumSuccessors returns the number of blocks that op may branch to.
func (op *Operation) NumSuccessors() int {
	if op.rare == nil {
		return 0
	}
	return int(op.rare.numSuccessors)
}

// Successor returns the i'th block that op may branch to.
//
//go:noinline
func (op *Operation) Successor(i int) *Block {
	if op.info == placeholderInfo {
		return op.Region(0).Entry()
	}
	return successorsOf(op)[i].Get()
}

// SetSuccessor changes the i'th successor.
//
//go:noinline
func (op *Operation) SetSuccessor(i int, b *Block) {
	if op.info != placeholderInfo {
		successorsOf(op)[i].Set(b)
	}
}

// Successors ranges over the blocks that op may branch to.
func (op *Operation) Successors() iter.Seq[*Block] {
	return func(yield func(*Block) bool) { eachSuccessor(op, yield) }
}

//go:noinline
func eachSuccessor(op *Operation, yield func(*Block) bool) {
	for i, n := 0, op.NumSuccessors(); i < n && yield(op.Successor(i)); i++ {
	}
}

// Block returns the block that holds op, or nil.
func (op *Operation) Block() *Block {
	if op.block == erasedBlock {
		return nil
	}
	return op.block
}

// ParentRegion returns the region that holds op, or nil.
//
//go:noinline
func (op *Operation) ParentRegion() *Region { return op.block.Parent() }

// ParentOp returns the operation that holds op, or nil.
//
//go:noinline
func (op *Operation) ParentOp() *Operation { return op.block.ParentOp() }

// Next returns the operation after op in its block, or nil.
func (op *Operation) Next() *Operation {
	if op.IsErased() {
		return nil
	}
	return op.next
}

// Prev returns the operation before op in its block, or nil.
func (op *Operation) Prev() *Operation { return op.prev }

// Contains reports whether other is op or is nested in it.
//
//go:noinline
func (op *Operation) Contains(other *Operation) bool {
	for other != nil && other != op {
		other = other.ParentOp()
	}
	return other != nil
}

// placeholderInfo is the kind of the ops that a failed [Builder] hands out.
// They have every operand, result and region that is asked of them.
var placeholderInfo = &OpInfo{name: "<placeholder>", operands: noGroups, results: noGroups}

func newPlaceholder() *Operation {
	op := allocOperation(0, 1)
	op.info, soleResult(op).typ = placeholderInfo, types.I32 // which any shaped type can hold
	return op
}

func missingValue(op *Operation, what string, i int) *Value {
	if op.info != placeholderInfo {
		panic(fmt.Sprintf("ir: '%s' has no %s #%d", op.Name(), what, i))
	}
	return soleResult(op)
}
