package interp

import (
	"math/big"

	"github.com/go-mlir/mlir/types"
)

// A Value is what an SSA value holds while the IR runs. Its type says how to read it:
//
//	integer, index or float of up to 64 bits   Bits, with zeros above the width
//	a wider one                                its bits in Ref, as a *big.Int that is never changed
//	complex, tuple                             the parts in Ref, as a []Value that is never changed
//	tensor, vector, memref                     a *View in Ref
//	function                                   a *Function in Ref
//	any other                                  whatever the type's own ops agree on
type Value struct {
	_    [0]func()
	Bits uint64
	// Poison, if not zero, says that there is no value. A tensor or a vector is never
	// poison as a whole: each element is or is not.
	Poison Origin
	Ref    any
}

// An Origin names the op that made poison or left memory unwritten. Where several meet,
// any of them will do, so max joins them.
type Origin uint32

// Bool returns an i1.
func Bool(b bool) Value {
	if b {
		return Value{Bits: 1}
	}
	return Value{}
}

// Big returns the bits of a number of any width. The caller must not change them.
func (v Value) Big() *big.Int {
	if n, ok := v.Ref.(*big.Int); ok {
		return n
	}
	return new(big.Int).SetUint64(v.Bits)
}

// FromBig returns the number of that width with the low bits of n.
func FromBig(width int, n *big.Int) Value {
	mask := new(big.Int).Lsh(big.NewInt(1), uint(width))
	bits := mask.And(n, mask.Sub(mask, big.NewInt(1)))
	if width <= 64 {
		return Value{Bits: bits.Uint64()}
	}
	return Value{Ref: bits}
}

// A format says how values of one type are kept in a buffer.
type format struct {
	typ  types.Type
	kind formatKind
	size int64  // in bytes, or 1 if boxed
	mask uint64 // of a word
}

type formatKind uint8

const (
	boxed  formatKind = iota // as Values, not as bytes
	word                     // a number of up to 64 bits
	wide                     // a wider one
	pair                     // a complex number
	packed                   // a vector of numbers
)

func formatOf(t types.Type) format {
	switch t := t.(type) {
	case types.IntegerType, types.IndexType, types.FloatType:
		width := types.Width(t)
		if width > 64 {
			return format{t, wide, int64(width+127) / 128 * 16, 0}
		}
		size := int64(1)
		for int(size)*8 < width {
			size *= 2
		}
		return format{t, word, size, ^uint64(0) >> (64 - width)}
	case types.ComplexType:
		return format{t, pair, 2 * formatOf(t.Elem()).size, 0}
	case types.VectorType:
		if elem := formatOf(t.Elem()); elem.kind != boxed && !t.IsScalable() && t.NumElements() < 1<<20 {
			return format{t, packed, t.NumElements() * elem.size, 0}
		}
	}
	return format{t, boxed, 1, 0}
}

// SizeOf returns the number of bytes that an element of type t takes in a buffer, or
// false if its values are not kept as bytes.
func SizeOf(t types.Type) (int64, bool) {
	f := formatOf(t)
	return f.size, f.kind != boxed
}

// partType returns the type of a part of a dialect's own struct or array, or nil.
func partType(t types.Type, i int) types.Type {
	switch t := t.(type) {
	case interface{ Field(int) types.Type }:
		return t.Field(i)
	case interface{ Elem() types.Type }:
		return t.Elem()
	}
	return nil
}

// isArrayValue reports whether values of t are views that behave as values.
func isArrayValue(t types.Type) bool { return types.IsTensor(t) || types.Is[types.VectorType](t) }
