package llvm

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// OptionalString is nil or an [attrs.StringAttr], where "" is not the same as none.
type OptionalString interface {
	types.Attribute
	Value() string
}

// OptionalInt is a number for which zero is not the same as none.
type OptionalInt struct {
	Value uint64
	Valid bool
}

// DIFlags is a set of LLVM's DIFlag bits.
type DIFlags uint32

// DISubprogramFlags is a set of LLVM's DISPFlag bits.
type DISubprogramFlags uint32

const aliased, inline = true, false

type attribute[P comparable] interface {
	~struct{ attrs.Interned[P] }
	types.Attribute
}

func formatted[A attribute[P], P comparable](mnemonic, summary string, alias bool, format string) *dialect.AttrDef[A, P] {
	d := &dialect.AttrDef[A, P]{Name: "llvm." + mnemonic, Summary: summary, Format: format, Uses: enumDefs}
	d.Verify = func(params P) error { return checkParams(params) }
	if alias {
		d.Alias = func(P) string { return mnemonic }
	}
	return d
}

// keyed declares an attribute written as <key = value, …>. Unlike struct(params)
// in a format, its lists have no brackets, and more tags apply: "of" gives the
// mnemonic that a field leaves out, "is" a class of attributes, and "dwarf" the
// names of a number.
func keyed[A attribute[P], P comparable](mnemonic, summary string, alias bool) *dialect.AttrDef[A, P] {
	d := formatted[A, P](mnemonic, summary, alias, "")
	d.Parse = func(p *parser.Parser) (params P) {
		if mnemonic != "tbaa_root" || p.Peek("<") {
			parseKeyed(p, reflect.ValueOf(&params).Elem())
		}
		return params
	}
	d.Print = func(p *types.Printer, params P) {
		if v := reflect.ValueOf(params); mnemonic != "tbaa_root" || !v.IsZero() {
			printKeyed(p, v)
		}
	}
	return d
}

type param struct {
	key, of, is, dwarf string
	optional           bool
	index              int // of its field
}

var paramCache sync.Map // reflect.Type to []param

func paramsOf(t reflect.Type) []param {
	if list, ok := paramCache.Load(t); ok {
		return list.([]param)
	}
	var list []param
	for f := range t.Fields() {
		if !f.IsExported() {
			continue
		}
		options, key, renamed := strings.Cut(f.Tag.Get("mlir"), "name=")
		if !renamed {
			key = strings.ToLower(f.Name[:1]) + f.Name[1:]
		}
		list = append(list, param{key, f.Tag.Get("of"), f.Tag.Get("is"), f.Tag.Get("dwarf"), options != "", f.Index[0]})
	}
	paramCache.Store(t, list)
	return list
}

var classes = map[string]string{
	"scope":      "di_common_block di_compile_unit di_composite_type di_derived_type di_file di_lexical_block di_lexical_block_file di_module di_namespace di_subprogram",
	"type":       "di_basic_type di_composite_type di_derived_type di_null_type di_string_type di_subroutine_type",
	"variable":   "di_global_variable di_local_variable",
	"alias type": "tbaa_root tbaa_type_desc",
}

func (f param) allows(a types.Attribute) bool {
	switch a := a.(type) {
	case attrs.IntegerAttr:
		return f.is == "boolean" && a.Type() == types.I1
	case attrs.FloatAttr:
		return f.is == "float"
	case attrs.SymbolRefAttr:
		return f.is == "flat symbol" && a.NumNested() == 0
	case attrs.Location:
		_, _, fused := a.Fused()
		return f.is == "fused location" && fused
	}
	n, ok := a.(types.DialectNode)
	if !ok {
		return false
	}
	name := strings.TrimPrefix(n.FullName(), "llvm.")
	if f.is == "node" {
		return strings.HasPrefix(name, "di_") && !strings.Contains(name, "expression")
	}
	return slices.Contains(strings.Fields(classes[f.is]), name)
}

// checkParams has no type parameter, so as to be compiled once.
func checkParams(params any) error {
	if c, ok := params.(checked); ok {
		return c.check()
	}
	v := reflect.ValueOf(params)
	for _, f := range paramsOf(v.Type()) {
		if f.is == "" || v.Field(f.index).IsZero() {
			continue
		}
		list, ok := v.Field(f.index).Interface().(types.List[types.Attribute])
		if !ok {
			list = types.ListOf(v.Field(f.index).Interface().(types.Attribute))
		}
		for a := range list.Values() {
			if !f.allows(a) {
				return fmt.Errorf("expected some %s for '%s', found %v", f.is, f.key, a)
			}
		}
	}
	return nil
}

func parseKeyed(p *parser.Parser, v reflect.Value) {
	list, pos := paramsOf(v.Type()), p.Pos()
	seen := make([]bool, len(list))
	p.Expect("<")
	for more := !p.Peek(">"); more; {
		pos, key := p.Pos(), p.Keyword()
		i := slices.IndexFunc(list, func(f param) bool { return f.key == key })
		if i < 0 || seen[i] {
			p.ErrorAt(pos, "the parameter '%s' is unknown, or given twice", key)
		}
		p.Expect("=")
		seen[i], more = true, list[i].parse(p, v.Field(list[i].index))
	}
	p.Expect(">")
	for i, f := range list {
		if !seen[i] && !f.optional {
			p.ErrorAt(pos, "expected the parameter '%s'", f.key)
		}
	}
}

func parseNested[A types.Attribute](p *parser.Parser, f param) A {
	pos := p.Pos()
	var a types.Attribute
	if f.of != "" && !p.PeekDialectAttribute() {
		a = ir.DialectExtension[*parser.DialectSyntax](p.Context().Dialect("llvm")).ParseAttribute(p, f.of, nil)
	} else {
		a = p.Attribute()
	}
	nested, ok := a.(A)
	if !ok {
		p.ErrorAt(pos, "'%s' cannot hold %v", f.key, a)
	}
	return nested
}

// parseList also reads a comma before the next key, and reports whether there was one.
func parseList[A interface {
	comparable
	types.Attribute
}](p *parser.Parser, f param, to *types.List[A]) (more bool) {
	var list []A
	for ok := true; ok; ok = more && p.PeekKeyword() == "" {
		list = append(list, parseNested[A](p, f))
		more = p.Accept(",")
	}
	*to = types.ListOf(list...)
	return more
}

func (f param) parse(p *parser.Parser, v reflect.Value) (more bool) {
	pos := p.Pos()
	switch to := v.Addr().Interface().(type) {
	case *types.List[types.Attribute]:
		return parseList(p, f, to)
	case *types.List[AccessGroupAttr]:
		return parseList(p, f, to)
	case *types.List[ModuleFlagProfileSummaryDetailedAttr]:
		return parseList(p, f, to)
	case *types.List[TBAAMemberAttr]:
		var list []TBAAMemberAttr
		p.List("{}", func() { list = append(list, parseNested[TBAAMemberAttr](p, f)) })
		*to = types.ListOf(list...)
	case *string:
		*to = p.Quoted()
	case *bool:
		if *to = p.Accept("true"); !*to {
			p.Expect("false")
		}
	case *int64:
		*to = p.Int()
	case *OptionalInt:
		*to = OptionalInt{p.Uint(), true}
	case *ModRef:
		*to = parseCase(p, &modRefs, p.Keyword)
	case *ProfileFormat:
		*to = parseCase(p, &profileFormats, p.Keyword)
	case *EmissionKind:
		*to = parseCase(p, &emissionKinds, p.Keyword)
	case *NameTableKind:
		*to = parseCase(p, &nameTableKinds, p.Keyword)
	case *DIFlags, *DISubprogramFlags:
		for name := range strings.SplitSeq(p.KeywordOrString(), "|") {
			v.SetUint(v.Uint() | dwarfNumber(p, pos, v.Type().Name(), strings.TrimSpace(name)))
		}
	case *uint32, *uint64:
		if f.dwarf != "" {
			v.SetUint(dwarfNumber(p, pos, f.dwarf, p.Keyword()))
		} else if n := p.Uint(); v.OverflowUint(n) {
			p.ErrorAt(pos, "'%s' must fit in 32 bits", f.key)
		} else {
			v.SetUint(n)
		}
	default:
		a := parseNested[types.Attribute](p, f)
		if !reflect.TypeOf(a).AssignableTo(v.Type()) {
			p.ErrorAt(pos, "'%s' cannot hold %v", f.key, a)
		}
		v.Set(reflect.ValueOf(a))
	}
	return p.Accept(",")
}

func printKeyed(p *types.Printer, v reflect.Value) {
	p.Text("<")
	n := 0
	for _, f := range paramsOf(v.Type()) {
		if !f.optional || !v.Field(f.index).IsZero() {
			p.Comma(n)
			p.Text(f.key + " = ")
			f.print(p, v.Field(f.index))
			n++
		}
	}
	p.Text(">")
}

func (f param) print(p *types.Printer, v reflect.Value) {
	switch x := v.Interface().(type) {
	case types.Attribute:
		if f.of != "" {
			p.Stripped(x)
		} else {
			p.Attribute(x)
		}
	case string:
		p.Quoted(x)
	case OptionalInt:
		p.Text(strconv.FormatUint(x.Value, 10))
	case DIFlags, DISubprogramFlags:
		p.KeywordOrString(flagNames(v.Type().Name(), v.Uint()))
	case types.List[TBAAMemberAttr]:
		p.Text("{")
		printList(p, f, x)
		p.Text("}")
	case types.List[types.Attribute]:
		printList(p, f, x)
	case types.List[AccessGroupAttr]:
		printList(p, f, x)
	case types.List[ModuleFlagProfileSummaryDetailedAttr]:
		printList(p, f, x)
	default:
		if f.dwarf != "" {
			p.Text(dwarfName(f.dwarf, v.Uint()))
		} else {
			p.Text(fmt.Sprint(x))
		}
	}
}

func printList[A comparable](p *types.Printer, f param, list types.List[A]) {
	for i := range list.Len() {
		p.Comma(i)
		f.print(p, reflect.ValueOf(list.At(i)))
	}
}

func parseCase[E ~uint8](p *parser.Parser, enum *dialect.EnumDef[E], read func() string) E {
	pos, name := p.Pos(), read()
	value, ok := enum.Lookup(name)
	if !ok {
		p.ErrorAt(pos, "'%s' is no case of %s", name, enum.Name)
	}
	return value
}
