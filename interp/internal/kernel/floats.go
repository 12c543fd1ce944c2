package kernel

import (
	"slices"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// FloatArrays is like [Map2] with [scalar.FloatBinary]. For plain arithmetic on tensors or
// vectors of f32 or f64, it is one loop over slices.
func FloatArrays(c *interp.Compiler, op *ir.Operation, name string) interp.Step {
	elem := types.ElemOrSelf(op.Result(0).Type())
	general := Map2(c, op, scalar.FloatBinary(name, elem))
	which := slices.Index([]string{"add", "sub", "mul", "div", "maximum", "minimum"}, name)
	if which < 0 || !IsArray(op.Operand(0)) || !IsArray(op.Operand(1)) || elem != types.F32 && elem != types.F64 {
		return general
	}
	a, b, r, loop := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slot(op.Result(0)), combineSlices[float32]
	if elem == types.F64 {
		loop = combineSlices[float64]
	}
	return func(f *interp.Frame) {
		x, y := f.View(a), f.View(b)
		if !slices.Equal(x.Sizes, y.Sizes) || IsSplat(x) && IsSplat(y) || x.Poison() != 0 || y.Poison() != 0 {
			general(f)
			return
		}
		out := f.NewArray(elem, x.Sizes)
		loop(which, out, f.Packed(x), f.Packed(y))
		f.SetView(r, out)
	}
}

func combineSlices[T float32 | float64](which int, out, a, b *interp.View) {
	z, _ := interp.Data[T](out)
	x, _ := interp.Data[T](a)
	y, _ := interp.Data[T](b)
	x, y = x[:len(z)], y[:len(z)]
	for i := range z {
		switch which {
		case 0:
			z[i] = x[i] + y[i]
		case 1:
			z[i] = x[i] - y[i]
		case 2:
			z[i] = x[i] * y[i]
		case 3:
			z[i] = x[i] / y[i]
		case 4:
			z[i] = max(x[i], y[i])
		default:
			z[i] = min(x[i], y[i])
		}
	}
}
