package transforms

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/analysis"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// InlineOptions configures [Inline].
type InlineOptions struct {
	_ [0]func()
	// DefaultPipeline simplifies each function before its calls are inlined, and
	// after. Nil means [Canonicalize], and an empty pipeline nothing.
	DefaultPipeline *pass.Pipeline `pass:"default-pipeline" help:"the passes that simplify each function: canonicalize by default"`
	// OpPipelines has passes made by [pass.On], each of which takes the place of
	// DefaultPipeline for its kind of function.
	OpPipelines pass.Pipeline `pass:"op-pipelines" help:"pipelines for particular kinds of function, as in func.func(cse)"`
	// MaxIterations limits the rounds of simplifying and inlining. Zero means 4.
	MaxIterations int `pass:"max-iterations" help:"rounds of simplifying and inlining: 4 by default"`
	// Threshold, if set, is the most ops that a callee may have, as a percentage of its caller's.
	Threshold *int `pass:"inlining-threshold" help:"the largest callee to inline, as a percentage of the caller's ops"`
	// MaxOps is how many ops may be copied in all before the pass fails. A body that
	// moves to its only call does not count. Zero means 100,000 and 20 for each op
	// of the input, and a negative number no limit.
	MaxOps int `pass:"max-inlined-ops" help:"the most ops to copy: 100,000 plus 20 an op by default, -1 for no limit"`
	// Explain gives a remark at each call that stays because a dialect has no [dialect.Inlining] hook.
	Explain bool `pass:"explain" help:"give a remark at each call that stays for want of an Inlining hook"`
}

// Inline returns the pass "inline", which replaces calls with the bodies of their
// callees, as far as each [dialect.Inliner] allows, and erases the private
// functions that it finds or leaves unused. Callees are done before their callers,
// but a long chain of functions that are each called once is finished from its top.
// A function is not inlined if it calls itself or the caller, nor into a copy of itself.
// One that allocates on the stack is not inlined into a loop, where the stack would grow.
func Inline(options InlineOptions) pass.Pass {
	if options.DefaultPipeline == nil {
		options.DefaultPipeline = &pass.Pipeline{Canonicalize(CanonicalizeOptions{})}
	}
	if options.MaxIterations == 0 {
		options.MaxIterations = 4
	}
	run := func(ctx context.Context, root *ir.Operation) error {
		if !root.Has(ir.SymbolScope) {
			return root.Errorf("is not a symbol table, which inline needs")
		}
		return newInliner(options, root).run(ctx)
	}
	return pass.Pass{Name: "inline", Summary: "replace calls with the bodies of their callees", Run: run}
}

type inliner struct {
	InlineOptions
	graph     *analysis.CallGraph
	symbols   ir.Symbols
	functions map[*ir.Operation]*function
	b         *ir.Builder
	inlined   int  // ops copied so far
	finishing bool // no call is put off any more
	explained map[*ir.Operation]bool
}

type function struct {
	op          *ir.Operation
	body        *ir.Region
	discardable bool
	holdsOthers bool
	dead        bool
	copied      bool
	unfinished  bool // a call in it was put off
	height      int  // how often its ops have been inlined, at most
	size        int
	uses        int               // references to it
	refers      map[*function]int // references in it
	obstacle    *ir.Operation     // the op that last kept it from being inlined
}

// A site is a call that may be inlined.
type site struct {
	call           *ir.Operation
	caller, callee *function
	origin         *site // the call whose inlining brought this one here
	repeated       bool  // it is in a loop
}

func newInliner(options InlineOptions, root *ir.Operation) *inliner {
	in := &inliner{
		InlineOptions: options, graph: analysis.NewCallGraph(root), explained: map[*ir.Operation]bool{},
		functions: map[*ir.Operation]*function{}, b: ir.NewBuilder(root.Context(), ir.BuilderOptions{}),
	}
	for op := range in.graph.Functions() {
		callable, _ := ir.Interface[dialect.Callable](op)
		in.functions[op] = &function{op: op, body: callable.CallableRegion(), discardable: isDiscardable(op, root)}
		if outer := in.functions[in.graph.Enclosing(op)]; outer != nil {
			outer.holdsOthers = true
		}
	}
	total := 0
	ir.Inspect(root, func(op *ir.Operation) bool {
		if total++; in.functions[op] != nil {
			return false
		}
		referredSymbols(&in.symbols, op, func(symbol *ir.Operation) {
			if f := in.functions[symbol]; f != nil {
				f.discardable = false
			}
		})
		return true
	})
	for op := range in.graph.Functions() {
		in.recount(in.functions[op])
		total += in.functions[op].size
	}
	if in.MaxOps == 0 {
		in.MaxOps = 100_000 + 20*total
	}
	return in
}

func (f *function) refer(to *function, n int) {
	if f.refers == nil {
		f.refers = map[*function]int{}
	}
	to.uses += n
	if f.refers[to] += n; f.refers[to] == 0 {
		delete(f.refers, to)
	}
}

func (f *function) dropReferences() {
	for to, n := range f.refers {
		to.uses -= n
	}
	f.refers = nil
}

// count adds n times the references in op's attributes to those of f.
func (in *inliner) count(f *function, op *ir.Operation, n int) {
	referredSymbols(&in.symbols, op, func(symbol *ir.Operation) {
		if to := in.functions[symbol]; to != nil {
			f.refer(to, n)
		}
	})
}

func (in *inliner) recount(f *function) {
	f.dropReferences()
	f.size = -1
	for op := range ir.Preorder(f.op) {
		f.size++
		in.count(f, op, 1)
	}
}

func (in *inliner) run(ctx context.Context) error {
	// Even after a failure, a function that gave its body away cannot stay.
	defer func() {
		for op := range in.graph.Functions() {
			if in.functions[op].dead && !op.IsErased() {
				op.Erase()
			}
		}
	}()
	groups := in.graph.BottomUp()
	for _, group := range groups {
		if err := in.settle(ctx, group); err != nil {
			return err
		}
	}
	// A function that has stayed after all gets the calls that were put off.
	in.finishing = true
	for _, group := range slices.Backward(groups) {
		if f := in.functions[group[0]]; f.unfinished && !f.dead {
			if err := in.settle(ctx, group); err != nil {
				return err
			}
		}
	}
	return nil
}

func (in *inliner) settle(ctx context.Context, group []*ir.Operation) (err error) {
	for round, changed := 0, true; changed && err == nil && round < max(in.MaxIterations, 1); round++ {
		if err = in.simplify(ctx, group); err == nil {
			changed, err = in.inlineCalls(ctx, group)
		}
	}
	return err
}

// maxHeight is how often ops move up a chain of functions before they wait for its top.
const maxHeight = 8

// canWait reports whether a call is better inlined once its caller has been.
// Otherwise each function of a long chain would simplify the ops of all below it.
func (in *inliner) canWait(s *site) bool {
	return s.callee.height >= maxHeight && s.caller.canMove() && !in.finishing &&
		(in.Threshold == nil || *in.Threshold < 0) // a threshold goes by the finished size
}

// canMove reports whether inlining f needs no copy.
func (f *function) canMove() bool { return f.discardable && f.uses == 1 && !f.holdsOthers }

func (in *inliner) simplify(ctx context.Context, group []*ir.Operation) error {
	for _, op := range group {
		f, pipeline := in.functions[op], *in.DefaultPipeline
		if i := slices.IndexFunc(in.OpPipelines, func(p pass.Pass) bool { return p.Op == op.Name() }); i >= 0 {
			// As a nest, the pass would look for its ops inside the function.
			pipeline = in.OpPipelines[i].Nested()
		}
		if len(pipeline) == 0 || f.dead || f.holdsOthers || !op.Has(ir.IsolatedFromAbove) {
			continue
		}
		if err := pipeline.Run(ctx, op); err != nil {
			return err
		}
		in.recount(f)
	}
	return nil
}

func (in *inliner) inlineCalls(ctx context.Context, group []*ir.Operation) (changed bool, err error) {
	var sites []*site
	var dead []*function
	for _, op := range group {
		switch f := in.functions[op]; {
		case f.dead:
		case f.discardable && f.uses == 0:
			f.dead, dead = true, append(dead, f)
		default:
			sites = in.appendSites(sites, f.body, f, nil)
		}
	}
	for i := 0; i < len(sites); i++ {
		if err := ctx.Err(); err != nil {
			return changed, err
		}
		s := sites[i]
		if !in.isWanted(s) {
			continue
		}
		if len(group) == 1 && in.canWait(s) {
			s.caller.unfinished = true
			continue
		}
		if !s.isLegal() {
			if in.Explain && !in.explained[s.call] {
				in.explained[s.call] = true
				s.explain(ctx)
			}
			continue
		}
		body := s.callee.body
		if s.callee.canMove() {
			s.callee.dead, dead = true, append(dead, s.callee)
		} else {
			if in.inlined += s.callee.size; in.MaxOps > 0 && in.inlined > in.MaxOps {
				return changed, s.call.Errorf("cannot be inlined within the limit of %d inlined ops: "+
					"raise max-inlined-ops, or set inlining-threshold", in.MaxOps)
			}
			s.callee.copied, body = true, s.callee.op.Clone(nil).Region(body.Index())
		}
		s.caller.height = max(s.caller.height, s.callee.height+1)
		sites = in.appendSites(sites, body, s.caller, s)
		in.count(s.caller, s.call, -1)
		for to, n := range s.callee.refers {
			s.caller.refer(to, n)
		}
		if s.callee.dead && s.callee.unfinished {
			s.callee.dropReferences() // at once, so that the calls that were put off need no copy
		}
		s.caller.size += s.callee.size - 2 + min(body.NumBlocks()-1, 1) // a lone block loses its return
		if err := splice(in.b, s.call, body); err != nil {
			return changed, err
		}
		changed = true
	}
	for _, f := range dead {
		f.dropReferences()
	}
	return changed, nil
}

// appendSites lists the calls in r in upstream's order, which matters to the
// threshold. They are, or are about to be, in caller.
func (in *inliner) appendSites(sites []*site, r *ir.Region, caller *function, origin *site) []*site {
	repeated := map[*ir.Block]bool{}
	markRepeated(repeated, r, origin != nil && origin.repeated)
	for work := slices.Collect(r.Blocks()); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		for op := range b.Ops() {
			if call, ok := ir.Interface[dialect.Call](op); ok {
				// Names in another table's function would mean something else here.
				if ref, value := call.CallTarget(); value == nil && ref.NumNested() == 0 {
					sites = append(sites, &site{call: op, caller: caller, origin: origin, repeated: repeated[b]})
				}
			} else if in.functions[op] == nil && !op.Has(ir.SymbolScope) {
				for nested := range op.Regions() {
					markRepeated(repeated, nested, repeated[b] || mayRepeat(op))
					work = slices.AppendSeq(work, nested.Blocks())
				}
			}
		}
	}
	return sites
}

// isWanted finds the callee, and judges the call by recursion and size.
func (in *inliner) isWanted(s *site) bool {
	if s.caller.dead {
		return false
	}
	s.callee = in.functions[in.graph.Callee(s.call)]
	if s.callee == nil || s.callee.dead {
		return false
	}
	callee := s.callee.op
	if in.graph.Calls(callee, callee) || in.graph.Calls(callee, s.caller.op) || callee.Contains(s.call) {
		return false
	}
	for from := s.origin; from != nil && s.callee.copied; from = from.origin {
		if from.callee == s.callee {
			return false
		}
	}
	limit := in.Threshold
	return limit == nil || *limit < 0 || *limit > 0 && s.callee.size*100/max(s.caller.size, 1) <= *limit
}
