package interp

import (
	"fmt"
	"iter"
	"slices"

	"github.com/go-mlir/mlir/types"
)

// A View is the elements of a tensor, a vector or a memref. The element at some
// indices has the position Offset + Σ index × stride in the view's buffer. The fields
// must not be changed: [View.With] makes another view.
//
// [Array] and [Elements] move data in and out. The methods that reach elements are for
// meanings, and end the run at undefined behaviour; anywhere else they panic.
type View struct {
	Sizes, Strides []int64
	Offset         int64

	elem   format
	buffer *buffer
	base   int64 // the byte at position 0
}

// PackedStrides returns the strides that put the elements side by side, in row-major order.
func PackedStrides(sizes []int64) []int64 {
	strides, stride := make([]int64, len(sizes)), int64(1)
	for i, n := range slices.Backward(sizes) {
		strides[i], stride = stride, stride*n
	}
	return strides
}

// countOf returns the product of sizes, and fails unless that is a count.
func countOf(sizes []int64) int64 {
	if i := slices.IndexFunc(sizes, func(n int64) bool { return n < 0 }); i >= 0 {
		Fail(Undefined("dimension %d gets the size %d", i, sizes[i]))
	}
	if slices.Contains(sizes, 0) {
		return 0
	}
	count := int64(1)
	for _, n := range sizes {
		if n > 1<<48/count {
			Fail(fmt.Errorf("%w: the sizes %v are too large for any memory", ErrLimit, sizes))
		}
		count *= n
	}
	return count
}

func newView(elem format, sizes []int64) *View {
	both := &struct {
		View
		own buffer
	}{}
	if n := countOf(sizes); elem.kind == boxed {
		both.own = buffer{boxes: make([]Value, n), grain: 1}
	} else if both.own = (buffer{data: alignedBytes(n * elem.size), grain: max(elem.size, 1)}); elem.kind == packed {
		both.own.grain = formatOf(types.ElemOrSelf(elem.typ)).size
	}
	both.View = View{Sizes: sizes, Strides: PackedStrides(sizes), elem: elem, buffer: &both.own}
	return &both.View
}

// Splat returns a tensor or vector whose elements are all x. It takes the memory of one.
func Splat(elem types.Type, sizes []int64, x Value) *View {
	countOf(sizes)
	one := newView(formatOf(elem), nil)
	one.Store(0, x)
	one.Sizes, one.Strides, one.buffer.shared = sizes, make([]int64, len(sizes)), true
	return one
}

// Elem returns the type of the elements.
func (v *View) Elem() types.Type { return v.elem.typ }

// Len returns the number of elements.
func (v *View) Len() int64 {
	n := int64(1)
	for _, size := range v.Sizes {
		n *= size
	}
	return n
}

// With returns another view of v's buffer. It keeps the slices.
func (v *View) With(offset int64, sizes, strides []int64) *View {
	countOf(sizes)
	return &View{Sizes: sizes, Strides: strides, Offset: offset, elem: v.elem, buffer: v.buffer, base: v.base}
}

// As returns a packed view with other elements, which starts so many bytes after v's position 0.
func (v *View) As(elem types.Type, bytes int64, sizes []int64) *View {
	countOf(sizes)
	return &View{
		Sizes: sizes, Strides: PackedStrides(sizes), elem: formatOf(elem), buffer: v.buffer, base: v.base + bytes,
	}
}

// SameBuffer reports whether the two views are of one allocation.
func (v *View) SameBuffer(other *View) bool { return v.buffer == other.buffer }

// IsPacked reports whether the elements are side by side, in row-major order.
func (v *View) IsPacked() bool {
	stride := int64(1)
	for i, n := range slices.Backward(v.Sizes) {
		if n > 1 && v.Strides[i] != stride {
			return v.Len() == 0
		}
		stride *= n
	}
	return true
}

func (v *View) isSplat() bool {
	return !slices.ContainsFunc(v.Strides, func(stride int64) bool { return stride != 0 })
}

// Position returns the position of the element at an index, and fails if there is none.
func (v *View) Position(index ...int64) int64 {
	position := v.Offset
	for dim, i := range index {
		position += v.step(dim, i)
	}
	return position
}

func (v *View) step(dim int, i int64) int64 {
	if uint64(i) >= uint64(v.Sizes[dim]) {
		v.failIndex(dim, i)
	}
	return i * v.Strides[dim]
}

//go:noinline
func (v *View) failIndex(dim int, i int64) {
	Fail(Undefined("index %d is out of bounds in dimension %d, of size %d", i, dim, v.Sizes[dim]))
}

// Positions ranges over the positions of the elements, in row-major order.
func (v *View) Positions() iter.Seq[int64] {
	return func(yield func(int64) bool) { v.eachPosition(yield) }
}

//go:noinline
func (v *View) eachPosition(yield func(int64) bool) {
	var buffer [8]int64
	index, position := append(buffer[:0], v.Sizes...), v.Offset
	clear(index)
	for n := v.Len(); n > 0 && yield(position); n-- {
		position += v.advance(index)
	}
}

// advance moves index to the next element, and returns how far that is.
func (v *View) advance(index []int64) (distance int64) {
	for dim := len(index) - 1; dim >= 0; dim-- {
		if index[dim]++; index[dim] < v.Sizes[dim] {
			return distance + v.Strides[dim]
		}
		distance -= (index[dim] - 1) * v.Strides[dim]
		index[dim] = 0
	}
	return distance
}

// Load returns the element at a position.
func (v *View) Load(position int64) Value {
	b, at := v.buffer, v.base+position*v.elem.size
	if v.elem.kind == word && b.poisoned == 0 && at >= 0 && at <= int64(len(b.data))-v.elem.size {
		return Value{Bits: loadWord(b.data[at:], v.elem.size) & v.elem.mask}
	}
	return b.load(&v.elem, at)
}

// Store sets the element at a position.
func (v *View) Store(position int64, x Value) {
	b, at := v.buffer, v.base+position*v.elem.size
	if v.elem.kind == word && b.poisoned == 0 && x.Poison == 0 && b.storage != ReadOnly &&
		at >= 0 && at <= int64(len(b.data))-v.elem.size {
		storeWord(b.data[at:], v.elem.size, x.Bits)
		return
	}
	b.store(&v.elem, at, x)
}

// extent returns the bytes that a packed view covers.
func (v *View) extent() (at, n int64) { return v.base + v.Offset*v.elem.size, v.Len() * v.elem.size }

func (v *View) bytes() ([]byte, bool) {
	at, n := v.extent()
	if n == 0 {
		return nil, v.elem.kind != boxed
	}
	if !v.IsPacked() || v.elem.kind == boxed || v.buffer.boxes != nil {
		return nil, false
	}
	v.buffer.check(at, n)
	return v.buffer.data[at : at+n], v.buffer.poisonIn(at, n) == 0
}

// IsWritable reports whether the elements may be changed through [Data].
func (v *View) IsWritable() bool { return v.buffer.storage != ReadOnly }

// Freeze makes any later write to v's buffer undefined.
func (v *View) Freeze() { v.buffer.storage = ReadOnly }

// Fill sets every element to x.
func (v *View) Fill(x Value) {
	at, n := v.extent()
	if n == 0 || !v.IsPacked() || v.elem.kind == boxed || v.elem.kind == packed && x.Poison == 0 {
		for position := range v.Positions() {
			v.Store(position, x)
		}
		return
	}
	v.buffer.checkWrite(at, n)
	v.buffer.mark(at, n, x.Poison)
	if x.Poison == 0 {
		v.Store(v.Offset, x)
		for data, done := v.buffer.data[at:at+n], v.elem.size; done < n; done *= 2 {
			copy(data[done:], data[:done])
		}
	}
}

// CopyFrom sets v's elements to those of a view that has the same sizes, and may overlap it.
func (v *View) CopyFrom(source *View) {
	if !slices.Equal(v.Sizes, source.Sizes) {
		Fail(Undefined("it copies elements of sizes %v to a place of sizes %v", source.Sizes, v.Sizes))
	}
	at, n := v.extent()
	if n == 0 {
		return
	}
	if source.isSplat() && v.Len() > 1 {
		v.Fill(source.Load(source.Offset))
		return
	}
	if v.IsPacked() && v.buffer.boxes == nil {
		if data, ok := source.bytes(); ok {
			v.buffer.checkWrite(at, n)
			v.buffer.mark(at, n, 0)
			copy(v.buffer.data[at:], data)
			return
		}
	}
	if v.buffer == source.buffer {
		apart := newView(source.elem, source.Sizes)
		apart.CopyFrom(source)
		source = apart
	}
	index, from := make([]int64, len(v.Sizes)), source.Offset
	for position := range v.Positions() {
		v.Store(position, source.Load(from))
		from += source.advance(index)
	}
}

// Poison returns the origin of some element's poison, or zero if there is none.
func (v *View) Poison() Origin {
	if v.buffer.poisoned == 0 && v.elem.kind != boxed {
		return 0
	}
	for position := range v.Positions() {
		if origin := poisonIn(v.Load(position)); origin != 0 {
			return origin
		}
	}
	return 0
}

// poisonIn looks for poison in x and all that it holds.
func poisonIn(x Value) (origin Origin) {
	if x.Poison != 0 {
		return x.Poison
	}
	switch ref := x.Ref.(type) {
	case *View:
		return ref.Poison()
	case []Value:
		for _, part := range ref {
			origin = max(origin, poisonIn(part))
		}
	}
	return origin
}

// Fits reports whether v has the rank and the sizes that t knows of, and for a memref
// the strides and the offset.
func (v *View) Fits(t types.Shaped) bool {
	if !t.HasRank() {
		return true
	}
	agree := func(known, n int64) bool { return known == types.Dynamic || known == n }
	if !slices.EqualFunc(t.Shape(), v.Sizes, agree) {
		return false
	}
	m, ok := t.(types.MemRefType)
	if !ok || v.Len() == 0 {
		return true
	}
	strides, offset, ok := m.Strides()
	for i := 0; ok && i < len(strides); i++ {
		if v.Sizes[i] > 1 && !agree(strides[i], v.Strides[i]) {
			return false
		}
	}
	return !ok || agree(offset, v.Offset) && (m.Layout() != nil || v.IsPacked())
}

// String returns the elements as an attribute shows them.
func (v *View) String() string { return show(Value{Ref: v}, types.UnrankedTensor(v.elem.typ)) }
