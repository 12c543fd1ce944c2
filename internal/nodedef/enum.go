package nodedef

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/format"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/internal/suggest"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// An Enum is the part of a [Def] that only an enum has. A value of its Go type is
// converted to a uint64.
type Enum struct {
	Cases     reflect.Value // a map to names
	Separator string
	Storage   types.Type
	// Wrap gives an attribute its Go type.
	Wrap func(EnumAttr) types.Attribute

	names  map[uint64]string
	values map[string]uint64
	flags  []uint64         // groups first, then single bits in order
	small  [16]atomic.Value // of *madeEnum
}

// A madeEnum is one of the first values, which many ops have.
type madeEnum struct {
	attr types.Attribute
	text atomic.Value // of string
}

func (d *Def) made(value uint64) *madeEnum {
	if value >= uint64(len(d.Enum.small)) {
		return nil
	} else if d.Enum.small[value].Load() == nil {
		d.Enum.small[value].Store(&madeEnum{attr: d.newAttr(value)})
	}
	made, _ := d.Enum.small[value].Load().(*madeEnum)
	return made
}

// An EnumAttr is the attribute of an enum that has no Storage.
type EnumAttr struct {
	def   *Def
	value uint64
}

// ValueOf returns what a holds. A method would be promoted to users.
func ValueOf(a EnumAttr) uint64 { return a.value }

// IsAttribute implements [types.Attribute].
func (EnumAttr) IsAttribute() {}

// String implements [types.Node].
//
//go:noinline
func (a EnumAttr) String() string { return types.Sprint(a) }

// Print implements [types.Node].
//
//go:noinline
func (a EnumAttr) Print(p *types.Printer) {
	made := a.def.made(a.value)
	if made == nil {
		p.Dialect(a)
		return
	}
	text, ok := made.text.Load().(string)
	if !ok {
		var alone types.Printer
		alone.Dialect(a)
		text = string(printing.Of(&alone).Buf)
		made.text.Store(text)
	}
	p.Text(text)
}

// FullName implements [types.DialectNode].
func (a EnumAttr) FullName() string { return a.def.Name }

// PrintBody implements [types.DialectNode].
//
//go:noinline
func (a EnumAttr) PrintBody(p *types.Printer) {
	a.def.syntax.print(p, reflect.ValueOf(enumParams{a.value}))
}

type enumParams struct{ Value uint64 }

func bitsOf(v reflect.Value) uint64 {
	if v.CanInt() {
		return uint64(v.Int())
	}
	return v.Uint()
}

func (d *Def) compileEnum() (err error) {
	e := d.Enum
	e.names, e.values = make(map[uint64]string, e.Cases.Len()), make(map[string]uint64, e.Cases.Len())
	for cases := e.Cases.MapRange(); cases.Next(); {
		value, name := bitsOf(cases.Key()), cases.Value().String()
		if e.names[value], e.values[name] = name, value; value != 0 {
			e.flags = append(e.flags, value)
		}
	}
	slices.SortFunc(e.flags, func(a, b uint64) int {
		return cmp.Or(bits.OnesCount64(b)-bits.OnesCount64(a), cmp.Compare(a, b))
	})
	d.syntax, err = compileParams([]field{{name: "value", typ: d.GoType}}, d.Format, []*Def{d})
	switch {
	case len(e.values) == 0 || len(e.values) != len(e.names):
		return errors.New("it needs cases, each with a name of its own")
	case e.Storage != nil && !types.IsInteger(e.Storage):
		return fmt.Errorf("its storage must be an integer type, not %v", e.Storage)
	}
	return err
}

// cases returns the enum with its tables, which serve even if the definition has a mistake.
func (d *Def) cases() *Enum {
	_ = d.Check()
	return d.Enum
}

// Attr returns the attribute that holds an enum's value.
func (d *Def) Attr(value uint64) types.Attribute {
	if made := d.made(value); made != nil {
		return made.attr
	}
	return d.newAttr(value)
}

func (d *Def) newAttr(value uint64) types.Attribute {
	if d.Enum.Storage != nil {
		return attrs.Int(d.Enum.Storage, int64(value))
	}
	return d.cases().Wrap(EnumAttr{d, value})
}

// Holds reports whether a is a valid attribute of the enum.
func (d *Def) Holds(a EnumAttr) bool { return a.def == d && d.isValid(a.value) }

// Stores reports whether a is the integer in which the enum stores the valid value.
func (d *Def) Stores(a attrs.IntegerAttr, value uint64) bool {
	return a.Type() == d.Enum.Storage && attrs.Int(d.Enum.Storage, int64(value)) == a && d.isValid(value)
}

func (d *Def) isValid(value uint64) bool {
	if d.Enum.Separator == "" {
		_, ok := d.cases().names[value]
		return ok
	}
	for i := 0; value != 0 && i < len(d.cases().flags); i++ {
		value &^= d.Enum.flags[i]
	}
	return value == 0
}

// Text returns the name of a case, or of each flag in value.
func (d *Def) Text(value uint64) string {
	e := d.cases()
	if name, ok := e.names[value]; ok {
		return name
	}
	if !d.isValid(value) {
		return fmt.Sprintf("%s(%d)", d.Name, int64(value))
	}
	var names []string
	for _, flag := range e.flags {
		if value&flag == flag {
			names, value = append(names, e.names[flag]), value&^flag
		}
	}
	return strings.Join(names, e.Separator)
}

// Lookup is the inverse of [Def.Text].
func (d *Def) Lookup(text string) (value uint64, ok bool) {
	e := d.cases()
	if value, ok = e.values[text]; ok || e.Separator == "" {
		return value, ok
	}
	for name := range strings.SplitSeq(text, strings.TrimSpace(e.Separator)) {
		flag, ok := e.values[strings.TrimSpace(name)]
		if !ok {
			return 0, false
		}
		value |= flag
	}
	return value, true
}

// PeekCase reports whether the name of a case is next.
func (d *Def) PeekCase(p *parser.Parser) bool {
	_, ok := d.Lookup(p.PeekKeyword())
	return ok
}

// ParseCase reads a case, or with combine several flags.
func (d *Def) ParseCase(p *parser.Parser, combine bool) (value uint64) {
	separator := strings.TrimSpace(d.Enum.Separator)
	for more := true; more; more = combine && separator != "" && p.Accept(separator) {
		pos, name := p.Pos(), p.KeywordOrString()
		one, ok := d.Lookup(name)
		if names := maps.Keys(d.Enum.values); !ok {
			p.ErrorAt(pos, "'%s' is no case of %s%s", name, d.Name,
				cmp.Or(suggest.Hint(name, names), "; expected one of "+strings.Join(slices.Sorted(names), ", ")))
		}
		value |= one
	}
	return value
}

func (d *Def) parseEnumBody(p *parser.Parser) types.Node {
	var params enumParams
	d.syntax.parse(p, reflect.ValueOf(&params).Elem())
	return d.Attr(params.Value)
}

func (d *Def) enumParam() paramCodec {
	return paramCodec{
		peek: d.PeekCase,
		parse: func(p *parser.Parser, v reflect.Value) {
			if value := d.ParseCase(p, true); v.CanInt() {
				v.SetInt(int64(value))
			} else {
				v.SetUint(value)
			}
		},
		print: func(p *types.Printer, v reflect.Value) {
			if text := d.Text(bitsOf(v)); d.Enum.Separator != "" || format.IsKeyword(text) {
				p.Text(text)
			} else {
				p.Quoted(text)
			}
		},
	}
}
