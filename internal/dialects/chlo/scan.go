package chlo

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func parseScan(p *parser.Parser, s *ir.OperationState) {
	inputs := p.OperandsIn("()")
	p.Expect("inits")
	inits := p.OperandsIn("()")
	p.Expect("dimension")
	p.Expect("=")
	s.SetAttr("dimension", attrs.Int(types.I64, p.Int()))
	p.AttrDictWithKeyword(s)
	p.Region(s.AddRegion())
	p.Expect(":")
	pos := p.Pos()
	in, out := p.FunctionalType(nil, nil)
	if len(in) != len(inputs)+len(inits) || len(out) < len(inits) {
		p.ErrorAt(pos, "expected the types of %d operands and at least %d results", len(inputs)+len(inits), len(inits))
	}
	s.AddOperandGroup(p.ResolveAll(inputs, in[:len(inputs)]...)...)
	s.AddOperandGroup(p.ResolveAll(inits, in[len(inputs):]...)...)
	s.AddResultGroup(out[:len(out)-len(inits)]...)
	s.AddResultGroup(out[len(out)-len(inits):]...)
}

func printScan(p *asmprinter.Printer, op *ir.Operation) {
	p.Text("(")
	p.Values(op.OperandGroup(0))
	p.Text(") inits (")
	p.Values(op.OperandGroup(1))
	p.Text(fmt.Sprintf(") dimension=%d ", dialect.Get[int64](op, 0)))
	p.AttrDictWithKeyword(op, "dimension", "operandSegmentSizes", "resultSegmentSizes")
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{})
	p.Text(" : ")
	p.FunctionalType(op.OperandRange(), op.ResultRange())
}

func nameScanArguments(op *ir.Operation, r *ir.Region, name func(*ir.Value, string)) {
	for i, arg := range r.Entry().ArgumentRange().All() {
		if i < op.OperandGroup(0).Len() {
			name(arg, "input")
		} else {
			name(arg, "carry")
		}
	}
}

func verifyScan(op *ir.Operation) error {
	body, dim, size := op.Region(0).Entry(), dialect.Get[int64](op, 0), types.Dynamic
	inputs, outputs := op.OperandGroup(0).Len(), op.ResultGroup(0).Len()
	if n, ok := op.Attr("scan_dim_size").(attrs.IntegerAttr); ok {
		size = n.Int64()
	}
	// match checks values against their counterparts in the body, which for the first few are slices.
	match := func(what string, outer, inner ir.Range, sliced int) error {
		if outer.Len() != inner.Len() {
			return fmt.Errorf("expected a value in the body for each of %d %ss, found %d",
				outer.Len(), what, inner.Len())
		}
		for i, v := range outer.All() {
			t := v.Type().(types.Shaped)
			if i < sliced && t.HasRank() {
				along, rest, err := divide(t.Shape(), []int64{dim})
				if err != nil || !agree(along[0], size) {
					return fmt.Errorf("expected %s #%d to have dimension %d, of the scan's length, found %v",
						what, i, dim, t)
				}
				size, t = max(size, along[0]), types.Tensor(rest, t.Elem())
			}
			if !compatible(t, inner.At(i).Type()) {
				return fmt.Errorf("expected %v in the body for %s #%d, found %v", t, what, i, inner.At(i).Type())
			}
		}
		return nil
	}
	if inputs+outputs == 0 || dim < 0 || body.Last() == nil {
		return errors.New("expected an input or an output, a dimension that is not negative, and a body")
	}
	yielded := body.Last().OperandRange()
	if err := cmp.Or(match("operand", op.OperandRange(), body.ArgumentRange(), inputs),
		match("result", op.ResultRange(), yielded, outputs)); err != nil {
		return err
	}
	return match("init", op.OperandGroup(1), yielded.From(outputs), 0)
}

func scanArguments(op *ir.Operation, _ int) []types.Type {
	list := op.OperandRange().Types()
	for i := range op.OperandGroup(0).Len() {
		if t, ok := list[i].(types.TensorType); ok {
			_, rest, _ := divide(t.Shape(), []int64{dialect.Get[int64](op, 0)}) // the verifier reports a bad dimension
			list[i] = types.Tensor(rest, t.Elem())
		}
	}
	return list
}
