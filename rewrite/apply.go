package rewrite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/ir"
)

// Options helps to find a faulty pattern. See [WithOptions].
type Options struct {
	_ [0]func()
	// Check compares the IR before and after each pattern and verifies it. The
	// driver then fails with the name of a pattern that broke the IR, changed it
	// and reported no match, reported success and changed nothing, or changed it
	// behind the rewriter's back. Each try costs as much as the enclosing function.
	Check bool
	// Trace, if set, gets a line for each pattern that is tried, with the outcome.
	Trace io.Writer
	// Rewritten, if set, is called after each change by a rule, which is "the folder" or
	// "pattern 'name'". The op may have been erased. An error stops the driver.
	Rewritten func(rule string, op *ir.Operation) error
}

type optionsKey struct{}

// WithOptions returns a context under which every driver runs with options. One
// with Trace or Rewritten also turns off threads, so that those see changes in order.
func WithOptions(ctx context.Context, options Options) context.Context {
	if options.Trace != nil || options.Rewritten != nil {
		ctx = ir.WithoutThreads(ctx)
	}
	return context.WithValue(ctx, optionsKey{}, options)
}

// OptionsOf returns what [WithOptions] put in ctx, for a driver of one's own.
func OptionsOf(ctx context.Context) Options {
	options, _ := ctx.Value(optionsKey{}).(Options)
	return options
}

// An applier tries patterns on one op at a time. All drivers share it.
type applier struct {
	ctx     context.Context
	root    *ir.Operation
	r       *Rewriter
	trace   io.Writer
	checker *checker // nil unless checking
	visited int
	watch   func(rule string, op *ir.Operation) error

	// What is being tried, for the report of a panic. Between rules, op is nil.
	op   *ir.Operation
	rule string
}

func newApplier(ctx context.Context, root *ir.Operation, listeners ...Listener) *applier {
	options := OptionsOf(ctx)
	a := &applier{
		ctx: ctx, root: root, r: NewRewriter(root.Context(), listeners...), trace: options.Trace,
		watch: options.Rewritten,
	}
	if options.Check {
		a.checker = newChecker(root, a.r)
	}
	return a
}

// interrupted returns the context's error, which it looks at now and then.
func (a *applier) interrupted() error {
	if a.visited++; a.visited%32 != 1 {
		return nil
	}
	return a.ctx.Err()
}

// start readies the rewriter for a rule that is about to look at op.
func (a *applier) start(op *ir.Operation, rule string) {
	a.op, a.rule = op, rule
	a.r.SetPoint(ir.Before(op))
	a.r.SetLoc(op.Loc())
	a.r.reason = ""
}

// recovered turns a panic into an error that names the rule, if one was
// running. It must be deferred.
func (a *applier) recovered(err *error) {
	switch value := recover(); {
	case value == nil:
	case a.op == nil:
		*err = ir.Errorf(a.root.Loc(), "rewriting panicked in '%s', outside any pattern: %v\n%s",
			a.root.Name(), value, debug.Stack())
	default:
		*err = ir.Errorf(a.op.Loc(), "%s panicked on '%s': %v\n%s", describe(a.rule), a.op.Name(), value, debug.Stack())
	}
}

// folderRule stands for an op's folder where patterns are named.
const folderRule = ""

func describe(rule string) string {
	if rule == folderRule {
		return "the folder"
	}
	return "pattern '" + rule + "'"
}

// try reports whether p rewrote op.
func (a *applier) try(p *Pattern, op *ir.Operation) (bool, error) {
	if a.start(op, p.Name); a.checker != nil {
		a.checker.before(op)
	}
	return a.finish(op, p.Rewrite(a.r, op))
}

// finish judges the outcome of the rule that was started.
func (a *applier) finish(op *ir.Operation, outcome error) (bool, error) {
	a.op = nil
	if err := a.r.Err(); err != nil {
		outcome = err
	}
	if handle.Same(outcome, ErrNoMatch) && a.trace == nil && a.checker == nil {
		return false, nil
	}
	if a.trace != nil {
		if err := a.log(op, outcome); err != nil {
			return false, err
		}
	}
	if outcome != nil && !errors.Is(outcome, ErrNoMatch) {
		if _, located := errors.AsType[*ir.Diagnostic](outcome); located {
			return false, ir.WithNote(outcome, op.Loc(), "in %s, on this '%s'", describe(a.rule), op.Name())
		}
		return false, ir.Errorf(op.Loc(), "%s failed on '%s': %w", describe(a.rule), op.Name(), outcome)
	}
	if a.watch != nil && outcome == nil {
		if err := a.watch(describe(a.rule), op); err != nil {
			return true, err
		}
	}
	if a.checker != nil {
		return outcome == nil, a.checker.after(a.ctx, op, describe(a.rule), outcome == nil)
	}
	return outcome == nil, nil
}

func (a *applier) log(op *ir.Operation, outcome error) error {
	result := "rewritten"
	switch {
	case errors.Is(outcome, ErrNoMatch) && a.rule == folderRule:
		return nil
	case errors.Is(outcome, ErrNoMatch):
		result = "no match: " + a.r.reason
	case outcome != nil:
		result = "failed"
	}
	_, err := fmt.Fprintf(a.trace, "%s: %s on '%s': %s\n", position(op.Loc()), describe(a.rule), op.Name(), result)
	return err
}

func position(loc attrs.Location) string {
	if file, line, col, ok := loc.Position(); ok {
		return fmt.Sprintf("%s:%d:%d", file, line, col)
	}
	return loc.String()
}

// Walk applies patterns in a single pass: each op is visited once, after those
// in it, and the first pattern that matches it is applied. New ops are not
// visited, and nothing is folded or removed.
type Walk struct {
	_        [0]func()
	Patterns []Pattern
	Listener Listener
}

// Apply rewrites the ops in root, but not root itself.
func (w Walk) Apply(ctx context.Context, root *ir.Operation) (err error) {
	patterns, err := newPatternSet(root.Context(), w.Patterns)
	if err != nil {
		return err
	}
	a := newApplier(ctx, root, w.Listener)
	defer a.recovered(&err)
	var ops []*ir.Operation
	for op := range ir.Postorder(root) {
		if op != root && len(patterns.of(op.Info())) > 0 {
			ops = append(ops, op)
		}
	}
	for _, op := range ops {
		if err := a.interrupted(); err != nil {
			return err
		}
		if !op.IsErased() {
			if _, err := a.first(patterns.of(op.Info()), op); err != nil {
				return err
			}
		}
	}
	return nil
}

// first applies the first of the patterns that matches op, and returns it.
func (a *applier) first(patterns []*Pattern, op *ir.Operation) (*Pattern, error) {
	for _, p := range patterns {
		if done, err := a.try(p, op); done || err != nil {
			return p, err
		}
	}
	return nil, nil
}
