package dialect

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/internal/lists"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A field is a parameter of a type or an attribute.
type field struct {
	name           string
	index          int
	typ            reflect.Type
	optional, self bool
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
		f := field{name: strings.ToLower(declared.Name[:1]) + declared.Name[1:], index: i, typ: declared.Type}
		for option := range strings.SplitSeq(declared.Tag.Get("mlir"), ",") {
			switch name, renamed := strings.CutPrefix(option, "name="); {
			case renamed:
				f.name = name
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
	list  bool
}

func setNode(p *parser.Parser, pos parser.Pos, v reflect.Value, node types.Node) {
	if !reflect.TypeOf(node).AssignableTo(v.Type()) {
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

func codecOf(t reflect.Type, uses []Def, qualified bool) (paramCodec, error) {
	for _, def := range uses {
		if def, ok := def.(nodeDef); ok && def.goType() == t && (!qualified || !t.Implements(reflect.TypeFor[types.Node]())) {
			return def.asParam(), nil
		}
	}
	zero := reflect.Zero(t)
	switch {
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
	if elems, ok := lists.Elems(zero); ok {
		elem, err := codecOf(elems.Type().Elem(), uses, qualified)
		return listCodec(elems.Type(), elem), err
	}
	return paramCodec{}, fmt.Errorf("a format cannot spell a %v; give Parse and Print", t)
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
		list: true,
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

// nodeIn returns the type or attribute that v is, if any.
func nodeIn(v reflect.Value) (types.Node, bool) {
	node, ok := v.Interface().(types.Node)
	return node, ok && (v.Kind() == reflect.Interface || !v.IsZero())
}

// isMissing reports whether v should hold a type or an attribute, and has none.
func isMissing(v reflect.Value) bool {
	if v.Kind() == reflect.Interface {
		return v.IsNil()
	}
	_, declared := v.Interface().(types.DialectNode)
	return declared && v.IsZero()
}

// nestedIn appends the types and attributes among some parameters.
func nestedIn(dst []types.Node, v reflect.Value) []types.Node {
	if !v.CanInterface() {
		return dst
	}
	if node, ok := nodeIn(v); ok {
		return append(dst, node)
	}
	if elems, ok := lists.Elems(v); ok {
		for i := range elems.Len() {
			dst = nestedIn(dst, elems.Index(i))
		}
	} else if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			dst = nestedIn(dst, v.Field(i))
		}
	}
	return dst
}

// replaceIn stores nodes where nestedIn found some, and returns those left over.
func replaceIn(v reflect.Value, nodes []types.Node) (_ []types.Node, err error) {
	if !v.CanInterface() {
		return nodes, nil
	}
	if old, ok := nodeIn(v); ok {
		if !reflect.TypeOf(nodes[0]).AssignableTo(v.Type()) {
			return nil, fmt.Errorf("cannot replace %v with %v, which is not a %v", old, nodes[0], v.Type())
		}
		v.Set(reflect.ValueOf(nodes[0]))
		return nodes[1:], nil
	}
	if elems, ok := lists.Elems(v); ok {
		elems = reflect.AppendSlice(reflect.Zero(elems.Type()), elems)
		for i := 0; i < elems.Len() && err == nil; i++ {
			nodes, err = replaceIn(elems.Index(i), nodes)
		}
		lists.SetElems(v, elems)
	} else if v.Kind() == reflect.Struct {
		for i := 0; i < v.NumField() && err == nil; i++ {
			nodes, err = replaceIn(v.Field(i), nodes)
		}
	}
	return nodes, err
}
