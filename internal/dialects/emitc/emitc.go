// Package emitc is the core of dialect/emitc: the dialect without its views and builders.
package emitc

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -views ../../../dialect/emitc

// Dialect is the emitc dialect.
var Dialect = &dialect.Dialect{
	Name: "emitc", GivesWay: true, Adopted: true, MissingTypes: []string{},
	Defs: defs,
	Hooks: slices.Concat(syntaxHooks, verifyHooks, symbolHooks, dialect.Hooks{
		dialect.Model(func(op *ir.Operation) dialect.Call { return call{op} }).For("emitc.call"),
		dialect.EntryTypes(func(op *ir.Operation, _ int) []types.Type {
			return []types.Type{op.Operand(0).Type()}
		}).For("emitc.for"),
		dialect.EntryTypes(func(op *ir.Operation, _ int) []types.Type {
			return op.OperandRange().Types()
		}).For("emitc.expression"),
	}),
}

type call struct{ op *ir.Operation }

func (c call) CallTarget() (attrs.SymbolRefAttr, *ir.Value) {
	callee, _ := c.op.Attr("callee").(attrs.SymbolRefAttr)
	return callee, nil
}

func (c call) CallArguments() ir.Range { return c.op.OperandRange() }

// OpaqueValue returns the value that C spells as text.
func OpaqueValue(text string) OpaqueAttr { return opaqueAttr.Must(OpaqueParams{text}) }

// Text returns the value's spelling in C.
func (a OpaqueAttr) Text() string { return a.Params().Text }

// firstText returns the op's first declared attribute, which is a string or a symbol's name.
func firstText(op *ir.Operation) string { return dialect.Get[string](op, 0) }

// typeAttr returns the type in op's attribute of that name, or nil.
func typeAttr(op *ir.Operation, name string) types.Type {
	t, _ := dialect.TypeAttr.Decode(op.Attr(name))
	return t
}

// initializerType returns the type of the attribute that sets a variable of type t.
func initializerType(t types.Type) types.Type {
	if a, ok := t.(ArrayType); ok {
		if tensor, err := types.NewTensor(a.Shape(), a.Elem()); err == nil {
			return tensor
		}
	}
	return t
}
