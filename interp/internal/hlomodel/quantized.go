package hlomodel

import (
	"math"
	"slices"

	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A quantized element is kept as the bits of its stored integer.

func isQuantized(t types.Type) bool { return types.Is[quant.UniformType](types.ElemOrSelf(t)) }

func hasQuantized(op *ir.Operation) bool {
	return slices.ContainsFunc(append(op.OperandRange().Types(), op.ResultRange().Types()...), isQuantized)
}

// Expressed returns the type of v's elements, or of the floats that they stand for if they are quantized.
func Expressed(v *ir.Value) types.Type { return expressed(elemOf(v)) }

func expressed(t types.Type) types.Type {
	if q, ok := t.(quant.UniformType); ok {
		return q.Params().Expressed
	}
	return t
}

// dequantized is r for an op whose operands and result may be quantized.
func (r rule) dequantized(op *ir.Operation) formula {
	do := r(op)
	if !hasQuantized(op) {
		return do
	}
	var before []cast
	for v := range op.Operands() {
		before = append(before, dequantizer(elemOf(v)))
	}
	after := quantizer(elemOf(op.Result(0)))
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		for i, v := range in {
			in[i] = before[i](f, v)
		}
		return after(f, do(f, in))
	}
}

func dequantizer(t types.Type) cast {
	return stepwise(t, expressed(t), func(s step, x interp.Value) interp.Value {
		n := int64(x.Bits)
		if s.Signed {
			n = scalar.Signed(x, s.Width)
		}
		return s.format.Encode(s.rounded(float64(n)-s.zero) * s.rounded(s.scale))
	})
}

func quantizer(t types.Type) cast {
	return stepwise(t, t, func(s step, x interp.Value) interp.Value {
		n := s.rounded(s.rounded(s.format.Decode(x)/s.rounded(s.scale)) + s.rounded(s.zero))
		if math.IsNaN(n) {
			n = s.zero
		}
		return scalar.IntOf(s.Width, int64(math.RoundToEven(min(max(n, float64(s.Min)), float64(s.Max)))))
	})
}

// A step relates one stored integer to the float that it expresses.
type step struct {
	quant.Storage
	format      *scalar.Float
	scale, zero float64
}

func (s step) rounded(x float64) float64 { return s.format.Decode(s.format.Encode(x)) }

// stepwise returns the cast that applies k to each element with its step in t, if that is quantized.
func stepwise(t, result types.Type, k func(step, interp.Value) interp.Value) cast {
	q, ok := t.(quant.UniformType)
	if !ok {
		return castOf(t, t)
	}
	p := q.Params()
	format := scalar.FloatOf(p.Expressed)
	return func(f *interp.Frame, v *interp.View) *interp.View {
		run := int64(1)
		if p.Granularity == quant.PerAxis {
			checkSizes(v.Sizes[p.Axis:][:1], []int64{int64(p.Steps.Len())})
			run = interp.PackedStrides(v.Sizes)[p.Axis]
		}
		v, out := f.Packed(v), f.NewArray(result, v.Sizes)
		f.Spend(out.Len())
		for position := range out.Len() {
			x, s := v.Load(v.Offset+position), p.Steps.At(int(position/run)%p.Steps.Len())
			if x.Poison == 0 {
				x = k(step{p.Storage, format, s.Scale.Float64(), float64(s.ZeroPoint)}, x)
			}
			out.Store(position, x)
		}
		return out
	}
}
