package vector

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// accepts checks that k can combine the elements of t.
func (k Kind) accepts(t types.Type) error {
	elem := types.ElemOrSelf(t)
	isInt, isFloat := types.IsInteger(elem) || elem == types.Index, types.IsFloat(elem)
	ok := isInt
	switch k {
	case Add, Mul:
		ok = isInt || isFloat
	case MinNumF, MaxNumF, MinimumF, MaximumF:
		ok = isFloat
	}
	if !ok {
		return fmt.Errorf("cannot combine elements of type %v by '%s'", elem, kind.Text(k))
	}
	return nil
}

func verifyResult(found *ir.Value, dims []dim, elem types.Type) error {
	want, err := vectorOrScalar(dims, elem)
	if err == nil && found.Type() != want {
		return fmt.Errorf("expected the result type %v, found %v", want, found.Type())
	}
	return err
}

func verifyMultiReduction(op MultiReductionOp) error {
	var kept []dim
	reduced, rank := op.ReductionDims(), int64(len(dimsOf(op.SourceValue())))
	if slices.ContainsFunc(reduced, func(d int64) bool { return d < 0 || d >= rank }) {
		return fmt.Errorf("expected dimensions below %d, found %v", rank, reduced)
	}
	for i, d := range dimsOf(op.SourceValue()) {
		if !slices.Contains(reduced, int64(i)) {
			kept = append(kept, d)
		}
	}
	if int64(len(kept)+len(reduced)) != rank {
		return fmt.Errorf("expected each dimension at most once, found %v", reduced)
	}
	return cmp.Or(verifyResult(op.Dest(), kept, elemOf(op.SourceValue())), op.Kind().accepts(op.Dest().Type()))
}

func verifyScan(op ScanOp) error {
	dims, along := dimsOf(op.SourceValue()), op.ReductionDim()
	if along < 0 || along >= int64(len(dims)) {
		return fmt.Errorf("expected a dimension below %d, found %d", len(dims), along)
	}
	rest := slices.Delete(dims, int(along), int(along)+1)
	if want, err := vectorOf(rest, elemOf(op.SourceValue())); err == nil && op.InitialValue().Type() != want {
		return fmt.Errorf("expected an initial value of type %v, found %v", want, op.InitialValue().Type())
	}
	return op.Kind().accepts(op.Dest().Type())
}

// loopOf returns the loop that the i'th result of a projected permutation is.
func loopOf(m affine.Map, i int) int {
	loop, _ := m.Result(i).Dim()
	return loop
}

// loops returns the extent of each loop, as the first factor that has it says.
func (o ContractOp) loops() []dim {
	extents := make([]dim, len(o.IteratorTypes()))
	for i, m := range slices.Backward(o.IndexingMaps()[:2]) {
		for j, d := range dimsOf(o.Operand(i)) {
			extents[loopOf(m, j)] = d
		}
	}
	return extents
}

func verifyContract(op ContractOp) error {
	maps, iterators := op.IndexingMaps(), op.IteratorTypes()
	if elem := elemOf(op.LHS()); types.IsInteger(elem) && !types.IsSignless(elem) {
		return fmt.Errorf("expected signless integers, found %v", elem)
	}
	if len(maps) != 3 {
		return fmt.Errorf("expected 3 indexing maps, found %d", len(maps))
	}
	for i, m := range maps {
		if rank := len(dimsOf(op.Operand(i))); m.NumDims() != len(iterators) || m.NumResults() != rank || !m.IsProjectedPermutation() {
			return fmt.Errorf("expected indexing map #%d to pick %d of %d dimensions, found %v", i, rank, len(iterators), m)
		}
	}
	extents, sums := op.loops(), false
	for j, d := range dimsOf(op.RHS()) {
		loop := loopOf(maps[1], j)
		if d.size != extents[loop].size {
			return fmt.Errorf("has factors of %d and of %d elements along loop %d", extents[loop].size, d.size, loop)
		}
		sums = sums || iterators[loop] == Reducing && maps[0].Uses(affine.Dim(loop))
	}
	if !sums {
		return errors.New("needs a reduction over a dimension of both factors")
	}
	if loop := slices.Index(extents, dim{}); loop >= 0 {
		return fmt.Errorf("has loop %d in neither factor", loop)
	}
	kept := dimsOf(op.Acc())
	for j := range kept {
		kept[j].size = extents[loopOf(maps[2], j)].size
	}
	for loop, it := range iterators {
		if d := affine.Dim(loop); len(kept) == 0 && (it == Parallel || !maps[0].Uses(d) || !maps[1].Uses(d)) {
			return fmt.Errorf("expected a vector to accumulate into, since loop %d is not summed over", loop)
		}
	}
	if err := verifyResult(op.ResultValue(), kept, elemOf(op.Acc())); err != nil {
		return err
	}
	for loop, it := range iterators {
		if maps[2].Uses(affine.Dim(loop)) != (it == Parallel) && extents[loop] != unit {
			return fmt.Errorf("expected the accumulator to have just the parallel loops, unlike loop %d", loop)
		}
	}
	return op.Kind().accepts(op.Acc().Type())
}

func parseContract(p *parser.Parser, s *ir.OperationState) {
	pos := p.Pos()
	for name, value := range parser.AttributeAs[attrs.DictionaryAttr](p, "a dictionary").All() {
		s.SetAttr(name, value)
	}
	operands := []parser.Operand{p.Operand()}
	for p.Accept(",") {
		if len(operands) == 3 { // upstream takes a list here, which must be empty
			operands = p.Operands(operands)
			break
		}
		operands = append(operands, p.Operand())
	}
	p.AttrDict(s)
	p.Expect(":")
	list := p.Types(nil)
	p.Expect("into")
	s.ResultTypes = append(s.ResultTypes, p.Type())
	if len(operands) != 3 || len(list) < 2 {
		p.ErrorAt(pos, "expected 3 operands and the types of the first 2, found %d and %d", len(operands), len(list))
	}
	s.Operands = p.ResolveAll(operands, list[0], list[1], s.ResultTypes[0])
	names, ok := s.Attr("iterator_types").(attrs.ArrayAttr)
	if !ok {
		p.ErrorAt(pos, "expected an array named 'iterator_types'")
	}
	var iterators []types.Attribute
	for name := range names.Values() {
		text, ok := name.(attrs.StringAttr)
		var it IteratorKind
		if ok {
			it, ok = iterator.Lookup(text.Value())
		}
		if !ok {
			p.ErrorAt(pos, `expected the iterator "parallel" or "reduction", found %v`, name)
		}
		iterators = append(iterators, iterator.Attr(it))
	}
	s.SetAttr("iterator_types", attrs.Array(iterators...))
}

func printContract(p *asmprinter.Printer, op ContractOp) {
	var names []types.Attribute
	for _, it := range op.IteratorTypes() {
		names = append(names, attrs.String(iterator.Text(it)))
	}
	p.Text(" ")
	p.Attribute(attrs.Dictionary(
		attrs.Named{Name: "indexing_maps", Value: op.Attr("indexing_maps")},
		attrs.Named{Name: "iterator_types", Value: attrs.Array(names...)},
		attrs.Named{Name: "kind", Value: kind.Attr(op.Kind())},
	))
	p.Text(" ")
	p.Values(op.OperandRange())
	p.AttrDict(op.Operation, "indexing_maps", "iterator_types", "kind")
	p.Text(" : ")
	p.TypesOf(op.OperandRange().Sub(0, 2))
	p.Text(" into ")
	p.Type(op.Acc().Type())
}

func outerType(lhs, rhs types.Type) (types.Type, error) {
	rows, ok := lhs.(types.VectorType)
	if !ok || rows.Rank() != 1 {
		return nil, fmt.Errorf("expected a vector of rank 1 first, found %v", lhs)
	}
	columns, ok := rhs.(types.VectorType)
	switch {
	case !ok:
		return rows, nil
	case columns.Rank() != 1:
		return nil, fmt.Errorf("expected a scalar or a vector of rank 1 second, found %v", rhs)
	}
	return types.NewVector([]int64{rows.Dim(0), columns.Dim(0)}, rows.Elem(), rows.IsScalable(), columns.IsScalable())
}

func inferOuterProduct(op OuterProductAdaptor) ([]types.Type, error) {
	return one(outerType(op.LHS().Type(), op.RHS().Type()))
}

func verifyOuterProduct(op OuterProductOp) error {
	if typeOf(op.LHS()).IsScalable() && isVector(op.RHS()) && isFixed(op.RHS().Type()) {
		return errors.New("has a scalable first operand, so its second must be scalable too")
	}
	if acc, want := op.Acc(), op.ResultValue().Type(); acc != nil && acc.Type() != want {
		return fmt.Errorf("expected an accumulator of type %v, found %v", want, acc.Type())
	}
	return op.Kind().accepts(op.ResultValue().Type())
}

func parseOuterProduct(p *parser.Parser, s *ir.OperationState) {
	pos := p.Pos()
	operands := p.Operands(nil)
	p.AttrDict(s)
	p.Expect(":")
	lhs := p.Type()
	p.Expect(",")
	rhs := p.Type()
	if len(operands) != 2 && len(operands) != 3 {
		p.ErrorAt(pos, "expected 2 or 3 operands, found %d", len(operands))
	}
	result, err := outerType(lhs, rhs)
	p.Check(pos, err)
	s.Operands = p.ResolveAll(operands, []types.Type{lhs, rhs, result}[:len(operands)]...)
	s.ResultTypes = append(s.ResultTypes, result)
}

func printOuterProduct(p *asmprinter.Printer, op OuterProductOp) {
	p.Text(" ")
	p.Values(op.OperandRange())
	if op.Acc() != nil {
		p.AttrDict(op.Operation)
	} else {
		p.AttrDict(op.Operation, "kind") // nothing is combined
	}
	p.Text(" : ")
	p.TypesOf(op.OperandRange().Sub(0, 2))
}
