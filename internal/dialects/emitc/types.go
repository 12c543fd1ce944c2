package emitc

import "github.com/go-mlir/mlir/types"

// PtrDiffT returns !emitc.ptrdiff_t.
func PtrDiffT() PtrDiffTType { return ptrDiffT.Must(struct{}{}) }

// SignedSizeT returns !emitc.ssize_t.
func SignedSizeT() SignedSizeTType { return signedSizeT.Must(struct{}{}) }

// SizeT returns !emitc.size_t.
func SizeT() SizeTType { return sizeT.Must(struct{}{}) }

// Array returns an array type. It panics if that is invalid.
func Array(shape []int64, elem types.Type) ArrayType {
	return array.Must(ArrayParams{types.ListOf(shape...), elem})
}

// NewArray is like [Array], but returns an error.
func NewArray(shape []int64, elem types.Type) (ArrayType, error) {
	return array.New(ArrayParams{types.ListOf(shape...), elem})
}

// Shape returns the sizes in a new slice.
func (t ArrayType) Shape() []int64 { return t.Params().Shape.Slice() }

// Elem returns the type of the elements.
func (t ArrayType) Elem() types.Type { return t.Params().Elem }

// LValue returns the type of a place that holds an elem. It panics if that is invalid.
func LValue(elem types.Type) LValueType {
	return lvalue.Must(LValueParams{elem})
}

// NewLValue is like [LValue], but returns an error.
func NewLValue(elem types.Type) (LValueType, error) {
	return lvalue.New(LValueParams{elem})
}

// Elem returns the type that the place holds.
func (t LValueType) Elem() types.Type { return t.Params().Elem }

// Opaque returns the type that C spells as text. It panics if that is invalid.
func Opaque(text string) OpaqueType {
	return opaque.Must(OpaqueParams{text})
}

// NewOpaque is like [Opaque], but returns an error.
func NewOpaque(text string) (OpaqueType, error) {
	return opaque.New(OpaqueParams{text})
}

// Text returns the type's spelling in C.
func (t OpaqueType) Text() string { return t.Params().Text }

// Pointer returns the type of a pointer to elem. It panics if that is invalid.
func Pointer(elem types.Type) PointerType {
	return pointer.Must(PointerParams{elem})
}

// NewPointer is like [Pointer], but returns an error.
func NewPointer(elem types.Type) (PointerType, error) {
	return pointer.New(PointerParams{elem})
}

// Elem returns the type that is pointed to.
func (t PointerType) Elem() types.Type { return t.Params().Elem }
