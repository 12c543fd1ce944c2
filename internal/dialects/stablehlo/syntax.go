package stablehlo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

var syntaxHooks = dialect.Hooks{
	dialect.Extension(asmprinter.WideBools(true)),
	dialect.Directive("OneType", parseOneType, printOneType),
	dialect.Directive("OneTypeForAll", parseOneTypeForAll, printOneType),
	dialect.Directive("ComplexType", parseComplexType, printComplexType),
	dialect.Directive("SelectType", parseSelectType, printSelectType),
	dialect.Directive("TupleType", parseTupleType, printTupleType),
	dialect.Directive("Barrier", parseBarrier, printBarrier),
	dialect.Directive("Leading", parseLeading, printLeading),
	dialect.Directive("Ranges", parseRanges, printRanges),
	dialect.Directive("FloatFormat", parseFloatFormat, printFloatFormat),
	dialect.Directive("Precision", parsePrecision, printPrecision),
	dialect.Directive("DotDimensions", parseDotDimensions, printDotDimensions),
	dialect.Directive("Arithmetic", parseArithmetic, printArithmetic),
	dialect.Directive("ConvDimensions", parseConvDimensions, printConvDimensions),
	dialect.Directive("Window", parseWindow, printWindow),
	dialect.Syntax(parseConstant, printConstant),
	dialect.Syntax(parseReduce, printReduce),
	dialect.Syntax(parseWhile, printWhile),
	dialect.ResultNames(nameConstant),
	dialect.ArgumentNames(nameCarried),
}

func giveTypes(slots []*dialect.Slot, list ...types.Type) {
	for i, slot := range slots {
		slot.Types = append(slot.Types[:0], list[min(i, len(list)-1)])
	}
}

func parseSignature(p *parser.Parser, operands int) (inputs []types.Type, result types.Type) {
	pos := p.Pos()
	inputs, results := p.FunctionalType(nil, nil)
	if len(inputs) != operands || len(results) != 1 {
		p.ErrorAt(pos, "expected the types of %d operands and one result, found %d and %d", operands, len(inputs), len(results))
	}
	return inputs, results[0]
}

// acceptSignature reads a type for each slot, if they are written as a function's.
func acceptSignature(p *parser.Parser, args []*dialect.Slot) bool {
	if !p.Peek("(") {
		return false
	}
	inputs, result := parseSignature(p, len(args)-1)
	giveTypes(args, append(inputs, result)...)
	return true
}

func printSignature(p *asmprinter.Printer, op *ir.Operation) {
	p.FunctionalType(op.OperandRange(), op.ResultRange())
}

func allOfType(values ir.Range, t types.Type) bool {
	for i := range values.Len() {
		if values.At(i).Type() != t {
			return false
		}
	}
	return true
}

func parseOneType(p *parser.Parser, args []*dialect.Slot) {
	if !acceptSignature(p, args) {
		giveTypes(args, p.Type())
	}
}

func parseOneTypeForAll(p *parser.Parser, args []*dialect.Slot) {
	var result types.Type
	if n := len(args[0].Operands); p.Peek("(") {
		args[1].Types, result = parseSignature(p, n)
	} else {
		result = p.Type()
		args[1].Types = slices.Repeat([]types.Type{result}, n)
	}
	giveTypes(args[2:], result)
}

func printOneType(p *asmprinter.Printer, op *ir.Operation, _ []*dialect.Slot) {
	if t := op.Result(0).Type(); allOfType(op.OperandRange(), t) {
		p.Type(t)
	} else {
		printSignature(p, op)
	}
}

// partTypeOf returns the type of the real part of a complex tensor, or nil.
func partTypeOf(t types.Type) types.Type {
	if tensor, ok := t.(types.TensorType); ok {
		if elem, ok := tensor.Elem().(types.ComplexType); ok {
			return tensor.WithElem(elem.Elem())
		}
	}
	return nil
}

func parseComplexType(p *parser.Parser, args []*dialect.Slot) {
	if acceptSignature(p, args) {
		return
	}
	pos, result := p.Pos(), p.Type()
	part := partTypeOf(result)
	if part == nil {
		p.ErrorAt(pos, "expected a ranked tensor of complex numbers, found %v", result)
	}
	giveTypes(args, part, part, result)
}

func printComplexType(p *asmprinter.Printer, op *ir.Operation, _ []*dialect.Slot) {
	if t := op.Result(0).Type(); allOfType(op.OperandRange(), partTypeOf(t)) {
		p.Type(t)
	} else {
		printSignature(p, op)
	}
}

func parseSelectType(p *parser.Parser, args []*dialect.Slot) {
	if !acceptSignature(p, args) {
		pred := p.Type()
		p.Expect(",")
		giveTypes(args, pred, p.Type())
	}
}

func printSelectType(p *asmprinter.Printer, op *ir.Operation, _ []*dialect.Slot) {
	if t := op.Result(0).Type(); allOfType(op.OperandRange().From(1), t) {
		p.Types([]types.Type{op.Operand(0).Type(), t})
	} else {
		printSignature(p, op)
	}
}

func parseTupleType(p *parser.Parser, args []*dialect.Slot) {
	pos, t := p.Pos(), p.Type()
	tuple, ok := t.(types.TupleType)
	if !ok {
		p.ErrorAt(pos, "expected a tuple type, found %v", t)
	}
	for i := range tuple.Len() {
		args[0].Types = append(args[0].Types, tuple.At(i))
	}
	giveTypes(args[1:], t)
}

func printTupleType(p *asmprinter.Printer, op *ir.Operation, _ []*dialect.Slot) {
	p.Type(op.Result(0).Type())
}

func parseBarrier(p *parser.Parser, args []*dialect.Slot) {
	if p.Accept("(") {
		p.Expect(")")
		return
	}
	args[0].Operands = p.Operands(args[0].Operands)
	p.Expect(":")
	args[1].Types = p.Types(args[1].Types)
	args[2].Types = slices.Clone(args[1].Types)
}

func printBarrier(p *asmprinter.Printer, op *ir.Operation, _ []*dialect.Slot) {
	if op.NumOperands() == 0 {
		p.Text("()")
		return
	}
	p.Text(" ")
	p.Values(op.OperandRange())
	p.Text(" : ")
	p.TypesOf(op.OperandRange())
}

// parseLeading reads operands that each end with a comma. The reference prints
// a lone comma for none.
func parseLeading(p *parser.Parser, args []*dialect.Slot) {
	if p.Accept(",") {
		return
	}
	for p.PeekOperand() {
		args[0].Operands = append(args[0].Operands, p.Operand())
		p.Expect(",")
	}
}

func printLeading(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	if p.Values(args[0].Values); args[0].Values.Len() > 0 {
		p.Text(",")
	}
}

func parseRanges(p *parser.Parser, args []*dialect.Slot) {
	var starts, limits, strides []int64
	p.List("[]", func() {
		starts = append(starts, p.Int())
		p.Expect(":")
		limits, strides = append(limits, p.Int()), append(strides, 1)
		if p.Accept(":") {
			strides[len(strides)-1] = p.Int()
		}
	})
	args[0].Attr, args[1].Attr, args[2].Attr = dimsKind.Encode(starts), dimsKind.Encode(limits), dimsKind.Encode(strides)
}

func printRanges(p *asmprinter.Printer, op *ir.Operation, _ []*dialect.Slot) {
	slice := SliceOp{op}
	starts, limits, strides := slice.StartIndices(), slice.LimitIndices(), slice.Strides()
	p.Text("[")
	for i := range min(len(starts), len(limits), len(strides)) {
		p.Comma(i)
		p.Int(starts[i])
		p.Text(":")
		if p.Int(limits[i]); strides[i] != 1 {
			p.Text(":")
			p.Int(strides[i])
		}
	}
	p.Text("]")
}

func parseFloatFormat(p *parser.Parser, args []*dialect.Slot) {
	pos, word := p.Pos(), p.Keyword()
	rest, ok := strings.CutPrefix(word, "e")
	exponent, mantissa, _ := strings.Cut(rest, "m")
	for i, digits := range []string{exponent, mantissa} {
		n, err := strconv.ParseUint(digits, 10, 31)
		if !ok || err != nil {
			p.ErrorAt(pos, "expected the bits of exponent and mantissa, as in e8m23, found '%s'", word)
		}
		args[i].Attr = dialect.I32Attr.Encode(int32(n))
	}
}

func printFloatFormat(p *asmprinter.Printer, op *ir.Operation, _ []*dialect.Slot) {
	p.Text("e")
	p.Int(int64(ReducePrecisionOp{op}.ExponentBits()))
	p.Text("m")
	p.Int(int64(ReducePrecisionOp{op}.MantissaBits()))
}

// parseConstant also reads a form like the generic one, for a result whose type
// is not the value's, as with quantized elements.
func parseConstant(p *parser.Parser, s *ir.OperationState) {
	if p.Accept("(") {
		if p.Expect(")"); p.Accept("<") {
			p.AttrDict(s)
			p.Expect(">")
		}
		p.AttrDict(s)
		p.Expect(":")
		_, result := parseSignature(p, 0)
		s.ResultTypes = append(s.ResultTypes, result)
		return
	}
	p.AttrDict(s)
	pos := p.Pos()
	value, ok := p.Attribute().(attrs.Elements)
	if !ok {
		p.ErrorAt(pos, "expected the elements of a tensor")
	}
	s.SetAttr("value", value)
	s.ResultTypes = append(s.ResultTypes, value.Type())
}

func printConstant(p *asmprinter.Printer, op ConstantOp) {
	if op.Value().Type() == op.Result(0).Type() {
		p.AttrDict(op.Operation, "value")
		p.Text(" ")
		p.Attribute(op.Value())
		return
	}
	p.Text("() <{value = ")
	p.Attribute(op.Value())
	p.Text("}>")
	p.AttrDict(op.Operation, "value")
	p.Text(" : ")
	printSignature(p, op.Operation)
}

func nameConstant(op ConstantOp, name func(*ir.Value, string)) {
	if v := op.Result(0); types.Is[types.IntegerType](types.ElemOrSelf(v.Type())) {
		name(v, "c")
	} else {
		name(v, "cst")
	}
}
