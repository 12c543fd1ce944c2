package tosa

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func infer(op *ir.Adaptor) ([]types.Type, error) {
	name, operands := op.Info().Name(), op.OperandRange()
	if name == "tosa.const" {
		return []types.Type{op.Attr("values").(attrs.Typed).Type()}, nil
	}
	if operands.Len() == 0 {
		return nil, errors.New("expected at least one operand")
	}
	elem := elemOf(operands.At(operands.Len() - 1))
	if name == "tosa.equal" || strings.HasPrefix(name, "tosa.greater") {
		elem = types.I1
	}
	along := -1
	if name == "tosa.concat" || strings.HasPrefix(name, "tosa.reduce_") {
		along = int(op.Attr("axis").(attrs.IntegerAttr).Int64())
		for _, v := range operands.Slice() {
			if t := shaped(v); along < 0 || t.HasRank() && along >= t.Rank() {
				return nil, fmt.Errorf("expected an axis of %v, found %d", t, along)
			}
		}
	}
	dims, hasRank, err := combine(operands, along)
	switch {
	case err != nil:
		return nil, err
	case !hasRank:
		return []types.Type{types.UnrankedTensor(elem)}, nil
	case along >= 0 && name != "tosa.concat":
		dims[along] = 1
	}
	t, err := types.NewTensor(dims, elem)
	return []types.Type{t}, err
}

// combine joins the shapes of tensors along an axis, or broadcasts them if it is negative.
func combine(values ir.Range, along int) (dims []int64, hasRank bool, err error) {
	var first types.Shaped
	open := false
	for k := range values.Len() {
		t := shaped(values.At(k))
		switch {
		case !t.HasRank():
			open = true
			continue
		case first == nil:
			first, dims = t, t.Shape()
			continue
		case t.Rank() != len(dims):
			return nil, false, fmt.Errorf("expected operands of one rank, found %v and %v", first, t)
		}
		for i, have := range dims {
			switch n := t.Dim(i); {
			case i == along:
				dims[i] = types.AddSizes(have, n)
			case along < 0 && n == 1:
			case along < 0 && have == 1, have == types.Dynamic:
				dims[i] = n
			case !agree(have, n):
				return nil, false, fmt.Errorf("expected operands that agree in dimension %d, found %d and %d",
					i, have, n)
			}
		}
	}
	for i, n := range dims {
		if open && (i == along || along < 0 && n == 1) {
			dims[i] = types.Dynamic
		}
	}
	return dims, first != nil, nil
}
