package llvm

import (
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// remainders has the other ops that divide by their second operand.
var remainders = dialect.Model(func(op *ir.Operation) dialect.Speculation {
	if strings.HasSuffix(op.Name(), ".srem") || strings.HasSuffix(op.Name(), ".sdiv") {
		return SDivOp{op}
	}
	return UDivOp{op}
}).For("llvm.srem", "llvm.urem", "llvm.intr.vp.sdiv", "llvm.intr.vp.udiv", "llvm.intr.vp.srem", "llvm.intr.vp.urem")
