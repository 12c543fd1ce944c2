package stablehlo

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// signatureOf returns what a region takes and returns. Result types may be
// inferred before the region is built.
func signatureOf(r *ir.Region) (args, returned ir.Range, built bool) {
	block := r.Entry()
	if block == nil {
		return args, returned, false
	}
	if last := block.Last(); last != nil {
		returned = last.OperandRange()
	}
	return block.ArgumentRange(), returned, true
}

func checkArity(region string, args ir.Range, takes int, returned ir.Range, returns int) error {
	if args.Len() != takes {
		return fmt.Errorf("expected the number of arguments of %s to be %d, found %d", region, takes, args.Len())
	}
	if returned.Len() != returns {
		return fmt.Errorf("expected the number of results of %s to be %d, found %d", region, returns, returned.Len())
	}
	return nil
}

// scalarsLike returns the tensor type of rank 0 with the elements of each value.
func scalarsLike(values ir.Range) (scalars []types.Type, err error) {
	scalars = make([]types.Type, values.Len())
	for i, v := range values.All() {
		if scalars[i], err = types.NewTensor(nil, elemOf(v)); err != nil {
			return nil, err
		}
	}
	return scalars, nil
}

func checkArguments(region string, args ir.Range, want []types.Type) error {
	for i, v := range args.All() {
		if !compatible(v.Type(), want[i]) {
			return fmt.Errorf("expected argument #%d of %s to have type %v, found %v", i, region, want[i], v.Type())
		}
	}
	return nil
}

// comparatorArguments returns two scalars for each input.
func comparatorArguments(inputs ir.Range) (args []types.Type) {
	scalars, _ := scalarsLike(inputs)
	for _, t := range scalars {
		args = append(args, t, t)
	}
	return args
}

func checkComparator(name string, r *ir.Region, inputs ir.Range) error {
	args, returned, built := signatureOf(r)
	if !built {
		return nil
	}
	want := comparatorArguments(inputs)
	if err := checkArity(name, args, len(want), returned, 1); err != nil {
		return err
	}
	if got := returned.At(0).Type(); !compatible(got, types.Tensor(nil, types.I1)) {
		return fmt.Errorf("expected %s to return a tensor<i1>, found %v", name, got)
	}
	return checkArguments(name, args, want)
}

func inferSort(op SortAdaptor) ([]types.Type, error) {
	inputs := op.InputsRange()
	s, err := sharedShape("input", inputs)
	if err != nil {
		return nil, err
	}
	if err := checkAxis("'dimension'", fromEnd(op.Dimension(), len(s)), "each input", len(s)); err != nil {
		return nil, err
	}
	return inputs.Types(), checkComparator("'comparator'", op.Comparator(), inputs)
}

// inferMap takes the elements of the first input until the computation is built.
func inferMap(op MapAdaptor) ([]types.Type, error) {
	inputs := op.InputsRange()
	s, err := sharedShape("input", inputs)
	if err != nil {
		return nil, err
	}
	all := make([]int64, len(s))
	for i := range all {
		all[i] = int64(i)
	}
	if got := op.Dimensions(); !slices.Equal(got, all) {
		return nil, fmt.Errorf("expected 'dimensions' to be %v, all those of the inputs, found %v", all, got)
	}
	args, returned, built := signatureOf(op.Computation())
	if !built {
		return s.result(elemOf(inputs.At(0)))
	}
	want, err := scalarsLike(inputs)
	if err != nil {
		return nil, err
	}
	if err := checkArity("'computation'", args, len(want), returned, 1); err != nil {
		return nil, err
	}
	if err := checkTypeList("'computation' argument", args.Types(), "input", want, sameValues); err != nil {
		return nil, err
	}
	t, ok := returned.At(0).Type().(types.TensorType)
	if !ok || t.Rank() != 0 {
		return nil, fmt.Errorf("expected 'computation' to return a tensor of rank 0, found %v", returned.At(0).Type())
	}
	return s.result(t.Elem())
}
