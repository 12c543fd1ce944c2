package affineops

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// parseInputs reads (dims)[symbols], and also returns how many the first are.
func parseInputs(p *parser.Parser) (values []*ir.Value, dims int) {
	operands := p.OperandsIn("()")
	if dims = len(operands); p.Peek("[") {
		operands = append(operands, p.OperandsIn("[]")...)
	}
	return p.ResolveAll(operands, types.Index), dims
}

func parseInputsOf(p *parser.Parser, pos parser.Pos, wantDims, wantSymbols int) []*ir.Value {
	values, dims := parseInputs(p)
	if dims != wantDims || len(values)-dims != wantSymbols {
		p.ErrorAt(pos, "expected %d dimensions and %d symbols, found %d and %d", wantDims, wantSymbols, dims, len(values)-dims)
	}
	return values
}

func printInputs(p *asmprinter.Printer, a types.Attribute, dims int, operands ir.Range) {
	p.Attribute(a)
	p.Text("(")
	p.Values(operands.Sub(0, dims))
	if p.Text(")"); operands.Len() > dims {
		p.Text("[")
		p.Values(operands.From(dims))
		p.Text("]")
	}
}

func parseMapOp(p *parser.Parser, s *ir.OperationState) {
	pos := p.Pos()
	a := parser.AttributeAs[attrs.AffineMapAttr](p, "an affine map")
	if s.SetAttr("map", a); s.Info.Name() == (ApplyOp{}).OpName() {
		s.Operands = parseInputsOf(p, pos, a.AffineMap().NumDims(), a.AffineMap().NumSymbols())
	} else {
		s.Operands, _ = parseInputs(p)
	}
	s.ResultTypes = append(s.ResultTypes, types.Index)
	p.AttrDict(s)
}

func printMapOp(p *asmprinter.Printer, op *ir.Operation) {
	p.Text(" ")
	printInputs(p, op.Property(0), mapOf(op).NumDims(), op.OperandRange())
	p.AttrDict(op, "map")
}

func parseBound(p *parser.Parser, keyword string) Bound {
	several, pos := p.Accept(keyword), p.Pos()
	if p.PeekOperand() {
		return Bound{affine.MapOf(0, 1, affine.Symbol(0)), []*ir.Value{p.Resolve(p.Operand(), types.Index)}}
	}
	switch a := p.AttributeOfType(types.Index).(type) {
	case attrs.IntegerAttr:
		return ConstantBound(a.Int64())
	case attrs.AffineMapAttr:
		m := a.AffineMap()
		if m.NumResults() > 1 && !several {
			p.ErrorAt(pos, "expected '%s' before a bound of several results", keyword)
		}
		return Bound{m, parseInputsOf(p, pos, m.NumDims(), m.NumSymbols())}
	}
	p.ErrorAt(pos, "expected a value, an integer or an affine map as the loop's bound")
	return Bound{}
}

func printBound(p *asmprinter.Printer, keyword string, m affine.Map, operands ir.Range) {
	switch n, constant := m.Constant(); {
	case constant && m.NumInputs() == 0:
		p.Int(n)
	case m.NumResults() == 1 && m.NumInputs() == 1 && m.Result(0).Kind() == affine.SymbolKind:
		p.Value(operands.First())
	default:
		if m.NumResults() > 1 {
			p.Text(keyword)
		}
		printInputs(p, attrs.AffineMap(m), m.NumDims(), operands)
	}
}

func parseResults(p *parser.Parser, s *ir.OperationState) {
	if p.Accept("->") {
		s.ResultTypes = p.ResultTypes(s.ResultTypes)
	}
}

func printResults(p *asmprinter.Printer, op *ir.Operation) {
	if op.NumResults() > 0 {
		p.Text(" -> (")
		p.TypesOf(op.ResultRange())
		p.Text(")")
	}
}

func parseBody(p *parser.Parser, s *ir.OperationState, r *ir.Region, args ...parser.Argument) {
	p.Region(r, args...)
	p.EnsureTerminator(r, YieldOp{}.OpName(), s)
}

func printBody(p *asmprinter.Printer, r *ir.Region) {
	p.Text(" ")
	p.Region(r, asmprinter.RegionOptions{HideArguments: true, HideTerminator: r.ParentOp().NumResults() == 0})
}

func parseCounter(p *parser.Parser) parser.Argument {
	counter := p.Argument()
	counter.Type = types.Index
	return counter
}

func parseFor(p *parser.Parser, s *ir.OperationState) {
	start, args := p.Pos(), []parser.Argument{parseCounter(p)}
	for i, words := range [...][2]string{{"=", "max"}, {"to", "min"}} {
		p.Expect(words[0])
		bound := parseBound(p, words[1])
		s.AddOperandGroup(bound.Operands...)
		dialect.Put(s, i, bound.Map)
	}
	step := int64(1)
	if p.Accept("step") {
		pos := p.Pos()
		n, ok := p.AttributeOfType(types.Index).(attrs.IntegerAttr)
		if step = n.Int64(); !ok || step < 0 {
			p.ErrorAt(pos, "expected a positive integer as the step")
		}
	}
	dialect.Put(s, 2, step)
	var inits []parser.Operand
	if p.Accept("iter_args") {
		p.List("()", func() {
			args = append(args, p.Argument())
			p.Expect("=")
			inits = append(inits, p.Operand())
		})
		p.Expect("->")
		s.ResultTypes = p.ResultTypes(s.ResultTypes)
	}
	if len(inits) != len(s.ResultTypes) {
		p.ErrorAt(start, "expected a type for each of the %d carried values, found %d", len(inits), len(s.ResultTypes))
	}
	for i, t := range s.ResultTypes {
		args[i+1].Type = t
	}
	s.AddOperandGroup(p.ResolveAll(inits, s.ResultTypes...)...)
	parseBody(p, s, s.AddRegion(), args...)
	p.AttrDict(s)
}

func printFor(p *asmprinter.Printer, op ForOp) {
	if op.Step() < 0 { // which the syntax refuses
		p.Generic(op.Operation)
		return
	}
	p.Text(" ")
	p.Value(op.InductionVar())
	p.ArgumentLoc(op.InductionVar())
	p.Text(" = ")
	printBound(p, "max ", op.LowerBoundMap(), op.OperandGroup(0))
	p.Text(" to ")
	printBound(p, "min ", op.UpperBoundMap(), op.OperandGroup(1))
	if op.Step() != 1 {
		p.Text(" step ")
		p.Int(op.Step())
	}
	if op.NumResults() > 0 {
		p.Text(" iter_args(")
		for i, v := range op.InitsRange().All() {
			p.Comma(i)
			p.Value(op.Body().Argument(i + 1))
			p.Text(" = ")
			p.Value(v)
		}
		p.Text(")")
	}
	printResults(p, op.Operation)
	printBody(p, op.Region(0))
	p.AttrDict(op.Operation, "lowerBoundMap", "upperBoundMap", "step", "operandSegmentSizes")
}

func parseIf(p *parser.Parser, s *ir.OperationState) {
	pos := p.Pos()
	a := parser.AttributeAs[attrs.IntegerSetAttr](p, "an integer set")
	s.SetAttr("condition", a)
	s.Operands = parseInputsOf(p, pos, a.IntegerSet().NumDims(), a.IntegerSet().NumSymbols())
	parseResults(p, s)
	parseBody(p, s, s.AddRegion())
	if otherwise := s.AddRegion(); p.Accept("else") {
		parseBody(p, s, otherwise)
	}
	p.AttrDict(s)
}

func printIf(p *asmprinter.Printer, op IfOp) {
	p.Text(" ")
	printInputs(p, op.Property(0), op.Condition().NumDims(), op.OperandRange())
	if op.NumResults() > 0 {
		p.Text(" -> ")
		p.ResultTypesOf(op.ResultRange())
	}
	if printBody(p, op.ThenRegion()); !op.ElseRegion().IsEmpty() {
		p.Text(" else")
		printBody(p, op.ElseRegion())
	}
	p.AttrDict(op.Operation, "condition")
}

// parseBounds reads (%a, max(%b, 0)) into the map at that attribute and the groups after it.
func parseBounds(p *parser.Parser, s *ir.OperationState, keyword string, attr int) {
	var (
		in    inputs
		exprs []affine.Expr
		sizes []int32
	)
	p.List("()", func() {
		brackets := ""
		if p.Accept(keyword) {
			brackets = "()"
		}
		m, operands := p.AffineOperands(brackets)
		shared := make([]affine.Expr, len(operands))
		for i, v := range p.ResolveAll(operands, types.Index) {
			shared[i] = in.addOnce(v, i >= m.NumDims())
		}
		exprs, sizes = slices.AppendSeq(exprs, in.bind(m, shared).Map.Results()), append(sizes, int32(m.NumResults()))
	})
	s.Operands = slices.Concat(s.Operands, in.dims, in.symbols)
	dialect.Put(s, attr, affine.MapOf(len(in.dims), len(in.symbols), exprs...))
	dialect.Put(s, attr+1, sizes)
}

func printBounds(p *asmprinter.Printer, keyword string, bounds []Bound) {
	for i, b := range bounds {
		if p.Comma(i); b.Map.NumResults() == 1 {
			p.AffineOperands(b.Map, ir.RangeOf(b.Operands...))
			continue
		}
		p.Text(keyword + "(")
		p.AffineOperands(b.Map, ir.RangeOf(b.Operands...))
		p.Text(")")
	}
}

// reductionNames is in the order of [arith.AtomicKind].
var reductionNames = []string{
	"addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori",
}

func parseParallel(p *parser.Parser, s *ir.OperationState) {
	var counters []parser.Argument
	p.List("()", func() { counters = append(counters, parseCounter(p)) })
	p.Expect("=")
	parseBounds(p, s, "max", 1)
	p.Expect("to")
	parseBounds(p, s, "min", 3)
	steps := slices.Repeat([]int64{1}, len(counters))
	if pos := p.Pos(); p.Accept("step") {
		m, _ := p.AffineOperands("()")
		steps = steps[:0]
		for e := range m.Results() {
			n, ok := e.Constant()
			if steps = append(steps, n); !ok {
				p.ErrorAt(pos, "expected constant steps")
			}
		}
	}
	dialect.Put(s, 5, steps)
	var kinds []arith.AtomicKind
	if p.Accept("reduce") {
		p.List("()", func() {
			pos, name := p.Pos(), p.Quoted()
			if !slices.Contains(reductionNames, name) {
				p.ErrorAt(pos, "expected one of the reductions %v, found %q", reductionNames, name)
			}
			kinds = append(kinds, arith.AtomicKind(slices.Index(reductionNames, name)))
		})
	}
	dialect.Put(s, 0, kinds)
	parseResults(p, s)
	parseBody(p, s, s.AddRegion(), counters...)
	p.AttrDict(s)
}

func printParallel(p *asmprinter.Printer, op ParallelOp) {
	lower, upper := op.Bounds()
	p.Text(" (")
	p.Values(op.Body().ArgumentRange())
	p.Text(") = (")
	printBounds(p, "max", lower)
	p.Text(") to (")
	printBounds(p, "min", upper)
	if steps := op.Steps(); slices.ContainsFunc(steps, func(n int64) bool { return n != 1 }) {
		p.Text(") step (")
		for i, n := range steps {
			p.Comma(i)
			p.Int(n)
		}
	}
	if op.NumResults() > 0 {
		p.Text(") reduce (")
		for i, kind := range op.Reductions() {
			p.Comma(i)
			p.Quoted(reductionNames[kind])
		}
	}
	p.Text(")")
	printResults(p, op.Operation)
	printBody(p, op.Region(0))
	p.AttrDict(op.Operation, "reductions", "lowerBoundsMap", "lowerBoundsGroups", "upperBoundsMap", "upperBoundsGroups", "steps")
}

func parseBasis(p *parser.Parser, args []*dialect.Slot) {
	static, dynamic := dialect.ParseIndexList(p, "()")
	args[0].Operands, args[1].Attr = dynamic, attrs.DenseArray(static)
}

func printBasis(p *asmprinter.Printer, op *ir.Operation, args []*dialect.Slot) {
	dialect.PrintIndexList(p, "()", dialect.JoinMixed(dialect.Get[[]int64](op, 0), args[0].Values))
}

func parseDisjoint(p *parser.Parser, args []*dialect.Slot) {
	args[0].Attr = flag.Encode(p.Accept("disjoint"))
}

func printDisjoint(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	if set, _ := flag.Decode(args[0].Attr); set {
		p.Text("disjoint ")
	}
}
