package interp

import "unsafe"

// A Number is a Go type that a buffer can hold without conversion.
type Number interface {
	~bool | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~complex64 | ~complex128
}

// slotAt needs no bounds check, as Compiler.emit has made it.
func slotAt(slots []Value, s Slot) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(slots)), uintptr(s)*unsafe.Sizeof(Value{})))
}

func bytesAt(first unsafe.Pointer, n int) []byte { return unsafe.Slice((*byte)(first), n) }

func bytesOf[T Number](s []T) []byte {
	return bytesAt(unsafe.Pointer(unsafe.SliceData(s)), len(s)*int(unsafe.Sizeof(s[0])))
}

// bytesOfText returns the bytes of s, which must not be changed.
func bytesOfText(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// alignedBytes returns n zeros at an address that suits any number.
func alignedBytes(n int64) []byte { return bytesOf(make([]uint64, (n+7)/8))[:n] }

// aligned returns data, or a copy if its address does not suit elements of that size.
func aligned(data []byte, size int64) []byte {
	if uintptr(unsafe.Pointer(unsafe.SliceData(data)))%uintptr(min(size, 8)) == 0 {
		return data
	}
	return append(alignedBytes(int64(len(data)))[:0], data...)
}

// Data returns v's elements in row-major order, as a slice that shares their memory.
// It returns false unless v is packed, has no poison, and has elements of T's size. It
// does not look at their type, so []uint32 gives the bits of f32.
func Data[T Number](v *View) ([]T, bool) {
	var zero T
	bytes, ok := v.bytes()
	first := unsafe.Pointer(unsafe.SliceData(bytes))
	if !ok || v.elem.size != int64(unsafe.Sizeof(zero)) || len(bytes) > 0 && uintptr(first)%unsafe.Alignof(zero) != 0 {
		return nil, false
	}
	if len(bytes) == 0 {
		return nil, true
	}
	return unsafe.Slice((*T)(first), len(bytes)/int(unsafe.Sizeof(zero))), true
}
