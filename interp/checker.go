package interp

import (
	"context"
	"errors"
	"slices"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
)

// A Checker holds each pass of a pipeline to what the IR did before it, as [Compare] does.
// The zero value is ready to use, for one run of a pipeline at a time.
type Checker struct {
	_ [0]func()
	CompareOptions
	// Report grows with each pass, by the functions that it changed.
	Report Report

	busy    bool
	symbols *ir.Symbols
}

// Run runs a pipeline on root, and fails at the first pass that changes what a function
// does. If that pass uses package rewrite, the error names the first wrong rewrite.
func (k *Checker) Run(ctx context.Context, passes pass.Pipeline, root *ir.Operation) error {
	ctx = ir.WithoutThreads(ctx)
	return passes.Run(pass.WithOptions(ctx,
		pass.Options{Around: func(p pass.Pass, op *ir.Operation, run func() error) error {
			return k.Around(ctx, p, op, run)
		}}), root)
}

// Around checks one pass, for a [pass.Options.Around] of one's own. The pipeline must run
// under [ir.WithoutThreads].
func (k *Checker) Around(ctx context.Context, p pass.Pass, op *ir.Operation, run func() error) error {
	if k.busy { // a pass runs a pipeline of its own, on IR that may be half done
		return run()
	}
	k.busy = true
	defer func() { k.busy = false }()
	before := op.Clone(nil)
	if err := run(); err != nil || op.IsErased() || ir.Equivalent(before, op) {
		return err
	}
	if k.symbols == nil || op.Has(ir.SymbolScope) { // a pass on a function leaves the tables as they are
		k.symbols = new(ir.Symbols)
	}
	c := &comparison{
		ctx: ctx, options: &k.CompareOptions, symbols: k.symbols, culprit: "pass '" + p.Name + "' changed",
		skipsSame: true,
	}
	c.blame = func(err error, differs func(*ir.Operation) bool) error {
		return blame(ctx, p, before, op, err, differs)
	}
	report, err := c.all(before, op)
	k.Report.Checked = append(k.Report.Checked, report.Checked...)
	k.Report.NotChecked = append(k.Report.NotChecked, report.NotChecked...)
	return err
}

// maxBlameWork bounds the ops that the search for a wrong rewrite compiles.
const maxBlameWork = 5_000_000

var errSearchOver = errors.New("the search is over")

// blame runs p again, on a copy of before in the place of after, and tries the IR after each rewrite.
func blame(
	ctx context.Context, p pass.Pass, before, after *ir.Operation, err error, differs func(*ir.Operation) bool,
) error {
	again := before.Clone(nil)
	if top := outermost(after); top != after {
		at := slices.Index(slices.Collect(ir.Preorder(top)), after)
		twin := slices.Collect(ir.Preorder(top.Clone(nil)))[at]
		if twin.HasUses() {
			return err
		}
		again.MoveTo(ir.Before(twin))
		twin.Erase()
	}
	size, work := len(slices.Collect(ir.Preorder(before))), 0
	ctx = rewrite.WithOptions(ctx, rewrite.Options{Rewritten: func(rule string, op *ir.Operation) error {
		if work += size; work > maxBlameWork {
			return errSearchOver
		}
		if ir.Verify(ctx, again) != nil || !differs(again) {
			return nil
		}
		err = ir.WithNote(err, op.Loc(), "the first wrong rewrite is by %s, on this '%s'", rule, op.Name())
		return errSearchOver
	}})
	ctx = ir.WithHandler(pass.WithOptions(ctx, pass.Options{SkipVerify: true}), func(*ir.Diagnostic) {})
	_ = pass.Pipeline{p}.Run(ctx, again) // it only finds the note
	return err
}

func outermost(op *ir.Operation) *ir.Operation {
	for op.ParentOp() != nil {
		op = op.ParentOp()
	}
	return op
}
