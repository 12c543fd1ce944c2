package emitc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var verifyHooks = dialect.Hooks{
	dialect.Verify(verifyAdd).For("emitc.add"),
	dialect.Verify(verifySub).For("emitc.sub"),
	dialect.Verify(verifyApply).For("emitc.apply"),
	dialect.Verify(verifyAssign).For("emitc.assign"),
	dialect.Verify(verifyCast).For("emitc.cast"),
	dialect.Verify(verifyHasText).For("emitc.call_opaque", "emitc.literal", "emitc.field"),
	dialect.Verify(verifyCallOpaque).For("emitc.call_opaque"),
	dialect.Verify(verifyValue).For("emitc.constant", "emitc.variable"),
	dialect.Verify(verifySubscript).For("emitc.subscript"),
	dialect.Verify(verifyVerbatim).For("emitc.verbatim"),
	dialect.Verify(verifyExpression).For("emitc.expression"),
	dialect.Verify(verifyFor).For("emitc.for"),
	dialect.Verify(verifySwitch).For("emitc.switch"),
	dialect.Verify(verifyDo).For("emitc.do"),
	dialect.Verify(verifyYield).For("emitc.yield"),
}

func isPointer(t types.Type) bool { return types.Is[PointerType](t) }

func isOffset(t types.Type) bool { return types.Is[types.IntegerType](t) || types.Is[OpaqueType](t) }

func verifyAdd(op *ir.Operation) error {
	lhs, rhs := op.Operand(0).Type(), op.Operand(1).Type()
	if isPointer(lhs) && !isOffset(rhs) || isPointer(rhs) && !isOffset(lhs) {
		return fmt.Errorf("can add only an integer or an opaque value to a pointer, found %v and %v", lhs, rhs)
	}
	return nil
}

func verifySub(op *ir.Operation) error {
	lhs, rhs, result := op.Operand(0).Type(), op.Operand(1).Type(), op.Result(0).Type()
	switch {
	case isPointer(lhs) && isPointer(rhs):
		if !isOffset(result) && !types.Is[PtrDiffTType](result) {
			return fmt.Errorf("expected an integer, ptrdiff_t or opaque difference of pointers, found %v", result)
		}
	case isPointer(rhs), isPointer(lhs) && !isOffset(rhs):
		return fmt.Errorf("cannot subtract %v from %v", rhs, lhs)
	}
	return nil
}

func verifyApply(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	switch symbol := firstText(op); {
	case symbol != "&" && symbol != "*":
		return fmt.Errorf(`expected the operator "&" or "*", found %q`, symbol)
	case symbol == "&" && (!types.Is[LValueType](from) || !isPointer(to)):
		return fmt.Errorf("expected '&' to take an lvalue and give a pointer, found %v and %v", from, to)
	case symbol == "*" && !isPointer(from):
		return fmt.Errorf("expected '*' to take a pointer, found %v", from)
	}
	return nil
}

func verifyAssign(op *ir.Operation) error {
	if op.Operand(0).IsArgument() {
		return errors.New("cannot write a place that is a block argument")
	}
	return expectType("a value", held(op.Operand(0).Type()), op.Operand(1).Type())
}

func expectType(what string, want, found types.Type) error {
	if found != want {
		return fmt.Errorf("expected %s of type %v, found %v", what, want, found)
	}
	return nil
}

func verifyCast(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if a, ok := from.(ArrayType); ok && isPointer(to) && to.(PointerType).Elem() == a.Elem() {
		return nil
	}
	if !isScalar(from) && !isPointer(from) || !isScalar(to) && !isPointer(to) {
		return fmt.Errorf("cannot convert %v to %v", from, to)
	}
	return nil
}

func verifyHasText(op *ir.Operation) error {
	if firstText(op) == "" {
		return errors.New("expected C text, found an empty string")
	}
	return nil
}

func verifyCallOpaque(op *ir.Operation) error {
	args, _ := op.Attr("args").(attrs.ArrayAttr)
	for i := range args.Len() {
		switch a := args.At(i).(type) {
		case attrs.IntegerAttr:
			if a.Type() == types.Index && a.Uint64() >= uint64(op.NumOperands()) {
				return fmt.Errorf("has %v in 'args', which is the position of none of its %d operands",
					a, op.NumOperands())
			}
		case attrs.ArrayAttr:
			return fmt.Errorf("cannot pass the list %v, which has no type; use dense elements", a)
		}
	}
	args, _ = op.Attr("template_args").(attrs.ArrayAttr)
	for i := range args.Len() {
		switch a := args.At(i).(type) {
		case attrs.TypeAttr, attrs.IntegerAttr, attrs.FloatAttr, OpaqueAttr:
		default:
			return fmt.Errorf("expected types, numbers or opaque values in 'template_args', found %v", a)
		}
	}
	if slices.ContainsFunc(op.ResultRange().Types(), types.Is[ArrayType]) {
		return errArrayResult
	}
	return nil
}

var errArrayResult = errors.New("has an array as a result, which a C function cannot have")

func verifyValue(op *ir.Operation) error {
	want := op.Result(0).Type()
	if l, ok := want.(LValueType); ok {
		want = l.Elem()
	}
	switch a := op.Attr("value").(type) {
	case OpaqueAttr:
		if a.Text() == "" && op.Has(dialect.ConstantLike) {
			return errors.New("expected C text, found an empty string")
		}
	case attrs.StringAttr:
		return fmt.Errorf("cannot hold a string; write #emitc.opaque<%v>", a)
	case attrs.Typed:
		switch want.(type) {
		case SizeTType, SignedSizeTType, PtrDiffTType:
			if a.Type() == types.Index {
				return nil
			}
		}
		return expectType("a value", want, a.Type())
	}
	return nil
}

func verifySubscript(op *ir.Operation) error {
	var elem types.Type
	rank, indices := 1, op.OperandRange().From(1).Types()
	switch t := op.Operand(0).Type().(type) {
	case ArrayType:
		rank, elem = t.Params().Shape.Len(), t.Elem()
	case PointerType:
		elem = t.Elem()
	default:
		return nil
	}
	if len(indices) != rank {
		return fmt.Errorf("has %d indices, but %v takes %d", len(indices), op.Operand(0).Type(), rank)
	}
	for _, t := range indices {
		if !isIntegral(t) {
			return fmt.Errorf("expected each index to be %v, found %v", integral, t)
		}
	}
	return expectType("a place for an element", elem, held(op.Result(0).Type()))
}

func verifyVerbatim(op *ir.Operation) error {
	if op.NumOperands() == 0 { // the text is then taken as it is
		return nil
	}
	text := strings.ReplaceAll(firstText(op), "{{", " ")
	switch n := strings.Count(text, "{}"); {
	case n != strings.Count(text, "{"):
		return errors.New("has a lone '{'; write '{}' for an operand, or '{{' for a brace")
	case n != op.NumOperands():
		return fmt.Errorf("expected a '{}' for each of its %d operands, found %d", op.NumOperands(), n)
	}
	return nil
}

func verifyExpression(op *ir.Operation) error {
	body := op.Region(0).Entry()
	if args, want := body.ArgumentRange().Types(), op.OperandRange().Types(); !slices.Equal(args, want) {
		return fmt.Errorf("expected the body to take the operands' types %v, found %v", want, args)
	}
	last := body.Last()
	if last == nil || last.NumOperands() != 1 || last.Operand(0).IsArgument() {
		return errors.New("expected the body to yield the result of one of its ops")
	}
	if err := expectType("a yielded value", op.Result(0).Type(), last.Operand(0).Type()); err != nil {
		return err
	}
	for inner := body.First(); inner != last; inner = inner.Next() {
		switch {
		case !inner.Has(cExpression) || inner.NumResults() != 1:
			return fmt.Errorf("holds '%s', which is not a C expression with one result", inner.Name())
		case !inner.HasUses():
			return fmt.Errorf("holds '%s', whose result is not used", inner.Name())
		}
	}
	// An op is written out once for each path to it, and two are enough to tell.
	paths := map[*ir.Operation]int{}
	for work := []*ir.Value{last.Operand(0)}; len(work) > 0; {
		inner := work[len(work)-1].DefiningOp()
		if work = work[:len(work)-1]; inner == nil || inner.Block() != body || paths[inner] == 2 {
			continue
		}
		if paths[inner]++; paths[inner] == 2 && hasSideEffects(inner) {
			return fmt.Errorf("would repeat the side effects of '%s', whose result is used twice", inner.Name())
		}
		work = append(work, inner.OperandRange().Slice()...)
	}
	return nil
}

// hasSideEffects reports whether it matters how often a C expression is evaluated.
// An operator on a type of the user's may be overloaded to do anything.
func hasSideEffects(op *ir.Operation) bool {
	operands := op.OperandRange()
	switch op.Name() {
	case "emitc.load", "emitc.call_opaque":
		return true
	case "emitc.address_of", "emitc.call", "emitc.cast", "emitc.conditional":
		return false
	case "emitc.apply":
		return firstText(op) == "*"
	case "emitc.constant":
		operands = op.ResultRange()
	}
	return slices.ContainsFunc(operands.Types(), func(t types.Type) bool {
		return types.Is[OpaqueType](t) || !isScalar(t) && !isPointer(t)
	})
}

func verifyFor(op *ir.Operation) error {
	args := op.Region(0).Entry().ArgumentRange()
	if args.Len() != 1 {
		return fmt.Errorf("expected the body to take the counter alone, found %d arguments", args.Len())
	}
	return expectType("a counter", op.Operand(0).Type(), args.At(0).Type())
}

func verifySwitch(op *ir.Operation) error {
	cases, _ := dialect.DenseI64Array.Decode(op.Attr("cases"))
	if len(cases) != op.NumRegions()-1 {
		return fmt.Errorf("expected a region for each of its %d cases, found %d", len(cases), op.NumRegions()-1)
	}
	seen := make(map[int64]bool, len(cases))
	for _, n := range cases {
		if seen[n] {
			return fmt.Errorf("lists the case %d twice", n)
		}
		seen[n] = true
	}
	return nil
}

func verifyDo(op *ir.Operation) error {
	condition := op.Region(1).Entry()
	first, last := condition.First(), condition.Last()
	if condition.NumOps() != 2 || first.Name() != "emitc.expression" || last.Name() != "emitc.yield" ||
		last.NumOperands() != 1 || last.Operand(0).DefiningOp() != first {
		return errors.New("expected the condition to be one 'emitc.expression' and a yield of its result")
	}
	if end := op.Region(0).Entry().Last(); end != nil && end.Has(ir.Terminator) {
		return fmt.Errorf("expected a body without a terminator, found '%s'", end.Name())
	}
	return expectType("a condition", types.I1, last.Operand(0).Type())
}

func verifyYield(op *ir.Operation) error {
	if parent := op.ParentOp(); parent.Name() != "emitc.do" && op.NumOperands() != parent.NumResults() {
		return fmt.Errorf("has %d operands, but '%s' has %d results",
			op.NumOperands(), parent.Name(), parent.NumResults())
	}
	return nil
}
