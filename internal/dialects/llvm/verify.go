package llvm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func sameLanes(a, b types.Type) bool {
	v, isV := a.(types.VectorType)
	w, isW := b.(types.VectorType)
	return isV == isW && (!isV || v.WithElem(types.I1) == w.WithElem(types.I1))
}

func verifyExtension(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if !sameLanes(from, to) || types.Width(types.ElemOrSelf(to)) <= types.Width(types.ElemOrSelf(from)) {
		return fmt.Errorf("expected a result of the shape of %v with wider integers, found %v", from, to)
	}
	return nil
}

func verifyBitcast(op BitcastOp) error {
	from, to := op.Arg().Type(), op.Result(0).Type()
	p, fromPointer := types.ElemOrSelf(from).(PointerType)
	q, toPointer := types.ElemOrSelf(to).(PointerType)
	if fromPointer != toPointer || fromPointer && (p != q || isVector(from) != isVector(to)) {
		return fmt.Errorf("casts pointers only to pointers of their shape and address space, found %v to %v", from, to)
	}
	return nil
}

func verifyInsertValue(op InsertValueOp) error {
	part, err := PartType(op.Container().Type(), op.Position()...)
	if err == nil && part != op.Value().Type() {
		return fmt.Errorf("expected a value of type %v, found %v", part, op.Value().Type())
	}
	return err
}

func verifyShuffle(op ShuffleVectorOp) error {
	if op.V1().Type().(types.VectorType).IsScalable() && slices.ContainsFunc(op.Mask(), func(i int32) bool { return i != 0 }) {
		return errors.New("can only repeat element 0 of a scalable vector")
	}
	return nil
}

func verifyGEP(op GEPOp) error {
	dynamic := 0
	for _, n := range op.RawConstantIndices() {
		if n == dynamicIndex {
			dynamic++
		}
	}
	if dynamic != op.NumOperands()-1 {
		return fmt.Errorf("expected %d dynamic indices, found %d", dynamic, op.NumOperands()-1)
	}
	if op.NoWrapFlags()&GEPInBounds == GEPInBounds&^GEPNUSW {
		return errors.New("cannot have 'inbounds_flag' alone; write 'inbounds'")
	}
	t, indices := op.ElemType(), op.Indices()
	for i := 1; i < len(indices); i++ {
		switch outer := t.(type) {
		case ArrayType:
			t = outer.Elem()
		case types.VectorType:
			t = outer.Elem()
		case StructType:
			if n := indices[i].Int; indices[i].Value != nil || n < 0 || n >= int64(outer.NumFields()) {
				return fmt.Errorf("expected index #%d to be the constant number of a field of %v", i, outer)
			}
			t = outer.Field(int(indices[i].Int))
		default:
			return fmt.Errorf("cannot apply index #%d to %v", i, t)
		}
	}
	return nil
}

func verifyAlloca(op AllocaOp) error {
	if t, ok := op.ElemType().(TargetType); ok && !hasMemoryForm(t) {
		return fmt.Errorf("cannot allocate %v, which has no form in memory", t)
	}
	return nil
}

func verifyDereferenceable(op *ir.Operation) error {
	if t := op.Result(0).Type(); !types.Is[PointerType](t) && op.Attr("dereferenceable") != nil {
		return fmt.Errorf("must give one pointer to be 'dereferenceable', found %v", t)
	}
	return nil
}

func isAtomic(t types.Type) bool {
	if isInteger(t) || types.IsFloat(t) && isFloat(t) {
		n := types.Width(t)
		return n >= 8 && n&(n-1) == 0
	}
	return types.Is[PointerType](t) || types.Is[PPCFP128Type](t)
}

func verifyAccess(op *ir.Operation, t types.Type, order, banned Ordering) error {
	switch {
	case order == OrderingNotAtomic:
		if op.Attr("syncscope") != nil {
			return errors.New("has a syncscope, but is not atomic")
		}
	case !isAtomic(t):
		return fmt.Errorf("cannot access %v atomically", t)
	case order == banned || order == OrderingAcqRel:
		return fmt.Errorf("cannot have the ordering '%v'", order)
	case op.Attr("alignment") == nil:
		return errors.New("needs an alignment to be atomic")
	}
	return nil
}

func verifyLoad(op LoadOp) error {
	return verifyAccess(op.Operation, op.Result(0).Type(), op.Ordering(), OrderingRelease)
}

func verifyStore(op StoreOp) error {
	return verifyAccess(op.Operation, op.Value().Type(), op.Ordering(), OrderingAcquire)
}

func verifyRMW(op AtomicRMWOp) error {
	t := op.Val().Type()
	ok := isInteger(t) && isAtomic(t) && types.Width(t) <= 64
	switch op.BinOp() {
	case AtomicFAdd, AtomicFSub, AtomicFMax, AtomicFMin, AtomicFMaximum, AtomicFMinimum:
		ok = isFloat(types.ElemOrSelf(t))
	case AtomicXchg:
		ok = isAtomic(t)
	default:
	}
	if !ok {
		return fmt.Errorf("cannot apply '%v' to %v", op.BinOp(), t)
	}
	if op.Ordering() < OrderingMonotonic {
		return errors.New("needs an ordering of 'monotonic' or stronger")
	}
	return nil
}

func verifyCmpXchg(op CmpXchgOp) error {
	switch failure := op.FailureOrdering(); {
	case !isAtomic(op.Val().Type()):
		return fmt.Errorf("cannot access %v atomically", op.Val().Type())
	case min(failure, op.SuccessOrdering()) < OrderingMonotonic:
		return errors.New("needs orderings of 'monotonic' or stronger")
	case failure == OrderingRelease || failure == OrderingAcqRel:
		return fmt.Errorf("cannot have the ordering '%v' on failure", failure)
	}
	return nil
}

func verifyFence(op FenceOp) error {
	if op.Ordering() < OrderingAcquire {
		return errors.New("needs an ordering stronger than 'monotonic'")
	}
	return nil
}

func verifyWeights(op *ir.Operation) error {
	if w, ok := op.Attr("branch_weights").(attrs.DenseArrayAttr); ok && w.Len() > 0 && w.Len() != op.NumSuccessors() {
		return fmt.Errorf("expected a weight for each of its %d successors, found %d", op.NumSuccessors(), w.Len())
	}
	return nil
}

func verifySwitch(op SwitchOp) error {
	values, ok := op.CaseValues()
	switch cases := op.NumSuccessors() - 1; {
	case len(op.CaseOperandSegments()) != cases, ok && values.Len() != int64(cases), !ok && cases > 0:
		return fmt.Errorf("needs a value and a list of operands for each of its %d cases", cases)
	case ok && values.Shaped().Elem() != op.Value().Type():
		return fmt.Errorf("expected case values of type %v, found %v", op.Value().Type(), values.Shaped().Elem())
	}
	return nil
}

func verifyIndirectBr(op IndirectBrOp) error {
	if len(op.IndbrOperandSegments()) != op.NumSuccessors() {
		return errors.New("needs a list of operands for each successor")
	}
	return nil
}

func verifyBundles(op *ir.Operation) error {
	array, _ := op.Attr("op_bundle_tags").(attrs.ArrayAttr)
	tags, ok := dialect.ArrayOf(dialect.StringAttr).Decode(array)
	if n := op.Attr("op_bundle_sizes").(attrs.DenseArrayAttr).Len(); !ok || len(tags) != n {
		return fmt.Errorf("needs a string tag for each of its %d operand bundles", n)
	}
	return nil
}

func verifyInvoke(op InvokeOp) error {
	if !ir.Is[LandingPadOp](op.UnwindDest().First()) {
		return errors.New("must unwind to a block that starts with 'llvm.landingpad'")
	}
	return nil
}

func verifyReturn(op ReturnOp) error {
	if f, ok := ir.Enclosing[FuncOp](op.Operation); ok {
		if want, found := resultsOf(f.FunctionType()), op.OperandRange().Types(); !slices.Equal(want, found) {
			return fmt.Errorf("gives %v, but @%s returns %v", found, f.SymName(), f.FunctionType().Result())
		}
	}
	return nil
}

// layoutNumbers returns the numbers of a data layout's entry, if there are between least and most.
func layoutNumbers(value types.Attribute, least, most int64) ([]int64, error) {
	if d, ok := value.(attrs.DenseElementsAttr); ok && d.Shaped().Elem() == types.I64 && least <= d.Len() && d.Len() <= most {
		n, _ := attrs.DenseValues[int64](d)
		return n, nil
	}
	return nil, fmt.Errorf("expected %d or %d elements of type i64, found %v", least, most, value)
}

var errAlignments = errors.New("the preferred alignment is below the required one")

// CheckLayout checks the type's entry in a data layout.
func (PointerType) CheckLayout(value types.Attribute) error {
	n, err := layoutNumbers(value, 3, 4)
	if err == nil && n[2] < n[1] {
		return errAlignments
	}
	return err
}

// CheckLayout checks the type's entry in a data layout.
func (t StructType) CheckLayout(value types.Attribute) error {
	n, err := layoutNumbers(value, 1, 2)
	switch {
	case err != nil:
	case t.NumFields() > 0:
		return errors.New("only the empty struct takes a layout, which serves all")
	case n[len(n)-1] < n[0]:
		return errAlignments
	}
	return err
}
