// Package nodedef is what stands behind the definitions of types, attributes and
// enums in package dialect. It has no type parameters, so it is compiled once, and
// not for each definition: a node's parameters are a struct that reflection reads.
package nodedef

import (
	"errors"
	"fmt"
	"github.com/go-mlir/mlir/internal/handle"
	"reflect"
	"sync"

	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// Params is a value of a definition's struct of parameters.
type Params = any

// A Def defines a type, an attribute, an enum, or the syntax of a parameter.
type Def struct {
	Name, Format   string
	GoType, Params reflect.Type
	Uses           func() []*Def
	Verify         func(Params) error
	Parse          func(*parser.Parser) Params
	Print          func(*types.Printer, Params)
	Alias          func(Params) string
	Sample         types.Node // the zero value of GoType

	Enum      *Enum  // set for an enum, which needs no Params or functions
	Codec     *Codec // set for the syntax of a parameter, which needs nothing else but GoType
	SynonymOf *Def   // set for a second spelling, which needs only Parse

	once   sync.Once
	err    error
	intern func(Params) types.Node // hides the generic family, which each importer would compile anew
	syntax paramFormat
}

// Bridge is set by package dialect. It lets package load, which asserts its methods,
// make declarations whose Go types are known only at run time.
var Bridge any

// ParamCodec returns the syntax that d's nodes, or an enum's values, have as a parameter.
func (d *Def) ParamCodec() Codec {
	c := d.asParam()
	return Codec{Peek: c.peek, Print: c.print, Parse: func(p *parser.Parser) reflect.Value {
		v := reflect.New(d.GoType).Elem()
		c.parse(p, v)
		return v
	}}
}

// A Codec is the handwritten syntax of a parameter.
type Codec struct {
	Peek  func(*parser.Parser) bool // may be nil
	Parse func(*parser.Parser) reflect.Value
	Print func(*types.Printer, reflect.Value)
}

// Check compiles the definition, and returns its mistakes.
func (d *Def) Check() error {
	d.once.Do(func() {
		if err := d.compile(); err != nil {
			d.err = fmt.Errorf("bad declaration of '%s': %w", d.Name, err)
		}
	})
	return d.err
}

func (d *Def) compile() (err error) {
	switch {
	case d.Enum != nil:
		return d.compileEnum()
	case d.Codec != nil:
		return nil
	case d.SynonymOf != nil:
		return d.SynonymOf.Check()
	case (d.Parse != nil) != (d.Print != nil) || d.Parse != nil && d.Format != "":
		return errors.New("it needs either a Format, or both Parse and Print")
	}
	family := &types.Family[Params]{Name: d.Name, Alias: d.Alias, PrintBody: d.Print}
	d.intern = func(params Params) types.Node { return handle.Retype(d.Sample, family.Type(params)) }
	family.Nested = func(params Params) []types.Node { return nestedIn(nil, reflect.ValueOf(params)) }
	family.WithNested = func(params Params, nodes []types.Node) (types.Node, error) {
		v := d.editable(params)
		if _, err := replaceIn(v, nodes); err != nil {
			return nil, err
		}
		return d.Make(v.Interface())
	}
	if d.syntax.fields, err = fieldsOf(d.Params); err != nil || d.Parse != nil {
		return err
	}
	family.PrintBody = func(p *types.Printer, params Params) { d.syntax.print(p, reflect.ValueOf(params)) }
	d.syntax, err = compileParams(d.syntax.fields, d.Format, d.Uses())
	return err
}

func (d *Def) editable(params Params) reflect.Value {
	v := reflect.New(d.Params).Elem()
	v.Set(reflect.ValueOf(params))
	return v
}

// Make returns the node with these parameters, if they are valid.
func (d *Def) Make(params Params) (types.Node, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	v := reflect.ValueOf(params)
	for i := range d.syntax.fields {
		if f := &d.syntax.fields[i]; !f.optional && isMissing(v.Field(f.index)) {
			return nil, fmt.Errorf("%s needs its parameter '%s'", d.Name, f.name)
		}
	}
	if d.Verify != nil {
		if err := d.Verify(params); err != nil {
			return nil, err
		}
	}
	return d.intern(params), nil
}

// Must is like [Def.Make], but panics on an error.
func (d *Def) Must(params Params) types.Node {
	node, err := d.Make(params)
	if err != nil {
		panic("dialect: " + err.Error())
	}
	return node
}

// ParseBody reads what follows the name. Self is the type after an attribute, or nil.
func (d *Def) ParseBody(p *parser.Parser, self types.Type) types.Node {
	pos := p.Pos()
	if p.Check(pos, d.Check()); d.Enum != nil {
		return d.parseEnumBody(p)
	}
	owner := d
	if d.SynonymOf != nil {
		owner = d.SynonymOf
	}
	var v reflect.Value
	p.Nested(func() {
		if d.Parse != nil {
			v = owner.editable(d.Parse(p))
		} else {
			v = reflect.New(d.Params).Elem()
			d.syntax.parse(p, v)
		}
	})
	if self == nil {
		self = types.None
	}
	for i := range d.syntax.fields {
		if f := &d.syntax.fields[i]; f.self {
			setNode(p, pos, v.Field(f.index), self)
		}
	}
	node, err := owner.Make(v.Interface())
	p.Check(pos, err)
	return node
}

// IsType reports whether d defines a type.
func (d *Def) IsType() bool { return d.GoType.Implements(reflect.TypeFor[types.Type]()) }

// Defines reports whether node is one of d's. Its Go type does not tell, as definitions may share one.
func (d *Def) Defines(node types.Node) bool { return hasName(node, d.Name) }

func hasName(node types.Node, name string) bool {
	named, ok := node.(interface{ FullName() string })
	return ok && named.FullName() == name
}

func (d *Def) peekName(p *parser.Parser) bool {
	return p.PeekDialectType() && d.IsType() || p.PeekDialectAttribute() && !d.IsType()
}

// PeekStripped reports whether one of d's nodes is next, with or without its name.
func (d *Def) PeekStripped(p *parser.Parser) bool {
	if d.Parse != nil {
		return d.peekName(p) || p.Peek("<")
	}
	return d.peekName(p) || d.Check() == nil && d.syntax.starts(p)
}

// parseAny reads one of d's nodes without its name, or any node with one.
func (d *Def) parseAny(p *parser.Parser) types.Node {
	switch {
	case !d.peekName(p):
		return d.ParseBody(p, nil)
	case d.IsType():
		return p.Type()
	}
	return p.Attribute()
}

// ParseStripped reads one of d's nodes, with or without its name.
func (d *Def) ParseStripped(p *parser.Parser) types.Node {
	pos, node := p.Pos(), d.parseAny(p)
	if !d.Defines(node) {
		p.ErrorAt(pos, "expected a %s, found %v", d.Name, node)
	}
	return node
}

// printStripped leaves out node's name only if it is the one that a reader assumes.
func printStripped(p *types.Printer, name string, node types.Node) {
	if hasName(node, name) {
		p.Stripped(node)
	} else if t, ok := node.(types.Type); ok {
		p.Type(t)
	} else {
		p.Attribute(node.(types.Attribute))
	}
}

func (d *Def) asParam() paramCodec {
	switch {
	case d.Enum != nil:
		return d.enumParam()
	case d.Codec != nil:
		peek := d.Codec.Peek
		if peek == nil {
			peek = peekAttribute
		}
		return paramCodec{
			peek:  peek,
			parse: func(p *parser.Parser, v reflect.Value) { v.Set(d.Codec.Parse(p)) },
			print: d.Codec.Print,
		}
	}
	return paramCodec{
		peek:  d.PeekStripped,
		parse: func(p *parser.Parser, v reflect.Value) { setNode(p, p.Pos(), v, d.parseAny(p)) },
		print: func(p *types.Printer, v reflect.Value) { printStripped(p, d.Name, v.Interface().(types.Node)) },
	}
}
