package attrs

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/go-mlir/mlir/internal/intern"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/types"
)

// A DenseArrayAttr is a flat list of numbers, as in array<i32: 1, 2>.
type DenseArrayAttr struct{ b *blob }

// DenseArray returns the array of values, with the element type that matches T.
// It panics for complex numbers.
func DenseArray[T Number](values []T) DenseArrayAttr {
	switch list := any(&values).(type) {
	case *[]int32:
		return intArray(*list, types.I32)
	case *[]int64:
		return intArray(*list, types.I64)
	}
	return denseArray(slices.Clone(values))
}

// recentArrays spares most lists of sizes and indices their encoding and interning.
var recentArrays [1 << 9]atomic.Value // of *blob

func intArray[T int32 | int64](values []T, elem types.Type) DenseArrayAttr {
	if len(values) > 16 {
		return denseArray(slices.Clone(values))
	}
	hash := uint64(types.Width(elem))
	for _, n := range values {
		hash = intern.Mix(hash, uint64(n))
	}
	recent := &recentArrays[hash%uint64(len(recentArrays))]
	last, _ := recent.Load().(*blob)
	a := DenseArrayAttr{last}
	same := a.b != nil && a.b.count == len(values) && a.b.typ == elem
	for i := 0; same && i < len(values); i++ {
		same = a.Int(i) == int64(values[i])
	}
	if !same {
		a = denseArray(slices.Clone(values))
		recent.Store(a.b)
	}
	return a
}

// denseArray lets values escape, so its callers pass a copy and keep theirs on the stack.
func denseArray[T Number](values []T) DenseArrayAttr {
	elem := naturalType[T]()
	c, _ := codecFor(elem)
	return must(NewDenseArrayFromRaw(elem, must(encode(&c, elem, values))))
}

// NewDenseArrayFromRaw returns the array whose elements are in data, little end
// first. They are of type i1, or of an integer or float type of whole bytes.
func NewDenseArrayFromRaw(elem types.Type, data string) (DenseArrayAttr, error) {
	c, _ := codecFor(elem)
	if c.parts != 1 || elem == types.Index || c.width == 0 || c.width%8 != 0 && c.width != 1 {
		return DenseArrayAttr{}, fmt.Errorf("a dense array holds i1, or integers or floats of whole bytes, not %v", elem)
	}
	if len(data)%c.size != 0 {
		return DenseArrayAttr{}, fmt.Errorf("%d bytes are no whole number of elements of type %v", len(data), elem)
	}
	return DenseArrayAttr{newBlob(blob{typ: elem, data: c.normalise(data), count: len(data) / c.size, codec: c})}, nil
}

// ArrayValues returns the elements in a new slice, if they suit T. See [Number].
func ArrayValues[T Number](a DenseArrayAttr) ([]T, bool) {
	return decode[T](&a.b.codec, a.b.typ, a.b.data, a.b.count)
}

// Len returns the number of elements.
func (a DenseArrayAttr) Len() int { return a.b.count }

// Elem returns the type of the elements.
func (a DenseArrayAttr) Elem() types.Type { return a.b.typ }

// Int returns the i'th element of an array of integers.
func (a DenseArrayAttr) Int(i int) int64 { return a.b.codec.int(a.b.data[i*a.b.codec.size:]) }

// Raw returns the elements' bytes, little end first.
func (a DenseArrayAttr) Raw() string { return a.b.data }

// IsAttribute implements [types.Attribute].
func (DenseArrayAttr) IsAttribute() {}

// String implements [types.Node].
func (a DenseArrayAttr) String() string { return types.Sprint(a) }

// Print implements [types.Node].
func (a DenseArrayAttr) Print(p *types.Printer) {
	p.Text("array<")
	if p.Type(a.b.typ); a.Len() > 0 {
		p.Text(": ")
	}
	a.printElements(p)
	p.Text(">")
}

// PrintBody writes the form that [types.Printer.Stripped] gives: [1, 2].
func (a DenseArrayAttr) PrintBody(p *types.Printer) {
	p.Text("[")
	a.printElements(p)
	p.Text("]")
}

func (a DenseArrayAttr) printElements(p *types.Printer) {
	s := printing.Of(p)
	for i := 0; i < a.Len() && !s.Dry; i++ {
		p.Comma(i)
		a.b.codec.print(p, s, a.b.data[i*a.b.codec.size:])
	}
}
