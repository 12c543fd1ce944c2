package types

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/internal/format"
	"github.com/go-mlir/mlir/internal/intern"
)

// listNode holds a tuple's elements, or a function's inputs and then its results.
type listNode struct {
	elems  []Type
	inputs int
}

var typeLists intern.Table[listNode]

func newList(inputs, rest []Type) (*listNode, error) {
	if slices.Contains(inputs, nil) || slices.Contains(rest, nil) {
		return nil, errors.New("a list of types cannot hold nil")
	}
	return typeLists.Get(intern.HashSlice(intern.HashSlice(uint64(len(inputs)), inputs), rest), func(n *listNode) bool {
		return slices.Equal(n.elems[:n.inputs], inputs) && slices.Equal(n.elems[n.inputs:], rest)
	}, func() *listNode { return &listNode{slices.Concat(inputs, rest), len(inputs)} }), nil
}

// A FunctionType is a list of inputs and a list of results, as in (i32) -> f32.
type FunctionType struct{ n *listNode }

// NewFunction returns a function type. No input or result may be nil.
func NewFunction(inputs, results []Type) (FunctionType, error) {
	n, err := newList(inputs, results)
	return FunctionType{n}, err
}

// Function returns a function type.
func Function(inputs, results []Type) FunctionType { return must(NewFunction(inputs, results)) }

func (t FunctionType) inputs() []Type  { return t.n.elems[:t.n.inputs] }
func (t FunctionType) results() []Type { return t.n.elems[t.n.inputs:] }

// NumInputs returns the number of inputs.
func (t FunctionType) NumInputs() int { return t.n.inputs }

// Input returns the i'th input.
func (t FunctionType) Input(i int) Type { return t.inputs()[i] }

// Inputs ranges over the inputs.
func (t FunctionType) Inputs() iter.Seq[Type] { return slices.Values(t.inputs()) }

// NumResults returns the number of results.
func (t FunctionType) NumResults() int { return len(t.results()) }

// Result returns the i'th result.
func (t FunctionType) Result(i int) Type { return t.results()[i] }

// Results ranges over the results.
func (t FunctionType) Results() iter.Seq[Type] { return slices.Values(t.results()) }

// IsType implements [Type].
func (FunctionType) IsType() {}

// String implements [Node].
func (t FunctionType) String() string { return Sprint(t) }

// Nested implements [Composite].
func (t FunctionType) Nested() iter.Seq[Node] { return asNodes(t.n.elems) }

// WithNested implements [Composite].
func (t FunctionType) WithNested(nodes []Node) (Node, error) {
	return NewFunction(asTypes(nodes[:t.n.inputs]), asTypes(nodes[t.n.inputs:]))
}

// Print implements [Node].
func (t FunctionType) Print(p *Printer) {
	p.Text("(")
	p.Types(t.inputs())
	p.Text(") -> ")
	p.ResultTypes(t.results())
}

// A TupleType is a fixed list of types, as in tuple<i32, f32>.
type TupleType struct{ n *listNode }

// NewTuple returns a tuple type. No element may be nil.
func NewTuple(elems ...Type) (TupleType, error) {
	n, err := newList(nil, elems)
	return TupleType{n}, err
}

// Tuple returns a tuple type.
func Tuple(elems ...Type) TupleType { return must(NewTuple(elems...)) }

// Len returns the number of elements.
func (t TupleType) Len() int { return len(t.n.elems) }

// At returns the i'th element.
func (t TupleType) At(i int) Type { return t.n.elems[i] }

// Values ranges over the elements.
func (t TupleType) Values() iter.Seq[Type] { return slices.Values(t.n.elems) }

// IsType implements [Type].
func (TupleType) IsType() {}

// String implements [Node].
func (t TupleType) String() string { return Sprint(t) }

// Nested implements [Composite].
func (t TupleType) Nested() iter.Seq[Node] { return asNodes(t.n.elems) }

// WithNested implements [Composite].
func (TupleType) WithNested(nodes []Node) (Node, error) { return NewTuple(asTypes(nodes)...) }

// AliasName gives long tuples an alias.
func (t TupleType) AliasName() string {
	if t.Len() > 16 {
		return "tuple"
	}
	return ""
}

// Print implements [Node].
func (t TupleType) Print(p *Printer) {
	p.Text("tuple<")
	p.Types(t.n.elems)
	p.Text(">")
}

// A ComplexType is a complex number, as in complex<f32>.
type ComplexType struct{ elem *Type }

var complexes intern.Table[Type]

// NewComplex returns the complex type whose parts are of an integer or float type.
func NewComplex(elem Type) (ComplexType, error) {
	if !IsInteger(elem) && !IsFloat(elem) {
		return ComplexType{}, fmt.Errorf("the parts of a complex number must be integers or floats, found %v", elem)
	}
	return ComplexType{intern.Value(&complexes, elem)}, nil
}

// Complex returns a complex type.
func Complex(elem Type) ComplexType { return must(NewComplex(elem)) }

// Elem returns the type of the real and of the imaginary part.
func (t ComplexType) Elem() Type { return *t.elem }

// IsType implements [Type].
func (ComplexType) IsType() {}

// String implements [Node].
func (t ComplexType) String() string { return Sprint(t) }

// Nested implements [Composite].
func (t ComplexType) Nested() iter.Seq[Node] { return present(t.Elem()) }

// WithNested implements [Composite].
func (ComplexType) WithNested(nodes []Node) (Node, error) { return NewComplex(nodes[0].(Type)) }

// Print implements [Node].
func (t ComplexType) Print(p *Printer) {
	p.Text("complex<")
	p.Type(t.Elem())
	p.Text(">")
}

// An OpaqueType is a type of a dialect that is not loaded, kept as text.
type OpaqueType struct{ n *[2]string }

var opaques intern.Table[[2]string]

// NewOpaque returns the type that is written !dialectName<data>.
func NewOpaque(dialectName, data string) (OpaqueType, error) {
	if !format.IsKeyword(dialectName) || strings.Contains(dialectName, ".") {
		return OpaqueType{}, fmt.Errorf("%q is not a valid name for a dialect", dialectName)
	}
	return OpaqueType{intern.Value(&opaques, [2]string{dialectName, data})}, nil
}

// Opaque returns an opaque type.
func Opaque(dialectName, data string) OpaqueType { return must(NewOpaque(dialectName, data)) }

// DialectName returns the name of the type's dialect.
func (t OpaqueType) DialectName() string { return t.n[0] }

// Data returns the type's text after the dialect's name.
func (t OpaqueType) Data() string { return t.n[1] }

// IsType implements [Type].
func (OpaqueType) IsType() {}

// String implements [Node].
func (t OpaqueType) String() string { return Sprint(t) }

// Print implements [Node].
func (t OpaqueType) Print(p *Printer) { p.Dialect(opaqueText{t}) }

type opaqueText struct{ OpaqueType }

func (t opaqueText) FullName() string     { return t.DialectName() }
func (t opaqueText) PrintBody(p *Printer) { p.Text(t.Data()) }
