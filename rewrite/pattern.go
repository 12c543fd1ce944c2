// Package rewrite changes IR by patterns: small functions that each look at one
// op and replace it with something better.
//
// [NewPattern] makes one from a function over an op's view. [Greedy] applies
// patterns and folders until nothing changes, and [Walk] applies patterns once.
// A pattern makes all its changes through a [Rewriter], so that the driver
// knows what to look at again. When a pattern misbehaves, [WithOptions] turns on
// checks that name it, and a trace.
package rewrite

import (
	"cmp"
	"fmt"
	"github.com/go-mlir/mlir/internal/bundled"
	"reflect"
	"runtime"
	"slices"
	"sync"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/ir"
)

// A Pattern is a named rule for rewriting ops.
type Pattern struct {
	_    [0]func()
	Name string
	// Ops names the ops that the pattern is tried on. If empty, it is tried on all.
	Ops []string
	// Benefit orders the patterns of one op: the greatest goes first, and equals
	// go in the order listed, those for all ops last.
	Benefit int
	// Rewrite returns nil if it changed the IR, or [Rewriter.NoMatch] if it
	// changed nothing. Any other error stops the driver. The rewriter starts just
	// before op, with op's location.
	Rewrite func(r *Rewriter, op *ir.Operation) error

	source any // the function that NewPattern was given
}

// isBundled reports whether p was written for the ops of a bundled dialect.
func (p *Pattern) isBundled() bool {
	f := reflect.ValueOf(p.Rewrite)
	if p.source != nil {
		f = reflect.ValueOf(p.source)
	}
	return bundled.Owns(runtime.FuncForPC(f.Pointer()).Name()) || bundled.Owns(f.Type().In(1).PkgPath())
}

// NewPattern returns the pattern that calls rewrite on each op of the kind that
// V views, or on every op if V is *ir.Operation.
//
//go:noinline
func NewPattern[V dialect.Op](name string, rewrite func(r *Rewriter, op V) error) Pattern {
	p := Pattern{Name: name, Rewrite: func(r *Rewriter, op *ir.Operation) error { return rewrite(r, handle.Of[V](op)) }}
	p.source = rewrite
	var view V
	if view, ok := any(view).(interface{ OpName() string }); ok {
		p.Ops = []string{view.OpName()}
	}
	return p
}

// For returns p for the ops of these full names. A name that its dialect lacks is an
// error when a driver starts.
//
//go:noinline
func (p Pattern) For(names ...string) Pattern {
	p.Ops = names
	return p
}

// WithBenefit returns p with another benefit.
//
//go:noinline
func (p Pattern) WithBenefit(benefit int) Pattern {
	p.Benefit = benefit
	return p
}

type canonical []Pattern

// Canonical is the hook that adds patterns to those that the canonicalize pass
// applies. They may be for the ops of any dialect.
//
//go:noinline
func Canonical(patterns ...Pattern) dialect.Hook { return dialect.Extension(canonical(patterns)) }

// CanonicalPatterns returns the [Canonical] patterns of all of c's dialects.
func CanonicalPatterns(c *ir.Context) (patterns []Pattern) {
	for d := range c.Dialects() {
		for _, list := range ir.DialectExtensions[canonical](d) {
			patterns = append(patterns, list...)
		}
	}
	return patterns
}

// A patternSet finds the patterns for each kind of op, for several goroutines.
type patternSet struct {
	all     []Pattern
	byKind  sync.Map   // *ir.OpInfo to []*Pattern
	symbols ir.Symbols // for folders
}

func newPatternSet(c *ir.Context, all []Pattern) (*patternSet, error) {
	for i := range all {
		for _, name := range all[i].Ops {
			if err := c.CheckOpName(name); err != nil && !all[i].isBundled() {
				return nil, fmt.Errorf("pattern '%s' would never run: %w", all[i].Name, err)
			}
		}
	}
	return &patternSet{all: all}, nil
}

func (s *patternSet) of(info *ir.OpInfo) []*Pattern {
	if list, ok := s.byKind.Load(info); ok {
		return list.([]*Pattern)
	}
	var own, general []*Pattern
	for i := range s.all {
		if p := &s.all[i]; len(p.Ops) == 0 {
			general = append(general, p)
		} else if slices.Contains(p.Ops, info.Name()) && (!info.IsNamesake() || !p.isBundled()) {
			own = append(own, p)
		}
	}
	own = append(own, general...)
	slices.SortStableFunc(own, func(a, b *Pattern) int { return cmp.Compare(b.Benefit, a.Benefit) })
	s.byKind.Store(info, own)
	return own
}
