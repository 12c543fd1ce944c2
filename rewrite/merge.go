package rewrite

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/edges"
	"github.com/go-mlir/mlir/ir"
)

// A twin is a block, read as a shape and the outside values that fill it.
type twin struct {
	block *ir.Block
	shape []shapePart
	uses  []*ir.OpOperand // of values from outside the block
}

// A shapePart is one fact about a block. Its fields are comparable.
type shapePart struct {
	kind  byte
	n     int
	thing any // an op's kind, a type, an attribute or a successor
}

// twinOf describes b, unless it holds regions or its values are used elsewhere.
func twinOf(b *ir.Block) (t twin, ok bool) {
	t.block = b
	local := map[*ir.Value]int{}
	define := func(values ir.Range) bool {
		for v := range values.Values() {
			local[v], t.shape = len(local), append(t.shape, shapePart{'v', 0, v.Type()})
			for use := range v.Uses() {
				if use.Owner().Block() != b {
					return false
				}
			}
		}
		return true
	}
	if !define(b.ArgumentRange()) {
		return t, false
	}
	for op := range b.Ops() {
		t.shape = append(t.shape, shapePart{'o', op.NumRegions(), op.Info()}, shapePart{'p', 0, op.Properties()})
		for name, value := range op.DiscardableAttrs() {
			t.shape = append(t.shape, shapePart{'a', 0, attrs.Named{Name: name, Value: value}})
		}
		for next := range op.Successors() {
			t.shape = append(t.shape, shapePart{'s', 0, next})
		}
		for use := range op.OpOperands() {
			if n, inside := local[use.Get()]; inside {
				t.shape = append(t.shape, shapePart{'l', n, nil})
			} else {
				t.shape, t.uses = append(t.shape, shapePart{'e', 0, use.Get().Type()}), append(t.uses, use)
			}
		}
		for r := range op.Regions() {
			if !r.IsEmpty() {
				return t, false
			}
		}
		if !define(op.ResultRange()) {
			return t, false
		}
	}
	return t, true
}

var shapeSeed = maphash.MakeSeed()

func (t twin) hash() uint64 {
	var h maphash.Hash
	h.SetSeed(shapeSeed)
	for _, part := range t.shape {
		maphash.WriteComparable(&h, part)
	}
	return h.Sum64()
}

// canTakeArguments reports whether every branch to the block could pass it more.
func (t twin) canTakeArguments() bool {
	for edge := range t.block.Uses() {
		if _, ok := ir.Interface[dialect.Branch](edge.Owner()); !ok || edge.Owner().NumResults() > 0 {
			return false
		}
	}
	return true
}

// mergeBlocks merges the identical blocks of r until none are left. Only a merged
// block's predecessors can become identical, so each round looks at those alone.
func (d *driver) mergeBlocks(r *ir.Region) (changed bool) {
	for candidates := slices.Collect(r.Blocks()); len(candidates) > 1; {
		var groups [][]twin
		byHash, seen := map[uint64]int{}, map[*ir.Block]bool{}
		for _, b := range candidates {
			if seen[b] || b.IsErased() || b.IsEntry() {
				continue
			}
			seen[b] = true
			if t, ok := twinOf(b); ok {
				h := t.hash()
				if i, known := byHash[h]; known && slices.Equal(groups[i][0].shape, t.shape) {
					groups[i] = append(groups[i], t)
				} else {
					byHash[h], groups = len(groups), append(groups, []twin{t})
				}
			}
		}
		candidates = nil
		stale := map[*ir.Block]bool{} // their terminators have changed since they were read
		for _, group := range groups {
			if slices.ContainsFunc(group, func(t twin) bool { return stale[t.block] }) || len(group) == 1 || !d.merge(group) {
				continue
			}
			changed = true
			for _, b := range slices.Backward(slices.Collect(group[0].block.Predecessors())) {
				candidates, stale[b] = append(candidates, b), true
			}
		}
	}
	return changed
}

// merge makes the first block do for all, with arguments where they differ.
func (d *driver) merge(group []twin) bool {
	leader := group[0]
	passed := make([][]*ir.Value, len(group))
	argumentOf, columns := map[*ir.OpOperand]int{}, map[string]int{}
	for i, use := range leader.uses {
		if !slices.ContainsFunc(group, func(t twin) bool { return t.uses[i].Get() != use.Get() }) {
			continue
		}
		var key []byte
		for _, t := range group {
			key = fmt.Appendf(key, "%p", t.uses[i].Get())
		}
		if _, known := columns[string(key)]; !known {
			columns[string(key)] = len(columns)
			for j, t := range group {
				passed[j] = append(passed[j], t.uses[i].Get())
			}
		}
		argumentOf[use] = leader.block.NumArguments() + columns[string(key)]
	}
	if len(columns) > 0 && slices.ContainsFunc(group, func(t twin) bool { return !t.canTakeArguments() }) {
		return false
	}
	for _, v := range passed[0] {
		leader.block.AddArgument(v.Type(), v.Loc())
	}
	for _, use := range leader.uses {
		if i, differs := argumentOf[use]; differs {
			use.Set(leader.block.Argument(i))
			d.r.modified(use.Owner())
		}
	}
	var edits edges.Edits
	for j, t := range group {
		for edge := range t.block.Uses() {
			if branch, _ := ir.Interface[dialect.Branch](edge.Owner()); len(columns) > 0 {
				edits.Set(edge.Owner(), edge.Index(),
					append(branch.SuccessorOperands(edge.Index()).Slice(), passed[j]...))
			}
			d.r.modified(edge.Owner())
		}
	}
	edits.Apply()
	for _, t := range group[1:] {
		t.block.ReplaceAllUses(leader.block)
		d.r.EraseBlocks(t.block)
	}
	return true
}

// dropRedundantArguments replaces each argument to which every branch passes the
// same value.
func (d *driver) dropRedundantArguments(r *ir.Region) bool {
	redundant := map[*ir.Value]bool{}
	var blocks []*ir.Block
	for b := range r.Blocks() {
		before := len(redundant)
		for arg := range b.Arguments() {
			if v := alwaysPassed(arg); v != nil && v != arg {
				d.r.ReplaceAllUses(arg, v)
				redundant[arg] = true
			}
		}
		if len(redundant) > before {
			blocks = append(blocks, b)
		}
	}
	var edits edges.Edits
	test := func(arg *ir.Value) bool { return redundant[arg] }
	for _, b := range blocks {
		d.stopPassing(&edits, b, test)
	}
	edits.Apply()
	for _, b := range blocks {
		b.EraseArguments(test)
	}
	return len(blocks) > 0
}

func alwaysPassed(arg *ir.Value) (common *ir.Value) {
	for edge := range arg.Block().Uses() {
		v := passedTo(arg, edge)
		if v == nil || common != nil && v != common {
			return nil
		}
		common = v
	}
	return common
}
