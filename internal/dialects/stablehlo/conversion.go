package stablehlo

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var conversionHooks = dialect.Hooks{
	dialect.Verify(verifyShapeKept).For(qualify("convert", "uniform_quantize")...),
	dialect.Verify(verifyBitcastConvert),
	dialect.Verify(verifyUniformQuantize),
	dialect.Infer(inferUniformDequantize),
	dialect.CompatibleResults(compatible).For(qualify("uniform_dequantize")...),
}

func verifyShapeKept(op *ir.Operation) error {
	return checkSameShape("the result", op.Result(0).Type(), "'operand'", op.Operand(0).Type())
}

// bitsOf returns how many bits store one element of t.
func bitsOf(t types.Type) int {
	if q, ok := uniformOf(t); ok {
		return q.Storage().Width
	}
	if c, ok := types.ElemOrSelf(t).(types.ComplexType); ok {
		return 2 * types.Width(c.Elem())
	}
	return types.Width(types.ElemOrSelf(t))
}

func verifyBitcastConvert(op BitcastConvertOp) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if types.Is[types.ComplexType](types.ElemOrSelf(from)) != types.Is[types.ComplexType](types.ElemOrSelf(to)) {
		return fmt.Errorf("expected both or neither of 'operand' and the result to be complex, found %v and %v", from, to)
	}
	if bitsOf(from) == bitsOf(to) {
		return verifyShapeKept(op.Operation)
	}
	// The side with narrower elements has one more dimension, for the parts of a wide one.
	wide, narrow, name := from, to, "the result"
	if bitsOf(from) < bitsOf(to) {
		wide, narrow, name = to, from, "'operand'"
	}
	if bitsOf(narrow) == 0 || bitsOf(wide)%bitsOf(narrow) != 0 {
		return fmt.Errorf("expected one element width to divide the other, found %d and %d bits", bitsOf(from), bitsOf(to))
	}
	return checkShape(name, narrow, append(shapeOf(wide), sized(int64(bitsOf(wide)/bitsOf(narrow)))))
}

func verifyUniformQuantize(op UniformQuantizeOp) error {
	if want, got := expressedOf(op.Operand(0).Type()), expressedOf(op.Result(0).Type()); got != want {
		return fmt.Errorf("expected the result to express %v, like 'operand', found %v", want, got)
	}
	return nil
}

func inferUniformDequantize(op UniformDequantizeAdaptor) ([]types.Type, error) {
	t := op.Operand(0).Type()
	return []types.Type{types.WithElemOrSelf(t, expressedOf(t))}, nil
}
