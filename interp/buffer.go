package interp

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/go-mlir/mlir/types"
)

// A Storage says where a buffer is, and so who may free it.
type Storage uint8

// The kinds of storage.
const (
	Heap     Storage = iota + 1 // until it is freed
	Stack                       // until its function or scope ends
	Static                      // for the whole run, as a global is
	ReadOnly                    // like Static, once [View.Freeze] has been called
	borrowed                    // the caller's
)

// A buffer is the memory behind some views.
type buffer struct {
	data  []byte
	boxes []Value // in place of data

	// poisoned counts the grains that hold poison, or is -1 once the buffer is freed.
	// Only at zero may data be used without more ado.
	poisoned int64
	shadow   []Origin // for each grain; if nil, all are as whole says
	whole    Origin
	grain    int64 // in bytes

	storage     Storage // zero for a tensor's or a vector's
	shared      bool    // more than one value may refer to it, so it must not be updated
	made, freed Origin
	address     uint64 // zero until it is asked for
}

func (b *buffer) size() int64 { return int64(len(b.data) + len(b.boxes)) }

// check fails unless n bytes at an offset can be used.
func (b *buffer) check(at, n int64) {
	switch {
	case b.poisoned < 0 && b.storage == Stack:
		panic(fault{Undefined("it uses stack memory after the end of its function or scope"), b.made, "allocated it"})
	case b.poisoned < 0:
		panic(fault{Undefined("it uses memory that was freed"), b.freed, "freed it"})
	case at < 0 || at > b.size()-n:
		err := Undefined("it uses %d bytes at offset %d, outside a buffer of %d bytes", n, at, b.size())
		panic(fault{err, b.made, "allocated it"})
	}
}

func (b *buffer) checkWrite(at, n int64) {
	if b.check(at, n); b.storage == ReadOnly {
		Fail(Undefined("it writes to constant memory"))
	}
}

func (b *buffer) poisonIn(at, n int64) (origin Origin) {
	if b.poisoned == 0 || n == 0 {
		return 0
	}
	if b.shadow == nil {
		return b.whole
	}
	return slices.Max(b.shadow[at/b.grain : (at+n-1)/b.grain+1])
}

// mark notes that n bytes at an offset hold poison, or with zero that they do not.
func (b *buffer) mark(at, n int64, origin Origin) {
	if b.poisoned == 0 && origin == 0 || n == 0 {
		return
	}
	grains := (b.size() + b.grain - 1) / b.grain
	if n == b.size() && b.shadow == nil {
		if b.whole, b.poisoned = origin, grains; origin == 0 {
			b.poisoned = 0
		}
		return
	}
	if b.shadow == nil {
		b.shadow = slices.Repeat([]Origin{b.whole}, int(grains))
	}
	for i := at / b.grain; i*b.grain < at+n; i++ {
		b.poisoned += int64(min(origin, 1)) - int64(min(b.shadow[i], 1))
		b.shadow[i] = origin
	}
}

func loadWord(data []byte, size int64) uint64 {
	switch size {
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case 8:
		return binary.LittleEndian.Uint64(data)
	case 1:
		return uint64(data[0])
	}
	return uint64(binary.LittleEndian.Uint16(data))
}

func storeWord(data []byte, size int64, bits uint64) {
	switch size {
	case 4:
		binary.LittleEndian.PutUint32(data, uint32(bits))
	case 8:
		binary.LittleEndian.PutUint64(data, bits)
	case 1:
		data[0] = byte(bits)
	default:
		binary.LittleEndian.PutUint16(data, uint16(bits))
	}
}

func (b *buffer) load(f *format, at int64) Value {
	b.check(at, f.size)
	switch {
	case (f.kind == boxed) != (b.boxes != nil):
		Fail(Unsupported("this memory cannot be read as %v", f.typ))
	case f.kind == packed:
		lanes := b.lanes(f, at)
		own := newView(lanes.elem, lanes.Sizes)
		own.CopyFrom(lanes)
		return Value{Ref: own}
	}
	if origin := b.poisonIn(at, f.size); origin != 0 {
		return Value{Poison: origin}
	}
	switch f.kind {
	case word:
		return Value{Bits: loadWord(b.data[at:], f.size) & f.mask}
	case wide:
		bytes := slices.Clone(b.data[at : at+f.size])
		slices.Reverse(bytes)
		return FromBig(types.Width(f.typ), new(big.Int).SetBytes(bytes))
	case pair:
		part := formatOf(f.typ.(types.ComplexType).Elem())
		return Value{Ref: []Value{b.load(&part, at), b.load(&part, at+part.size)}}
	}
	return b.boxes[at]
}

func (b *buffer) store(f *format, at int64, x Value) {
	b.checkWrite(at, f.size)
	switch {
	case (f.kind == boxed) != (b.boxes != nil):
		Fail(Unsupported("this memory cannot hold %v", f.typ))
	case x.Poison != 0:
	case f.kind == word:
		storeWord(b.data[at:], f.size, x.Bits)
	case f.kind == wide:
		slices.Reverse(x.Big().FillBytes(b.data[at : at+f.size]))
	case f.kind == pair:
		part, parts := formatOf(f.typ.(types.ComplexType).Elem()), x.Ref.([]Value)
		b.store(&part, at, parts[0])
		b.store(&part, at+part.size, parts[1])
		x.Poison = max(parts[0].Poison, parts[1].Poison)
	case f.kind == packed:
		b.lanes(f, at).CopyFrom(x.Ref.(*View))
		return
	default:
		share(x)
		b.boxes[at] = x
	}
	b.mark(at, f.size, x.Poison)
}

// lanes views the vector at an offset.
func (b *buffer) lanes(f *format, at int64) *View {
	t := f.typ.(types.VectorType)
	return &View{Sizes: t.Shape(), Strides: PackedStrides(t.Shape()), elem: formatOf(t.Elem()), buffer: b, base: at}
}

// share stops x, if it is a tensor or a vector, from being updated in place.
func share(x Value) {
	if v, ok := x.Ref.(*View); ok && !v.buffer.shared { // a constant is read by many goroutines
		v.buffer.shared = true
	}
}
