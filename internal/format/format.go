// Package format reads the assembly-format language, in which ops, types and
// attributes declare their syntax. It knows the grammar and the spacing rules,
// and nothing of what variables and directives mean.
package format

import (
	"fmt"
	"slices"
	"strings"
)

// Kind is the kind of an [Element].
type Kind uint8

// The kinds.
const (
	Literal   Kind = iota // `text`
	Space                 // ``, ` ` or `\n`
	Variable              // $name
	String                // "text", as an argument of custom
	Directive             // name, name(args) or custom<Name>(args)
	Group                 // (then)? or (then):(else)?
	Clauses               // oilist(a | b)
)

// An Element is one piece of a format.
type Element struct {
	Kind   Kind
	Text   string // the literal, or the name of the variable or directive
	Custom string // the Name of custom<Name>
	Anchor bool   // marked with '^'
	Args   []Element
	Lists  [][]Element // a group's then and else, or the clauses
}

// Is reports whether e is the directive of that name.
func (e Element) Is(directive string) bool { return e.Kind == Directive && e.Text == directive }

// Parse reads a format.
func Parse(text string) ([]Element, error) {
	r := reader{text: text}
	elements := r.list()
	if r.peek(); r.pos < len(text) {
		r.fail("an element")
	}
	if slices.ContainsFunc(elements, func(e Element) bool { return e.Anchor }) && r.err == nil {
		return nil, fmt.Errorf("'^' is allowed only inside an optional group")
	}
	return elements, r.err
}

const maxDepth = 100

type reader struct {
	text       string
	pos, depth int
	err        error
}

func (r *reader) fail(expected string) {
	if r.err == nil {
		found := "the end"
		if rest := strings.Fields(r.text[r.pos:]); len(rest) > 0 {
			found = fmt.Sprintf("%q", rest[0])
		}
		r.err = fmt.Errorf("at offset %d: expected %s, found %s", r.pos, expected, found)
	}
	r.pos = len(r.text)
}

func (r *reader) peek() byte {
	r.pos = len(r.text) - len(strings.TrimLeft(r.text[r.pos:], " \t\r\n"))
	if r.pos == len(r.text) {
		return 0
	}
	return r.text[r.pos]
}

func (r *reader) accept(c byte) bool {
	if r.peek() != c {
		return false
	}
	r.pos++
	return true
}

func (r *reader) expect(c byte) {
	if !r.accept(c) {
		r.fail(fmt.Sprintf("'%c'", c))
	}
}

func (r *reader) list() (elements []Element) {
	for c := r.peek(); c != 0 && c != ')' && c != '|'; c = r.peek() {
		elements = append(elements, r.element())
	}
	return elements
}

func (r *reader) element() (e Element) {
	if r.depth++; r.depth > maxDepth {
		r.fail("less nesting")
		return e
	}
	switch {
	case r.accept('`'):
		e = r.literal()
	case r.accept('"'):
		e = Element{Kind: String, Text: r.until('"')}
	case r.accept('$'):
		e = Element{Kind: Variable, Text: r.word("a variable's name")}
	case r.accept('('):
		e = r.group()
	default:
		e = r.directive()
	}
	e.Anchor = r.accept('^')
	r.depth--
	return e
}

func (r *reader) until(end byte) string {
	n := strings.IndexByte(r.text[r.pos:], end)
	if n < 0 {
		r.fail(fmt.Sprintf("a closing %c", end))
		return ""
	}
	r.pos += n + 1
	return r.text[r.pos-n-1 : r.pos-1]
}

func (r *reader) word(what string) string {
	start := r.pos
	for r.pos < len(r.text) && (isLetter(r.text[r.pos]) || isDigit(r.text[r.pos]) || r.text[r.pos] == '-') {
		r.pos++
	}
	if r.pos == start {
		r.fail(what)
		return ""
	}
	return r.text[start:r.pos]
}

func (r *reader) literal() Element {
	start := r.pos - 1
	switch text := r.until('`'); {
	case text == "" || text == " " || text == "\n":
		return Element{Kind: Space, Text: text}
	case text == `\n`:
		return Element{Kind: Space, Text: "\n"}
	case IsKeyword(text) || text == "->" || text == "..." || len(text) == 1 && strings.ContainsAny(text, ":,=<>()[]{}?+*-|/"):
		return Element{Kind: Literal, Text: text}
	}
	r.pos = start
	r.fail("one keyword or one punctuation mark in a literal")
	return Element{}
}

func (r *reader) group() Element {
	start := r.pos - 1
	e := Element{Kind: Group, Lists: [][]Element{r.list(), nil}}
	if r.expect(')'); r.accept(':') {
		r.expect('(')
		e.Lists[1] = r.list()
		r.expect(')')
	}
	r.expect('?')
	anchors := 0
	for _, child := range slices.Concat(e.Lists...) {
		if child.Anchor {
			anchors++
		}
	}
	if r.err == nil && (anchors != 1 || !slices.ContainsFunc(e.Lists[0], func(e Element) bool { return e.Kind != Space })) {
		r.pos = start
		r.fail("an optional group with content and exactly one '^'")
	}
	return e
}

func (r *reader) directive() Element {
	e := Element{Kind: Directive, Text: r.word("a literal, variable, directive or group")}
	switch e.Text {
	case "oilist":
		e.Kind = Clauses
		for r.expect('('); len(e.Lists) == 0 || r.accept('|'); {
			if r.peek() != '`' {
				r.fail("a literal to start the clause")
			}
			e.Lists = append(e.Lists, r.list())
		}
		r.expect(')')
	case "custom":
		r.expect('<')
		e.Custom = r.word("a name")
		r.expect('>')
		fallthrough
	case "type", "functional-type", "qualified", "ref", "struct":
		for r.expect('('); r.err == nil && (len(e.Args) == 0 || r.accept(',')); {
			e.Args = append(e.Args, r.element())
		}
		r.expect(')')
	}
	return e
}

func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// IsKeyword reports whether s can be written without quotes.
func IsKeyword(s string) bool {
	for i := range len(s) {
		if c := s[i]; !isLetter(c) && (i == 0 || !isDigit(c) && c != '$' && c != '.') {
			return false
		}
	}
	return s != ""
}

// Spacing decides, element by element, where a format prints spaces. The zero
// value is the state after the name of the op, type or attribute.
type Spacing struct {
	tight            bool // after an opening bracket or explicit whitespace
	afterPunctuation bool
}

// Literal returns what to print for a literal or for whitespace.
func (s *Spacing) Literal(e Element) string {
	text := e.Text
	if e.Kind == Space {
		if text != "\n" {
			s.tight, s.afterPunctuation = true, text == ""
		}
		return text
	}
	hugs := "<>(){}[],"
	if s.afterPunctuation {
		hugs = ">)}],"
	}
	spaced := !s.tight && (len(text) > 1 || !strings.Contains(hugs, text))
	s.tight, s.afterPunctuation = len(text) == 1 && strings.ContainsAny(text, "<({["), !isLetter(text[0])
	if spaced {
		return " " + text
	}
	return text
}

// Value returns what to print before a variable or directive.
func (s *Spacing) Value() string {
	spaced := !s.tight || !s.afterPunctuation
	*s = Spacing{}
	if spaced {
		return " "
	}
	return ""
}

// Dictionary notes an attribute dictionary, which prints its own space.
func (s *Spacing) Dictionary() { s.afterPunctuation = false }
