package funcops

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var patterns = rewrite.Canonical(rewrite.NewPattern("func.direct-call", callDirectly))

func callDirectly(r *rewrite.Rewriter, op CallIndirectOp) error {
	name, ok := dialect.FlatSymbolRefAttr.Decode(dialect.ConstantOf(op.Callee()))
	if !ok {
		return r.NoMatch("the callee is not a constant")
	}
	call := CallNamed(r.Builder, op.ResultRange().Types(), name, op.CalleeOperandsRange().Slice())
	return r.Replace(op.Operation, call.ResultRange().Slice()...)
}

func buildConstant(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value {
	if name, ok := dialect.FlatSymbolRefAttr.Decode(value); ok && types.Is[types.FunctionType](t) {
		return Constant(b, t, name)
	}
	return nil
}
