// Package lists interns slices, and lets reflection reach into them.
package lists

import (
	"reflect"
	"slices"

	"github.com/go-mlir/mlir/internal/intern"
)

// A Ref is an interned slice. The zero value is the empty one. It has no type
// parameter, since each importer would compile the methods of a generic field anew.
type Ref struct{ node *node }

type node struct{ elems any } // one table serves every element type

var table intern.Table[node]

//go:noinline
func get(hash uint64, equal func(*node) bool, create func() *node) Ref {
	return Ref{table.Get(hash, equal, create)}
}

// Intern interns a copy of elems.
func Intern[T comparable](elems ...T) Ref {
	if len(elems) == 0 {
		return Ref{}
	}
	return get(intern.HashSlice(0, elems), func(n *node) bool {
		old, ok := n.elems.([]T)
		return ok && slices.Equal(old, elems)
	}, func() *node { return &node{slices.Clone(elems)} })
}

// As returns the elements, which must not be changed.
func As[T comparable](r Ref) []T {
	if r.node == nil {
		return nil
	}
	return r.node.elems.([]T)
}

// Of is a [Ref] that knows its element type.
type Of[T comparable] struct{ ref Ref }

// Make interns a copy of elems.
func Make[T comparable](elems []T) Of[T] { return Of[T]{Intern(elems...)} }

// View returns the elements, which must not be changed.
func View[T comparable](l Of[T]) []T { return As[T](l.ref) }

func (l Of[T]) view() reflect.Value        { return reflect.ValueOf(View(l)) }
func (l *Of[T]) store(elems reflect.Value) { *l = Make(elems.Interface().([]T)) }

// Elems returns the slice in v, if v embeds an [Of].
func Elems(v reflect.Value) (reflect.Value, bool) {
	if l, ok := v.Interface().(interface{ view() reflect.Value }); ok {
		return l.view(), true
	}
	return reflect.Value{}, false
}

// SetElems sets the addressable v, which embeds an [Of], from a slice.
func SetElems(v, elems reflect.Value) {
	v.Addr().Interface().(interface{ store(reflect.Value) }).store(elems)
}
