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

	table intern.Table[instanceNode]
}

// family is a [Family] of any parameters. Each importer of a type compiles the
// methods of its Interned anew, so they are not generic, but for Params.
type family interface {
	name() string
	alias(*instanceNode) string
	printBody(*Printer, *instanceNode)
	nested(*instanceNode) []Node
	withNested(*instanceNode, []Node) (Node, error)
}

func (f *Family[P]) name() string                          { return f.Name }
func (f *Family[P]) printBody(p *Printer, n *instanceNode) { f.PrintBody(p, n.params.(P)) }
func (f *Family[P]) nested(n *instanceNode) []Node         { return f.Nested(n.params.(P)) }

func (f *Family[P]) withNested(n *instanceNode, nodes []Node) (Node, error) {
	return f.WithNested(n.params.(P), nodes)
}

func (f *Family[P]) alias(n *instanceNode) string {
	if f.Alias == nil {
		return ""
	}
	return f.Alias(n.params.(P))
}

type instanceNode struct {
	family family
	params any
}

type instance struct{ n *instanceNode }

func (f *Family[P]) instance(params P) instance {
	return instance{f.table.Get(intern.Hash(params), func(n *instanceNode) bool { return n.params.(P) == params },
		func() *instanceNode { return &instanceNode{f, params} })}
}

// Type returns the type with these parameters.
func (f *Family[P]) Type(params P) Interned[P] { return Interned[P]{typeInstance{f.instance(params)}} }

// Attribute returns the attribute with these parameters.
func (f *Family[P]) Attribute(params P) InternedAttr[P] {
	return InternedAttr[P]{attrInstance{f.instance(params)}}
}

// FullName implements [DialectNode].
//
//go:noinline
func (i instance) FullName() string { return i.n.family.name() }

// PrintBody implements [DialectNode].
//
//go:noinline
func (i instance) PrintBody(p *Printer) { i.n.family.printBody(p, i.n) }

// Nested implements [Composite].
//
//go:noinline
func (i instance) Nested() iter.Seq[Node] { return slices.Values(i.n.family.nested(i.n)) }

// WithNested implements [Composite].
//
//go:noinline
func (i instance) WithNested(nodes []Node) (Node, error) { return i.n.family.withNested(i.n, nodes) }

// AliasName implements [Aliased].
//
//go:noinline
func (i instance) AliasName() string { return i.n.family.alias(i.n) }

// Interned is embedded, alone, to make a Go type into an MLIR type with the
// parameters P:
//
//	type QueueType struct{ types.Interned[QueueParams] }
//
// It implements [Type], [DialectNode], [Composite] and [Aliased].
type Interned[P comparable] struct{ typeInstance }

// Params returns the parameters.
func (t Interned[P]) Params() P { return t.n.params.(P) }

type typeInstance struct{ instance }

// IsType implements [Type].
func (typeInstance) IsType() {}

// String implements [Node].
//
//go:noinline
func (t typeInstance) String() string { return Sprint(t) }

// Print implements [Node].
//
//go:noinline
func (t typeInstance) Print(p *Printer) { p.Dialect(t) }

// InternedAttr is like [Interned], for attributes. Embed it as attrs.Interned.
type InternedAttr[P comparable] struct{ attrInstance }

// Params returns the parameters.
func (a InternedAttr[P]) Params() P { return a.n.params.(P) }

type attrInstance struct{ instance }

// IsAttribute implements [Attribute].
func (attrInstance) IsAttribute() {}

// Print implements [Node].
//
//go:noinline
func (a attrInstance) Print(p *Printer) { p.Dialect(a) }

// String goes through the family, so that an attribute with a Type method of its
// own is printed with that type.
//
//go:noinline
func (a attrInstance) String() string {
	whole, err := a.WithNested(a.n.family.nested(a.n))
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
