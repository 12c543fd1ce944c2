package types

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/internal/apfloat"
	"github.com/go-mlir/mlir/internal/format"
	"github.com/go-mlir/mlir/internal/printing"
)

// A Printer is what types and attributes write themselves to. The asmprinter
// package extends it to operations.
type Printer struct{ carrier }

type carrier = printing.Carrier

func (p *Printer) own() *printing.State { return printing.Own(&p.carrier) }

// Sprint returns the text of a type or an attribute, without aliases. If
// repeated parts would swell it by more than a mebibyte, it is cut short with "...".
func Sprint(n Node) string {
	var p Printer
	s := p.own()
	s.Repeated = printing.MaxRepeated - 1<<20
	if p.node(n); s.Err != nil {
		return string(s.Buf[:200]) + "..."
	}
	return string(s.Buf)
}

// Text writes s as it is.
func (p *Printer) Text(s string) { p.own().Buf = append(p.own().Buf, s...) }

// Int writes n in decimal.
func (p *Printer) Int(n int64) { p.own().Buf = strconv.AppendInt(p.own().Buf, n, 10) }

// Float writes x so that it reads back exactly.
func (p *Printer) Float(x float64) {
	p.own().Buf, _ = apfloat.F64.Append(p.own().Buf, apfloat.F64.FromFloat64(x))
}

// Quoted writes s as a string literal.
func (p *Printer) Quoted(s string) { p.own().Quoted(s) }

// KeywordOrString writes s bare if it is a keyword, or else quoted.
func (p *Printer) KeywordOrString(s string) {
	if format.IsKeyword(s) {
		p.Text(s)
	} else {
		p.Quoted(s)
	}
}

// SymbolName writes @name.
func (p *Printer) SymbolName(name string) {
	p.Text("@")
	p.KeywordOrString(name)
}

// Comma writes ", " unless i, a position in a list, is zero.
func (p *Printer) Comma(i int) {
	if i > 0 {
		p.Text(", ")
	}
}

// Size writes n, or "?" if it is [Dynamic].
func (p *Printer) Size(n int64) {
	if n == Dynamic {
		p.Text("?")
	} else {
		p.Int(n)
	}
}

// Shape writes each dimension and an "x" after it, as in "4x?x".
func (p *Printer) Shape(dims []int64) {
	for _, d := range dims {
		p.Size(d)
		p.Text("x")
	}
}

func (p *Printer) node(n Node) {
	switch n := n.(type) {
	case Type:
		p.Type(n)
	case Attribute:
		p.Attribute(n)
	}
}

func (p *Printer) aliased(n Node) bool { return p.own().Alias != nil && p.own().Alias(n) }

// Type writes t, or its alias.
func (p *Printer) Type(t Type) {
	var open, text string
	switch t := t.(type) {
	case IntegerType:
		text = t.n.name
	case FloatType:
		text = t.String()
	case IndexType:
		text = "index"
	case nil:
		text = "<<NULL TYPE>>"
	case TensorType:
		open, text = "tensor<", t.plainText()
	case MemRefType:
		open, text = "memref<", t.plainText()
	}
	if text != "" {
		p.own().Buf = append(append(p.own().Buf, open...), text...)
	} else if !p.aliased(t) && p.own().Enter(t) {
		t.Print(p)
		p.own().Leave()
	}
}

// Types writes the types with commas between them.
func (p *Printer) Types(list []Type) {
	for i, t := range list {
		p.Comma(i)
		p.Type(t)
	}
}

// ResultTypes writes what follows "->": one type bare, and others in parentheses.
func (p *Printer) ResultTypes(list []Type) {
	if len(list) == 1 {
		if _, nested := list[0].(FunctionType); !nested {
			p.Type(list[0])
			return
		}
	}
	p.Text("(")
	p.Types(list)
	p.Text(")")
}

// Attribute writes a, or its alias.
func (p *Printer) Attribute(a Attribute) { p.attribute(a, printing.SuffixNever) }

// ElementAttribute writes a as in an array, where i64 and f64 go without saying.
func (p *Printer) ElementAttribute(a Attribute) { p.attribute(a, printing.SuffixImplied) }

// AttributeWithoutType writes a without the ": type" that would follow it.
func (p *Printer) AttributeWithoutType(a Attribute) { p.attribute(a, printing.SuffixAlways) }

// attribute leaves the type out if the attribute's own rule is at least omit.
func (p *Printer) attribute(a Attribute, omit printing.Suffix) {
	if a == nil {
		p.Text("<<NULL ATTRIBUTE>>")
		return
	}
	if p.aliased(a) || !p.own().Enter(a) {
		return
	}
	p.own().Suffix = printing.SuffixAlways // a direct call of Print may have left it set
	a.Print(p)
	suffix := p.own().Suffix
	p.own().Suffix = printing.SuffixAlways
	if typed, ok := a.(interface{ Type() Type }); ok && suffix < omit {
		if t := typed.Type(); t != nil && t != None {
			p.Text(" : ")
			p.Type(t)
		}
	}
	p.own().Leave()
}

// Stripped writes n without its "!dialect.name", for a place where that is
// known. A node with an alias, or with nothing after its name, is written whole.
func (p *Printer) Stripped(n Node) {
	body, ok := n.(interface{ PrintBody(*Printer) })
	if !ok {
		p.node(n)
		return
	}
	if p.aliased(n) || !p.own().Enter(n) {
		return
	}
	if start := p.hold(func() { body.PrintBody(p) }); start == len(p.own().Buf) {
		p.node(n)
	}
	p.own().Leave()
}

// hold keeps what write prints in the buffer, and returns where it starts.
func (p *Printer) hold(write func()) int {
	s := p.own()
	start, spill := len(s.Buf), s.Spill
	s.Spill = nil
	write()
	s.Spill = spill
	return start
}

// Dialect writes a dialect's type or attribute in full. It serves as the Print
// method of one that is not made by a definition in the dialect package.
func (p *Printer) Dialect(n DialectNode) {
	name, mnemonic, _ := strings.Cut(n.FullName(), ".")
	if _, ok := n.(Type); ok {
		p.Text("!")
	} else {
		p.Text("#")
	}
	p.Text(name)
	p.Text(".")
	start := p.hold(func() {
		p.Text(mnemonic)
		n.PrintBody(p)
	})
	if s := p.own(); !followsDot(s.Buf[start:]) {
		s.Buf[start-1] = '<'
		p.Text(">")
	}
}

// followsDot reports whether text can be written as "dialect.text", and need
// not be "dialect<text>".
func followsDot(text []byte) bool {
	if bytes.HasSuffix(text, []byte("-")) { // which a '>' would make an arrow
		return !bytes.ContainsFunc(text, func(r rune) bool { return !format.IsKeyword("a"+string(r)) && r != '-' })
	}
	for i, c := range text {
		letter := 'a' <= c|0x20 && c|0x20 <= 'z'
		if !letter && (i == 0 || c != '.' && c != '_' && (c < '0' || c > '9')) {
			return i > 0 && c == '<' && text[len(text)-1] == '>'
		}
	}
	return len(text) > 0
}
