package llvm

import (
	"math"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// acceptCase reads a case if one is next, or else returns zero.
func acceptCase[E ~uint8](p *parser.Parser, enum *dialect.EnumDef[E]) E {
	word := p.PeekKeyword()
	value, ok := enum.Lookup(word)
	if ok && word != "" {
		p.Keyword()
	}
	return value
}

// printCase writes a space and the case, unless that is zero.
func printCase[E ~uint8](p *asmprinter.Printer, enum *dialect.EnumDef[E], value E) {
	if value != 0 {
		p.Text(" ")
		p.Text(enum.Text(value))
	}
}

func numberIn[E ~uint8](slot *dialect.Slot) E { return E(slot.Attr.(attrs.IntegerAttr).Int64()) }

func quotedCase[E ~uint8](name string, enum *dialect.EnumDef[E]) dialect.Hook {
	return dialect.Directive(name,
		func(p *parser.Parser, args []*dialect.Slot) { args[0].Attr = enum.Attr(parseCase(p, enum, p.Quoted)) },
		func(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
			p.Quoted(enum.Text(numberIn[E](args[0])))
		})
}

func parseOverflow(p *parser.Parser, args []*dialect.Slot) {
	if p.Accept("overflow") {
		var flags OverflowFlags
		p.List("<>", func() { flags |= parseCase(p, &overflowFlags, p.Keyword) })
		args[0].Attr = attrs.Int(types.I32, int64(flags))
	}
}

func printOverflow(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	flags, _ := decodeOverflow(args[0].Attr)
	p.Text("overflow<" + overflowFlags.Text(flags) + ">")
}

func parseGEPFlags(p *parser.Parser, args []*dialect.Slot) {
	var flags GEPFlags
	for more := p.PeekKeyword() != ""; more; more = p.Accept("|") {
		flags |= parseCase(p, &gepFlags, p.Keyword)
		args[0].Attr = gepFlags.Attr(flags)
	}
}

func printGEPFlags(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	p.Text(gepFlags.Text(numberIn[GEPFlags](args[0])))
}

func parseGEPIndices(p *parser.Parser, args []*dialect.Slot) {
	var raw []int32
	if args[1].Attr = attrs.DenseArray(raw); p.Peek("]") {
		return
	}
	p.List("", func() {
		if p.PeekOperand() {
			raw, args[0].Operands = append(raw, dynamicIndex), append(args[0].Operands, p.Operand())
			return
		}
		pos, n := p.Pos(), p.Int()
		if n <= dynamicIndex || n > math.MaxInt32 {
			p.ErrorAt(pos, "a constant index must fit in 32 bits; pass %d as an operand", n)
		}
		raw = append(raw, int32(n))
	})
	args[1].Attr = attrs.DenseArray(raw)
}

func printGEPIndices(p *asmprinter.Printer, op *ir.Operation, _ []*dialect.Slot) {
	for i, index := range (GEPOp{op}).Indices() {
		if p.Comma(i); index.Value != nil {
			p.Value(index.Value)
		} else {
			p.Int(index.Int)
		}
	}
}

func parsePartType(p *parser.Parser, args []*dialect.Slot) {
	position, _ := dialect.DenseI64Array.Decode(args[2].Attr)
	part, err := PartType(args[1].Types[0], position...)
	if err != nil {
		p.ErrorAt(p.Pos(), "%v", err)
	}
	args[0].Types = append(args[0].Types, part)
}

func parseAlloca(p *parser.Parser, s *ir.OperationState) {
	if p.Accept("inalloca") {
		s.SetAttr("inalloca", attrs.Unit)
	}
	size := p.Operand()
	p.Expect("x")
	s.SetAttr("elem_type", attrs.Type(p.Type()))
	p.AttrDict(s)
	if n, ok := s.Attr("alignment").(attrs.IntegerAttr); ok && n.IsZero() {
		s.SetAttr("alignment", nil)
	}
	p.Expect(":")
	pos := p.Pos()
	inputs, results := p.FunctionalType(nil, nil)
	if len(inputs) != 1 || len(results) != 1 {
		p.ErrorAt(pos, "expected a function type with one input and one result")
	}
	s.AddOperandGroup(p.Resolve(size, inputs[0]))
	s.AddResultGroup(results...)
}

func printAlloca(p *asmprinter.Printer, op AllocaOp) {
	if p.Text(" "); op.Inalloca() {
		p.Text("inalloca ")
	}
	p.Value(op.ArraySize())
	p.Text(" x ")
	p.Type(op.ElemType())
	if n, _ := op.Alignment(); n == 0 {
		p.AttrDict(op.Operation, "elem_type", "inalloca", "alignment")
	} else {
		p.AttrDict(op.Operation, "elem_type", "inalloca")
	}
	p.Text(" : ")
	p.FunctionalType(op.OperandRange(), op.ResultRange())
}

// parseTyped reads "%a, %b : t, u".
func parseTyped(p *parser.Parser) []*ir.Value {
	pos, operands := p.Pos(), p.Operands(nil)
	p.Expect(":")
	return resolve(p, pos, operands, p.Types(nil))
}

func resolve(p *parser.Parser, pos parser.Pos, operands []parser.Operand, list []types.Type) []*ir.Value {
	if len(list) != len(operands) {
		p.ErrorAt(pos, "expected a type for each of the %d operands, found %d", len(operands), len(list))
	}
	return p.ResolveAll(operands, list...)
}

func printTyped(p *asmprinter.Printer, values ir.Range) {
	p.Values(values)
	p.Text(" : ")
	p.TypesOf(values)
}

// parseTarget reads "^block(%a : t)", and returns the operands.
func parseTarget(p *parser.Parser, s *ir.OperationState) (passed []*ir.Value) {
	if s.Successors = append(s.Successors, p.Successor()); p.Accept("(") && !p.Accept(")") {
		passed = parseTyped(p)
		p.Expect(")")
	}
	return passed
}

func printTarget(p *asmprinter.Printer, to *ir.Block, passed ir.Range) {
	if p.Successor(to); passed.Len() > 0 {
		p.Text("(")
		printTyped(p, passed)
		p.Text(")")
	}
}

func addLists(s *ir.OperationState, sizesName string, lists [][]*ir.Value) {
	values, sizes := dialect.JoinLists(lists)
	s.AddOperandGroup(values...)
	s.SetAttr(sizesName, attrs.DenseArray(sizes))
}

func parseSwitch(p *parser.Parser, s *ir.OperationState) {
	value := p.Operand()
	p.Expect(":")
	t := parser.TypeAs[types.IntegerType](p, "an integer type")
	s.AddOperandGroup(p.Resolve(value, t))
	p.Expect(",")
	s.AddOperandGroup(parseTarget(p, s)...)
	var values []types.Attribute
	var lists [][]*ir.Value
	p.List("[]", func() {
		values = append(values, attrs.Int(t, p.Int()))
		if width := types.Width(t); width > 64 && len(values) > 8<<23/width {
			p.Errorf("the case values, each stored in full, pass the limit of 8 MiB")
		}
		p.Expect(":")
		lists = append(lists, parseTarget(p, s))
	})
	if addLists(s, "case_operand_segments", lists); values != nil {
		s.SetAttr("case_values", attrs.DenseOf(types.Vector([]int64{int64(len(values))}, t), values...))
	}
	p.AttrDict(s)
}

func printSwitch(p *asmprinter.Printer, op SwitchOp) {
	p.Text(" ")
	printTyped(p, op.OperandGroup(0))
	p.Text(", ")
	printTarget(p, op.Successor(0), op.OperandGroup(1))
	p.Text(" [")
	values, _ := op.CaseValues()
	for i, passed := range op.CaseOperandsLists() {
		if i > 0 {
			p.Text(",")
		}
		p.Newline()
		p.Text("  " + values.At(i).(attrs.IntegerAttr).Big().String() + ": ")
		printTarget(p, op.Successor(i+1), passed)
	}
	p.Newline()
	p.Text("]")
	p.AttrDict(op.Operation, "case_values", "case_operand_segments", "operandSegmentSizes")
}

func parseIndirectBr(p *parser.Parser, s *ir.OperationState) {
	addr := p.Operand()
	p.Expect(":")
	s.AddOperandGroup(p.Resolve(addr, p.Type()))
	p.Expect(",")
	var lists [][]*ir.Value
	p.List("[]", func() { lists = append(lists, parseTarget(p, s)) })
	addLists(s, "indbr_operand_segments", lists)
	p.AttrDict(s)
}

func printIndirectBr(p *asmprinter.Printer, op IndirectBrOp) {
	p.Text(" ")
	printTyped(p, op.OperandGroup(0))
	p.Text(", [")
	for i, passed := range op.SuccOperandsLists() {
		if i > 0 {
			p.Text(",")
		}
		p.Newline()
		printTarget(p, op.Successor(i), passed)
	}
	if op.NumSuccessors() > 0 {
		p.Newline()
	}
	p.Text("]")
	p.AttrDict(op.Operation, "indbr_operand_segments")
}

func parseLandingPad(p *parser.Parser, s *ir.OperationState) {
	if p.Accept("cleanup") {
		s.SetAttr("cleanup", attrs.Unit)
	}
	var clauses []*ir.Value
	for p.Accept("(") {
		if !p.Accept("filter") {
			p.Expect("catch")
		}
		clauses = append(clauses, parseTyped(p)...)
		p.Expect(")")
	}
	s.AddOperandGroup(clauses...)
	p.AttrDict(s)
	p.Expect(":")
	s.AddResultGroup(p.Type())
}

func printLandingPad(p *asmprinter.Printer, op LandingPadOp) {
	if op.Cleanup() {
		p.Text(" cleanup")
	}
	for i, v := range op.OperandRange().All() {
		if types.Is[ArrayType](v.Type()) {
			p.Text(" (filter ")
		} else {
			p.Text(" (catch ")
		}
		printTyped(p, op.OperandRange().Sub(i, i+1))
		p.Text(")")
	}
	p.AttrDict(op.Operation, "cleanup")
	p.Text(" : ")
	p.Type(op.Result(0).Type())
}
