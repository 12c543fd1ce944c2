package transforms

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/analysis"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// SCCPOptions configures [SCCP]. There is nothing to set.
type SCCPOptions struct {
	_ [0]func()
}

// SCCP returns the pass "sccp", sparse conditional constant propagation. It
// replaces the values that [analysis.Constants] finds, and leaves branches and
// unreachable code for [Canonicalize].
func SCCP(SCCPOptions) pass.Pass {
	return pass.Pass{Name: "sccp", Summary: "replace the values that are constant on every path that can run", Run: runSCCP}
}

func runSCCP(ctx context.Context, root *ir.Operation) error {
	facts, err := analysis.Constants(ctx, root)
	if err != nil {
		return err
	}
	p := propagator{facts, ir.NewBuilder(root.Context(), ir.BuilderOptions{}), map[constantKey]*ir.Value{}}
	p.regions(root, nil)
	return p.b.Err()
}

type propagator struct {
	facts *analysis.Facts[analysis.Constant]
	b     *ir.Builder
	made  map[constantKey]*ir.Value
}

type constantKey struct {
	home     *ir.Region
	constant analysis.Constant
	typ      types.Type
}

// regions goes in upstream's order, which decides that of the new constants.
// They go to the start of home.
func (p *propagator) regions(op *ir.Operation, home *ir.Region) {
	own := home == nil || op.Info().MightHave(ir.IsolatedFromAbove)
	for i := op.NumRegions() - 1; i >= 0; i-- {
		if own {
			home = op.Region(i)
		}
		for b := range op.Region(i).Blocks() {
			p.block(b, home)
		}
	}
}

func (p *propagator) block(b *ir.Block, home *ir.Region) {
	var holders []*ir.Operation
	for op := range b.Ops() {
		if p.replace(op.ResultRange(), home) && dialect.IsRemovable(op) {
			op.Erase()
			continue
		}
		if op.NumRegions() > 0 {
			holders = append(holders, op)
		}
		p.b.SetPoint(ir.Before(op))
		p.b.SetLoc(op.Loc())
		dialect.BuildKnownResults(p.b, op, (*ir.Value).ReplaceAllUses)
	}
	p.replace(b.ArgumentRange(), home)
	for _, op := range slices.Backward(holders) {
		p.regions(op, home)
	}
}

// replace reports whether there are values and all were constant.
func (p *propagator) replace(values ir.Range, home *ir.Region) bool {
	all := values.Len() > 0
	for v := range values.Values() {
		fact, _ := p.facts.Of(v)
		if with := p.constant(constantKey{home, fact, v.Type()}); with != nil {
			if with.Name() == "" && v.Name() != "" {
				with.SetName(v.Name())
			}
			v.ReplaceAllUses(with)
		} else {
			all = false
		}
	}
	return all
}

func (p *propagator) constant(key constantKey) *ir.Value {
	if key.constant.Value == nil {
		return nil
	}
	if v := p.made[key]; v != nil {
		return v
	}
	p.b.SetPoint(ir.AtStart(key.home.Entry()))
	p.b.SetLoc(attrs.Location{})
	v := dialect.BuildConstant(p.b, key.constant.Dialect, key.constant.Value, key.typ)
	if v == nil || p.b.Err() != nil {
		return nil
	}
	// One dialect may build its constants with another's op.
	actual := key
	actual.constant.Dialect = v.DefiningOp().Info().Dialect()
	if earlier := p.made[actual]; earlier != nil {
		v.DefiningOp().Erase()
		v = earlier
	}
	p.made[key], p.made[actual] = v, v
	return v
}
