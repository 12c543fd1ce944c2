package linalg

import (
	"slices"
	"sync/atomic"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// parseTyped reads %a, %b : t, u, or nothing.
func parseTyped(p *parser.Parser, between func()) []*ir.Value {
	var (
		operandSpace [4]parser.Operand
		typeSpace    [4]types.Type
	)
	operands, list := operandSpace[:0], typeSpace[:0]
	pos := p.Pos()
	if p.PeekOperand() {
		operands = p.Operands(operands)
	}
	if between(); len(operands) > 0 {
		for p.Expect(":"); len(list) == 0 || p.Accept(","); {
			list = append(list, p.Type())
		}
	}
	if len(list) != len(operands) {
		p.ErrorAt(pos, "expected a type for each of the %d operands, found %d", len(operands), len(list))
	}
	return p.ResolveAll(operands, list...)
}

// parseOperands reads <{properties}> {attributes} ins(…) outs(…), all optional,
// and returns the outputs.
func parseOperands(p *parser.Parser, s *ir.OperationState) (group []*ir.Value) {
	if p.Accept("<") {
		s.Properties = p.Attribute()
		p.Expect(">")
	}
	p.AttrDict(s)
	for _, keyword := range [...]string{"ins", "outs"} {
		if group = nil; p.Accept(keyword) {
			p.Expect("(")
			group = parseTyped(p, func() {})
			p.Expect(")")
		}
		s.AddOperandGroup(group...)
	}
	return group
}

func printOperands(p *asmprinter.Printer, op *ir.Operation) {
	for i, open := range [...]string{" ins(", " outs("} {
		if group := op.OperandGroup(i); group.Len() > 0 {
			p.Text(open)
			p.Values(group)
			p.Text(" : ")
			p.TypesOf(group)
			p.Text(")")
		}
	}
}

func parseResults(p *parser.Parser, s *ir.OperationState) {
	if p.Accept("->") {
		s.ResultTypes = p.ResultTypes(s.ResultTypes)
	}
}

func printResults(p *asmprinter.Printer, op *ir.Operation) {
	if op.NumResults() > 0 {
		p.Text(" -> ")
		p.ResultTypesOf(op.ResultRange())
	}
}

// shortLists has the usual lists of iterator types: a leading one, and then a bit for each reduction.
var shortLists [1 << 9]atomic.Pointer[types.Attribute]

// iteratorList returns the iterator types that a list of their names stands for.
func iteratorList(p *parser.Parser, pos parser.Pos, written attrs.ArrayAttr) types.Attribute {
	key := 1
	for i := 0; i < written.Len() && key < len(shortLists); i++ {
		switch text, _ := written.At(i).(attrs.StringAttr); text {
		case attrs.String("parallel"):
			key = 2 * key
		case attrs.String("reduction"):
			key = 2*key + 1
		default:
			key = len(shortLists)
		}
	}
	if key < len(shortLists) && shortLists[key].Load() != nil {
		return *shortLists[key].Load()
	}
	kinds := make([]types.Attribute, written.Len())
	for i := range kinds {
		kinds[i] = written.At(i)
		if text, ok := kinds[i].(attrs.StringAttr); ok {
			kind, ok := iteratorKind.Lookup(text.Value())
			if !ok {
				p.ErrorAt(pos, `expected "parallel" or "reduction" as an iterator type, found %v`, text)
			}
			kinds[i] = iteratorKind.Attr(kind)
		}
	}
	var list types.Attribute = attrs.Array(kinds...)
	if key < len(shortLists) {
		shortLists[key].Store(&list)
	}
	return list
}

func parseGeneric(p *parser.Parser, s *ir.OperationState) {
	pos := p.Pos()
	for name, value := range parser.AttributeAs[attrs.DictionaryAttr](p, "a dictionary").All() {
		s.SetAttr(name, value)
	}
	written, ok := s.Attr("iterator_types").(attrs.ArrayAttr)
	if !ok {
		p.ErrorAt(pos, "expected an array named iterator_types in the dictionary")
	}
	s.SetAttr("iterator_types", iteratorList(p, pos, written))
	if parseOperands(p, s); p.Accept("attrs") {
		p.Expect("=")
		p.AttrDict(s)
	}
	p.Region(s.AddRegion())
	parseResults(p, s)
}

func printGeneric(p *asmprinter.Printer, op GenericOp) {
	p.Text(" {")
	if doc := op.Property(2); doc != nil {
		p.Text("doc = ")
		p.Attribute(doc)
		p.Text(", ")
	}
	p.Text("indexing_maps = ")
	p.Attribute(op.Property(0))
	p.Text(", iterator_types = [")
	kinds := op.Property(1).(attrs.ArrayAttr)
	for i := range kinds.Len() {
		p.Comma(i)
		if kind := kinds.At(i).(dialect.EnumAttr[IteratorKind]).Value(); kind == Parallel {
			p.Text(`"parallel"`)
		} else {
			p.Quoted(iteratorKind.Text(kind))
		}
	}
	p.Text("]")
	if call := op.Property(3); call != nil {
		p.Text(", library_call = ")
		p.Attribute(call)
	}
	p.Text("}")
	printOperands(p, op.Operation)
	for range op.DiscardableAttrs() {
		p.Text(" attrs = ")
		p.AttrDict(op.Operation, "doc", "indexing_maps", "iterator_types", "library_call", "operandSegmentSizes")
		break
	}
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{})
	printResults(p, op.Operation)
}

func argumentNames(output string) func(*ir.Operation, *ir.Region, func(*ir.Value, string)) {
	return func(op *ir.Operation, r *ir.Region, name func(*ir.Value, string)) {
		if r.IsEmpty() {
			return
		}
		inputs := op.OperandGroup(0).Len()
		for i := range r.Entry().NumArguments() {
			if arg := r.Entry().Argument(i); i < inputs {
				name(arg, "in")
			} else {
				name(arg, output)
			}
		}
	}
}

// parsedBody gives s a block with an element of each operand, and has build fill it.
func parsedBody(p *parser.Parser, s *ir.OperationState, pos parser.Pos, build func(b *ir.Builder, args []*ir.Value)) {
	block := s.AddRegion().AddBlock(elementTypes(ir.RangeOf(s.Operands...))...)
	b := ir.NewBuilder(p.Context(), ir.BuilderOptions{SkipChecks: true})
	b.SetPoint(ir.AtEnd(block))
	build(b, block.ArgumentRange().Slice())
	p.Check(pos, b.Err())
}

// parseImplied reads the rest of an op whose body is not written.
func parseImplied(p *parser.Parser, s *ir.OperationState) {
	pos := p.Pos()
	parseOperands(p, s)
	p.AttrDict(s)
	parseResults(p, s)
	n, unsigned := implied(s.Info, s.Attr)
	parsedBody(p, s, pos, func(b *ir.Builder, args []*ir.Value) { body{b: b, unsigned: unsigned}.fill(n, args) })
}

func printImplied(p *asmprinter.Printer, op *ir.Operation, maps bool, elide ...string) {
	if maps {
		p.Text(" indexing_maps = ")
		p.Attribute(op.Attr("indexing_maps"))
	}
	p.AttrDict(op, elide...)
	printOperands(p, op)
	printResults(p, op)
}

func parseMaps(p *parser.Parser, s *ir.OperationState) bool {
	if !p.Accept("indexing_maps") {
		return false
	}
	p.Expect("=")
	s.SetAttr("indexing_maps", parser.AttributeAs[attrs.ArrayAttr](p, "an array of affine maps"))
	return true
}

func parseNamed(p *parser.Parser, s *ir.OperationState) {
	if n := namedOf(s.Info); n.remappable && !parseMaps(p, s) {
		dialect.Put(s, 0, n.maps(nil, nil))
	}
	parseImplied(p, s)
}

func printNamed(p *asmprinter.Printer, op *ir.Operation) {
	if !hasImpliedBody(op) {
		p.Generic(op)
		return
	}
	if n := namedOf(op.Info()); n.remappable {
		printImplied(p, op, !slices.Equal(nest{op}.IndexingMaps(), n.maps(nil, nil)), "operandSegmentSizes", storedMaps, "indexing_maps")
	} else {
		printImplied(p, op, false, "operandSegmentSizes", storedMaps)
	}
}

func parseContract(p *parser.Parser, s *ir.OperationState) {
	if !parseMaps(p, s) {
		p.Expected("'indexing_maps'")
	}
	parseImplied(p, s)
}

func printContract(p *asmprinter.Printer, op ContractOp) {
	if !hasImpliedBody(op.Operation) {
		p.Generic(op.Operation)
		return
	}
	printImplied(p, op.Operation, true, "operandSegmentSizes", "indexing_maps")
}

// identities returns the maps of an elementwise op that states none.
func identities(operands ir.Range) []affine.Map {
	return slices.Repeat([]affine.Map{affine.Identity(rank(operands.At(operands.Len() - 1)))}, operands.Len())
}

func parseElementwise(p *parser.Parser, s *ir.OperationState) {
	p.Expect("kind")
	p.Expect("=")
	s.SetAttr("kind", parser.AttributeAs[dialect.EnumAttr[Function]](p, "an elementwise kind"))
	stated := parseMaps(p, s)
	if parseImplied(p, s); !stated {
		dialect.Put(s, 1, identities(ir.RangeOf(s.Operands...)))
	}
}

func printElementwise(p *asmprinter.Printer, op ElementwiseOp) {
	if !hasImpliedBody(op.Operation) {
		p.Generic(op.Operation)
		return
	}
	p.Text(" kind=")
	p.Attribute(op.Property(0))
	stated := !slices.Equal(op.IndexingMaps(), identities(op.OperandRange()))
	printImplied(p, op.Operation, stated, "operandSegmentSizes", "kind", "indexing_maps")
}

// parseDestinations reads the operands, a list of numbers if it is named, and the
// attributes of an op whose results are not written.
func parseDestinations(p *parser.Parser, s *ir.OperationState, list string) {
	s.ResultTypes = tensorTypes(parseOperands(p, s))
	if list != "" {
		p.Expect(list)
		p.Expect("=")
		var numbers []int64
		p.List("[]", func() { numbers = append(numbers, p.Int()) })
		dialect.Put(s, 0, numbers)
	}
	p.AttrDict(s)
}

func printDestinations(p *asmprinter.Printer, op *ir.Operation) {
	if printOperands(p, op); ir.Is[MapOp](op) {
		p.AttrDict(op)
		return
	}
	list := op.Info().PropertyName(0)
	p.Text(" " + list + " = [")
	for i, n := range dialect.Get[[]int64](op, 0) {
		p.Comma(i)
		p.Int(n)
	}
	p.Text("] ")
	p.AttrDict(op, list)
}

// isAnnotated reports whether op, or one after it, has attributes that a syntax without a body would lose.
func isAnnotated(op *ir.Operation) bool {
	for ; op != nil; op = op.Next() {
		for range op.DiscardableAttrs() {
			return true
		}
	}
	return false
}

func printCopying(p *asmprinter.Printer, op *ir.Operation) {
	if isAnnotated(op.Region(0).Entry().First()) {
		p.Generic(op)
		return
	}
	printDestinations(p, op)
}

func parseCopying(list string) func(*parser.Parser, *ir.OperationState) {
	return func(p *parser.Parser, s *ir.OperationState) {
		pos := p.Pos()
		if parseDestinations(p, s, list); len(s.Operands) != 2 {
			p.ErrorAt(pos, "expected one input and one output, found %d operands", len(s.Operands))
		}
		parsedBody(p, s, pos, func(b *ir.Builder, args []*ir.Value) {
			for i, arg := range args {
				arg.SetLoc(s.Operands[i].Loc())
			}
			body{b: b, loc: s.Loc}.yield(args[0])
		})
	}
}

// The short forms of map and reduce name the one op of the body. These functions
// say which of the body's arguments that op takes.
func inputsOnly(args []*ir.Value) []*ir.Value { return args[:len(args)-1] }
func initFirst(args []*ir.Value) []*ir.Value {
	return slices.Concat(args[len(args)-1:], inputsOnly(args))
}

func parseMap(p *parser.Parser, s *ir.OperationState) { parseCombining(p, s, "", inputsOnly) }
func parseReduce(p *parser.Parser, s *ir.OperationState) {
	parseCombining(p, s, "dimensions", initFirst)
}
func printMap(p *asmprinter.Printer, op MapOp)       { printCombining(p, op.Operation, inputsOnly) }
func printReduce(p *asmprinter.Printer, op ReduceOp) { printCombining(p, op.Operation, initFirst) }

func parseCombining(p *parser.Parser, s *ir.OperationState, list string, takes func([]*ir.Value) []*ir.Value) {
	pos := p.Pos()
	if !p.Accept("{") {
		parseDestinations(p, s, list)
		var args []parser.Argument
		if p.Peek("(") {
			p.List("()", func() { args = append(args, p.TypedArgument()) })
		}
		p.Region(s.AddRegion(), args...)
		return
	}
	payload := &ir.OperationState{Name: p.Keyword(), Loc: s.Loc}
	p.AttrDict(payload)
	p.Expect("}")
	if parseDestinations(p, s, list); len(s.Operands) == 0 {
		p.ErrorAt(pos, "expected an output")
	}
	parsedBody(p, s, pos, func(b *ir.Builder, args []*ir.Value) {
		payload.Operands, payload.ResultTypes = takes(args), []types.Type{args[len(args)-1].Type()}
		body{b: b, loc: s.Loc}.yield(b.Create(payload).Result(0))
	})
}

func printCombining(p *asmprinter.Printer, op *ir.Operation, takes func([]*ir.Value) []*ir.Value) {
	block := op.Region(0).Entry()
	payload, yield := block.First(), block.Last()
	if payload.Next() == yield && yield.NumOperands() == 1 && yield.Operand(0).DefiningOp() == payload &&
		payload.NumOperands() > 0 && payload.NumResults() == 1 && payload.NumRegions() == 0 && !isAnnotated(yield) &&
		slices.Equal(payload.OperandRange().Slice(), takes(block.ArgumentRange().Slice())) {
		p.Text(" { " + payload.Name())
		if flags, ok := payload.Attr("fastmath").(dialect.EnumAttr[arith.FastMathFlags]); ok && flags.Value() == 0 {
			p.AttrDict(payload, "fastmath")
		} else {
			p.AttrDict(payload)
		}
		p.Text(" }")
		printDestinations(p, op)
		return
	}
	printDestinations(p, op)
	p.Indented(func() {
		p.Newline()
		p.Text("(")
		for i, arg := range block.ArgumentRange().All() {
			p.Comma(i)
			p.Argument(arg, attrs.DictionaryAttr{})
		}
		p.Text(") ")
		p.Region(op.Region(0), asmprinter.RegionOptions{HideArguments: true})
	})
}

func parseYield(p *parser.Parser, s *ir.OperationState) {
	s.Operands = parseTyped(p, func() { p.AttrDict(s) })
}

func printYield(p *asmprinter.Printer, op YieldOp) {
	if op.NumOperands() == 0 {
		p.AttrDict(op.Operation)
		return
	}
	p.Text(" ")
	p.Values(op.OperandRange())
	p.AttrDict(op.Operation)
	p.Text(" : ")
	p.TypesOf(op.OperandRange())
}
