package bufferops

import (
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func parseAllocTensor(p *parser.Parser, s *ir.OperationState) {
	sizes := p.OperandsIn("()")
	var copied, hint []parser.Operand
	if p.Accept("copy") {
		p.Expect("(")
		copied = append(copied, p.Operand())
		p.Expect(")")
	}
	if p.Accept("size_hint") {
		p.Expect("=")
		hint = append(hint, p.Operand())
	}
	p.AttrDict(s)
	p.Expect(":")
	t := p.Type()
	s.AddResultGroup(t)
	add := func(operands []parser.Operand, t types.Type) {
		values := make([]*ir.Value, len(operands))
		for i, o := range operands {
			values[i] = p.Resolve(o, t)
		}
		s.AddOperandGroup(values...)
	}
	add(sizes, types.Index)
	add(copied, t)
	add(hint, types.Index)
}

func printAllocTensor(p *asmprinter.Printer, op AllocTensorOp) {
	p.Text("(")
	p.Values(op.DynamicSizesRange())
	p.Text(")")
	if v := op.Copy(); v != nil {
		p.Text(" copy(")
		p.Value(v)
		p.Text(")")
	}
	if v := op.SizeHint(); v != nil {
		p.Text(" size_hint=")
		p.Value(v)
	}
	p.AttrDict(op.Operation, "operandSegmentSizes")
	p.Text(" : ")
	p.Type(op.Result(0).Type())
}
