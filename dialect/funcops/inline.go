package funcops

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/ir"
)

var inliner = dialect.Inliner{
	AllowCall: func(call, callee *ir.Operation) bool {
		return call.Attr("no_inline") == nil && callee.Attr("no_inline") == nil
	},
	Jump: func(b *ir.Builder, to *ir.Block, values []*ir.Value) { cf.Br(b, values, to) },
}
