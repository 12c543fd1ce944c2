package llvm

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func isModule(op *ir.Operation) bool { return op.Has(ir.SymbolScope) && op.Has(ir.IsolatedFromAbove) }

func verifyTopLevel(op *ir.Operation) error {
	if parent := op.ParentOp(); parent != nil && !isModule(parent) {
		return errors.New("must be directly in a module")
	}
	return nil
}

func verifyFunc(op FuncOp) error {
	switch linkage := op.Linkage(); {
	case linkage == LinkageCommon:
		return errors.New("cannot have the linkage 'common'")
	case op.Region(0).IsEmpty():
		if linkage != LinkageExternal && linkage != LinkageExternWeak {
			return errors.New("has no body, so its linkage must be 'external' or 'extern_weak'")
		}
	case op.NoInline() && op.AlwaysInline():
		return errors.New("cannot have both 'no_inline' and 'always_inline'")
	case op.OptimizeNone() && !op.NoInline():
		return errors.New("needs 'no_inline' to have 'optimize_none'")
	}
	return nil
}

func verifyComdatUse(op *ir.Operation, symbols *ir.Symbols) error {
	if ref, ok := op.Attr("comdat").(attrs.SymbolRefAttr); ok && op.ParentOp() != nil && !ir.Is[ComdatSelectorOp](symbols.Resolve(op, ref)) {
		return fmt.Errorf("refers to %v, which is no comdat selector", ref)
	}
	return nil
}

func verifyComdat(op ComdatOp) error {
	for inner := range op.Region(0).Ops() {
		if !ir.Is[ComdatSelectorOp](inner) {
			return inner.Errorf("cannot be in a comdat, which holds only selectors")
		}
	}
	return nil
}

func checkGlobalType(t types.Type) error {
	switch t.(type) {
	case VoidType, TokenType, MetadataType, LabelType:
		return fmt.Errorf("cannot have the type %v", t)
	}
	if !isOuterType(t) {
		return fmt.Errorf("expected a type that LLVM has, found %v", t)
	}
	return nil
}

func verifyGlobal(op GlobalOp) error {
	t, value := op.GlobalType(), op.Attr("value")
	if err := checkGlobalType(t); err != nil {
		return err
	}
	text, isText := value.(attrs.StringAttr)
	extension, isExtension := t.(TargetType)
	switch align, hasAlign := op.Alignment(); {
	case isText && !fitsConstant(text, t):
		return fmt.Errorf("expected an array of %d bytes as the type of its string, found %v", len(text.Value()), t)
	case isExtension && !isSPIRV(extension):
		return fmt.Errorf("cannot have the type %v", t)
	case isExtension && value != nil:
		return fmt.Errorf("has the type %v, so only an initializer can give its value", t)
	case op.Linkage() == LinkageCommon && value != nil && !isZero(value):
		return errors.New("must be zero to have the linkage 'common'")
	case op.Linkage() == LinkageAppending && !types.Is[ArrayType](t):
		return errors.New("must be an array to have the linkage 'appending'")
	case hasAlign && bits.OnesCount64(uint64(align)) != 1:
		return fmt.Errorf("expected a power of two as the alignment, found %d", align)
	}
	return nil
}

func verifyInitializer(op GlobalOp) error {
	body := op.Region(0).Entry()
	switch {
	case body == nil:
		return nil
	case !slices.Equal(body.Last().OperandRange().Types(), []types.Type{op.GlobalType()}):
		return fmt.Errorf("needs its initializer to return a value of type %v", op.GlobalType())
	case op.Attr("value") != nil:
		return errors.New("cannot have both a value and an initializer")
	}
	return verifyEffectFree(body)
}

func verifyEffectFree(initializer *ir.Block) error {
	for inner := range initializer.Ops() {
		if !dialect.IsEffectFree(inner) {
			return inner.Errorf("has effects, so it cannot be in an initializer")
		}
	}
	return nil
}

func verifyAlias(op AliasOp) error {
	if given := op.Region(0).Entry().Last().OperandRange(); given.Len() != 1 || !types.Is[PointerType](given.First().Type()) {
		return errors.New("needs its initializer to return a pointer")
	}
	if l := op.Linkage(); l == LinkageAppending || l == LinkageExternWeak || l == LinkageCommon {
		return fmt.Errorf("cannot have the linkage '%v'", l)
	}
	if err := checkGlobalType(op.AliasType()); err != nil {
		return err
	}
	return verifyEffectFree(op.Region(0).Entry())
}

// aliasResult returns what a verified alias stands for.
func aliasResult(op AliasOp) *ir.Value { return op.Region(0).Entry().Last().Operand(0) }

func verifyIFunc(op IFuncOp, symbols *ir.Symbols) error {
	switch l := op.Linkage(); l {
	case LinkageAppending, LinkageExternWeak, LinkageCommon, LinkageAvailableExternally:
		return fmt.Errorf("cannot have the linkage '%v'", l)
	default:
	}
	to := symbols.Lookup(op.Operation, op.Resolver())
	for seen := map[*ir.Operation]bool{}; ir.Is[AliasOp](to) && !seen[to]; {
		address, ok := ir.As[AddressOfOp](aliasResult(AliasOp{to}).DefiningOp())
		if !ok {
			return nil // a computed address may be anything
		}
		seen[to], to = true, symbols.Lookup(op.Operation, address.GlobalName())
	}
	switch f, ok := ir.As[FuncOp](to); {
	case !ok || f.Region(0).IsEmpty() || f.Linkage() == LinkageAvailableExternally:
		return fmt.Errorf("has the resolver %v, which is no 'llvm.func' that is defined here", op.Attr("resolver"))
	case !types.Is[PointerType](f.FunctionType().Result()):
		return fmt.Errorf("expected its resolver to return a pointer, found %v", f.FunctionType().Result())
	}
	if want := Pointer(uint32(op.AddressSpace())); op.ResolverType() != want {
		return fmt.Errorf("expected %v as the type of its resolver, found %v", want, op.ResolverType())
	}
	return nil
}

func verifyLocalEquivalent(op DSOLocalEquivalentOp, symbols *ir.Symbols) error {
	to := symbols.Lookup(op.Operation, op.FunctionName())
	if alias, ok := ir.As[AliasOp](to); ok {
		for address := range ir.All[AddressOfOp](alias.Operation) {
			if ir.Is[GlobalOp](symbols.Lookup(op.Operation, address.GlobalName())) {
				return fmt.Errorf("refers to %v, which is an alias of a variable", op.Attr("function_name"))
			}
		}
	} else if f, ok := ir.As[FuncOp](to); !ok {
		return fmt.Errorf("refers to %v, which is no function or alias of this dialect", op.Attr("function_name"))
	} else if f.Linkage() == LinkageExternWeak {
		return errors.New("cannot refer to a function with the linkage 'extern_weak'")
	}
	return nil
}

func verifyModuleFlags(op ModuleFlagsOp) error {
	for _, a := range op.Flags() {
		if !holds[ModuleFlagAttr](a) {
			return fmt.Errorf("expected an #llvm.mlir.module_flag, found %v", a)
		}
	}
	return nil
}

func verifyStructors(op *ir.Operation, symbols *ir.Symbols) error {
	functions := op.Property(0).(attrs.ArrayAttr)
	if n := functions.Len(); op.Property(1).(attrs.ArrayAttr).Len() != n || op.Property(2).(attrs.ArrayAttr).Len() != n {
		return errors.New("needs a priority and data for each function")
	}
	for a := range op.Property(2).(attrs.ArrayAttr).Values() {
		if ref, ok := a.(attrs.SymbolRefAttr); (!ok || ref.NumNested() > 0) && !holds[ZeroAttr](a) {
			return fmt.Errorf("expected a flat symbol or #llvm.zero as data, found %v", a)
		}
	}
	for a := range functions.Values() {
		if f, ok := ir.As[FuncOp](symbols.Resolve(op, a.(attrs.SymbolRefAttr))); !ok || f.Region(0).IsEmpty() {
			return fmt.Errorf("refers to %v, which is no 'llvm.func' with a body", a)
		}
	}
	return nil
}

func verifyAddressOf(op AddressOfOp, symbols *ir.Symbols) error {
	to := symbols.Lookup(op.Operation, op.GlobalName())
	if g, ok := ir.As[GlobalOp](to); ok {
		if want := Pointer(uint32(g.AddrSpace())); op.Result(0).Type() != want {
			return fmt.Errorf("expected %v, for the global's address space, found %v", want, op.Result(0).Type())
		}
	} else if alias, ok := ir.As[AliasOp](to); ok {
		if want := aliasResult(alias).Type(); op.Result(0).Type() != want {
			return fmt.Errorf("expected %v, for the alias's address space, found %v", want, op.Result(0).Type())
		}
	} else if !ir.Is[FuncOp](to) && !ir.Is[IFuncOp](to) {
		return fmt.Errorf("refers to %v, which is no global, function or alias of this dialect", op.Attr("global_name"))
	}
	return nil
}

func verifyCallee(op *ir.Operation) error {
	name, through := callTarget(op)
	if name == (attrs.SymbolRefAttr{}) && (through == nil || !types.Is[PointerType](through.Type())) {
		return errors.New("needs a callee, or a pointer as its first operand")
	}
	if t, ok := signatureType.Decode(op.Attr("var_callee_type")); ok {
		if !t.IsVariadic() {
			return fmt.Errorf("expected a variadic type in 'vararg', found %v", t)
		}
		return matchCall(op, t)
	}
	return nil
}

func matchCall(op *ir.Operation, t FunctionType) error {
	args := callArguments(op)
	if args.Len() < t.NumInputs() || args.Len() > t.NumInputs() && !t.IsVariadic() {
		return fmt.Errorf("has %d arguments, which does not suit %v", args.Len(), t)
	}
	for i := range t.NumInputs() {
		if found := args.At(i).Type(); found != t.Input(i) {
			return fmt.Errorf("expected argument #%d to be %v, found %v", i, t.Input(i), found)
		}
	}
	if found := op.ResultRange().Types(); !slices.Equal(found, resultsOf(t)) {
		return fmt.Errorf("has the results %v, but its callee returns %v", found, t.Result())
	}
	return nil
}

func verifyCall(op CallOp, symbols *ir.Symbols) error {
	name, ok := op.Callee()
	if !ok {
		return nil
	}
	var t FunctionType
	to := symbols.Lookup(op.Operation, name)
	if f, ok := ir.As[FuncOp](to); ok {
		if t = f.FunctionType(); lacksDebugLocation(op, f) {
			return errors.New("needs a location, as it and its callee have debug info")
		}
	} else if f, ok := ir.As[IFuncOp](to); ok {
		t, _ = f.IFuncType().(FunctionType)
	}
	switch {
	case t == FunctionType{}:
		return fmt.Errorf("refers to %v, which is no function of this dialect", op.Attr("callee"))
	case t.IsVariadic() && op.Attr("var_callee_type") == nil:
		return errors.New("calls a variadic function, so it needs 'vararg' with the function's type")
	}
	return matchCall(op.Operation, t)
}
