package llvm

import (
	"iter"

	"github.com/go-mlir/mlir/types"
)

// Struct returns a literal struct. It panics if that is invalid.
func Struct(fields []types.Type, packed bool) StructType {
	return structType.Must(StructParams{Packed: packed, Fields: types.ListOf(fields...)})
}

// NewStruct is like [Struct], but returns an error.
func NewStruct(fields []types.Type, packed bool) (StructType, error) {
	return structType.New(StructParams{Packed: packed, Fields: types.ListOf(fields...)})
}

// NamedStruct returns a struct with a name, whose fields may hold a [StructRef]
// to it. It panics if that is invalid. Within one module, give a name to one
// struct only: text with two does not parse.
func NamedStruct(name string, fields []types.Type, packed bool) StructType {
	t, err := NewNamedStruct(name, fields, packed)
	if err != nil {
		panic("llvm: " + err.Error())
	}
	return t
}

// NewNamedStruct is like [NamedStruct], but returns an error.
func NewNamedStruct(name string, fields []types.Type, packed bool) (StructType, error) {
	params, err := fold(StructParams{StructNamed, name, packed, types.ListOf(fields...)})
	if err != nil {
		return StructType{}, err
	}
	return structType.New(params)
}

// OpaqueStruct returns a named struct whose fields are not known.
func OpaqueStruct(name string) StructType {
	return structType.Must(StructParams{Kind: StructOpaque, Name: name})
}

// StructRef stands for the [NamedStruct] of that name, anywhere among its fields.
func StructRef(name string) StructType {
	return structType.Must(StructParams{Kind: StructReference, Name: name})
}

// Kind returns the struct's form.
func (t StructType) Kind() StructKind { return t.Params().Kind }

// Name returns the name, or "" for a literal struct.
func (t StructType) Name() string { return t.Params().Name }

// NumFields returns the number of fields.
func (t StructType) NumFields() int { return t.Params().Fields.Len() }

// IsPacked reports whether the fields have no padding between them.
func (t StructType) IsPacked() bool { return t.Params().Packed }

// Field returns the type of the i'th field, with references to t resolved.
func (t StructType) Field(i int) types.Type {
	field := t.Params().Fields.At(i)
	if t.Kind() != StructNamed {
		return field
	}
	return t.resolveIn(field)
}

// Fields ranges over what [StructType.Field] returns.
func (t StructType) Fields() iter.Seq[types.Type] {
	return func(yield func(types.Type) bool) {
		for i := range t.NumFields() {
			if !yield(t.Field(i)) {
				return
			}
		}
	}
}

func (t StructType) resolveIn(field types.Type) types.Type {
	// A struct is valid wherever a reference is, so this cannot fail.
	resolved, _ := types.Replace(field, func(n types.Node) types.Node {
		switch inner, ok := n.(StructType); {
		case ok && inner.Kind() == StructReference && inner.Name() == t.Name():
			return t
		case ok && inner.Kind() == StructNamed:
			params := inner.Params()
			fields := params.Fields.Slice()
			for i := range fields {
				fields[i] = t.resolveIn(fields[i])
			}
			params.Fields = types.ListOf(fields...)
			params, _ = fold(params)
			return structType.Must(params)
		}
		return nil
	})
	return resolved
}
