package affineops

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func verifyCount(m affine.Map, operands ir.Range) error {
	if m.NumInputs() != operands.Len() {
		return fmt.Errorf("expected %d operands for the inputs of %v, found %d", m.NumInputs(), m, operands.Len())
	}
	return nil
}

// mightBeSymbol reports whether v would be a symbol for op if the nearest
// unregistered op around it were an affine scope.
func mightBeSymbol(op *ir.Operation, v *ir.Value) bool {
	for ; op.ParentOp() != nil && !op.ParentOp().Has(dialect.AffineScope); op = op.ParentOp() {
		if r := op.ParentRegion(); !op.ParentOp().Info().IsRegistered() {
			return v.Type() == types.Index && (v.Region() == r || !r.Contains(v.Region()))
		}
	}
	return false
}

// verifyInputs checks that the first dims operands can be dimensions, and the rest symbols.
func (known *scopes) verifyInputs(op *ir.Operation, dims int, operands ir.Range) error {
	s := known.of(op)
	for i := range operands.Len() {
		if v := operands.At(i); i < dims && !s.isDim(v) && !mightBeSymbol(op, v) {
			return fmt.Errorf("cannot use input #%d as a dimension: it is no symbol, affine loop counter or affine function of those", i)
		} else if i >= dims && !s.isSymbol(v) && !mightBeSymbol(op, v) {
			return fmt.Errorf("cannot use input #%d as a symbol: it is no index that is fixed in its affine scope", i)
		}
	}
	return nil
}

func (known *scopes) verifyApply(op ApplyOp) error {
	m := op.Map()
	if m.NumResults() != 1 {
		return fmt.Errorf("expected a map of one result, found %d", m.NumResults())
	}
	if err := verifyCount(m, op.OperandRange()); err != nil {
		return err
	}
	// Any index will do outside affine loops, but a dimension may not pose as a symbol.
	s := known.of(op.Operation)
	for i := m.NumDims(); i < m.NumInputs(); i++ {
		if v := op.Operand(i); !s.isSymbol(v) && s.isDim(v) {
			return fmt.Errorf("cannot use input #%d as a symbol: it varies with an affine loop", i)
		}
	}
	return nil
}

func verifyMinMax(op *ir.Operation) error {
	if mapOf(op).NumResults() == 0 {
		return errors.New("needs a map of at least one result")
	}
	return verifyCount(mapOf(op), op.OperandRange())
}

func (known *scopes) verifyBounds(op ForOp) error {
	for i, m := range [...]affine.Map{op.LowerBoundMap(), op.UpperBoundMap()} {
		if m.NumResults() == 0 {
			return errors.New("needs at least one result in the map of each bound")
		}
		if err := cmp.Or(verifyCount(m, op.OperandGroup(i)), known.verifyInputs(op.Operation, m.NumDims(), op.OperandGroup(i))); err != nil {
			return err
		}
	}
	return nil
}

func verifyFor(op ForOp) error {
	if op.Body().ArgumentRange().First().Type() != types.Index {
		return errors.New("needs an index as the first argument of its body, for the counter")
	}
	if n := op.NumResults(); n > 0 && (op.InitsRange().Len() != n || op.Body().NumArguments() != n+1) {
		return fmt.Errorf("has %d results, so it needs as many initial values and carried arguments", n)
	}
	return nil
}

func (known *scopes) verifyIf(op IfOp) error {
	set := op.Condition()
	if set.NumInputs() != op.NumOperands() {
		return fmt.Errorf("expected %d operands for the inputs of its set, found %d", set.NumInputs(), op.NumOperands())
	}
	return known.verifyInputs(op.Operation, set.NumDims(), op.OperandRange())
}

func (known *scopes) verifyParallel(op ParallelOp) error {
	n := len(op.Steps())
	if len(op.LowerBoundsGroups()) != n || len(op.UpperBoundsGroups()) != n || op.Body().NumArguments() != n {
		return fmt.Errorf("has %d steps, so it needs as many lower bounds, upper bounds and arguments", n)
	}
	lower, upper := op.LowerBoundsMap(), op.UpperBoundsMap()
	if err := cmp.Or(verifyGroups(lower, op.LowerBoundsGroups()), verifyGroups(upper, op.UpperBoundsGroups())); err != nil {
		return err
	}
	kinds := op.Reductions()
	if len(kinds) != op.NumResults() {
		return fmt.Errorf("expected a reduction for each of its %d results, found %d", op.NumResults(), len(kinds))
	}
	for i, kind := range kinds {
		if t := op.Result(i).Type(); !reduces(kind, t) {
			return fmt.Errorf("has a reduction that does not apply to the type %v of result #%d", t, i)
		}
	}
	if want := lower.NumInputs() + upper.NumInputs(); want != op.NumOperands() {
		return fmt.Errorf("expected %d operands for the inputs of its bounds, found %d", want, op.NumOperands())
	}
	return cmp.Or(known.verifyInputs(op.Operation, lower.NumDims(), op.OperandRange().Sub(0, lower.NumInputs())),
		known.verifyInputs(op.Operation, upper.NumDims(), op.OperandRange().From(lower.NumInputs())))
}

func verifyGroups(m affine.Map, sizes []int32) error {
	total := 0
	for _, n := range sizes {
		if total += int(n); n <= 0 {
			return errors.New("needs at least one expression in each bound")
		}
	}
	if total != m.NumResults() {
		return fmt.Errorf("has bounds of %d expressions in all, but their map has %d results", total, m.NumResults())
	}
	return nil
}

func reduces(kind arith.AtomicKind, t types.Type) bool {
	switch kind {
	case arith.AtomicAssign:
		return true
	case arith.AtomicAddF, arith.AtomicMulF, arith.AtomicMaximumF, arith.AtomicMinimumF, arith.AtomicMaxNumF, arith.AtomicMinNumF:
		return types.IsFloat(t)
	case arith.AtomicMaxS, arith.AtomicMinS:
		return types.IsSigned(t)
	case arith.AtomicMaxU, arith.AtomicMinU:
		return types.IsUnsigned(t)
	}
	return types.Is[types.IntegerType](t)
}

func verifyYield(op YieldOp) error {
	if found, want := op.OperandRange().Types(), op.ParentOp().ResultRange().Types(); !slices.Equal(found, want) {
		return fmt.Errorf("expected operands of its parent's result types %v, found %v", want, found)
	}
	return nil
}

func (known *scopes) verifyAccess(op *ir.Operation) error {
	a := accessOf(op)
	if rank := a.MemRef.Type().(types.MemRefType).Rank(); a.Map.NumResults() != rank {
		return fmt.Errorf("expected %d subscripts for %v, found %d", rank, a.MemRef.Type(), a.Map.NumResults())
	}
	dims := a.Map.NumDims()
	if ir.Is[PrefetchOp](op) {
		dims = a.Operands.Len()
	}
	return cmp.Or(verifyCount(a.Map, a.Operands), known.verifyInputs(op, dims, a.Operands))
}

func (known *scopes) verifyTransfer(op *ir.Operation, names []string, counts ...int) error {
	list, rest := transfer(op, names)
	if list == nil || !slices.Contains(counts, rest.Len()) {
		return fmt.Errorf("needs a memref and the inputs of the map for each of the attributes %v, and then the number of elements", names)
	}
	for _, t := range rest.Types() {
		if t != types.Index {
			return fmt.Errorf("expected an index as each count and stride, found %v", t)
		}
	}
	for _, a := range list {
		if err := known.verifyInputs(op, a.Operands.Len(), a.Operands); err != nil {
			return err
		}
	}
	return nil
}

func (known *scopes) verifyDMAStart(op DMAStartOp) error {
	return known.verifyTransfer(op.Operation, transferMaps, 1, 3)
}

func (known *scopes) verifyDMAWait(op DMAWaitOp) error {
	return known.verifyTransfer(op.Operation, transferMaps[2:], 1)
}

func verifyBasis(op *ir.Operation, digits int) error {
	basis := dialect.Get[[]int64](op, 0)
	if digits != len(basis) && digits != len(basis)+1 {
		return fmt.Errorf("has a basis of %d sizes, so it needs as many indices or one more, found %d", len(basis), digits)
	}
	if ir.Is[DelinearizeIndexOp](op) && slices.ContainsFunc(basis, func(n int64) bool { return n <= 0 && n != types.Dynamic }) {
		return errors.New("needs positive sizes in its basis")
	}
	return dialect.VerifyMixed("sizes", len(basis), basis, op.OperandGroup(1))
}
