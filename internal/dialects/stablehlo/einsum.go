package stablehlo

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func inferEinsum(op EinsumAdaptor) ([]types.Type, error) {
	return einsumResult(op.EinsumConfig(), op.OperandRange())
}

func inferUnaryEinsum(op UnaryEinsumAdaptor) ([]types.Type, error) {
	return einsumResult(op.EinsumConfig(), op.OperandRange())
}

// A subscript is a letter of Einstein's notation. The dimensions under an
// ellipsis have negative ones, with -1 for the last.
type subscript = rune

// subscriptsOf reads a term such as "...ij", whose ellipsis covers so many dimensions.
func subscriptsOf(term string, covered int) (list []subscript) {
	before, after, found := strings.Cut(term, "...")
	for _, r := range before {
		list = append(list, r)
	}
	for i := -covered; found && i < 0; i++ {
		list = append(list, subscript(i))
	}
	for _, r := range after {
		list = append(list, r)
	}
	return list
}

// EinsumSubscripts returns the subscripts of each term of an einsum, and those of its result.
// The dimensions under an ellipsis get negative ones, with -1 for the last.
func EinsumSubscripts(config string, operands ir.Range) (terms [][]rune, kept []rune) {
	inputs, output, explicit := strings.Cut(strings.ReplaceAll(config, " ", ""), "->")
	uses, widest := map[subscript]int{}, 0
	for i, term := range strings.Split(inputs, ",") {
		covered := 0
		if i < operands.Len() {
			covered = max(0, len(shapeOf(operands.At(i).Type()))-len(subscriptsOf(term, 0)))
		}
		terms, widest = append(terms, subscriptsOf(term, covered)), max(widest, covered)
		for _, sub := range terms[i] {
			uses[sub]++
		}
	}
	if explicit {
		return terms, subscriptsOf(output, widest)
	}
	return terms, slices.DeleteFunc(slices.Sorted(maps.Keys(uses)), func(sub subscript) bool {
		return sub >= 0 && uses[sub] > 1
	})
}

func einsumResult(config string, operands ir.Range) ([]types.Type, error) {
	terms, kept := EinsumSubscripts(config, operands)
	if len(terms) != operands.Len() {
		return nil, fmt.Errorf("expected %q to have one term for each operand, found %d for %d", config, len(terms), operands.Len())
	}
	dims := map[subscript]dim{}
	for i, list := range terms {
		s := shapeOf(operands.At(i).Type())
		if len(list) != len(s) {
			return nil, fmt.Errorf("expected operand #%d to have rank %d, for %q, found %d",
				i, len(list), config, len(s))
		}
		for axis, sub := range list {
			d, ok := s[axis], true
			if before, seen := dims[sub]; seen {
				d, ok = broadcastDim(before, d)
			}
			if !ok {
				return nil, fmt.Errorf("expected dimension %d of operand #%d to be %v, for %q, found %v", axis, i, dims[sub], config, s[axis])
			}
			dims[sub] = d
		}
	}
	result := make(shape, len(kept))
	for i, sub := range kept {
		var ok bool
		if result[i], ok = dims[sub]; !ok {
			return nil, fmt.Errorf("expected %q to keep only subscripts of the operands, and each once, found %q",
				config, sub)
		}
		delete(dims, sub)
	}
	return result.result(elemOf(operands.At(0)))
}

// broadcastDim is like [dim.meet], but stretches a size of 1.
func broadcastDim(d, e dim) (dim, bool) {
	switch {
	case d.size == 1:
		return e, true
	case e.size == 1:
		return d, true
	}
	return d.meet(e)
}
