package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func (n nest) verify() error {
	op := n.op
	if tensors, memrefs := n.operandKinds(); tensors == memrefs && op.NumOperands() > 0 {
		return errors.New("needs tensors or memrefs among its operands, and not both")
	}
	maps, loops := n.IndexingMaps(), n.numLoops()
	if len(maps) != op.NumOperands() {
		return fmt.Errorf("expected an indexing map for each of its %d operands, found %d", op.NumOperands(), len(maps))
	}
	for i, m := range maps {
		switch t, ok := op.Operand(i).Type().(types.Shaped); {
		case ok && !t.HasRank():
			return fmt.Errorf("expected operand #%d to have a rank, found %v", i, t)
		case m.NumSymbols() > 0 || m.NumDims() != loops:
			return fmt.Errorf("has %d loops, so map #%d needs as many dimensions and no symbols, found %v", loops, i, m)
		case m.NumResults() != rank(op.Operand(i)):
			return fmt.Errorf("expected operand #%d to have the rank %d of its map, found %v", i, m.NumResults(), op.Operand(i).Type())
		}
	}
	if len(maps) == 0 {
		return errors.New("needs an operand to give the ranges of its loops")
	}
	if err := n.verifyBounds(maps); err != nil {
		return err
	}
	if err := n.verifyArguments(); err != nil {
		return err
	}
	if named := namedOf(op.Info()); ir.Is[ContractOp](op) || named != nil && named.recipe == product && named.windows() == "" {
		return n.verifyContraction(maps)
	}
	return nil
}

// verifyBounds checks the first and last points of the loops against the shapes.
func (n nest) verifyBounds(maps []affine.Map) error {
	loops := findExtents(append(make([]extent, 0, 8), make([]extent, n.numLoops())...), n, maps)
	corners := append(make([]int64, 0, 16), make([]int64, 2*len(loops))...)
	first, last, static := corners[:len(loops)], corners[len(loops):], true
	for i, e := range loops {
		if e.of == nil {
			return fmt.Errorf("cannot tell the range of loop d%d: no operand has a dimension that it alone indexes", i)
		}
		last[i], static = e.static()-1, static && e.static() != types.Dynamic
	}
	for i := 0; static && i < len(maps); i++ {
		for dim := range maps[i].NumResults() {
			size, e := extent{n.op.Operand(i), dim}.static(), maps[i].Result(dim)
			if size == types.Dynamic || size == 0 {
				continue
			}
			from, okFrom := e.Eval(first, nil)
			to, okTo := e.Eval(last, nil)
			switch _, exact := e.Dim(); {
			case !okFrom || !okTo || min(from, to) < 0:
				return fmt.Errorf("indexes dimension #%d of operand #%d with %v, which is negative or undefined at a bound of the loops", dim, i, e)
			case max(from, to) >= size, exact && to+1 != size:
				return fmt.Errorf("expected dimension #%d of operand #%d to have size %d for its loops, found %d", dim, i, max(from, to)+1, size)
			}
		}
	}
	return nil
}

func (n nest) verifyArguments() error {
	block := n.Body()
	if block == nil || block.NumArguments() != n.op.NumOperands() {
		return fmt.Errorf("needs a body with an argument for each of its %d operands", n.op.NumOperands())
	}
	for i := range block.NumArguments() {
		if want, found := elementType(n.op.Operand(i)), block.Argument(i).Type(); want != found {
			return fmt.Errorf("expected argument #%d of its body to have its operand's element type %v, found %v", i, want, found)
		}
	}
	return nil
}

func (n nest) verifyContraction(maps []affine.Map) error {
	if !slices.Contains(n.Iterators(), Reduction) || slices.ContainsFunc(maps, func(m affine.Map) bool { return !m.IsProjectedPermutation() }) {
		return errors.New("needs a loop to sum over, and maps that only select and reorder loops")
	}
	if !isSumOfProducts(n.Body()) {
		return errors.New("needs a body that adds the product of its inputs to its output")
	}
	return nil
}

// source looks through conversions, and other pure ops of one operand.
func source(v *ir.Value, block *ir.Block) *ir.Value {
	for op := v.DefiningOp(); op != nil && op.Block() == block && op.NumOperands() == 1 && dialect.IsEffectFree(op); op = v.DefiningOp() {
		if def := op.Operand(0).DefiningOp(); def != nil && def.Block() == block && !def.IsBefore(op) {
			break // dominance is not yet checked
		}
		v = op.Operand(0)
	}
	return v
}

func isSumOfProducts(block *ir.Block) bool {
	operands := func(op *ir.Operation) (x, y *ir.Value, ok bool) {
		if op == nil || op.NumOperands() != 2 || op.NumResults() != 1 {
			return nil, nil, false
		}
		return source(op.Operand(0), block), source(op.Operand(1), block), true
	}
	add := source(block.Last().Operand(0), block).DefiningOp()
	out, term, ok := operands(add)
	if term == block.Argument(2) {
		out, term = term, out
	}
	if !ok || out != block.Argument(2) {
		return false
	}
	x, y, ok := operands(term.DefiningOp())
	if a, b := block.Argument(0), block.Argument(1); !ok || (x != a || y != b) && (x != b || y != a) {
		return false
	}
	adds, muls := scalarOps[FuncAdd], scalarOps[FuncMul]
	return slices.Contains([][2]string{
		{adds.float, muls.float}, {adds.integer, muls.integer}, {adds.boolean, muls.boolean}, {adds.complex, muls.complex},
	}, [2]string{add.Name(), term.DefiningOp().Name()})
}

func verifyCounts(op *ir.Operation, inputs int) error {
	if in, out := op.OperandGroup(0).Len(), op.OperandGroup(1).Len(); in != inputs || out != 1 {
		return fmt.Errorf("expected %d inputs and one output, found %d and %d", inputs, in, out)
	}
	return nil
}

func verifyNamed(op *ir.Operation) error {
	n := namedOf(op.Info())
	if err := verifyCounts(op, n.numOperands()-1); err != nil {
		return err
	}
	for i := 0; n.strided && i < 2; i++ {
		if a, ok := op.Property(i).(attrs.DenseElementsAttr); ok && a.Shaped().Rank() != 1 {
			return fmt.Errorf("expected its %s to have rank 1, found %v", op.Info().PropertyName(i), a.Type())
		}
	}
	switch stored := op.Attr(storedMaps); {
	case stored != nil && n.loops != "" && !n.remappable && !slices.EqualFunc(mapsIn(stored), n.mapsOf(op), sameLoops):
		return fmt.Errorf("has maps in '%s' that its name does not imply", storedMaps)
	case n.remappable:
		return n.verifyRemapping(nest{op}.IndexingMaps())
	case n.recipe == filling && op.Operand(0).Type() != types.ElemOrSelf(op.Operand(1).Type()):
		return fmt.Errorf("expected a value of the element type of %v, found %v", op.Operand(1).Type(), op.Operand(0).Type())
	}
	return nil
}

// sameLoops reports whether two maps index each dimension by the same loops,
// whatever their strides.
func sameLoops(a, b affine.Map) bool {
	same := a.NumDims() == b.NumDims() && a.NumResults() == b.NumResults()
	for i := 0; same && i < a.NumResults(); i++ {
		for d := range a.NumDims() {
			same = same && a.Result(i).Uses(affine.Dim(d)) == b.Result(i).Uses(affine.Dim(d))
		}
	}
	return same
}

// verifyRemapping checks that a matmul's maps only transpose or broadcast its inputs.
func (n *namedOp) verifyRemapping(maps []affine.Map) error {
	usual := n.maps(nil, nil)
	if len(maps) != len(usual) {
		return fmt.Errorf("expected 3 indexing maps, found %d", len(maps))
	}
	if len(n.loops) > 3 && maps[2] != usual[2] {
		return fmt.Errorf("expected the map %v for its output, found %v", usual[2], maps[2])
	}
	for i, m := range maps[:2] {
		exprs, all := slices.Collect(m.Results()), slices.Collect(usual[i].Results())
		ok := len(exprs) <= len(all) && !slices.ContainsFunc(exprs, func(e affine.Expr) bool { return !slices.Contains(all, e) })
		if len(exprs) < len(all) { // a broadcast keeps the loop that is summed over, and the order
			ok = ok && slices.Contains(exprs, affine.Dim(len(n.loops)-1)) &&
				slices.IsSortedFunc(exprs, func(x, y affine.Expr) int { return slices.Index(all, x) - slices.Index(all, y) })
		}
		if !ok {
			return fmt.Errorf("expected map #%d to be a transpose or a broadcast of %v, found %v", i, usual[i], m)
		}
	}
	return nil
}

func verifyContract(op ContractOp) error {
	if err := verifyCounts(op.Operation, 2); err != nil {
		return err
	}
	maps := op.IndexingMaps()
	if len(maps) != 3 {
		return fmt.Errorf("expected 3 indexing maps, found %d", len(maps))
	}
	for i, m := range maps {
		if !m.IsProjectedPermutation() || m.NumDims() != maps[0].NumDims() || m.NumResults() != len(shape(op.Operand(i))) {
			return fmt.Errorf("expected map #%d to select a different loop for each dimension of %v, found %v", i, op.Operand(i).Type(), m)
		}
	}
	for i := range maps[0].NumDims() {
		lhs, rhs := maps[0].Uses(affine.Dim(i)), maps[1].Uses(affine.Dim(i))
		if ok := lhs && rhs || maps[2].Uses(affine.Dim(i)); !ok {
			return fmt.Errorf("needs loop d%d to index both inputs, or the output", i)
		}
	}
	return nil
}

func verifyShape(what string, v *ir.Value, want []int64) error {
	if t := v.Type().(types.Shaped); !t.HasRank() || !slices.Equal(t.Shape(), want) {
		return fmt.Errorf("expected %s to be like %v, found %v", what, t.WithShape(want), t)
	}
	return nil
}

func verifyShapes(what string, values ir.Range, want []int64) error {
	for v := range values.Values() {
		if err := verifyShape(what, v, want); err != nil {
			return err
		}
	}
	return nil
}

func verifyMap(op MapOp) error {
	if err := (nest{op.Operation}).verifyArguments(); err != nil {
		return err
	}
	return verifyShapes("each operand", op.OperandRange(), shape(op.Init()))
}

// areDimensions reports whether the list has only different numbers below rank.
func areDimensions(list []int64, rank int) bool {
	seen := make([]bool, rank)
	for _, dim := range list {
		if dim < 0 || dim >= int64(rank) || seen[dim] {
			return false
		}
		seen[dim] = true
	}
	return true
}

// dropped returns the shape of v without the listed dimensions.
func dropped(v *ir.Value, dims []int64) (kept []int64, err error) {
	if !areDimensions(dims, rank(v)) {
		return nil, fmt.Errorf("expected different dimensions of %v, found %v", v.Type(), dims)
	}
	for i, size := range shape(v) {
		if !slices.Contains(dims, int64(i)) {
			kept = append(kept, size)
		}
	}
	return kept, nil
}

func verifyReduce(op ReduceOp) error {
	if op.NumOperands() == 0 {
		return errors.New("needs an input and an output")
	}
	kept, err := dropped(op.Operand(0), op.Dimensions())
	if err == nil {
		err = verifyShapes("each input", op.InputsRange(), shape(op.Operand(0)))
	}
	if err == nil {
		err = verifyShapes("each output", op.InitsRange(), kept)
	}
	if err == nil {
		err = nest{op.Operation}.verifyArguments()
	}
	return err
}

func verifyBroadcast(op BroadcastOp) error {
	kept, err := dropped(op.Init(), op.Dimensions())
	if err != nil {
		return err
	}
	return verifyShape("its input", op.Input(), kept)
}

func permuted[T any](list []T, order []int64) []T {
	out := slices.Clone(list)
	for i, from := range order {
		out[i] = list[from]
	}
	return out
}

func verifyTranspose(op TransposeOp) error {
	order := op.Permutation()
	if n := rank(op.Input()); len(order) != n || !areDimensions(order, n) {
		return fmt.Errorf("expected a permutation of the dimensions of %v, found %v", op.Input().Type(), order)
	}
	return verifyShape("its output", op.Init(), permuted(shape(op.Input()), order))
}

func enclosing(op *ir.Operation) (Structured, error) {
	if parent := op.ParentOp(); parent != nil {
		if s, ok := ir.Interface[Structured](parent); ok {
			return s, nil
		}
	}
	return nil, errors.New("must be directly in the body of a structured op")
}

func verifyYield(op YieldOp) error {
	parent, err := enclosing(op.Operation)
	if err != nil {
		return err
	}
	outputs := parent.Destinations()
	if outputs.Len() != op.NumOperands() {
		return fmt.Errorf("expected a value for each of the %d outputs, found %d", outputs.Len(), op.NumOperands())
	}
	for i := range outputs.Len() {
		if want, found := elementType(outputs.At(i)), op.Operand(i).Type(); want != found {
			return fmt.Errorf("expected operand #%d to have its output's element type %v, found %v", i, want, found)
		}
	}
	return nil
}

func verifyIndex(op IndexOp) error {
	parent, err := enclosing(op.Operation)
	if err != nil {
		return err
	}
	if loops := len(parent.Iterators()); op.Dim() >= int64(loops) {
		return fmt.Errorf("asks for loop %d of an op that has %d", op.Dim(), loops)
	}
	return nil
}

func verifySoftmax(op SoftmaxOp) error {
	input := op.Input().Type().(types.Shaped)
	if !types.CompatibleShapes(input, op.Output().Type()) {
		return fmt.Errorf("expected an output of the shape of %v, found %v", input, op.Output().Type())
	}
	if op.Dimension() < 0 || op.Dimension() >= int64(input.Rank()) {
		return fmt.Errorf("expected a dimension of %v, found %d", input, op.Dimension())
	}
	return nil
}
