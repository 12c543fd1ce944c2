package tolinalg

import (
	"math"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// expressed returns the type of the floats that a quantized type stands for, or else t.
func expressed(t types.Type) types.Type {
	if q, ok := t.(quant.UniformType); ok {
		return q.Params().Expressed
	}
	return t
}

// cast converts each element, and quantizes or dequantizes it if need be.
func (l *lowering) cast(a array, to types.Type) array {
	switch {
	case a.elem == to:
		return a
	case expressed(a.elem) != a.elem:
		return l.cast(l.quantization(a, a.elem, expressed(a.elem)), to)
	case expressed(to) != to:
		return l.quantization(l.cast(a, expressed(to)), to, to)
	case stored(a.elem) == stored(to) && to != types.I1:
		return array{a.v, to, a.shape}
	}
	return l.mapped(to, []array{a}, func(x []*ir.Value) *ir.Value { return l.convert(x[0], a.elem, to) })
}

// convert saturates from floats to integers, and drops an imaginary part.
func (l *lowering) convert(x *ir.Value, from, to types.Type) *ir.Value {
	switch {
	case from == to:
		return x
	case isComplex(from) || isComplex(to):
		re, im := l.parts(x)
		if re = l.convert(re, partOf(from), partOf(to)); !isComplex(to) {
			return re
		}
		return l.pair(re, l.convert(im, partOf(from), partOf(to)))
	case to == types.I1:
		return l.compare(stablehlo.NE, widened(from), l.convert(x, from, widened(from)), l.number(widened(from), 0))
	case types.IsFloat(from) && !types.IsFloat(to):
		return l.saturate(l.convert(x, from, widened(from)), to)
	}
	name, grows := "arith.trunci", types.Width(to)-types.Width(from)
	switch {
	case types.IsFloat(from) && grows < 0:
		name = "arith.truncf"
	case types.IsFloat(from) && (to == types.F64 || to == types.F32):
		name = "arith.extf"
	case types.IsFloat(from): // a narrow type need not hold all of a narrower one
		return l.convert(l.convert(x, from, types.F32), types.F32, to)
	case types.IsFloat(to) && isSigned(from):
		name = "arith.sitofp"
	case types.IsFloat(to):
		name = "arith.uitofp"
	case grows == 0:
		return x
	case grows > 0 && isSigned(from):
		name = "arith.extsi"
	case grows > 0:
		name = "arith.extui"
	}
	return l.opTo(name, stored(to), x)
}

// saturate gives 0 for a NaN.
func (l *lowering) saturate(x *ir.Value, to types.Type) *ir.Value {
	name, width, least := "arith.fptoui", types.Width(to), int64(0)
	if isSigned(to) {
		name, width, least = "arith.fptosi", width-1, -1<<(width-1)
	}
	limit := math.Ldexp(1, width)
	fits := l.and(l.test(x, arith.FloatOGT, float64(least)), l.test(x, arith.FloatOLT, limit))
	n := l.opTo(name, stored(to), l.sel(fits, x, l.number(x.Type(), 0)))
	n = l.sel(l.test(x, arith.FloatOLE, float64(least)), l.integer(to, least), n)
	return l.sel(l.test(x, arith.FloatOGE, limit), l.integer(to, ^least), n)
}

// fromIndex converts an index to any element type.
func (l *lowering) fromIndex(x index, to types.Type) *ir.Value {
	if x.Value == nil {
		return l.convert(l.integer(types.I64, x.Int), types.I64, to)
	}
	return l.convert(l.opTo("arith.index_cast", types.I64, x.Value), types.I64, to)
}

// quantization goes between the quantized type t and the floats that it expresses, in either direction.
func (l *lowering) quantization(a array, t, to types.Type) array {
	p := t.(quant.UniformType).Params()
	float, storage := p.Expressed, types.Type(types.UnsignedInteger(p.Storage.Width))
	if p.Storage.Signed {
		storage = types.SignedInteger(p.Storage.Width)
	}
	var scales, zeros []attrs.Attribute
	for i := range p.Steps.Len() {
		scales = append(scales, attrs.Float(float, p.Steps.At(i).Scale.Float64()))
		zeros = append(zeros, attrs.Float(types.F64, float64(p.Steps.At(i).ZeroPoint)))
	}
	var shape, axis []int64
	if p.Granularity == quant.PerAxis {
		shape, axis = []int64{int64(len(scales))}, []int64{int64(p.Axis)}
	}
	in := []array{
		a, l.dense(attrs.DenseOf(types.Tensor(shape, float), scales...), float),
		l.dense(attrs.DenseOf(types.Tensor(shape, types.F64), zeros...), types.F64),
	}
	accesses := []access{along(hloattr.DimsExcept(a.rank())), along(axis), along(axis)}
	return l.combine(to, l.sizes(a), in, accesses, func(x []*ir.Value) *ir.Value {
		if to != t {
			steps := l.calc("sub", l.convert(x[0], storage, types.F64), x[2])
			return l.calc("mul", l.convert(steps, types.F64, float), x[1])
		}
		n := l.calc("add", l.calc("div", x[0], x[1]), l.convert(x[2], types.F64, float))
		n = l.sel(arith.CmpF(l.b, n, n, arith.FloatUNO), x[2], l.convert(n, float, types.F64))
		n = l.op("arith.maximumf", n, l.number(types.F64, float64(p.Storage.Min)))
		n = l.op("arith.minimumf", n, l.number(types.F64, float64(p.Storage.Max)))
		return l.convert(l.opTo("arith.fptosi", types.I64, l.op("math.roundeven", n)), types.I64, storage)
	})
}

func bitsIn(t types.Type) int64 {
	if isComplex(t) {
		return 2 * bitsIn(partOf(t))
	}
	return int64(types.Width(stored(t)))
}

// resize cuts an integer short, or puts zeros before it.
func (l *lowering) resize(x *ir.Value, width int64) *ir.Value {
	return l.convert(x, types.UnsignedInteger(types.Width(x.Type())), types.UnsignedInteger(int(width)))
}

// join returns the integer that has the pieces from its low bits up.
func (l *lowering) join(pieces ...*ir.Value) *ir.Value {
	width := bitsIn(pieces[0].Type())
	whole := l.resize(pieces[0], width*int64(len(pieces)))
	for i, piece := range pieces[1:] {
		whole = l.or(whole, l.by("arith.shli", l.resize(piece, bitsIn(whole.Type())), width*int64(i+1)))
	}
	return whole
}

func (l *lowering) bits(x *ir.Value) *ir.Value {
	if t := x.Type(); isComplex(t) {
		re, im := l.parts(x)
		return l.join(l.bits(re), l.bits(im))
	} else if types.IsFloat(t) {
		return l.opTo("arith.bitcast", types.Integer(types.Width(t)), x)
	}
	return x
}

// fromBits reads an element from the low bits of x.
func (l *lowering) fromBits(x *ir.Value, t types.Type) *ir.Value {
	if part := partOf(t); isComplex(t) {
		return l.pair(l.fromBits(x, part), l.fromBits(l.by("arith.shrui", x, bitsIn(part)), part))
	} else if x = l.resize(x, bitsIn(t)); types.IsFloat(t) {
		return l.opTo("arith.bitcast", t, x)
	}
	return x
}

// bitcast puts the narrower elements in the wider ones from the low bits up.
func bitcast(l *lowering, op *ir.Operation, in []array) array {
	a, elem := in[0], elemOf(op.Result(0))
	from, to, rank := bitsIn(a.elem), bitsIn(elem), a.rank()
	switch {
	case stored(a.elem) == stored(elem):
		return a
	case from == to:
		return l.mapped(elem, in, func(x []*ir.Value) *ir.Value { return l.fromBits(l.bits(x[0]), elem) })
	case from > to:
		return l.generate(elem, append(l.sizes(a), known(from/to)), func(at []index) *ir.Value {
			whole := l.bits(l.at(a, at[:rank]...))
			return l.fromBits(l.op("arith.shrui", whole, l.fromIndex(l.mul(at[rank], known(to)), whole.Type())), elem)
		})
	}
	return l.generate(elem, l.sizes(a)[:rank-1], func(at []index) *ir.Value {
		pieces := make([]*ir.Value, to/from)
		for i := range pieces {
			pieces[i] = l.bits(l.at(a, append(slices.Clip(at), known(int64(i)))...))
		}
		return l.fromBits(l.join(pieces...), elem)
	})
}
