// Package usedef is the intrusive use list that links a definition to
// everything that refers to it. The ir package uses it for the operands of a
// value and for the branches to a block.
//
// Every edit takes constant time and allocates nothing.
package usedef

import "iter"

// A List heads the uses of one definition of type D by owners of type O,
// newest first. The zero value is empty. A List must not be copied once used.
type List[D, O any] struct {
	first *Use[D, O]
}

// First returns the newest use, or nil.
func (l *List[D, O]) First() *Use[D, O] { return l.first }

// All ranges over the uses. The loop body may set or drop the current use.
func (l *List[D, O]) All() iter.Seq[*Use[D, O]] {
	return func(yield func(*Use[D, O]) bool) {
		for u := l.first; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			u = next
		}
	}
}

// A Use is one reference from an owner to a definition. The zero value refers
// to nothing. Relocate a Use with [Use.MoveTo], never by assignment.
type Use[D, O any] struct {
	next  *Use[D, O]
	back  **Use[D, O] // the pointer that points here, so that unlinking needs no search
	def   *D
	owner *O
}

// Def returns what u refers to, or nil.
func (u *Use[D, O]) Def() *D { return u.def }

// Owner returns the holder of u.
func (u *Use[D, O]) Owner() *O { return u.owner }

// SetOwner records the holder of u.
func (u *Use[D, O]) SetOwner(owner *O) { u.owner = owner }

// Next returns the next older use of the same definition, or nil.
func (u *Use[D, O]) Next() *Use[D, O] { return u.next }

// Set makes u the newest use of def, whose uses are headed by list.
func (u *Use[D, O]) Set(def *D, list *List[D, O]) {
	if u.back != nil {
		u.Drop()
	}
	u.def, u.next, u.back = def, list.first, &list.first
	if u.next != nil {
		u.next.back = &u.next
	}
	list.first = u
}

// Drop makes u refer to nothing.
func (u *Use[D, O]) Drop() {
	if u.back == nil {
		return
	}
	*u.back = u.next
	if u.next != nil {
		u.next.back = u.back
	}
	u.def, u.next, u.back = nil, nil, nil
}

// MoveTo hands u's definition, owner and place in the list to dst, which is
// dropped first. It leaves u referring to nothing.
func (u *Use[D, O]) MoveTo(dst *Use[D, O]) {
	if u == dst {
		return
	}
	dst.Drop()
	*dst = *u
	if dst.back != nil {
		*dst.back = dst
	}
	if dst.next != nil {
		dst.next.back = &dst.next
	}
	u.def, u.next, u.back = nil, nil, nil
}
