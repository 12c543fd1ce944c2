package rewrite

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// RegionBranchPatterns returns the patterns that simplify what the named ops,
// each a [dialect.RegionBranch] without operand segments, pass between their
// regions: a value that is always the same, or the same as another, is used
// directly, and one that is unused is no longer passed.
func RegionBranchPatterns(names ...string) []Pattern {
	return []Pattern{
		NewPattern("forward-passed-values", forwardPassed).For(names...),
		NewPattern("merge-passed-values", mergePassed).For(names...),
		NewPattern("drop-passed-values", dropPassed).For(names...),
	}
}

// A flow says which operands feed each result and block argument of an op.
type flow struct {
	inputs []*ir.Value
	feeds  map[*ir.Value][]*ir.OpOperand
}

func flowOf(op *ir.Operation) (f flow) {
	branch, ok := ir.Interface[dialect.RegionBranch](op)
	if !ok {
		return f
	}
	add := func(e dialect.Edge, passed ir.Range) {
		for i, input := range e.Inputs.All() {
			if f.feeds == nil {
				f.feeds = map[*ir.Value][]*ir.OpOperand{}
			}
			if f.feeds[input] == nil {
				f.inputs = append(f.inputs, input)
			}
			f.feeds[input] = append(f.feeds[input], passed.Use(i))
		}
	}
	for _, e := range branch.Edges(nil) {
		add(e, branch.EntryOperands(e.To))
	}
	for r := range op.Regions() {
		for _, e := range branch.Edges(r) {
			for b := range r.Blocks() {
				if passed, leaves := dialect.Forwarded(b.Last(), e.To); leaves {
					add(e, passed)
				}
			}
		}
	}
	return f
}

// origins returns the one value that each input can hold, or nil for several.
// It lets what is known spread forwards, so that each input changes twice at most.
func (f flow) origins() map[*ir.Value]*ir.Value {
	origin, fed := map[*ir.Value]*ir.Value{}, map[*ir.Value][]*ir.Value{}
	var changed []*ir.Value
	join := func(input, v *ir.Value) {
		if old, known := origin[input]; !known {
			origin[input], changed = v, append(changed, input)
		} else if old != v && old != nil {
			origin[input], changed = nil, append(changed, input)
		}
	}
	for _, input := range f.inputs {
		for _, use := range f.feeds[input] {
			if v := use.Get(); f.feeds[v] == nil {
				join(input, v)
			} else {
				fed[v] = append(fed[v], input)
			}
		}
	}
	for ; len(changed) > 0; changed = changed[1:] {
		for _, input := range fed[changed[0]] {
			join(input, origin[changed[0]])
		}
	}
	return origin
}

func forwardPassed(r *Rewriter, op *ir.Operation) error {
	f, outcome := flowOf(op), r.NoMatch("no passed value is always the same")
	if len(f.inputs) == 0 {
		return outcome
	}
	origin := f.origins()
	for _, input := range f.inputs {
		v := origin[input]
		if v != nil && input.HasUses() && (v.Block().ParentOp() != op || v.IsArgument() && v.Block() == input.Block()) {
			r.ReplaceAllUses(input, v)
			outcome = nil
		}
	}
	return outcome
}

func mergePassed(r *Rewriter, op *ir.Operation) error {
	f, outcome := flowOf(op), r.NoMatch("no two passed values are the same")
	if len(f.inputs) < 2 {
		return outcome
	}
	first := map[string]*ir.Value{}
	for _, input := range f.inputs {
		key := fmt.Appendf(nil, "%p", input.Block())
		for _, use := range f.feeds[input] {
			key = fmt.Appendf(key, "%p%p", use.Owner(), use.Get())
		}
		if earlier := first[string(key)]; earlier == nil {
			first[string(key)] = input
		} else if input.HasUses() {
			r.ReplaceAllUses(input, earlier)
			outcome = nil
		}
	}
	return outcome
}

// needed returns the inputs that are in use, or that share an operand with one
// that is needed, and the operands that feed them.
func (f flow) needed() (map[*ir.Value]bool, map[*ir.OpOperand]bool) {
	fed := map[*ir.OpOperand][]*ir.Value{}
	var work []*ir.Value
	for _, input := range f.inputs {
		for _, use := range f.feeds[input] {
			fed[use] = append(fed[use], input)
		}
		if input.HasUses() {
			work = append(work, input)
		}
	}
	inputs, uses := map[*ir.Value]bool{}, map[*ir.OpOperand]bool{}
	for i := 0; i < len(work); i++ {
		if input := work[i]; !inputs[input] {
			inputs[input] = true
			for _, use := range f.feeds[input] {
				uses[use], work = true, append(work, fed[use]...)
			}
		}
	}
	return inputs, uses
}

func dropPassed(r *Rewriter, op *ir.Operation) error {
	f := flowOf(op)
	if !slices.ContainsFunc(f.inputs, func(v *ir.Value) bool { return !v.HasUses() }) {
		return r.NoMatch("every passed value is in use")
	}
	needed, neededUses := f.needed()
	if len(needed) == len(f.inputs) {
		return r.NoMatch("each unused value is passed along with one that is in use")
	}
	var owners []*ir.Operation
	dropped := map[*ir.Operation]map[int]bool{}
	for _, input := range f.inputs {
		for _, use := range f.feeds[input] {
			if owner := use.Owner(); !neededUses[use] {
				if dropped[owner] == nil {
					owners, dropped[owner] = append(owners, owner), map[int]bool{}
				}
				dropped[owner][use.Index()] = true
			}
		}
	}
	for _, owner := range owners {
		var kept []*ir.Value
		for i, v := range owner.OperandRange().All() {
			if !dropped[owner][i] {
				kept = append(kept, v)
			}
		}
		owner.ReplaceOperands(0, owner.NumOperands(), kept...)
		r.modified(owner)
	}
	unused := func(v *ir.Value) bool { return f.feeds[v] != nil && !needed[v] }
	for region := range op.Regions() {
		if !region.IsEmpty() {
			region.Entry().EraseArguments(unused)
		}
	}
	r.modified(op)
	return r.DropResults(op, unused)
}

// DropResults replaces op with one that lacks the results that pass test, which
// must have no uses. It takes over op's operands, attributes and regions.
func (r *Rewriter) DropResults(op *ir.Operation, test func(result *ir.Value) bool) error {
	var kept []*ir.Value
	var results []types.Type
	for v := range op.Results() {
		if !test(v) {
			kept, results = append(kept, v), append(results, v.Type())
		}
	}
	if len(kept) == op.NumResults() {
		return r.Err()
	}
	smaller, with := r.Remake(op, op.OperandRange().Slice(), results), make([]*ir.Value, op.NumResults())
	for i, v := range kept {
		with[v.Index()] = smaller.Result(i)
	}
	return r.Replace(op, with...)
}

// Remake builds an op like op, with other operands and result types, and moves
// op's blocks into it. The caller goes on to replace op.
func (r *Rewriter) Remake(op *ir.Operation, operands []*ir.Value, results []types.Type, options ...ir.BuildOption) *ir.Operation {
	s := r.Start(op.Name())
	s.Loc, s.Operands, s.ResultTypes = op.Loc(), append(s.Operands, operands...), append(s.ResultTypes, results...)
	s.Successors = slices.AppendSeq(s.Successors, op.Successors())
	attributes := op.Attrs()
	if !op.Info().IsRegistered() {
		s.Properties, attributes = op.Properties(), op.DiscardableAttrs()
	}
	for name, value := range attributes {
		s.SetAttr(name, value)
	}
	for range op.NumRegions() {
		s.AddRegion()
	}
	made := r.Finish(s, options...)
	for i := 0; i < op.NumRegions() && r.Err() == nil; i++ {
		r.MoveBlocks(op.Region(i), made.Region(i), nil)
	}
	return made
}
