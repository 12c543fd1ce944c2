package dialect

import (
	"reflect"
	"sync"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// Every generic function here is compiled again for each definition, and by each
// package that names its Go type. So they are few, and call package nodedef.

// A nodeDef defines a type, an attribute, an enum or the syntax of a parameter.
type nodeDef interface{ node() *nodedef.Def }

// A lazyDef is the core of a definition, made on first use.
type lazyDef struct {
	once sync.Once
	def  *nodedef.Def
}

// A TypeDef declares the type T, whose parameters are the fields of the struct P.
//
// A format names a field in any case, so $elem and $elem_type serve for Elem and
// ElemType. A field may be a type, an attribute, a string, a bool, an integer, an
// enum, an affine.Map, a [types.FloatBits], or a [types.List] of any of these. A
// field "_ struct{}" is no parameter: it forbids unkeyed literals, so that P can grow.
//
// A field's tag, such as `mlir:"optional,name=id"`, has these options:
//
//	optional     it may be left out when it is zero
//	name=x       formats call it x
//	of=toy.x     it is written without the name "toy.x"; unlike Uses, this may form a cycle
//	syntax=x     it is written as the enum or [ParamSyntax] named x in Uses says
//	bare, braces in struct(…), the list has no brackets, or {} in place of []
type TypeDef[T interface {
	~struct{ types.Interned[P] }
	types.Type
}, P comparable] struct {
	Name    string // with the dialect, as in "toy.queue"
	Summary string
	// Format is the syntax after the name. It defaults to "`<` params `>`", or to
	// nothing if P has no fields.
	Format string
	// Uses lists the enums among the fields, and the types and attributes that
	// are printed without their "!dialect.name".
	Uses []Def
	// Verify, if set, checks the parameters.
	Verify func(P) error
	// Parse and Print together take the place of Format.
	Parse func(*parser.Parser) P
	Print func(*types.Printer, P)
	// Alias, if set, gives the name by which the type is printed, or "".
	Alias func(P) string

	core lazyDef
}

// An AttrDef declares the attribute A as a [TypeDef] does a type. The field with
// the tag `mlir:"self"` holds the type that follows the attribute; A should have
// a method Type that returns it.
type AttrDef[A interface {
	~struct{ attrs.Interned[P] }
	types.Attribute
}, P comparable] struct {
	Name    string
	Summary string
	Format  string
	Uses    []Def
	Verify  func(P) error
	Parse   func(*parser.Parser) P
	Print   func(*types.Printer, P)
	Alias   func(P) string

	core lazyDef
}

// of returns the core of def, a *TypeDef or an *AttrDef whose nodes are like sample.
// Reflection reads the fields that they share, as typed code would be linked for each.
//
//go:noinline
func (l *lazyDef) of(def nodeDef, sample types.Node) *nodedef.Def {
	l.once.Do(func() {
		field := reflect.ValueOf(def).Elem().FieldByName
		verify, parse, write, alias := field("Verify"), field("Parse"), field("Print"), field("Alias")
		core := &nodedef.Def{
			Name: field("Name").String(), Format: field("Format").String(),
			GoType: reflect.TypeOf(sample), Sample: sample, Params: verify.Type().In(0),
		}
		core.Uses = func() (list []*nodedef.Def) {
			for _, def := range field("Uses").Interface().([]Def) {
				if def, ok := def.(nodeDef); ok {
					list = append(list, def.node())
				}
			}
			return list
		}
		if !verify.IsNil() {
			core.Verify = func(params nodedef.Params) error {
				err, _ := verify.Call([]reflect.Value{reflect.ValueOf(params)})[0].Interface().(error)
				return err
			}
		}
		if !parse.IsNil() {
			core.Parse = func(p *parser.Parser) nodedef.Params {
				return parse.Call([]reflect.Value{reflect.ValueOf(p)})[0].Interface()
			}
		}
		if !write.IsNil() {
			core.Print = func(p *types.Printer, params nodedef.Params) {
				write.Call([]reflect.Value{reflect.ValueOf(p), reflect.ValueOf(params)})
			}
		}
		if !alias.IsNil() {
			core.Alias = func(params nodedef.Params) string {
				return alias.Call([]reflect.Value{reflect.ValueOf(params)})[0].String()
			}
		}
		l.def = core
	})
	return l.def
}

func (d *TypeDef[T, P]) node() *nodedef.Def { return d.core.of(d, T{}) }
func (d *AttrDef[A, P]) node() *nodedef.Def { return d.core.of(d, A{}) }

func (d *TypeDef[T, P]) defName() string { return d.Name }
func (d *AttrDef[A, P]) defName() string { return d.Name }

// New returns the type with these parameters, if they are valid.
//
//go:noinline
func (d *TypeDef[T, P]) New(params P) (T, error) {
	node, err := d.node().Make(params)
	t, _ := node.(T)
	return t, err
}

// Must is like [TypeDef.New], but panics on an error.
//
//go:noinline
func (d *TypeDef[T, P]) Must(params P) T { return d.node().Must(params).(T) }

// New returns the attribute with these parameters, if they are valid.
//
//go:noinline
func (d *AttrDef[A, P]) New(params P) (A, error) {
	node, err := d.node().Make(params)
	a, _ := node.(A)
	return a, err
}

// Must is like [AttrDef.New], but panics on an error.
//
//go:noinline
func (d *AttrDef[A, P]) Must(params P) A { return d.node().Must(params).(A) }

// Kind returns the kind of these attributes. An op's format spells one without
// its "#dialect.name", unless asked for it qualified.
//
//go:noinline
func (d *AttrDef[A, P]) Kind() *AttrKind[A] {
	name := d.Name
	return &AttrKind[A]{
		Summary: "a #" + name,
		Decode: func(a types.Attribute) (A, bool) {
			value, ok := a.(A)
			return value, ok && isNamed(a, name)
		},
		Encode: func(a A) types.Attribute { return unlessZero(a) },
		syntax: strippedSyntax(d),
	}
}

//go:noinline
func isNamed(a types.Attribute, name string) bool {
	return a.(interface{ FullName() string }).FullName() == name
}

// Named declares an attribute that the op must have.
//
//go:noinline
func (d *AttrDef[A, P]) Named(name string) Attr { return Attr{name: name, kind: d.Kind()} }

// Optional declares an attribute that the op may lack.
//
//go:noinline
func (d *AttrDef[A, P]) Optional(name string) Attr {
	return Attr{name: name, kind: d.Kind(), optional: true}
}

//go:noinline
func strippedSyntax(def nodeDef) opformat.AttrSyntax {
	return opformat.AttrSyntax{
		Bare:  true,
		Peek:  func(p *parser.Parser) bool { return def.node().PeekStripped(p) },
		Parse: func(p *parser.Parser) types.Attribute { return def.node().ParseStripped(p).(types.Attribute) },
		Print: func(p *asmprinter.Printer, a types.Attribute) { p.Stripped(a) },
	}
}

// Synonym declares a second spelling of def's attributes, under another name and
// with a syntax of its own. It is read, and never printed.
func Synonym[A interface {
	~struct{ attrs.Interned[P] }
	types.Attribute
}, P comparable](name string, def *AttrDef[A, P], parse func(*parser.Parser) P) Def {
	return &plainDef{name, &nodedef.Def{
		Name: name, GoType: reflect.TypeFor[A](), SynonymOf: def.node(),
		Parse: func(p *parser.Parser) nodedef.Params { return parse(p) },
	}}
}

// ParamSyntax declares how the parameters of type T are written, in the types and
// attributes that list it in Uses. If it has a name, it is only for the fields
// with the tag `mlir:"syntax=name"`.
func ParamSyntax[T comparable](name string, parse func(*parser.Parser) T, write func(*types.Printer, T)) Def {
	return &plainDef{name, &nodedef.Def{Name: name, GoType: reflect.TypeFor[T](), Codec: &nodedef.Codec{
		Parse: func(p *parser.Parser) reflect.Value { return reflect.ValueOf(new(parse(p))).Elem() },
		Print: func(p *types.Printer, v reflect.Value) { write(p, v.Interface().(T)) },
	}}}
}

type plainDef struct {
	Name string // gomlir-gen reads it
	core *nodedef.Def
}

func (d *plainDef) defName() string    { return d.Name }
func (d *plainDef) node() *nodedef.Def { return d.core }
