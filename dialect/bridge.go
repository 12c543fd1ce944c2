package dialect

import (
	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/types"
)

// bridge is [nodedef.Bridge].
type bridge struct{}

func init() { nodedef.Bridge = bridge{} }

// Def wraps the core of a type or an attribute.
func (bridge) Def(core *nodedef.Def) Def { return &plainDef{core.Name, core} }

// Core is the inverse of Def. It returns nil for an op.
func (bridge) Core(def Def) *nodedef.Def {
	if def, ok := def.(nodeDef); ok {
		return def.node()
	}
	return nil
}

// Stripped is the syntax of core's attributes without their name.
func (bridge) Stripped(core *nodedef.Def) opformat.AttrSyntax {
	return strippedSyntax(&plainDef{core.Name, core})
}

// Syntax returns how a format spells a.
func (bridge) Syntax(a Attr) opformat.AttrSyntax { return plain(a.kind).syntax }

// Attr declares the attribute that a describes.
func (bridge) Attr(a opformat.Attr) Attr {
	kind := AttrIs[types.Attribute](a.Summary)
	kind.Type, kind.match, kind.syntax = a.Type, a.Allows, a.Syntax
	declared := Attr{name: a.Name, kind: kind, optional: a.Optional}
	if a.Default != nil {
		declared.defaultValue = func() types.Attribute { return a.Default }
	}
	return declared
}

// Constraint gives c its only type, and the definition of its types. Each may be nil.
//
//go:noinline
func (bridge) Constraint(c TypeConstraint, exact types.Type, def *nodedef.Def) TypeConstraint {
	parts := c.parts()
	parts.exact, parts.def = exact, def
	return constrain(parts)
}

// Directives lists the custom directives that hooks define.
func (bridge) Directives(hooks Hooks) (names []string) {
	x := index{directives: map[string]*opformat.Directive{}}
	for _, h := range hooks {
		if h.onDialect != nil {
			h.onDialect(&x)
		}
	}
	for name := range x.directives {
		names = append(names, name)
	}
	return names
}
