package transforms

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
)

// CanonicalizeOptions configures [Canonicalize]. See [rewrite.Greedy].
type CanonicalizeOptions struct {
	_               [0]func()
	BottomUp        bool                   `pass:"!top-down" help:"start each iteration at the first op"`
	Regions         rewrite.Simplification `pass:"region-simplify" help:"disabled, normal, or aggressive, which merges blocks"`
	MaxIterations   int                    `pass:"max-iterations" help:"passes over the IR: 10 by default, -1 for no limit"`
	MaxRewrites     int                    `pass:"max-num-rewrites" help:"pattern matches in one iteration"`
	MustConverge    bool                   `pass:"test-convergence" help:"fail if the IR is still changing at the end"`
	DisablePatterns []string               `pass:"disable-patterns" help:"the names of patterns to leave out"`
	EnablePatterns  []string               `pass:"enable-patterns" help:"the names of the only patterns to apply"`
}

// Canonicalize returns the pass "canonicalize", which applies every op's folder
// and the [rewrite.Canonical] patterns of the context's dialects.
func Canonicalize(options CanonicalizeOptions) pass.Pass {
	type gathered struct {
		context  *ir.Context
		patterns []rewrite.Pattern
	}
	var last atomic.Pointer[gathered] // the pass may run once for each of many functions
	run := func(ctx context.Context, root *ir.Operation) error {
		g := last.Load()
		if c := root.Context(); g == nil || g.context != c {
			g = &gathered{c, slices.DeleteFunc(rewrite.CanonicalPatterns(c), options.excludes)}
			last.Store(g)
		}
		return rewrite.Greedy{
			Patterns: g.patterns, Parallel: true, BottomUp: options.BottomUp, Regions: options.Regions,
			MaxIterations: options.MaxIterations, MaxRewrites: options.MaxRewrites, MustConverge: options.MustConverge,
		}.Apply(ctx, root)
	}
	return pass.Pass{Name: "canonicalize", Summary: "fold ops and put them in their simplest form", Run: run}
}

func (o CanonicalizeOptions) excludes(p rewrite.Pattern) bool {
	return slices.Contains(o.DisablePatterns, p.Name) || len(o.EnablePatterns) > 0 && !slices.Contains(o.EnablePatterns, p.Name)
}
