package hlomodel

import (
	"math"
	"slices"

	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func convert(op *ir.Operation) scalar.Nary {
	return nary(conversion(Expressed(op.Operand(0)), Expressed(op.Result(0))))
}

// conversion saturates from floats to integers, and drops an imaginary part.
func conversion(from, to types.Type) scalar.Unary {
	fromPart, fromComplex := partOf(from)
	toPart, toComplex := partOf(to)
	switch {
	case from == to:
		return func(x interp.Value) interp.Value { return x }
	case fromComplex || toComplex:
		k := conversion(fromPart, toPart)
		return func(x interp.Value) interp.Value {
			if !fromComplex {
				return scalar.Pair(k(x), interp.Value{})
			}
			re, im := scalar.Parts(x)
			if toComplex {
				return scalar.Pair(k(re), k(im))
			}
			return k(re)
		}
	case to == types.I1 && types.IsFloat(from):
		format := scalar.FloatOf(from)
		return func(x interp.Value) interp.Value { return interp.Bool(format.Decode(x) != 0) }
	case to == types.I1:
		return func(x interp.Value) interp.Value { return interp.Bool(x.Bits != 0) }
	case types.IsFloat(from) && types.IsFloat(to):
		return scalar.ConvertFloat(from, to)
	case types.IsFloat(from):
		return scalar.FloatToInt(from, types.Width(to), isSigned(to), true)
	case types.IsFloat(to):
		return scalar.IntToFloat(types.Width(from), isSigned(from), to)
	}
	return scalar.Resize(types.Width(from), types.Width(to), isSigned(from), 0)
}

// A cast converts whole tensors. It returns one that needs no change as it is.
type cast func(f *interp.Frame, v *interp.View) *interp.View

func castOf(from, to types.Type) cast {
	if from == to {
		return func(_ *interp.Frame, v *interp.View) *interp.View { return v }
	}
	if isQuantized(from) || isQuantized(to) {
		before, after := dequantizer(from), quantizer(to)
		between := castOf(expressed(from), expressed(to))
		return func(f *interp.Frame, v *interp.View) *interp.View { return after(f, between(f, before(f, v))) }
	}
	k := nary(conversion(from, to))
	return func(f *interp.Frame, v *interp.View) *interp.View { return mapped(f, to, k, v) }
}

func bitsIn(t types.Type) int {
	if q, ok := t.(quant.UniformType); ok {
		return q.Params().Storage.Width
	}
	if part, isComplex := partOf(t); isComplex {
		return 2 * types.Width(part)
	}
	return types.Width(t)
}

// bitcast puts the narrower elements in the wider ones from the low bits up.
func bitcast(op *ir.Operation) formula {
	elem := elemOf(op.Result(0))
	from, to := bitsIn(elemOf(op.Operand(0))), bitsIn(elem)
	_, isComplex := partOf(elem)
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		v, sizes := f.Packed(in[0]), in[0].Sizes
		if last := len(sizes) - 1; from < to {
			checkSizes(sizes[last:], []int64{int64(to / from)})
			sizes = sizes[:last]
		} else if from > to {
			sizes = append(slices.Clip(sizes), int64(from/to))
		}
		if isComplex {
			return v.As(elem, v.Offset*int64(from/8), sizes)
		}
		out := f.NewArray(elem, sizes)
		for i := range out.Len() {
			var x interp.Value
			for done := 0; done < to; done += from {
				bit := i*int64(to) + int64(done)
				piece := v.Load(v.Offset + bit/int64(from))
				x.Bits |= piece.Bits >> (bit % int64(from)) << done & scalar.Mask(to)
				x.Poison = max(x.Poison, piece.Poison)
			}
			out.Store(i, x)
		}
		return out
	}
}

// reducePrecision rounds to even. What a narrower exponent cannot hold as a normal number is infinite or zero.
func reducePrecision(op *ir.Operation) scalar.Nary {
	t := Expressed(op.Operand(0)).(types.FloatType)
	format := scalar.FloatOf(t)
	exponent, mantissa := int(hloattr.Get[int32](op, "exponent_bits")), int(hloattr.Get[int32](op, "mantissa_bits"))
	dropped, least, limit := t.Precision()-1-mantissa, 0.0, math.Inf(1)
	if exponent < t.Width()-t.Precision() {
		bias := 1<<(exponent-1) - 1
		least, limit = math.Ldexp(1, 1-bias), math.Ldexp(1, bias+1)
	}
	smallest, _ := t.PositiveRange()
	return func(x []interp.Value) interp.Value {
		n := format.Decode(x[0])
		if math.IsNaN(n) && mantissa == 0 { // without a mantissa, its bits are those of an infinity
			return format.Encode(math.Inf(1))
		} else if math.IsNaN(n) || math.IsInf(n, 0) {
			return x[0]
		}
		if dropped > 0 {
			fraction, power := math.Frexp(n)
			if mantissa == 0 && math.Abs(fraction) == 0.75 && power%2 == 0 { // the last bit is the exponent's
				n /= 1.5
			}
			unit := max(math.Ldexp(1, power-1-mantissa), math.Ldexp(smallest, dropped))
			n = math.RoundToEven(n/unit) * unit
		}
		if size := math.Abs(n); size >= limit {
			n = math.Copysign(math.Inf(1), n)
		} else if size < least {
			n = math.Copysign(0, n)
		}
		return format.Encode(n)
	}
}
