// Package attrs has MLIR's builtin attributes and locations.
//
// Like types, attributes need no context, are immutable, and compare with ==.
// Floats compare by their bits. A [DistinctAttr] and a [Resource] have an
// identity of their own; [Equivalent] looks through that.
//
// A constructor's short name panics on invalid arguments. The form that starts
// with New returns an error.
package attrs

import (
	"iter"
	"reflect"
	"slices"

	"github.com/go-mlir/mlir/types"
)

// Attribute is any attribute.
type Attribute = types.Attribute

// A Typed attribute has a type, as a constant's value does.
type Typed interface {
	Attribute
	Type() types.Type
}

// Interned is embedded, alone, to make a Go type into an attribute with the
// parameters P. See [types.Interned].
type Interned[P comparable] = types.InternedAttr[P]

func must[T any](value T, err error) T {
	if err != nil {
		panic("attrs: " + err.Error())
	}
	return value
}

func nodes(list ...types.Node) iter.Seq[types.Node] { return slices.Values(list) }

// Equivalent reports whether two types or attributes are equal, with those that
// have an identity of their own compared by content.
func Equivalent(a, b types.Node) bool { return a == b || equivalent(a, b, map[[2]types.Node]bool{}) }

func equivalent(a, b types.Node, assumed map[[2]types.Node]bool) bool {
	if a == b || assumed[[2]types.Node{a, b}] {
		return true
	}
	x, ok := a.(types.Composite)
	if !ok || reflect.TypeOf(a) != reflect.TypeOf(b) {
		return false
	}
	assumed[[2]types.Node{a, b}] = true
	theirs := slices.Collect(b.(types.Composite).Nested())
	if !slices.EqualFunc(slices.Collect(x.Nested()), theirs, func(p, q types.Node) bool {
		return reflect.TypeOf(p) == reflect.TypeOf(q) && equivalent(p, q, assumed)
	}) {
		return false
	}
	switch a := a.(type) {
	case DistinctAttr:
		return true
	case DenseResourceAttr:
		return a.resource.Data() == b.(DenseResourceAttr).resource.Data()
	}
	rebuilt, err := x.WithNested(theirs)
	return err == nil && rebuilt == b
}
