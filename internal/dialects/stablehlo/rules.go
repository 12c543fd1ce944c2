package stablehlo

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var basicHooks = slices.Concat(
	elementwiseHooks, conversionHooks, creationHooks, broadcastHooks, reshapeHooks,
	sliceHooks, padHooks, controlHooks, collectiveHooks, transferHooks, callHooks,
)

// qualify adds the dialect's prefix to the names of ops.
func qualify(names ...string) []string {
	full := make([]string, len(names))
	for i, name := range names {
		full[i] = "stablehlo." + name
	}
	return full
}

// sameValues is [compatible] for ops that only move elements, and so cannot
// change a scale or a zero point.
func sameValues(a, b types.Type) bool {
	return types.ElemOrSelf(a) == types.ElemOrSelf(b) && compatible(a, b)
}

// checkEqualElem is [checkSameElem] for ops that only move elements.
func checkEqualElem(what string, got types.Type, other string, want types.Type) error {
	if got, want := types.ElemOrSelf(got), types.ElemOrSelf(want); got != want {
		return fmt.Errorf("expected %s to have elements of type %v, like %s, found %v", what, want, other, got)
	}
	return nil
}

// checkTypeList checks that two lists of types agree in length and, by same,
// pair by pair. What and other name one item of each.
func checkTypeList(what string, got []types.Type, other string, want []types.Type, same func(a, b types.Type) bool) error {
	if len(got) != len(want) {
		return fmt.Errorf("expected one %s for each %s, which makes %d, found %d", what, other, len(want), len(got))
	}
	for i := range got {
		if same(got[i], want[i]) {
			continue
		}
		what, other := fmt.Sprintf("%s #%d", what, i), fmt.Sprintf("%s #%d", other, i)
		if err := checkCompatible(what, got[i], other, want[i]); err != nil {
			return err
		}
		return fmt.Errorf("expected %s to have type %v, like %s, found %v", what, want[i], other, got[i])
	}
	return nil
}

func equalTypes(a, b types.Type) bool { return a == b }

// indexList returns the numbers in a rank-one operand with an entry for each
// dimension of the value called of, or nil if it is no constant.
func indexList(what string, v *ir.Value, of string, rank int) ([]int64, error) {
	s := shapeOf(v.Type())
	if len(s) != 1 {
		return nil, checkRank(what, v, 1)
	}
	if s[0].isStatic() && s[0].size != int64(rank) {
		return nil, checkPerDim(what, int(s[0].size), of, rank)
	}
	list, ok := dialect.ConstantOf(v).(attrs.DenseElementsAttr)
	if !ok || list.Len() != int64(rank) {
		return nil, nil
	}
	numbers := make([]int64, rank)
	for i := range numbers {
		numbers[i] = integerAt(list, i)
	}
	return numbers, nil
}

func integerAt(list attrs.DenseElementsAttr, i int) int64 {
	n, ok := list.At(i).(attrs.IntegerAttr)
	switch {
	case !ok:
		return 0
	case types.IsUnsigned(n.Type()):
		return int64(n.Uint64())
	}
	return n.Int64()
}

// givenShape checks the type of a result against the operand that holds its
// sizes, and returns all that is known of its shape.
func givenShape(what string, sizes *ir.Value, result types.Type) (shape, error) {
	written := shapeOf(result)
	given, err := indexList(what, sizes, "the result", len(written))
	if given == nil {
		return written, err
	}
	if err := checkNoneNegative(what, given); err != nil {
		return nil, err
	}
	return shapeFrom(given), checkShape("the result", result, shapeFrom(given))
}

func checkNoneNegative(what string, list []int64) error {
	if i := slices.IndexFunc(list, func(n int64) bool { return n < 0 }); i >= 0 {
		return fmt.Errorf("expected entry %d of %s not to be negative, found %d", i, what, list[i])
	}
	return nil
}
