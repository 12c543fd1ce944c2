package dialect

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// Adopt returns a with each opaque attribute and type in it, whose dialect c has
// and is [Dialect.Adopted], replaced by what its text means. What cannot be read
// stays as it is. a may be nil.
func Adopt(c *ir.Context, a types.Attribute) types.Attribute {
	if a == nil {
		return nil
	}
	adopted, _ := adopt(c, a).(types.Attribute)
	return adopted
}

// unadopted describes d as it was: without ops, attributes and the types that were missing.
func (d *Dialect) unadopted() *ir.DialectSpec {
	extensions := []ir.Extender{ir.Extend(d), ir.Extend(&parser.DialectSyntax{
		ParseType: func(p *parser.Parser, mnemonic string) types.Type {
			if d.MissingTypes == nil || slices.Contains(d.MissingTypes, mnemonic) {
				return nil
			}
			t, _ := d.parseNode(p, d.indexed().types, "type", mnemonic, nil).(types.Type)
			return t
		},
		ParseAttribute: func(*parser.Parser, string, types.Type) types.Attribute { return nil },
	})}
	return &ir.DialectSpec{
		Name: d.Name, Partial: true,
		Ops:        func() map[string]func() (*ir.OpSpec, error) { return nil },
		Extensions: func() []ir.Extender { return extensions },
	}
}

func adopt(c *ir.Context, root types.Node) types.Node {
	isAdopted := func(name string) bool {
		d := c.Dialect(name)
		return d != nil && ir.DialectExtension[*Dialect](d) != nil && ir.DialectExtension[*Dialect](d).Adopted
	}
	if _, ok := root.(types.DialectNode); ok {
		if _, opaque := root.(types.OpaqueType); !opaque {
			return root // made by its dialect, and common enough not to search
		}
	}
	adopted, err := types.Replace(root, func(n types.Node) types.Node {
		if a, ok := n.(attrs.OpaqueAttr); ok && isAdopted(a.DialectName()) {
			if read, err := parser.ParseAttribute(c, a.String()); err == nil {
				return read
			}
		} else if t, ok := n.(types.OpaqueType); ok && isAdopted(t.DialectName()) {
			if read, err := parser.ParseType(c, t.String()); err == nil {
				return read
			}
		}
		return nil
	})
	if err != nil {
		return root
	}
	return adopted
}
