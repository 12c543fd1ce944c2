package attrs

import (
	"errors"
	"github.com/go-mlir/mlir/internal/lists"
	"iter"
	"slices"

	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/types"
)

// UnitAttr is the attribute that means something by being there.
type UnitAttr struct{}

// Unit is the one [UnitAttr].
var Unit UnitAttr

// IsAttribute implements [types.Attribute].
func (UnitAttr) IsAttribute() {}

// String implements [types.Node].
func (UnitAttr) String() string { return "unit" }

// Print implements [types.Node].
func (UnitAttr) Print(p *types.Printer) { p.Text("unit") }

// A StringAttr is a string of any bytes, perhaps with a type.
type StringAttr struct {
	value string
	typ   types.Type // nil for none
}

// String returns a string attribute.
func String(value string) StringAttr { return StringAttr{value: value} }

// WithType returns the string with a type, as in "text" : i32.
func (a StringAttr) WithType(t types.Type) StringAttr {
	if a.typ = t; t == types.None {
		a.typ = nil
	}
	return a
}

// Value returns the string.
func (a StringAttr) Value() string { return a.value }

// Type returns the string's type, which is usually none.
func (a StringAttr) Type() types.Type {
	if a.typ == nil {
		return types.None
	}
	return a.typ
}

// IsDefaultSpace implements [types.MemorySpace].
func (StringAttr) IsDefaultSpace() bool { return false }

// IsAttribute implements [types.Attribute].
func (StringAttr) IsAttribute() {}

// String implements [types.Node].
func (a StringAttr) String() string { return types.Sprint(a) }

// Print implements [types.Node].
func (a StringAttr) Print(p *types.Printer) { p.Quoted(a.value) }

// Nested implements [types.Composite].
func (a StringAttr) Nested() iter.Seq[types.Node] { return nodes(a.Type()) }

// WithNested implements [types.Composite].
func (a StringAttr) WithNested(nested []types.Node) (types.Node, error) {
	return a.WithType(nested[0].(types.Type)), nil
}

// A TypeAttr holds a type.
type TypeAttr struct{ value types.Type }

// Type returns the attribute that holds t, which must not be nil.
func Type(t types.Type) TypeAttr {
	if t == nil {
		panic("attrs: a type attribute needs a type")
	}
	return TypeAttr{t}
}

// Value returns the type.
func (a TypeAttr) Value() types.Type { return a.value }

// IsAttribute implements [types.Attribute].
func (TypeAttr) IsAttribute() {}

// String implements [types.Node].
func (a TypeAttr) String() string { return types.Sprint(a) }

// Print implements [types.Node].
func (a TypeAttr) Print(p *types.Printer) { p.Type(a.value) }

// Nested implements [types.Composite].
func (a TypeAttr) Nested() iter.Seq[types.Node] { return nodes(a.value) }

// WithNested implements [types.Composite].
func (TypeAttr) WithNested(nested []types.Node) (types.Node, error) {
	return Type(nested[0].(types.Type)), nil
}

// A SymbolRefAttr names a symbol, as in @f or @library::@f.
type SymbolRefAttr struct {
	root   string
	nested lists.Ref // of string
}

// SymbolRef returns the reference to root, or to a symbol nested in it.
func SymbolRef(root string, nested ...string) SymbolRefAttr {
	return SymbolRefAttr{root, lists.Intern(nested...)}
}

// Root returns the first name.
func (a SymbolRefAttr) Root() string { return a.root }

// Leaf returns the last name.
func (a SymbolRefAttr) Leaf() string {
	if n := a.NumNested(); n > 0 {
		return a.NestedName(n - 1)
	}
	return a.root
}

// NumNested returns the number of names after the first.
func (a SymbolRefAttr) NumNested() int { return len(lists.As[string](a.nested)) }

// NestedName returns the i'th name after the first.
func (a SymbolRefAttr) NestedName(i int) string { return lists.As[string](a.nested)[i] }

// IsAttribute implements [types.Attribute].
func (SymbolRefAttr) IsAttribute() {}

// String implements [types.Node].
func (a SymbolRefAttr) String() string { return types.Sprint(a) }

// Print implements [types.Node].
func (a SymbolRefAttr) Print(p *types.Printer) {
	p.SymbolName(a.root)
	for _, name := range lists.As[string](a.nested) {
		p.Text("::")
		p.SymbolName(name)
	}
}

// A DistinctAttr wraps an attribute, and equals nothing but its own copies.
type DistinctAttr struct{ value *Attribute }

// Distinct returns a new distinct attribute. A nil value stands for [Unit].
func Distinct(value Attribute) DistinctAttr {
	if value == nil {
		value = Unit
	}
	return DistinctAttr{&value}
}

// Value returns the wrapped attribute.
func (a DistinctAttr) Value() Attribute { return *a.value }

// AliasName implements [types.Aliased].
func (a DistinctAttr) AliasName() string {
	if a.Value() == Unit {
		return ""
	}
	return "distinct"
}

// IsAttribute implements [types.Attribute].
func (DistinctAttr) IsAttribute() {}

// String implements [types.Node].
func (a DistinctAttr) String() string { return types.Sprint(a) }

// Nested implements [types.Composite].
func (a DistinctAttr) Nested() iter.Seq[types.Node] { return nodes(a.Value()) }

// WithNested implements [types.Composite].
func (DistinctAttr) WithNested(nested []types.Node) (types.Node, error) {
	return Distinct(nested[0].(Attribute)), nil
}

// Print implements [types.Node].
func (a DistinctAttr) Print(p *types.Printer) {
	id := 0
	if s := printing.Of(p); !s.Dry {
		id = s.NumberOf(a)
	}
	p.Text("distinct[")
	p.Int(int64(id))
	if p.Text("]<"); a.Value() != Unit {
		p.Attribute(a.Value())
	}
	p.Text(">")
}

// An OpaqueAttr is an attribute of a dialect that is not loaded, kept as text.
type OpaqueAttr struct {
	text types.OpaqueType
	typ  types.Type
}

// NewOpaque returns the attribute that is written #dialectName<data> : t. A nil t
// stands for none.
func NewOpaque(dialectName, data string, t types.Type) (OpaqueAttr, error) {
	if t == nil {
		t = types.None
	}
	text, err := types.NewOpaque(dialectName, data)
	return OpaqueAttr{text, t}, err
}

// Opaque returns an opaque attribute.
func Opaque(dialectName, data string, t types.Type) OpaqueAttr {
	return must(NewOpaque(dialectName, data, t))
}

// DialectName returns the name of the attribute's dialect.
func (a OpaqueAttr) DialectName() string { return a.text.DialectName() }

// Data returns the attribute's text after the dialect's name.
func (a OpaqueAttr) Data() string { return a.text.Data() }

// Type returns the attribute's type, which is usually none.
func (a OpaqueAttr) Type() types.Type { return a.typ }

// IsDefaultSpace implements [types.MemorySpace].
func (OpaqueAttr) IsDefaultSpace() bool { return false }

// IsAttribute implements [types.Attribute].
func (OpaqueAttr) IsAttribute() {}

// String implements [types.Node].
func (a OpaqueAttr) String() string { return types.Sprint(a) }

// Print implements [types.Node].
func (a OpaqueAttr) Print(p *types.Printer) { p.Dialect(opaqueText{a}) }

// Nested implements [types.Composite].
func (a OpaqueAttr) Nested() iter.Seq[types.Node] { return nodes(a.typ) }

// WithNested implements [types.Composite].
func (a OpaqueAttr) WithNested(nested []types.Node) (types.Node, error) {
	return OpaqueAttr{a.text, nested[0].(types.Type)}, nil
}

type opaqueText struct{ OpaqueAttr }

func (a opaqueText) FullName() string           { return a.DialectName() }
func (a opaqueText) PrintBody(p *types.Printer) { p.Text(a.Data()) }

// An ArrayAttr is a list of attributes, as in [1, "two"].
type ArrayAttr struct{ elems lists.Ref }

// NewArray returns an array. No element may be nil.
func NewArray(elems ...Attribute) (ArrayAttr, error) {
	if slices.Contains(elems, nil) {
		return ArrayAttr{}, errors.New("an array cannot hold nil")
	}
	return ArrayAttr{lists.Intern(elems...)}, nil
}

// Array returns an array.
func Array(elems ...Attribute) ArrayAttr { return must(NewArray(elems...)) }

// Len returns the number of elements.
func (a ArrayAttr) Len() int { return len(lists.As[Attribute](a.elems)) }

// At returns the i'th element.
func (a ArrayAttr) At(i int) Attribute { return lists.As[Attribute](a.elems)[i] }

// Values ranges over the elements.
func (a ArrayAttr) Values() iter.Seq[Attribute] { return slices.Values(lists.As[Attribute](a.elems)) }

// IsAttribute implements [types.Attribute].
func (ArrayAttr) IsAttribute() {}

// String implements [types.Node].
func (a ArrayAttr) String() string { return types.Sprint(a) }

// Nested implements [types.Composite].
func (a ArrayAttr) Nested() iter.Seq[types.Node] {
	return func(yield func(types.Node) bool) {
		for i := 0; i < a.Len() && yield(a.At(i)); i++ {
		}
	}
}

// WithNested implements [types.Composite].
func (ArrayAttr) WithNested(nested []types.Node) (types.Node, error) {
	elems := make([]Attribute, len(nested))
	for i, n := range nested {
		elems[i] = n.(Attribute)
	}
	return NewArray(elems...)
}

// Print implements [types.Node].
func (a ArrayAttr) Print(p *types.Printer) {
	p.Text("[")
	for i := range a.Len() {
		p.Comma(i)
		p.ElementAttribute(a.At(i))
		printing.Of(p).MaySpill()
	}
	p.Text("]")
}
