package shapes

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The syntax that tensors and memrefs share for reshapes.
const (
	CollapseFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)"
	ExpandFormat   = "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)" +
		" attr-dict `:` type($src) `into` type($result)"
)

// Reassociation lists, for each collapsed dimension, the expanded ones that make it.
var Reassociation = dialect.ArrayOf(dialect.ArrayOf(dialect.IntegerAttr[int](types.I64))).Named("reassociation")

// Collapse returns the product of the sizes in each group.
func Collapse(expanded []int64, groups [][]int) ([]int64, error) {
	collapsed, next := make([]int64, len(groups)), 0
	for i, group := range groups {
		if len(group) == 0 {
			return nil, fmt.Errorf("expected a dimension in group #%d of the reassociation", i)
		}
		size, dynamic := int64(1), false
		for _, d := range group {
			if d != next || d >= len(expanded) {
				return nil, fmt.Errorf("expected the reassociation to list the %d dimensions in order, found %d in group #%d", len(expanded), d, i)
			}
			size, dynamic, next = size*expanded[d], dynamic || expanded[d] == types.Dynamic, next+1
		}
		if collapsed[i] = size; dynamic {
			collapsed[i] = types.Dynamic
		}
	}
	if len(groups) > 0 && next != len(expanded) {
		return nil, fmt.Errorf("expected the reassociation to list all %d dimensions, found %d", len(expanded), next)
	}
	return collapsed, nil
}

// VerifyGroups checks that the groups take one shape to the other.
func VerifyGroups(expanded, collapsed []int64, groups [][]int) error {
	want, err := Collapse(expanded, groups)
	if err == nil && !slices.Equal(want, collapsed) {
		return fmt.Errorf("expected the sizes %s to group into %s, but they give %s", Text(expanded), Text(collapsed), Text(want))
	}
	return err
}

// AddExpansion gives an expand_shape all but its result.
func AddExpansion(s *ir.OperationState, src *ir.Value, groups [][]int, sizes []dialect.Mixed) {
	static, dynamic := dialect.SplitMixed(sizes)
	s.AddOperandGroup(src)
	s.AddOperandGroup(dynamic...)
	dialect.Put(s, 0, groups)
	dialect.Put(s, 1, static)
}
