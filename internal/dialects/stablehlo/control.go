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

var controlHooks = dialect.Hooks{
	dialect.Infer(inferBranches).For(qualify("if", "case")...),
	dialect.Infer(inferOperandTypes).For(qualify("while", "optimization_barrier")...),
	dialect.VerifyRegions(verifyWhile),
	dialect.Infer(inferTuple),
	dialect.Infer(inferGetTupleElement),
	dialect.Infer(inferAsyncStart),
	dialect.Infer(inferAsyncDone),
	dialect.CompatibleResults(compatible).For(qualify("if", "case", "while", "get_tuple_element", "async_done")...),
}

// returnedTypes returns the types of what a region of one block gives back.
func returnedTypes(what string, r *ir.Region) ([]types.Type, error) {
	if !r.IsEmpty() {
		if ret, ok := ir.As[ReturnOp](r.Entry().Last()); ok {
			return ret.OperandRange().Types(), nil
		}
	}
	return nil, fmt.Errorf("expected %s to end with 'stablehlo.return'", what)
}

func inferOperandTypes(op *ir.Adaptor) ([]types.Type, error) { return op.OperandRange().Types(), nil }

// inferBranches gives each result a type that holds whichever branch runs.
func inferBranches(op *ir.Adaptor) ([]types.Type, error) {
	if err := checkRank("the operand that picks a branch", op.Operand(0), 0); err != nil {
		return nil, err
	}
	if op.NumRegions() == 0 {
		return nil, errors.New("expected at least one branch")
	}
	var first, joined []types.Type
	for i := range op.NumRegions() {
		name := fmt.Sprintf("branch #%d", i)
		got, err := returnedTypes(name, op.Region(i))
		if err != nil {
			return nil, err
		}
		if n := op.Region(i).Entry().NumArguments(); n > 0 {
			return nil, fmt.Errorf("expected no arguments in %s, found %d", name, n)
		}
		if i == 0 {
			first, joined = got, slices.Clone(got)
		}
		if err := checkTypeList(name+"'s result", got, "branch #0's result", first, compatible); err != nil {
			return nil, err
		}
		for k := range joined {
			if joined[k], err = leastSpecific(joined[k], got[k]); err != nil {
				return nil, err
			}
		}
	}
	return joined, nil
}

// leastSpecific returns the type that has only what a and b, which are
// [compatible], both know of a shape. Its element type is a's.
func leastSpecific(a, b types.Type) (types.Type, error) {
	if a == b || !types.Is[types.TensorType](a) || !types.Is[types.TensorType](b) {
		return a, nil
	}
	s := shapeOf(a)
	for i, d := range shapeOf(b) {
		s[i] = s[i].join(d)
	}
	return s.tensor(types.ElemOrSelf(a))
}

func verifyWhile(op WhileOp) error {
	verdict, errCond := returnedTypes("'cond'", op.Cond())
	next, errBody := returnedTypes("'body'", op.Body())
	if err := cmp.Or(errCond, errBody); err != nil {
		return err
	}
	if want := types.Tensor(nil, types.I1); len(verdict) != 1 || verdict[0] != want {
		return fmt.Errorf("expected 'cond' to return one %v, found %v", want, verdict)
	}
	carried := op.OperandRange().Types()
	return cmp.Or(
		checkTypeList("'cond' argument", op.Cond().Entry().ArgumentRange().Types(), "operand", carried, compatible),
		checkTypeList("'body' argument", op.Body().Entry().ArgumentRange().Types(), "operand", carried, compatible),
		checkTypeList("'body' result", next, "operand", carried, compatible))
}

func inferTuple(op TupleAdaptor) ([]types.Type, error) {
	return single(types.NewTuple(op.OperandRange().Types()...))
}

func inferGetTupleElement(op GetTupleElementAdaptor) ([]types.Type, error) {
	return single(tuplePart("'index'", op.Operand(0).Type(), int64(op.Index())))
}

// tuplePart returns the type at a path through nested tuples.
func tuplePart(what string, t types.Type, path ...int64) (types.Type, error) {
	for _, i := range path {
		tuple, ok := t.(types.TupleType)
		if !ok || i < 0 || i >= int64(tuple.Len()) {
			return nil, fmt.Errorf("expected %s to name an element of %v, found %d", what, t, i)
		}
		t = tuple.At(int(i))
	}
	return t, nil
}

// asynchronous lists the ops that async_start can run.
var asynchronous = qualify(
	"all_gather", "all_reduce", "all_to_all", "collective_broadcast", "collective_permute", "reduce_scatter",
	"slice", "dynamic_slice", "dynamic_update_slice",
)

func inferAsyncStart(op AsyncStartAdaptor) ([]types.Type, error) {
	results, err := returnedTypes("'body'", op.Body())
	if err != nil {
		return nil, err
	}
	body := op.Body().Entry()
	if body.NumOps() != 2 || !slices.Contains(asynchronous, body.First().Name()) {
		return nil, errors.New("expected 'body' to hold just one collective or slicing op, and a return")
	}
	if err := checkTypeList("'body' argument", body.ArgumentRange().Types(), "operand", op.OperandRange().Types(), equalTypes); err != nil {
		return nil, err
	}
	return single(futureDef.New(FutureParams{Types: types.ListOf(results...)}))
}

func inferAsyncDone(op AsyncDoneAdaptor) ([]types.Type, error) {
	return op.Operand(0).Type().(FutureType).Types(), nil
}
