package bytecode

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A Translation stands in for a dialect that exists only in files, such as a
// frozen copy of one that changes. [Read] uses those that the context's dialects
// bind with dialect.Extension, and [Write] the one in its options.
type Translation struct {
	_ [0]func()
	// Dialect is the name in the file, and Encoding the form of its types and
	// attributes. The writer hands it those whose FullName has that prefix.
	Dialect  string
	Encoding DialectEncoding
	// Properties returns the sorted names of the attributes that a stored op must
	// have, or an error if there is no such op. Op names here lack the dialect's.
	Properties func(name string) ([]string, error)

	// ReadOp names the op that a stored one stands for, and adjusts its attributes.
	ReadOp func(name string, s *ir.OperationState, parent *ir.Operation) error
	// Finish, if set, is called once the IR is read and before it is verified.
	Finish func(root *ir.Operation)

	// WriteOp returns the name and all the attributes to store for op. With no
	// name, op is stored as it is.
	WriteOp func(op *ir.Operation) (name string, named []attrs.Named, err error)
	// TypeOf returns the type to store for v.
	TypeOf func(v *ir.Value) types.Type
	// NoRanges stores a range in a file as its start, for readers that know no ranges.
	NoRanges bool
}

func translationOf(c *ir.Context, name string) *Translation {
	if c.Dialect(name) != nil {
		return nil
	}
	for d := range c.Dialects() {
		if t := ir.DialectExtension[*Translation](d); t != nil && t.Dialect == name {
			return t
		}
	}
	return nil
}

func (t *Translation) fields(name string) ([]field, error) {
	names, err := t.Properties(name)
	fields := make([]field, len(names))
	for i, name := range names {
		fields[i].name = name
	}
	return fields, err
}

func (w *writer) storedType(v *ir.Value) types.Type {
	if t := w.options.Translation; t != nil {
		return t.TypeOf(v)
	}
	return v.Type()
}

// translatedHead is like head, and reports whether the translation took op.
func (w *writer) translatedHead(e *Encoder, op *ir.Operation) (at int, ok bool) {
	t := w.options.Translation
	if t == nil {
		return 0, false
	}
	name, named, err := t.WriteOp(op)
	if err != nil {
		panic(bailout{err})
	}
	if name == "" {
		return 0, false
	}
	k := w.kinds[t.Dialect+"."+name]
	if k == nil {
		k = &writtenKind{index: len(w.kindList), dialect: w.dialect(t.Dialect), name: name, registered: true}
		if k.fields, err = t.fields(name); err != nil {
			panic(bailout{err})
		}
		w.kinds[t.Dialect+"."+name], w.kindList = k, append(w.kindList, k)
	}
	properties := -1
	if w.version >= withProperties && len(k.fields) > 0 {
		body := w.encoder()
		for _, f := range k.fields {
			i := slices.IndexFunc(named, func(a attrs.Named) bool { return a.Name == f.name })
			if i < 0 {
				panic(bailout{op.Errorf("cannot be written without a valid '%s'", f.name)})
			}
			body.Attribute(named[i].Value)
			named = slices.Delete(named, i, i+1)
		}
		properties = indexIn(&w.properties, string(body.buf))
	}
	at = w.opStart(e, k, op)
	if len(named) > 0 {
		e.buf[at] |= hasAttrs
		e.Attribute(attrs.Dictionary(named...))
	}
	if properties >= 0 {
		e.buf[at] |= hasProperties
		e.Len(properties)
	}
	return at, true
}
