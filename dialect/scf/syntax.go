package scf

import (
	"slices"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// assignments is a list such as (%a = %x, %b = %y).
type assignments struct {
	args     []parser.Argument
	operands []parser.Operand
}

func parseAssignments(p *parser.Parser) (a assignments) {
	p.List("()", func() {
		a.args = append(a.args, p.Argument())
		p.Expect("=")
		a.operands = append(a.operands, p.Operand())
	})
	return a
}

// resolve gives the arguments their types, and returns the operands.
func (a assignments) resolve(p *parser.Parser, pos parser.Pos, list []types.Type) []*ir.Value {
	if len(list) != len(a.args) {
		p.ErrorAt(pos, "expected a type for each of the %d carried values, found %d", len(a.args), len(list))
	}
	for i, t := range list {
		a.args[i].Type = t
	}
	return p.ResolveAll(a.operands, list...)
}

func printAssignments(p *asmprinter.Printer, prefix string, args, operands ir.Range) {
	if operands.Len() == 0 {
		return
	}
	p.Text(prefix + "(")
	for i, v := range operands.All() {
		p.Comma(i)
		p.Value(args.At(i))
		p.Text(" = ")
		p.Value(v)
	}
	p.Text(")")
}

func parseResults(p *parser.Parser, s *ir.OperationState) {
	if p.Accept("->") {
		s.ResultTypes = p.ResultTypes(s.ResultTypes)
	}
}

func printResults(p *asmprinter.Printer, op *ir.Operation, inParens bool) {
	switch {
	case op.NumResults() == 0:
	case inParens:
		p.Text(" -> (")
		p.TypesOf(op.ResultRange())
		p.Text(")")
	default:
		p.Text(" -> ")
		p.ResultTypesOf(op.ResultRange())
	}
}

func printValues(p *asmprinter.Printer, prefix string, values ir.Range) {
	p.Text(prefix + "(")
	p.Values(values)
	p.Text(")")
}

func printBody(p *asmprinter.Printer, r *ir.Region, hideTerminator bool) {
	p.Text(" ")
	p.Region(r, asmprinter.RegionOptions{HideArguments: true, HideTerminator: hideTerminator})
}

func parseYielding(p *parser.Parser, s *ir.OperationState, r *ir.Region, args ...parser.Argument) {
	p.Region(r, args...)
	p.EnsureTerminator(r, YieldOp{}.OpName(), s)
}

func parseFor(p *parser.Parser, s *ir.OperationState) {
	pos := p.Pos()
	if p.Accept("unsigned") {
		s.SetAttr("unsignedCmp", attrs.Unit)
	}
	counter := p.Argument()
	var bounds [3]parser.Operand
	for i, before := range [...]string{"=", "to", "step"} {
		p.Expect(before)
		bounds[i] = p.Operand()
	}
	var carried assignments
	if p.Accept("iter_args") {
		carried = parseAssignments(p)
		p.Expect("->")
		s.ResultTypes = p.ResultTypes(s.ResultTypes)
	}
	if counter.Type = types.Index; p.Accept(":") {
		counter.Type = p.Type()
	}
	for _, bound := range bounds {
		s.Operands = append(s.Operands, p.Resolve(bound, counter.Type))
	}
	s.Operands = append(s.Operands, carried.resolve(p, pos, s.ResultTypes)...)
	args := append(make([]parser.Argument, 0, 4), counter)
	parseYielding(p, s, s.AddRegion(), append(args, carried.args...)...)
	p.AttrDict(s)
}

func printFor(p *asmprinter.Printer, op ForOp) {
	if op.UnsignedCmp() {
		p.Text(" unsigned")
	}
	p.Text(" ")
	p.Value(op.InductionVar())
	for i, before := range [...]string{" = ", " to ", " step "} {
		p.Text(before)
		p.Value(op.Operand(i))
	}
	printAssignments(p, " iter_args", op.Body().ArgumentRange().From(1), op.InitArgsRange())
	printResults(p, op.Operation, true)
	if t := op.InductionVar().Type(); t != types.Index {
		p.Text("  : ")
		p.Type(t)
	}
	printBody(p, op.Region(0), op.NumResults() == 0)
	p.AttrDict(op.Operation, "unsignedCmp")
}

func parseIf(p *parser.Parser, s *ir.OperationState) {
	s.Operands = append(s.Operands, p.Resolve(p.Operand(), types.I1))
	parseResults(p, s)
	parseYielding(p, s, s.AddRegion())
	if otherwise := s.AddRegion(); p.Accept("else") {
		parseYielding(p, s, otherwise)
	}
	p.AttrDict(s)
}

func printIf(p *asmprinter.Printer, op IfOp) {
	p.Text(" ")
	p.Value(op.Condition())
	printResults(p, op.Operation, true)
	printBody(p, op.ThenRegion(), op.NumResults() == 0)
	if !op.ElseRegion().IsEmpty() {
		p.Text(" else")
		printBody(p, op.ElseRegion(), op.NumResults() == 0)
	}
	p.AttrDict(op.Operation)
}

func parseWhile(p *parser.Parser, s *ir.OperationState) {
	var carried assignments
	if p.Peek("(") {
		carried = parseAssignments(p)
	}
	p.Expect(":")
	pos := p.Pos()
	inputs, results := p.FunctionalType(nil, s.ResultTypes)
	s.Operands, s.ResultTypes = carried.resolve(p, pos, inputs), results
	p.Region(s.AddRegion(), carried.args...)
	p.Expect("do")
	p.Region(s.AddRegion())
	p.AttrDictWithKeyword(s)
}

func printWhile(p *asmprinter.Printer, op WhileOp) {
	printAssignments(p, " ", op.Before().Entry().ArgumentRange(), op.OperandRange())
	p.Text(" : ")
	p.FunctionalType(op.OperandRange(), op.ResultRange())
	printBody(p, op.Before(), false)
	p.Text(" do ")
	p.Region(op.After(), asmprinter.RegionOptions{})
	p.AttrDictWithKeyword(op.Operation)
}

func parseExecuteRegion(p *parser.Parser, s *ir.OperationState) {
	if parseResults(p, s); p.Accept("no_inline") {
		s.SetAttr("no_inline", attrs.Unit)
	}
	p.Region(s.AddRegion())
	p.AttrDict(s)
}

func printExecuteRegion(p *asmprinter.Printer, op ExecuteRegionOp) {
	if printResults(p, op.Operation, false); op.NoInline() {
		p.Text(" no_inline")
	}
	printBody(p, op.Region(0), false)
	p.AttrDict(op.Operation, "no_inline")
}

func parseCases(p *parser.Parser, args []*dialect.Slot) {
	var cases []int64
	for p.Accept("case") {
		r := new(ir.Region)
		cases, args[1].Regions = append(cases, p.Int()), append(args[1].Regions, r)
		p.Region(r)
	}
	args[0].Attr = attrs.DenseArray(cases)
}

func printCases(p *asmprinter.Printer, op *ir.Operation, args []*dialect.Slot) {
	for i, n := range (IndexSwitchOp{op}).Cases() {
		p.Newline()
		p.Text("case ")
		p.Int(n)
		printBody(p, args[1].Regions[i], false)
	}
}

func parseCounters(p *parser.Parser) (counters []parser.Argument) {
	p.List("()", func() {
		counters = append(counters, p.Argument())
		counters[len(counters)-1].Type = types.Index
	})
	return counters
}

func parseParallel(p *parser.Parser, s *ir.OperationState) {
	counters := parseCounters(p)
	for _, before := range [...]string{"=", "to", "step"} {
		p.Expect(before)
		pos, bounds := p.Pos(), p.OperandsIn("()")
		if len(bounds) != len(counters) {
			p.ErrorAt(pos, "expected an operand for each of the %d loops, found %d", len(counters), len(bounds))
		}
		s.AddOperandGroup(p.ResolveAll(bounds, types.Index)...)
	}
	pos, inits := p.Pos(), []parser.Operand(nil)
	if p.Accept("init") {
		inits = p.OperandsIn("()")
	}
	if parseResults(p, s); len(inits) != len(s.ResultTypes) {
		p.ErrorAt(pos, "expected a result type for each of the %d initial values, found %d", len(inits), len(s.ResultTypes))
	}
	s.AddOperandGroup(p.ResolveAll(inits, s.ResultTypes...)...)
	body := s.AddRegion()
	p.Region(body, counters...)
	p.EnsureTerminator(body, ReduceOp{}.OpName(), s)
	p.AttrDict(s)
}

func printParallel(p *asmprinter.Printer, op ParallelOp) {
	printValues(p, " ", op.Body().ArgumentRange())
	for i, before := range [...]string{" = ", " to ", " step "} {
		printValues(p, before, op.OperandGroup(i))
	}
	if op.NumResults() > 0 {
		printValues(p, " init ", op.InitValsRange())
	}
	printResults(p, op.Operation, false)
	printBody(p, op.Region(0), false)
	p.AttrDict(op.Operation, "operandSegmentSizes")
}

func parseForall(p *parser.Parser, s *ir.OperationState) {
	counters := parseCounters(p)
	list := func(i int) {
		static, dynamic := dialect.ParseIndexList(p, "()")
		s.SetOperandGroup(i, p.ResolveAll(dynamic, types.Index)...)
		dialect.Put(s, i, static)
	}
	if p.Accept("in") {
		dialect.Put(s, 0, make([]int64, len(counters)))
		dialect.Put(s, 2, slices.Repeat([]int64{1}, len(counters)))
		list(1)
	} else {
		for i, before := range [...]string{"=", "to", "step"} {
			p.Expect(before)
			list(i)
		}
	}
	pos, shared := p.Pos(), assignments{}
	if p.Accept("shared_outs") {
		shared = parseAssignments(p)
		parseResults(p, s)
	}
	s.SetOperandGroup(3, shared.resolve(p, pos, s.ResultTypes)...)
	body := s.AddRegion()
	if p.Region(body, append(counters, shared.args...)...); body.IsEmpty() {
		body.AddBlock()
	}
	if !body.Last().Last().Has(ir.Terminator) {
		b := ir.NewBuilder(p.Context(), ir.BuilderOptions{})
		b.SetPoint(ir.AtEnd(body.Last()))
		InParallel(b, func([]*ir.Value) {}, ir.WithLoc(s.Loc))
	}
	p.AttrDict(s)
}

// isAll reports whether each entry is the constant n.
func isAll(list []dialect.Mixed, n int64) bool {
	return !slices.ContainsFunc(list, func(m dialect.Mixed) bool {
		value, ok := m.Constant()
		return !ok || value != n
	})
}

func printForall(p *asmprinter.Printer, op ForallOp) {
	args, bounds := op.Body().ArgumentRange(), op.bounds()
	printValues(p, " ", args.Sub(0, op.Rank()))
	if isAll(bounds[0], 0) && isAll(bounds[2], 1) {
		p.Text(" in ")
		dialect.PrintIndexList(p, "()", bounds[1])
	} else {
		for i, before := range [...]string{" = ", " to ", " step "} {
			p.Text(before)
			dialect.PrintIndexList(p, "()", bounds[i])
		}
	}
	printAssignments(p, " shared_outs", args.From(op.Rank()), op.OutputsRange())
	printResults(p, op.Operation, true)
	printBody(p, op.Region(0), op.NumResults() == 0)
	p.AttrDict(op.Operation, "operandSegmentSizes", "staticLowerBound", "staticUpperBound", "staticStep")
}
