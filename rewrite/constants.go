package rewrite

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A constantPool keeps one op for each constant, at the start of the isolated
// region that uses it.
type constantPool struct {
	r     *Rewriter
	scope *ir.Region
	known map[constantKey]*ir.Operation
}

type constantKey struct {
	home    *ir.Region
	dialect *ir.DialectInfo
	value   types.Attribute
	typ     types.Type
}

func (p *constantPool) keyOf(op *ir.Operation, home *ir.Region) constantKey {
	return constantKey{home, op.Info().Dialect(), dialect.ConstantOf(op.Result(0)), op.Result(0).Type()}
}

// adopt adds a constant op to the pool, and reports whether it is still there:
// one that the pool already has is replaced.
func (p *constantPool) adopt(op *ir.Operation) bool {
	home := op.ParentRegion()
	for home != p.scope && !home.ParentOp().Info().MightHave(ir.IsolatedFromAbove) {
		home = home.ParentRegion()
	}
	key := p.keyOf(op, home)
	if key.value == nil {
		return true
	}
	// A constant that is shared or moved no longer belongs to one source line.
	if first := p.known[key]; first != nil {
		first.SetLoc(attrs.Location{})
		return p.r.Replace(op, first.Result(0)) != nil
	}
	prev := op.Prev()
	if op.Block() != home.Entry() || prev != nil && (!prev.Has(dialect.ConstantLike) || p.known[p.keyOf(prev, home)] != prev) {
		op.MoveTo(ir.AtStart(home.Entry()))
		op.SetLoc(attrs.Location{})
	}
	if p.known == nil {
		p.known = map[constantKey]*ir.Operation{}
	}
	p.known[key] = op
	return true
}
