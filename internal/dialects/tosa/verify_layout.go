package tosa

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// layout checks the ops that move elements or compute shapes.
func (c *checker) layout() {
	switch c.op.Name() {
	case "tosa.pad":
		c.sameElems(c.in(2), c.out())
		c.resized(2, func(n int64, by []int64) int64 {
			c.need(min(by[0], by[1]) >= -1, "padding that is not negative, found %v", by)
			if !known(n) || min(by[0], by[1]) < 0 {
				return types.Dynamic
			}
			return n + by[0] + by[1]
		})
	case "tosa.tile":
		c.resized(1, nil)
		multiples, _ := constantShape(c.in(1))
		for _, n := range multiples {
			c.need(n > 0 || n == -1, "multiples that are positive or -1, found %v", multiples)
		}
	case "tosa.slice":
		c.resized(1, nil)
		c.size("the length of size", lengthOf(c.in(1).Type()), lengthOf(c.in(2).Type()))
	case "tosa.reshape":
		c.reshape()
	case "tosa.transpose":
		c.transpose()
	case "tosa.reverse":
		c.sameElems(c.in(0), c.out())
		if c.hasAxis(c.out()); c.hasAxis(c.in(0)) {
			c.hasRank(c.out(), shaped(c.in(0)).Rank())
		}
	case "tosa.gather":
		values, indices := c.in(0), c.in(1)
		c.sameElems(values, c.out())
		c.hasShape(c.out(), c.size("the batch", dim(values, 0), dim(indices, 0)), dim(indices, 1), dim(values, 2))
	case "tosa.scatter":
		c.scatter()
	case "tosa.const_shape":
		t, n := c.op.Attr("values").(attrs.DenseElementsAttr).Shaped(), lengthOf(c.out().Type())
		c.need(t.Rank() == 1 && (t.Dim(0) == n || n == 0 && t.Dim(0) == 1), "a list of %d values, found %v", n, t)
	case "tosa.dim":
		c.hasAxis(c.in(0))
		c.size("the length of the result", 1, lengthOf(c.out().Type()))
	case "tosa.concat_shape":
		var total int64
		c.need(c.op.NumOperands() > 0, "at least one operand")
		for _, t := range c.op.OperandRange().Types() {
			c.need(lengthOf(t) > 0, "shapes that are not empty")
			total += lengthOf(t)
		}
		c.size("the length of the result", total, lengthOf(c.out().Type()))
	case "tosa.slice_shape":
		start, hasStart := scalar(c.in(1)).(attrs.IntegerAttr)
		c.need(!hasStart || start.Int64() >= 0, "a start that is not negative, found %v", start)
		if n, ok := scalar(c.in(2)).(attrs.IntegerAttr); ok {
			c.need(n.Int64() > 0, "a positive size, found %v", n)
			c.size("the length of the result", n.Int64(), lengthOf(c.out().Type()))
			c.need(!hasStart || start.Int64()+n.Int64() <= lengthOf(c.in(0).Type()),
				"a slice within %v", c.in(0).Type())
		}
	}
}

// resized checks an op whose second operand has per numbers for each axis. From
// those, size gives the result's size. It may be nil.
func (c *checker) resized(per int, size func(n int64, by []int64) int64) {
	c.sameElems(c.in(0), c.out())
	t := shaped(c.in(0))
	if !t.HasRank() {
		return
	}
	c.hasRank(c.out(), t.Rank())
	c.size("the length of operand #1", int64(per*t.Rank()), lengthOf(c.in(1).Type()))
	if by, ok := constantShape(c.in(1)); ok && size != nil && c.err == nil {
		dims := t.Shape()
		for i, n := range dims {
			dims[i] = size(n, by[per*i:])
		}
		c.hasShape(c.out(), dims...)
	}
}

func (c *checker) reshape() {
	c.sameElems(c.in(0), c.out())
	dims, ok := constantShape(c.in(1))
	if !ok {
		return
	}
	open, product := 0, int64(1)
	for i, n := range dims {
		if !c.need(n >= -1, "sizes of -1 or more, found %d", n) {
			return
		}
		if n == -1 {
			open, dims[i] = open+1, types.Dynamic
		} else {
			product = types.MulSizes(product, n)
		}
	}
	c.need(open <= 1, "at most one size of -1, found %d", open)
	c.hasShape(c.out(), dims...)
	n := shaped(c.in(0)).NumElements()
	c.size("the number of elements", n, shaped(c.out()).NumElements())
	c.need(!known(n) || product == n || open > 0 && product < n, "a shape for %d elements, found one for %d",
		n, product)
}

func (c *checker) transpose() {
	perms, _ := dialect.DenseI32Array.Decode(c.op.Attr("perms"))
	seen, dims := make([]bool, len(perms)), make([]int64, len(perms))
	c.hasRank(c.in(0), len(perms))
	for i, from := range perms {
		if from < 0 || int(from) >= len(perms) || seen[from] {
			c.need(false, "a permutation, found %v", perms)
			return
		}
		seen[from], dims[i] = true, dim(c.in(0), int(from))
	}
	c.hasShape(c.out(), dims...)
}

func (c *checker) scatter() {
	values, indices, input := c.in(0), c.in(1), c.in(2)
	c.sameElems(values, c.out())
	c.sameElems(input, c.out())
	c.size("the batch", dim(values, 0), dim(indices, 0), dim(input, 0), dim(c.out(), 0))
	c.size("the number of channels", dim(values, 2), dim(input, 2), dim(c.out(), 2))
	rows := c.size("the number of rows", dim(values, 1), dim(c.out(), 1))
	written := c.size("the number of indices", dim(indices, 1), dim(input, 1))
	c.need(!known(rows, written) || written <= rows, "at most %d indices, found %d", rows, written)
}
