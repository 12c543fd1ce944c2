package tolinalg

import (
	"math"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const elementwiseOps = `abs add and atan2 cbrt ceil clamp compare complex convert cosine count_leading_zeros divide
	exponential exponential_minus_one floor imag is_finite log log_plus_one logistic maximum minimum multiply negate not
	or popcnt power real reduce_precision remainder round_nearest_afz round_nearest_even rsqrt select
	shift_left shift_right_arithmetic shift_right_logical sign sine sqrt subtract tan tanh uniform_dequantize
	uniform_quantize xor`

// mnemonics has the names that differ in arith, math and complex.
var mnemonics = map[string]string{
	"subtract": "sub", "multiply": "mul", "divide": "div", "remainder": "rem", "power": "pow", "negate": "neg",
	"cosine": "cos", "sine": "sin", "exponential": "exp", "exponential_minus_one": "expm1", "log_plus_one": "log1p",
	"round_nearest_afz": "round", "round_nearest_even": "roundeven", "popcnt": "ctpop", "count_leading_zeros": "ctlz",
	"shift_left": "shli", "shift_right_arithmetic": "shrsi", "shift_right_logical": "shrui", "real": "re", "imag": "im",
}

func elementwise(l *lowering, op *ir.Operation, in []array) array {
	name, t, result := shortName(op), in[len(in)-1].elem, expressed(elemOf(op.Result(0)))
	switch name {
	case "convert", "uniform_quantize", "uniform_dequantize":
		return l.cast(in[0], result)
	}
	if short, ok := mnemonics[name]; ok {
		name = short
	}
	return l.mapped(result, in, func(x []*ir.Value) *ir.Value {
		switch name {
		case "select":
			return l.sel(x[0], x[1], x[2])
		case "complex":
			return l.pair(x[0], x[1])
		case "clamp":
			return l.compute("minimum", t, l.compute("maximum", t, x[1], x[0]), x[2])
		case "reduce_precision":
			return l.reducePrecision(x[0], int(hloattr.Get[int32](op, "exponent_bits")),
				int(hloattr.Get[int32](op, "mantissa_bits")))
		case "compare":
			d := hloattr.Get[stablehlo.Direction](op, "comparison_direction")
			if hloattr.Get[stablehlo.CompareType](op, "compare_type") == stablehlo.CompareTotalOrder &&
				types.IsFloat(t) {
				return l.compare(d, types.I64, l.ordinal(x[0]), l.ordinal(x[1]))
			}
			return l.compare(d, t, x[0], x[1])
		}
		return l.compute(name, t, x...)
	})
}

// compute builds an operation on elements of the StableHLO type t.
func (l *lowering) compute(name string, t types.Type, x ...*ir.Value) *ir.Value {
	switch {
	case name == "add" || name == "sub" || name == "mul":
		return l.calc(name, x[0], x[1])
	case name == "logistic":
		wide := widened(t)
		unit, e := l.number(wide, 1), l.compute("exp", wide, l.compute("neg", wide, l.convert(x[0], t, wide)))
		return l.convert(l.calc("div", unit, l.calc("add", unit, e)), wide, t)
	case isComplex(t):
		return l.onComplex(name, x)
	case types.IsFloat(t):
		return l.onFloats(name, x)
	}
	return l.onIntegers(name, t, x)
}

func (l *lowering) onFloats(name string, x []*ir.Value) *ir.Value {
	switch name {
	case "div", "rem", "neg", "maximum", "minimum":
		return l.op("arith."+name+"f", x...)
	case "abs", "pow":
		return l.op("math."+name+"f", x...)
	case "re":
		return x[0]
	case "im":
		return l.number(x[0].Type(), 0)
	case "is_finite":
		return l.opTo("math.isfinite", types.I1, x[0])
	case "sign":
		return l.sel(l.test(x[0], arith.FloatONE, 0), l.op("math.copysign", l.number(x[0].Type(), 1), x[0]), x[0])
	}
	return l.op("math."+name, x...)
}

func (l *lowering) onComplex(name string, x []*ir.Value) *ir.Value {
	t := x[0].Type()
	switch name {
	case "abs", "re", "im":
		return l.opTo("complex."+name, partOf(t), x[0])
	case "maximum":
		return l.sel(l.compare(stablehlo.GT, t, x[0], x[1]), x[0], x[1])
	case "minimum":
		return l.sel(l.compare(stablehlo.LT, t, x[0], x[1]), x[0], x[1])
	case "cbrt":
		r := l.op("math.cbrt", l.onComplex("abs", x))
		angle := l.calc("div", l.opTo("complex.angle", partOf(t), x[0]), l.number(partOf(t), 3))
		return l.pair(l.calc("mul", r, l.op("math.cos", angle)), l.calc("mul", r, l.op("math.sin", angle)))
	}
	return l.op("complex."+name, x...)
}

// onIntegers keeps from arith the operands for which it has no result.
func (l *lowering) onIntegers(name string, t types.Type, in []*ir.Value) *ir.Value {
	x, y, width, suffix := in[0], in[len(in)-1], int64(types.Width(t)), "ui"
	if isSigned(t) {
		suffix = "si"
	}
	switch name {
	case "and", "or", "xor":
		return l.op("arith."+name+"i", x, y)
	case "maximum", "minimum":
		return l.op("arith."+name[:3]+suffix, x, y)
	case "not":
		return l.by("arith.xori", x, -1)
	case "neg":
		return l.calc("sub", l.integer(t, 0), x)
	case "abs":
		return l.op("math.absi", x)
	case "sign":
		return l.by("arith.minsi", l.by("arith.maxsi", x, -1), 1)
	case "shli", "shrui", "shrsi":
		safe := l.by("arith.minui", y, width-1)
		z := l.op("arith."+name, x, safe)
		if name == "shrsi" {
			return z
		}
		return l.sel(arith.CmpI(l.b, y, safe, arith.EQ), z, l.integer(t, 0))
	case "div", "rem":
		byZero, instead := l.equals(y, 0), x
		unsafe := byZero
		if isSigned(t) {
			unsafe = l.or(byZero, l.and(l.equals(x, -1<<(width-1)), l.equals(y, -1)))
		}
		if name == "div" {
			instead = l.integer(t, -1)
		}
		return l.sel(byZero, instead, l.op("arith."+name+suffix, x, l.sel(unsafe, l.integer(t, 1), y)))
	case "pow":
		return l.power(t, x, y)
	}
	return l.op("math."+name, x)
}

// power wraps around. A negative exponent gives 0, unless the base is 1 or -1.
func (l *lowering) power(t types.Type, x, y *ir.Value) *ir.Value {
	start := []*ir.Value{l.integer(t, 1), x, y}
	z := l.loop(zero, known(int64(types.Width(t))), one, start, func(_ index, s []*ir.Value) []*ir.Value {
		z := l.sel(l.equals(l.by("arith.andi", s[2], 1), 0), s[0], l.calc("mul", s[0], s[1]))
		return []*ir.Value{z, l.calc("mul", s[1], s[1]), l.compute("shrui", t, s[2], l.integer(t, 1))}
	})[0]
	if !isSigned(t) {
		return z
	}
	isWhole := l.or(l.compare(stablehlo.GE, t, y, l.integer(t, 0)), l.or(l.equals(x, 1), l.equals(x, -1)))
	return l.sel(isWhole, z, l.integer(t, 0))
}

// compare orders complex numbers by their real parts first.
func (l *lowering) compare(d stablehlo.Direction, t types.Type, x, y *ir.Value) *ir.Value {
	switch {
	case isComplex(t):
		a, b := l.parts(x)
		c, e := l.parts(y)
		t = partOf(t)
		return l.sel(l.compare(stablehlo.EQ, t, a, c), l.compare(d, t, b, e), l.compare(d, t, a, c))
	case types.IsFloat(t):
		return arith.CmpF(l.b, x, y, [...]arith.FloatPredicate{
			arith.FloatOEQ, arith.FloatUNE, arith.FloatOGE, arith.FloatOGT, arith.FloatOLE, arith.FloatOLT,
		}[d])
	case isSigned(t):
		return arith.CmpI(l.b, x, y, [...]arith.IntPredicate{arith.EQ, arith.NE, arith.SGE, arith.SGT,
			arith.SLE, arith.SLT}[d])
	}
	return arith.CmpI(l.b, x, y, [...]arith.IntPredicate{arith.EQ, arith.NE, arith.UGE, arith.UGT,
		arith.ULE, arith.ULT}[d])
}

// ordinal returns a signed integer that has a float's place in the total order.
func (l *lowering) ordinal(x *ir.Value) *ir.Value {
	width := int64(types.Width(x.Type()))
	if x.Type().String() == "f8E8M0FNU" { // it has no sign
		return l.opTo("arith.extui", types.I16, l.bits(x))
	}
	x = l.bits(x)
	return l.xor(x, l.by("arith.shrui", l.by("arith.shrsi", x, width-1), 1))
}

// reducePrecision rounds to even. What a narrower exponent cannot hold as a normal number is infinite or zero.
func (l *lowering) reducePrecision(x *ir.Value, exponent, mantissa int) *ir.Value {
	t := x.Type().(types.FloatType)
	wide := widened(t).(types.FloatType)
	x = l.convert(x, t, wide)
	y := x
	if dropped := t.Precision() - 1 - mantissa; dropped > 0 {
		bits, cut := l.bits(x), int64(wide.Precision()-1-mantissa)
		bias := l.by("arith.addi", l.by("arith.andi", l.by("arith.shrui", bits, cut), 1), 1<<(cut-1)-1)
		y = l.opTo("arith.bitcast", wide, l.by("arith.andi", l.calc("add", bits, bias), -1<<cut))
		if least, _ := t.PositiveRange(); wide != t { // t's subnormal numbers have fewer digits
			unit := l.number(wide, math.Ldexp(least, dropped))
			isSmall := l.test(l.op("math.absf", x), arith.FloatOLT, math.Ldexp(least, t.Precision()-1))
			y = l.sel(isSmall, l.calc("mul", l.op("math.roundeven", l.calc("div", x, unit)), unit), y)
		}
	}
	infinity := l.number(wide, math.Inf(1))
	if exponent < t.Width()-t.Precision() {
		bias, size := 1<<(exponent-1)-1, l.op("math.absf", y)
		size = l.sel(l.test(size, arith.FloatOLT, math.Ldexp(1, 1-bias)), l.number(wide, 0), size)
		y = l.op("math.copysign", l.sel(l.test(size, arith.FloatOGE, math.Ldexp(1, bias+1)), infinity, size), y)
	}
	nan := x
	if mantissa == 0 { // without a mantissa, its bits are those of an infinity
		nan = infinity
	}
	return l.convert(l.sel(arith.CmpF(l.b, x, x, arith.FloatUNO), nan, y), wide, t)
}

func mapElements(l *lowering, op *ir.Operation, in []array) array {
	return l.mapped(elemOf(op.Result(0)), in, func(x []*ir.Value) *ir.Value { return l.apply(op.Region(0), x...)[0] })
}
