package dialect

import (
	"reflect"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// An EnumDef declares the names of the values of E, and an attribute that holds one.
type EnumDef[E integer] struct {
	Name    string // with the dialect, as in "toy.mode"
	Summary string
	Cases   map[E]string
	// Separator, such as "," or " | ", makes the cases into flags that combine.
	// A case of several bits is printed in place of its parts.
	Separator string
	// Format is the attribute's syntax after its name. It defaults to "`<` $value `>`".
	Format string
	// Storage, if set, makes the attribute a plain integer of this type. An op's
	// format then spells it as a bare name.
	Storage types.Type

	core lazyDef
}

// An EnumAttr is the attribute of an [EnumDef] that has no Storage. It implements
// [types.Attribute] and [types.DialectNode].
type EnumAttr[E integer] struct{ enumAttr }

type enumAttr = nodedef.EnumAttr

// Value returns the case, or the flags.
func (a EnumAttr[E]) Value() E { return E(nodedef.ValueOf(a.enumAttr)) }

func (d *EnumDef[E]) defName() string { return d.Name }

//go:noinline
func (d *EnumDef[E]) node() *nodedef.Def {
	d.core.once.Do(func() {
		d.core.def = &nodedef.Def{Name: d.Name, Format: d.Format, GoType: reflect.TypeFor[E](), Enum: &nodedef.Enum{
			Cases: reflect.ValueOf(d.Cases), Separator: d.Separator, Storage: d.Storage,
			Wrap: func(a nodedef.EnumAttr) types.Attribute { return EnumAttr[E]{a} },
		}}
	})
	return d.core.def
}

// Kind returns the kind of the enum's attributes.
//
//go:noinline
func (d *EnumDef[E]) Kind() *AttrKind[E] {
	decode := func(a types.Attribute) (E, bool) {
		switch a := a.(type) {
		case EnumAttr[E]:
			return a.Value(), d.node().Holds(a.enumAttr)
		case attrs.IntegerAttr:
			value := E(a.Int64())
			return value, d.node().Stores(a, uint64(value))
		}
		return 0, false
	}
	k := &AttrKind[E]{Summary: "a case of " + d.Name, Decode: decode, Encode: d.Attr}
	if d.Storage == nil {
		k.syntax = strippedSyntax(d)
	} else {
		k.syntax = storedSyntax(d, func(n int64) uint64 { return uint64(E(n)) })
	}
	return k
}

// storedSyntax spells an integer as the name of its case.
//
//go:noinline
func storedSyntax(d nodeDef, narrow func(int64) uint64) opformat.AttrSyntax {
	return opformat.AttrSyntax{
		Peek:  func(p *parser.Parser) bool { return d.node().PeekCase(p) || p.PeekString() },
		Parse: func(p *parser.Parser) types.Attribute { return d.node().Attr(d.node().ParseCase(p, false)) },
		Print: func(p *asmprinter.Printer, a types.Attribute) {
			n, _ := a.(attrs.IntegerAttr)
			p.KeywordOrString(d.node().Text(narrow(n.Int64())))
		},
	}
}

// Named declares an attribute that the op must have.
//
//go:noinline
func (d *EnumDef[E]) Named(name string) Attr { return Attr{name: name, kind: d.Kind()} }

// Optional declares an attribute that the op may lack.
//
//go:noinline
func (d *EnumDef[E]) Optional(name string) Attr {
	return Attr{name: name, kind: d.Kind(), optional: true}
}

// Default declares an attribute that is set to value when the op is made without it.
//
//go:noinline
func (d *EnumDef[E]) Default(name string, value E) Attr { return d.Kind().Default(name, value) }

// Attr returns the attribute that holds value.
//
//go:noinline
func (d *EnumDef[E]) Attr(value E) types.Attribute { return d.node().Attr(uint64(value)) }

// Text returns the name of a case, or of each flag in value.
//
//go:noinline
func (d *EnumDef[E]) Text(value E) string { return d.node().Text(uint64(value)) }

// Lookup is the inverse of [EnumDef.Text].
//
//go:noinline
func (d *EnumDef[E]) Lookup(text string) (value E, ok bool) {
	bits, ok := d.node().Lookup(text)
	return E(bits), ok
}
