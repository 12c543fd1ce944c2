// Package lists interns slices, and lets reflection reach into them.
package lists

import (
	"reflect"
	"slices"

	"github.com/go-mlir/mlir/internal/intern"
)

// Of is an interned slice. The zero value is the empty one.
type Of[T comparable] struct{ node *node }

type node struct{ elems any } // one table serves every element type

var table intern.Table[node]

// Make interns a copy of elems.
func Make[T comparable](elems []T) Of[T] {
	if len(elems) == 0 {
		return Of[T]{}
	}
	return Of[T]{table.Get(intern.HashSlice(0, elems), func(n *node) bool {
		old, ok := n.elems.([]T)
		return ok && slices.Equal(old, elems)
	}, func() *node { return &node{slices.Clone(elems)} })}
}

// View returns the elements, which must not be changed.
func View[T comparable](l Of[T]) []T {
	if l.node == nil {
		return nil
	}
	return l.node.elems.([]T)
}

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
