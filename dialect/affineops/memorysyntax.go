package affineops

import (
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A subscript is %memref[expressions], before its type is known.
type subscript struct {
	memref   parser.Operand
	operands []parser.Operand
}

func parseSubscript(p *parser.Parser, s *ir.OperationState, name string) subscript {
	memref := p.Operand()
	m, operands := p.AffineOperands("[]")
	s.SetAttr(name, attrs.AffineMap(m))
	return subscript{memref, operands}
}

func (sub subscript) resolve(p *parser.Parser, s *ir.OperationState, t types.Type) {
	s.Operands = append(s.Operands, p.Resolve(sub.memref, t))
	for _, operand := range sub.operands {
		s.Operands = append(s.Operands, p.Resolve(operand, types.Index))
	}
}

func printSubscript(p *asmprinter.Printer, a Access) {
	p.Text(" ")
	p.Value(a.MemRef)
	p.Text("[")
	p.AffineOperands(a.Map, a.Operands)
	p.Text("]")
}

func parseMemRefType(p *parser.Parser, s *ir.OperationState) types.MemRefType {
	p.AttrDict(s)
	p.Expect(":")
	return parser.TypeAs[types.MemRefType](p, "a ranked memref type")
}

type accessSyntax struct{ store, vector bool }

func (a accessSyntax) parse(p *parser.Parser, s *ir.OperationState) {
	var value parser.Operand
	if a.store {
		value = p.Operand()
		p.Expect(",")
	}
	sub := parseSubscript(p, s, "map")
	t := parseMemRefType(p, s)
	valueType := t.Elem()
	if a.vector {
		p.Expect(",")
		valueType = parser.TypeAs[types.VectorType](p, "a vector type")
	}
	if a.store {
		s.Operands = append(s.Operands, p.Resolve(value, valueType))
	} else {
		s.ResultTypes = append(s.ResultTypes, valueType)
	}
	sub.resolve(p, s, t)
}

func (a accessSyntax) print(p *asmprinter.Printer, op *ir.Operation) {
	value, access := op.ResultRange().First(), accessOf(op)
	if a.store {
		value = op.Operand(0)
		p.Text(" ")
		p.Value(value)
		p.Text(",")
	}
	printSubscript(p, access)
	p.AttrDict(op, "map")
	p.Text(" : ")
	if p.Type(access.MemRef.Type()); a.vector {
		p.Text(", ")
		p.Type(value.Type())
	}
}

// parseChoice reads a comma and one of two words, and reports whether it is the first.
func parseChoice(p *parser.Parser, yes, no string) bool {
	if p.Expect(","); p.Accept(yes) {
		return true
	}
	if !p.Accept(no) {
		p.Expected("'" + yes + "' or '" + no + "'")
	}
	return false
}

func parsePrefetch(p *parser.Parser, s *ir.OperationState) {
	sub := parseSubscript(p, s, "map")
	dialect.Put(s, 0, parseChoice(p, "write", "read"))
	p.Expect(",")
	p.Expect("locality")
	p.Expect("<")
	s.SetAttr("localityHint", p.AttributeOfType(types.I32))
	p.Expect(">")
	dialect.Put(s, 2, parseChoice(p, "data", "instr"))
	sub.resolve(p, s, parseMemRefType(p, s))
}

func printPrefetch(p *asmprinter.Printer, op PrefetchOp) {
	use, cache := "read", "instr"
	if op.IsWrite() {
		use = "write"
	}
	if op.IsDataCache() {
		cache = "data"
	}
	printSubscript(p, accessOf(op.Operation))
	p.Text(", " + use + ", locality<")
	p.Int(int64(op.LocalityHint()))
	p.Text(">, " + cache)
	p.AttrDict(op.Operation, "map", "localityHint", "isDataCache", "isWrite")
	p.Text(" : ")
	p.Type(op.Operand(0).Type())
}

func parseTransfer(p *parser.Parser, s *ir.OperationState, names []string) {
	var list []subscript
	for _, name := range names {
		list = append(list, parseSubscript(p, s, name))
		p.Expect(",")
	}
	counts := []parser.Operand{p.Operand()}
	if len(names) > 1 && p.Accept(",") { // the list of strides may be empty
		counts = p.Operands(counts)
	}
	p.AttrDict(s)
	p.Expect(":")
	for i, sub := range list {
		if i > 0 {
			p.Expect(",")
		}
		sub.resolve(p, s, p.Type())
	}
	s.Operands = append(s.Operands, p.ResolveAll(counts, types.Index)...)
}

func printTransfer(p *asmprinter.Printer, op *ir.Operation, names []string) {
	list, counts := transfer(op, names)
	for _, a := range list {
		printSubscript(p, a)
		p.Text(",")
	}
	p.Text(" ")
	p.Values(counts)
	p.AttrDict(op, names...)
	p.Text(" : ")
	for i, a := range list {
		p.Comma(i)
		p.Type(a.MemRef.Type())
	}
}

func parseDMAStart(p *parser.Parser, s *ir.OperationState) { parseTransfer(p, s, transferMaps) }
func printDMAStart(p *asmprinter.Printer, op DMAStartOp) {
	printTransfer(p, op.Operation, transferMaps)
}
func parseDMAWait(p *parser.Parser, s *ir.OperationState) { parseTransfer(p, s, transferMaps[2:]) }
func printDMAWait(p *asmprinter.Printer, op DMAWaitOp) {
	printTransfer(p, op.Operation, transferMaps[2:])
}
