package hlo

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// CompositeToCallOptions configures [CompositeToCall].
type CompositeToCallOptions struct {
	_      [0]func()
	Except []string `pass:"except" help:"the names of composites to keep"`
}

// CompositeToCall returns the pass "stablehlo-legalize-composite-to-call", which
// replaces each composite op with a call to the function that spells it out.
func CompositeToCall(options CompositeToCallOptions) pass.Pass {
	return pass.Pass{
		Name: "stablehlo-legalize-composite-to-call", Summary: "replace composite ops with calls",
		Creates: []*dialect.Dialect{funcops.Dialect},
		Run: func(ctx context.Context, root *ir.Operation) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
			for op := range ir.Postorder(root) {
				if op == root || op.Name() != "stablehlo.composite" || op.Info().IsNamesake() ||
					slices.Contains(options.Except, op.Attr("name").(attrs.StringAttr).Value()) {
					continue
				}
				b.SetPoint(ir.Before(op))
				b.SetLoc(op.Loc())
				s := b.Start("func.call")
				s.Operands, s.ResultTypes = op.OperandRange().Slice(), op.ResultRange().Types()
				s.SetAttr("callee", op.Attr("decomposition"))
				call := b.Finish(s)
				if b.Err() != nil {
					return b.Err()
				}
				op.ReplaceAllUses(call.ResultRange().Slice()...)
				op.Erase()
			}
			return nil
		},
	}
}
