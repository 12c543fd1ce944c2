// Package builtin has the views of the two ops that every context knows.
package builtin

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

//go:generate go tool gomlir-gen

// Dialect is [dialect.Builtin].
var Dialect = dialect.Builtin

// Module builds a module, and calls body, if it is not nil, to fill it.
//
//	builtin.module {
//	  func.func private @f()
//	}
//
// The body is one block. It takes no arguments and has no terminator.
func Module(b *ir.Builder, body func(), options ...ir.BuildOption) ModuleOp {
	s := b.Start(ModuleOp{}.OpName())
	s.AddRegion().AddBlock()
	m := ModuleOp{b.Finish(s, options...)}
	if body != nil {
		b.At(ir.AtEnd(m.Body()), body)
	}
	return m
}

// Body returns the module's one block.
func (o ModuleOp) Body() *ir.Block { return o.Region(0).Entry() }
