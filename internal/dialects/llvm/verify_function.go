package llvm

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"weak"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func verifyArgumentAttr(function *ir.Operation, i int, a attrs.Named) error {
	callable, _ := ir.Interface[dialect.Callable](function)
	if err := checkParameter(callable.Signature().Input(i), a); err != nil {
		return fmt.Errorf("has '%s' on argument #%d, but %w", a.Name, i, err)
	}
	return nil
}

func verifyResultAttr(function *ir.Operation, i int, a attrs.Named) error {
	switch a.Name {
	case "llvm.alignstack", "llvm.allocalign", "llvm.allocptr", "llvm.byref", "llvm.byval", "llvm.inalloca",
		"llvm.nest", "llvm.nocapture", "llvm.nofree", "llvm.preallocated", "llvm.readnone", "llvm.readonly",
		"llvm.returned", "llvm.sret", "llvm.writeonly":
		return fmt.Errorf("has '%s' on its result, but that is for arguments alone", a.Name)
	}
	callable, _ := ir.Interface[dialect.Callable](function)
	if err := checkParameter(callable.Signature().Result(i), a); err != nil {
		return fmt.Errorf("has '%s' on its result, but %w", a.Name, err)
	}
	return nil
}

// checkParameter checks an attribute of an argument or a result of type t.
func checkParameter(t types.Type, a attrs.Named) error {
	value, isValue := "no value", a.Value == attrs.Unit
	carrier, isCarrier := "a pointer", types.Is[PointerType](t)
	switch a.Name {
	case "llvm.nest", "llvm.noalias", "llvm.nocapture", "llvm.nofree", "llvm.nonnull",
		"llvm.readnone", "llvm.readonly", "llvm.writeonly":
	case "llvm.byref", "llvm.byval", "llvm.elementtype", "llvm.inalloca", "llvm.preallocated", "llvm.sret":
		value, isValue = "a type", holds[attrs.TypeAttr](a.Value)
	case "llvm.align", "llvm.dereferenceable", "llvm.dereferenceable_or_null":
		value, isValue = "an integer", holds[attrs.IntegerAttr](a.Value)
	case "llvm.alignstack":
		value, isValue, isCarrier = "an integer", holds[attrs.IntegerAttr](a.Value), true
	case "llvm.signext", "llvm.zeroext":
		carrier, isCarrier = "an integer", isInteger(t)
	case "llvm.inreg", "llvm.noundef", "llvm.returned":
		isCarrier = true
	default:
		return nil
	}
	switch {
	case !isValue:
		return fmt.Errorf("that takes %s, found %v", value, a.Value)
	case !isCarrier && IsCompatible(t): // any other type is yet to be lowered
		return fmt.Errorf("that belongs on %s, found %v", carrier, t)
	}
	return nil
}

func verifyLandingPad(op LandingPadOp) error {
	if f, ok := ir.Enclosing[FuncOp](op.Operation); ok && f.Attr("personality") == nil {
		return errors.New("must be in a function with a personality")
	}
	if !op.Cleanup() && op.NumOperands() == 0 {
		return errors.New("needs a clause, or 'cleanup'")
	}
	for i, clause := range op.OperandRange().All() {
		from := clause.DefiningOp()
		if types.Is[ArrayType](clause.Type()) || ir.Is[ZeroOp](from) {
			continue
		}
		if ir.Is[BitcastOp](from) && from.NumOperands() == 1 {
			from = from.Operand(0).DefiningOp()
		}
		if !ir.Is[AddressOfOp](from) {
			return fmt.Errorf("expected clause #%d to catch a null pointer or the address of a symbol", i)
		}
	}
	return nil
}

// verifyBody checks what the ops of one function must agree on.
func verifyBody(f FuncOp) error {
	var first types.Type
	var tags map[BlockTagAttr]bool
	for op := range ir.Preorder(f.Operation) {
		var exception types.Type
		switch op.Name() {
		case "llvm.landingpad":
			exception = op.Result(0).Type()
		case "llvm.resume":
			exception = op.Operand(0).Type()
		case "llvm.blocktag":
			tag := BlockTagOp{op}.Tag()
			if tags[tag] {
				return op.Errorf("repeats the tag %d within its function", tag.Params().ID)
			} else if tags == nil {
				tags = map[BlockTagAttr]bool{}
			}
			tags[tag] = true
		}
		if first == nil {
			first = exception
		} else if exception != nil && exception != first {
			return fmt.Errorf("needs one type for all its landing pads and resumes, found %v and %v", first, exception)
		}
	}
	return nil
}

type tagsByFunction map[FuncOp]map[BlockTagAttr]bool

// knownTags has a tagsByFunction for as long as the verifier has each ir.Symbols,
// so that a table of many block addresses takes one walk of their function.
var knownTags sync.Map

func tagsOf(f FuncOp, symbols *ir.Symbols) map[BlockTagAttr]bool {
	key := weak.Make(symbols)
	entry, found := knownTags.LoadOrStore(key, tagsByFunction{})
	if !found {
		runtime.AddCleanup(symbols, knownTags.Delete, any(key))
	}
	known := entry.(tagsByFunction)
	if known[f] == nil {
		known[f] = map[BlockTagAttr]bool{}
		for op := range ir.All[BlockTagOp](f.Operation) {
			known[f][op.Tag()] = true
		}
	}
	return known[f]
}

func verifyBlockAddress(op BlockAddressOp, symbols *ir.Symbols) error {
	to := op.BlockAddr().Params()
	f, ok := ir.As[FuncOp](symbols.Resolve(op.Operation, to.Function))
	if !ok {
		return fmt.Errorf("refers to %v, which is no function of this dialect", to.Function)
	}
	if !tagsOf(f, symbols)[to.Tag] {
		return fmt.Errorf("refers to the tag %d, which %v lacks", to.Tag.Params().ID, to.Function)
	}
	return nil
}

func verifyCallIntrinsic(op CallIntrinsicOp) error {
	if !strings.HasPrefix(op.Intrin(), "llvm.") {
		return fmt.Errorf(`expected a name that starts with "llvm.", found %q`, op.Intrin())
	}
	return nil
}

func verifyInlineAsm(op InlineAsmOp) error {
	if op.TailCallKind() == TailCallMust {
		return errors.New("cannot be a 'musttail' call")
	}
	return nil
}

// lacksDebugLocation reports whether LLVM, to inline the call, would need a place for it that it has not.
func lacksDebugLocation(call CallOp, callee FuncOp) bool {
	if !call.Loc().IsUnknown() || callee.Region(0).IsEmpty() {
		return false
	}
	caller, ok := ir.Enclosing[FuncOp](call.Operation)
	return ok && hasSubprogram(caller.Loc()) && hasSubprogram(callee.Loc())
}

func hasSubprogram(loc attrs.Location) bool {
	if metadata, _, _ := loc.Fused(); holds[DISubprogramAttr](metadata) {
		return true
	}
	for n := range loc.Nested() {
		if part, ok := n.(attrs.Location); ok && hasSubprogram(part) {
			return true
		}
	}
	return false
}
