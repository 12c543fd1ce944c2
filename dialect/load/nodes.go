package load

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/cpp"
	"github.com/go-mlir/mlir/internal/format"
	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/internal/outline"
	"github.com/go-mlir/mlir/internal/tablegen"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// The parameters of these are a struct made at run time, with an attribute for each.
type (
	loadedType struct{ types.Interned[nodedef.Params] }
	loadedAttr struct{ attrs.Interned[nodedef.Params] }
)

// nodeName returns "" for a type or an attribute that has no name in text.
func nodeName(r *tablegen.Record) string {
	sigil := "#"
	if r.Is("TypeDef") {
		sigil = "!"
	}
	if r.Text("mnemonic") == "" {
		return ""
	}
	return sigil + r.Ref("dialect").Text("name") + "." + r.Text("mnemonic")
}

// node returns the definition of a type or an attribute, or nil if it is opaque.
func (l *loader) node(name string) *nodedef.Def {
	r := l.records[name]
	d := l.dialects[r.Ref("dialect").Text("name")]
	if def, ok := l.known[name]; ok || d == nil {
		return def
	}
	l.known[name] = nil // for a definition that holds itself
	out := outline.Node{Name: name, Record: r}
	def, err := l.declareNode(&out, d.Name)
	if err == nil {
		err = def.Check()
	}
	out.Err = err
	l.outlineOf(d.Name).Nodes = append(l.outlineOf(d.Name).Nodes, out)
	if err != nil {
		l.omit(name, "it stays opaque: %s", oneLine(err))
		return nil
	}
	if r.Int("genVerifyDecl") != 0 {
		l.omit(name, "its verifier is C++")
	}
	l.known[name], d.Defs = def, append(d.Defs, bridge.Def(def))
	return def
}

func oneLine(err error) string { return strings.ReplaceAll(err.Error(), "\n", "; ") }

func readEnum(r *tablegen.Record) *outline.Enum {
	e, seen := &outline.Enum{Record: r, Separator: r.Code("separator")}, map[uint64]bool{}
	for _, c := range r.Refs("enumerants") {
		if n := uint64(c.Int("value")); !seen[n] {
			seen[n], e.Cases = true, append(e.Cases,
				outline.Case{Value: n, Symbol: c.Text("symbol"), Text: c.Code("str")})
		}
	}
	return e
}

func enumOf(r *tablegen.Record, name string) *dialect.EnumDef[uint64] {
	e := readEnum(r)
	def := &dialect.EnumDef[uint64]{Name: name, Cases: map[uint64]string{}, Separator: e.Separator}
	for _, c := range e.Cases {
		def.Cases[c.Value] = c.Text
	}
	return def
}

// caseOf returns the value of the case that C++ code names.
func caseOf(enum *tablegen.Record, code string) (uint64, bool) {
	for _, c := range enum.Refs("enumerants") {
		if c.Text("symbol") == cpp.Last(code) && !strings.Contains(code, "|") {
			return uint64(c.Int("value")), true
		}
	}
	return 0, false
}

func (l *loader) declareNode(out *outline.Node, from string) (*nodedef.Def, error) {
	r, name := out.Record, out.Name[1:]
	text, params := r.Code("assemblyFormat"), r.Params()
	switch {
	case r.Int("hasCustomAssemblyFormat") != 0 || strings.Contains(text, "custom<") || text == "" && len(params) > 0:
		return nil, errors.New("its syntax is C++")
	case r.Is("EnumAttr"):
		e := enumOf(r.Ref("enum"), name)
		e.Format, out.Enum = text, readEnum(r.Ref("enum"))
		return bridge.Core(e), nil
	}
	def := &nodedef.Def{Name: name, Format: text, Sample: loadedAttr{}}
	if r.Is("TypeDef") {
		def.Sample = loadedType{}
	}
	var fields []reflect.StructField
	var uses []*nodedef.Def
	for i, p := range params {
		s, ok := l.paramSyntax(p.CppType, from, strings.Contains(text, "qualified($"+p.Name+")"))
		isList := strings.Contains(p.CppType, "ArrayRef<")
		if !ok || !format.IsKeyword(p.Name) || p.Record.Is("AttributeSelfTypeParameter") || isList &&
			strings.Contains(text, "struct(") ||
			p.Record.Text("parser") != "" && !p.Record.Is("EnumParameter") && !p.Record.Is("EnumInfo") {
			return nil, fmt.Errorf("the syntax of its parameter '%s' is C++", p.Name)
		}
		tag, code := "name="+p.Name+",syntax="+p.Name, p.Record.Text("defaultValue")
		var usual types.Attribute
		if code != "" {
			tag, usual = tag+",optional", s.constant(code)
		}
		s.Name, s.Optional, s.Default = p.Name, code != "", usual
		out.Params = append(out.Params, s.Param)
		fields = append(fields, reflect.StructField{
			Name: "P" + strconv.Itoa(i), Type: attributeType, Tag: reflect.StructTag("mlir:" + strconv.Quote(tag)),
		})
		uses = append(uses, &nodedef.Def{Name: p.Name, GoType: attributeType, Codec: s.codec(usual)})
	}
	def.GoType, def.Params, def.Uses = reflect.TypeOf(def.Sample), reflect.StructOf(fields),
		func() []*nodedef.Def { return uses }
	return def, nil
}

var attributeType = reflect.TypeFor[types.Attribute]()

// A paramSyntax reads and writes a parameter, which is kept as an attribute.
type paramSyntax struct {
	outline.Param
	peek  func(*parser.Parser) bool // may be nil
	parse func(*parser.Parser) types.Attribute
	print func(*types.Printer, types.Attribute)
	value func(code string) types.Attribute // may be nil, and may return nil
}

func (s paramSyntax) constant(code string) types.Attribute {
	if s.value == nil {
		return nil
	}
	return s.value(code)
}

// codec keeps the default value as nil, which formats leave out.
func (s paramSyntax) codec(usual types.Attribute) *nodedef.Codec {
	return &nodedef.Codec{
		Peek: s.peek,
		Parse: func(p *parser.Parser) reflect.Value {
			a := s.parse(p)
			if a == usual {
				a = nil
			}
			return reflect.ValueOf(&a).Elem()
		},
		Print: func(p *types.Printer, v reflect.Value) {
			if !v.IsNil() {
				s.print(p, v.Interface().(types.Attribute))
			}
		},
	}
}

var (
	wrapperClass = pattern(`^(?:::)?(?:\w+::)*(ArrayRef|optional)<(.*)>$`)
	integerClass = pattern(`^(?:std::)?(?:u?int\d+_t|int|unsigned(?: int)?|size_t)$`)
)

func (l *loader) paramSyntax(class, from string, qualified bool) (s paramSyntax, ok bool) {
	class = strings.TrimSpace(class)
	if m := wrapperClass().FindStringSubmatch(class); m != nil && len(class) < 500 {
		if s, ok = l.paramSyntax(m[2], from, qualified); m[1] == "ArrayRef" {
			s = listOf(s)
		}
		return s, ok
	}
	literal := func(code string) value { return l.formula(code, from).of(nil) }
	s.Class, s.print = class, (*types.Printer).AttributeWithoutType
	switch short := cpp.Last(class); {
	case integerClass().MatchString(class):
		s.peek, s.parse = (*parser.Parser).PeekInt,
			func(p *parser.Parser) types.Attribute { return attrs.Int(types.I64, p.Int()) }
		s.value = func(code string) types.Attribute { return integerOf(literal(code), types.I64) }
	case class == "bool":
		s.Kind = outline.Bool
		s.peek = func(p *parser.Parser) bool { return p.Peek("true") || p.Peek("false") }
		s.parse = func(p *parser.Parser) types.Attribute {
			isTrue := p.Accept("true")
			if !isTrue {
				p.Expect("false")
			}
			return attrs.Bool(isTrue)
		}
		s.value = func(code string) types.Attribute { return integerOf(literal(code), types.I1) }
	case short == "StringRef" || class == "std::string":
		s.Kind = outline.String
		s.peek, s.parse = (*parser.Parser).PeekString,
			func(p *parser.Parser) types.Attribute { return attrs.String(p.Quoted()) }
		s.value = func(code string) types.Attribute {
			a, _ := literal(code).node.(types.Attribute)
			return a
		}
	case l.enum(class, from) != nil:
		return enumSyntax(l.enum(class, from))
	default:
		return l.nodeSyntax(class, from, qualified)
	}
	return s, true
}

func integerOf(v value, t types.Type) types.Attribute {
	if !v.known || v.node != nil || len(v.list) > 0 {
		return nil
	}
	return attrs.Int(t, v.n)
}

// enum finds an enum by its C++ name, in which a namespace may be left out.
func (l *loader) enum(class, from string) (found *tablegen.Record) {
	for name, r := range l.enums {
		if strings.HasSuffix("::"+name, "::"+strings.TrimPrefix(class, "::")) {
			if strings.EqualFold(cpp.Last(r.Text("cppNamespace")), from) {
				return r
			} else if found == nil || r.Name < found.Name {
				found = r
			}
		}
	}
	return found
}

func enumSyntax(r *tablegen.Record) (paramSyntax, bool) {
	def := bridge.Core(enumOf(r, r.Text("className")))
	codec := def.ParamCodec()
	return paramSyntax{
		Param: outline.Param{Kind: outline.EnumCase, Enum: readEnum(r)},
		peek:  codec.Peek,
		parse: func(p *parser.Parser) types.Attribute { return attrs.Int(types.I64, int64(codec.Parse(p).Uint())) },
		print: func(p *types.Printer, a types.Attribute) {
			n, _ := a.(attrs.IntegerAttr)
			codec.Print(p, reflect.ValueOf(n.Uint64()))
		},
		value: func(code string) types.Attribute {
			n, ok := caseOf(r, code)
			return integerOf(value{known: ok, n: int64(n)}, types.I64)
		},
	}, def.Check() == nil
}

// nodeSyntax is for a parameter that is a type or an attribute.
func (l *loader) nodeSyntax(class, from string, qualified bool) (s paramSyntax, ok bool) {
	test, def := builtinClass(class), l.node(l.lookup(class, from))
	isType := strings.HasSuffix(class, "Type") || strings.HasSuffix(class, "TypeInterface")
	if def != nil {
		isType, test = def.IsType(), def.Defines
	} else if !isType && !strings.Contains(cpp.Last(class), "Attr") || denseArrays[builtinName(class)] != nil {
		return s, false
	}
	if s.Kind, s.Class, s.Qualified = outline.Attribute, builtinName(class), qualified; isType {
		s.Kind = outline.Type
	}
	if def != nil {
		s.peek, s.Node = def.PeekStripped, l.lookup(class, from)
	} else if isType {
		s.peek = (*parser.Parser).PeekType
	}
	s.parse = func(p *parser.Parser) types.Attribute {
		var n types.Node
		pos := p.Pos()
		switch {
		case def != nil:
			n = def.ParseStripped(p)
		case isType:
			n = p.Type()
		default:
			n = p.Attribute()
		}
		if test != nil && !test(n) {
			p.ErrorAt(pos, "expected a %s, found %v", cpp.Last(class), n)
		}
		if isType {
			return attrs.Type(n.(types.Type))
		}
		return n.(types.Attribute)
	}
	s.print = func(p *types.Printer, a types.Attribute) {
		var n types.Node = a
		if holder, ok := a.(attrs.TypeAttr); ok && isType {
			n = holder.Value()
		}
		if def != nil && !qualified && def.Defines(n) {
			p.Stripped(n)
		} else {
			p.Attribute(a)
		}
	}
	return s, true
}

func listOf(elem paramSyntax) paramSyntax {
	peek := func(p *parser.Parser) bool {
		if elem.peek != nil {
			return elem.peek(p)
		}
		return !p.Peek(">") && !p.Peek("]") && !p.Peek(")") && !p.Peek("}")
	}
	elem.Lists++
	return paramSyntax{
		Param: elem.Param,
		peek:  peek,
		parse: func(p *parser.Parser) types.Attribute {
			var list []types.Attribute
			for more := peek(p); more; more = p.Accept(",") {
				list = append(list, elem.parse(p))
			}
			return attrs.Array(list...)
		},
		print: func(p *types.Printer, a types.Attribute) {
			list, _ := a.(attrs.ArrayAttr)
			for i := range list.Len() {
				p.Comma(i)
				elem.print(p, list.At(i))
			}
		},
		value: func(string) types.Attribute { return attrs.Array() },
	}
}
