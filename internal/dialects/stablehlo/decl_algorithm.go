package stablehlo

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/types"
)

// productSteps gives, for a type of operands and one of sums, the numbers of
// primitive operations in which some hardware multiplies.
var productSteps = map[[2]types.Type][]int64{
	{types.BF16, types.BF16}: {1},
	{types.BF16, types.F32}:  {1, 3, 6, 9},
	{types.F16, types.F16}:   {1},
	{types.F16, types.F32}:   {1},
	{types.TF32, types.F32}:  {1, 3},
	{types.F32, types.F32}:   {1},
	{types.F64, types.F64}:   {1},
}

func checkDotAlgorithm(a DotAlgorithm) error {
	lhs, rhs, sum, steps := a.LHSPrecisionType, a.RHSPrecisionType, a.AccumulationType, a.NumPrimitiveOperations
	switch {
	case a.LHSComponentCount != 1 || a.RHSComponentCount != 1:
		return fmt.Errorf("expected component counts of 1, found %d and %d", a.LHSComponentCount, a.RHSComponentCount)
	case isFloat8(lhs) && isFloat8(rhs) && sum == types.F32 && steps == 1:
		return nil
	case a.AllowImpreciseAccumulation:
		return fmt.Errorf("expected imprecise accumulation only in one operation from 8-bit floats to f32, found %d from %v and %v to %v", steps, lhs, rhs, sum)
	case lhs != rhs || !slices.Contains(productSteps[[2]types.Type{lhs, sum}], steps):
		return fmt.Errorf("expected an algorithm that XLA has, found %v times %v into %v with 'num_primitive_operations' %d", lhs, rhs, sum, steps)
	}
	return nil
}

// isFloat8 reports whether t is a float of 8 bits that has a mantissa.
func isFloat8(t types.Type) bool {
	return types.IsFloat(t) && types.Width(t) == 8 && t != types.F8E8M0FNU
}
