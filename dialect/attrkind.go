package dialect

import (
	"fmt"
	"reflect"

	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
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
	syntax opformat.AttrSyntax
}

// A plainKind is an [AttrKind] of any Go type.
type plainKind struct {
	summary string
	goType  reflect.Type
	typ     types.Type
	syntax  opformat.AttrSyntax
	allows  func(types.Attribute) bool
	encode  reflect.Value
}

// anyAttrKind has few methods, and tiny ones, as they are compiled for each T.
type anyAttrKind interface {
	decodes(types.Attribute) bool
	private() (func(types.Attribute) bool, *opformat.AttrSyntax)
}

//go:noinline
func (k *AttrKind[T]) decodes(a types.Attribute) bool {
	_, ok := k.Decode(a)
	return ok
}

func (k *AttrKind[T]) private() (func(types.Attribute) bool, *opformat.AttrSyntax) {
	return k.match, &k.syntax
}

func plain(kind anyAttrKind) plainKind {
	field := reflect.ValueOf(kind).Elem().FieldByName
	match, syntax := kind.private()
	k := plainKind{summary: field("Summary").String(), syntax: *syntax, allows: match, encode: field("Encode")}
	k.typ, _ = field("Type").Interface().(types.Type)
	if k.goType = k.encode.Type().In(0); k.allows == nil {
		k.allows = kind.decodes
	}
	return k
}

// Named declares an attribute that the op must have.
func (k *AttrKind[T]) Named(name string) Attr {
	return Attr{name: name, kind: k, optional: k.syntax.Unit}
}

// Optional declares an attribute that the op may lack.
func (k *AttrKind[T]) Optional(name string) Attr { return Attr{name: name, kind: k, optional: true} }

// Default declares an attribute that is set to value when the op is made without it.
//
//go:noinline
func (k *AttrKind[T]) Default(name string, value T) Attr {
	return Attr{name: name, kind: k, defaultValue: func() types.Attribute { return k.Encode(value) }}
}

// OptionalDefault declares an attribute that the op may lack, and that then
// reads as value.
//
//go:noinline
func (k *AttrKind[T]) OptionalDefault(name string, value T) Attr {
	a := k.Default(name, value)
	a.optional = true
	return a
}

// Where narrows k. The summary follows k's own, as in "that is positive".
//
//go:noinline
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
//
//go:noinline
func Get[T any](op Holder, i int) T {
	value, _ := Lookup[T](op, i)
	return value
}

// Lookup is like [Get], and also reports whether there is a value.
//
//go:noinline
func Lookup[T any](op Holder, i int) (value T, ok bool) {
	c, a := attrAt(op, i)
	if a == nil {
		return value, false
	}
	return kindAt[T](c, i).Decode(a)
}

//go:noinline
func attrAt(op Holder, i int) (*compiledOp, types.Attribute) {
	c := compiledOf(op.Info())
	if c == nil {
		return nil, nil
	}
	if a := op.Property(i); a != nil {
		return c, a
	}
	return c, c.Attrs[i].Default
}

// Set sets the i'th declared attribute from its Go value. Generated setters call it.
//
//go:noinline
func Set[T any](op *ir.Operation, i int, value T) {
	if c := compiledOf(op.Info()); c != nil {
		op.SetProperty(i, kindAt[T](c, i).Encode(value))
	}
}

// Put is like [Set], for a state from [ir.Builder.Start]. Generated builders call it.
//
//go:noinline
func Put[T any](s *ir.OperationState, i int, value T) {
	if c := compiledOf(s.Info); c != nil {
		s.SetAttr(c.attrs[i].name, kindAt[T](c, i).Encode(value))
	}
}

//go:noinline
func compiledOf(info *ir.OpInfo) *compiledOp { return ir.OpExtension[*compiledOp](info) }

//go:noinline
func kindAt[T any](c *compiledOp, i int) *AttrKind[T] {
	kind, ok := c.attrs[i].kind.(*AttrKind[T])
	if !ok {
		wrongKind(c, i, reflect.TypeFor[T]())
	}
	return kind
}

func wrongKind(c *compiledOp, i int, want reflect.Type) {
	panic(fmt.Sprintf("dialect: attribute '%s' of '%s' is a %v, not a %v; is the generated code stale?",
		c.attrs[i].name, c.def.Name, c.attrs[i].GoType(), want))
}

// Zero returns the attribute that the zero value of [Attr.GoType] stands for,
// or nil if the op does not accept one. A generator learns from it whether zero
// can mean "not given".
func (a Attr) Zero() types.Attribute {
	kind := plain(a.kind)
	zero, _ := kind.encode.Call([]reflect.Value{reflect.Zero(kind.goType)})[0].Interface().(types.Attribute)
	if zero != nil && kind.allows(zero) {
		return zero
	}
	return nil
}
