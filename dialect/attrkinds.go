package dialect

import (
	"reflect"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// Common kinds of attribute.
var (
	AnyAttr        = AttrIs[types.Attribute]("an attribute")
	TypedAttr      = AttrIs[attrs.Typed]("an attribute with a type")
	ElementsAttr   = AttrIs[attrs.Elements]("an elements attribute")
	DenseAttr      = AttrIs[attrs.DenseElementsAttr]("dense elements")
	DictionaryAttr = startingWith(AttrIs[attrs.DictionaryAttr]("a dictionary"), peeker("{"))
	SymbolRefAttr  = startingWith(AttrIs[attrs.SymbolRefAttr]("a symbol reference"), (*parser.Parser).PeekSymbol)
	ArrayAttr      = ArrayOf(AnyAttr)
	TypeAttr       = TypeAttrOf[types.Type]("a type")
	I32Attr        = IntegerAttr[int32](types.I32)
	I64Attr        = IntegerAttr[int64](types.I64)
	IndexAttr      = IntegerAttr[int64](types.Index)
	F32Attr        = FloatAttr[float32](types.F32)
	F64Attr        = FloatAttr[float64](types.F64)
	DenseBoolArray = DenseArrayOf[bool](types.I1)
	DenseI32Array  = DenseArrayOf[int32](types.I32)
	DenseI64Array  = DenseArrayOf[int64](types.I64)
	AffineMapAttr  = wrapper("an affine map", attrs.AffineMapAttr.AffineMap, attrs.AffineMap, affine.Map{})
	IntegerSetAttr = wrapper("an integer set", attrs.IntegerSetAttr.IntegerSet, attrs.IntegerSet, affine.Set{})

	// UnitAttr is true by being there. It is always optional.
	UnitAttr = &AttrKind[bool]{
		Summary: "a unit attribute",
		Decode:  func(a types.Attribute) (bool, bool) { return a == attrs.Unit, a == attrs.Unit },
		Encode: func(present bool) types.Attribute {
			if present {
				return attrs.Unit
			}
			return nil
		},
		syntax: opformat.AttrSyntax{Unit: true},
	}

	BoolAttr = &AttrKind[bool]{
		Summary: "a boolean",
		Type:    types.I1,
		Decode: func(a types.Attribute) (bool, bool) {
			n, ok := a.(attrs.IntegerAttr)
			return ok && n.Uint64() != 0, ok && n.Type() == types.I1
		},
		Encode: func(b bool) types.Attribute { return attrs.Bool(b) },
	}

	StringAttr = &AttrKind[string]{
		Summary: "a string",
		Type:    types.None,
		Decode:  decodeString,
		Encode:  encodeString,
		syntax:  opformat.AttrSyntax{Peek: (*parser.Parser).PeekString},
	}

	// VisibilityAttr is the string that a symbol has as its sym_visibility.
	VisibilityAttr = &AttrKind[ir.Visibility]{
		Summary: "a string",
		Type:    types.None,
		Decode: func(a types.Attribute) (ir.Visibility, bool) {
			s, ok := decodeString(a)
			return ir.Visibility(s), ok
		},
		Encode: func(v ir.Visibility) types.Attribute { return encodeString(string(v)) },
		syntax: opformat.AttrSyntax{Peek: (*parser.Parser).PeekString},
	}

	// SymbolNameAttr is a string that formats spell as @name.
	SymbolNameAttr = &AttrKind[string]{
		Summary: "a string",
		Decode:  decodeString,
		Encode:  encodeString,
		syntax: opformat.AttrSyntax{
			Peek:  (*parser.Parser).PeekSymbol,
			Parse: func(p *parser.Parser) types.Attribute { return attrs.String(p.SymbolName()) },
			Print: func(p *asmprinter.Printer, a types.Attribute) { p.SymbolName(a.(attrs.StringAttr).Value()) },
		},
	}

	// FlatSymbolRefAttr refers to a symbol of the nearest table, by its name.
	FlatSymbolRefAttr = &AttrKind[string]{
		Summary: "a symbol reference without nesting",
		Decode: func(a types.Attribute) (string, bool) {
			if ref, ok := a.(attrs.SymbolRefAttr); ok && ref.NumNested() == 0 {
				return ref.Root(), true
			}
			return "", false
		},
		Encode: func(name string) types.Attribute { return attrs.SymbolRef(name) },
		syntax: opformat.AttrSyntax{Peek: (*parser.Parser).PeekSymbol},
	}
)

func decodeString(a types.Attribute) (string, bool) {
	if s, ok := a.(attrs.StringAttr); ok {
		return s.Value(), true
	}
	return "", false
}

func encodeString(s string) types.Attribute { return attrs.String(s) }

func peeker(token string) func(*parser.Parser) bool {
	return func(p *parser.Parser) bool { return p.Peek(token) }
}

func startingWith[T any](k *AttrKind[T], peek func(*parser.Parser) bool) *AttrKind[T] {
	k.syntax.Peek = peek
	return k
}

// AttrIs is the kind of the attributes that are an A, passed as they are.
//
//go:noinline
func AttrIs[A types.Attribute](summary string) *AttrKind[A] {
	return &AttrKind[A]{
		Summary: summary,
		Decode: func(a types.Attribute) (A, bool) {
			value, ok := a.(A)
			return value, ok
		},
		Encode: func(a A) types.Attribute { return unlessZero(a) },
	}
}

// unlessZero returns nil for a zero value that holds nothing.
//
//go:noinline
func unlessZero(a types.Attribute) types.Attribute {
	switch a.(type) {
	case nil, attrs.ArrayAttr, attrs.DictionaryAttr, attrs.StringAttr, attrs.UnitAttr, attrs.FloatAttr, attrs.Location:
	default:
		if reflect.ValueOf(a).IsZero() {
			return nil
		}
	}
	return a
}

func wrapper[A types.Attribute, T comparable](summary string, unwrap func(A) T, wrap func(T) A, none T) *AttrKind[T] {
	return &AttrKind[T]{
		Summary: summary,
		Decode: func(a types.Attribute) (T, bool) {
			if wrapped, ok := a.(A); ok {
				return unwrap(wrapped), true
			}
			return none, false
		},
		Encode: func(value T) types.Attribute {
			if value == none {
				return nil
			}
			return wrap(value)
		},
	}
}

// TypeAttrOf is the kind of the type attributes that hold a T.
//
//go:noinline
func TypeAttrOf[T types.Type](summary string) *AttrKind[T] {
	return &AttrKind[T]{
		Summary: summary,
		Decode: func(a types.Attribute) (t T, ok bool) {
			if holder, isType := a.(attrs.TypeAttr); isType {
				t, ok = holder.Value().(T)
			}
			return t, ok
		},
		Encode: func(t T) types.Attribute {
			var none T
			if types.Type(t) == types.Type(none) {
				return nil
			}
			return attrs.Type(t)
		},
	}
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// IntegerAttr is the kind of the integers of type t, passed as a T.
//
//go:noinline
func IntegerAttr[T integer](t types.Type) *AttrKind[T] {
	return &AttrKind[T]{
		Summary: "an integer of type " + t.String(),
		Type:    t,
		Decode: func(a types.Attribute) (T, bool) {
			n, ok := a.(attrs.IntegerAttr)
			switch {
			case !ok || n.Type() != t:
				return 0, false
			case ^T(0) > 0:
				return T(n.Uint64()), true
			}
			return T(n.Int64()), true
		},
		Encode: func(n T) types.Attribute { return attrs.Int(t, int64(n)) },
	}
}

// FloatAttr is the kind of the floats of type t, passed as a T.
//
//go:noinline
func FloatAttr[T ~float32 | ~float64](t types.Type) *AttrKind[T] {
	return &AttrKind[T]{
		Summary: "a float of type " + t.String(),
		Type:    t,
		Decode: func(a types.Attribute) (T, bool) {
			if f, ok := a.(attrs.FloatAttr); ok && f.Type() == t {
				return T(f.Float64()), true
			}
			return 0, false
		},
		Encode: func(f T) types.Attribute { return attrs.Float(t, float64(f)) },
	}
}

// ArrayOf is the kind of the arrays whose elements are all of one kind.
//
//go:noinline
func ArrayOf[T any](elem *AttrKind[T]) *AttrKind[[]T] {
	return &AttrKind[[]T]{
		Summary: "an array in which each element is " + elem.Summary,
		Decode: func(a types.Attribute) ([]T, bool) {
			array, ok := a.(attrs.ArrayAttr)
			if !ok {
				return nil, false
			}
			values := make([]T, array.Len())
			for i := range values {
				if values[i], ok = elem.Decode(array.At(i)); !ok {
					return nil, false
				}
			}
			return values, true
		},
		Encode: func(values []T) types.Attribute {
			elems := make([]types.Attribute, len(values))
			for i, value := range values {
				if elems[i] = elem.Encode(value); elems[i] == nil {
					return nil
				}
			}
			return attrs.Array(elems...)
		},
		match:  matchEach(elem),
		syntax: opformat.AttrSyntax{Peek: peeker("[")},
	}
}

//go:noinline
func matchEach(elem anyAttrKind) func(types.Attribute) bool {
	allows := plain(elem).allows
	return func(a types.Attribute) bool {
		array, ok := a.(attrs.ArrayAttr)
		for i := 0; ok && i < array.Len(); i++ {
			ok = allows(array.At(i))
		}
		return ok
	}
}

// DenseArrayOf is the kind of the dense arrays of T, whose MLIR type is elem.
// Formats spell one as [1, 2].
//
//go:noinline
func DenseArrayOf[T bool | int8 | int16 | int32 | int64 | float32 | float64](elem types.Type) *AttrKind[[]T] {
	match := func(a types.Attribute) bool {
		array, ok := a.(attrs.DenseArrayAttr)
		return ok && array.Elem() == elem
	}
	return &AttrKind[[]T]{
		Summary: "a dense array of " + elem.String(),
		Decode: func(a types.Attribute) ([]T, bool) {
			if !match(a) {
				return nil, false
			}
			return attrs.ArrayValues[T](a.(attrs.DenseArrayAttr))
		},
		Encode: func(values []T) types.Attribute { return attrs.DenseArray(values) },
		match:  match,
		syntax: opformat.AttrSyntax{
			Peek: peeker("["),
			Parse: func(p *parser.Parser) types.Attribute {
				if p.Peek("[") {
					return p.DenseArrayBody(elem)
				}
				return p.Attribute()
			},
			Print: func(p *asmprinter.Printer, a types.Attribute) { p.Stripped(a) },
		},
	}
}

// ElementsOf is the kind of the dense elements of type elem. They are passed
// flat, and built as a tensor of rank one. A splat may have up to 2²⁰ elements.
//
//go:noinline
func ElementsOf[T int32 | int64 | float32 | float64](elem types.Type) *AttrKind[[]T] {
	match := func(a types.Attribute) bool {
		dense, ok := a.(attrs.DenseElementsAttr)
		return ok && types.ElemOrSelf(dense.Type()) == elem && (!dense.IsSplat() || uint64(dense.Len()) <= maxListedSplat)
	}
	return &AttrKind[[]T]{
		Summary: "dense elements of " + elem.String(),
		Decode: func(a types.Attribute) ([]T, bool) {
			if !match(a) {
				return nil, false
			}
			return attrs.DenseValues[T](a.(attrs.DenseElementsAttr))
		},
		Encode: func(values []T) types.Attribute {
			return attrs.Dense(types.Tensor([]int64{int64(len(values))}, elem), values)
		},
		match: match,
	}
}

// maxListedSplat keeps a short text from being read as a huge slice.
const maxListedSplat = 1 << 20
