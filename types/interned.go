package types

import (
	"iter"
	"math"
	"slices"

	"github.com/go-mlir/mlir/internal/intern"
	"github.com/go-mlir/mlir/internal/lists"
)

// A Family is what the instances of one dialect type or attribute share, and
// interns them by their parameters P. The definitions in the dialect package
// make one; few programs need to.
type Family[P comparable] struct {
	Name       string         // with the dialect, as in "toy.queue"
	Alias      func(P) string // may be nil, unlike the other functions
	PrintBody  func(*Printer, P)
	Nested     func(P) []Node
	WithNested func(P, []Node) (Node, error)

	table intern.Table[instanceNode[P]]
}

type instanceNode[P comparable] struct {
	family *Family[P]
	params P
}

type instance[P comparable] struct{ n *instanceNode[P] }

func (f *Family[P]) instance(params P) instance[P] {
	return instance[P]{f.table.Get(intern.Hash(params), func(n *instanceNode[P]) bool { return n.params == params },
		func() *instanceNode[P] { return &instanceNode[P]{f, params} })}
}

// Type returns the type with these parameters.
func (f *Family[P]) Type(params P) Interned[P] { return Interned[P]{f.instance(params)} }

// Attribute returns the attribute with these parameters.
func (f *Family[P]) Attribute(params P) InternedAttr[P] { return InternedAttr[P]{f.instance(params)} }

// Params returns the parameters.
func (i instance[P]) Params() P { return i.n.params }

// FullName implements [DialectNode].
func (i instance[P]) FullName() string { return i.n.family.Name }

// PrintBody implements [DialectNode].
func (i instance[P]) PrintBody(p *Printer) { i.n.family.PrintBody(p, i.n.params) }

// Nested implements [Composite].
func (i instance[P]) Nested() iter.Seq[Node] { return slices.Values(i.n.family.Nested(i.n.params)) }

// WithNested implements [Composite].
func (i instance[P]) WithNested(nodes []Node) (Node, error) {
	return i.n.family.WithNested(i.n.params, nodes)
}

// AliasName implements [Aliased].
func (i instance[P]) AliasName() string {
	if alias := i.n.family.Alias; alias != nil {
		return alias(i.n.params)
	}
	return ""
}

// Interned is embedded, alone, to make a Go type into an MLIR type with the
// parameters P:
//
//	type QueueType struct{ types.Interned[QueueParams] }
type Interned[P comparable] struct{ instance[P] }

// IsType implements [Type].
func (Interned[P]) IsType() {}

// String implements [Node].
func (t Interned[P]) String() string { return Sprint(t) }

// Print implements [Node].
func (t Interned[P]) Print(p *Printer) { p.Dialect(t) }

// InternedAttr is like [Interned], for attributes. Embed it as attrs.Interned.
type InternedAttr[P comparable] struct{ instance[P] }

// IsAttribute implements [Attribute].
func (InternedAttr[P]) IsAttribute() {}

// Print implements [Node].
func (a InternedAttr[P]) Print(p *Printer) { p.Dialect(a) }

// String goes through the family, so that an attribute with a Type method of its
// own is printed with that type.
func (a InternedAttr[P]) String() string {
	whole, err := a.WithNested(slices.Collect(a.Nested()))
	if err != nil {
		return Sprint(a)
	}
	return Sprint(whole)
}

// A List is an immutable slice that == compares, for the parameters of a type or
// an attribute. The zero value is empty.
type List[T comparable] struct{ list[T] }

type list[T comparable] = lists.Of[T]

// ListOf returns a list with a copy of elems.
func ListOf[T comparable](elems ...T) List[T] { return List[T]{lists.Make(elems)} }

// Len returns the number of elements.
func (l List[T]) Len() int { return len(lists.View(l.list)) }

// At returns the i'th element.
func (l List[T]) At(i int) T { return lists.View(l.list)[i] }

// Values ranges over the elements.
func (l List[T]) Values() iter.Seq[T] { return slices.Values(lists.View(l.list)) }

// Slice returns the elements in a new slice.
func (l List[T]) Slice() []T { return slices.Clone(lists.View(l.list)) }

// FloatBits is a float64 that == compares by its bits, for the parameters of a
// type or an attribute.
type FloatBits struct{ bits uint64 }

// BitsOf returns x as a parameter.
func BitsOf(x float64) FloatBits { return FloatBits{math.Float64bits(x)} }

// Float64 returns the value.
func (f FloatBits) Float64() float64 { return math.Float64frombits(f.bits) }
