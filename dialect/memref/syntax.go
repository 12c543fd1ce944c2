package memref

import (
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A place is an element of a memref, as in %m[%i, %j].
type place struct {
	buffer  parser.Operand
	indices []parser.Operand
}

func parsePlace(p *parser.Parser) place { return place{p.Operand(), p.OperandsIn("[]")} }

// resolve reads the memref's type, and adds the operands to s.
func (at place) resolve(p *parser.Parser, s *ir.OperationState) types.MemRefType {
	t := parser.TypeAs[types.MemRefType](p, "a ranked memref type")
	s.Operands = append(s.Operands, p.Resolve(at.buffer, t))
	resolveIndices(p, s, at.indices...)
	return t
}

func resolveIndices(p *parser.Parser, s *ir.OperationState, list ...parser.Operand) {
	for _, index := range list {
		s.Operands = append(s.Operands, p.Resolve(index, types.Index))
	}
}

func printPlace(p *asmprinter.Printer, operands ir.Range) {
	p.Text(" ")
	p.Value(operands.First())
	p.Text("[")
	p.Values(operands.From(1))
	p.Text("]")
}

func parseAllocaScope(p *parser.Parser, s *ir.OperationState) {
	if p.Accept("->") {
		s.ResultTypes = p.ResultTypes(s.ResultTypes)
	}
	body := s.AddRegion()
	p.Region(body)
	p.EnsureTerminator(body, AllocaScopeReturnOp{}.OpName(), s)
	p.AttrDict(s)
}

func printAllocaScope(p *asmprinter.Printer, op AllocaScopeOp) {
	p.Text(" ")
	if op.NumResults() > 0 {
		p.Text(" -> (")
		p.TypesOf(op.ResultRange())
		p.Text(")")
	}
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{HideTerminator: op.NumResults() == 0})
	p.AttrDict(op.Operation)
}

func parseGenericAtomicRMW(p *parser.Parser, s *ir.OperationState) {
	at := parsePlace(p)
	p.Expect(":")
	s.ResultTypes = append(s.ResultTypes, at.resolve(p, s).Elem())
	p.Region(s.AddRegion())
	p.AttrDict(s)
}

func printGenericAtomicRMW(p *asmprinter.Printer, op GenericAtomicRMWOp) {
	printPlace(p, op.OperandRange())
	p.Text(" : ")
	p.Type(op.MemRef().Type())
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{})
	p.AttrDict(op.Operation)
}

// parseChoice reads a comma and one of two words, and reports whether it was yes.
func parseChoice(p *parser.Parser, yes, no string) types.Attribute {
	p.Expect(",")
	chosen := p.Accept(yes)
	if !chosen && !p.Accept(no) {
		p.Expected("'" + yes + "' or '" + no + "'")
	}
	return attrs.Bool(chosen)
}

func printChoice(p *asmprinter.Printer, chosen bool, yes, no string) {
	if p.Text(", "); chosen {
		p.Text(yes)
	} else {
		p.Text(no)
	}
}

func parsePrefetch(p *parser.Parser, s *ir.OperationState) {
	at := parsePlace(p)
	s.SetAttr("isWrite", parseChoice(p, "write", "read"))
	p.Expect(",")
	p.Expect("locality")
	p.Expect("<")
	s.SetAttr("localityHint", p.AttributeOfType(types.I32))
	p.Expect(">")
	s.SetAttr("isDataCache", parseChoice(p, "data", "instr"))
	p.AttrDict(s)
	p.Expect(":")
	at.resolve(p, s)
}

func printPrefetch(p *asmprinter.Printer, op PrefetchOp) {
	printPlace(p, op.OperandRange())
	printChoice(p, op.IsWrite(), "write", "read")
	p.Text(", locality<")
	p.Int(int64(op.LocalityHint()))
	p.Text(">")
	printChoice(p, op.IsDataCache(), "data", "instr")
	p.AttrDict(op.Operation, "isWrite", "localityHint", "isDataCache")
	p.Text(" : ")
	p.Type(op.MemRef().Type())
}

func parseTranspose(p *parser.Parser, s *ir.OperationState) {
	in := p.Operand()
	s.SetAttr("permutation", attrs.AffineMap(p.AffineMap()))
	p.AttrDict(s)
	p.Expect(":")
	s.Operands = append(s.Operands, p.Resolve(in, p.Type()))
	p.Expect("to")
	s.ResultTypes = append(s.ResultTypes, p.Type())
}

func printTranspose(p *asmprinter.Printer, op TransposeOp) {
	p.Text(" ")
	p.Value(op.In())
	p.Text(" " + op.Permutation().String())
	p.AttrDict(op.Operation, "permutation")
	p.Text(" : ")
	p.Type(op.In().Type())
	p.Text(" to ")
	p.Type(op.Result(0).Type())
}

// parseContents reads a global's type, and any initial value.
func parseContents(p *parser.Parser, args []*dialect.Slot) {
	pos := p.Pos()
	t := parser.TypeAs[types.MemRefType](p, "a ranked memref type")
	p.Check(pos, verifyGlobalType(t))
	args[0].Attr = attrs.Type(t)
	switch {
	case !p.Accept("="):
	case p.Accept("uninitialized"):
		args[1].Attr = attrs.Unit
	default:
		pos = p.Pos()
		tensor, err := types.NewTensor(t.Shape(), t.Elem())
		p.Check(pos, err)
		if args[1].Attr = p.AttributeOfType(tensor); !isElements(args[1].Attr) {
			p.ErrorAt(pos, "expected elements or 'uninitialized', found %v", args[1].Attr)
		}
	}
}

func isElements(a types.Attribute) bool {
	_, ok := a.(attrs.Elements)
	return ok
}

func printContents(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	p.Type(args[0].Attr.(attrs.TypeAttr).Value())
	switch value := args[1].Attr; value {
	case nil:
	case attrs.Unit:
		p.Text(" = uninitialized")
	default:
		p.Text(" = ")
		p.AttributeWithoutType(value)
	}
}
