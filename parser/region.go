package parser

import (
	"github.com/go-mlir/mlir/internal/ptrmap"
	"github.com/go-mlir/mlir/ir"
)

// blockScope is the labels of one region.
type blockScope struct {
	first     label // most regions have no other
	others    map[string]*label
	undefined int
}

type label struct {
	name    string
	block   *ir.Block
	pos     Pos // of the first mention
	defined bool
}

func (p *Parser) label() *label {
	if p.kind != blockRef {
		p.Expected("a block such as ^bb1")
	}
	if p.blocks == nil {
		p.blocks, p.spareScope = p.spareScope, nil
	}
	if p.blocks == nil {
		p.blocks = new(blockScope)
	}
	l := &p.blocks.first
	if l.block != nil && l.name != p.text {
		if l = p.blocks.others[p.text]; l == nil {
			l = new(label)
			put(&p.blocks.others, p.text, l)
		}
	}
	if l.block == nil {
		if *l = (label{name: p.text, block: new(ir.Block), pos: p.Pos()}); p.options.KeepNames && !is(p.text, 1, digit) {
			l.block.SetLabel(p.keep(p.text[1:]))
		}
		p.blocks.undefined++
	}
	p.next()
	return l
}

// PeekSuccessor reports whether a ^label is next.
func (p *Parser) PeekSuccessor() bool { return p.kind == blockRef }

// Successor reads ^label, and returns the block, which may be defined later.
func (p *Parser) Successor() *ir.Block { return p.label().block }

// Region reads { blocks } into the empty region r. The arguments are those of
// its entry block, if the op's syntax declared them earlier.
func (p *Parser) Region(r *ir.Region, args ...Argument) {
	p.descend(1)
	p.Expect("{")
	outerBlocks, outerValues := p.blocks, ptrmap.Len(&p.values)
	p.blocks = nil
	named := len(args) > 0 && args[0].name != ""
	if p.kind == blockRef && named {
		p.Errorf("the entry block takes no label, since its arguments are already named")
	}
	if p.kind != blockRef && (len(args) > 0 || !p.Peek("}")) {
		entry := r.AddBlock()
		for i := 0; named && i < len(args); i++ {
			p.addArgument(entry, args[i])
		}
		p.operations(entry)
	}
	for !p.Peek("}") {
		p.labelledBlock(r)
	}
	p.checkLabels()
	p.next()
	if p.blocks != nil {
		*p.blocks, p.spareScope = blockScope{}, p.blocks
	}
	p.blocks = outerBlocks
	ptrmap.Truncate(&p.values, outerValues)
	p.depth--
}

func (p *Parser) labelledBlock(r *ir.Region) {
	pos, name, l := p.Pos(), p.text, p.label()
	if l.defined {
		p.ErrorAt(pos, "the block '%s' is already defined", name)
	}
	l.defined = true
	p.blocks.undefined--
	l.block.MoveTo(r, nil)
	if p.Peek("(") {
		p.List("()", func() {
			a := p.argumentName()
			p.Expect(":")
			a.Type = p.Type()
			a.loc = p.keptLoc()
			p.addArgument(l.block, a)
		})
	}
	p.Expect(":")
	p.operations(l.block)
}

func (p *Parser) operations(b *ir.Block) {
	for p.kind != blockRef && !p.Peek("}") {
		p.nextOperations(b)
	}
}

func (p *Parser) checkLabels() {
	if p.blocks == nil || p.blocks.undefined == 0 {
		return
	}
	first := &p.blocks.first
	for _, l := range p.blocks.others {
		if !l.defined && (first.defined || l.pos < first.pos) {
			first = l
		}
	}
	p.ErrorAt(first.pos, "the block '%s' is not defined in this region", first.name)
}

// EnsureTerminator gives r a block if it has none, and ends its last block with
// a new op of that name unless a terminator is there.
func (p *Parser) EnsureTerminator(r *ir.Region, name string, s *ir.OperationState) {
	if r.IsEmpty() {
		r.AddBlock()
	}
	if !r.Last().Last().Has(ir.Terminator) {
		p.terminator.Info, p.terminator.Loc = p.kindOf(name).info, s.Loc
		op, err := ir.NewOperation(p.context, &p.terminator)
		p.Check(p.Pos(), err)
		op.MoveTo(ir.AtEnd(r.Last()))
	}
}
