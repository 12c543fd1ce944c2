package tosa

import (
	"math"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func isFloat8(t types.Type) bool { return t == types.F8E5M2 || t == types.F8E4M3FN }

// accumulator checks that acc_type suits the input.
func (c *checker) accumulator(pooling bool) {
	acc, _ := dialect.TypeAttr.Decode(c.op.Attr("acc_type"))
	t, ok := stored(c.in(0)), true
	switch {
	case isInt(t, 8), pooling && types.Is[types.IntegerType](t):
		ok = acc == types.I32
	case isInt(t, 16):
		ok = isInt(acc, 48)
	case isFloat8(t) && !pooling:
		ok = acc == types.F16
	case t == types.F16:
		ok = types.IsFloat(acc)
	case t == types.BF16, t == types.F32:
		ok = acc == types.F32
	}
	c.need(ok, "an acc_type that can sum %v, found %v", t, acc)
}

func (c *checker) convolutionTypes() {
	input, weight, bias, result := stored(c.in(0)), stored(c.in(1)), stored(c.in(2)), stored(c.out())
	if types.IsFloat(bias) && types.IsFloat(result) {
		c.sameElems(c.in(2), c.out())
	}
	if isFloat8(input) || isFloat8(weight) {
		c.sameElems(c.in(0), c.in(1))
	}
	c.need(types.IsFloat(input) == types.IsFloat(weight),
		"floats in both input and weight or in neither, found %v and %v", input, weight)
	c.zeroPoint(c.in(0), c.in(3))
	c.zeroPoint(c.in(1), c.in(4))
	c.accumulator(false)
	if n := dim(c.in(2), 0); n != 1 {
		c.size("the length of the bias", dim(c.out(), -1), n)
	}
}

// steps checks the result's size along spatial axis i, where a window has room to move by stride.
func (c *checker) steps(i int, room, stride int64) {
	if stride > 0 && c.need(room%stride == 0,
		"stride %d to divide the %d places that the window moves in dimension %d", stride, room, i+1) {
		c.need(agree(room/stride+1, dim(c.out(), i+1)), "size %d in dimension %d of %v",
			room/stride+1, i+1, c.out().Type())
	}
}

func (c *checker) convolution() {
	c.convolutionTypes()
	pad, stride, dilation := c.ints("pad", 0), c.ints("stride", 1), c.ints("dilation", 1)
	first := 1 // of the weight's spatial dimensions
	if c.op.Name() == "tosa.depthwise_conv2d" {
		first = 0
	}
	for i := range stride {
		if n, k := dim(c.in(0), i+1), dim(c.in(1), i+first); known(n, k) && shaped(c.out()).HasRank() {
			c.steps(i, n-1+pad[2*i]+pad[2*i+1]-(k-1)*dilation[i], stride[i])
		}
	}
}

func (c *checker) transposedConvolution() {
	c.convolutionTypes()
	pad := c.ints("out_pad", math.MinInt64)
	for i, stride := range c.ints("stride", 1) {
		n, k := dim(c.in(0), i+1), dim(c.in(1), i+1)
		c.need(!known(k) || min(pad[2*i], pad[2*i+1]) > -k, "out_pad to cut less than the kernel's %d, found %v",
			k, pad)
		if known(n, k) {
			c.steps(i, (n-1)*stride+pad[2*i]+pad[2*i+1]+k-1, 1)
		}
	}
}

func (c *checker) pooling() {
	pad, stride := c.ints("pad", 0), c.ints("stride", 1)
	for i, k := range c.ints("kernel", 1) {
		c.need(max(pad[2*i], pad[2*i+1]) < k, "less padding than the kernel's %d, found %v", k, pad)
		if n := dim(c.in(0), i+1); known(n) && shaped(c.out()).HasRank() {
			c.steps(i, n+pad[2*i]+pad[2*i+1]-k, stride[i])
		}
	}
}

func (c *checker) resize() {
	scale, hasScale := constantShape(c.in(1))
	offset, hasOffset := constantShape(c.in(2))
	border, hasBorder := constantShape(c.in(3))
	if !hasScale || !c.need(min(scale[0], scale[1], scale[2], scale[3]) > 0, "a positive scale, found %v", scale) {
		return
	}
	for i := range 2 {
		// A size of 1 may be broadcast.
		if n := dim(c.in(0), i+1); hasOffset && hasBorder && known(n) && n != 1 && shaped(c.out()).HasRank() {
			c.steps(i, (n-1)*scale[2*i]-offset[i]+border[i], scale[2*i+1])
		}
	}
}

func (c *checker) matmul() {
	a, b := elemOf(c.in(0)), elemOf(c.in(1))
	_, aQuantized := a.(quantized)
	_, bQuantized := b.(quantized)
	if aQuantized || bQuantized {
		c.need(aQuantized == bQuantized, "both operands to be quantized or neither, found %v and %v", a, b)
		c.sameElems(c.in(0), c.in(1))
	}
	c.zeroPoint(c.in(0), c.in(2))
	c.zeroPoint(c.in(1), c.in(3))
}

// blocks checks that there is one scale for each block along the last dimension of data.
func (c *checker) blocks(data, scale *ir.Value) {
	if !shaped(data).HasRank() {
		return
	}
	dims, size := shaped(data).Shape(), int64(BlockSize32)
	if last := &dims[len(dims)-1]; known(*last) {
		c.need(*last%size == 0, "whole blocks of %d in the last dimension of %v", size, data.Type())
		*last /= size
	}
	c.hasShape(scale, dims...)
}

func (c *checker) blockScaledMatmul() {
	a, aScale, b, bScale := c.in(0), c.in(1), c.in(2), c.in(3)
	c.sameElems(a, b)
	c.blocks(a, aScale)
	c.blocks(b, bScale)
	c.size("the number of channels", dim(a, 2), dim(b, 2))
	c.size("the number of blocks", dim(aScale, 2), dim(bScale, 2))
	batch := c.size("the batch", dim(a, 0), dim(aScale, 0))
	if n := c.size("the batch of b", dim(b, 0), dim(bScale, 0)); n != 1 {
		batch = c.size("the batch of b", batch, n)
	}
	c.hasShape(c.out(), batch, c.size("the height", dim(a, 1), dim(aScale, 1)),
		c.size("the width", dim(b, 1), dim(bScale, 1)))
}

func (c *checker) fourier() {
	x := c.in(0)
	c.need(types.IsFloat(elemOf(x)), "floats, found %v", x.Type())
	for _, v := range c.op.OperandRange().Slice() {
		for _, n := range []int64{dim(v, 1), dim(v, 2)} {
			c.need(!known(n) || n&(n-1) == 0, "a height and a width that are powers of two, found %v", v.Type())
		}
	}
	if width := dim(x, 2); c.op.NumOperands() == 1 {
		if known(width) {
			width = width/2 + 1
		}
		c.sameShapes(c.out(), c.op.Result(1))
		c.hasShape(c.out(), dim(x, 0), dim(x, 1), width)
	}
}
