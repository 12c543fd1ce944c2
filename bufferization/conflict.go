package bufferization

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
)

// A conflict is why an operand cannot work in place.
type conflict struct {
	cause Cause
	write *useNode
	read  *useNode   // for Clobber
	value *valueNode // the definition that the read needs, or the value that is read-only
}

// clobbers returns the definition that the write would destroy before the read,
// were they on one buffer, or nil. The answer does not depend on other decisions.
func (a *Analysis) clobbers(write, read *useNode) *valueNode {
	defs := a.definitions(read.value)
	i := slices.IndexFunc(defs, func(def *valueNode) bool { return a.follows(write, def) })
	if i < 0 {
		return nil
	}
	harmless := a.before(read.op, write.op) && a.lentUntil(read, write) < write.op.span.lo || read == write || exclusive(read.op, write.op) || a.isElementwise(read, write)
	if harmless && !slices.ContainsFunc(defs, func(def *valueNode) bool { return mayRecur(read.op, write.op, def) }) {
		return nil
	}
	if a.areDisjoint(read, write) {
		return nil
	}
	return defs[i]
}

// follows reports whether the write may happen after def, and is not what makes it.
func (a *Analysis) follows(write *useNode, def *valueNode) bool {
	switch {
	case def.owner == nil:
		return true
	case def.value.IsArgument():
		if !def.block.span.holds(write.op.span) && !a.continues(def.block, write.op) {
			return false
		}
	case def.owner != write.op && (def.owner.holds(write.op) || a.before(write.op, def.owner)):
		return false
	}
	if def.owner != write.op {
		return true
	}
	aliases := a.aliases(write)
	return len(aliases) != 1 || aliases[0].Value != def.value
}

// continues reports whether op is in a later block, where b's arguments are still in scope.
func (a *Analysis) continues(b *blockNode, op *opNode) bool {
	if b.unordered != b || !b.owner.holds(op) || op == b.owner {
		return false
	}
	for op.parent != b.owner {
		op = op.parent
	}
	return op.block.block.Parent() == b.block.Parent() && a.dominance.BlockDominates(b.block, op.block.block)
}

func (a *Analysis) isElementwise(read, write *useNode) bool {
	m := read.op.model
	return read.op == write.op && m != nil && m.Elementwise != nil && m.Elementwise(read.use, write.use) &&
		(a.stemsFrom(read.value, write.value) || a.stemsFrom(write.value, read.value))
}

// isEarlier reports whether v comes about before other, so that a search
// backwards from v will not meet it.
func (a *Analysis) isEarlier(v, other *valueNode) bool {
	return !a.branches && v.position() < other.position() && (v.owner == nil || !v.owner.holds(other.owner))
}

// stemsFrom reports whether v is origin, or is made from it with each element in the same place.
func (a *Analysis) stemsFrom(v, origin *valueNode) bool {
	seen := map[*valueNode]bool{}
	for stack := []*valueNode{v}; len(stack) > 0; {
		v, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if v == origin {
			return true
		}
		if seen[v] || v.model() == nil || a.isEarlier(v, origin) {
			continue
		}
		seen[v] = true
		for _, s := range a.sources(v) {
			if !s.Part && (s.use.Get().Type() == v.value.Type() || ir.Is[tensor.CastOp](v.value.DefiningOp())) {
				stack = append(stack, s.value)
			}
		}
	}
	return false
}

// An insertion is an op that writes part of a tensor.
type insertion struct {
	source, dest *useNode // the source is nil unless it is a tensor
	part         dialect.Slice
}

func (a *Analysis) insertionOf(n *opNode) (in insertion, ok bool) {
	inserting, ok := ir.Interface[dialect.SubsetInsertion](n.op)
	subset, isSubset := ir.Interface[dialect.Subset](n.op)
	if !ok || !isSubset {
		return in, false
	}
	if op, whole := ir.As[bufferops.MaterializeInDestinationOp](n.op); whole {
		in.source, in.dest = a.useOf(op.OpOperand(0)), a.useOf(op.OpOperand(1))
		return in, in.dest != nil
	}
	dest, part, ok := subset.Subset()
	if ok {
		in = insertion{a.useOf(inserting.Inserted()), a.useOf(dest), part}
	}
	return in, in.dest != nil
}

// areDisjoint knows the pattern of taking a slice, updating it and putting it
// back: the insertion does not need the old slice, and copies the new one onto itself.
func (a *Analysis) areDisjoint(read, write *useNode) bool {
	if in, ok := a.insertionOf(read.op); ok {
		if read == in.dest && a.isSliceOf(write.value, in) || read == in.source && write == in.dest && a.isSliceOf(read.value, in) {
			return true
		}
	}
	in, ok := a.insertionOf(write.op)
	return ok && write == in.dest && in.source != nil && read.value == in.source.value && a.isSliceOf(read.value, in)
}

// isSliceOf reports whether v comes, on every path, from the part that in replaces.
func (a *Analysis) isSliceOf(v *valueNode, in insertion) bool {
	seen := map[*valueNode]bool{}
	for stack := []*valueNode{v}; len(stack) > 0; {
		v, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if seen[v] || in.matches(v) {
			continue
		}
		if seen[v] = true; v.model() == nil || a.isEarlier(v, in.dest.value) {
			return false
		}
		sources := a.sources(v)
		if len(sources) == 0 {
			return false
		}
		for _, s := range sources {
			stack = append(stack, s.value)
		}
	}
	return true
}

func (in insertion) matches(v *valueNode) bool {
	op := v.value.DefiningOp()
	if ir.Is[bufferops.MaterializeInDestinationOp](in.dest.op.op) {
		return op != nil && v == in.dest.value
	}
	subset, ok := ir.Interface[dialect.Subset](op)
	if _, inserts := ir.Interface[dialect.SubsetInsertion](op); !ok || inserts {
		return false
	}
	whole, part, ok := subset.Subset()
	return ok && whole.Get() == in.dest.use.Get() && sameIndices(part.Offsets, in.part.Offsets) &&
		sameIndices(part.Sizes, in.part.Sizes) && sameIndices(part.Strides, in.part.Strides)
}

func sameIndices(x, y []dialect.Mixed) bool {
	return slices.EqualFunc(x, y, func(x, y dialect.Mixed) bool {
		m, isM := x.Constant()
		n, isN := y.Constant()
		return x == y || isM && isN && m == n
	})
}

// isShared reports whether the write is one of many threads' to a tensor from outside.
func (a *Analysis) isShared(write *useNode) bool {
	if a.options.IgnoreParallelRegions || write.op.block == nil || write.op.block.parallel == nil {
		return false
	}
	thread, seen := write.op.block.parallel, map[*valueNode]bool{}
	for stack := []*valueNode{write.value}; len(stack) > 0; {
		v := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; v.block == nil || !thread.span.holds(v.block.span) {
			return true
		}
		if !seen[v] && !a.defines(v) {
			seen[v] = true
			for _, s := range a.sources(v) {
				stack = append(stack, s.value)
			}
		}
	}
	return false
}
