package parser

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/internal/ptrmap"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An Operand is the name of a value whose type is not yet known. See [Parser.Resolve].
type Operand struct {
	valueName
	pos Pos
}

type valueName struct {
	name   string // with its '%'
	number int    // in a group of results
}

// Pos returns where the operand is written.
func (o Operand) Pos() Pos { return o.pos }

// String returns the operand as in "%x" or "%x#1".
func (o Operand) String() string {
	if o.number == 0 {
		return o.name
	}
	return o.name + "#" + strconv.Itoa(o.number)
}

// A definition is an argument, or a run of results.
type definition struct {
	first *ir.Value
	count int
}

func (d *definition) at(i int) *ir.Value {
	if i == 0 {
		return d.first
	}
	return d.first.DefiningOp().Result(d.first.Index() + i)
}

// A forwardUse stands for a value that is used before it is defined.
type forwardUse struct {
	placeholder *ir.Value
	pos         Pos
}

// hashOfName keeps %v1, %v2, … next to each other in the table, and so in the cache.
func hashOfName(name string) uint32 {
	var stem, number uint32
	for i := 1; i < len(name); i++ {
		if c := name[i] - '0'; c < 10 {
			number = number*10 + uint32(c)
		} else {
			stem = (stem + number + uint32(name[i])) * 0x9E3779B1
			stem, number = stem^stem>>15, 0
		}
	}
	return stem + number + number>>16*0x9E3779B1
}

// PeekOperand reports whether a %name is next, other than a result of an op that
// starts a new line.
func (p *Parser) PeekOperand() bool { return p.kind == valueRef && !p.startsOp() }

// startsOp tells an optional operand at the end of one op from the results of the next.
func (p *Parser) startsOp() bool {
	if gap := p.source[p.prevEnd:p.Pos()]; len(gap) == 0 || gap == " " || !strings.Contains(gap, "\n") {
		return false
	}
	if p.prevEnd > 0 && strings.IndexByte("([<,", p.source[p.prevEnd-1]) >= 0 {
		return false
	}
	defer p.resume(p.mark())
	for p.kind == valueRef || p.kind == integer || p.Peek(",") || p.Peek(":") {
		p.next()
	}
	return p.Accept("=") && (p.kind == keyword || p.kind == quoted)
}

// Operand reads %name or %name#1.
func (p *Parser) Operand() Operand {
	if p.kind != valueRef {
		p.Expected("a value such as %x")
	}
	o := Operand{valueName{name: p.text}, p.Pos()}
	if p.next(); p.kind == hashName {
		n, err := strconv.ParseUint(p.text[1:], 10, 31)
		if err != nil {
			p.Errorf("expected a result number after '%s', found %s", o.name, p.found())
		}
		o.number = int(n)
		p.next()
	}
	return o
}

// Operands reads none or more operands with commas between them, and appends
// them to dst.
func (p *Parser) Operands(dst []Operand) []Operand {
	if p.kind == valueRef {
		for dst = append(dst, p.Operand()); p.Accept(","); {
			dst = append(dst, p.Operand())
		}
	}
	return dst
}

// OperandsIn reads operands inside a pair of brackets, such as "[]".
func (p *Parser) OperandsIn(brackets string) (list []Operand) {
	p.List(brackets, func() { list = append(list, p.Operand()) })
	return list
}

// Resolve returns the value that o names, which must have type t.
func (p *Parser) Resolve(o Operand, t types.Type) *ir.Value {
	var v *ir.Value
	if d, _ := ptrmap.Find(&p.values, o.name, hashOfName(o.name)); d != nil {
		if o.number >= d.count {
			p.ErrorAt(o.pos, "'%s' has no result #%d", o.name, o.number)
		}
		v = d.at(o.number)
	} else if v = p.forward[o.valueName].placeholder; v == nil {
		v = new(ir.Block).AddArgument(t, p.Loc(o.pos))
		put(&p.forward, o.valueName, forwardUse{v, o.pos})
	}
	if !handle.Same(v.Type(), t) && v.Type() != t {
		p.conflict(o.pos, v, "'%v' is used as %v, but has the type %v", o, t, v.Type())
	}
	return v
}

// ResolveAll resolves each operand with the type in the same position, or all
// with the same type if one is given.
func (p *Parser) ResolveAll(operands []Operand, list ...types.Type) []*ir.Value {
	if len(list) != 1 && len(list) != len(operands) {
		p.ErrorAt(Pos(p.prevEnd), "expected a type for each of the %d operands, found %d", len(operands), len(list))
	}
	values := make([]*ir.Value, len(operands))
	for i, o := range operands {
		values[i] = p.Resolve(o, list[min(i, len(list)-1)])
	}
	return values
}

func (p *Parser) conflict(pos Pos, earlier *ir.Value, format string, args ...any) {
	p.Check(pos, ir.WithNote(ir.Errorf(p.Loc(pos), format, args...), earlier.Loc(), "it first appears here"))
}

func (p *Parser) define(name string, pos Pos, d definition) {
	hash := hashOfName(name)
	if old, _ := ptrmap.Find(&p.values, name, hash); old != nil {
		p.conflict(pos, old.first, "'%s' is already defined", name)
	}
	ptrmap.Add(&p.values, name, hash, d)
	if p.options.KeepNames && !is(name, 1, digit) {
		d.first.SetName(p.keep(name[1:]))
	}
	for i := 0; len(p.forward) > 0 && i < d.count; i++ {
		if use, ok := p.forward[valueName{name, i}]; ok {
			if t := d.at(i).Type(); t != use.placeholder.Type() {
				p.conflict(pos, use.placeholder, "'%s' is defined as %v, but was used as %v", name, t, use.placeholder.Type())
			}
			use.placeholder.ReplaceAllUses(d.at(i))
			delete(p.forward, valueName{name, i})
		}
	}
}

func (p *Parser) checkForwardUses() {
	if len(p.forward) > 0 {
		first := slices.MinFunc(slices.Collect(maps.Keys(p.forward)), func(a, b valueName) int { return int(p.forward[a].pos - p.forward[b].pos) })
		p.ErrorAt(p.forward[first].pos, "'%v' is never defined, or is out of scope here", Operand{valueName: first})
	}
}

// An Argument declares an argument of a region's entry block.
type Argument struct {
	Type  types.Type
	Attrs attrs.DictionaryAttr
	name  string
	pos   Pos
	loc   *trailingLoc
}

// Argument reads %name and any location. The caller sets the type.
func (p *Parser) Argument() Argument {
	a := p.argumentName()
	a.loc = p.keptLoc()
	return a
}

// TypedArgument reads "%name: type", any attributes, and any location. The name
// and its colon may be missing, as in the declaration of a function.
func (p *Parser) TypedArgument() (a Argument) {
	if p.kind == valueRef {
		a = p.argumentName()
		p.Expect(":")
	}
	if a.Type = p.Type(); p.Peek("{") {
		a.Attrs = p.Attribute().(attrs.DictionaryAttr)
	}
	a.loc = p.keptLoc()
	return a
}

func (p *Parser) argumentName() Argument {
	o := p.Operand()
	if p.prevEnd != int(o.pos)+len(o.name) {
		p.ErrorAt(o.pos, "the name of an argument takes no result number")
	}
	return Argument{name: o.name, pos: o.pos}
}

func (p *Parser) addArgument(b *ir.Block, a Argument) {
	if a.Type == nil {
		p.ErrorAt(a.pos, "the argument '%s' has no type", a.name)
	}
	v := b.AddArgument(a.Type, p.Loc(a.pos))
	if a.loc != nil {
		p.applyLoc(*a.loc, locOwner{arg: v})
	}
	p.define(a.name, a.pos, definition{v, 1})
}
