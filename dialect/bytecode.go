package dialect

import (
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/internal/opformat"
)

// Bytecode binds a dialect's own encoding of its types and attributes, and its
// version. Without one they are stored as text.
//
//go:noinline
func Bytecode(encoding *bytecode.DialectEncoding) Hook { return Extension(encoding) }

// Encoded returns a, stored in bytecode in a form of its own, as upstream stores
// a property that is no attribute.
func (a Attr) Encoded(encoding *bytecode.PropertyEncoding) Attr {
	a.encoding = encoding
	return a
}

func (c *compiledOp) bytecodeLayout() bytecode.OpLayout {
	layout := make(bytecode.OpLayout, len(c.attrs))
	for i, a := range c.attrs {
		layout[i] = bytecode.Property{Optional: a.optional || a.defaultValue != nil, Encoding: a.encoding}
	}
	for _, s := range []*opformat.Side{&c.Operands, &c.Results} {
		if s.Sizes >= 0 {
			layout[s.Sizes].Segments = len(s.Groups)
		}
	}
	return layout
}
