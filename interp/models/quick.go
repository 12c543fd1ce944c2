package models

import (
	"github.com/go-mlir/mlir/interp"
	"math"

	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The commonest ops on scalars call no kernel.

func isWord(v *ir.Value) bool {
	width := types.Width(v.Type())
	return width > 0 && width <= 64
}

var wordOps = map[string]interp.WordOp{
	"add": interp.WordAdd, "sub": interp.WordSub, "mul": interp.WordMul, "and": interp.WordAnd, "or": interp.WordOr,
	"xor": interp.WordXor,
	"shl": interp.WordShiftLeft, "shru": interp.WordShiftRight, "eq": interp.WordEqual, "ne": interp.WordUnequal,
	"ult": interp.WordLess, "ule": interp.WordAtMost, "slt": interp.WordSignedLess, "sle": interp.WordSignedAtMost,
}

// emitWord adds the operation or comparison of that name to the code, and reports whether it could.
func emitWord(c *compiler, op *ir.Operation, name string) bool {
	x, y := op.Operand(0), op.Operand(1)
	if len(name) == 3 && name[1] == 'g' {
		name, x, y = name[:1]+"l"+name[2:], y, x
	}
	code, ok := wordOps[name]
	if ok = ok && isWord(x) && flagsOf(op) == 0; ok {
		c.Word(code, c.Slot(op.Result(0)), c.Slot(x), c.Slot(y), widthOf(x))
	}
	return ok
}

func emitResize(c *compiler, op *ir.Operation, signed bool) bool {
	x, r, code := op.Operand(0), op.Result(0), interp.WordAnd
	if !isWord(x) || !isWord(r) || flagsOf(op) != 0 {
		return false
	}
	if signed {
		code = interp.WordSignExtend
	}
	c.Word(code, c.Slot(r), c.Slot(x), c.Literal(value{Bits: scalar.Mask(widthOf(r))}), widthOf(x))
	return true
}

func single(x *value) float32     { return math.Float32frombits(uint32(x.Bits)) }
func double(x *value) float64     { return math.Float64frombits(x.Bits) }
func singleBits(x float32) uint64 { return uint64(math.Float32bits(x)) }

// quickFloat returns nil if it has no step for op.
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
