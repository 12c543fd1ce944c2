package complexops

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/types"
)

var (
	number = dialect.AnyComplex.Where("of floats", func(t types.Type) bool { return types.IsFloat(part(t)) })
	pair   = dialect.Values{number.Named("lhs"), number.Named("rhs")}
	single = dialect.Values{number.Named("complex")}
	result = dialect.Values{number.Named("result")}
	same   = dialect.SameOperandsAndResultType
)

const flags = " (`fastmath` `` $fastmath^)? attr-dict `:` "

func part(t types.Type) types.Type { return t.(types.ComplexType).Elem() }

func arithmetic(name, summary string, operands, results dialect.Values, rule dialect.Trait, format string) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "complex." + name, Summary: summary, Operands: operands, Results: results, Format: format,
		Attrs:  dialect.Attrs{arith.FastMathAttr.Default("fastmath", 0)},
		Traits: dialect.Traits{dialect.Pure, dialect.Elementwise, rule},
	}
}

//go:noinline
func unary(name, summary string) *dialect.OpDef {
	return arithmetic(name, summary, single, result, same, "$complex"+flags+"type($complex)")
}

func binary(name, summary string) *dialect.OpDef {
	return arithmetic(name, summary, pair, result, same, "$lhs `,` $rhs"+flags+"type($result)")
}

func toFloat(name, summary, resultName string) *dialect.OpDef {
	return arithmetic(name, summary, single, dialect.Values{dialect.AnyFloat.Named(resultName)},
		dialect.TypeFrom(resultName, "complex", part), "$complex"+flags+"type($complex)")
}

func comparison(name, goName, summary string) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "complex." + name, GoName: goName, Summary: summary, Operands: pair, Results: dialect.Values{dialect.I1.Named("result")},
		Traits: dialect.Traits{dialect.Pure, dialect.Elementwise, dialect.AllTypesMatch("lhs", "rhs")},
		Format: "$lhs `,` $rhs attr-dict `:` type($lhs)",
	}
}

var defs = []dialect.Def{
	&numberAttr,
	binary("add", "The sum of two complex numbers"),
	binary("sub", "The difference of two complex numbers"),
	binary("mul", "The product of two complex numbers"),
	binary("div", "The quotient of two complex numbers"),
	binary("pow", "A complex number to a complex power"),
	binary("atan2", "The inverse tangent of a quotient"),
	unary("neg", "A complex number with both signs flipped"),
	unary("conj", "The conjugate"),
	unary("sign", "A complex number over its magnitude"),
	unary("sqrt", "The square root"),
	unary("rsqrt", "One over the square root"),
	unary("exp", "e to a power"),
	unary("expm1", "e to a power, less one"),
	unary("log", "The natural logarithm"),
	unary("log1p", "The natural logarithm of one more than the operand"),
	unary("sin", "The sine"),
	unary("cos", "The cosine"),
	unary("tan", "The tangent"),
	unary("tanh", "The hyperbolic tangent"),
	toFloat("abs", "The magnitude", "result"),
	toFloat("angle", "The angle from the positive real axis", "result"),
	toFloat("re", "The real part", "real"),
	toFloat("im", "The imaginary part", "imaginary"),
	comparison("eq", "Equal", "Whether both parts are equal"),
	comparison("neq", "NotEqual", "Whether either part differs"),
	&dialect.OpDef{
		Name: "complex.powi", GoName: "PowI", Summary: "A complex number to a signed integer power", Results: result,
		Operands: dialect.Values{number.Named("lhs"), dialect.AnySignless.Named("rhs")},
		Attrs:    dialect.Attrs{arith.FastMathAttr.Optional("fastmath")},
		Traits:   dialect.Traits{dialect.Pure, dialect.Elementwise, dialect.AllTypesMatch("lhs", "result")},
		Format:   "$lhs `,` $rhs" + flags + "type($result) `,` type($rhs)",
	},
	&dialect.OpDef{
		Name: "complex.create", Summary: "A complex number from its parts", Results: single,
		Operands: dialect.Values{dialect.AnyFloat.Named("real"), dialect.AnyFloat.Named("imaginary")},
		Traits: dialect.Traits{
			dialect.Pure, dialect.TypeFrom("real", "complex", part), dialect.TypeFrom("imaginary", "complex", part),
			dialect.TypeFrom("complex", "real", func(t types.Type) types.Type { return types.Complex(t) }),
		},
		Format: "$real `,` $imaginary attr-dict `:` type($complex)",
	},
	&dialect.OpDef{
		Name: "complex.constant", Summary: "A complex number, from an array of its two parts",
		Results: dialect.Values{dialect.AnyComplex.Named("complex").Hinted("cst")},
		Attrs:   dialect.Attrs{dialect.ArrayAttr.Named("value")},
		Traits:  dialect.Traits{dialect.Pure, dialect.ConstantLike},
		Format:  "$value attr-dict `:` type($complex)",
	},
	&dialect.OpDef{
		Name: "complex.bitcast", Summary: "Reads a complex number's bits as a scalar, or the reverse",
		Operands: dialect.Values{dialect.AnyType.Named("operand")},
		Results:  dialect.Values{dialect.AnyType.Named("result")},
		Traits:   dialect.Traits{dialect.Pure},
		Format:   "$operand attr-dict `:` type($operand) `to` type($result)",
	},
}
