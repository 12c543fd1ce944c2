// Package types has MLIR's builtin types, and declares what all types and
// attributes share.
//
// Types need no context. They are immutable, == is equality, and they serve as
// map keys; the garbage collector frees the unused ones. Ask what a type is with
// a type switch or assertion.
//
// A constructor's short name, such as [Tensor], panics on invalid arguments.
// The form that starts with New returns an error.
package types

import "iter"

// A Node is a type or an attribute.
type Node interface {
	String() string
	// Print writes the node, but not the ": type" that follows a typed attribute.
	Print(*Printer)
}

// A Type is the type of a value.
type Type interface {
	Node
	IsType()
}

// An Attribute is a constant that an operation or a type carries. The attrs
// package has the builtin ones.
type Attribute interface {
	Node
	IsAttribute()
}

// A Composite is a node that holds other nodes.
type Composite interface {
	Node
	// Nested ranges over the nodes directly inside, none of which is nil.
	Nested() iter.Seq[Node]
	// WithNested returns a node like this one that holds the given nodes, which
	// match those of Nested in number, and in being types or attributes.
	WithNested([]Node) (Node, error)
}

// A DialectNode is a type or an attribute that a dialect defines.
type DialectNode interface {
	Node
	// FullName returns the dialect's name and the mnemonic, as in "llvm.ptr".
	FullName() string
	// PrintBody writes what follows the name.
	PrintBody(*Printer)
}

// An Aliased node is printed once at the top of a file, under a name such as
// #map or !tuple, and by that name elsewhere.
type Aliased interface {
	// AliasName returns the name, to which a number may be added, or "" for none.
	AliasName() string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic("types: " + err.Error())
	}
	return value
}
