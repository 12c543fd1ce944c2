package cf

import (
	"strconv"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// parseTarget reads ": ^block(%a : t)", and returns the operands.
func parseTarget(p *parser.Parser, s *ir.OperationState) []*ir.Value {
	p.Expect(":")
	s.Successors = append(s.Successors, p.Successor())
	if !p.Accept("(") {
		return nil
	}
	pos, operands := p.Pos(), p.Operands(nil)
	p.Expect(":")
	list := p.Types(nil)
	if p.Expect(")"); len(list) != len(operands) {
		p.ErrorAt(pos, "expected a type for each of the %d operands, found %d", len(operands), len(list))
	}
	return p.ResolveAll(operands, list...)
}

func parseSwitch(p *parser.Parser, s *ir.OperationState) {
	flag := p.Operand()
	p.Expect(":")
	t := parser.TypeAs[types.IntegerType](p, "an integer type")
	s.AddOperandGroup(p.Resolve(flag, t))
	p.Expect(",")
	p.Expect("[")
	p.Expect("default")
	s.AddOperandGroup(parseTarget(p, s)...)
	var values []types.Attribute
	var operands []*ir.Value
	var sizes []int32
	for p.Accept(",") {
		values = append(values, attrs.Int(t, p.Int()))
		if width := types.Width(t); width > 64 && len(values) > 8<<23/width {
			p.Errorf("the case values, each stored in full, pass the limit of 8 MiB")
		}
		passed := parseTarget(p, s)
		operands, sizes = append(operands, passed...), append(sizes, int32(len(passed)))
	}
	p.Expect("]")
	s.AddOperandGroup(operands...)
	if s.SetAttr("case_operand_segments", attrs.DenseArray(sizes)); values != nil {
		s.SetAttr("case_values", attrs.DenseOf(types.Vector([]int64{int64(len(values))}, t), values...))
	}
	p.AttrDict(s)
}

func printSwitch(p *asmprinter.Printer, op SwitchOp) {
	target := func(i int, passed ir.Range) {
		p.Text(": ")
		if p.Successor(op.Successor(i)); passed.Len() > 0 {
			p.Text("(")
			p.Values(passed)
			p.Text(" : ")
			p.TypesOf(passed)
			p.Text(")")
		}
	}
	p.Text(" ")
	p.Value(op.Flag())
	p.Text(" : ")
	p.Type(op.Flag().Type())
	p.Text(", [")
	p.Newline()
	p.Text("  default")
	target(0, op.SuccessorOperands(0))
	if values, ok := op.CaseValues(); ok {
		rest, sizes := op.OperandGroup(2), op.Attr("case_operand_segments").(attrs.DenseArrayAttr)
		for i := range sizes.Len() {
			p.Text(",")
			p.Newline()
			// A value of 64 bits or more keeps its sign, so that it reads back.
			if n := values.At(i).(attrs.IntegerAttr); types.Width(n.Type()) < 64 {
				p.Text("  " + strconv.FormatUint(n.Uint64(), 10))
			} else {
				p.Text("  " + n.Big().String())
			}
			target(i+1, rest.Sub(0, int(sizes.Int(i))))
			rest = rest.From(int(sizes.Int(i)))
		}
		p.Newline()
	}
	p.Text("]")
	p.AttrDict(op.Operation, "case_values", "case_operand_segments", "operandSegmentSizes")
}
