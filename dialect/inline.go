package dialect

import "github.com/go-mlir/mlir/ir"

// An Inliner is a dialect's part in inlining. The zero value allows all of it.
// A dialect without one has no op copied, no call replaced, and nothing put in
// its ops' regions.
type Inliner struct {
	_ [0]func()
	// AllowCall reports whether a call op of the dialect may be replaced.
	AllowCall func(call, callee *ir.Operation) bool
	// AllowOp reports whether an op of the dialect may go into dest, at any depth.
	AllowOp func(op *ir.Operation, dest *ir.Region) bool
	// AllowBody reports whether a function's body may go into dest, a region of
	// one of the dialect's ops, with args in place of its arguments.
	AllowBody func(body, dest *ir.Region, args ir.Range) bool
	// Jump builds the branch that stands for a [ReturnLike] op of the dialect.
	// Without it, only a body of one block can be inlined.
	Jump func(b *ir.Builder, to *ir.Block, values []*ir.Value)
}

// Inlining lets the inliner work on the dialect's ops.
//
//go:noinline
func Inlining(rules Inliner) Hook { return Extension(&rules) }

// InlinerOf returns the rules of op's dialect, or nil if it has none.
func InlinerOf(op *ir.Operation) *Inliner {
	if d := op.Info().Dialect(); d != nil {
		return ir.DialectExtension[*Inliner](d)
	}
	return nil
}

// MayHaveManyBlocks reports whether the op that owns r is known to allow it
// more than one block.
func MayHaveManyBlocks(r *ir.Region) bool {
	c := ir.OpExtension[*compiledOp](r.ParentOp().Info())
	if c == nil || c.SingleBlock || r.IsGraph() {
		return false
	}
	declared := c.def.Regions
	return len(declared) > 0 && declared[min(r.Index(), len(declared)-1)].Kind == AnyRegion
}
