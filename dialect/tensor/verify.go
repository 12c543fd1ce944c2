package tensor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func verifyDynamicSizes(group int) func(*ir.Operation) error {
	return func(op *ir.Operation) error { return shapes.VerifyDynamicSizes(op.Result(0), op.OperandGroup(group)) }
}

func verifyBody(op *ir.Operation) error {
	t, body := typeOf(op.Result(0)), op.Region(0).Entry()
	if got := body.ArgumentRange().Types(); !slices.Equal(got, bodyArguments(op)) {
		return fmt.Errorf("expected a body with %d arguments of type index, found %v", t.Rank(), got)
	}
	if got := body.Last().Operand(0).Type(); got != t.Elem() {
		return fmt.Errorf("expected the body to yield %v, found %v", t.Elem(), got)
	}
	return nil
}

func verifyPad(op PadOp) error {
	source, got := typeOf(op.Operand(0)), typeOf(op.Result(0))
	low, high := op.Padding()
	if slices.Contains(slices.Concat(low, high), dialect.Mixed{Int: types.Dynamic}) {
		return errors.New("expected an operand for each dynamic padding")
	}
	want, err := PaddedType(source, low, high)
	if err == nil && !slices.EqualFunc(want.Shape(), got.Shape(), func(w, g int64) bool { return w == g || w == types.Dynamic }) {
		return fmt.Errorf("expected a result of type %v, found %v", want, got)
	}
	return err
}

func verifyConcat(op ConcatOp) error {
	want, err := ConcatType(int(op.Dim()), op.OperandRange().Types())
	if got := op.Result(0).Type(); err == nil && !CanCast(want, got) {
		return fmt.Errorf("expected a result that is compatible with %v, found %v", want, got)
	}
	return err
}

func verifyExtractSlice(op ExtractSliceOp) error {
	return shapes.VerifySlice(op.Operation, 1, typeOf(op.Operand(0)), typeOf(op.Result(0)))
}

func verifyInsertSlice(op *ir.Operation) error {
	return shapes.VerifySlice(op, 2, typeOf(op.Operand(1)), typeOf(op.Operand(0)))
}

// verifyPicked checks that got is what the coordinates pick from the dims of whole.
func verifyPicked(whole, coordinates, got types.TensorType, dims []int64) error {
	batch := coordinates.Rank() - 1
	if len(dims) == 0 {
		return errors.New("expected at least one dimension to index")
	}
	if batch < 0 || coordinates.Dim(batch) != int64(len(dims)) {
		return fmt.Errorf("expected indices whose last size is %d, one for each indexed dimension, found %v", len(dims), coordinates)
	}
	shape := slices.Concat(coordinates.Shape()[:batch], whole.Shape())
	dropped := make([]bool, len(shape))
	for i, d := range dims {
		if d < 0 || d >= int64(whole.Rank()) || i > 0 && d <= dims[i-1] {
			return fmt.Errorf("expected dimensions of %v in rising order, found %s", whole, shapes.Text(dims))
		}
		shape[batch+int(d)], dropped[batch+int(d)] = 1, true
	}
	if full, reduced := whole.WithShape(shape), whole.WithShape(shapes.Kept(shape, dropped)); full != got && reduced != got {
		return fmt.Errorf("expected %v or %v, found %v", full, reduced, got)
	}
	return nil
}

func verifyGather(op GatherOp) error {
	return verifyPicked(typeOf(op.Operand(0)), typeOf(op.Indices()), typeOf(op.Result(0)), op.GatherDims())
}

func verifyScatter(op ScatterOp) error {
	if !op.Unique() {
		return errors.New("expected 'unique', as repeated coordinates have no meaning")
	}
	return verifyPicked(typeOf(op.Dest()), typeOf(op.Indices()), typeOf(op.Operand(0)), op.ScatterDims())
}

func verifyCast(op CastOp) error {
	if from, to := op.Operand(0).Type(), op.Dest().Type(); !CanCast(from, to) {
		return fmt.Errorf("cannot cast %v to %v: they must agree in element type, and in the sizes that both state", from, to)
	}
	return nil
}

func verifyBitcast(op BitcastOp) error {
	if from, to := shapes.Of(op.Operand(0)).Elem(), shapes.Of(op.Dest()).Elem(); types.Width(from) != types.Width(to) {
		return fmt.Errorf("expected elements of one width, found %v and %v", from, to)
	}
	return nil
}

func verifyGroups(expanded, collapsed types.TensorType, groups [][]int) error {
	return cmp.Or(shapes.VerifyGroups(expanded.Shape(), collapsed.Shape(), groups), shapes.VerifyElem(expanded, collapsed))
}

func verifyCollapseShape(op CollapseShapeOp) error {
	return verifyGroups(typeOf(op.Src()), typeOf(op.Result(0)), op.Reassociation())
}

// verifyFromElements covers the tensors that are too large for their elements' types to be listed.
func verifyFromElements(op FromElementsOp) error {
	if t := typeOf(op.Result(0)); t.NumElements() != int64(op.NumOperands()) {
		return fmt.Errorf("expected an operand for each element of %v, found %d", t, op.NumOperands())
	}
	return nil
}

func verifyExpandShape(op ExpandShapeOp) error {
	t := typeOf(op.Result(0))
	return cmp.Or(verifyGroups(t, typeOf(op.Src()), op.Reassociation()),
		dialect.VerifyMixed("output sizes", t.Rank(), op.StaticOutputShape(), op.OutputShapeRange()))
}

func verifyReshape(op ReshapeOp) error {
	from, to := shapes.Of(op.Operand(0)), shapes.Of(op.Result(0))
	if from.HasStaticShape() && to.HasStaticShape() && from.NumElements() != to.NumElements() {
		return fmt.Errorf("expected %v to have as many elements as %v", to, from)
	}
	return shapes.VerifyShapeOperand(op.Operation)
}
