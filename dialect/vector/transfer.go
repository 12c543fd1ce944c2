package vector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A transferOp is a [TransferReadOp] or a [TransferWriteOp].
type transferOp interface {
	Maskable
	Base() *ir.Value
	IndicesRange() ir.Range
	Mask() *ir.Value
	PermutationMap() affine.Map
	InBounds() []bool
}

// transferMask returns the type of a mask, whose dimensions are in the order of
// the memory's.
func transferMask(t types.VectorType, m affine.Map) types.VectorType {
	dims := make([]dim, m.NumDims())
	for i := range min(m.NumResults(), t.Rank()) {
		if d, ok := m.Result(i).Dim(); ok {
			dims[d] = dim{t.Dim(i), t.IsScalableDim(i)}
		}
	}
	if dims = slices.DeleteFunc(dims, func(d dim) bool { return d.size == 0 }); len(dims) == 0 {
		dims = []dim{unit}
	}
	return maskOf(dims)
}

// outerRank returns how many of t's dimensions go over the elements of base.
func outerRank(base types.Shaped, t types.VectorType) int {
	if inner, ok := base.Elem().(types.VectorType); ok {
		return t.Rank() - inner.Rank()
	}
	return t.Rank()
}

func verifyTransfer(op transferOp, t types.VectorType, broadcasts bool) error {
	base, m := op.Base().Type().(types.Shaped), op.PermutationMap()
	inner, nested := base.Elem().(types.VectorType)
	step := bitsOf(base.Elem())
	if nested {
		step = rowBits(inner)
	}
	if err := verifyIndices(op.Base(), op.IndicesRange()); err != nil {
		return err
	}
	switch rank := outerRank(base, t); {
	case rank < 0 || step != 0 && rowBits(t)%step != 0:
		return fmt.Errorf("cannot make %v of whole elements of type %v", t, base.Elem())
	case m.NumSymbols() > 0 || m.NumDims() != base.Rank() || m.NumResults() != rank:
		return fmt.Errorf("expected a permutation map from %d dimensions to %d, found %v", base.Rank(), rank, m)
	case len(op.InBounds()) != rank:
		return fmt.Errorf("expected %d entries in in_bounds, found %d", rank, len(op.InBounds()))
	case nested && op.Mask() != nil:
		return errors.New("takes no mask where the elements are vectors")
	}
	seen := make([]bool, m.NumDims())
	for e := range m.Results() {
		if d, ok := e.Dim(); ok && !seen[d] {
			seen[d] = true
		} else if e != affine.Constant(0) || !broadcasts {
			return fmt.Errorf("expected a permutation map of distinct dimensions, or of zeros when reading, found %v", m)
		}
	}
	if mask := op.Mask(); mask != nil && mask.Type() != op.MaskType() {
		return fmt.Errorf("expected a mask of type %v, found %v", op.MaskType(), mask.Type())
	}
	return nil
}

func verifyTransferRead(op TransferReadOp) error {
	want, found := op.Base().Type().(types.Shaped).Elem(), op.Padding().Type()
	if _, err := types.NewVector(nil, types.ElemOrSelf(found)); err != nil || found != want {
		return fmt.Errorf("expected padding of the element type %v, fit for a vector, found %v", want, found)
	}
	return verifyTransfer(op, typeOf(op.Vector()), true)
}

func verifyTransferWrite(op TransferWriteOp) error {
	return verifyTransfer(op, typeOf(op.ValueToStore()), false)
}

func inferTransferWrite(op TransferWriteAdaptor) ([]types.Type, error) {
	if t := op.Base().Type(); types.IsTensor(t) {
		return []types.Type{t}, nil
	}
	return nil, nil
}

func transferEffects(op transferOp, kind dialect.EffectKind) []dialect.Effect {
	if types.IsTensor(op.Base().Type()) {
		return nil
	}
	return []dialect.Effect{{Kind: kind, Value: op.Base()}}
}

// Effects implements [dialect.MemoryEffects].
func (o TransferReadOp) Effects() []dialect.Effect { return transferEffects(o, dialect.Read) }

// Effects implements [dialect.MemoryEffects].
func (o TransferWriteOp) Effects() []dialect.Effect { return transferEffects(o, dialect.Write) }

// IsSpeculatable implements [dialect.Speculation].
func (o TransferReadOp) IsSpeculatable() bool { return types.IsTensor(o.Base().Type()) }

// IsSpeculatable implements [dialect.Speculation].
func (o TransferWriteOp) IsSpeculatable() bool { return types.IsTensor(o.Base().Type()) }

// Destinations implements [dialect.DestinationStyle]. A read has none.
func (o TransferReadOp) Destinations() ir.Range { return o.OperandRange().Sub(0, 0) }

// Destinations implements [dialect.DestinationStyle].
func (o TransferWriteOp) Destinations() ir.Range { return o.OperandGroup(1) }

func transferSlice(op transferOp, t types.VectorType) (part dialect.Slice, ok bool) {
	for v := range op.IndicesRange().Values() {
		part.Offsets = append(part.Offsets, dialect.Mixed{Value: v})
		part.Sizes = append(part.Sizes, dialect.Mixed{Int: 1})
		part.Strides = append(part.Strides, dialect.Mixed{Int: 1})
	}
	for i, m := 0, op.PermutationMap(); i < m.NumResults(); i++ {
		if d, ok := m.Result(i).Dim(); ok {
			part.Sizes[d].Int = t.Dim(i)
		}
	}
	return part, types.IsTensor(op.Base().Type()) && !t.IsScalable()
}

// Subset implements [dialect.Subset].
func (o TransferReadOp) Subset() (*ir.OpOperand, dialect.Slice, bool) {
	part, ok := transferSlice(o, typeOf(o.Vector()))
	return o.OpOperand(0), part, ok
}

// Subset implements [dialect.Subset].
func (o TransferWriteOp) Subset() (*ir.OpOperand, dialect.Slice, bool) {
	part, ok := transferSlice(o, typeOf(o.ValueToStore()))
	return o.OpOperand(1), part, ok
}

// Inserted implements [dialect.SubsetInsertion].
func (o TransferWriteOp) Inserted() *ir.OpOperand { return o.OpOperand(0) }

func parseBase(p *parser.Parser) types.Shaped {
	pos := p.Pos()
	t := p.Type()
	if !container.Allows(t) {
		p.ErrorAt(pos, "expected %v, found %v", container, t)
	}
	return t.(types.Shaped)
}

func parseOptionalMask(p *parser.Parser) []parser.Operand {
	if p.Accept(",") {
		return []parser.Operand{p.Operand()}
	}
	return nil
}

// finishTransfer fills in the attributes that were left out, and adds the mask.
func finishTransfer(p *parser.Parser, s *ir.OperationState, pos parser.Pos, base types.Shaped, t types.VectorType, mask []parser.Operand) {
	if s.Attr("permutation_map") == nil {
		rank := outerRank(base, t)
		if rank < 0 || rank > base.Rank() {
			p.ErrorAt(pos, "expected a permutation_map, since %v has too few dimensions for %v", base, t)
		}
		s.SetAttr("permutation_map", attrs.AffineMap(affine.MinorIdentity(base.Rank(), rank)))
	}
	m, ok := s.Attr("permutation_map").(attrs.AffineMapAttr)
	if !ok {
		p.ErrorAt(pos, "expected an affine map as permutation_map, found %v", s.Attr("permutation_map"))
	}
	if s.Attr("in_bounds") == nil {
		s.SetAttr("in_bounds", attrs.Array(slices.Repeat([]types.Attribute{attrs.Bool(false)}, m.AffineMap().NumResults())...))
	}
	if mask == nil {
		s.AddOperandGroup()
		return
	}
	s.AddOperandGroup(p.Resolve(mask[0], transferMask(t, m.AffineMap())))
}

func parseTransferRead(p *parser.Parser, s *ir.OperationState) {
	source, indices := p.Operand(), p.OperandsIn("[]")
	p.Expect(",")
	padding, mask := p.Operand(), parseOptionalMask(p)
	p.AttrDict(s)
	pos := p.Pos()
	p.Expect(":")
	base := parseBase(p)
	p.Expect(",")
	t := parser.TypeAs[types.VectorType](p, "a vector")
	s.AddOperandGroup(p.Resolve(source, base))
	s.AddOperandGroup(p.ResolveAll(indices, types.Index)...)
	s.AddOperandGroup(p.Resolve(padding, base.Elem()))
	finishTransfer(p, s, pos, base, t, mask)
	s.ResultTypes = append(s.ResultTypes, t)
}

func parseTransferWrite(p *parser.Parser, s *ir.OperationState) {
	value := p.Operand()
	p.Expect(",")
	dest, indices, mask := p.Operand(), p.OperandsIn("[]"), parseOptionalMask(p)
	p.AttrDict(s)
	pos := p.Pos()
	p.Expect(":")
	t := parser.TypeAs[types.VectorType](p, "a vector")
	p.Expect(",")
	base := parseBase(p)
	s.AddOperandGroup(p.Resolve(value, t))
	s.AddOperandGroup(p.Resolve(dest, base))
	s.AddOperandGroup(p.ResolveAll(indices, types.Index)...)
	if finishTransfer(p, s, pos, base, t, mask); types.IsTensor(base) {
		s.ResultTypes = append(s.ResultTypes, base)
	}
}

// printTransfer writes an op whose first n operands come before its indices.
func printTransfer(p *asmprinter.Printer, op *ir.Operation, t transferOp, n int, first, second *ir.Value) {
	p.Text(" ")
	p.Values(op.OperandRange().Sub(0, n))
	p.Text("[")
	p.Values(t.IndicesRange())
	p.Text("]")
	for v := range op.OperandRange().From(n + t.IndicesRange().Len()).Values() {
		p.Text(", ")
		p.Value(v)
	}
	elide := []string{"operandSegmentSizes"}
	if t.PermutationMap().IsMinorIdentity() {
		elide = append(elide, "permutation_map")
	}
	if !slices.Contains(t.InBounds(), true) {
		elide = append(elide, "in_bounds")
	}
	p.AttrDict(op, elide...)
	p.Text(" : ")
	p.TypesOf(ir.RangeOf(first, second))
}

func printTransferRead(p *asmprinter.Printer, op TransferReadOp) {
	printTransfer(p, op.Operation, op, 1, op.Base(), op.Vector())
}

func printTransferWrite(p *asmprinter.Printer, op TransferWriteOp) {
	printTransfer(p, op.Operation, op, 2, op.ValueToStore(), op.Base())
}
