package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/format"
	"github.com/go-mlir/mlir/internal/suggest"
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

	once   sync.Once
	err    error
	values map[string]E
	flags  []E // groups first, then single bits in order
	syntax paramFormat
}

// An EnumAttr is the attribute of an [EnumDef] that has no Storage.
type EnumAttr[E integer] struct {
	def   *EnumDef[E]
	value E
}

// Value returns the case, or the flags.
func (a EnumAttr[E]) Value() E { return a.value }

// IsAttribute implements [types.Attribute].
func (EnumAttr[E]) IsAttribute() {}

// String implements [types.Node].
func (a EnumAttr[E]) String() string { return types.Sprint(a) }

// Print implements [types.Node].
func (a EnumAttr[E]) Print(p *types.Printer) { p.Dialect(a) }

// FullName implements [types.DialectNode].
func (a EnumAttr[E]) FullName() string { return a.def.Name }

// PrintBody implements [types.DialectNode].
func (a EnumAttr[E]) PrintBody(p *types.Printer) {
	a.def.syntax.print(p, reflect.ValueOf(enumParams[E]{a.value}))
}

type enumParams[E integer] struct{ Value E }

func (d *EnumDef[E]) defName() string      { return d.Name }
func (d *EnumDef[E]) goType() reflect.Type { return reflect.TypeFor[E]() }
func (d *EnumDef[E]) check() error         { return d.compiled().err }

func (d *EnumDef[E]) table(x *index) map[string]nodeDef {
	if d.Storage != nil {
		return nil
	}
	return x.attrs
}

func (d *EnumDef[E]) compiled() *EnumDef[E] {
	d.once.Do(func() {
		d.values = make(map[string]E, len(d.Cases))
		for value, name := range d.Cases {
			if d.values[name] = value; value != 0 {
				d.flags = append(d.flags, value)
			}
		}
		slices.SortFunc(d.flags, func(a, b E) int {
			return cmp.Or(bits.OnesCount64(uint64(b))-bits.OnesCount64(uint64(a)), cmp.Compare(a, b))
		})
		d.syntax, d.err = compileParams(reflect.TypeFor[enumParams[E]](), d.Format, []Def{d})
		switch {
		case len(d.values) == 0 || len(d.values) != len(d.Cases):
			d.err = errors.New("it needs cases, each with a name of its own")
		case d.Storage != nil && !types.IsInteger(d.Storage):
			d.err = fmt.Errorf("its storage must be an integer type, not %v", d.Storage)
		}
		if d.err != nil {
			d.err = fmt.Errorf("bad declaration of '%s': %w", d.Name, d.err)
		}
	})
	return d
}

// Kind returns the kind of the enum's attributes.
func (d *EnumDef[E]) Kind() *AttrKind[E] {
	k := &AttrKind[E]{Summary: "a case of " + d.Name, Decode: d.decode, Encode: d.Attr}
	if d.Storage == nil {
		k.syntax = strippedSyntax(d)
		return k
	}
	k.syntax = attrSyntax{
		peek: func(p *parser.Parser) bool {
			_, ok := d.Lookup(p.PeekKeyword())
			return ok || p.PeekString()
		},
		parse: func(p *parser.Parser) types.Attribute { return d.Attr(d.parse(p, false)) },
		print: func(p *asmprinter.Printer, a types.Attribute) {
			value, _ := d.decode(a)
			p.KeywordOrString(d.Text(value))
		},
	}
	return k
}

// Named declares an attribute that the op must have.
func (d *EnumDef[E]) Named(name string) Attr { return d.Kind().Named(name) }

// Optional declares an attribute that the op may lack.
func (d *EnumDef[E]) Optional(name string) Attr { return d.Kind().Optional(name) }

// Default declares an attribute that is set to value when the op is made without it.
func (d *EnumDef[E]) Default(name string, value E) Attr { return d.Kind().Default(name, value) }

// Attr returns the attribute that holds value.
func (d *EnumDef[E]) Attr(value E) types.Attribute {
	if d.Storage != nil {
		return attrs.Int(d.Storage, int64(value))
	}
	return EnumAttr[E]{d.compiled(), value}
}

func (d *EnumDef[E]) decode(a types.Attribute) (E, bool) {
	switch a := a.(type) {
	case EnumAttr[E]:
		return a.value, a.def == d && d.isValid(a.value)
	case attrs.IntegerAttr:
		value := E(a.Int64())
		return value, a.Type() == d.Storage && attrs.Int(d.Storage, int64(value)) == a && d.isValid(value)
	}
	return 0, false
}

func (d *EnumDef[E]) isValid(value E) bool {
	if d.Separator == "" {
		_, ok := d.Cases[value]
		return ok
	}
	for i := 0; value != 0 && i < len(d.compiled().flags); i++ {
		value &^= d.flags[i]
	}
	return value == 0
}

// Text returns the name of a case, or of each flag in value.
func (d *EnumDef[E]) Text(value E) string {
	if name, ok := d.Cases[value]; ok {
		return name
	}
	if !d.isValid(value) {
		return fmt.Sprintf("%s(%d)", d.Name, int64(value))
	}
	var names []string
	for _, flag := range d.compiled().flags {
		if value&flag == flag {
			names, value = append(names, d.Cases[flag]), value&^flag
		}
	}
	return strings.Join(names, d.Separator)
}

// Lookup is the inverse of [EnumDef.Text].
func (d *EnumDef[E]) Lookup(text string) (value E, ok bool) {
	if value, ok = d.compiled().values[text]; ok || d.Separator == "" {
		return value, ok
	}
	for name := range strings.SplitSeq(text, strings.TrimSpace(d.Separator)) {
		flag, ok := d.values[strings.TrimSpace(name)]
		if !ok {
			return 0, false
		}
		value |= flag
	}
	return value, true
}

// parse reads a case, or with combine several flags.
func (d *EnumDef[E]) parse(p *parser.Parser, combine bool) (value E) {
	separator := strings.TrimSpace(d.Separator)
	for more := true; more; more = combine && separator != "" && p.Accept(separator) {
		pos, name := p.Pos(), p.KeywordOrString()
		one, ok := d.Lookup(name)
		if !ok {
			p.ErrorAt(pos, "'%s' is no case of %s%s", name, d.Name, cmp.Or(suggest.Hint(name, maps.Keys(d.values)),
				"; expected one of "+strings.Join(slices.Sorted(maps.Keys(d.values)), ", ")))
		}
		value |= one
	}
	return value
}

func (d *EnumDef[E]) parseBody(p *parser.Parser, _ types.Type) types.Node {
	p.Check(p.Pos(), d.check())
	var params enumParams[E]
	d.syntax.parse(p, reflect.ValueOf(&params).Elem())
	return d.Attr(params.Value)
}

func (d *EnumDef[E]) startsBody(p *parser.Parser) bool { return d.compiled().syntax.starts(p) }

func (d *EnumDef[E]) asParam() paramCodec {
	return paramCodec{
		peek: func(p *parser.Parser) bool {
			_, ok := d.Lookup(p.PeekKeyword())
			return ok
		},
		parse: func(p *parser.Parser, v reflect.Value) { v.Set(reflect.ValueOf(d.parse(p, true))) },
		print: func(p *types.Printer, v reflect.Value) {
			if text := d.Text(v.Interface().(E)); d.Separator != "" || format.IsKeyword(text) {
				p.Text(text)
			} else {
				p.Quoted(text)
			}
		},
	}
}
