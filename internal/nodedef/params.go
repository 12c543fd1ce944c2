package nodedef

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/internal/lists"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A field is a parameter of a type or an attribute.
type field struct {
	name           string
	index          int
	typ            reflect.Type
	optional, self bool
	of, syntax     string // see dialect.TypeDef for the tags
	brackets       string // around a list after a key
}

func fieldsOf(params reflect.Type) (fields []field, err error) {
	if params.Kind() != reflect.Struct {
		return nil, fmt.Errorf("its parameters must be a struct, not %v", params)
	}
	for i := range params.NumField() {
		declared := params.Field(i)
		if declared.Name == "_" {
			continue
		}
		if !declared.IsExported() {
			return nil, fmt.Errorf("its parameter '%s' must be exported", declared.Name)
		}
		if kind := declared.Type.Kind(); kind == reflect.Float32 || kind == reflect.Float64 {
			return nil, fmt.Errorf("its parameter '%s' must be a types.FloatBits, so that == compares bits", declared.Name)
		}
		f := field{
			name: strings.ToLower(declared.Name[:1]) + declared.Name[1:], index: i, typ: declared.Type, brackets: "[]",
		}
		for option := range strings.SplitSeq(declared.Tag.Get("mlir"), ",") {
			switch key, value, hasValue := strings.Cut(option, "="); {
			case hasValue && key == "name":
				f.name = value
			case hasValue && key == "of":
				f.of = value
			case hasValue && key == "syntax":
				f.syntax = value
			case option == "bare":
				f.brackets = ""
			case option == "braces":
				f.brackets = "{}"
			case option == "optional":
				f.optional = true
			case option == "self":
				f.self = true
			case option != "":
				return nil, fmt.Errorf("the tag of its parameter '%s' has the unknown option '%s'", declared.Name, option)
			}
		}
		fields = append(fields, f)
	}
	return fields, nil
}

// A paramCodec reads and writes the values of one Go type.
type paramCodec struct {
	peek  func(*parser.Parser) bool // nil if parse itself can tell
	parse func(*parser.Parser, reflect.Value)
	print func(*types.Printer, reflect.Value)
	elem  *paramCodec // of a list
}

func setNode(p *parser.Parser, pos parser.Pos, v reflect.Value, node types.Node) {
	if node == nil || !reflect.TypeOf(node).AssignableTo(v.Type()) {
		p.ErrorAt(pos, "expected a %v, found %v", v.Type(), node)
	}
	v.Set(reflect.ValueOf(node))
}

func simpleCodec[T any](peek func(*parser.Parser) bool, parse func(*parser.Parser) T, write func(*types.Printer, T)) paramCodec {
	return paramCodec{
		peek: peek,
		parse: func(p *parser.Parser, v reflect.Value) {
			pos, value := p.Pos(), reflect.ValueOf(parse(p))
			if node, ok := value.Interface().(types.Node); ok {
				setNode(p, pos, v, node)
			} else {
				v.Set(value.Convert(v.Type()))
			}
		},
		print: func(p *types.Printer, v reflect.Value) { write(p, v.Convert(reflect.TypeFor[T]()).Interface().(T)) },
	}
}

// usedCodec returns the codec that a definition in uses gives to a field's values of type t.
func usedCodec(t reflect.Type, f field, uses []*Def, qualified bool) (codec paramCodec, found bool, err error) {
	matches := slices.DeleteFunc(slices.Clone(uses), func(d *Def) bool {
		return d.GoType != t || f.syntax != "" && d.Name != f.syntax || f.syntax == "" && d.Codec != nil && d.Name != ""
	})
	isNode := t.Implements(reflect.TypeFor[types.Node]())
	switch {
	case len(matches) == 0 || isNode && matches[0].Codec == nil && (qualified || len(matches) > 1):
		return codec, false, nil // its full name says which it is
	case len(matches) > 1:
		return codec, false, fmt.Errorf(
			"'%s' and '%s' are both for a %v; choose one with the tag `mlir:\"syntax=%[1]s\"`",
			matches[0].Name, matches[1].Name, t)
	}
	return matches[0].asParam(), true, nil
}

// namedCodec leaves out the name of a type or an attribute, which it finds in the
// context. So definitions may hold each other, where Uses would be a cycle.
func namedCodec(name string, isType bool) paramCodec {
	prefix, mnemonic, _ := strings.Cut(name, ".")
	return paramCodec{
		peek: peekAttribute,
		parse: func(p *parser.Parser, v reflect.Value) {
			pos, syntax := p.Pos(), ir.DialectExtension[*parser.DialectSyntax](p.Context().Dialect(prefix))
			var node types.Node
			switch {
			case isType && (syntax == nil || p.PeekDialectType()):
				node = p.Type()
			case isType:
				node = syntax.ParseType(p, mnemonic)
			case syntax == nil || p.PeekDialectAttribute():
				node = p.Attribute()
			default:
				node = syntax.ParseAttribute(p, mnemonic, nil)
			}
			setNode(p, pos, v, node)
		},
		print: func(p *types.Printer, v reflect.Value) { printStripped(p, name, v.Interface().(types.Node)) },
	}
}

func codecOf(t reflect.Type, f field, uses []*Def, qualified bool) (paramCodec, error) {
	if codec, found, err := usedCodec(t, f, uses, qualified); found || err != nil {
		return codec, err
	}
	zero := reflect.Zero(t)
	if elems, ok := lists.Elems(zero); ok {
		elem, err := codecOf(elems.Type().Elem(), f, uses, qualified)
		return listCodec(elems.Type(), elem), err
	}
	switch {
	case f.syntax != "":
		return paramCodec{}, fmt.Errorf("nothing in Uses is named '%s' and is for a %v", f.syntax, t)
	case f.of != "" && t.Implements(reflect.TypeFor[types.Node]()):
		return namedCodec(f.of, t.Implements(reflect.TypeFor[types.Type]())), nil
	case t.Implements(reflect.TypeFor[types.Type]()):
		return simpleCodec((*parser.Parser).PeekType, (*parser.Parser).Type, (*types.Printer).Type), nil
	case t.Implements(reflect.TypeFor[types.Attribute]()):
		return simpleCodec(peekAttribute, (*parser.Parser).Attribute, (*types.Printer).Attribute), nil
	case t.Kind() == reflect.String:
		return simpleCodec((*parser.Parser).PeekString, (*parser.Parser).Quoted, (*types.Printer).Quoted), nil
	case t.Kind() == reflect.Bool:
		return simpleCodec(peekBool, parseBool, func(p *types.Printer, b bool) { p.Text(strconv.FormatBool(b)) }), nil
	case t == reflect.TypeFor[affine.Map]():
		return simpleCodec(peeker("("), (*parser.Parser).AffineMap, func(p *types.Printer, m affine.Map) { p.Text(m.String()) }), nil
	case t == reflect.TypeFor[types.FloatBits]():
		return simpleCodec(peekAttribute, func(p *parser.Parser) types.FloatBits { return types.BitsOf(p.Float()) },
			func(p *types.Printer, f types.FloatBits) { p.Float(f.Float64()) }), nil
	case zero.CanInt() || zero.CanUint():
		return paramCodec{peek: (*parser.Parser).PeekInt, parse: parseInteger, print: printInteger}, nil
	}
	return paramCodec{}, fmt.Errorf("a format cannot spell a %v; give Parse and Print", t)
}

func peeker(token string) func(*parser.Parser) bool {
	return func(p *parser.Parser) bool { return p.Peek(token) }
}

// peekAttribute knows an attribute by not being what could follow an absent one.
func peekAttribute(p *parser.Parser) bool {
	return !p.Peek(">") && !p.Peek(",") && !p.Peek(")") && !p.Peek("]") && !p.Peek("}") && !p.Peek(":")
}

func peekBool(p *parser.Parser) bool { return p.Peek("true") || p.Peek("false") }

func parseBool(p *parser.Parser) bool {
	if p.Accept("true") {
		return true
	}
	p.Expect("false")
	return false
}

func parseInteger(p *parser.Parser, v reflect.Value) {
	pos := p.Pos()
	if v.CanInt() {
		if n := p.Int(); !v.OverflowInt(n) {
			v.SetInt(n)
			return
		}
	} else if n := p.Uint(); !v.OverflowUint(n) {
		v.SetUint(n)
		return
	}
	p.ErrorAt(pos, "the integer is out of range for %v", v.Kind())
}

func printInteger(p *types.Printer, v reflect.Value) {
	if v.CanInt() {
		p.Int(v.Int())
	} else {
		p.Text(strconv.FormatUint(v.Uint(), 10))
	}
}

func listCodec(slice reflect.Type, elem paramCodec) paramCodec {
	return paramCodec{
		elem: &elem,
		peek: elem.peek,
		parse: func(p *parser.Parser, v reflect.Value) {
			elems := reflect.Zero(slice)
			for more := elem.peek(p); more; more = p.Accept(",") {
				elems = reflect.Append(elems, reflect.Zero(slice.Elem()))
				elem.parse(p, elems.Index(elems.Len()-1))
			}
			lists.SetElems(v, elems)
		},
		print: func(p *types.Printer, v reflect.Value) {
			elems, _ := lists.Elems(v)
			for i := range elems.Len() {
				p.Comma(i)
				elem.print(p, elems.Index(i))
			}
		},
	}
}
