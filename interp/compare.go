package interp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// CompareOptions says how hard to look for an input on which two functions differ.
type CompareOptions struct {
	_ [0]func()
	// Seed picks the inputs.
	Seed uint64
	// Trials is the most inputs to try on each function. Zero means 1,000.
	Trials int
	// MaxSteps is about the most work to spend on each function. Zero means 4,000,000.
	MaxSteps int64
	// Externals has Go functions for some of those without a body. A call of any other is
	// an event that must recur, and gets made-up results.
	Externals Funcs
	// Input makes up a Go value of a type of one's own, or returns false. It must use no
	// other source of chance. Without one, such an argument can only be passed on.
	Input func(t types.Type, random *rand.Rand) (any, bool)
}

// A Report says which functions were compared.
type Report struct {
	_ [0]func()
	// Checked names those that behaved the same on all inputs that were tried.
	Checked []string
	// NotChecked has a warning for each of the others, with the reason.
	NotChecked []*ir.Diagnostic
}

// Compare runs the functions of the same name in before and after on generated inputs. The
// error shows an input on which they differ.
//
// Wherever a function was defined before, it must afterwards return, print, call and store
// the same. Where it gave poison it may give anything. A tensor may have become a memref.
// Floats must have the same bits, but for the payload of a NaN and for what [Leeway] allows.
// A private function that another calls is checked only through that one, since a pass may
// fit it to its callers. This is testing, not proof.
func Compare(ctx context.Context, before, after *ir.Operation, options CompareOptions) (Report, error) {
	c := &comparison{ctx: ctx, options: &options, symbols: new(ir.Symbols), culprit: "the two versions differ in"}
	return c.all(before, after)
}

// A comparison is the work on two versions of some IR.
type comparison struct {
	ctx     context.Context
	options *CompareOptions
	symbols *ir.Symbols
	culprit string // starts the error
	// skipsSame leaves out the functions that are as they were, as are all that they call.
	skipsSame bool
	// blame adds to the error what is known of its cause.
	blame func(err error, differs func(changed *ir.Operation) bool) error
}

func (c *comparison) compile(root, original *ir.Operation) (*Program, error) {
	return compile(root, original, c.symbols,
		Options{Externals: c.options.Externals, MaxDepth: 1000, MaxMemory: 1 << 28})
}

func (c *comparison) all(before, after *ir.Operation) (report Report, err error) {
	var original *ir.Operation
	if before.Block() == nil && after.Block() != nil {
		original = after
	}
	old, err := c.compile(before, original)
	if err != nil {
		return report, err
	}
	changed, err := c.compile(after, nil)
	if err != nil {
		return report, err
	}
	called := map[*Function]bool{}
	for _, fn := range old.all {
		for _, callee := range fn.callees {
			called[callee] = called[callee] || callee != fn
		}
	}
	names := slices.SortedFunc(maps.Keys(old.byName), func(a, b string) int {
		return old.byName[a].index - old.byName[b].index
	})
	same := sameness{changed: changed, known: map[*Function]bool{}}
	var errs []error
	for _, name := range names {
		p := &functionPair{
			comparison: c, old: old, changed: changed, name: name, before: old.byName[name],
			after: changed.byName[name],
		}
		if p.before.body == nil || p.after == nil ||
			called[p.before] && ir.SymbolVisibility(p.before.op) == ir.Private ||
			c.skipsSame && same.holds(p.before, p.after) {
			continue
		}
		switch skipped, err := p.check(); {
		case c.ctx.Err() != nil:
			return report, c.ctx.Err()
		case err != nil:
			errs = append(errs, err)
		case skipped != nil:
			report.NotChecked = append(report.NotChecked, notChecked(p.before, name, skipped))
		default:
			report.Checked = append(report.Checked, name)
		}
	}
	return report, errors.Join(errs...)
}

func notChecked(fn *Function, name string, reason error) *ir.Diagnostic {
	return &ir.Diagnostic{
		Severity: ir.Warning, Loc: fn.op.Loc(), Msg: fmt.Sprintf("@%s was not checked: %s", name, message(reason)),
	}
}

// message returns an error's text without its position and notes.
func message(err error) string {
	if d, ok := errors.AsType[*ir.Diagnostic](err); ok {
		return d.Msg
	}
	return err.Error()
}

// sameness finds the functions that a pass left alone.
type sameness struct {
	changed *Program
	known   map[*Function]bool
}

func (s sameness) holds(before, after *Function) bool {
	same, ok := s.known[before]
	if ok {
		return same
	}
	s.known[before] = false // for a recursive function, which is then run
	same = len(s.changed.variables) == 0 && len(before.callees) == len(after.callees) &&
		ir.Equivalent(before.op, after.op)
	for i := 0; same && i < len(before.callees); i++ {
		same = s.holds(before.callees[i], after.callees[i])
	}
	s.known[before] = same
	return same
}

// reach returns fn and all that it may call.
func reach(fn *Function) []*Function {
	list, seen := []*Function{fn}, map[*Function]bool{fn: true}
	for i := 0; i < len(list); i++ {
		for _, callee := range list[i].callees {
			if !seen[callee] {
				list, seen[callee] = append(list, callee), true
			}
		}
	}
	return list
}

// A functionPair is two versions of one function.
type functionPair struct {
	*comparison
	old, changed  *Program
	name          string
	before, after *Function

	hints     hints
	leeway    Leeway
	tolerance tolerance
	writes    bool
}

// alike reports whether values of the two types are made and compared in the same way.
func alike(a, b types.Type) bool {
	x, isShaped := a.(types.Shaped)
	y, ok := b.(types.Shaped)
	if !isShaped || !ok {
		return keptAlike(a, b)
	}
	return x.HasRank() == y.HasRank() && (!x.HasRank() || slices.Equal(x.Shape(), y.Shape())) &&
		alike(x.Elem(), y.Elem())
}

func alikeSignatures(a, b types.FunctionType) bool {
	return slices.EqualFunc(slices.Collect(a.Inputs()), slices.Collect(b.Inputs()), alike) &&
		slices.EqualFunc(slices.Collect(a.Results()), slices.Collect(b.Results()), func(a, b types.Type) bool {
			return alike(a, b) || types.Is[types.Shaped](a) && types.Is[types.Shaped](b) &&
				alike(types.ElemOrSelf(a), types.ElemOrSelf(b))
		})
}

// prepare returns the reason why the two cannot be compared, or nil.
func (p *functionPair) prepare() error {
	if p.after.body == nil {
		return errors.New("it no longer has a body")
	}
	if !alikeSignatures(p.before.signature, p.after.signature) {
		return fmt.Errorf("its type changed from %v to %v", p.before.signature, p.after.signature)
	}
	externals := map[string]*Function{}
	p.writes = true
	for _, fn := range slices.Concat(reach(p.before), reach(p.after)) {
		p.hints.gather(fn.op)
		p.leeway = max(p.leeway, fn.leeway)
		if other := externals[fn.name]; fn.body == nil && other != nil &&
			!alikeSignatures(other.signature, fn.signature) {
			return fmt.Errorf("the type of @%s changed from %v to %v", fn.name, other.signature, fn.signature)
		} else if fn.body == nil {
			p.writes = p.writes && (other == nil || other.signature == fn.signature)
			externals[fn.name] = fn
		}
	}
	if half := math.Ldexp(1, -(cmp.Or(p.hints.precision, 24)+1)/2); p.leeway == Reordered {
		p.tolerance = tolerance{half, 4 * half}
	} else if p.leeway == Approximate {
		p.tolerance = tolerance{half, half * half}
	}
	return nil
}

func (p *functionPair) generator(trial int) *generator {
	return newGenerator(&p.hints, p.options, trial, p.leeway == Reordered)
}

// check returns a difference, or else the reason why the function counts as not checked.
func (p *functionPair) check() (skipped, err error) {
	if skipped = p.prepare(); skipped != nil {
		return skipped, nil
	}
	budget := cmp.Or(p.options.MaxSteps, 4_000_000)
	var undefined, tooLong error
	agreed, left, limit := 0, budget, budget/256
	for trial := 0; trial < cmp.Or(p.options.Trials, 1000) && left > 0 && p.ctx.Err() == nil; trial++ {
		before := p.old.observe(p.ctx, p.before, p.generator(trial), runKind{true, p.writes, limit})
		if errors.Is(before.err, ErrLimit) && agreed == 0 && trial == 0 { // even small inputs take long
			limit, before = budget, p.old.observe(p.ctx, p.before, p.generator(trial), runKind{true, p.writes, budget})
		}
		switch left -= before.steps; {
		case errors.Is(before.err, ErrUndefined):
			undefined = cmp.Or(undefined, before.err)
			continue
		case errors.Is(before.err, ErrLimit):
			tooLong = before.err
			continue
		case before.err != nil:
			skipped, left = cmp.Or(skipped, before.err), left-budget/64
			continue
		}
		was, is, steps, unknown := p.against(&before, p.changed, p.after, trial)
		switch left -= steps / 4; {
		case was != "":
			return nil, p.explain(p.plainest(difference{before, trial, was, is}, limit))
		case errors.Is(unknown, ErrLimit):
			tooLong = unknown
		case unknown != nil:
			skipped, left = cmp.Or(skipped, unknown), left-budget/64
		default:
			agreed++
		}
	}
	if skipped == nil && agreed == 0 {
		skipped = fmt.Errorf("it ran to its end on no input that was tried; on one, %s",
			message(cmp.Or(tooLong, undefined, context.Canceled)))
	}
	return skipped, nil
}

// slowest is how many times its old steps a function may take before it counts as stuck.
const slowest = 2000

// against runs the new function, and says how it differs from a run of the old one.
func (p *functionPair) against(
	before *outcome, program *Program, fn *Function, trial int,
) (was, is string, steps int64, unknown error) {
	patience := slowest * (before.steps + 500)
	limit := min(patience, 8*cmp.Or(p.options.MaxSteps, 4_000_000))
	after := program.observe(p.ctx, fn, p.generator(trial), runKind{false, p.writes, limit})
	// Filling new memory is no sign of being stuck: a tensor of one value cost nothing.
	isStuck := errors.Is(after.err, ErrLimit) && after.steps > patience && after.steps/slowest > after.elements
	switch {
	case errors.Is(after.err, ErrUndefined), isStuck:
		return "returns " + before.results.String(), message(after.err), after.steps, nil
	case after.err != nil:
		return "", "", after.steps, after.err
	}
	unknown = guarded(func() { was, is = p.tolerance.difference(before, &after) })
	return was, is, after.steps, unknown
}

// A difference is a trial on which the two versions differ.
type difference struct {
	before  outcome
	trial   int
	was, is string
}

// plainest returns a difference on small numbers if it soon finds one, and else d.
func (p *functionPair) plainest(d difference, limit int64) difference {
	left := limit * 16
	for trial := d.trial; styleOf(d.trial) > signedSmall && trial < d.trial+200 && left > 0; trial++ {
		if styleOf(trial) > signedSmall {
			continue
		}
		before := p.old.observe(p.ctx, p.before, p.generator(trial), runKind{true, p.writes, limit})
		if left -= before.steps; before.err == nil {
			if was, is, _, _ := p.against(&before, p.changed, p.after, trial); was != "" {
				return difference{before, trial, was, is}
			}
		}
	}
	return d
}

func (p *functionPair) explain(d difference) error {
	before, trial, was, is := &d.before, d.trial, d.was, d.is
	var inputs []string
	for i, x := range p.generator(trial).arguments(p.before) {
		v := p.before.region.Entry().Argument(i)
		inputs = append(inputs, fmt.Sprintf("%%%s = %s", cmp.Or(v.Name(), fmt.Sprint("arg", i)), show(x, v.Type())))
	}
	err := ir.Errorf(p.before.op.Loc(), "%s what @%s does\n  with:   %s\n  before: %s\n  after:  %s",
		p.culprit, p.name, cmp.Or(strings.Join(inputs, "\n          "), "no arguments"), was, is)
	if p.blame == nil {
		return err
	}
	return p.blame(err, func(root *ir.Operation) bool {
		program, err := compile(root, nil, new(ir.Symbols), p.old.options)
		if err != nil {
			return false
		}
		fn := program.byName[p.name]
		if fn == nil || fn.body == nil || !alikeSignatures(p.before.signature, fn.signature) {
			return false
		}
		was, _, _, _ := p.against(before, program, fn, trial)
		return was != ""
	})
}
