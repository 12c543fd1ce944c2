// Package handle converts between a pointer and the one-field structs that
// embed it, which Go's generics cannot express for a mixed set of the two.
package handle

import "unsafe"

// Of returns p as an H, which must be *T or a struct whose only field is a *T.
func Of[H, T any](p *T) H { return *(*H)(unsafe.Pointer(&p)) }

// Rebind returns the interface value sample with its pointer replaced by p.
// The dynamic type of sample must be a struct whose only field is a *T.
func Rebind[I, T any](sample I, p *T) I {
	(*[2]unsafe.Pointer)(unsafe.Pointer(&sample))[1] = unsafe.Pointer(p)
	return sample
}

// Address returns where p points. Go does not move what is on the heap.
func Address[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

// Retype returns v with the dynamic type of sample. Both must be structs that come
// down to one pointer of the same type.
func Retype[I, V any](sample I, v V) I { return Rebind(sample, *(**byte)(unsafe.Pointer(&v))) }

// Same reports whether two interface values are the very same, which is quicker to
// tell than ==. Values that are not may still be equal.
func Same[I any](a, b I) bool {
	x, y := (*[2]unsafe.Pointer)(unsafe.Pointer(&a)), (*[2]unsafe.Pointer)(unsafe.Pointer(&b))
	return x[1] == y[1] && x[0] == y[0]
}

// String returns data as a string without a copy. Nothing may write to data afterwards.
func String(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
