package llvmmodel

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/types"
)

// A layout says how the values of a type lie in memory.
type layout struct {
	typ         types.Type
	size, align int64 // the size includes padding

	// A number, a pointer or a vector has lanes of a width.
	elem  types.Type
	width int
	kept  types.Type // what a buffer has a lane as, or nil if the lanes must be recast to bytes

	count   int64     // of lanes or parts
	parts   []*layout // each field of a struct, or the one element of an array
	offsets []int64   // of the fields
}

const (
	maxSize  = 1 << 47
	maxParts = 1 << 22 // of one value
)

func roundUp(n, align int64) int64 { return (n + align - 1) / align * align }

func layoutOf(t types.Type) *layout { return layouts{}.of(t) }

// layouts keeps a type that occurs many times from being laid out again. A nil is one in hand.
type layouts map[types.Type]*layout

func (seen layouts) of(t types.Type) *layout {
	if l, ok := seen[t]; l != nil {
		return l
	} else if ok {
		interp.Fail(interp.Unsupported("%v holds itself", t))
	}
	seen[t] = nil
	l := &layout{typ: t, align: 1, count: 1}
	switch t := t.(type) {
	case llvm.StructType:
		for field := range t.Fields() {
			part := seen.of(field)
			if !t.IsPacked() {
				l.size, l.align = roundUp(l.size, part.align), max(l.align, part.align)
			}
			l.parts, l.offsets, l.size = append(l.parts, part), append(l.offsets, l.size),
				min(l.size+part.size, maxSize)
		}
		l.count = int64(len(l.parts))
	case llvm.ArrayType:
		part := seen.of(t.Elem())
		l.parts, l.count, l.align = []*layout{part}, int64(min(t.Len(), maxSize)), part.align
		l.size = min(l.count, maxSize/max(part.size, 1)+1) * part.size
	default:
		l.layLanes()
	}
	if l.size = roundUp(l.size, l.align); l.size >= maxSize {
		interp.Fail(fmt.Errorf("%w: %v is too large for any memory", interp.ErrLimit, t))
	}
	seen[t] = l
	return l
}

func (l *layout) layLanes() {
	l.elem = l.typ
	if t, ok := l.typ.(types.VectorType); ok && !t.IsScalable() && t.NumElements() <= maxParts {
		l.elem, l.count = t.Elem(), t.NumElements()
	}
	l.width, l.kept = widthOf(l.elem), l.elem
	if types.Is[llvm.PointerType](l.elem) {
		l.kept = types.I64
	}
	if size, _ := interp.SizeOf(l.kept); size*8 != int64(l.width) {
		l.kept = nil
	}
	l.size = max(l.bytes(), 1)
	if l.align = 1 << bits.Len64(uint64(l.size-1)); l.elem == l.typ {
		l.align = min(l.align, 16)
	}
}

// bytes returns how many bytes the lanes cover.
func (l *layout) bytes() int64 { return (l.count*int64(l.width) + 7) / 8 }

func (l *layout) isAggregate() bool { return l.elem == nil }
func (l *layout) isVector() bool    { return l.elem != nil && l.elem != l.typ }

// part returns the layout of a field or an element, and its offset.
func (l *layout) part(i int64) (*layout, int64) {
	if l.offsets != nil {
		return l.parts[i], l.offsets[i]
	}
	return l.parts[0], i * l.parts[0].size
}

// uniform returns the value that is all poison or all zero, as x is.
func (l *layout) uniform(x value) value {
	if l.isVector() {
		return value{Ref: interp.Splat(l.elem, l.typ.(types.VectorType).Shape(), x)}
	}
	return x
}

func (l *layout) spend(f *interp.Frame) {
	if l.count > maxParts {
		interp.Fail(fmt.Errorf("%w: %v has too many parts for one value", interp.ErrLimit, l.typ))
	}
	f.Spend(l.count)
}

// get returns a part of an aggregate.
func (l *layout) get(x value, i int64) value {
	if parts, ok := x.Ref.([]value); ok {
		return parts[i]
	}
	if x.Ref != nil {
		interp.Fail(interp.Unsupported("it uses a %v from outside the program", l.typ))
	}
	part, _ := l.part(i)
	return part.uniform(x)
}

// unpack returns the parts of an aggregate, in a new slice.
func (l *layout) unpack(f *interp.Frame, x value) []value {
	l.spend(f)
	if parts, ok := x.Ref.([]value); ok {
		return slices.Clone(parts)
	}
	parts := make([]value, l.count)
	for i := range parts {
		parts[i] = l.get(x, int64(i))
	}
	return parts
}

// pack is the inverse of lanes.
func (l *layout) pack(f *interp.Frame, list []value) value {
	if !l.isVector() {
		return list[0]
	}
	v := vectorOf(f, l.elem, list).Ref.(*interp.View)
	if shape := l.typ.(types.VectorType).Shape(); len(shape) != 1 {
		v = v.With(0, shape, interp.PackedStrides(shape))
	}
	return value{Ref: v}
}

// at returns a packed view of n elements at an address.
func at(f *interp.Frame, address uint64, elem types.Type, n int64) *interp.View {
	v, _ := f.Pointed(address, elem)
	return v.With(0, []int64{n}, []int64{1})
}

func (l *layout) load(f *interp.Frame, address uint64) value {
	switch {
	case l.isAggregate():
		l.spend(f)
		parts := make([]value, l.count)
		for i := range parts {
			part, offset := l.part(int64(i))
			parts[i] = interp.Share(part.load(f, address+uint64(offset)))
		}
		return value{Ref: parts}
	case l.kept == nil:
		return l.pack(f, recast(lanes(f, value{Ref: at(f, address, types.I8, l.bytes())}), 8, l.width, l.count))
	case l.isVector():
		return l.pack(f, lanes(f, value{Ref: at(f, address, l.kept, l.count)}))
	}
	v, _ := f.Pointed(address, l.kept)
	return v.Load(0)
}

func (l *layout) store(f *interp.Frame, address uint64, x value) {
	switch {
	case l.isAggregate() && x.Ref == nil:
		f.Spend(l.size / 16)
		at(f, address, types.I8, l.size).Fill(x)
	case l.isAggregate():
		for i, x := range l.unpack(f, x) {
			part, offset := l.part(int64(i))
			part.store(f, address+uint64(offset), x)
		}
	case l.kept == nil:
		v := at(f, address, types.I8, l.bytes())
		for i, b := range recast(lanes(f, x), l.width, 8, l.bytes()) {
			v.Store(int64(i), b)
		}
	case l.isVector():
		v := at(f, address, l.kept, l.count)
		for i, lane := range lanes(f, x) {
			v.Store(int64(i), lane)
		}
	default:
		if l.kept != l.elem {
			known(x)
		}
		v, _ := f.Pointed(address, l.kept)
		v.Store(0, x)
	}
}

// recast reads the bits of some lanes as n of another width. One that overlaps poison is poison.
func recast(list []value, from, to int, n int64) []value {
	out := make([]value, n)
	for i := range out {
		sum, origin := new(big.Int), interp.Origin(0)
		for j := i * to / from; j < len(list) && j*from < (i+1)*to; j++ {
			if origin = max(origin, list[j].Poison); j*from >= i*to {
				sum.Or(sum, new(big.Int).Lsh(list[j].Big(), uint(j*from-i*to)))
			} else {
				sum.Rsh(list[j].Big(), uint(i*to-j*from))
			}
		}
		if out[i].Poison = origin; origin == 0 {
			out[i] = interp.FromBig(to, sum)
		}
	}
	return out
}
