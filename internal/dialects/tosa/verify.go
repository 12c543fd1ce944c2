package tosa

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func verify(op *ir.Operation) error {
	c := &checker{op: op}
	for i := range op.NumOperands() {
		if v := c.in(i); lengthOf(v.Type()) >= 0 {
			c.need(v.DefiningOp() != nil && v.DefiningOp().Has(makesShape), "operand #%d to come from a shape op", i)
		}
	}
	switch op.Name() {
	case "tosa.conv2d", "tosa.depthwise_conv2d", "tosa.conv3d":
		c.convolution()
	case "tosa.transpose_conv2d":
		c.transposedConvolution()
	case "tosa.avg_pool2d":
		c.pooling()
		c.accumulator(true)
		c.zeroPoint(c.in(0), c.in(1))
		c.zeroPoint(c.out(), c.in(2))
	case "tosa.max_pool2d":
		c.pooling()
		c.sameElems(c.in(0), c.out())
	case "tosa.matmul":
		c.matmul()
	case "tosa.matmul_t_block_scaled":
		c.blockScaledMatmul()
	case "tosa.cast_from_block_scaled":
		c.sameShapes(c.in(0), c.out())
		c.blocks(c.in(0), c.in(1))
	case "tosa.cast_to_block_scaled":
		c.sameShapes(c.in(0), c.out())
		c.blocks(c.in(0), op.Result(1))
		c.blocks(c.out(), op.Result(1))
	case "tosa.fft2d", "tosa.rfft2d":
		c.fourier()
	case "tosa.resize":
		c.resize()
	case "tosa.argmax":
		c.argmax()
	case "tosa.clamp":
		c.clamp()
	case "tosa.mul":
		c.mul()
	case "tosa.negate":
		c.sameElems(c.in(0), c.out())
		c.sameShapes(c.in(0), c.out())
		c.zeroPoint(c.in(0), c.in(1))
		c.zeroPoint(c.out(), c.in(2))
	case "tosa.select":
		c.sameElems(c.in(1), c.out())
		c.sameElems(c.in(2), c.out())
	case "tosa.table":
		c.sameShapes(c.in(0), c.out())
	case "tosa.rescale":
		c.rescale()
	case "tosa.apply_scale":
		for _, v := range append(op.OperandRange().Slice(), c.out()) {
			if _, ok := v.Type().(types.Shaped); ok {
				c.need(types.IsTensor(v.Type()) == types.IsTensor(c.out().Type()), "tensors or vectors, not both")
				c.sameShapes(v, c.out())
			}
		}
	case "tosa.const":
		t := op.Attr("values").(attrs.Elements).Shaped()
		c.need(types.IsTensor(t) && shaped(c.out()).HasRank() && slices.Equal(t.Shape(), shaped(c.out()).Shape()) &&
			(t.Elem() == elemOf(c.out()) || t.Elem() == stored(c.out())), "values of type %v, found %v",
			c.out().Type(), t)
	case "tosa.cond_if", "tosa.while_loop":
		c.control()
	case "tosa.variable":
		_, c.err = variableType(op)
	default:
		c.layout()
	}
	return c.err
}

func (c *checker) argmax() {
	c.need(types.Is[types.IntegerType](elemOf(c.out())), "a result of integers, found %v", c.out().Type())
	if c.hasAxis(c.in(0)) {
		dims := shaped(c.in(0)).Shape()
		c.hasShape(c.out(), append(dims[:c.axis()], dims[c.axis()+1:]...)...)
	}
}

func (c *checker) clamp() {
	lo, hi, t := c.op.Attr("min_val").(attrs.Typed), c.op.Attr("max_val").(attrs.Typed), stored(c.in(0))
	unsigned := types.IsUnsigned(t) || t == types.I1
	if q, ok := elemOf(c.in(0)).(quantized); ok && !q.Storage().Signed {
		if unsigned = true; lo.Type() != t {
			t = types.UnsignedInteger(q.Storage().Width)
		}
	}
	if !c.need(lo.Type() == t && hi.Type() == t, "bounds of type %v, found %v and %v", t, lo, hi) {
		return
	}
	var ordered bool
	switch lo := lo.(type) {
	case attrs.FloatAttr:
		ordered = lo.Float64() <= hi.(attrs.FloatAttr).Float64()
	case attrs.IntegerAttr:
		if ordered = lo.Big().Cmp(hi.(attrs.IntegerAttr).Big()) <= 0; unsigned {
			ordered = lo.Bits().Cmp(hi.(attrs.IntegerAttr).Bits()) <= 0
		}
	}
	c.need(ordered, "min_val to be at most max_val, found %v and %v", lo, hi)
}

func (c *checker) mul() {
	x, result := elemOf(c.in(0)), elemOf(c.out())
	c.sameElems(c.in(0), c.in(1))
	if types.Is[types.IntegerType](result) {
		c.need(types.Is[types.IntegerType](x) && x == elemOf(c.in(1)) && types.Width(x) <= types.Width(result),
			"operands of one integer type no wider than %v, found %v and %v", result, x, elemOf(c.in(1)))
	} else {
		c.sameElems(c.in(0), c.out())
		c.need(isZeroOrUnknown(c.in(2)), "a shift of 0 for floats")
	}
	if dims, hasRank, err := combine(c.op.OperandRange().Sub(0, 2), -1); err != nil {
		c.err = err
	} else if hasRank {
		c.hasRank(c.out(), len(dims))
	}
}

func (c *checker) rescale() {
	for i, side := range []string{"input", "output"} {
		v, zp, unsigned := c.in(0), c.in(3+i), c.flag(side+"_unsigned")
		if i == 1 {
			v = c.out()
		}
		c.need(types.Is[types.IntegerType](stored(v)), "an %s of integers, found %v", side, v.Type())
		c.sameElems(v, zp)
		if n, ok := scalar(zp).(attrs.IntegerAttr); ok && !n.IsZero() && !isInt(n.Type(), 8) {
			c.need(unsigned && isInt(n.Type(), 16) && n.Bits().Int64() == -math.MinInt16,
				"an %s zero point of 0, or 32768 for unsigned 16-bit integers, found %v", side, n)
		}
	}
	c.need(isInt(elemOf(c.in(1)), 32) == c.flag("scale32"),
		"a multiplier of i32 with scale32, and of i16 without, found %v", c.in(1).Type())
	if t := shaped(c.in(0)); t.HasRank() {
		channels := int64(1)
		if c.flag("per_channel") && c.need(t.Rank() > 0, "an input with channels, found %v", t) {
			channels = dim(c.in(0), -1)
		}
		c.hasShape(c.in(1), channels)
		c.hasShape(c.in(2), channels)
	}
}

func (c *checker) control() {
	op := c.op
	match := func(what string, a, b ir.Range) {
		if c.need(a.Len() == b.Len(), "%d %s, found %d", a.Len(), what, b.Len()) {
			for i := range a.Len() {
				x, y := a.At(i).Type(), b.At(i).Type()
				c.need(types.ElemOrSelf(x) == types.ElemOrSelf(y) && types.CompatibleShapes(x, y),
					"%v as #%d of the %s, found %v", x, i, what, y)
			}
		}
	}
	var yielded [2]ir.Range
	for i := range yielded {
		body := op.Region(i).Entry()
		if !c.need(body.Last() != nil, "region #%d to end with 'tosa.yield'", i) {
			return
		}
		yielded[i] = body.Last().OperandRange()
		match("block arguments", inputList(op), body.ArgumentRange())
	}
	match("yielded values", op.ResultRange(), yielded[1])
	condition := yielded[0].First()
	if op.Name() == "tosa.cond_if" {
		match("yielded values", op.ResultRange(), yielded[0])
		condition = c.in(0)
	} else {
		match("results", op.OperandRange(), op.ResultRange())
		match("yielded values", op.OperandRange(), yielded[1])
		if !c.need(yielded[0].Len() == 1, "the first region to yield one value, found %d", yielded[0].Len()) {
			return
		}
	}
	t, ok := condition.Type().(types.Shaped)
	c.need(ok && t.Elem() == types.I1 && agree(t.NumElements(), 1), "one i1 as the condition, found %v",
		condition.Type())
}

func variableType(op *ir.Operation) (types.TensorType, error) {
	dims := sizes(op.Attr("var_shape"))
	for i, n := range dims {
		if n == -1 {
			dims[i] = types.Dynamic
		}
	}
	elem, _ := dialect.TypeAttr.Decode(op.Attr("type"))
	return types.NewTensor(dims, elem)
}

func verifyVariableUse(op *ir.Operation, symbols *ir.Symbols) error {
	name := dialect.Get[string](op, 0)
	variable := symbols.Resolve(op, attrs.SymbolRef(name))
	if variable == nil || variable.Name() != "tosa.variable" {
		return fmt.Errorf("expected a 'tosa.variable' named %q", name)
	}
	v := op.OperandRange().First()
	if v == nil {
		v = op.Result(0)
	}
	if t, err := variableType(variable); err == nil && (t.Elem() != elemOf(v) || !types.CompatibleShapes(t, v.Type())) {
		return fmt.Errorf("expected the variable's type %v, found %v", t, v.Type())
	}
	return nil
}
