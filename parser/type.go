package parser

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/advice"
	"github.com/go-mlir/mlir/internal/suggest"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Type reads a type.
func (p *Parser) Type() types.Type {
	t := p.OptionalType()
	if t == nil {
		p.Expected("a type")
	}
	return t
}

// OptionalType reads a type if one is next, or else returns nil.
func (p *Parser) OptionalType() types.Type {
	if p.kind == keyword {
		if t := p.scalarType(); t != nil {
			p.next()
			return t
		}
	}
	switch {
	case p.kind == bangName || p.Peek("tensor") || p.Peek("memref") || p.Peek("vector"):
		return cached(p, p.angleEnd(), (*Parser).compositeType)
	case p.Peek("(") || p.Peek("tuple") || p.Peek("complex"):
		return p.compositeType()
	}
	return nil
}

// PeekType reports whether a type is next.
func (p *Parser) PeekType() bool {
	switch p.text {
	case "(", "tensor", "memref", "vector", "tuple", "complex":
		return true
	}
	return p.kind == bangName || p.kind == keyword && p.scalarType() != nil
}

func (p *Parser) scalarType() types.Type {
	switch p.text {
	case "i1":
		return types.I1
	case "i32":
		return types.I32
	case "i64":
		return types.I64
	case "f32":
		return types.F32
	case "f64":
		return types.F64
	case "index":
		return types.Index
	case "none":
		return types.None
	case "tensor", "memref", "vector":
		return nil
	}
	for signedness, prefix := range [...]string{types.Signless: "i", types.Signed: "si", types.Unsigned: "ui"} {
		if digits, ok := strings.CutPrefix(p.text, prefix); ok && digits != "" && skip(digits, 0, digit) == len(digits) {
			width, _ := strconv.ParseInt(digits, 10, 32) // saturates
			return checked(types.NewInteger(int(width), types.Signedness(signedness)))(p, p.Pos())
		}
	}
	if t, ok := types.FloatNamed(p.text); ok {
		return t
	}
	return nil
}

func (p *Parser) compositeType() (t types.Type) {
	p.descend(1)
	switch pos, name := p.Pos(), p.text; {
	case p.kind == bangName:
		t = p.dialectType()
	case name == "(":
		t = types.Function(p.signature(nil, nil))
	default:
		p.next()
		if name == "tuple" {
			var elems []types.Type
			p.List("<>", func() { elems = append(elems, p.Type()) })
			t = types.Tuple(elems...)
			break
		}
		p.Expect("<")
		switch name {
		case "complex":
			t = checked(types.NewComplex(p.Type()))(p, pos)
		case "vector":
			t = p.vectorBody(pos)
		case "tensor":
			t = p.tensorBody(pos)
		default:
			t = p.memrefBody(pos)
		}
		p.Expect(">")
	}
	p.depth--
	return t
}

// Types reads one or more types with commas between them, and appends them to dst.
func (p *Parser) Types(dst []types.Type) []types.Type {
	for dst = append(dst, p.Type()); p.Accept(","); {
		dst = append(dst, p.Type())
	}
	return dst
}

func (p *Parser) typesInParens(dst []types.Type) []types.Type {
	if p.Expect("("); !p.Accept(")") {
		dst = p.Types(dst)
		p.Expect(")")
	}
	return dst
}

// ResultTypes reads what follows "->": one type, or a list in parentheses. It
// appends them to dst.
func (p *Parser) ResultTypes(dst []types.Type) []types.Type {
	if p.Peek("(") {
		return p.typesInParens(dst)
	}
	return append(dst, p.Type())
}

// FunctionalType reads a function type, and appends its parts to the two lists.
func (p *Parser) FunctionalType(inputs, results []types.Type) (_, _ []types.Type) {
	if p.Peek("(") {
		return p.signature(inputs, results)
	}
	f := TypeAs[types.FunctionType](p, "a function type")
	for t := range f.Inputs() {
		inputs = append(inputs, t)
	}
	for t := range f.Results() {
		results = append(results, t)
	}
	return inputs, results
}

func (p *Parser) signature(inputs, results []types.Type) (_, _ []types.Type) {
	inputs = p.typesInParens(inputs)
	p.Expect("->")
	return inputs, p.ResultTypes(results)
}

// TypeAs reads a type that must be a T. The summary completes "expected …".
func TypeAs[T types.Type](p *Parser, summary string) T {
	pos, t := p.Pos(), p.Type()
	typed, ok := t.(T)
	if !ok {
		p.ErrorAt(pos, "expected %s, found %v", summary, t)
	}
	return typed
}

func (p *Parser) vectorBody(pos Pos) types.Type {
	var dims []int64
	var scalable []bool
	for p.kind == integer || p.Peek("[") {
		bracketed := p.Accept("[")
		dims, scalable = append(dims, p.dimension()), append(scalable, bracketed)
		if bracketed {
			p.Expect("]")
		}
		p.times()
	}
	elem := p.Type()
	p.mustBeKnown(pos, elem, "the element of a vector")
	return checked(types.NewVector(dims, elem, scalable...))(p, pos)
}

func (p *Parser) shapeAndElem() (dims []int64, ranked bool, elem types.Type) {
	if p.Accept("*") {
		p.times()
		return nil, false, p.Type()
	}
	return p.Shape(), true, p.Type()
}

func (p *Parser) tensorBody(pos Pos) types.Type {
	dims, ranked, elem := p.shapeAndElem()
	var encoding types.Attribute
	if p.Accept(",") {
		encoding = p.OptionalAttribute(nil)
	}
	if !ranked {
		if encoding != nil {
			p.ErrorAt(pos, "an unranked tensor takes no encoding")
		}
		return checked(types.NewUnrankedTensor(elem))(p, pos)
	}
	t := checked(types.NewTensor(dims, elem))(p, pos)
	if e, ok := encoding.(types.TensorEncoding); ok {
		p.Check(pos, e.VerifyTensor(t))
	}
	if encoding != nil {
		return t.WithEncoding(encoding)
	}
	return t
}

func (p *Parser) memrefBody(pos Pos) types.Type {
	dims, ranked, elem := p.shapeAndElem()
	var layout types.Layout
	var space types.Attribute
	for p.Accept(",") {
		a := p.Attribute()
		given, isLayout := a.(types.Layout)
		switch {
		case space != nil:
			p.Errorf("the memory space must be the last part of a memref, but %v follows it", a)
		case !isLayout:
			space = a
		case !ranked:
			p.Errorf("an unranked memref takes no layout")
		default:
			layout = given
		}
	}
	p.mustBeKnown(pos, elem, "the element of a memref")
	if !ranked {
		return checked(types.NewUnrankedMemRef(elem, space))(p, pos)
	}
	return checked(types.NewMemRef(dims, elem, layout, space))(p, pos)
}

// mustBeKnown refuses a type of an unloaded dialect, which cannot say that it
// suits the role. What a partial dialect lacks is given the benefit of the doubt.
func (p *Parser) mustBeKnown(pos Pos, t types.Type, role string) {
	if opaque, ok := t.(types.OpaqueType); ok && p.context.Dialect(opaque.DialectName()) == nil {
		p.ErrorAt(pos, "%v cannot be %s, as its dialect is not loaded", t, role)
	}
}

// A dialectText is a type or an attribute of a dialect, not yet looked into.
type dialectText struct {
	pos        Pos
	dialect    string
	start, end int // of the text after the dialect's name
}

// dialectText skips !name<…> or #name<…>. For an alias it returns what that stands for.
func (p *Parser) dialectText() (dialectText, types.Node) {
	name, end := p.text, p.end()
	prefix, _, dotted := strings.Cut(name[1:], ".")
	d := dialectText{pos: p.Pos(), dialect: prefix, start: p.start + len(prefix) + 2, end: end}
	if strings.HasPrefix(p.source[end:], "<") {
		end = p.bodyEnd(end)
		if d.end = end; !dotted {
			d.end--
		}
	} else if !dotted {
		a, ok := p.aliases[name]
		if !ok {
			p.Errorf("the alias '%s' is not defined%s", name, suggest.Hint(name, maps.Keys(p.aliases)))
		}
		p.next()
		return d, p.reuse(a)
	}
	p.seek(end)
	return d, nil
}

// within reads d with its dialect's syntax. It returns nil if d must stay opaque.
func (p *Parser) within(d dialectText, what string, parse func(*DialectSyntax, string) types.Node) (node types.Node) {
	info := p.context.Dialect(d.dialect)
	if syntax := ir.DialectExtension[*DialectSyntax](info); syntax != nil {
		after := p.mark()
		p.seek(d.start)
		if p.kind == keyword || !info.IsPartial() {
			node = parse(syntax, p.Keyword())
		}
		if node != nil && p.prevEnd < d.end && p.start < d.end {
			p.Errorf("unexpected %s after the %s", p.found(), what)
		}
		p.resume(after)
	}
	if node == nil && (!p.context.AllowsUnregistered() || info != nil && !info.IsPartial()) {
		hint := ""
		if info == nil {
			hint = "; or " + cmp.Or(advice.Bundled(d.dialect), advice.Load)
		}
		p.ErrorAt(d.pos, "this %s of dialect '%s' is not registered; to accept it, "+
			"pass --allow-unregistered-dialect or add dialect.Unregistered to the context%s", what, d.dialect, hint)
	}
	return node
}

func (p *Parser) opaqueData(d dialectText) string {
	return strings.Clone(strings.ReplaceAll(p.source[d.start:d.end], "\r\n", "\n"))
}

func (p *Parser) dialectType() types.Type {
	d, node := p.dialectText()
	if node == nil {
		node = p.within(d, "type", func(s *DialectSyntax, mnemonic string) types.Node { return s.ParseType(p, mnemonic) })
	}
	if node == nil {
		return checked(types.NewOpaque(p.keep(d.dialect), p.opaqueData(d)))(p, d.pos)
	}
	return node.(types.Type)
}

func (p *Parser) dialectAttribute(t types.Type) types.Attribute {
	d, node := p.dialectText()
	if node == nil {
		written := t
		if p.Accept(":") {
			written = p.Type()
		}
		node = p.within(d, "attribute", func(s *DialectSyntax, mnemonic string) types.Node {
			return s.ParseAttribute(p, mnemonic, written)
		})
		if node == nil {
			node = checked(attrs.NewOpaque(p.keep(d.dialect), p.opaqueData(d), written))(p, d.pos)
		}
	}
	if typed, ok := node.(attrs.Typed); ok && t != nil && typed.Type() != t {
		p.ErrorAt(d.pos, "expected an attribute of type %v, found one of %v", t, typed.Type())
	}
	return node.(types.Attribute)
}

// PeekDialectType reports whether a type that starts with '!' is next.
func (p *Parser) PeekDialectType() bool { return p.kind == bangName }

// PeekDialectAttribute reports whether an attribute that starts with '#' is next.
func (p *Parser) PeekDialectAttribute() bool { return p.kind == hashName }
