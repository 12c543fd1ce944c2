package llvmmodel

import (
	"math"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A formula is a function of floats, with its number of operands.
type formula struct {
	arity int
	exact bool
	k     scalar.Nary
}

// formulaOf returns what libm, or else an intrinsic, has under a name. Its arity is 0 if neither does.
func formulaOf(name string, t types.Type) formula {
	if ours, ok := map[string]string{
		"fabs": "abs", "rint": "roundeven", "nearbyint": "roundeven", "fmod": "rem", "fmax": "maxnum", "fmin": "minnum",
	}[name]; ok {
		name = ours
	}
	among := func(names string) bool { return slices.Contains(strings.Fields(names), name) }
	switch {
	case among("fma fmuladd"):
		return formula{3, name == "fma", scalar.FMA(t)}
	case among("rem maximum minimum maxnum minnum copysign pow atan2"):
		k := scalar.FloatBinary(name, t)
		return formula{2, scalar.IsExact(name), func(x []value) value { return k(x[0], x[1]) }}
	case among("abs sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh " +
		"asinh acosh atanh erf erfc floor ceil round roundeven trunc"):
		k := scalar.FloatUnary(name, t)
		return formula{1, scalar.IsExact(name), func(x []value) value { return k(x[0]) }}
	case name == "hypot":
		f := scalar.FloatOf(t)
		return formula{2, false, func(x []value) value { return f.Encode(math.Hypot(f.Decode(x[0]), f.Decode(x[1]))) }}
	case name == "exp10":
		pow, ten := scalar.FloatBinary("pow", t), scalar.FloatOf(t).Encode(10)
		return formula{1, false, func(x []value) value { return pow(ten, x[0]) }}
	}
	return formula{}
}

// fastMath notes the liberties of op, and returns them.
func fastMath(c *interp.Compiler, op *ir.Operation) (flags llvm.FastMathFlags) {
	if a, ok := op.Attr("fastmathFlags").(interface{ Value() llvm.FastMathFlags }); ok {
		flags = a.Value()
	}
	if flags&^(llvm.NoNaNs|llvm.NoInfs) != 0 {
		c.Allow(interp.Reordered)
	}
	return flags
}

func floatElem(op *ir.Operation) types.Type {
	t := elemOf(op, 0)
	if !types.IsFloat(t) {
		interp.Fail(interp.Unsupported("it has values of type %v", t))
	}
	return t
}

// mapFloats is like kernel.MapN, with poison for the NaNs and infinities that op's flags rule out.
func mapFloats(c *interp.Compiler, op *ir.Operation, k scalar.Nary) interp.Step {
	t, flags := floatElem(op), fastMath(c, op)
	if flags&(llvm.NoNaNs|llvm.NoInfs) == 0 {
		return kernel.MapN(c, op, k)
	}
	format, floats, givesFloat := scalar.FloatOf(t), op.NumOperands(), resultElem(op) == t
	if elemOf(op, floats-1) != t {
		floats--
	}
	isRuledOut := func(x value) bool {
		class := format.Class(x)
		return flags&llvm.NoNaNs != 0 && math.IsNaN(class) || flags&llvm.NoInfs != 0 && math.IsInf(class, 0)
	}
	return kernel.MapN(c, op, func(x []value) value {
		if y := k(x); !slices.ContainsFunc(x[:floats], isRuledOut) && (!givesFloat || !isRuledOut(y)) {
			return y
		}
		return scalar.Poison
	})
}

func mapTwoFloats(c *interp.Compiler, op *ir.Operation, k scalar.Binary) interp.Step {
	if fastMath(c, op) == 0 {
		return kernel.Map2(c, op, k)
	}
	return mapFloats(c, op, func(x []value) value { return k(x[0], x[1]) })
}

func selectStep(c *interp.Compiler, op *ir.Operation) interp.Step {
	fastMath(c, op)
	return kernel.Select(c, op)
}

func addFloats(t table) {
	t.add("fadd fsub fmul fdiv frem", func(c *interp.Compiler, op *ir.Operation) interp.Step {
		return mapTwoFloats(c, op, scalar.FloatBinary(strings.TrimPrefix(op.Name(), "llvm.f"), floatElem(op)))
	})
	t["fneg"] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
		k := scalar.FloatUnary("neg", floatElem(op))
		return mapFloats(c, op, func(x []value) value { return k(x[0]) })
	}
	t["fcmp"] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
		names := strings.Fields("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")
		return mapTwoFloats(c, op, scalar.CompareFloats(names[dialect.Get[llvm.FloatPredicate](op, 0)], floatElem(op)))
	}
	for name := range strings.FieldsSeq(
		"fabs sqrt exp exp2 exp10 log log2 log10 sin cos tan asin acos atan atan2 sinh " +
			"cosh tanh floor ceil round roundeven rint nearbyint trunc maximum minimum maxnum minnum copysign " +
			"pow fma fmuladd") {
		t["intr."+name] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
			formula := formulaOf(name, floatElem(op))
			if !formula.exact {
				c.Allow(interp.Approximate)
			}
			return mapFloats(c, op, formula.k)
		}
	}
	t.add("intr.powi intr.ldexp", func(c *interp.Compiler, op *ir.Operation) interp.Step {
		format, width, isPower := scalar.FloatOf(floatElem(op)), widthOf(elemOf(op, 1)), op.Name() == "llvm.intr.powi"
		c.Allow(interp.Approximate)
		return mapFloats(c, op, func(x []value) value {
			n, _ := scalar.SignedBig(x[1], width).Float64()
			if isPower {
				return format.Encode(math.Pow(format.Decode(x[0]), n))
			}
			return format.Encode(math.Ldexp(format.Decode(x[0]), int(max(-1e5, min(n, 1e5)))))
		})
	})
	t["intr.sincos"] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
		c.Allow(interp.Approximate)
		return sincos(op).on(c, op.OperandRange(), op.ResultRange())
	}
	t["intr.is.fpclass"] = unary(floatClass)
	addFloatCasts(t)
}

func sincos(op *ir.Operation) action {
	t, isVector := floatElem(op), kernel.IsArray(op.Operand(0))
	kernels := []scalar.Unary{scalar.FloatUnary("sin", t), scalar.FloatUnary("cos", t)}
	return func(f *interp.Frame, x []value) value {
		both := make([]value, 2)
		for i, k := range kernels {
			list := lanes(f, x[0])
			for j, lane := range list {
				if lane.Poison == 0 {
					list[j] = k(lane)
				}
			}
			if both[i] = list[0]; isVector {
				both[i] = interp.Share(vectorOf(f, t, list))
			}
		}
		return value{Ref: both}
	}
}

// floatClass tests a bit of the mask: two for NaNs, then eight from -infinity up.
func floatClass(op *ir.Operation, _ int) scalar.Unary {
	t, mask := floatElem(op), number(op, "bit")
	format, isNormal := scalar.FloatOf(t), scalar.IsNormal(t)
	if mask&1 != mask>>1&1 {
		interp.Fail(interp.Unsupported("it tells quiet NaNs from signaling ones"))
	}
	return func(x value) value {
		class, bit := format.Class(x), 7+isNormal(x).Bits
		switch {
		case math.IsNaN(class):
			return interp.Bool(mask&1 != 0)
		case class == 0:
			bit = 6
		case math.IsInf(class, 0):
			bit = 9
		}
		if math.Signbit(class) {
			bit = 11 - bit
		}
		return interp.Bool(mask>>bit&1 != 0)
	}
}

func addFloatCasts(t table) {
	t.add("fpext fptrunc", unary(func(op *ir.Operation, _ int) scalar.Unary {
		widthOf(resultElem(op))
		return scalar.ConvertFloat(elemOf(op, 0), resultElem(op))
	}))
	t.add("sitofp uitofp", unary(func(op *ir.Operation, width int) scalar.Unary {
		widthOf(resultElem(op))
		return nonNegative(op, width, scalar.IntToFloat(width, op.Name() == "llvm.sitofp", resultElem(op)))
	}))
	t.add("fptosi fptoui", unary(func(op *ir.Operation, _ int) scalar.Unary {
		return scalar.FloatToInt(elemOf(op, 0), widthOf(resultElem(op)), op.Name() == "llvm.fptosi", false)
	}))
	modes := map[string]string{"intr.lround intr.llround": "round", "intr.lrint intr.llrint": "roundeven"}
	for names, mode := range modes {
		t.add(names, unary(func(op *ir.Operation, _ int) scalar.Unary {
			round := scalar.FloatUnary(mode, elemOf(op, 0))
			convert := scalar.FloatToInt(elemOf(op, 0), widthOf(resultElem(op)), true, false)
			return func(x value) value { return convert(round(x)) }
		}))
	}
}
