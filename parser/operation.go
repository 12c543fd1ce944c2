package parser

import (
	"strings"

	"github.com/go-mlir/mlir/internal/advice"
	"github.com/go-mlir/mlir/internal/expansion"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const moduleName = "builtin.module"

// An opKind is what the parser needs of one op name.
type opKind struct {
	info   *ir.OpInfo
	syntax *OpSyntax
	err    error
}

// A frame is the scratch memory of one op that is being read.
type frame struct {
	state    ir.OperationState
	results  []resultGroup
	operands []Operand
	types    []types.Type
}

type resultGroup struct {
	name  string
	pos   Pos
	count int
}

// topLevel reads the whole file into a new module.
func (p *Parser) topLevel() *ir.Operation {
	s := ir.OperationState{Name: moduleName, Loc: p.file}
	body := s.AddRegion().AddBlock()
	module := checked(ir.NewOperation(p.context, &s))(p, 0)
	for p.kind != endOfFile {
		switch {
		case p.kind == hashName || p.kind == bangName:
			p.aliasDefinition()
		case p.Peek("{-#"):
			p.metadata()
		default:
			p.nextOperations(body)
		}
	}
	p.checkForwardUses()
	p.resolveDeferredLocs()
	p.checkLabels()
	return module
}

func (p *Parser) aliasDefinition() {
	name, isType := p.text, p.kind == bangName
	if _, taken := p.aliases[name]; taken {
		p.Errorf("the alias '%s' is already defined", name)
	}
	if strings.Contains(name, ".") {
		p.Errorf("the name of an alias cannot hold a '.', which marks what belongs to a dialect")
	}
	p.next()
	p.Expect("=")
	start, a := p.start, alias{}
	if isType {
		a = measure(p, (*Parser).Type)
	} else {
		a = measure(p, (*Parser).Attribute)
	}
	if a.size += int64(p.prevEnd - start); expansion.StaysShared(a.node) {
		a.size = 0
	}
	put(&p.aliases, name, a)
}

func (p *Parser) kindOf(name string) *opKind {
	k := p.ops[name]
	if k == nil {
		info := p.context.LookupOp(name)
		k = &opKind{info, ir.OpExtension[*OpSyntax](info), info.Err()}
		put(&p.ops, info.Name(), k)
	}
	return k
}

func (p *Parser) operation(b *ir.Block) {
	if p.poll(); p.scout != nil && p.atNextPiece() {
		p.giveUp() // the guesses are of nested ops, which each window would read again
	}
	var f *frame
	if n := len(p.frames); n > 0 {
		f, p.frames = p.frames[n-1], p.frames[:n-1]
	} else {
		f = new(frame)
	}
	var comments *ir.Source
	if p.options.KeepNames {
		comments = p.openingComments()
	}
	start, named := p.Pos(), p.resultNames(f)
	pos := p.Pos()
	f.state.Loc = p.Loc(pos)
	switch p.kind {
	case keyword:
		p.customOp(&f.state)
	case quoted:
		p.genericOp(f)
	default:
		p.Expected("an operation")
	}
	op, err := ir.NewOperation(p.context, &f.state)
	if err != nil {
		p.Check(pos, err)
	}
	op.MoveTo(ir.AtEnd(b))
	if p.Peek("loc") {
		p.applyLoc(p.trailingLoc(), locOwner{op: op})
	}
	if named > 0 && named != op.NumResults() {
		p.ErrorAt(start, "'%s' has %d results, but names are given for %d", op.Name(), op.NumResults(), named)
	}
	next := 0
	for _, g := range f.results {
		p.define(g.name, g.pos, definition{op.Result(next), g.count})
		next += g.count
	}
	if p.options.KeepNames {
		p.keepComments(op, comments)
	}
	f.state.Reset()
	p.frames = append(p.frames, f)
}

// resultNames reads "%a, %b:2 =", and returns how many results that names.
func (p *Parser) resultNames(f *frame) (total int) {
	f.results = f.results[:0]
	for more := p.kind == valueRef; more; more = p.Accept(",") {
		if p.kind != valueRef {
			p.Expected("the name of a result")
		}
		g := resultGroup{p.text, p.Pos(), 1}
		if p.next(); p.Accept(":") {
			if g.count = int(p.unsigned("the number of results", 31)); g.count == 0 {
				p.ErrorAt(g.pos, "'%s' must name at least one result", g.name)
			}
		}
		f.results, total = append(f.results, g), total+g.count
	}
	if total > 0 {
		p.Expect("=")
	}
	return total
}

func (p *Parser) customOp(s *ir.OperationState) {
	name := p.text
	k := p.ops[name]
	if k == nil || k.syntax == nil {
		if p.defaultDialect != "" && !strings.Contains(name, ".") {
			var buffer [64]byte
			full := append(append(append(buffer[:0], p.defaultDialect...), '.'), name...)
			if k = p.ops[string(full)]; k == nil {
				k = p.kindOf(string(full))
			}
		} else {
			k = p.kindOf(name)
		}
	}
	switch {
	case k.syntax != nil && k.syntax.Parse != nil:
	case k.err != nil && (k.info.Dialect() != nil || !p.context.AllowsUnregistered()):
		p.Errorf("%w", k.err)
	case k.info.IsRegistered():
		p.Errorf("'%s' has no custom syntax; write it in generic form", k.info.Name())
	case k.info.Dialect() == nil && advice.Bundled(k.info.DialectName()) != "":
		p.Errorf("the custom syntax of '%s' is not known, as dialect '%s' is not loaded; %s",
			name, k.info.DialectName(), advice.Bundled(k.info.DialectName()))
	default:
		p.Errorf("the custom syntax of '%s' is not known, so the op must be in generic form; %s",
			name, advice.ToGeneric(k.info.DialectName()))
	}
	outer := p.defaultDialect
	s.Name, s.Info, p.defaultDialect = k.info.Name(), k.info, k.syntax.DefaultDialect
	p.next()
	k.syntax.Parse(p, s)
	p.defaultDialect = outer
}

func (p *Parser) genericOp(f *frame) {
	s, name := &f.state, p.unquote()
	if name == "" || strings.Contains(name, "\x00") {
		p.Errorf("the name of an op cannot be empty or hold a zero byte")
	}
	k := p.kindOf(name)
	p.Check(p.Pos(), k.err)
	s.Name, s.Info = k.info.Name(), k.info
	p.next()
	p.Expect("(")
	f.operands = p.Operands(f.operands[:0])
	p.Expect(")")
	if p.Accept("[") {
		p.List("", func() { s.Successors = append(s.Successors, p.Successor()) })
		p.Expect("]")
	}
	if p.Accept("<") {
		s.Properties = p.Attribute()
		p.Expect(">")
	}
	if p.Accept("(") {
		p.List("", func() { p.Region(s.AddRegion()) })
		p.Expect(")")
	}
	p.AttrDict(s)
	p.Expect(":")
	pos := p.Pos()
	f.types, s.ResultTypes = p.FunctionalType(f.types[:0], s.ResultTypes)
	if len(f.types) != len(f.operands) {
		p.ErrorAt(pos, "expected a type for each of the %d operands, found %d", len(f.operands), len(f.types))
	}
	for i, o := range f.operands {
		s.Operands = append(s.Operands, p.Resolve(o, f.types[i]))
	}
}
