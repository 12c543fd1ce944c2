package parser

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Attribute reads an attribute.
func (p *Parser) Attribute() types.Attribute { return p.AttributeOfType(nil) }

// AttributeOfType reads an attribute that is written without its ": type". A nil
// t means that the type is written as usual.
func (p *Parser) AttributeOfType(t types.Type) types.Attribute {
	a := p.OptionalAttribute(t)
	if a == nil {
		p.Expected("an attribute")
	}
	return a
}

// OptionalAttribute is like [Parser.AttributeOfType], but returns nil if no
// attribute is next.
func (p *Parser) OptionalAttribute(t types.Type) types.Attribute {
	p.descend(1)
	a := p.attribute(t)
	p.depth--
	return a
}

// AttributeAs reads an attribute that must be an A. The summary completes "expected …".
func AttributeAs[A types.Attribute](p *Parser, summary string) A {
	pos, a := p.Pos(), p.Attribute()
	typed, ok := a.(A)
	if !ok {
		p.ErrorAt(pos, "expected %s, found %v", summary, a)
	}
	return typed
}

func (p *Parser) attribute(t types.Type) types.Attribute {
	switch p.kind {
	case integer, float:
		return p.numberAttr(t)
	case quoted:
		s := attrs.String(p.Quoted())
		if t == nil && p.Accept(":") {
			t = p.Type()
		}
		return s.WithType(t)
	case symbolName:
		return p.symbolRef()
	case hashName:
		return p.dialectAttribute(t)
	}
	switch p.text {
	case "-":
		return p.numberAttr(t)
	case "[":
		return cached(p, p.closer(p.start, "[", ']'), (*Parser).array)
	case "{":
		return cached(p, p.closer(p.start, "{", '}'), (*Parser).dictionary)
	case "true", "false":
		value := p.text == "true"
		p.next()
		return attrs.Bool(value)
	case "unit":
		p.next()
		return attrs.Unit
	case "affine_map", "affine_set":
		return p.affineAttr()
	case "dense":
		return p.dense(t)
	case "dense_resource":
		return p.denseResource(t)
	case "sparse":
		return p.sparse(t)
	case "array":
		return cached(p, p.angleEnd(), (*Parser).denseArray)
	case "strided":
		return p.strided()
	case "distinct":
		return p.distinctAttr(t)
	case "loc":
		p.next()
		p.Expect("(")
		loc := p.location()
		p.Expect(")")
		return loc
	}
	if held := p.OptionalType(); held != nil {
		return attrs.Type(held)
	}
	return nil
}

func (p *Parser) array() types.Attribute {
	elems := make([]types.Attribute, 0, 8)
	p.List("[]", func() { elems = append(elems, p.Attribute()) })
	return attrs.Array(elems...)
}

func (p *Parser) dictionary() types.Attribute {
	return attrs.Dictionary(p.entries(make([]attrs.Named, 0, 8))...)
}

func (p *Parser) numberAttr(t types.Type) types.Attribute {
	n := p.number()
	switch {
	case t != nil:
	case p.Accept(":"):
		t = p.Type()
	case n.isFloat:
		t = types.F64
	default:
		t = types.I64
	}
	if f, ok := t.(types.FloatType); ok {
		return p.floatOf(n, f)
	}
	a := p.intOf(n, t)
	if p.ints == nil && len(p.source) > window {
		p.ints = new([256]types.Attribute)
	} else if p.ints == nil || !a.IsInt64() {
		return a
	}
	recent := &p.ints[uint8(a.Int64())]
	if old, ok := (*recent).(attrs.IntegerAttr); !ok || old != a {
		*recent = a
	}
	return *recent
}

func (p *Parser) symbolRef() types.Attribute {
	root := p.SymbolName()
	var nested []string
	for p.Peek(":") {
		before := p.mark()
		if p.next(); !p.Accept(":") {
			p.resume(before)
			break
		}
		nested = append(nested, p.SymbolName())
	}
	return attrs.SymbolRef(root, nested...)
}

// entries reads a dictionary, and appends its entries to dst.
func (p *Parser) entries(dst []attrs.Named) []attrs.Named {
	first := len(dst)
	var seen map[string]bool // once searching would be slow
	p.List("{}", func() {
		if p.kind != keyword && p.kind != quoted {
			p.Expected("the name of an attribute")
		}
		pos, name := p.Pos(), p.KeywordOrString()
		if len(dst)-first == 16 {
			for _, earlier := range dst[first:] {
				put(&seen, earlier.Name, true)
			}
		}
		switch {
		case name == "":
			p.ErrorAt(pos, "the name of an attribute cannot be empty")
		case seen[name] || seen == nil && slices.ContainsFunc(dst[first:], func(a attrs.Named) bool { return a.Name == name }):
			p.ErrorAt(pos, "the name '%s' occurs twice in the dictionary", name)
		case seen != nil:
			seen[name] = true
		}
		var value types.Attribute = attrs.Unit
		if p.Accept("=") {
			value = p.Attribute()
		}
		dst = append(dst, attrs.Named{Name: name, Value: value})
	})
	return dst
}

// AttrDict reads a dictionary into s, if one is next.
func (p *Parser) AttrDict(s *ir.OperationState) {
	if p.Peek("{") {
		s.Attrs = p.entries(s.Attrs)
	}
}

// AttrDictWithKeyword reads "attributes" and a dictionary into s, if they are next.
func (p *Parser) AttrDictWithKeyword(s *ir.OperationState) {
	if p.Accept("attributes") {
		s.Attrs = p.entries(s.Attrs)
	}
}

func (p *Parser) strided() types.Attribute {
	size := func() int64 {
		if p.Accept("?") {
			return types.Dynamic
		}
		pos, n := p.Pos(), p.Int()
		if n == types.Dynamic {
			p.ErrorAt(pos, "the stride or offset is out of range")
		}
		return n
	}
	var strides []int64
	var offset int64
	p.next()
	p.Expect("<")
	p.List("[]", func() { strides = append(strides, size()) })
	if p.Accept(",") {
		p.Expect("offset")
		p.Expect(":")
		offset = size()
	}
	p.Expect(">")
	return attrs.StridedLayout(strides, offset)
}

func (p *Parser) unsigned(what string, bits int) uint64 {
	if p.kind != integer {
		p.Expected(what)
	}
	n, ok := smallInt(p.text)
	if !ok || n>>(bits-1) > 1 {
		p.Errorf("%s must fit in %d bits", what, bits)
	}
	p.next()
	return n
}

func (p *Parser) distinctAttr(t types.Type) types.Attribute {
	pos := p.Pos()
	p.next()
	p.Expect("[")
	id := p.unsigned("the number of a distinct attribute", 64)
	p.Expect("]")
	p.Expect("<")
	var value types.Attribute = attrs.Unit
	if !p.Peek(">") {
		value = p.AttributeOfType(t)
	}
	p.Expect(">")
	a, ok := p.distinct[id]
	if !ok && p.scout != nil {
		p.giveUp()
	}
	if !ok {
		a = attrs.Distinct(value)
		put(&p.distinct, id, a)
	} else if a.Value() != value {
		p.ErrorAt(pos, "distinct[%d] holds %v earlier in the file, but %v here", id, a.Value(), value)
	}
	return a
}

func (p *Parser) location() (loc attrs.Location) {
	p.descend(1)
	switch {
	case p.kind == hashName:
		loc = AttributeAs[attrs.Location](p, "a location")
	case p.kind == quoted:
		loc = p.nameOrFileLoc()
	case p.Accept("callsite"):
		p.Expect("(")
		callee := p.location()
		if !p.Accept("at") {
			p.Expected("'at'")
		}
		loc = attrs.CallSiteLoc(callee, p.location())
		p.Expect(")")
	case p.Accept("fused"):
		var metadata types.Attribute
		var parts []attrs.Location
		if p.Accept("<") {
			metadata = p.Attribute()
			p.Expect(">")
		}
		p.List("[]", func() { parts = append(parts, p.location()) })
		loc = attrs.FusedLoc(metadata, parts...)
	case !p.Accept("unknown"):
		p.Expected("a location")
	}
	p.depth--
	return loc
}

func (p *Parser) nameOrFileLoc() attrs.Location {
	text := p.Quoted()
	if !p.Accept(":") {
		var child attrs.Location
		if p.Accept("(") {
			child = p.location()
			p.Expect(")")
		}
		return attrs.NameLoc(text, child)
	}
	r := attrs.FileRange{File: text, Line: int(p.unsigned("a line number", 32))}
	if !p.Accept(":") {
		return attrs.FileLoc(text, r.Line, 0)
	}
	if r.Col = int(p.unsigned("a column number", 32)); !p.Accept("to") {
		return attrs.FileLoc(text, r.Line, r.Col)
	}
	if p.kind == integer {
		r.EndLine = int(p.unsigned("a line number", 32))
	}
	p.Expect(":")
	r.EndCol = int(p.unsigned("a column number", 32))
	return attrs.FileRangeLoc(r)
}

// A trailingLoc is the loc(…) after an op or an argument. It may name an alias
// that the file defines later.
type trailingLoc struct {
	loc   attrs.Location
	alias string
	pos   Pos
}

type deferredLoc struct {
	trailingLoc
	owner locOwner
}

// A locOwner is an op or an argument. An interface would make the linker keep the
// SetLoc of every view.
type locOwner struct {
	op  *ir.Operation
	arg *ir.Value
}

func (o locOwner) setLoc(loc attrs.Location) {
	if o.op != nil {
		o.op.SetLoc(loc)
	} else {
		o.arg.SetLoc(loc)
	}
}

// keptLoc is for a location that is applied later. It returns nil if there is none.
func (p *Parser) keptLoc() *trailingLoc {
	if !p.Peek("loc") {
		return nil
	}
	return new(p.trailingLoc())
}

func (p *Parser) trailingLoc() trailingLoc {
	p.Expect("loc")
	p.Expect("(")
	l := trailingLoc{pos: p.Pos()}
	if _, defined := p.aliases[p.text]; p.kind == hashName && !defined && !strings.Contains(p.text, ".") {
		l.alias = p.text
		p.next()
	} else {
		l.loc = p.location()
	}
	p.Expect(")")
	return l
}

func (p *Parser) applyLoc(l trailingLoc, owner locOwner) {
	if l.alias != "" {
		p.deferred = append(p.deferred, deferredLoc{l, owner})
	} else {
		owner.setLoc(l.loc)
	}
}

func (p *Parser) resolveDeferredLocs() {
	for _, d := range p.deferred {
		a, defined := p.aliases[d.alias]
		loc, ok := a.node.(attrs.Location)
		if !defined {
			p.ErrorAt(d.pos, "the location alias '%s' is never defined", d.alias)
		} else if !ok {
			p.ErrorAt(d.pos, "expected '%s' to be a location, found %v", d.alias, a.node)
		}
		d.owner.setLoc(loc)
	}
}
