package opt

import (
	"context"
	"fmt"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/split"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// checkFlags says what to check by running it.
type checkFlags struct {
	passes       bool
	other        string
	seed, trials *int64
}

func (c *checkFlags) isOn() bool { return c.passes || c.other != "" }

func (f *flags) declareChecks() {
	c := &f.check
	f.section("Checks by running")
	f.bool("check-passes", &c.passes, "fail at the first pass that changes what a function does")
	f.value("compare-with", "fail unless `file` does what the input does; print no IR", func(path string) error {
		if c.other = path; path == "" || path == "-" {
			return fmt.Errorf("expected the name of a file, found '%s'", path)
		}
		return nil
	})
	f.count("check-seed", &c.seed, 0, "pick other inputs, by the seed `n`")
	f.count("check-trials", &c.trials, 1, "try at most `n` inputs on each function")
}

func (f *flags) compareOptions() interp.CompareOptions {
	return interp.CompareOptions{
		Seed: uint64(orZero(f.check.seed)), Trials: int(orZero(f.check.trials)),
		MaxSteps: max(orZero(f.run.maxSteps), 0),
	}
}

// runPasses runs the pipeline, under a checker if that is asked for.
func (s *session) runPasses(ctx context.Context, op *ir.Operation) error {
	options := pass.Options{SkipVerify: !s.flags.verifyEach, Around: s.aroundPass}
	if s.flags.check.passes {
		checker := &interp.Checker{CompareOptions: s.flags.compareOptions()}
		options.Around = func(p pass.Pass, op *ir.Operation, run func() error) error {
			return checker.Around(ctx, p, op, func() error { return s.aroundPass(p, op, run) })
		}
		defer func() { s.showOncePerFunction(checker.Report.NotChecked) }()
	}
	return s.flags.pipeline.Run(pass.WithOptions(ctx, options), op)
}

// showOncePerFunction goes around --verify-diagnostics, so that any test may take --check-passes.
func (s *session) showOncePerFunction(warnings []*ir.Diagnostic) {
	shown := map[string]bool{}
	for _, d := range warnings {
		name, _, _ := strings.Cut(d.Msg, " was not checked")
		if key := d.Loc.String() + name; !shown[key] {
			shown[key] = true
			s.show(d)
		}
	}
}

// loadOther reads the file of --compare-with, which must have a piece for each of the input's.
func (s *session) loadOther(count int) ([]split.Piece, error) {
	var other input
	if err := other.load(s.flags.check.other, nil, nil); err != nil {
		return nil, err
	}
	pieces := s.split(other.text)
	if len(pieces) != count {
		return nil, fmt.Errorf("the input has %d pieces, but %s has %d", count, other.name, len(pieces))
	}
	return pieces, nil
}

// compare holds a piece of the other file to op.
func (s *session) compare(ctx context.Context, op *ir.Operation, piece *split.Piece) error {
	other, err := s.parse(ctx, s.flags.check.other, piece, new(attrs.FileResources))
	if err != nil {
		return err
	}
	report, err := interp.Compare(ctx, op, other, s.flags.compareOptions())
	for _, d := range report.NotChecked {
		ir.Emit(ctx, d)
	}
	if err == nil && len(report.Checked)+len(report.NotChecked) == 0 {
		return fmt.Errorf("nothing was compared: no function with a body has a namesake in %s", s.flags.check.other)
	}
	return err
}
