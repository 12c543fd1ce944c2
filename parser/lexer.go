package parser

import (
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	punctuation
	keyword
	integer
	float
	quoted
	symbolName // @name
	hashName   // #name
	valueRef   // %name
	blockRef   // ^name
	bangName   // !name
)

type token struct {
	kind    tokenKind
	escaped bool // a string with a backslash in it
	start   int
	text    string
}

func (t *token) end() int { return t.start + len(t.text) }

// Classes of byte.
const (
	digit uint8 = 1 << iota
	hexDigit
	letter
	inKeyword
	inName
	space
	single // a token by itself
)

var classes = func() (table [256]uint8) {
	mark := func(bytes string, class uint8) {
		for i := range len(bytes) {
			table[bytes[i]] |= class
		}
	}
	mark("0123456789", digit|hexDigit|inKeyword|inName)
	mark("abcdefABCDEF", hexDigit)
	mark("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", letter|inKeyword|inName)
	mark("$.", inKeyword|inName)
	mark("-", inName)
	mark(" \t\r\n\x00", space)
	mark(":,()}[]<>=+*?|", single)
	return table
}()

func skip(s string, i int, class uint8) int {
	for i < len(s) && classes[s[i]]&class != 0 {
		i++
	}
	return i
}

func is(s string, i int, class uint8) bool { return i < len(s) && classes[s[i]]&class != 0 }

// next moves on by one token.
func (p *Parser) next() { p.seek(p.end()) }

// seek makes the token at or after byte i the current one.
func (p *Parser) seek(i int) {
	s := p.source
	p.prevEnd = i
	for i = skip(s, i, space); i+1 < len(s) && s[i] == '/' && s[i+1] == '/'; i = skip(s, i, space) {
		n := strings.IndexAny(s[i:], "\n\r")
		if i += n; n < 0 {
			i = len(s)
		}
	}
	p.start = i
	if i >= len(s) {
		p.kind, p.text = endOfFile, ""
		return
	}
	end := i + 1
	switch c := s[i]; {
	case classes[c]&single != 0:
		p.kind = punctuation
	case classes[c]&letter != 0:
		p.kind, end = keyword, skip(s, end, inKeyword)
	case c == '%':
		p.kind, end = valueRef, p.nameEnd(end)
	case classes[c]&digit != 0:
		p.kind, end = numberEnd(s, i)
	case c == '-' && is(s, end, digit):
		p.kind = punctuation
	default:
		p.kind, end = p.rareToken(i)
	}
	p.text = s[i:end]
}

func (p *Parser) rareToken(i int) (tokenKind, int) {
	s := p.source
	switch s[i] {
	case '"':
		return quoted, p.stringEnd(i)
	case '^':
		return blockRef, p.nameEnd(i + 1)
	case '!':
		return bangName, p.nameEnd(i + 1)
	case '@':
		if p.escaped = false; is(s, i+1, letter) {
			return symbolName, skip(s, i+1, inKeyword)
		}
		if !strings.HasPrefix(s[i+1:], `"`) {
			p.ErrorAt(Pos(i+1), "expected a letter, '_' or a string after '@'")
		}
		return symbolName, p.stringEnd(i + 1)
	}
	for _, long := range [...]string{"->", "{-#", "#-}", "..."} {
		if s[i] == long[0] && strings.HasPrefix(s[i:], long) {
			return punctuation, i + len(long)
		}
	}
	switch s[i] {
	case '#':
		return hashName, p.nameEnd(i + 1)
	case '-', '{', '/':
	default:
		r, _ := utf8.DecodeRuneInString(s[i:])
		p.ErrorAt(Pos(i), "unexpected character %q", r)
	}
	return punctuation, i + 1
}

func (p *Parser) nameEnd(i int) int {
	if is(p.source, i, digit) {
		return skip(p.source, i, digit)
	}
	end := skip(p.source, i, inName)
	if end == i {
		p.ErrorAt(Pos(i-1), "expected a name after '%c'", p.source[i-1])
	}
	return end
}

func numberEnd(s string, i int) (tokenKind, int) {
	if s[i] == '0' && is(s, i+2, hexDigit) && s[i+1] == 'x' {
		return integer, skip(s, i+2, hexDigit)
	}
	if i = skip(s, i, digit); i == len(s) || s[i] != '.' {
		return integer, i
	}
	if i = skip(s, i+1, digit); i+1 < len(s) && s[i]|0x20 == 'e' {
		exponent := i + 1
		if s[exponent] == '+' || s[exponent] == '-' {
			exponent++
		}
		if is(s, exponent, digit) {
			i = skip(s, exponent, digit)
		}
	}
	return float, i
}

// stringEnd returns the end of the string whose opening quote is at i.
func (p *Parser) stringEnd(i int) int {
	s := p.source
	p.escaped = false
	// Weights come as strings of megabytes, which the library scans far faster.
	if n := strings.IndexByte(s[i+1:], '"'); n > 256 && strings.HasPrefix(s[i+1:], "0x") {
		if body := s[i+1 : i+1+n]; !strings.Contains(body, "\n") && !strings.Contains(body, `\`) {
			return i + n + 2
		}
	}
	for i++; i < len(s) && s[i] != '\n' && s[i] != '\v' && s[i] != '\f'; i++ {
		switch {
		case s[i] == '"':
			return i + 1
		case s[i] != '\\':
			continue
		case is(s, i+1, hexDigit) && is(s, i+2, hexDigit):
			i += 2
		case i+1 < len(s) && strings.IndexByte(`"\nt`, s[i+1]) >= 0:
			i++
		default:
			p.ErrorAt(Pos(i), `unknown escape in a string: expected \", \\, \n, \t or two hexadecimal digits`)
		}
		p.escaped = true
	}
	p.ErrorAt(Pos(i), "the string is not closed on this line")
	return 0
}

func unhex(c byte) byte { return c&15 + c>>6*9 }

// unquote returns the content of the current token, which ends with a string.
func (p *Parser) unquote() string {
	body := p.text[strings.IndexByte(p.text, '"')+1 : len(p.text)-1]
	if !p.escaped {
		return body
	}
	out := make([]byte, 0, len(body))
	for i := 0; i < len(body); i++ {
		c := body[i]
		if c == '\\' {
			i++
			switch c = body[i]; c {
			case 'n':
				c = '\n'
			case 't':
				c = '\t'
			case '"', '\\':
			default:
				i++
				c = unhex(c)<<4 | unhex(body[i])
			}
		}
		out = append(out, c)
	}
	return string(out)
}

// A mark is a token to come back to.
type mark struct {
	token
	prevEnd int
}

func (p *Parser) mark() mark    { return mark{p.token, p.prevEnd} }
func (p *Parser) resume(m mark) { p.token, p.prevEnd = m.token, m.prevEnd }

// bodyEnd returns the end of the balanced text that opens with '<' at i.
func (p *Parser) bodyEnd(i int) int {
	if end, known := p.bodyEnds[i]; known {
		return end
	}
	s, open := p.source, make([]int, 0, 16)
	for start := i; ; i++ {
		if i == len(s) {
			p.ErrorAt(Pos(start), "the '<' here is never closed")
		}
		switch c := s[i]; c {
		case '<', '[', '{', '(':
			open = append(open, i)
		case '-':
			if strings.HasPrefix(s[i:], "->") {
				i++
			}
		case '"':
			i = p.stringEnd(i) - 1
		case '>', ']', '}', ')':
			from := open[len(open)-1]
			want := s[from] + 2
			if s[from] == '(' {
				want = ')'
			}
			if c != want {
				p.ErrorAt(Pos(start), "unbalanced brackets in what follows: expected '%c', found '%c'", want, c)
			}
			if open = open[:len(open)-1]; len(open) == 0 {
				return i + 1
			}
			if c == '>' && i-from > longestCached && len(open) <= MaxDepth {
				put(&p.bodyEnds, from, i+1)
			}
		}
	}
}
