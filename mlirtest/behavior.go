package mlirtest

import (
	"context"
	"strings"
	"testing"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
)

// SameBehavior runs the functions in source on generated inputs, before and after each
// pass of the pipeline, and fails if a pass changes what one does. The failure shows the
// input, and names the first wrong rewrite. [interp.Compare] says what counts as the same.
//
// Source is read as by [Check]. A function that cannot be run gets a warning, which fails
// the test unless an expected-warning comment announces it.
func SameBehavior(tb testing.TB, options Options, source string) {
	tb.Helper()
	if len(options.Pipeline) == 0 {
		tb.Fatal("mlirtest: Options.Pipeline is empty, so there is nothing to check")
	}
	options.Print.KeepNames = true // for the message
	locate(source).changed(tb, options, func(ctx context.Context, module *ir.Operation) error {
		tb.Helper()
		err := runChecked(ctx, options, module)
		if err != nil && !strings.Contains(source, "expected-error") {
			tb.Fatal(err) // as it is, rather than as a list of what was not announced
		}
		return err
	})
}

func runChecked(ctx context.Context, options Options, module *ir.Operation) error {
	before, checker := module.Clone(nil), interp.Checker{CompareOptions: options.Compare}
	if err := checker.Run(ctx, options.Pipeline, module); err != nil {
		return err
	}
	// The checker passes over the functions that a pass leaves alone, even if they cannot run.
	report, err := interp.Compare(ctx, before, module, options.Compare)
	for _, d := range report.NotChecked {
		ir.Emit(ctx, d)
	}
	if err == nil && len(report.Checked)+len(report.NotChecked) == 0 {
		return ir.Errorf(before.Loc(), "nothing was compared: no function with a body is there both before and after")
	}
	return err
}
