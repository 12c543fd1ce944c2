package mathops

import (
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/types"
)

var (
	floatLike = dialect.AnyFloat.Like()
	intLike   = dialect.SignlessOrIndex.Like()
	fastMath  = dialect.Attrs{arith.FastMathAttr.Default("fastmath", 0)}
)

const flags = " (`fastmath` `` $fastmath^)?"

// uniform declares an op whose operands and result have one type.
func uniform(name, goName, summary string, t dialect.TypeConstraint, operands []string) *dialect.OpDef {
	if len(operands) == 0 {
		operands = []string{"operand"}
	}
	def := &dialect.OpDef{
		Name: "math." + name, GoName: goName, Summary: summary, Results: dialect.Values{t.Named("result")},
		Traits: dialect.Traits{dialect.Pure, dialect.Elementwise, dialect.SameOperandsAndResultType},
		Format: "$" + strings.Join(operands, " `,` $") + " attr-dict `:` type($result)",
	}
	for _, operand := range operands {
		def.Operands = append(def.Operands, t.Named(operand))
	}
	return def
}

func onInts(name, goName, summary string, operands ...string) *dialect.OpDef {
	return uniform(name, goName, summary, intLike, operands)
}

//go:noinline
func onFloats(name, goName, summary string, operands ...string) *dialect.OpDef {
	def := uniform(name, goName, summary, floatLike, operands)
	def.Attrs, def.Format = fastMath, strings.Replace(def.Format, " attr-dict", flags+" attr-dict", 1)
	return def
}

func written(format string, def *dialect.OpDef) *dialect.OpDef {
	def.Format = format
	return def
}

func classifier(name, goName, summary string) *dialect.OpDef {
	bools := func(t types.Type) types.Type { return types.WithElemOrSelf(t, types.I1) }
	return &dialect.OpDef{
		Name: "math." + name, GoName: goName, Summary: summary, Attrs: fastMath,
		Operands: dialect.Values{floatLike.Named("operand")},
		Results:  dialect.Values{dialect.I1.Like().Named("result")},
		Traits:   dialect.Traits{dialect.Pure, dialect.Elementwise, dialect.TypeFrom("result", "operand", bools)},
		Format:   "$operand attr-dict `:` type($operand)",
	}
}

var defs = []dialect.Def{
	onInts("absi", "AbsI", "The magnitude of a signed integer"),
	onInts("ctlz", "CountLeadingZeros", "The number of zeros above the highest set bit"),
	onInts("cttz", "CountTrailingZeros", "The number of zeros below the lowest set bit"),
	onInts("ctpop", "CountOnes", "The number of set bits"),
	onInts("ipowi", "IPowI", "A signed integer to a signed power", "lhs", "rhs"),

	onFloats("absf", "AbsF", "The magnitude of a float"),
	onFloats("copysign", "CopySign", "The first float with the sign of the second", "lhs", "rhs"),
	onFloats("ceil", "", "Rounds up to a whole number"),
	onFloats("floor", "", "Rounds down to a whole number"),
	onFloats("round", "", "Rounds to the nearest whole number, with ties away from zero"),
	onFloats("roundeven", "RoundEven", "Rounds to the nearest whole number, with ties to even"),
	onFloats("trunc", "", "Rounds towards zero to a whole number"),
	onFloats("fma", "FMA", "a × b + c, rounded once", "a", "b", "c"),
	written("$value `to` ` ` `[` $min `,` $max `]`"+flags+" attr-dict `:` type($result)",
		onFloats("clampf", "ClampF", "The nearest float in a range", "value", "min", "max")),

	onFloats("sqrt", "", "The square root"),
	onFloats("rsqrt", "", "One over the square root"),
	onFloats("cbrt", "", "The cube root"),
	onFloats("powf", "PowF", "A float to a float power", "lhs", "rhs"),
	onFloats("exp", "", "e to a power"),
	onFloats("exp2", "", "Two to a power"),
	onFloats("expm1", "", "e to a power, less one"),
	onFloats("log", "", "The natural logarithm"),
	onFloats("log2", "", "The logarithm to base two"),
	onFloats("log10", "", "The logarithm to base ten"),
	onFloats("log1p", "", "The natural logarithm of one more than the operand"),
	onFloats("erf", "", "The error function"),
	onFloats("erfc", "", "One less the error function"),

	onFloats("sin", "", "The sine"),
	onFloats("cos", "", "The cosine"),
	onFloats("tan", "", "The tangent"),
	onFloats("asin", "", "The inverse sine"),
	onFloats("acos", "", "The inverse cosine"),
	onFloats("atan", "", "The inverse tangent"),
	onFloats("atan2", "", "The angle of the point whose y and x are given", "lhs", "rhs"),
	onFloats("sinh", "", "The hyperbolic sine"),
	onFloats("cosh", "", "The hyperbolic cosine"),
	onFloats("tanh", "", "The hyperbolic tangent"),
	onFloats("asinh", "", "The inverse hyperbolic sine"),
	onFloats("acosh", "", "The inverse hyperbolic cosine"),
	onFloats("atanh", "", "The inverse hyperbolic tangent"),

	classifier("isfinite", "IsFinite", "Whether a float is neither infinite nor NaN"),
	classifier("isinf", "IsInf", "Whether a float is infinite"),
	classifier("isnan", "IsNaN", "Whether a float is NaN"),
	classifier("isnormal", "IsNormal", "Whether a float is finite, and neither zero nor subnormal"),

	&dialect.OpDef{
		Name: "math.fpowi", GoName: "FPowI", Summary: "A float to a signed integer power", Attrs: fastMath,
		Operands: dialect.Values{floatLike.Named("lhs"), intLike.Named("rhs")},
		Results:  dialect.Values{floatLike.Named("result")},
		Traits:   dialect.Traits{dialect.Pure, dialect.Elementwise, dialect.SameOperandsAndResultShape, dialect.AllTypesMatch("lhs", "result")},
		Format:   "$lhs `,` $rhs" + flags + " attr-dict `:` type($lhs) `,` type($rhs)",
	},
	&dialect.OpDef{
		Name: "math.sincos", GoName: "SinCos", Summary: "The sine and the cosine", Attrs: fastMath,
		Operands: dialect.Values{floatLike.Named("operand")},
		Results:  dialect.Values{floatLike.Named("sin"), floatLike.Named("cos")},
		Traits:   dialect.Traits{dialect.Pure, dialect.Elementwise, dialect.AllTypesMatch("operand", "sin", "cos")},
		Format:   "$operand" + flags + " attr-dict `:` type($operand)",
	},
}
