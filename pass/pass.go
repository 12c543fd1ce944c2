// Package pass runs transformations in pipelines.
//
// A [Pass] is a name and a function. A [Pipeline] runs passes in order and
// verifies the IR after each. [On] nests passes, so that they run on every
// function, say, in parallel and with the results of a serial run.
//
// A [Registry] makes pipelines from text such as
// "builtin.module(func.func(cse))", and an [Analysis] keeps what one pass
// worked out for the next.
package pass

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// A Pass transforms or checks an operation.
type Pass struct {
	// Name is the pass's flag and its name in a textual pipeline, such as "cse".
	Name string
	// Summary says in one line what the pass does.
	Summary string
	// Op, if set, names the one kind of op that the pass is for. Given an op of
	// another kind, the pass runs on those directly in it, as with [On].
	Op string
	// Creates lists the dialects whose ops the pass may create. A context that
	// lacks one is an error before any pass runs.
	Creates []*dialect.Dialect
	// Run does the work. It may edit op's attributes and all that op holds, but
	// not erase or move op, or touch anything outside it. It may be called for
	// several ops at once.
	Run func(ctx context.Context, op *ir.Operation) error

	kind    kind
	members Pipeline
	options *configurer
}

type kind uint8

const (
	single kind = iota
	group       // members run where a single pass would
	nest        // members run on the ops directly inside
)

// anyOp stands for every op that passes can be nested on.
const anyOp = "any"

// Func returns the pass of that name that calls run.
func Func(name string, run func(ctx context.Context, op *ir.Operation) error) Pass {
	return Pass{Name: name, Run: run}
}

// On returns a pass that runs passes on each op of the kind V directly inside
// the current one. V must be [ir.IsolatedFromAbove], which lets the ops be
// worked on in parallel. A failure on one op does not stop the others, and
// errors and diagnostics come in the order of the ops.
func On[V ir.View](passes ...Pass) Pass {
	var view V
	return OnName(view.OpName(), passes...)
}

// OnName is like [On] for the op of that name. The name "any" stands for every
// op that is isolated from above and that the passes are for.
func OnName(name string, passes ...Pass) Pass {
	return Pass{Op: name, kind: nest, members: slices.Clone(passes)}
}

// Nested returns the passes that p stands for if it was made by [On] or from
// text such as "func.func(cse)", and otherwise p alone.
func (p Pass) Nested() Pipeline {
	if p.kind == single {
		return Pipeline{p}
	}
	return slices.Clone(p.members)
}

// A Pipeline is a list of passes to run in order.
type Pipeline []Pass

// Run runs the passes on op, which should be valid, and stops at the first that
// fails or leaves IR that does not verify. A panic in a pass comes back as an
// error, and so does the cancellation of ctx. After an error op may be partly
// transformed.
//
// A pass may itself run a pipeline, on its op or on one inside it.
func (p Pipeline) Run(ctx context.Context, op *ir.Operation) error {
	if err := p.check(op.Context()); err != nil {
		return err
	}
	options, _ := ctx.Value(optionsKey{}).(Options)
	_, err := runner{options}.pipeline(ctx, p, op, new(cache))
	return err
}

// Options says how pipelines are run. See [WithOptions].
type Options struct {
	_ [0]func()
	// SkipVerify leaves out the verification after each pass.
	SkipVerify bool
	// Around, if set, is called in place of each pass, to time it or to print
	// the IR. It must call run, which runs the pass and the verifier, and return
	// an error if run does. Calls for different ops may overlap, except under
	// [ir.WithoutThreads].
	Around func(p Pass, op *ir.Operation, run func() error) error
}

type optionsKey struct{}

// WithOptions returns a context under which pipelines run with options, those
// that a pass starts included.
func WithOptions(ctx context.Context, options Options) context.Context {
	return context.WithValue(ctx, optionsKey{}, options)
}
