package models

import (
	"math"

	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Steps for the commonest ops on scalars, which call no kernel. Each function returns nil
// if it has none for the op.

func isWord(v *ir.Value) bool {
	width := types.Width(v.Type())
	return width > 0 && width <= 64
}

func quickInt(c *compiler, op *ir.Operation, name string, flags scalar.Flags) step {
	if flags != 0 || !isWord(op.Result(0)) {
		return nil
	}
	a, b, r := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slot(op.Result(0))
	width := uint64(widthOf(op.Result(0)))
	mask := scalar.Mask(int(width))
	switch name {
	case "add":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = (x.Bits+y.Bits)&mask, max(x.Poison, y.Poison)
		}
	case "sub":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = (x.Bits-y.Bits)&mask, max(x.Poison, y.Poison)
		}
	case "mul":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = x.Bits*y.Bits&mask, max(x.Poison, y.Poison)
		}
	case "and":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = x.Bits&y.Bits, max(x.Poison, y.Poison)
		}
	case "or":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = x.Bits|y.Bits, max(x.Poison, y.Poison)
		}
	case "xor":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = x.Bits^y.Bits, max(x.Poison, y.Poison)
		}
	case "shru":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			if z.Bits, z.Poison = x.Bits>>(y.Bits&63), max(x.Poison, y.Poison); y.Bits >= width && z.Poison == 0 {
				z.Poison = f.Poison()
			}
		}
	case "shl":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			if z.Bits, z.Poison = x.Bits<<(y.Bits&63)&mask, max(x.Poison, y.Poison); y.Bits >= width && z.Poison == 0 {
				z.Poison = f.Poison()
			}
		}
	}
	return nil
}

func quickCompare(c *compiler, op *ir.Operation, predicate string) step {
	if !isWord(op.Operand(0)) {
		return nil
	}
	a, b, r := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slot(op.Result(0))
	want, bias := scalar.OrderOf(predicate), uint64(0)
	if predicate[0] == 's' {
		bias = 1 << (widthOf(op.Operand(0)) - 1)
	}
	return func(f *frame) {
		x, y, z := f.At(a), f.At(b), f.At(r)
		z.Bits, z.Poison = uint64(min(want&scalar.CompareWords(x.Bits^bias, y.Bits^bias), 1)), max(x.Poison, y.Poison)
	}
}

func quickResize(c *compiler, op *ir.Operation, signed bool) step {
	if !isWord(op.Operand(0)) || !isWord(op.Result(0)) || flagsOf(op) != 0 {
		return nil
	}
	a, r, mask, sign := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), scalar.Mask(widthOf(op.Result(0))), uint64(0)
	if signed {
		sign = 1 << (widthOf(op.Operand(0)) - 1)
	}
	return func(f *frame) {
		x, z := f.At(a), f.At(r)
		z.Bits, z.Poison = (x.Bits^sign-sign)&mask, x.Poison
	}
}

func single(x *value) float32     { return math.Float32frombits(uint32(x.Bits)) }
func double(x *value) float64     { return math.Float64frombits(x.Bits) }
func singleBits(x float32) uint64 { return uint64(math.Float32bits(x)) }

func quickFloat(c *compiler, op *ir.Operation, name string) step {
	t := elemOf(op.Result(0))
	if t != types.F32 && t != types.F64 || excluded(c, op) != 0 {
		return nil
	}
	if kernel.IsArray(op.Result(0)) {
		return kernel.FloatArrays(c, op, name)
	}
	a, b, r := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slot(op.Result(0))
	switch name + " " + t.String() {
	case "add f32":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = singleBits(single(x)+single(y)), max(x.Poison, y.Poison)
		}
	case "sub f32":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = singleBits(single(x)-single(y)), max(x.Poison, y.Poison)
		}
	case "mul f32":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = singleBits(single(x)*single(y)), max(x.Poison, y.Poison)
		}
	case "maximum f32":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = singleBits(max(single(x), single(y))), max(x.Poison, y.Poison)
		}
	case "minimum f32":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = singleBits(min(single(x), single(y))), max(x.Poison, y.Poison)
		}
	case "add f64":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = math.Float64bits(double(x)+double(y)), max(x.Poison, y.Poison)
		}
	case "sub f64":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = math.Float64bits(double(x)-double(y)), max(x.Poison, y.Poison)
		}
	case "mul f64":
		return func(f *frame) {
			x, y, z := f.At(a), f.At(b), f.At(r)
			z.Bits, z.Poison = math.Float64bits(double(x)*double(y)), max(x.Poison, y.Poison)
		}
	}
	return nil
}
