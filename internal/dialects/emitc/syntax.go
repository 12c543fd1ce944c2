package emitc

import (
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

var syntaxHooks = dialect.Hooks{
	dialect.Syntax(parseExpression, printExpression).For("emitc.expression"),
	dialect.Syntax(parseFor, printFor).For("emitc.for"),
	dialect.Syntax(parseIf, printIf).For("emitc.if"),
	dialect.Syntax(parseDo, printDo).For("emitc.do"),
	dialect.Syntax(parseInclude, printInclude).For("emitc.include"),
	dialect.Directive("Cases", parseCases, printCases),
	dialect.Directive("Initialized", parseInitialized, printInitialized),
}

func parseYielding(p *parser.Parser, s *ir.OperationState, r *ir.Region, args ...parser.Argument) {
	p.Region(r, args...)
	p.EnsureTerminator(r, "emitc.yield", s)
}

func printYielding(p *asmprinter.Printer, before string, r *ir.Region) {
	p.Text(before)
	p.Region(r, asmprinter.RegionOptions{HideArguments: true, HideTerminator: true})
}

func parseExpression(p *parser.Parser, s *ir.OperationState) {
	operands := p.Operands(nil)
	if p.Accept("noinline") {
		s.SetAttr("do_not_inline", attrs.Unit)
	}
	p.Expect(":")
	pos := p.Pos()
	inputs, results := p.FunctionalType(nil, nil)
	if len(inputs) != len(operands) {
		p.ErrorAt(pos, "expected a type for each of the %d operands, found %d", len(operands), len(inputs))
	}
	s.Operands, s.ResultTypes = p.ResolveAll(operands, inputs...), results
	p.AttrDictWithKeyword(s)
	body := s.AddRegion()
	parseYielding(p, s, body)

	// In the body, an operand's name stands for the argument in its position.
	var args ir.Mapping
	for _, v := range s.Operands {
		args.SetValue(v, body.Entry().AddArgument(v.Type(), v.Loc()))
	}
	for op := range body.Ops() {
		for i := range op.NumOperands() {
			op.SetOperand(i, args.Value(op.Operand(i)))
		}
	}
}

func printExpression(p *asmprinter.Printer, op *ir.Operation) {
	p.Text(" ")
	p.Values(op.OperandRange())
	if op.Attr("do_not_inline") != nil {
		p.Text(" noinline")
	}
	p.Text(" : ")
	p.FunctionalType(op.OperandRange(), op.ResultRange())
	p.AttrDictWithKeyword(op, "do_not_inline")
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{HideArguments: true, NameAsOperands: true})
}

var boundWords = [...]string{"=", "to", "step"}

func parseFor(p *parser.Parser, s *ir.OperationState) {
	counter := p.Argument()
	var bounds [3]parser.Operand
	for i, word := range boundWords {
		p.Expect(word)
		bounds[i] = p.Operand()
	}
	if counter.Type = types.Index; p.Accept(":") {
		counter.Type = p.Type()
	}
	s.Operands = p.ResolveAll(bounds[:], counter.Type)
	parseYielding(p, s, s.AddRegion(), counter)
	p.AttrDict(s)
}

func printFor(p *asmprinter.Printer, op *ir.Operation) {
	counter := op.Region(0).Entry().Argument(0)
	p.Text(" ")
	p.Value(counter)
	for i, word := range boundWords {
		p.Text(" " + word + " ")
		p.Value(op.Operand(i))
	}
	if counter.Type() != types.Index {
		p.Text("  : ")
		p.Type(counter.Type())
	}
	printYielding(p, " ", op.Region(0))
	p.AttrDict(op)
}

func parseIf(p *parser.Parser, s *ir.OperationState) {
	s.Operands = append(s.Operands, p.Resolve(p.Operand(), types.I1))
	parseYielding(p, s, s.AddRegion())
	if otherwise := s.AddRegion(); p.Accept("else") {
		parseYielding(p, s, otherwise)
	}
	p.AttrDict(s)
}

func printIf(p *asmprinter.Printer, op *ir.Operation) {
	p.Text(" ")
	p.Value(op.Operand(0))
	printYielding(p, " ", op.Region(0))
	if !op.Region(1).IsEmpty() {
		printYielding(p, " else ", op.Region(1))
	}
	p.AttrDict(op)
}

func parseDo(p *parser.Parser, s *ir.OperationState) {
	body := s.AddRegion()
	if p.Region(body); body.IsEmpty() {
		body.AddBlock()
	}
	p.Expect("while")
	p.Region(s.AddRegion())
	p.AttrDictWithKeyword(s)
}

func printDo(p *asmprinter.Printer, op *ir.Operation) {
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{})
	p.Text(" while ")
	p.Region(op.Region(1), asmprinter.RegionOptions{})
	p.AttrDictWithKeyword(op)
}

func parseInclude(p *parser.Parser, s *ir.OperationState) {
	standard := p.Accept("<")
	s.SetAttr("include", attrs.String(p.Quoted()))
	if standard {
		p.Expect(">")
		s.SetAttr("is_standard_include", attrs.Unit)
	}
	p.AttrDict(s)
}

func printInclude(p *asmprinter.Printer, op *ir.Operation) {
	before, after := " ", ""
	if op.Attr("is_standard_include") != nil {
		before, after = " <", ">"
	}
	p.Text(before)
	p.Quoted(firstText(op))
	p.Text(after)
	p.AttrDict(op, "include", "is_standard_include")
}

func parseCases(p *parser.Parser, args []*dialect.Slot) {
	var cases []int64
	for p.Accept("case") {
		r := new(ir.Region)
		cases, args[1].Regions = append(cases, p.Int()), append(args[1].Regions, r)
		p.Region(r)
	}
	args[0].Attr = dialect.DenseI64Array.Encode(cases)
}

func printCases(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	cases, _ := dialect.DenseI64Array.Decode(args[0].Attr)
	for i, n := range cases {
		p.Newline()
		p.Text("case ")
		p.Int(n)
		p.Text(" ")
		p.Region(args[1].Regions[i], asmprinter.RegionOptions{})
	}
}

func parseInitialized(p *parser.Parser, args []*dialect.Slot) {
	t := p.Type()
	if args[0].Attr = attrs.Type(t); !p.Accept("=") {
		return
	}
	pos := p.Pos()
	args[1].Attr = p.AttributeOfType(initializerType(t))
	switch args[1].Attr.(type) {
	case attrs.IntegerAttr, attrs.FloatAttr, attrs.Elements, OpaqueAttr:
	default:
		p.ErrorAt(pos, "expected a number, elements or an #emitc.opaque, found %v", args[1].Attr)
	}
}

func printInitialized(p *asmprinter.Printer, op *ir.Operation, args []*dialect.Slot) {
	if p.Type(typeAttr(op, "type")); args[1].Attr != nil {
		p.Text(" = ")
		p.AttributeWithoutType(args[1].Attr)
	}
}
