// Package cpp reads the small C++ expressions that TableGen records hold, such as
// predicates and default values. What it cannot read becomes an [Unknown] node.
package cpp

import (
	"slices"
	"strings"
)

// A Kind is the kind of an [Expr].
type Kind uint8

// The kinds.
const (
	Unknown  Kind = iota
	Number        // Text
	String        // Text, with its quotes
	Name          // Text, with its namespaces
	Call          // Text<Classes>(Args)
	Method        // Args[0].Text(Args[1:])
	Operator      // Text, on one or two Args
	List          // {Args}
	Lambda        // [](T Text) { return Args[0]; }
	Apply         // the lambda Args[0], on Args[1]
)

// An Expr is an expression.
type Expr struct {
	Kind    Kind
	Text    string
	Classes []string
	Args    []*Expr
}

// Last returns a name without its namespaces.
func Last(name string) string { return strings.TrimSpace(name[strings.LastIndexByte(name, ':')+1:]) }

// Parse reads an expression.
func Parse(text string) *Expr {
	r := reader{tokens: scan(text)}
	e := r.binary(0)
	if r.accept(";"); r.failed || r.pos < len(r.tokens) {
		return &Expr{}
	}
	return e
}

func isWord(c byte) bool {
	return c == '_' || c == '$' || c == ':' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func scan(s string) (tokens []string) {
	for s = strings.TrimSpace(s); s != ""; s = strings.TrimSpace(s) {
		n := 1
		switch {
		case strings.HasPrefix(s, "/*"):
			_, s, _ = strings.Cut(s, "*/")
			continue
		case s[0] == '"':
			n = strings.IndexByte(s[1:], '"') + 2
		case isWord(s[0]):
			for n < len(s) && (isWord(s[n]) || s[n] == '.' && '0' <= s[0] && s[0] <= '9') {
				n++
			}
		case len(s) > 1 && slices.Contains([]string{"&&", "||", "==", "!=", "<=", ">=", "->"}, s[:2]):
			n = 2
		}
		tokens, s = append(tokens, s[:n]), s[n:]
	}
	return tokens
}

type reader struct {
	tokens     []string
	pos, depth int
	failed     bool
}

const maxDepth = 200

func (r *reader) peek() string {
	if r.failed || r.pos >= len(r.tokens) {
		return ""
	}
	return r.tokens[r.pos]
}

func (r *reader) next() string {
	token := r.peek()
	r.pos, r.failed = r.pos+1, token == ""
	return token
}

func (r *reader) accept(token string) bool { return r.peek() == token && r.next() != "" }
func (r *reader) expect(token string)      { r.failed = !r.accept(token) }

var levels = [][]string{{"||"}, {"&&"}, {"==", "!="}, {"<", ">", "<=", ">="}, {"+", "-"}, {"*"}}

func (r *reader) binary(level int) *Expr {
	if level == len(levels) {
		return r.unary()
	}
	e := r.binary(level + 1)
	for slices.Contains(levels[level], r.peek()) {
		e = &Expr{Kind: Operator, Text: r.next(), Args: []*Expr{e, r.binary(level + 1)}}
	}
	return e
}

func (r *reader) unary() *Expr {
	r.depth++
	defer func() { r.depth-- }()
	if r.failed = r.failed || r.depth > maxDepth; r.peek() == "!" || r.peek() == "-" {
		return &Expr{Kind: Operator, Text: r.next(), Args: []*Expr{r.unary()}}
	}
	e := r.primary()
	for r.accept(".") || r.accept("->") {
		method := &Expr{Kind: Method, Text: r.next(), Classes: r.classes()}
		r.expect("(")
		method.Args = append([]*Expr{e}, r.list(")")...)
		e = method
	}
	return e
}

func (r *reader) list(end string) (list []*Expr) {
	for !r.failed && !r.accept(end) {
		if len(list) > 0 {
			r.expect(",")
		}
		list = append(list, r.binary(0))
	}
	return list
}

func (r *reader) primary() *Expr {
	switch token := r.next(); {
	case token == "(":
		return r.parenthesized()
	case token == "{":
		return &Expr{Kind: List, Args: r.list("}")}
	case token == "[":
		return r.lambda()
	case token == "":
	case token[0] == '"':
		return &Expr{Kind: String, Text: token}
	case '0' <= token[0] && token[0] <= '9':
		return &Expr{Kind: Number, Text: token}
	case isWord(token[0]):
		e := &Expr{Kind: Name, Text: token, Classes: r.classes()}
		if r.peek() == "::get" {
			e.Text += r.next()
		}
		if r.accept("(") {
			e.Kind, e.Args = Call, r.list(")")
		}
		return e
	}
	r.failed = true
	return &Expr{}
}

// parenthesized skips what it cannot read, so that the rest of a predicate still counts.
func (r *reader) parenthesized() *Expr {
	start, e := r.pos, r.binary(0)
	if r.accept(")") {
		return e
	}
	r.pos, r.failed = start, false
	for open := 1; open > 0 && !r.failed; {
		switch r.next() {
		case "(":
			open++
		case ")":
			open--
		}
	}
	return &Expr{}
}

// classes reads template arguments, if they are next.
func (r *reader) classes() (names []string) {
	start := r.pos
	for more := r.accept("<"); more && r.peek() != "" && isWord(r.peek()[0]); more = r.accept(",") {
		if names = append(names, r.next()); r.accept(">") {
			return names
		}
	}
	r.pos = start
	return nil
}

func (r *reader) lambda() *Expr {
	e := &Expr{Kind: Lambda}
	for !r.failed && !r.accept(")") {
		e.Text = r.next()
	}
	r.expect("{")
	r.expect("return")
	e.Args = []*Expr{r.binary(0)}
	r.expect(";")
	if r.expect("}"); r.accept("(") {
		e = &Expr{Kind: Apply, Args: []*Expr{e, r.binary(0)}}
		r.expect(")")
	}
	return e
}
