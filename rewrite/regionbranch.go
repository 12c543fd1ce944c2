package rewrite

import (
	"encoding/binary"
	"iter"
	"slices"
	"sync"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/handle"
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
	op     *ir.Operation
	starts []int // where the arguments of each region are in slots, after the results
	slots  []slot
	inputs []*ir.Value
	links  []link
}

// A slot is what is known of a result or an argument.
type slot struct {
	first, last int32 // its feeds in links, counting from 1
	origin      *ir.Value
	known       bool
}

type link struct {
	use  *ir.OpOperand
	next int32
}

// Each pattern asks for the flow of each such op, and most find nothing to do.
var spareFlows = sync.Pool{New: func() any { return new(flow) }}

func (f *flow) release() {
	clear(f.inputs)
	clear(f.links)
	clear(f.slots)
	f.op = nil
	spareFlows.Put(f)
}

func flowOf(op *ir.Operation) *flow {
	f := spareFlows.Get().(*flow)
	f.op, f.starts, f.inputs, f.links = op, f.starts[:0], f.inputs[:0], f.links[:0]
	n := op.NumResults()
	for i := range op.NumRegions() {
		f.starts, n = append(f.starts, n), n+op.Region(i).Entry().ArgumentRange().Len()
	}
	f.slots = append(f.slots[:0], make([]slot, n)...)
	branch, ok := ir.Interface[dialect.RegionBranch](op)
	if !ok || n == 0 {
		return f
	}
	for _, e := range branch.Edges(nil) {
		f.add(e.Inputs, branch.EntryOperands(e.To))
	}
	for i := range op.NumRegions() {
		for _, e := range branch.Edges(op.Region(i)) {
			for b := op.Region(i).Entry(); b != nil; b = b.Next() {
				if passed, leaves := dialect.Forwarded(b.Last(), e.To); leaves {
					f.add(e.Inputs, passed)
				}
			}
		}
	}
	return f
}

func (f *flow) add(inputs, passed ir.Range) {
	for i := range inputs.Len() {
		s := f.slotOf(inputs.At(i))
		if s == nil {
			continue
		}
		if f.links = append(f.links, link{use: passed.Use(i)}); s.first == 0 {
			s.first, f.inputs = int32(len(f.links)), append(f.inputs, inputs.At(i))
		} else {
			f.links[s.last-1].next = int32(len(f.links))
		}
		s.last = int32(len(f.links))
	}
}

// slotOf returns nil for a value that is not the op's own.
func (f *flow) slotOf(v *ir.Value) *slot {
	if v.DefiningOp() == f.op {
		return &f.slots[v.Index()]
	} else if v.IsArgument() && v.Block().ParentOp() == f.op && v.Block().IsEntry() {
		return &f.slots[f.starts[v.Region().Index()]+v.Index()]
	}
	return nil
}

func (f *flow) isInput(v *ir.Value) bool {
	s := f.slotOf(v)
	return s != nil && s.first != 0
}

// hasSiblings reports whether two results, or two arguments of a block, are inputs.
func (f *flow) hasSiblings() bool {
	for i, starts, seen := 0, f.starts, false; i < len(f.slots); i++ {
		for ; len(starts) > 0 && starts[0] == i; starts = starts[1:] {
			seen = false
		}
		if f.slots[i].first != 0 && seen {
			return true
		}
		seen = seen || f.slots[i].first != 0
	}
	return false
}

func (f *flow) feeds(input *ir.Value) iter.Seq[*ir.OpOperand] {
	return func(yield func(*ir.OpOperand) bool) {
		for i := f.slotOf(input).first; i != 0 && yield(f.links[i-1].use); i = f.links[i-1].next {
		}
	}
}

// findOrigins gives each input's slot the one value that it can hold, or nil for several.
// It lets what is known spread forwards, so that each input changes twice at most.
func (f *flow) findOrigins() {
	var fed map[*ir.Value][]*ir.Value
	changed := make([]*ir.Value, 0, 8)
	join := func(input, v *ir.Value) {
		if s := f.slotOf(input); !s.known {
			s.known, s.origin, changed = true, v, append(changed, input)
		} else if s.origin != v && s.origin != nil {
			s.origin, changed = nil, append(changed, input)
		}
	}
	for _, input := range f.inputs {
		for use := range f.feeds(input) {
			if v := use.Get(); !f.isInput(v) {
				join(input, v)
			} else if fed == nil {
				fed = map[*ir.Value][]*ir.Value{v: {input}}
			} else {
				fed[v] = append(fed[v], input)
			}
		}
	}
	for ; len(changed) > 0; changed = changed[1:] {
		for _, input := range fed[changed[0]] {
			join(input, f.slotOf(changed[0]).origin)
		}
	}
}

func forwardPassed(r *Rewriter, op *ir.Operation) error {
	f, outcome := flowOf(op), r.NoMatch("no passed value is always the same")
	defer f.release()
	f.findOrigins()
	for _, input := range f.inputs {
		v := f.slotOf(input).origin
		if v != nil && input.HasUses() && (v.Block().ParentOp() != op || v.IsArgument() && v.Block() == input.Block()) {
			r.ReplaceAllUses(input, v)
			outcome = nil
		}
	}
	return outcome
}

func mergePassed(r *Rewriter, op *ir.Operation) error {
	outcome, several := r.NoMatch("no two passed values are the same"), op.NumResults() > 1
	for i := range op.NumRegions() {
		several = several || op.Region(i).Entry().ArgumentRange().Len() > 1
	}
	if !several {
		return outcome
	}
	f := flowOf(op)
	defer f.release()
	if !f.hasSiblings() {
		return outcome
	}
	first := map[string]*ir.Value{}
	var key []byte
	for _, input := range f.inputs {
		key = binary.AppendUvarint(key[:0], uint64(handle.Address(input.Block())))
		for use := range f.feeds(input) {
			key = binary.AppendUvarint(key, uint64(handle.Address(use.Owner())))
			key = binary.AppendUvarint(key, uint64(handle.Address(use.Get())))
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
func (f *flow) needed() (map[*ir.Value]bool, map[*ir.OpOperand]bool) {
	fed := map[*ir.OpOperand][]*ir.Value{}
	var work []*ir.Value
	for _, input := range f.inputs {
		for use := range f.feeds(input) {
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
			for use := range f.feeds(input) {
				uses[use], work = true, append(work, fed[use]...)
			}
		}
	}
	return inputs, uses
}

func allUsed(values ir.Range) bool {
	for i := range values.Len() {
		if !values.At(i).HasUses() {
			return false
		}
	}
	return true
}

func dropPassed(r *Rewriter, op *ir.Operation) error {
	used := allUsed(op.ResultRange())
	for i := range op.NumRegions() {
		used = used && allUsed(op.Region(i).Entry().ArgumentRange())
	}
	if used {
		return r.NoMatch("every passed value is in use")
	}
	f := flowOf(op)
	defer f.release()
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
		for use := range f.feeds(input) {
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
	unused := func(v *ir.Value) bool { return f.isInput(v) && !needed[v] }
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
