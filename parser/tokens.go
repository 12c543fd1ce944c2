package parser

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// Peek reports whether the next token is the given punctuation or keyword.
func (p *Parser) Peek(text string) bool {
	return len(p.text) == len(text) && p.text[0] == text[0] && (len(text) == 1 || p.text == text)
}

// Accept is like [Parser.Peek], and reads the token if it is there.
func (p *Parser) Accept(text string) bool {
	if !p.Peek(text) {
		return false
	}
	p.next()
	return true
}

// Expect reads the given punctuation or keyword.
func (p *Parser) Expect(text string) {
	if !p.Peek(text) {
		if is(text, 0, letter) {
			p.Errorf("expected '%s', found %s", text, p.found())
		}
		p.Expected("'" + text + "'")
	}
	p.next()
}

// PeekKeyword returns the next token if it is a bare word, or else "".
func (p *Parser) PeekKeyword() string {
	if p.kind != keyword {
		return ""
	}
	return p.text
}

// Keyword reads a bare word.
func (p *Parser) Keyword() string {
	if p.kind != keyword {
		p.Errorf("expected a keyword, found %s", p.found())
	}
	word := p.keep(p.text)
	p.next()
	return word
}

// PeekString reports whether a string is next.
func (p *Parser) PeekString() bool { return p.kind == quoted }

// Quoted reads a string, and returns its content.
func (p *Parser) Quoted() string {
	if p.kind != quoted {
		p.Errorf("expected a string, found %s", p.found())
	}
	s := p.keep(p.unquote())
	p.next()
	return s
}

// KeywordOrString reads a bare word or a string.
func (p *Parser) KeywordOrString() string {
	if p.kind == quoted {
		return p.Quoted()
	}
	return p.Keyword()
}

// PeekSymbol reports whether an @name is next.
func (p *Parser) PeekSymbol() bool { return p.kind == symbolName }

// SymbolName reads @name, and returns the name.
func (p *Parser) SymbolName() string {
	if p.kind != symbolName {
		p.Errorf("expected a symbol name such as @f, found %s", p.found())
	}
	name := p.text[1:]
	if name[0] == '"' {
		name = p.unquote()
	}
	p.next()
	return p.keep(name)
}

// List reads items, with commas between them, inside a pair of brackets such as
// "()". With "" for brackets there must be at least one item.
func (p *Parser) List(brackets string, item func()) {
	if brackets != "" {
		if p.Expect(brackets[:1]); p.Accept(brackets[1:]) {
			return
		}
	}
	for item(); p.Accept(","); {
		item()
	}
	if brackets != "" && !p.Accept(brackets[1:]) {
		p.Expected("',' or '" + brackets[1:] + "'")
	}
}

// PeekInt reports whether an integer, or a minus sign, is next.
func (p *Parser) PeekInt() bool { return p.kind == integer || p.Peek("-") }

// Int reads an integer that fits in 64 bits, with a sign.
func (p *Parser) Int() int64 {
	pos, negative := p.Pos(), p.Accept("-")
	if p.kind != integer {
		p.Errorf("expected an integer, found %s", p.found())
	}
	n, ok := smallInt(p.text)
	if !ok || n > math.MaxInt64 && (!negative || n != 1<<63) {
		p.ErrorAt(pos, "the integer does not fit in 64 bits")
	}
	if p.next(); negative {
		n = -n
	}
	return int64(n)
}

// Uint reads an integer that fits in 64 bits, without a sign.
func (p *Parser) Uint() uint64 {
	if p.kind != integer {
		p.Errorf("expected an integer without a sign, found %s", p.found())
	}
	n, ok := smallInt(p.text)
	if !ok {
		p.Errorf("the integer does not fit in 64 bits")
	}
	p.next()
	return n
}

// Float reads a float with a sign, or the bits of an f64 in hexadecimal.
func (p *Parser) Float() float64 {
	return p.floatOf(p.number(), types.F64).Float64()
}

func smallInt(text string) (n uint64, ok bool) {
	if len(text) > 2 && text[1] == 'x' {
		n, err := strconv.ParseUint(text[2:], 16, 64)
		return n, err == nil
	}
	if len(text) > 18 {
		n, err := strconv.ParseUint(text, 10, 64)
		return n, err == nil
	}
	for i := range len(text) {
		n = n*10 + uint64(text[i]-'0')
	}
	return n, true
}

// A number is a literal whose type may not be known yet.
type number struct {
	text              string
	pos               Pos
	negative, isFloat bool
}

func (p *Parser) number() number {
	n := number{pos: p.Pos(), negative: p.Accept("-")}
	if p.kind != integer && p.kind != float {
		p.Expected("a number")
	}
	n.text, n.isFloat = p.text, p.kind == float
	p.next()
	return n
}

// maxDigits bounds the time that converting a decimal number takes.
const maxDigits = 100_000

// big returns the magnitude, or nil if it needs more than width bits.
func (n number) big(width int) *big.Int {
	digits, base := n.text, 10
	if hex, ok := strings.CutPrefix(digits, "0x"); ok {
		digits, base = hex, 16
	}
	// The length tells first, since converting is slower than linear.
	if len(strings.TrimLeft(digits, "0")) > width/3+1 {
		return nil
	}
	if value, _ := new(big.Int).SetString(digits, base); value.BitLen() <= width {
		return value
	}
	return nil
}

// intOf returns n as an integer of type t. A signless type takes both the signed
// and the unsigned range.
func (p *Parser) intOf(n number, t types.Type) attrs.IntegerAttr {
	width := types.Width(t)
	switch {
	case n.isFloat || t != types.Index && !types.IsInteger(t):
		p.ErrorAt(n.pos, "the number %s cannot have the type %v", n.text, t)
	case n.negative && types.IsUnsigned(t):
		p.ErrorAt(n.pos, "a negative number cannot have the unsigned type %v", t)
	case n.negative && width > 64: // bytecode spells out its leading ones
		p.Check(n.pos, p.budget.Integer(width))
	}
	if small, ok := smallInt(n.text); ok && width > 0 && small < 1<<min(width-1, 63) && (small > 0 || !n.negative) {
		if n.negative {
			small = -small
		}
		return attrs.Int(t, int64(small))
	}
	if len(n.text) > maxDigits && !strings.HasPrefix(n.text, "0x") {
		p.ErrorAt(n.pos, "the integer passes the limit of %d decimal digits; write it in hexadecimal", maxDigits)
	}
	value := n.big(width)
	fits := value != nil
	if fits && n.negative {
		fits = value.Sign() > 0 && new(big.Int).Not(value.Neg(value)).BitLen() < width
	} else if fits && (t == types.Index || types.IsSigned(t)) {
		fits = value.BitLen() < width || width == 0
	}
	if !fits {
		p.ErrorAt(n.pos, "the integer is out of range for %v", t)
	}
	return attrs.BigInt(t, value)
}

func (n number) float64() float64 {
	x, _ := strconv.ParseFloat(n.text, 64) // too large a number is an infinity
	if n.negative {
		return -x
	}
	return x
}

func (p *Parser) floatOf(n number, t types.FloatType) attrs.FloatAttr {
	switch {
	case n.isFloat:
		return attrs.Float(t, n.float64())
	case !strings.HasPrefix(n.text, "0x"):
		p.ErrorAt(n.pos, "expected a float of type %v, found the integer %s; add '.0'", t, n.text)
	case n.negative:
		p.ErrorAt(n.pos, "the bits of a float take no minus sign")
	}
	bits := n.big(t.Width())
	if bits == nil {
		p.ErrorAt(n.pos, "the hexadecimal float has more bits than %v", t)
	}
	return attrs.FloatFromBits(t, bits)
}

// Shape reads dimensions, each followed by an 'x', as in "4x?x".
func (p *Parser) Shape() (dims []int64) {
	for p.kind == integer || p.Peek("?") {
		dims = append(dims, p.dimension())
		p.times()
	}
	return dims
}

func (p *Parser) dimension() int64 {
	if p.Accept("?") {
		return types.Dynamic
	}
	if strings.HasPrefix(p.text, "0x") { // as in 0xf32
		p.seek(p.start + 1)
		return 0
	}
	if p.kind != integer {
		p.Expected("a dimension")
	}
	return p.Int()
}

func (p *Parser) times() {
	if p.kind != keyword || p.text[0] != 'x' {
		p.Expected("'x' after a dimension")
	}
	p.seek(p.start + 1)
}
