package bufferization

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// OneShotPassOptions configures [OneShotPass]. The lists of names add to the filter.
type OneShotPassOptions struct {
	_ [0]func()
	Options
	AllowDialects []string `pass:"dialect-filter" help:"convert only the ops of these dialects, and of allow-ops"`
	AllowOps      []string `pass:"allow-ops" help:"convert only these ops, and those of dialect-filter"`
	DenyDialects  []string `pass:"deny-dialects" help:"leave the ops of these dialects on tensors"`
	DenyOps       []string `pass:"deny-ops" help:"leave these ops on tensors"`

	ExplainCopies  bool `pass:"explain-copies" help:"give a remark with the reason for each copy"`
	AnalysisOnly   bool `pass:"test-analysis-only" help:"only mark each operand as in place or not"`
	PrintConflicts bool `pass:"print-conflicts" help:"with test-analysis-only, mark the ops of each conflict"`
}

// OneShotPass returns the pass "one-shot-bufferize", which runs [OneShot].
func OneShotPass(o OneShotPassOptions) pass.Pass {
	options := o.Options
	if allowed := slices.Concat(o.AllowDialects, o.AllowOps); len(allowed) > 0 {
		options.Filter.Allow(ir.Named(allowed...))
	}
	if len(o.DenyDialects)+len(o.DenyOps) > 0 {
		options.Filter.Deny(ir.Named(o.DenyDialects...), ir.Named(o.DenyOps...))
	}
	run := func(ctx context.Context, root *ir.Operation) error {
		for _, name := range slices.Concat(o.AllowOps, o.DenyOps) {
			if err := root.Context().CheckOpName(name); err != nil && strings.Contains(name, ".") {
				return fmt.Errorf("cannot filter by op: %w", err)
			}
		}
		switch {
		case o.PrintConflicts && !o.AnalysisOnly:
			return errors.New("print-conflicts needs test-analysis-only")
		case o.AnalysisOnly && o.CopyBeforeWrite:
			return errors.New("copy-before-write leaves no analysis for test-analysis-only to show")
		case o.AnalysisOnly:
			a, err := Analyze(ctx, root, options)
			if err == nil {
				a.annotate(o.PrintConflicts)
			}
			return err
		}
		report, err := OneShot(ctx, root, options)
		for i := 0; o.ExplainCopies && i < len(report.Copies); i++ {
			ir.Emit(ctx, &ir.Diagnostic{Severity: ir.Remark, Loc: report.Copies[i].Loc, Msg: report.Copies[i].String()})
		}
		return err
	}
	return pass.Pass{
		Name: "one-shot-bufferize", Summary: "turn tensors into buffers, in place where that is safe", Run: run,
		Creates: []*dialect.Dialect{arith.Dialect, bufferops.Dialect, memref.Dialect, tensor.Dialect},
	}
}

// String says what is copied and why, without the position.
func (c Copy) String() string {
	size := ""
	if c.Bytes >= 0 {
		size = fmt.Sprintf(" (%d bytes)", c.Bytes)
	}
	return fmt.Sprintf("'%s' copies a %v%s: %v", c.Op, c.Type, size, c.Reason)
}

// Passes returns the passes of this package, for textual pipelines.
func Passes() pass.Registry {
	return pass.Registry{
		pass.Configurable(OneShotPass),
		pass.Configurable(EliminateEmpty),
		pass.Configurable(EmptyToAlloc),
		pass.Configurable(DropEquivalentResults),
		pass.Configurable(ResultsToOutParams),
	}
}
