package memref

import (
	"errors"
	"fmt"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A transfer has the operands of a dma_start, which only the ranks divide. Each
// place is a memref and then its indices.
type transfer struct {
	source, target, tag ir.Range
	count, stride       ir.Range
}

func (o DMAStartOp) transfer() (t transfer, err error) {
	rest := o.OperandRange()
	for _, part := range [...]*ir.Range{&t.source, &t.target, &t.count, &t.tag} {
		if rest.Len() == 0 {
			return t, errors.New("expected a source, a target, a number of elements and a tag, but the operands run out")
		}
		n := 1
		if part != &t.count {
			buffer, ok := rest.First().Type().(types.MemRefType)
			if !ok {
				return t, fmt.Errorf("expected operand #%d to be a ranked memref, found %v", o.NumOperands()-rest.Len(), rest.First().Type())
			}
			if n += buffer.Rank(); n > rest.Len() {
				return t, fmt.Errorf("expected %d indices into %v, found %d", n-1, buffer, rest.Len()-1)
			}
		}
		*part, rest = rest.Sub(0, n), rest.From(n)
	}
	t.stride = rest
	return t, nil
}

func verifyDMAStart(op DMAStartOp) error {
	t, err := op.transfer()
	if err != nil {
		return err
	}
	if n := t.stride.Len(); n != 0 && n != 2 {
		return fmt.Errorf("expected nothing after the tag, or a stride and a number of elements for each, found %d operands", n)
	}
	for _, list := range [...]ir.Range{t.source.From(1), t.target.From(1), t.count, t.tag.From(1), t.stride} {
		for v := range list.Values() {
			if v.Type() != types.Index {
				return fmt.Errorf("expected indices, counts and strides of type index, found %v", v.Type())
			}
		}
	}
	return nil
}

// Effects implements [dialect.MemoryEffects].
func (o DMAStartOp) Effects() []dialect.Effect {
	t, _ := o.transfer()
	return []dialect.Effect{
		{Kind: dialect.Read, Value: t.source.First()}, {Kind: dialect.Write, Value: t.target.First()}, {Kind: dialect.Read, Value: t.tag.First()},
	}
}

func parseDMAStart(p *parser.Parser, s *ir.OperationState) {
	source := parsePlace(p)
	p.Expect(",")
	target := parsePlace(p)
	p.Expect(",")
	count := p.Operand()
	p.Expect(",")
	tag := parsePlace(p)
	var stride []parser.Operand
	if p.Accept(",") { // the list may be empty
		stride = p.Operands(nil)
	}
	p.AttrDict(s)
	p.Expect(":")
	source.resolve(p, s)
	p.Expect(",")
	target.resolve(p, s)
	resolveIndices(p, s, count)
	p.Expect(",")
	tag.resolve(p, s)
	resolveIndices(p, s, stride...)
}

func printDMAStart(p *asmprinter.Printer, op DMAStartOp) {
	t, _ := op.transfer()
	printPlace(p, t.source)
	p.Text(",")
	printPlace(p, t.target)
	p.Text(", ")
	p.Values(t.count)
	p.Text(",")
	printPlace(p, t.tag)
	if t.stride.Len() > 0 {
		p.Text(", ")
		p.Values(t.stride)
	}
	p.AttrDict(op.Operation)
	p.Text(" : ")
	p.TypesOf(ir.RangeOf(t.source.First(), t.target.First(), t.tag.First()))
}
