package dialect

import (
	"fmt"
	"reflect"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// An AttrKind says which attributes an op accepts under some name, and how they
// convert to and from the Go type T in accessors and builders.
type AttrKind[T any] struct {
	// Summary completes "expected …", as in "a string".
	Summary string
	// Decode returns the Go value of an attribute, and whether it is of the kind.
	Decode func(types.Attribute) (T, bool)
	// Encode is its inverse. It may return nil for a value that stands for none.
	Encode func(T) types.Attribute
	// Type, if set, is the attribute's type, which formats then leave out.
	Type types.Type

	match  func(types.Attribute) bool // spares Decode's allocations
	syntax attrSyntax
}

// attrSyntax is how a format spells an attribute. The zero value is the full form.
type attrSyntax struct {
	unit  bool
	bare  bool // qualified(…) asks for the full form in place of this one
	peek  func(*parser.Parser) bool
	parse func(*parser.Parser) types.Attribute
	print func(*asmprinter.Printer, types.Attribute)
}

type anyAttrKind interface {
	summary() string
	allows(types.Attribute) bool
	goType() reflect.Type
	spelling() (attrSyntax, types.Type)
}

func (k *AttrKind[T]) summary() string                    { return k.Summary }
func (k *AttrKind[T]) goType() reflect.Type               { return reflect.TypeFor[T]() }
func (k *AttrKind[T]) spelling() (attrSyntax, types.Type) { return k.syntax, k.Type }

func (k *AttrKind[T]) allows(a types.Attribute) bool {
	if k.match != nil {
		return k.match(a)
	}
	_, ok := k.Decode(a)
	return ok
}

// Named declares an attribute that the op must have.
func (k *AttrKind[T]) Named(name string) Attr {
	return Attr{name: name, kind: k, optional: k.syntax.unit}
}

// Optional declares an attribute that the op may lack.
func (k *AttrKind[T]) Optional(name string) Attr { return Attr{name: name, kind: k, optional: true} }

// Default declares an attribute that is set to value when the op is made without it.
func (k *AttrKind[T]) Default(name string, value T) Attr {
	return Attr{name: name, kind: k, defaultValue: func() types.Attribute { return k.Encode(value) }}
}

// OptionalDefault declares an attribute that the op may lack, and that then
// reads as value.
func (k *AttrKind[T]) OptionalDefault(name string, value T) Attr {
	a := k.Default(name, value)
	a.optional = true
	return a
}

// Where narrows k. The summary follows k's own, as in "that is positive".
func (k *AttrKind[T]) Where(summary string, match func(T) bool) *AttrKind[T] {
	narrowed := *k
	narrowed.Summary, narrowed.match = k.Summary+" "+summary, func(a types.Attribute) bool {
		value, ok := k.Decode(a)
		return ok && match(value)
	}
	return &narrowed
}

// A Holder has inherent attributes. It is an *ir.Operation or an *ir.Adaptor.
type Holder interface {
	Info() *ir.OpInfo
	Property(i int) types.Attribute
}

// Get returns the Go value of the i'th declared attribute, or its default, or
// else the zero value. Generated accessors call it.
func Get[T any](op Holder, i int) T {
	value, _ := Lookup[T](op, i)
	return value
}

// Lookup is like [Get], and also reports whether there is a value.
func Lookup[T any](op Holder, i int) (value T, ok bool) {
	c := ir.OpExtension[*compiledOp](op.Info())
	if c == nil {
		return value, false
	}
	a := op.Property(i)
	if a == nil {
		a = c.defaults[i]
	}
	if a == nil {
		return value, false
	}
	return kindAt[T](c, i).Decode(a)
}

// Set sets the i'th declared attribute from its Go value. Generated setters call it.
func Set[T any](op *ir.Operation, i int, value T) {
	if c := ir.OpExtension[*compiledOp](op.Info()); c != nil {
		op.SetProperty(i, kindAt[T](c, i).Encode(value))
	}
}

// Put is like [Set], for a state from [ir.Builder.Start]. Generated builders call it.
func Put[T any](s *ir.OperationState, i int, value T) {
	if c := ir.OpExtension[*compiledOp](s.Info); c != nil {
		s.SetAttr(c.attrs[i].name, kindAt[T](c, i).Encode(value))
	}
}

func kindAt[T any](c *compiledOp, i int) *AttrKind[T] {
	kind, ok := c.attrs[i].kind.(*AttrKind[T])
	if !ok {
		panic(fmt.Sprintf("dialect: attribute '%s' of '%s' is a %v, not a %v; is the generated code stale?",
			c.attrs[i].name, c.def.Name, c.attrs[i].GoType(), reflect.TypeFor[T]()))
	}
	return kind
}
