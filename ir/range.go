package ir

import (
	"iter"

	"github.com/go-mlir/mlir/types"
)

// RangeOf returns a range over values.
func RangeOf(values ...*Value) Range { return makeRange(values, ofValues) }

// Len returns the number of values.
func (r Range) Len() int { return int(r.n) }

// At returns the i'th value.
func (r Range) At(i int) *Value {
	switch r.kind {
	case ofOperands:
		return r.uses()[i].Get()
	case ofResults:
		return &r.resultValues()[i]
	}
	return r.values()[i]
}

// First returns the first value, or nil if there is none.
func (r Range) First() *Value {
	if r.n == 0 {
		return nil
	}
	return r.At(0)
}

// Use returns the i'th operand. It panics unless r is a range of operands.
func (r Range) Use(i int) *OpOperand {
	if r.kind != ofOperands {
		panic("ir: Use on a range that does not hold operands")
	}
	return &r.uses()[i]
}

// IndexOfUse returns the position of use in r, or -1.
func (r Range) IndexOfUse(use *OpOperand) int {
	if r.kind != ofOperands || r.n == 0 || r.Use(0).Owner() != use.Owner() {
		return -1
	}
	if i := use.Index() - r.Use(0).Index(); i >= 0 && i < r.Len() {
		return i
	}
	return -1
}

// Sub returns the values from index i up to, but not including, j.
func (r Range) Sub(i, j int) Range {
	switch r.kind {
	case ofOperands:
		return makeRange(r.uses()[i:j], ofOperands)
	case ofResults:
		return makeRange(r.resultValues()[i:j], ofResults)
	}
	return makeRange(r.values()[i:j], ofValues)
}

// From returns the values from index i on, or none if there are too few.
func (r Range) From(i int) Range { return r.Sub(min(i, r.Len()), r.Len()) }

// Values ranges over the values.
func (r Range) Values() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for i := range r.Len() {
			if !yield(r.At(i)) {
				return
			}
		}
	}
}

// All ranges over the indices and values.
func (r Range) All() iter.Seq2[int, *Value] {
	return func(yield func(int, *Value) bool) {
		for i := range r.Len() {
			if !yield(i, r.At(i)) {
				return
			}
		}
	}
}

// Slice returns the values in a new slice.
func (r Range) Slice() []*Value {
	values := make([]*Value, r.n)
	for i := range values {
		values[i] = r.At(i)
	}
	return values
}

// Types returns the values' types in a new slice.
func (r Range) Types() []types.Type {
	list := make([]types.Type, r.n)
	for i := range list {
		list[i] = r.At(i).Type()
	}
	return list
}
