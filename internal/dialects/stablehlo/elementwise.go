package stablehlo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// typePreserving lists the elementwise ops whose operands and result share a type.
var typePreserving = slices.Concat(approximated, qualify(
	"and", "atan2", "ceil", "count_leading_zeros", "divide", "floor", "maximum", "minimum", "multiply",
	"negate", "not", "or", "popcnt", "power", "reduce_precision", "remainder", "round_nearest_afz",
	"round_nearest_even", "shift_left", "shift_right_arithmetic", "shift_right_logical", "sign", "subtract", "xor",
))

// approximated lists the ops that take an [Accuracy].
var approximated = qualify(
	"cbrt", "cosine", "exponential", "exponential_minus_one", "log", "log_plus_one", "logistic",
	"rsqrt", "sine", "sqrt", "tan", "tanh",
)

var elementwiseHooks = dialect.Hooks{
	dialect.Infer(inferSameType).For(typePreserving...),
	dialect.Infer(inferRealPart).For(qualify("abs", "real", "imag")...),
	dialect.Infer(inferPredicate).For(qualify("compare", "is_finite")...),
	dialect.Verify(verifyAccuracy).For(approximated...),
	dialect.Infer(inferAdd),
	dialect.Verify(verifyAdd),
	dialect.Infer(inferComplex),
	dialect.Infer(inferClamp),
	dialect.Infer(inferSelect),
	dialect.CompatibleResults(compatible).For(slices.Concat(typePreserving,
		qualify("abs", "real", "imag", "compare", "is_finite", "add", "complex", "clamp", "select"))...),
}

func verifyAccuracy(op *ir.Operation) error {
	a, _ := accuracyKind.Decode(op.Attr("result_accuracy"))
	switch {
	case a.ATol < 0 || a.RTol < 0 || a.ULPs < 0:
		return errors.New("expected no negative tolerance in 'result_accuracy'")
	case a.Mode != AccuracyTolerance && a != Accuracy{Mode: a.Mode}:
		return errors.New("expected no tolerances in 'result_accuracy', as its mode is not TOLERANCE")
	}
	return nil
}

// commonType returns the most specific type of two values that must share one.
func commonType(aName string, a *ir.Value, bName string, b *ir.Value) (types.Type, error) {
	if err := checkCompatible(bName, b.Type(), aName, a.Type()); err != nil {
		return nil, err
	}
	return mostSpecific(a.Type(), b.Type())
}

// operandType returns the type that the one or two operands share.
func operandType(op *ir.Adaptor) (types.Type, error) {
	if op.OperandRange().Len() == 1 {
		return op.Operand(0).Type(), nil
	}
	return commonType("'lhs'", op.Operand(0), "'rhs'", op.Operand(1))
}

func inferSameType(op *ir.Adaptor) ([]types.Type, error) { return single(operandType(op)) }

func inferRealPart(op *ir.Adaptor) ([]types.Type, error) {
	t := op.Operand(0).Type()
	if c, ok := types.ElemOrSelf(t).(types.ComplexType); ok {
		t = types.WithElemOrSelf(t, c.Elem())
	}
	return []types.Type{t}, nil
}

func inferPredicate(op *ir.Adaptor) ([]types.Type, error) {
	t, err := operandType(op)
	if err != nil {
		return nil, err
	}
	return []types.Type{types.WithElemOrSelf(t, types.I1)}, nil
}

func inferComplex(op ComplexAdaptor) ([]types.Type, error) {
	t, err := operandType(op.Adaptor)
	if err != nil {
		return nil, err
	}
	elem, err := types.NewComplex(types.ElemOrSelf(t))
	if err != nil {
		return nil, err
	}
	return []types.Type{types.WithElemOrSelf(t, elem)}, nil
}

// inferAdd differs from [inferSameType] in that quantized operands may have
// different ranges, and one may be quantized along an axis while the other is not.
func inferAdd(op AddAdaptor) ([]types.Type, error) {
	lhs, rhs := op.Operand(0).Type(), op.Operand(1).Type()
	l, okL := uniformOf(lhs)
	r, okR := uniformOf(rhs)
	if !okL || !okR {
		return inferSameType(op.Adaptor)
	}
	if l.Storage().Width != r.Storage().Width || l.Expressed() != r.Expressed() {
		return nil, fmt.Errorf("expected 'rhs' to have the storage and expressed types of 'lhs', %v, found %v", l, r)
	}
	if err := cmp.Or(checkSameShape("'rhs'", rhs, "'lhs'", lhs), checkSameAxis("'rhs'", rhs, "'lhs'", lhs)); err != nil {
		return nil, err
	}
	if isPerAxis(rhs) && !isPerAxis(lhs) {
		return single(mostSpecific(rhs, lhs))
	}
	return single(mostSpecific(lhs, rhs))
}

func verifyAdd(op AddOp) error {
	result := op.Result(0).Type()
	return cmp.Or(
		checkSameAxis("the result", result, "'lhs'", op.Operand(0).Type()),
		checkSameAxis("the result", result, "'rhs'", op.Operand(1).Type()))
}

// checkSameAxis checks that two types that are both quantized along an axis share it.
func checkSameAxis(what string, got types.Type, other string, want types.Type) error {
	if !isPerAxis(got) || !isPerAxis(want) {
		return nil
	}
	q, _ := uniformOf(want)
	return checkQuantizedAxis(what, got, int64(q.Axis()), other)
}

// checkQuantizedAxis checks the axis along which got is quantized.
func checkQuantizedAxis(what string, got types.Type, want int64, given string) error {
	if q, _ := uniformOf(got); int64(q.Axis()) != want {
		return fmt.Errorf("expected %s to be quantized along dimension %d, given %s, found %d", what, want, given, q.Axis())
	}
	return nil
}

// checkScalarOrSameShape checks an operand that has one element for all, or one for each.
func checkScalarOrSameShape(what string, v *ir.Value, other string, want types.Type) error {
	if rankOf(v) == 0 {
		return nil
	}
	return checkSameShape(what, v.Type(), other, want)
}

func inferClamp(op ClampAdaptor) ([]types.Type, error) {
	t := op.Operand(1).Type()
	return single(t, cmp.Or(
		checkScalarOrSameShape("'min'", op.Min(), "'operand'", t),
		checkScalarOrSameShape("'max'", op.Max(), "'operand'", t),
		checkSameElem("'min'", op.Min().Type(), "'operand'", t),
		checkSameElem("'max'", op.Max().Type(), "'operand'", t)))
}

func inferSelect(op SelectAdaptor) ([]types.Type, error) {
	t, err := commonType("'on_true'", op.OnTrue(), "'on_false'", op.OnFalse())
	if err != nil {
		return nil, err
	}
	return single(t, cmp.Or(
		checkEqualElem("'on_false'", op.OnFalse().Type(), "'on_true'", op.OnTrue().Type()),
		checkScalarOrSameShape("'pred'", op.Pred(), "'on_true'", op.OnTrue().Type())))
}
