package memref

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// verifyAccess checks the indices that follow the memref in that operand group.
func verifyAccess(group int) func(*ir.Operation) error {
	return func(op *ir.Operation) error { return shapes.VerifyIndices(op.Operand(group), op.OperandGroup(group+1)) }
}

func verifyAllocation(op *ir.Operation) error {
	t, symbols := typeOf(op.Result(0)), 0
	if t.Layout() != nil {
		symbols = t.Layout().AffineMap().NumSymbols()
	}
	if n := op.OperandGroup(1).Len(); n != symbols {
		return fmt.Errorf("expected an operand for each of the %d symbols in the layout of %v, found %d", symbols, t, n)
	}
	return shapes.VerifyDynamicSizes(op.Result(0), op.OperandGroup(0))
}

func verifyAlloca(op AllocaOp) error {
	for parent := op.ParentOp(); parent != nil; parent = parent.ParentOp() {
		if parent.Info().MightHave(dialect.AutomaticAllocationScope) {
			return nil
		}
	}
	return errors.New("expected to be inside an op that frees stack allocations, such as a function")
}

// verifyIdentityLayouts checks op's first operand and result.
func verifyIdentityLayouts(op *ir.Operation) error {
	for _, v := range [...]*ir.Value{op.Operand(0), op.Result(0)} {
		if t, ok := v.Type().(types.MemRefType); ok && !hasIdentityLayout(t) {
			return fmt.Errorf("expected the identity layout, found %v", t)
		}
	}
	return nil
}

func verifySameSpace(op *ir.Operation) error {
	if from, to := op.Operand(0).Type(), op.Result(0).Type(); types.MemorySpaceOf(from) != types.MemorySpaceOf(to) {
		return fmt.Errorf("expected %v to be in the memory space of %v", to, from)
	}
	return nil
}

func verifyRealloc(op ReallocOp) error {
	return cmp.Or(verifyIdentityLayouts(op.Operation), verifySameSpace(op.Operation),
		shapes.VerifyElem(typeOf(op.Operand(0)), typeOf(op.Result(0))), shapes.VerifyDynamicSizes(op.Result(0), op.OperandGroup(1)))
}

func verifyGlobalType(t types.MemRefType) error {
	if !t.HasStaticShape() {
		return fmt.Errorf("expected a global of static shape, found %v", t)
	}
	return nil
}

func verifyGlobal(op GlobalOp) error {
	t := op.Type()
	switch value := op.Attr("initial_value").(type) {
	case nil, attrs.UnitAttr:
	case attrs.Elements:
		if got := value.Shaped(); got.Elem() != t.Elem() || !slices.Equal(got.Shape(), t.Shape()) {
			return fmt.Errorf("expected an initial value with the shape and element type of %v, found %v", t, got)
		}
	default:
		return fmt.Errorf("expected the initial value to be elements or unit, found %v", value)
	}
	return verifyGlobalType(t)
}

func verifyGetGlobal(op GetGlobalOp, symbols *ir.Symbols) error {
	global, ok := ir.As[GlobalOp](symbols.Lookup(op.Operation, op.NameAttr()))
	if !ok {
		return fmt.Errorf("expected %v to name a memref.global", attrs.SymbolRef(op.NameAttr()))
	}
	if got := op.Result(0).Type(); got != global.Type() {
		return fmt.Errorf("expected the global's type %v, found %v", global.Type(), got)
	}
	return nil
}

func verifyAtomicRMW(op AtomicRMWOp) error {
	want := dialect.AnyInteger
	switch op.Kind() {
	case arith.AtomicAssign:
		return nil
	case arith.AtomicAddF, arith.AtomicMulF, arith.AtomicMaximumF, arith.AtomicMinimumF,
		arith.AtomicMaxNumF, arith.AtomicMinNumF:
		want = dialect.AnyFloat
	}
	if t := op.Value().Type(); !want.Allows(t) {
		return fmt.Errorf("expected %v for the kind '%v', found %v", want, op.Kind(), t)
	}
	return nil
}

func verifyGenericAtomicRMW(op GenericAtomicRMWOp) error {
	body, want := op.Region(0).Entry(), op.ResultRange().Types()
	if !slices.Equal(body.ArgumentRange().Types(), want) {
		return fmt.Errorf("expected a body with one argument, of type %v", want[0])
	}
	if yield := body.Last(); yield.Operand(0).Type() != want[0] {
		return yield.Errorf("expected a value of type %v, found %v", want[0], yield.Operand(0).Type())
	}
	for top := range body.Ops() {
		if !dialect.IsEffectFree(top) {
			return top.Errorf("may touch memory, so it cannot be in a memref.generic_atomic_rmw")
		}
	}
	return nil
}

func verifyDistinctObjects(op DistinctObjectsOp) error {
	if op.NumOperands() == 0 {
		return errors.New("expected at least one operand")
	}
	return nil
}

func verifyCast(op CastOp) error {
	if from, to := op.Operand(0).Type(), op.Dest().Type(); !CanCast(from, to) {
		return fmt.Errorf("cannot cast %v to %v: one must be ranked, and they must agree in all that both state", from, to)
	}
	return nil
}

func verifyMemorySpaceCast(op MemorySpaceCastOp) error {
	from, to := op.Operand(0).Type(), op.Dest().Type()
	a, aRanked := from.(types.MemRefType)
	b, bRanked := to.(types.MemRefType)
	if aRanked != bRanked || aRanked && a.WithMemorySpace(b.MemorySpace()) != b {
		return fmt.Errorf("expected %v and %v to differ only in memory space", from, to)
	}
	return nil
}

func verifyReinterpretCast(op ReinterpretCastOp) error {
	t := typeOf(op.Result(0))
	if err := shapes.VerifyLists(op.Operation, 1, 1, t.Rank()); err != nil {
		return err
	}
	strides, offset, _ := t.Strides()
	return cmp.Or(verifySameSpace(op.Operation), shapes.VerifyElem(shapes.Of(op.Operand(0)), t),
		verifyKnown("size", t.Shape(), op.StaticSizes()), verifyKnown("offset", []int64{offset}, op.StaticOffsets()),
		verifyKnown("stride", strides, op.StaticStrides()))
}

func verifySubView(op SubViewOp) error {
	source, got := typeOf(op.Operand(0)), typeOf(op.Result(0))
	if err := cmp.Or(verifySameSpace(op.Operation), shapes.VerifySlice(op.Operation, 1, source, got)); err != nil {
		return err
	}
	full, err := SubViewType(source, op.Slice())
	if err != nil {
		return err
	}
	_, want, _ := full.Strides()
	_, offset, isStrided := got.Strides()
	if _, ok := droppedDims(full, got); !ok || !isStrided || offset != want {
		return fmt.Errorf("expected the layout of %v, less any dimensions of size 1, found %v", full, got)
	}
	return nil
}

func resultMismatch(want, got types.Type) error {
	return fmt.Errorf("expected a result of type %v, found %v", want, got)
}

func verifyCollapseShape(op CollapseShapeOp) error {
	want, err := CollapsedType(typeOf(op.Src()), op.Reassociation())
	if got := op.Result(0).Type(); err == nil && got != want {
		return resultMismatch(want, got)
	}
	return err
}

func verifyExpandShape(op ExpandShapeOp) error {
	got := typeOf(op.Result(0))
	want, err := ExpandedType(typeOf(op.Src()), op.Reassociation(), got.Shape())
	if err == nil && got != want {
		return resultMismatch(want, got)
	}
	if err = cmp.Or(err, dialect.VerifyMixed("output sizes", got.Rank(), op.StaticOutputShape(), op.OutputShapeRange())); err != nil {
		return err
	}
	return verifyKnown("size", got.Shape(), op.StaticOutputShape())
}

func verifyReshape(op ReshapeOp) error {
	return cmp.Or(shapes.VerifyShapeOperand(op.Operation), verifyIdentityLayouts(op.Operation))
}

func verifyTranspose(op TransposeOp) error {
	want, err := TransposedType(typeOf(op.In()), op.Permutation())
	if err != nil {
		return err
	}
	got := typeOf(op.Result(0))
	if strides, offset, _ := got.Strides(); got.WithLayout(attrs.StridedLayout(strides, offset)) != want {
		return resultMismatch(want, got)
	}
	return nil
}

func verifyView(op ViewOp) error {
	return cmp.Or(verifyIdentityLayouts(op.Operation), verifySameSpace(op.Operation), shapes.VerifyDynamicSizes(op.Result(0), op.SizesRange()))
}

// verifyKnown checks that each number in a result's type is also in the op's list.
func verifyKnown(what string, inType, listed []int64) error {
	for i, n := range inType {
		if n != types.Dynamic && n != listed[i] {
			return fmt.Errorf("expected %s #%d to be %d, as the result's type says, found %s", what, i, n, shapes.Text(listed))
		}
	}
	return nil
}
