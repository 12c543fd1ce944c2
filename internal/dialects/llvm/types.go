package llvm

import (
	"iter"

	"github.com/go-mlir/mlir/types"
)

// Void returns !llvm.void.
func Void() VoidType { return voidType.Must(struct{}{}) }

// Token returns !llvm.token.
func Token() TokenType { return tokenType.Must(struct{}{}) }

// Label returns !llvm.label.
func Label() LabelType { return labelType.Must(struct{}{}) }

// Metadata returns !llvm.metadata.
func Metadata() MetadataType { return metadataType.Must(struct{}{}) }

// PPCFP128 returns !llvm.ppc_fp128.
func PPCFP128() PPCFP128Type { return ppcFP128Type.Must(struct{}{}) }

// X86AMX returns !llvm.x86_amx.
func X86AMX() X86AMXType { return x86AMXType.Must(struct{}{}) }

// IsVectorElement lets vectors hold the type.
func (PPCFP128Type) IsVectorElement() {}

// IsVectorElement lets vectors hold the type.
func (PointerType) IsVectorElement() {}

// Pointer returns the type of pointers into an address space, 0 by default.
func Pointer(addressSpace uint32) PointerType {
	return pointerType.Must(PointerParams{addressSpace})
}

// AddressSpace returns the address space.
func (t PointerType) AddressSpace() uint32 { return t.Params().AddressSpace }

// Array returns the type of n elements. It panics if that is invalid.
func Array(n uint64, elem types.Type) ArrayType {
	return arrayType.Must(ArrayParams{n, elem})
}

// NewArray is like [Array], but returns an error.
func NewArray(n uint64, elem types.Type) (ArrayType, error) {
	return arrayType.New(ArrayParams{n, elem})
}

// Len returns the number of elements.
func (t ArrayType) Len() uint64 { return t.Params().Len }

// Elem returns the type of the elements.
func (t ArrayType) Elem() types.Type { return t.Params().Elem }

// Function returns a signature. It panics if that is invalid.
func Function(result types.Type, inputs []types.Type, variadic bool) FunctionType {
	return functionType.Must(FunctionParams{result, types.ListOf(inputs...), variadic})
}

// NewFunction is like [Function], but returns an error.
func NewFunction(result types.Type, inputs []types.Type, variadic bool) (FunctionType, error) {
	return functionType.New(FunctionParams{result, types.ListOf(inputs...), variadic})
}

// Result returns the result's type, which may be void.
func (t FunctionType) Result() types.Type { return t.Params().Result }

// NumInputs returns the number of fixed inputs.
func (t FunctionType) NumInputs() int { return t.Params().Inputs.Len() }

// Inputs returns the fixed inputs.
func (t FunctionType) Inputs() iter.Seq[types.Type] { return t.Params().Inputs.Values() }

// Input returns the i'th input.
func (t FunctionType) Input(i int) types.Type { return t.Params().Inputs.At(i) }

// IsVariadic reports whether more arguments may follow the inputs.
func (t FunctionType) IsVariadic() bool { return t.Params().Variadic }

// Target returns a target extension type. It panics if that is invalid.
func Target(name string, typeParams []types.Type, intParams []uint32) TargetType {
	return targetType.Must(TargetParams{name, types.ListOf(typeParams...), types.ListOf(intParams...)})
}

// NewTarget is like [Target], but returns an error.
func NewTarget(name string, typeParams []types.Type, intParams []uint32) (TargetType, error) {
	return targetType.New(TargetParams{name, types.ListOf(typeParams...), types.ListOf(intParams...)})
}

// Name returns the name by which the target knows the type.
func (t TargetType) Name() string { return t.Params().Name }
