package arith

import (
	"strconv"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func nameConstant(op ConstantOp, name func(*ir.Value, string)) {
	n, ok := op.Property(0).(attrs.IntegerAttr)
	switch {
	case !ok:
		name(op.Result(0), "cst")
	case types.Width(n.Type()) == 1:
		name(op.Result(0), strconv.FormatBool(!n.IsZero()))
	default:
		text := append(make([]byte, 0, 32), 'c')
		if n.IsInt64() {
			text = strconv.AppendInt(text, n.Int64(), 10)
		} else {
			text = append(text, n.Big().String()...)
		}
		if n.Type() != types.Index {
			text = append(append(text, '_'), n.Type().String()...)
		}
		name(op.Result(0), string(text))
	}
}

func parseSelect(p *parser.Parser, s *ir.OperationState) {
	pos, operands := p.Pos(), p.Operands(make([]parser.Operand, 0, 3))
	if len(operands) != 3 {
		p.ErrorAt(pos, "expected 3 operands, found %d", len(operands))
	}
	p.AttrDict(s)
	p.Expect(":")
	condition, t := types.Type(types.I1), p.Type()
	if p.Accept(",") {
		condition, t = t, p.Type()
	}
	s.Operands = append(s.Operands, p.Resolve(operands[0], condition), p.Resolve(operands[1], t), p.Resolve(operands[2], t))
	s.ResultTypes = append(s.ResultTypes, t)
}

func printSelect(p *asmprinter.Printer, op SelectOp) {
	p.Text(" ")
	p.Values(op.OperandRange())
	p.AttrDict(op.Operation)
	if p.Text(" : "); op.Condition().Type() != types.I1 {
		p.Type(op.Condition().Type())
		p.Text(", ")
	}
	p.Type(op.Result(0).Type())
}

// nameScaled names a constant multiple of the vector scale, as in %c4_vscale.
func nameScaled(op MulIOp, name func(*ir.Value, string)) {
	if op.LHS().Type() != types.Index {
		return
	}
	for i := range 2 {
		if scale := op.Operand(1 - i).DefiningOp(); scale != nil && scale.Name() == "vector.vscale" {
			if n, ok := dialect.ConstantOf(op.Operand(i)).(attrs.IntegerAttr); ok {
				name(op.Result(0), "c"+n.Big().String()+"_vscale")
			}
		}
	}
}
