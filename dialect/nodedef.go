package dialect

import (
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A nodeDef defines a type or an attribute.
type nodeDef interface {
	Def
	check() error
	goType() reflect.Type
	table(*index) map[string]nodeDef // nil if it has no syntax of its own
	startsBody(*parser.Parser) bool
	parseBody(p *parser.Parser, self types.Type) types.Node
	asParam() paramCodec
}

// A TypeDef declares the type T, whose parameters are the fields of the struct P.
//
// A format names a field in any case, so $elem and $elem_type serve for Elem and
// ElemType. A field may be a type, an attribute, a string, a bool, an integer, an
// enum, an affine.Map, a [types.FloatBits], or a [types.List] of any of these. The
// tag `mlir:"optional"` lets it be left out when it is zero, and `mlir:"name=x"`
// renames it. A field "_ struct{}" is no parameter: it forbids unkeyed literals,
// so that P can grow.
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

	core nodeCore[P]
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

	core nodeCore[P]
}

// nodeCore is what a compiled TypeDef and AttrDef share.
type nodeCore[P comparable] struct {
	once   sync.Once
	err    error
	family types.Family[P]
	syntax paramFormat
	verify func(P) error
	parse  func(*parser.Parser) P
	wrap   func(P) types.Node
}

func (c *nodeCore[P]) compile(text string, uses []Def) {
	if handwritten := c.parse != nil; handwritten != (c.family.PrintBody != nil) || handwritten && text != "" {
		c.err = errors.New("it needs either a Format, or both Parse and Print")
	} else if handwritten {
		c.syntax.fields, c.err = fieldsOf(reflect.TypeFor[P]())
	} else {
		c.syntax, c.err = compileParams(reflect.TypeFor[P](), text, uses)
		c.family.PrintBody = func(p *types.Printer, params P) { c.syntax.print(p, reflect.ValueOf(params)) }
	}
	if c.err != nil {
		c.err = fmt.Errorf("bad declaration of '%s': %w", c.family.Name, c.err)
	}
	c.family.Nested = func(params P) []types.Node { return nestedIn(nil, reflect.ValueOf(params)) }
	c.family.WithNested = func(params P, nodes []types.Node) (types.Node, error) {
		if _, err := replaceIn(reflect.ValueOf(&params).Elem(), nodes); err != nil {
			return nil, err
		}
		return c.make(params)
	}
}

func (c *nodeCore[P]) make(params P) (types.Node, error) {
	if c.err != nil {
		return nil, c.err
	}
	for _, f := range c.syntax.fields {
		if v := reflect.ValueOf(params).Field(f.index); !f.optional && isMissing(v) {
			return nil, fmt.Errorf("%s needs its parameter '%s'", c.family.Name, f.name)
		}
	}
	if c.verify != nil {
		if err := c.verify(params); err != nil {
			return nil, err
		}
	}
	return c.wrap(params), nil
}

func (c *nodeCore[P]) parseBody(p *parser.Parser, self types.Type) types.Node {
	pos := p.Pos()
	p.Check(pos, c.err)
	var params P
	p.Nested(func() {
		if c.parse != nil {
			params = c.parse(p)
		} else {
			c.syntax.parse(p, reflect.ValueOf(&params).Elem())
		}
	})
	if self == nil {
		self = types.None
	}
	for _, f := range c.syntax.fields {
		if f.self {
			setNode(p, pos, reflect.ValueOf(&params).Elem().Field(f.index), self)
		}
	}
	node, err := c.make(params)
	p.Check(pos, err)
	return node
}

func (c *nodeCore[P]) startsBody(p *parser.Parser) bool {
	if c.parse != nil {
		return p.Peek("<")
	}
	return c.syntax.starts(p)
}

func (d *TypeDef[T, P]) compiled() *nodeCore[P] {
	c := &d.core
	c.once.Do(func() {
		c.family.Name, c.family.Alias, c.family.PrintBody, c.verify, c.parse = d.Name, d.Alias, d.Print, d.Verify, d.Parse
		c.wrap = func(params P) types.Node { return T{c.family.Type(params)} }
		c.compile(d.Format, d.Uses)
	})
	return c
}

func (d *AttrDef[A, P]) compiled() *nodeCore[P] {
	c := &d.core
	c.once.Do(func() {
		c.family.Name, c.family.Alias, c.family.PrintBody, c.verify, c.parse = d.Name, d.Alias, d.Print, d.Verify, d.Parse
		c.wrap = func(params P) types.Node { return A{c.family.Attribute(params)} }
		c.compile(d.Format, d.Uses)
	})
	return c
}

func as[N types.Node](node types.Node, err error) (N, error) {
	n, _ := node.(N)
	return n, err
}

func must[N types.Node](n N, err error) N {
	if err != nil {
		panic("dialect: " + err.Error())
	}
	return n
}

// New returns the type with these parameters, if they are valid.
func (d *TypeDef[T, P]) New(params P) (T, error) { return as[T](d.compiled().make(params)) }

// Must is like [TypeDef.New], but panics on an error.
func (d *TypeDef[T, P]) Must(params P) T { return must(d.New(params)) }

// New returns the attribute with these parameters, if they are valid.
func (d *AttrDef[A, P]) New(params P) (A, error) { return as[A](d.compiled().make(params)) }

// Must is like [AttrDef.New], but panics on an error.
func (d *AttrDef[A, P]) Must(params P) A { return must(d.New(params)) }

// Kind returns the kind of these attributes. An op's format spells one without
// its "#dialect.name", unless asked for it qualified.
func (d *AttrDef[A, P]) Kind() *AttrKind[A] {
	k := AttrIs[A]("a #" + d.Name)
	k.syntax = strippedSyntax(d)
	return k
}

// Named declares an attribute that the op must have.
func (d *AttrDef[A, P]) Named(name string) Attr { return d.Kind().Named(name) }

// Optional declares an attribute that the op may lack.
func (d *AttrDef[A, P]) Optional(name string) Attr { return d.Kind().Optional(name) }

func (d *TypeDef[T, P]) defName() string                   { return d.Name }
func (d *TypeDef[T, P]) check() error                      { return d.compiled().err }
func (d *TypeDef[T, P]) goType() reflect.Type              { return reflect.TypeFor[T]() }
func (d *TypeDef[T, P]) table(x *index) map[string]nodeDef { return x.types }
func (d *TypeDef[T, P]) startsBody(p *parser.Parser) bool  { return d.compiled().startsBody(p) }
func (d *TypeDef[T, P]) asParam() paramCodec               { return strippedCodec(d) }

func (d *TypeDef[T, P]) parseBody(p *parser.Parser, _ types.Type) types.Node {
	return d.compiled().parseBody(p, nil)
}

func (d *AttrDef[A, P]) defName() string                   { return d.Name }
func (d *AttrDef[A, P]) check() error                      { return d.compiled().err }
func (d *AttrDef[A, P]) goType() reflect.Type              { return reflect.TypeFor[A]() }
func (d *AttrDef[A, P]) table(x *index) map[string]nodeDef { return x.attrs }
func (d *AttrDef[A, P]) startsBody(p *parser.Parser) bool  { return d.compiled().startsBody(p) }
func (d *AttrDef[A, P]) asParam() paramCodec               { return strippedCodec(d) }

func (d *AttrDef[A, P]) parseBody(p *parser.Parser, self types.Type) types.Node {
	return d.compiled().parseBody(p, self)
}

func isTypeDef(def nodeDef) bool { return def.goType().Implements(reflect.TypeFor[types.Type]()) }

func peekStripped(p *parser.Parser, def nodeDef) bool {
	return p.PeekDialectType() && isTypeDef(def) || p.PeekDialectAttribute() && !isTypeDef(def) || def.startsBody(p)
}

// parseStripped reads def's type or attribute, with or without its name.
func parseStripped(p *parser.Parser, def nodeDef) (node types.Node) {
	pos := p.Pos()
	switch {
	case p.PeekDialectType() && isTypeDef(def):
		node = p.Type()
	case p.PeekDialectAttribute() && !isTypeDef(def):
		node = p.Attribute()
	default:
		return def.parseBody(p, nil)
	}
	if named, ok := node.(types.DialectNode); !ok || named.FullName() != def.defName() {
		p.ErrorAt(pos, "expected a %s, found %v", def.defName(), node)
	}
	return node
}

func strippedSyntax(def nodeDef) attrSyntax {
	return attrSyntax{
		bare:  true,
		peek:  func(p *parser.Parser) bool { return peekStripped(p, def) },
		parse: func(p *parser.Parser) types.Attribute { return parseStripped(p, def).(types.Attribute) },
		print: func(p *asmprinter.Printer, a types.Attribute) { p.Stripped(a) },
	}
}

func strippedCodec(def nodeDef) paramCodec {
	return paramCodec{
		peek:  func(p *parser.Parser) bool { return peekStripped(p, def) },
		parse: func(p *parser.Parser, v reflect.Value) { setNode(p, p.Pos(), v, parseStripped(p, def)) },
		print: func(p *types.Printer, v reflect.Value) { p.Stripped(v.Interface().(types.Node)) },
	}
}

// Synonym declares a second spelling of def's attributes, under another name and
// with a syntax of its own. It is read, and never printed.
func Synonym[A interface {
	~struct{ attrs.Interned[P] }
	types.Attribute
}, P comparable](name string, def *AttrDef[A, P], parse func(*parser.Parser) P) Def {
	return &synonym{def, name, func(p *parser.Parser) types.Node {
		pos := p.Pos()
		a, err := def.New(parse(p))
		p.Check(pos, err)
		return a
	}}
}

type synonym struct {
	nodeDef
	Name  string // gomlir-gen reads it
	parse func(*parser.Parser) types.Node
}

func (s *synonym) defName() string { return s.Name }

func (s *synonym) parseBody(p *parser.Parser, _ types.Type) (node types.Node) {
	p.Nested(func() { node = s.parse(p) })
	return node
}
