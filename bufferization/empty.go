package bufferization

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
)

// EliminateEmptyOptions configures [EliminateEmpty].
type EliminateEmptyOptions struct{ _ [0]func() }

// EliminateEmpty returns the pass "eliminate-empty-tensors". Where a tensor is
// computed into a tensor.empty and then inserted into another, it is computed
// into that part of the other instead, which saves a buffer and a copy.
func EliminateEmpty(EliminateEmptyOptions) pass.Pass {
	return pass.Pass{
		Name: "eliminate-empty-tensors", Summary: "compute into the final destination instead of an empty tensor",
		Run: eliminateEmpty, Creates: []*dialect.Dialect{bufferops.Dialect, tensor.Dialect},
	}
}

func eliminateEmpty(ctx context.Context, root *ir.Operation) error {
	a, err := Analyze(ctx, root, Options{AllowLoopAllocs: true, FunctionBoundaries: root.Has(ir.SymbolScope)})
	if err != nil {
		return err
	}
	search := emptySearch{a: a, shortcut: map[*ir.Value]*ir.Value{}, barren: map[*ir.Value]bool{}}
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	for _, op := range slices.Collect(ir.Postorder(root)) {
		insertion, ok := ir.Interface[dialect.SubsetInsertion](op)
		if !ok || !isTensor(insertion.Inserted().Get()) || !a.InPlace(insertion.Inserted()) {
			continue
		}
		for _, use := range search.from(insertion.Inserted()) {
			replaceEmpty(b, &a.dominance, use, op)
		}
	}
	return b.Err()
}

// An emptySearch follows values back to the empty tensors whose buffers they are.
type emptySearch struct {
	a        *Analysis
	shortcut map[*ir.Value]*ir.Value // over a chain without forks
	barren   map[*ir.Value]bool      // leads to no empty tensor
}

func isEmpty(v *ir.Value) bool { return ir.Is[tensor.EmptyOp](v.DefiningOp()) }

// steps returns the operands that are the same buffer as v, with the same shape.
func (s *emptySearch) steps(v *ir.Value) (list []*ir.OpOperand) {
	if n := s.a.ops[ownerOf(v)]; n == nil || n.model == nil {
		return nil
	}
	for _, from := range s.a.sources(s.a.valueOf(v)) {
		if !from.Part && (from.use.Get().Type() == v.Type() || ir.Is[tensor.CastOp](v.DefiningOp())) {
			list = append(list, from.use)
		}
	}
	return list
}

// skip returns the first value from v on that has a choice of steps, or one to
// an empty tensor, or none.
func (s *emptySearch) skip(v *ir.Value) *ir.Value {
	passed := map[*ir.Value]bool{}
	for !passed[v] {
		next := s.shortcut[v]
		if next == nil {
			steps := s.steps(v)
			if len(steps) != 1 || isEmpty(steps[0].Get()) {
				break
			}
			next = steps[0].Get()
		}
		passed[v], v = true, next
	}
	for earlier := range passed {
		s.shortcut[earlier] = v
	}
	return v
}

// from returns the first use, on the way back from start, of each empty tensor.
func (s *emptySearch) from(start *ir.OpOperand) (found []*ir.OpOperand) {
	seen, first := map[*ir.Value]bool{}, map[*ir.Value]*ir.OpOperand{start.Get(): start}
	for work := []*ir.Value{start.Get()}; len(work) > 0; {
		v := s.skip(work[len(work)-1])
		if work = work[:len(work)-1]; seen[v] || s.barren[v] {
			continue
		}
		if seen[v] = true; isEmpty(v) {
			found = append(found, first[v])
		}
		for _, use := range s.steps(v) {
			if work = append(work, use.Get()); first[use.Get()] == nil {
				first[use.Get()] = use
			}
		}
	}
	if len(found) == 0 {
		for v := range seen {
			s.barren[v] = true
		}
	}
	return found
}

// replaceEmpty makes a use of an empty tensor refer to the part that insertion writes.
func replaceEmpty(b *ir.Builder, d *ir.Dominance, use *ir.OpOperand, insertion *ir.Operation) {
	empty, needed := use.Get(), insertion.OperandRange().From(1).Slice()
	places := []*ir.Operation{empty.DefiningOp()}
	for _, v := range needed {
		if v.IsArgument() {
			places = append(places, v.Block().First())
		} else {
			places = append(places, v.DefiningOp().Next())
		}
	}
	i := slices.IndexFunc(places, func(op *ir.Operation) bool {
		return op != nil && (op == use.Owner() || d.Dominates(op, use.Owner())) &&
			!slices.ContainsFunc(needed, func(v *ir.Value) bool { return !d.IsAvailable(v, op) })
	})
	switch {
	case i >= 0:
		b.SetPoint(ir.Before(places[i]))
	case hoist(d, needed, use.Owner()):
		b.SetPoint(ir.Before(use.Owner()))
	default:
		return
	}
	b.SetLoc(empty.Loc())
	part := buildWrittenPart(b, insertion)
	if part == nil || part == empty || !tensor.CanCast(part.Type(), empty.Type()) {
		return
	}
	if part.Type() != empty.Type() {
		if b.SetPoint(ir.AtStart(part.Block())); !part.IsArgument() {
			b.SetPoint(ir.After(part.DefiningOp()))
		}
		part = tensor.Cast(b, empty.Type(), part)
	}
	if b.Err() == nil {
		use.Set(part)
	}
}

// hoist makes values available to user, by moving the later ops of its block that
// compute them. It moves all of them or none.
func hoist(d *ir.Dominance, values []*ir.Value, user *ir.Operation) bool {
	var moved []*ir.Operation
	seen := map[*ir.Operation]bool{}
	for work := slices.Clone(values); len(work) > 0; {
		v := work[len(work)-1]
		op := v.DefiningOp()
		if work = work[:len(work)-1]; seen[op] || d.IsAvailable(v, user) {
			continue
		}
		if op == nil || op == user || op.Block() != user.Block() || !dialect.IsEffectFree(op) ||
			!dialect.IsSpeculatable(op) {
			return false
		}
		seen[op], moved, work = true, append(moved, op), slices.AppendSeq(work, op.Operands())
		for region := range op.Regions() {
			for use := range ir.UsesFromAbove(region) {
				work = append(work, use.Get())
			}
		}
	}
	slices.SortFunc(moved, func(x, y *ir.Operation) int {
		if x.IsBefore(y) {
			return -1
		}
		return 1
	})
	for _, op := range moved {
		op.MoveTo(ir.Before(user))
	}
	return true
}

// buildWrittenPart returns the tensor that insertion overwrites, or nil.
func buildWrittenPart(b *ir.Builder, insertion *ir.Operation) *ir.Value {
	if op, ok := ir.As[bufferops.MaterializeInDestinationOp](insertion); ok {
		switch {
		case isTensor(op.Dest()):
			return op.Dest()
		case !op.Restrict():
			return nil
		}
		op.SetRestrict(false) // only one op may claim the buffer
		return bufferops.ToTensor(b, op.Dest(), bufferops.ToTensorOptions{Restrict: true, Writable: op.Writable()})
	}
	if subset, ok := ir.Interface[dialect.Subset](insertion); ok {
		if whole, part, ok := subset.Subset(); ok {
			return tensor.ExtractSlice(b, whole.Get(), part, ir.WithResultTypes(insertion.Operand(0).Type()))
		}
	}
	return nil
}

// EmptyToAllocOptions configures [EmptyToAlloc].
type EmptyToAllocOptions struct{ _ [0]func() }

// EmptyToAlloc returns the pass "empty-tensor-to-alloc-tensor", which makes each
// tensor.empty a bufferization.alloc_tensor, and folds.
func EmptyToAlloc(EmptyToAllocOptions) pass.Pass {
	convert := rewrite.NewPattern("empty-to-alloc-tensor", func(r *rewrite.Rewriter, op tensor.EmptyOp) error {
		return r.Replace(op.Operation, bufferops.AllocTensor(r.Builder, op.Result(0).Type(), op.OperandRange().Slice(), nil, nil))
	})
	return pass.Pass{
		Name: "empty-tensor-to-alloc-tensor", Summary: "make each empty tensor an allocation",
		Run: rewrite.Greedy{Patterns: []rewrite.Pattern{convert}, BottomUp: true}.Apply, Creates: []*dialect.Dialect{bufferops.Dialect},
	}
}
