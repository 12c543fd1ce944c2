package models

import (
	"math"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/internal/dialects/indexops"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var findArith = lazily(func() table {
	t := table{
		"arith.constant": constant,
		"arith.select":   kernel.Select,
		"arith.cmpi": func(c *compiler, op *ir.Operation) step {
			return compareInts(c, op, arith.CmpIOp{Operation: op}.Predicate().String())
		},
		"arith.cmpf": func(c *compiler, op *ir.Operation) step {
			predicate := arith.CmpFOp{Operation: op}.Predicate().String()
			return floats2(c, op, scalar.CompareFloats(predicate, elemOf(op.Operand(0))))
		},
		"arith.negf": floatUnary("neg"),

		"arith.extsi": resize(true), "arith.extui": resize(false), "arith.trunci": resize(false),
		"arith.index_cast": resize(true), "arith.index_castui": resize(false),
		"arith.sitofp": intToFloat(true), "arith.uitofp": intToFloat(false),
		"arith.fptosi": floatToInt(true), "arith.fptoui": floatToInt(false),
		"arith.extf": convertFloat, "arith.truncf": convertFloat,
		"arith.scaling_extf": scaling("mul"), "arith.scaling_truncf": scaling("div"),
		"arith.bitcast": func(c *compiler, op *ir.Operation) step {
			if types.IsMemRef(op.Result(0).Type()) {
				return memRefBitcast(c, op)
			}
			return kernel.Map1(c, op, func(x value) value { return x })
		},

		"arith.addui_extended": extended("add", ""),
		"arith.mulsi_extended": extended("mul", "mulhs"),
		"arith.mului_extended": extended("mul", "mulhu"),
	}
	for _, name := range []string{"add", "sub", "mul", "and", "or", "xor", "shl"} {
		t["arith."+name+"i"] = integer(name)
	}
	for _, name := range []string{
		"shrs", "shru", "divs", "divu", "rems", "remu", "ceildivs", "ceildivu", "floordivs", "maxs",
		"maxu", "mins", "minu",
	} {
		t["arith."+name+"i"] = integer(name)
	}
	for _, name := range []string{"add", "sub", "mul", "div", "rem", "maximum", "minimum", "maxnum", "minnum"} {
		t["arith."+name+"f"] = floatBinary(name)
	}
	return t
})

func findIndex(op *ir.Operation) interp.Meaning {
	switch name := mnemonic(op); name {
	case "constant", "bool.constant":
		return constant
	case "sizeof":
		return func(c *compiler, op *ir.Operation) step {
			c.Constant(op.Result(0), indexValue(64))
			return nil
		}
	case "casts", "castu":
		return resize(name == "casts")
	case "cmp":
		return func(c *compiler, op *ir.Operation) step {
			return compareInts(c, op, dialect.Get[indexops.Predicate](op, 0).String())
		}
	default:
		return integer(name)
	}
}

func constant(c *compiler, op *ir.Operation) step {
	c.Constant(op.Result(0), interp.Constant(op.Attr("value"), op.Result(0).Type()))
	return nil
}

func elemOf(v *ir.Value) types.Type { return types.ElemOrSelf(v.Type()) }
func widthOf(v *ir.Value) int       { return types.Width(elemOf(v)) }

func flagsOf(op *ir.Operation) (flags scalar.Flags) {
	overflow, _ := op.Attr("overflowFlags").(dialect.EnumAttr[arith.OverflowFlags])
	if overflow != (dialect.EnumAttr[arith.OverflowFlags]{}) {
		if overflow.Value()&arith.NSW != 0 {
			flags |= scalar.NSW
		}
		if overflow.Value()&arith.NUW != 0 {
			flags |= scalar.NUW
		}
	}
	if op.Info().PropertyIndex("isExact") >= 0 && op.Attr("isExact") == attrs.Unit {
		flags |= scalar.Exact
	}
	return flags
}

func integer(name string) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		if emitWord(c, op, name) {
			return nil
		}
		k := scalar.Int(name, widthOf(op.Result(0)), flagsOf(op))
		switch name {
		case "divs", "divu", "rems", "remu", "ceildivs", "ceildivu", "floordivs":
			return kernel.Divide(c, op, k)
		}
		return kernel.Map2(c, op, k)
	}
}

func compareInts(c *compiler, op *ir.Operation, predicate string) step {
	if emitWord(c, op, predicate) {
		return nil
	}
	return kernel.Map2(c, op, scalar.CompareInts(predicate, widthOf(op.Operand(0))))
}

// extended is for an op with a second result: the high half of a product, or a carry.
func extended(low, high string) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		width := widthOf(op.Result(0))
		k, less := scalar.Int(low, width, 0), scalar.CompareInts("ult", width)
		rest := func(x, y value) value { return less(k(x, y), x) }
		if high != "" {
			rest = scalar.Int(high, width, 0)
		}
		return both(kernel.Map2(c, op, k), kernel.Map2Into(c, op, 1, rest))
	}
}

func both(first, second step) step {
	return func(f *frame) {
		first(f)
		second(f)
	}
}

func resize(signed bool) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		if types.IsMemRef(op.Result(0).Type()) {
			return memRefBitcast(c, op)
		}
		if emitResize(c, op, signed) {
			return nil
		}
		return kernel.Map1(c, op, scalar.Resize(widthOf(op.Operand(0)), widthOf(op.Result(0)), signed, flagsOf(op)))
	}
}

func memRefBitcast(c *compiler, op *ir.Operation) step {
	if widthOf(op.Operand(0)) != widthOf(op.Result(0)) {
		interp.Fail(interp.Unsupported("it changes the width of a memref's elements"))
	}
	elem := elemOf(op.Result(0))
	return viewOp(c, op, func(_ *frame, v *view) *view { return v.As(elem, 0, nil).With(v.Offset, v.Sizes, v.Strides) })
}

func intToFloat(signed bool) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		return kernel.Map1(c, op, scalar.IntToFloat(widthOf(op.Operand(0)), signed, elemOf(op.Result(0))))
	}
}

func floatToInt(signed bool) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		return kernel.Map1(c, op, scalar.FloatToInt(elemOf(op.Operand(0)), widthOf(op.Result(0)), signed, false))
	}
}

func conversion(op *ir.Operation, from, to types.Type) scalar.Unary {
	if slot := op.Info().PropertyIndex("roundingmode"); slot >= 0 {
		if mode := dialect.Get[arith.RoundingMode](op, slot); mode != arith.ToNearestEven {
			names := [...]string{
				arith.Downward: "floor", arith.Upward: "ceil", arith.TowardZero: "trunc", arith.ToNearestAway: "round",
			}
			return scalar.RoundFloat(from, to, names[mode])
		}
	}
	return scalar.ConvertFloat(from, to)
}

func convertFloat(c *compiler, op *ir.Operation) step {
	return floats1(c, op, conversion(op, elemOf(op.Operand(0)), elemOf(op.Result(0))))
}

// scaling multiplies or divides, in the wider type, by the exponent of a scale.
func scaling(name string) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		from, to := elemOf(op.Operand(0)), elemOf(op.Result(0))
		wide := to
		if name == "div" {
			wide = from
		}
		toPower, widen := scalar.RoundFloat(elemOf(op.Operand(1)), types.F8E8M0FNU, "trunc"),
			scalar.ConvertFloat(types.F8E8M0FNU, wide)
		in, apply, out := scalar.ConvertFloat(from, wide), scalar.FloatBinary(name, wide), conversion(op, wide, to)
		return floats2(c, op, func(x, scale value) value { return out(apply(in(x), widen(toPower(scale)))) })
	}
}

func floatUnary(name string) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		if !scalar.IsExact(name) {
			c.Allow(interp.Approximate)
		}
		return floats1(c, op, scalar.FloatUnary(name, elemOf(op.Operand(0))))
	}
}

func floatBinary(name string) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		if !scalar.IsExact(name) {
			c.Allow(interp.Approximate)
		} else if name == "maxnum" || name == "minnum" { // either zero is right
			c.Allow(interp.Approximate)
		}
		if quick := quickFloat(c, op, name); quick != nil {
			return quick
		}
		return floats2(c, op, scalar.FloatBinary(name, elemOf(op.Operand(0))))
	}
}

// excluded notes the leeway that op's fast-math flags give, and returns those that make poison.
func excluded(c *compiler, op *ir.Operation) arith.FastMathFlags {
	a, ok := op.Attr("fastmath").(dialect.EnumAttr[arith.FastMathFlags])
	if !ok {
		return 0
	}
	const promises = arith.NoNaNs | arith.NoInfs
	if a.Value()&^promises != 0 {
		c.Allow(interp.Reordered)
	}
	return a.Value() & promises
}

// isExcluded returns the test for a value of type t that the flags rule out.
func isExcluded(t types.Type, flags arith.FastMathFlags) func(value) bool {
	if pair, ok := t.(types.ComplexType); ok {
		part := isExcluded(pair.Elem(), flags)
		return func(x value) bool { return part(x.Ref.([]value)[0]) || part(x.Ref.([]value)[1]) }
	}
	if !types.IsFloat(t) {
		return func(value) bool { return false }
	}
	format := scalar.FloatOf(t)
	return func(x value) bool {
		n := format.Class(x)
		return flags&arith.NoNaNs != 0 && math.IsNaN(n) || flags&arith.NoInfs != 0 && math.IsInf(n, 0)
	}
}

// floatsN is like [kernel.MapN], and heeds fast-math flags.
func floatsN(c *compiler, op *ir.Operation, k scalar.Nary) step {
	flags := excluded(c, op)
	if flags == 0 {
		return kernel.MapN(c, op, k)
	}
	var tests []func(value) bool
	for v := range op.Operands() {
		tests = append(tests, isExcluded(elemOf(v), flags))
	}
	result := isExcluded(elemOf(op.Result(0)), flags)
	return kernel.MapN(c, op, func(x []value) value {
		for i, test := range tests {
			if test(x[i]) {
				return scalar.Poison
			}
		}
		if z := k(x); z.Poison != 0 || !result(z) {
			return z
		}
		return scalar.Poison
	})
}

func floats1(c *compiler, op *ir.Operation, k scalar.Unary) step {
	if excluded(c, op) == 0 {
		return kernel.Map1(c, op, k)
	}
	return floatsN(c, op, func(x []value) value { return k(x[0]) })
}

func floats2(c *compiler, op *ir.Operation, k scalar.Binary) step {
	if excluded(c, op) == 0 {
		return kernel.Map2(c, op, k)
	}
	return floatsN(c, op, func(x []value) value { return k(x[0], x[1]) })
}

// combiners has the [scalar.Combiner] of each kind of atomic update.
var combiners = [...]string{
	arith.AtomicAddF: "add", arith.AtomicAddI: "add", arith.AtomicMulF: "mul", arith.AtomicMulI: "mul",
	arith.AtomicAndI: "and", arith.AtomicOrI: "or", arith.AtomicXOrI: "xor",
	arith.AtomicMaxS: "maxs", arith.AtomicMaxU: "maxu", arith.AtomicMinS: "mins", arith.AtomicMinU: "minu",
	arith.AtomicMaximumF: "maximum", arith.AtomicMaxNumF: "maxnum", arith.AtomicMinimumF: "minimum",
	arith.AtomicMinNumF: "minnum",
}

func combiner(kind arith.AtomicKind, t types.Type) scalar.Binary {
	if kind == arith.AtomicAssign {
		return func(_, y value) value { return y }
	}
	return scalar.Combiner(combiners[kind], t)
}
