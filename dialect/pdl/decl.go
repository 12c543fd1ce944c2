package pdl

import (
	"fmt"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{&attributeDef, &operationDef, &rangeDef, &typeDef, &valueDef}

// AttributeType is !pdl.attribute: a handle on an attribute.
type AttributeType struct{ types.Interned[struct{}] }

var attributeDef = dialect.TypeDef[AttributeType, struct{}]{Name: "pdl.attribute", Summary: "A handle on an attribute"}

// OperationType is !pdl.operation: a handle on an operation.
type OperationType struct{ types.Interned[struct{}] }

var operationDef = dialect.TypeDef[OperationType, struct{}]{Name: "pdl.operation", Summary: "A handle on an operation"}

// TypeType is !pdl.type: a handle on a type.
type TypeType struct{ types.Interned[struct{}] }

var typeDef = dialect.TypeDef[TypeType, struct{}]{Name: "pdl.type", Summary: "A handle on a type"}

// ValueType is !pdl.value: a handle on a value.
type ValueType struct{ types.Interned[struct{}] }

var valueDef = dialect.TypeDef[ValueType, struct{}]{Name: "pdl.value", Summary: "A handle on a value"}

// RangeType is a handle on a list, as in !pdl.range<value>.
type RangeType struct{ types.Interned[RangeParams] }

// RangeParams are the parameters of [RangeType].
type RangeParams struct{ Elem types.Type }

var rangeDef = dialect.TypeDef[RangeType, RangeParams]{
	Name:    "pdl.range",
	Summary: "A handle on a list of attributes, operations, types or values",
	Verify: func(p RangeParams) error {
		if !isSingle(p.Elem) {
			return fmt.Errorf("expected a range of attribute, operation, type or value, found %v", p.Elem)
		}
		return nil
	},
	Parse: func(p *parser.Parser) (r RangeParams) {
		p.Expect("<")
		switch {
		case p.Accept("attribute"):
			r.Elem = attributeDef.Must(struct{}{})
		case p.Accept("operation"):
			r.Elem = operationDef.Must(struct{}{})
		case p.Accept("type"):
			r.Elem = typeDef.Must(struct{}{})
		case p.Accept("value"):
			r.Elem = valueDef.Must(struct{}{})
		default:
			p.Expected("attribute, operation, type or value")
		}
		p.Expect(">")
		return r
	},
	Print: func(p *types.Printer, r RangeParams) {
		p.Text("<" + strings.TrimPrefix(r.Elem.String(), "!pdl.") + ">")
	},
}

func isSingle(t types.Type) bool {
	switch t.(type) {
	case AttributeType, OperationType, TypeType, ValueType:
		return true
	}
	return false
}
