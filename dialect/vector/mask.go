package vector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// Maskable is the op interface of an op that a [MaskOp] may hold.
type Maskable interface {
	// MaskType returns the type of the masks that suit the op.
	MaskType() types.VectorType
}

func maskOf(dims []dim) types.VectorType {
	t, _ := vectorOf(dims, types.I1) // the dimensions are those of valid vectors
	return t
}

// MaskType implements [Maskable].
func (o ContractOp) MaskType() types.VectorType { return maskOf(o.loops()) }

// MaskType implements [Maskable].
func (o OuterProductOp) MaskType() types.VectorType { return maskOf(dimsOf(o.ResultValue())) }

// MaskType implements [Maskable].
func (o ReductionOp) MaskType() types.VectorType { return maskOf(dimsOf(o.Vector())) }

// MaskType implements [Maskable].
func (o MultiReductionOp) MaskType() types.VectorType { return maskOf(dimsOf(o.SourceValue())) }

// MaskType implements [Maskable].
func (o GatherOp) MaskType() types.VectorType { return maskOf(dimsOf(o.Indices())) }

// MaskType implements [Maskable].
func (o TransferReadOp) MaskType() types.VectorType {
	return transferMask(typeOf(o.Vector()), o.PermutationMap())
}

// MaskType implements [Maskable].
func (o TransferWriteOp) MaskType() types.VectorType {
	return transferMask(typeOf(o.ValueToStore()), o.PermutationMap())
}

// Masked returns the op that is masked, or nil if there is only the terminator.
func (o MaskOp) Masked() *ir.Operation {
	if first := o.MaskRegion().Entry().First(); !ir.Is[YieldOp](first) {
		return first
	}
	return nil
}

func verifyConstantMask(op ConstantMaskOp) error {
	dims, sizes := dimsOf(op.ResultValue()), op.MaskDimSizes()
	if len(dims) == 0 {
		dims = []dim{unit}
	}
	if len(sizes) != len(dims) {
		return fmt.Errorf("expected %d sizes, found %d", len(dims), len(sizes))
	}
	for i, n := range sizes {
		switch d := dims[i]; {
		case n < 0 || n > d.size:
			return fmt.Errorf("expected size #%d to be from 0 to %d, found %d", i, d.size, n)
		case d.scalable && n != 0 && n != d.size:
			return fmt.Errorf("must set all or none of the scalable dimension %d", i)
		case (n == 0) != (sizes[0] == 0):
			return fmt.Errorf("expected all sizes to be zero if one is, found %v", sizes)
		}
	}
	return nil
}

func verifyCreateMask(op CreateMaskOp) error {
	if want := max(typeOf(op.ResultValue()).Rank(), 1); op.NumOperands() != want {
		return fmt.Errorf("expected %d sizes, found %d", want, op.NumOperands())
	}
	return nil
}

func verifyMask(op MaskOp) error {
	body, masked := op.MaskRegion().Entry(), op.Masked()
	yielded, results := body.Last().OperandRange(), op.ResultRange().Types()
	switch {
	case body.NumOps() > 2:
		return fmt.Errorf("expected one op to mask, found %d", body.NumOps()-1)
	case yielded.Len() != len(results):
		return fmt.Errorf("has %d results, but its region yields %d values", len(results), yielded.Len())
	case !slices.Equal(yielded.Types(), results):
		return fmt.Errorf("expected the result types %v, found %v", yielded.Types(), results)
	case masked == nil:
		return verifyEmptyMask(op)
	}
	model, ok := ir.Interface[Maskable](masked)
	switch {
	case !ok:
		return fmt.Errorf("cannot mask '%s'", masked.Name())
	case !slices.Equal(yielded.Slice(), masked.ResultRange().Slice()):
		return errors.New("must yield the results of the masked op")
	case op.Mask().Type() != model.MaskType():
		return fmt.Errorf("expected a mask of type %v, found %v", model.MaskType(), op.Mask().Type())
	case op.Passthru() == nil:
		return nil
	case !ir.Is[TransferReadOp](masked):
		return fmt.Errorf("takes no pass-through value for '%s'", masked.Name())
	case op.Passthru().Type() != results[0]:
		return fmt.Errorf("expected a pass-through value of type %v, found %v", results[0], op.Passthru().Type())
	}
	return nil
}

// verifyEmptyMask checks that any pass-through value can stand for the result.
func verifyEmptyMask(op MaskOp) error {
	if v := op.Passthru(); v != nil && (op.NumResults() != 1 || v.Type() != op.Result(0).Type()) {
		return fmt.Errorf("expected one result, of the pass-through value's type %v", v.Type())
	}
	return nil
}

func parseMask(p *parser.Parser, s *ir.OperationState) {
	pos := p.Pos()
	operands := p.Operands(nil)
	r := s.AddRegion()
	p.Region(r)
	bare := r.NumBlocks() == 1 && r.Entry().NumOps() == 1 && !r.Entry().First().Has(ir.Terminator)
	if p.EnsureTerminator(r, YieldOp{}.OpName(), s); bare {
		r.Entry().Last().ReplaceOperands(0, 0, r.Entry().First().ResultRange().Slice()...)
	}
	p.AttrDict(s)
	p.Expect(":")
	list := []types.Type{p.Type()}
	if p.Accept("->") {
		s.ResultTypes = p.ResultTypes(s.ResultTypes)
	}
	if len(operands) == 2 && len(s.ResultTypes) > 0 {
		list = append(list, s.ResultTypes[0])
	}
	if len(operands) != len(list) {
		p.ErrorAt(pos, "expected a mask and, if there is a result, perhaps a pass-through value")
	}
	s.Operands = p.ResolveAll(operands, list...)
}

func printMask(p *asmprinter.Printer, op MaskOp) {
	if body := op.MaskRegion().Entry(); body.NumOps() > 1 {
		for name := range body.Last().DiscardableAttrs() {
			if name != "__inplace_operands_attr__" { // a note for tests of the bufferization analysis
				p.Generic(op.Operation) // the syntax hides the terminator
				return
			}
		}
	}
	p.Text(" ")
	p.Values(op.OperandRange())
	p.Text(" { ")
	p.InlineOp(op.MaskRegion().Entry().First())
	p.Text(" }")
	p.AttrDict(op.Operation)
	p.Text(" : ")
	p.Type(op.Mask().Type())
	if op.NumResults() > 0 {
		p.Text(" -> ")
		p.ResultTypesOf(op.ResultRange())
	}
}
