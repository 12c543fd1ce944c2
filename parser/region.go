package parser

import "github.com/go-mlir/mlir/ir"

// blockScope is the labels of one region.
type blockScope struct {
	labels    map[string]*label
	undefined int
}

type label struct {
	block   *ir.Block
	pos     Pos // of the first mention
	defined bool
}

func (p *Parser) label() *label {
	if p.kind != blockRef {
		p.Expected("a block such as ^bb1")
	}
	if p.blocks == nil {
		p.blocks = new(blockScope)
	}
	l := p.blocks.labels[p.text]
	if l == nil {
		l = &label{block: new(ir.Block), pos: p.Pos()}
		if put(&p.blocks.labels, p.text, l); p.options.KeepNames && !is(p.text, 1, digit) {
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
	outerBlocks, outerValues := p.blocks, p.values.Len()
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
	p.blocks = outerBlocks
	p.values.Truncate(outerValues)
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
			a.loc = p.trailingLoc()
			p.addArgument(l.block, a)
		})
	}
	p.Expect(":")
	p.operations(l.block)
}

func (p *Parser) operations(b *ir.Block) {
	for p.kind != blockRef && !p.Peek("}") {
		p.operation(b)
	}
}

func (p *Parser) checkLabels() {
	if p.blocks == nil || p.blocks.undefined == 0 {
		return
	}
	first, pos := "", Pos(len(p.source))
	for name, l := range p.blocks.labels {
		if !l.defined && l.pos < pos {
			first, pos = name, l.pos
		}
	}
	p.ErrorAt(pos, "the block '%s' is not defined in this region", first)
}

// EnsureTerminator gives r a block if it has none, and ends its last block with
// a new op of that name unless a terminator is there.
func (p *Parser) EnsureTerminator(r *ir.Region, name string, s *ir.OperationState) {
	if r.IsEmpty() {
		r.AddBlock()
	}
	if !r.Last().Last().Has(ir.Terminator) {
		op, err := ir.NewOperation(p.context, &ir.OperationState{Info: p.kindOf(name).info, Loc: s.Loc})
		p.Check(p.Pos(), err)
		op.MoveTo(ir.AtEnd(r.Last()))
	}
}
