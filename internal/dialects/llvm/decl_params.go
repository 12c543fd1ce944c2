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

//go:noinline
func formatted[A attribute[P], P comparable](
	mnemonic, summary string, alias bool, format string,
) *dialect.AttrDef[A, P] {
	d := &dialect.AttrDef[A, P]{Name: "llvm." + mnemonic, Summary: summary, Format: format, Uses: paramDefs}
	d.Verify = func(params P) error { return checkParams(params) }
	if alias {
		d.Alias = func(P) string { return mnemonic }
	}
	return d
}

// keyed declares an attribute written as <key = value, …>.
func keyed[A attribute[P], P comparable](mnemonic, summary string, alias bool) *dialect.AttrDef[A, P] {
	return formatted[A, P](mnemonic, summary, alias, "`<` struct(params) `>`")
}

var paramDefs = slices.Concat(enumDefs, []dialect.Def{
	dwarfSyntax("TAG"), dwarfSyntax("ATE"), dwarfSyntax("LANG"), dwarfSyntax("CC"),
	flagSyntax[DIFlags]("DIFlags"), flagSyntax[DISubprogramFlags]("DISubprogramFlags"),
	dialect.ParamSyntax("",
		func(p *parser.Parser) OptionalInt { return OptionalInt{p.Uint(), true} },
		func(p *types.Printer, n OptionalInt) { p.Text(strconv.FormatUint(n.Value, 10)) }),
})

func dwarfSyntax(kind string) dialect.Def {
	return dialect.ParamSyntax(kind,
		func(p *parser.Parser) uint32 { return uint32(dwarfNumber(p, p.Pos(), kind, p.Keyword())) },
		func(p *types.Printer, n uint32) { p.Text(dwarfName(kind, uint64(n))) })
}

func flagSyntax[F ~uint32](kind string) dialect.Def {
	parse := func(p *parser.Parser) (flags F) {
		pos := p.Pos()
		for name := range strings.SplitSeq(p.KeywordOrString(), "|") {
			flags |= F(dwarfNumber(p, pos, kind, strings.TrimSpace(name)))
		}
		return flags
	}
	return dialect.ParamSyntax("", parse, func(p *types.Printer, flags F) {
		p.KeywordOrString(flagNames(kind, uint64(flags)))
	})
}

// A param is a field, as bytecode and the tag "is" need it. That tag names a class of attributes.
type param struct {
	key, is  string
	optional bool
	index    int // of its field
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
		key, optional := strings.ToLower(f.Name[:1])+f.Name[1:], strings.HasPrefix(f.Tag.Get("mlir"), "optional")
		if _, name, renamed := strings.Cut(f.Tag.Get("mlir"), "name="); renamed {
			key, _, _ = strings.Cut(name, ",")
		}
		list = append(list, param{key, f.Tag.Get("is"), optional, f.Index[0]})
	}
	paramCache.Store(t, list)
	return list
}

var classes = map[string]string{
	"scope": "di_common_block di_compile_unit di_composite_type di_derived_type di_file di_lexical_block " +
		"di_lexical_block_file di_module di_namespace di_subprogram",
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

func parseCase[E ~uint8](p *parser.Parser, enum *dialect.EnumDef[E], read func() string) E {
	pos, name := p.Pos(), read()
	value, ok := enum.Lookup(name)
	if !ok {
		p.ErrorAt(pos, "'%s' is no case of %s", name, enum.Name)
	}
	return value
}
