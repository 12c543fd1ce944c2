package stablehlo

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var callHooks = dialect.Hooks{
	dialect.Verify(verifyCustomCall),
	dialect.Verify(verifyComposite),
	dialect.VerifySymbolUses(verifyDecomposition),
}

func verifyCustomCall(op CustomCallOp) error {
	return cmp.Or(checkBackendConfig(op), checkCallLayouts(op), checkAliases(op), checkBuffers(op))
}

func checkBackendConfig(op CustomCallOp) error {
	config, ok := op.BackendConfig()
	if _, isDictionary := config.(attrs.DictionaryAttr); ok && isDictionary != (op.APIVersion() == APITypedFFI) {
		return fmt.Errorf("expected 'backend_config' to be a dictionary for 'api_version' %d and a string for any other, found %v", APITypedFFI, config)
	}
	return nil
}

// callOutput returns the type of an op's one result, or else the tuple of all.
func callOutput(op CustomCallOp) types.Type {
	if op.NumResults() == 1 {
		return op.Result(0).Type()
	}
	return types.Tuple(op.ResultRange().Types()...)
}

func checkCallLayouts(op CustomCallOp) error {
	operands, hasOperands := op.OperandLayouts()
	results, hasResults := op.ResultLayouts()
	if hasOperands != hasResults {
		return errors.New("expected both or neither of 'operand_layouts' and 'result_layouts'")
	}
	if !hasOperands {
		return nil
	}
	outputs := op.ResultRange().Types()
	if tuple, ok := callOutput(op).(types.TupleType); ok {
		outputs = slices.Collect(tuple.Values())
	}
	return cmp.Or(checkLayouts("operand", op.OperandRange().Types(), operands), checkLayouts("result", outputs, results))
}

// checkLayouts checks that each layout orders the dimensions of its type.
func checkLayouts(what string, list []types.Type, layouts []attrs.DenseElementsAttr) error {
	if len(layouts) != len(list) {
		return fmt.Errorf("expected one layout for each %s, which makes %d, found %d", what, len(list), len(layouts))
	}
	for i, t := range list {
		name, rank := fmt.Sprintf("%s #%d", what, i), len(shapeOf(t))
		if types.Is[types.TupleType](t) {
			return fmt.Errorf("expected %s not to be a tuple, as it has a layout", name)
		}
		if types.Is[types.UnrankedTensorType](t) {
			continue
		}
		if err := checkPerDim("the layout", int(layouts[i].Len()), name, rank); err != nil {
			return err
		}
		order := make([]int64, rank)
		for k := range order {
			order[k] = integerAt(layouts[i], k)
		}
		if err := checkAxes("the layout", name, rank, order); err != nil {
			return err
		}
	}
	return nil
}

func checkAliases(op CustomCallOp) error {
	outputs := callOutput(op)
	for _, alias := range op.OutputOperandAliases() {
		i := alias.OperandIndex
		if i < 0 || i >= int64(op.NumOperands()) {
			return fmt.Errorf("expected 'operand_index' to name one of the %d operands, found %d", op.NumOperands(), i)
		}
		operand, errOperand := tuplePart("'operand_tuple_indices'", op.Operand(int(i)).Type(), alias.OperandTupleIndices...)
		output, errOutput := tuplePart("'output_tuple_indices'", outputs, alias.OutputTupleIndices...)
		if err := cmp.Or(errOperand, errOutput); err != nil {
			return err
		}
		if operand != output {
			return fmt.Errorf("expected output %v to have type %v, like its alias in operand #%d, found %v", alias.OutputTupleIndices, operand, i, output)
		}
	}
	return nil
}

// checkBuffers checks that a buffer comes only from a target that makes one, or from an operand.
func checkBuffers(op CustomCallOp) error {
	target, aliases := op.CallTargetName(), op.OutputOperandAliases()
	in, out := op.OperandRange().Types(), op.ResultRange().Types()
	switch target {
	case "CreateBuffer":
		if len(in) != 0 || len(out) != 1 || !types.IsMemRef(out[0]) {
			return fmt.Errorf("expected @%s to take nothing and give one buffer", target)
		}
	case "Pin":
		if !isPinned(in, out) {
			return fmt.Errorf("expected @%s to take one tensor and give a buffer of that shape and element type", target)
		}
	case "Unpin":
		if !isPinned(out, in) {
			return fmt.Errorf("expected @%s to take one buffer and give a tensor of that shape and element type", target)
		}
	default:
		aliased := make(map[string]bool, len(aliases))
		for _, alias := range aliases {
			aliased[fmt.Sprint(alias.OutputTupleIndices)] = true
		}
		return checkBuffersAliased(callOutput(op), nil, aliased)
	}
	return nil
}

func isPinned(tensor, buffer []types.Type) bool {
	return len(tensor) == 1 && len(buffer) == 1 && types.IsTensor(tensor[0]) && types.IsMemRef(buffer[0]) &&
		compatibleElems(tensor[0], buffer[0]) && types.CompatibleShapes(tensor[0], buffer[0])
}

// checkBuffersAliased checks the part of the output at path.
func checkBuffersAliased(t types.Type, path []int64, aliased map[string]bool) error {
	if types.IsMemRef(t) && !aliased[fmt.Sprint(path)] {
		return fmt.Errorf("expected output %v, a buffer, to be named in 'output_operand_aliases'", path)
	}
	tuple, ok := t.(types.TupleType)
	for i := 0; ok && i < tuple.Len(); i++ {
		if err := checkBuffersAliased(tuple.At(i), append(path, int64(i)), aliased); err != nil {
			return err
		}
	}
	return nil
}

var compositeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[[:alpha:]]\w*(\.[\w$]+)+$`) })

func verifyComposite(op CompositeOp) error {
	if name := op.NameAttr(); !compositeName().MatchString(name) {
		return fmt.Errorf("expected 'name' to have a namespace, as in \"nn.gelu\", found %q", name)
	}
	return nil
}

func verifyDecomposition(op CompositeOp, symbols *ir.Symbols) error {
	var callee dialect.Callable
	if target := symbols.Lookup(op.Operation, op.Decomposition()); target != nil {
		callee, _ = ir.Interface[dialect.Callable](target)
	}
	if callee == nil {
		return fmt.Errorf("expected 'decomposition' to name a function, found %v", attrs.SymbolRef(op.Decomposition()))
	}
	signature := callee.Signature()
	return cmp.Or(
		checkTypeList("operand", op.OperandRange().Types(), "decomposition input", slices.Collect(signature.Inputs()), equalTypes),
		checkTypeList("result", op.ResultRange().Types(), "decomposition result", slices.Collect(signature.Results()), equalTypes))
}
