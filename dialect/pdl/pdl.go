// Package pdl has the types of the pdl dialect, which describes rewrite patterns.
package pdl

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// Dialect is the pdl dialect. It is partial: it has no ops.
var Dialect = &dialect.Dialect{Name: "pdl", GivesWay: true, Defs: defs, Partial: true, MissingTypes: []string{}}

// Attribute returns !pdl.attribute.
func Attribute() AttributeType { return attributeDef.Must(struct{}{}) }

// Operation returns !pdl.operation.
func Operation() OperationType { return operationDef.Must(struct{}{}) }

// Type returns !pdl.type.
func Type() TypeType { return typeDef.Must(struct{}{}) }

// Value returns !pdl.value.
func Value() ValueType { return valueDef.Must(struct{}{}) }

// Range returns the type of a list of handles. It panics if that is invalid.
func Range(elem types.Type) RangeType {
	return rangeDef.Must(RangeParams{elem})
}

// NewRange is like [Range], but returns an error.
func NewRange(elem types.Type) (RangeType, error) {
	return rangeDef.New(RangeParams{elem})
}

// Elem returns the type of each handle.
func (t RangeType) Elem() types.Type { return t.Params().Elem }

// IsHandle reports whether t is any type of this dialect.
func IsHandle(t types.Type) bool { return isSingle(t) || types.Is[RangeType](t) }
