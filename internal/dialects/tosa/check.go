package tosa

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A checker keeps the first fault that is found in an op.
type checker struct {
	op  *ir.Operation
	err error
}

// need reports ok, and records a fault if it is false.
func (c *checker) need(ok bool, format string, args ...any) bool {
	if !ok && c.err == nil {
		c.err = fmt.Errorf("expected "+format, args...)
	}
	return ok
}

func (c *checker) in(i int) *ir.Value { return c.op.Operand(i) }
func (c *checker) out() *ir.Value     { return c.op.Result(0) }

func (c *checker) axis() int             { return int(c.op.Attr("axis").(attrs.IntegerAttr).Int64()) }
func (c *checker) flag(name string) bool { return !c.op.Attr(name).(attrs.IntegerAttr).IsZero() }

// ints returns an array attribute, whose elements must be least or more.
func (c *checker) ints(name string, least int64) []int64 {
	list, _ := dialect.DenseI64Array.Decode(c.op.Attr(name))
	c.need(slices.Min(list) >= least, "no %s below %d, found %v", name, least, list)
	return list
}

// size checks that the known ones of sizes are equal, and returns that size.
func (c *checker) size(what string, sizes ...int64) int64 {
	known := types.Dynamic
	for _, n := range sizes {
		if !agree(known, n) {
			c.need(false, "%s to be %d, found %d", what, known, n)
		}
		if known == types.Dynamic {
			known = n
		}
	}
	return known
}

// sameElems checks that tensors store the same type of element.
func (c *checker) sameElems(a, b *ir.Value) {
	c.need(stored(a) == stored(b), "one element type in %v and %v", a.Type(), b.Type())
}

func (c *checker) sameShapes(a, b *ir.Value) {
	c.need(types.CompatibleShapes(a.Type(), b.Type()), "one shape in %v and %v", a.Type(), b.Type())
}

// hasRank reports whether v is known to have that rank. Another known rank is a fault.
func (c *checker) hasRank(v *ir.Value, rank int) bool {
	t := shaped(v)
	return t.HasRank() && c.need(t.Rank() == rank, "rank %d, found %v", rank, t)
}

// hasShape checks v against sizes that may be dynamic.
func (c *checker) hasShape(v *ir.Value, dims ...int64) {
	if c.hasRank(v, len(dims)) {
		for i, n := range dims {
			if !agree(n, dim(v, i)) {
				c.need(false, "size %d in dimension %d of %v", n, i, v.Type())
			}
		}
	}
}

// hasAxis reports whether v is known to have the op's axis.
func (c *checker) hasAxis(v *ir.Value) bool {
	t, i := shaped(v), c.axis()
	return c.need(i >= 0 && (!t.HasRank() || i < t.Rank()), "an axis of %v, found %d", t, i) && t.HasRank()
}

// zeroPoint checks the zero point of a tensor: only that of 8-bit integers may be other than zero.
func (c *checker) zeroPoint(of, zp *ir.Value) {
	c.sameElems(of, zp)
	c.need(isZeroOrUnknown(zp) || isInt(stored(zp), 8), "a zero point of 0 for %v", of.Type())
}

func agree(a, b int64) bool { return a == b || a == types.Dynamic || b == types.Dynamic }

func known(sizes ...int64) bool { return !slices.Contains(sizes, types.Dynamic) }

func shaped(v *ir.Value) types.Shaped { return v.Type().(types.Shaped) }
func elemOf(v *ir.Value) types.Type   { return types.ElemOrSelf(v.Type()) }

func isInt(t types.Type, width int) bool {
	n, ok := t.(types.IntegerType)
	return ok && n.Width() == width
}

// stored returns the element type of a tensor, or the integer type that holds it if it is quantized.
func stored(v *ir.Value) types.Type {
	if q, ok := elemOf(v).(quantized); ok {
		return q.Storage().Type()
	}
	return elemOf(v)
}

// dim returns a size, counting from the end if i is negative. It is dynamic in an unranked tensor.
func dim(v *ir.Value, i int) int64 {
	t := shaped(v)
	if i < 0 {
		i += t.Rank()
	}
	if i < 0 || i >= t.Rank() {
		return types.Dynamic
	}
	return t.Dim(i)
}

// scalar returns the first element of a constant tensor, or nil.
func scalar(v *ir.Value) types.Attribute {
	if a, ok := dialect.ConstantOf(v).(attrs.DenseElementsAttr); ok && a.Len() > 0 {
		return a.At(0)
	}
	return nil
}

func isZeroOrUnknown(v *ir.Value) bool {
	switch a := scalar(v).(type) {
	case attrs.IntegerAttr:
		return a.IsZero()
	case attrs.FloatAttr:
		return a.Float64() == 0
	}
	return true
}

// maxRank bounds what a splat of a few bytes can make the verifier allocate.
const maxRank = 1 << 16

// sizes returns the elements of a short list of indices, or nil.
func sizes(a types.Attribute) (list []int64) {
	if d, ok := a.(attrs.DenseElementsAttr); ok && d.Shaped().Elem() == types.Index && d.Len() <= maxRank {
		for i := range int(d.Len()) {
			list = append(list, d.At(i).(attrs.IntegerAttr).Int64())
		}
	}
	return list
}

// constantShape returns the sizes in a shape, if they are written out.
func constantShape(v *ir.Value) (list []int64, ok bool) {
	a := dialect.ConstantOf(v)
	if a == nil || lengthOf(v.Type()) == 0 {
		return nil, a != nil
	}
	list = sizes(a)
	return list, int64(len(list)) == lengthOf(v.Type())
}
