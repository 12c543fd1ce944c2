package affineops

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// The top-level values of a function are symbols, and inlining may end that.
var inliner = dialect.Inliner{
	AllowOp: func(_ *ir.Operation, dest *ir.Region) bool {
		return dest.ParentOp().Has(dialect.AffineScope) || dest.ParentOp().Info().DialectName() == "affine"
	},
	AllowBody: func(body, _ *ir.Region, args ir.Range) bool {
		for op := range body.Ops() {
			if !staysValid(op, args) {
				return false
			}
		}
		return body.NumBlocks() == 1
	},
}

// staysValid reports whether a top-level op of a function is sure to be valid in
// an affine op, with args for the function's arguments.
func staysValid(op *ir.Operation, args ir.Range) bool {
	if !ir.Is[ApplyOp](op) && !ir.Is[LoadOp](op) && !ir.Is[StoreOp](op) && !ir.Is[VectorLoadOp](op) && !ir.Is[VectorStoreOp](op) {
		return !op.Has(dialect.RecursiveMemoryEffects) && dialect.IsEffectFree(op)
	}
	m := op.Attr("map").(attrs.AffineMapAttr).AffineMap()
	for i, v := range op.OperandRange().From(op.NumOperands() - m.NumDims() - m.NumSymbols()).All() {
		if v.IsArgument() {
			if arg := args.At(v.Index()); !IsValidSymbol(arg) && (i >= m.NumDims() || !IsValidDim(arg)) {
				return false
			}
		} else if !v.DefiningOp().Has(dialect.ConstantLike) {
			return false
		}
	}
	return true
}
