package ssa

import (
	"context"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// Mem2RegOptions configures [Mem2Reg]. There is nothing to set.
type Mem2RegOptions struct {
	_ [0]func()
}

// Mem2Reg returns the pass "mem2reg", which replaces each [Variable] that is
// only loaded and stored by the values that it would hold. They pass through
// branches as block arguments, and through a [Carrier] as results. A read of
// what was never written gives poison, or undef for llvm.
func Mem2Reg(Mem2RegOptions) pass.Pass {
	return pass.Pass{
		Name: "mem2reg", Summary: "turn variables on the stack into values",
		Creates: []*dialect.Dialect{ub.Dialect}, Run: runMem2Reg,
	}
}

// maxRounds bounds how many levels of variables that hold addresses are undone.
const maxRounds = 8

func runMem2Reg(ctx context.Context, root *ir.Operation) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	for round := range maxRounds {
		changed, err := splitAllocas(ctx, b, root, true)
		if err != nil {
			return err
		}
		p, left := newPromoter(ctx, b), false
		for op := range ir.Preorder(root) {
			if t := variableType(op); t != nil && op != root {
				if err := ctx.Err(); err != nil {
					return err
				}
				v := &variable{typ: t, home: op.Block(), decl: op}
				if !v.findAccesses() || !p.add(v) {
					left = true
				}
			}
		}
		if len(p.variables) == 0 {
			if round == 0 && !changed {
				pass.Unchanged(ctx)
			}
			break
		}
		if err := p.run(root); err != nil || !left {
			return err
		}
	}
	return nil
}

// findAccesses reports whether all uses of v load or store the whole of it.
func (v *variable) findAccesses() bool {
	address := v.decl.Result(0)
	for op := range address.Users() {
		if loadedFrom(op) == address && op.Result(0).Type() == v.typ {
			v.loads = append(v.loads, op)
		} else if value, to := stored(op); to == address && value != address && value.Type() == v.typ {
			at := 0
			for op.Operand(at) != value {
				at++
			}
			v.stores = append(v.stores, op.OpOperand(at))
		} else {
			return false
		}
	}
	return true
}
