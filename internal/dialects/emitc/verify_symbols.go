package emitc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var symbolHooks = dialect.Hooks{
	dialect.Verify(verifyFunc).For("emitc.func"),
	dialect.Verify(verifyReturn).For("emitc.return"),
	dialect.Verify(verifyVariableType).For("emitc.global", "emitc.field"),
	dialect.Verify(verifyVariable).For("emitc.global", "emitc.field"),
	dialect.VerifySymbolUses(verifyCall).For("emitc.call"),
	dialect.VerifySymbolUses(verifyPrototype).For("emitc.declare_func"),
	dialect.VerifySymbolUses(verifyGetGlobal).For("emitc.get_global"),
	dialect.VerifySymbolUses(verifyGetField).For("emitc.get_field"),
}

func signature(f *ir.Operation) (inputs, results []types.Type) {
	if t, ok := typeAttr(f, "function_type").(types.FunctionType); ok {
		return slices.Collect(t.Inputs()), slices.Collect(t.Results())
	}
	return nil, nil
}

func verifyFunc(op *ir.Operation) error {
	switch inputs, results := signature(op); {
	case slices.ContainsFunc(inputs, types.Is[LValueType]):
		return errors.New("cannot take an lvalue; pass a pointer")
	case len(results) > 1:
		return fmt.Errorf("expected at most one result, found %d", len(results))
	case slices.ContainsFunc(results, types.Is[ArrayType]):
		return errArrayResult
	}
	return nil
}

func match(what string, values ir.Range, want []types.Type, f *ir.Operation) error {
	if found := values.Types(); !slices.Equal(found, want) {
		return fmt.Errorf("has the %s %v, but the type of @%s asks for %v", what, found, firstText(f), want)
	}
	return nil
}

func verifyReturn(op *ir.Operation) error {
	_, results := signature(op.ParentOp())
	return match("operands", op.OperandRange(), results, op.ParentOp())
}

func verifyVariableType(op *ir.Operation) error {
	if t := typeAttr(op, "type"); !isSupported(t) {
		return fmt.Errorf("expected %v, found %v", cType, t)
	}
	return nil
}

func verifyVariable(op *ir.Operation) error {
	if op.Attr("static_specifier") != nil && op.Attr("extern_specifier") != nil {
		return errors.New("cannot be both static and extern")
	}
	t := typeAttr(op, "type")
	switch a := op.Attr("initial_value").(type) {
	case nil, OpaqueAttr:
		return nil
	case attrs.Elements:
		if !types.Is[ArrayType](t) {
			return fmt.Errorf("has elements as its initial value, but its type %v is no array", t)
		}
		return expectType("an initial value", initializerType(t), a.Type())
	case attrs.IntegerAttr, attrs.FloatAttr:
		return expectType("an initial value", t, a.(attrs.Typed).Type())
	default:
		return fmt.Errorf("expected a number, elements or an #emitc.opaque, found %v", a)
	}
}

// lookup finds the op of that kind which op's first attribute names.
func lookup(op *ir.Operation, kind string, symbols *ir.Symbols) (*ir.Operation, error) {
	found := symbols.Lookup(op, firstText(op))
	if found == nil || found.Name() != kind {
		return nil, fmt.Errorf("refers to %v, which is not an '%s' in this scope", attrs.SymbolRef(firstText(op)), kind)
	}
	return found, nil
}

func verifyPrototype(op *ir.Operation, symbols *ir.Symbols) error {
	_, err := lookup(op, "emitc.func", symbols)
	return err
}

func verifyCall(op *ir.Operation, symbols *ir.Symbols) error {
	f, err := lookup(op, "emitc.func", symbols)
	if err != nil {
		return err
	}
	inputs, results := signature(f)
	if err := match("operands", op.OperandRange(), inputs, f); err != nil {
		return err
	}
	return match("results", op.ResultRange(), results, f)
}

func verifyGetGlobal(op *ir.Operation, symbols *ir.Symbols) error {
	global, err := lookup(op, "emitc.global", symbols)
	if err != nil {
		return err
	}
	found := op.Result(0).Type()
	if l, ok := found.(LValueType); ok {
		found = l.Elem()
	}
	return expectType("a place for a value", typeAttr(global, "type"), found)
}

func verifyGetField(op *ir.Operation, symbols *ir.Symbols) error {
	field, err := lookup(op, "emitc.field", symbols)
	if err != nil {
		return err
	}
	return expectType("a result", typeAttr(field, "type"), op.Result(0).Type())
}
