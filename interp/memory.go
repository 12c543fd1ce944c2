package interp

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// boxSize is what a boxed element counts for.
const boxSize = 32

// reserve fails unless there is room for the elements, and returns their size in bytes.
func (m *machine) reserve(elem format, sizes []int64) int64 {
	n, size := countOf(sizes), max(elem.size, 1)
	if elem.kind == boxed {
		size = boxSize
	}
	if n > (m.maxMemory-m.allocated)/size {
		Fail(fmt.Errorf("%w: it needs %.0f bytes, with %d in use and at most %d allowed",
			ErrLimit, float64(n)*float64(size), m.allocated, m.maxMemory))
	}
	m.elements += n
	m.spend(n / 16)
	return n * size
}

// NewArray returns a packed tensor or vector for an op to fill. Its elements start as
// zero bits. It keeps sizes.
func (f *Frame) NewArray(elem types.Type, sizes []int64) *View {
	format := formatOf(elem)
	f.m.reserve(format, sizes)
	return newView(format, sizes)
}

// Clone returns a packed tensor or vector with a copy of v's elements.
func (f *Frame) Clone(v *View) *View {
	f.m.reserve(v.elem, v.Sizes)
	own := newView(v.elem, v.Sizes)
	own.CopyFrom(v)
	return own
}

// Packed returns v if it is packed, and else a copy that is.
func (f *Frame) Packed(v *View) *View {
	if v.IsPacked() {
		return v
	}
	return f.Clone(v)
}

// Allocate returns a packed view of new, unwritten memory. It keeps sizes.
func (f *Frame) Allocate(storage Storage, elem types.Type, sizes []int64) *View {
	format := formatOf(elem)
	f.m.allocated += f.m.reserve(format, sizes)
	v := newView(format, sizes)
	b := v.buffer
	b.storage, b.made = storage, f.at
	b.mark(0, b.size(), f.Unwritten())
	if storage == Stack {
		f.m.stack = append(f.m.stack, b)
	} else if storage == Heap && f.m.heap != nil {
		f.m.heap[b] = struct{}{}
	}
	return v
}

// Free ends the life of v's buffer, which must be on the heap.
func (f *Frame) Free(v *View) {
	switch b := v.buffer; {
	case b.storage != Heap && b.storage != borrowed:
		panic(fault{Undefined("it frees memory that is not on the heap"), b.made, "allocated it"})
	case b.poisoned < 0:
		panic(fault{Undefined("it frees memory that was already freed"), b.freed, "freed it"})
	case b.storage == borrowed:
		b.poisoned, b.freed = -1, f.at
	default:
		delete(f.m.heap, b)
		f.m.release(b)
		b.freed = f.at
	}
}

func (m *machine) release(b *buffer) {
	m.allocated -= int64(len(b.data) + boxSize*len(b.boxes))
	b.data, b.boxes, b.shadow, b.poisoned = nil, nil, nil, -1
}

// Scope calls run, and then frees what that put on the stack.
func (f *Frame) Scope(run func()) {
	height := len(f.m.stack)
	run()
	f.m.unwind(height)
}

func (m *machine) unwind(height int) {
	for _, b := range m.stack[height:] {
		m.release(b)
	}
	m.stack = m.stack[:height]
}

// An address has a buffer's number above this many bits of offset. The offset starts
// half way, so that an address just before a buffer still leads to it.
const offsetBits = 38

// Address returns the address of v's position 0. It is made up, and the same in every run.
func (f *Frame) Address(v *View) uint64 {
	b := v.buffer
	if n := b.address>>offsetBits - 1; n >= uint64(len(f.m.addressed)) || f.m.addressed[n] != b {
		if f.m.addressed = append(f.m.addressed, b); len(f.m.addressed) >= 1<<(64-offsetBits) {
			Fail(fmt.Errorf("%w: there are no addresses left", ErrLimit))
		}
		b.address = uint64(len(f.m.addressed))<<offsetBits + 1<<(offsetBits-1)
	}
	return b.address + uint64(v.base)
}

// Pointed returns a view of one element at an address from [Frame.Address], or near it,
// and how many bytes into its buffer that is. It fails if the address leads to no buffer.
func (f *Frame) Pointed(address uint64, elem types.Type) (v View, offset int64) {
	n := address>>offsetBits - 1
	if address == 0 {
		Fail(Undefined("it uses a null pointer"))
	} else if n >= uint64(len(f.m.addressed)) {
		Fail(Undefined("it uses the address %#x, where nothing was allocated", address))
	}
	b := f.m.addressed[n]
	offset = int64(address - b.address)
	return View{elem: formatOf(elem), buffer: b, base: offset}, offset
}

// Extent returns how many bytes into its buffer an address is, and the buffer's size. It
// returns false if the address leads to no buffer that is alive.
func (f *Frame) Extent(address uint64) (offset, size int64, ok bool) {
	n := address>>offsetBits - 1
	if n >= uint64(len(f.m.addressed)) {
		return 0, 0, false
	}
	b := f.m.addressed[n]
	return int64(address - b.address), b.size(), b.poisoned >= 0
}

// leaks returns an error for each op that left memory on the heap, but for what kept holds.
func (m *machine) leaks(kept []Value) (errs []error) {
	for _, x := range slices.Concat(kept, m.globals) {
		if v, ok := x.Ref.(*View); ok {
			delete(m.heap, v.buffer)
		} else if n := x.Bits>>offsetBits - 1; n < uint64(len(m.addressed)) {
			delete(m.heap, m.addressed[n])
		}
	}
	counts := make([]int, len(m.program.sites))
	for b := range m.heap {
		counts[b.made/2]++
	}
	for i, n := range counts {
		if n > 0 {
			op := m.program.sites[i]
			errs = append(errs, ir.Errorf(op.Loc(), "'%s' op leaks: %d of its buffers were never freed", op.Name(), n))
		}
	}
	return errs
}
