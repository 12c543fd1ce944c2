package stablehlo

import (
	"github.com/go-mlir/mlir/dialect"
)

var elementwiseDefs = []dialect.Def{
	unaryDef("ceil", "Rounds up", realTensor),
	unaryDef("floor", "Rounds down", realTensor),
	unaryDef("round_nearest_afz", "Rounds to the nearest integer, ties away from zero", realTensor),
	unaryDef("round_nearest_even", "Rounds to the nearest integer, ties to even", realTensor),
	unaryDef("count_leading_zeros", "Counts the zero bits before the first one", integerTensor),
	unaryDef("popcnt", "Counts the bits that are set", integerTensor),
	unaryDef("not", "Inverts each bit", bitsTensor),
	unaryDef("negate", "Negates", numberTensor),
	unaryDef("sign", "The sign of each element", signedTensor),
	binaryDef("add", "Adds", anyTensor, commuting),
	binaryDef("multiply", "Multiplies", valueTensor, commuting),
	binaryDef("maximum", "The greater of each pair", valueTensor, commuting),
	binaryDef("minimum", "The lesser of each pair", valueTensor, commuting),
	binaryDef("and", "Bitwise and", bitsTensor, commuting),
	binaryDef("or", "Bitwise or", bitsTensor, commuting),
	binaryDef("xor", "Bitwise exclusive or", bitsTensor, commuting),
	binaryDef("subtract", "Subtracts", numberTensor),
	binaryDef("divide", "Divides", numberTensor),
	binaryDef("remainder", "The remainder, with the sign of the dividend", numberTensor),
	binaryDef("power", "Raises to a power", numberTensor),
	binaryDef("atan2", "The angle of the point (rhs, lhs)", inexactTensor),
	binaryDef("shift_left", "Shifts bits left", integerTensor),
	binaryDef("shift_right_arithmetic", "Shifts bits right, repeating the sign", integerTensor),
	binaryDef("shift_right_logical", "Shifts bits right, filling with zeros", integerTensor),
	approximateDef("cbrt", "The cube root"),
	approximateDef("sqrt", "The square root"),
	approximateDef("rsqrt", "One over the square root"),
	approximateDef("sine", "The sine"),
	approximateDef("cosine", "The cosine"),
	approximateDef("tan", "The tangent"),
	approximateDef("tanh", "The hyperbolic tangent"),
	approximateDef("exponential", "e to the power x"),
	approximateDef("exponential_minus_one", "e to the power x, less one"),
	approximateDef("log", "The natural logarithm"),
	approximateDef("log_plus_one", "The natural logarithm of 1 + x"),
	approximateDef("logistic", "1 / (1 + e to the power -x)"),
	&dialect.OpDef{
		Name:     "stablehlo.abs",
		Summary:  "The magnitude",
		Operands: dialect.Values{signedTensor.Named("operand")},
		Results:  dialect.Values{signedTensor.Named("result")},
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
		Format:   "$operand attr-dict `:` custom<OneType>(type($operand), type($result))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.real",
		Summary:  "The real part",
		Operands: dialect.Values{fourierTensor.Named("operand")},
		Results:  dialect.Values{floatTensor.Named("result")},
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
		Format:   "$operand attr-dict `:` custom<OneType>(type($operand), type($result))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.imag",
		Summary:  "The imaginary part",
		Operands: dialect.Values{fourierTensor.Named("operand")},
		Results:  dialect.Values{floatTensor.Named("result")},
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
		Format:   "$operand attr-dict `:` custom<OneType>(type($operand), type($result))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.is_finite",
		Summary:  "Tests for neither infinity nor NaN",
		Operands: dialect.Values{realTensor.Named("x")},
		Results:  dialect.Values{boolTensor.Named("y")},
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
		Format:   "$x" + signatureFormat,
	},
	&dialect.OpDef{
		Name:     "stablehlo.convert",
		Summary:  "Converts to another element type",
		Operands: dialect.Values{plainTensor.Named("operand")},
		Results:  dialect.Values{plainTensor.Named("result")},
		Traits:   dialect.Traits{noEffect},
		Format:   "$operand attr-dict `:` custom<OneType>(type($operand), type($result))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.bitcast_convert",
		Summary:  "Reads the same bits as another element type",
		Operands: dialect.Values{anyTensor.Named("operand")},
		Results:  dialect.Values{anyTensor.Named("result")},
		Traits:   dialect.Traits{noEffect},
		Format:   "$operand" + signatureFormat,
	},
	&dialect.OpDef{
		Name:     "stablehlo.uniform_quantize",
		Summary:  "Quantizes, or quantizes anew",
		Operands: dialect.Values{dialect.OneOf(floatTensor, quantizedTensor).Named("operand")},
		Results:  dialect.Values{quantizedTensor.Named("result")},
		Traits:   dialect.Traits{noEffect},
		Format:   "$operand attr-dict `:` custom<OneType>(type($operand), type($result))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.uniform_dequantize",
		Summary:  "The floats that quantized values stand for",
		Operands: dialect.Values{quantizedTensor.Named("operand")},
		Results:  dialect.Values{floatTensor.Named("result")},
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
		Format:   "$operand attr-dict `:` custom<OneType>(type($operand), type($result))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.reduce_precision",
		Summary:  "Rounds as a narrower float would",
		Operands: dialect.Values{realTensor.Named("operand")},
		Attrs: dialect.Attrs{
			dialect.I32Attr.Where("that is positive", func(n int32) bool { return n > 0 }).Named("exponent_bits"),
			dialect.I32Attr.Where("that is not negative", func(n int32) bool { return n >= 0 }).Named("mantissa_bits"),
		},
		Results: dialect.Values{realTensor.Named("output")},
		Traits:  dialect.Traits{noEffect, dialect.InferredResults},
		Format:  "$operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits) attr-dict `:` custom<OneType>(type($operand), type($output))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.complex",
		Summary:  "Joins real and imaginary parts",
		Operands: dialect.Values{partTensor.Named("lhs"), partTensor.Named("rhs")},
		Results:  dialect.Values{complexTensor.Named("result")},
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
		Format:   "$lhs `,` $rhs attr-dict `:` custom<ComplexType>(type($lhs), type($rhs), type($result))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.compare",
		Summary:  "Compares each pair",
		Operands: dialect.Values{valueTensor.Named("lhs"), valueTensor.Named("rhs")},
		Attrs:    dialect.Attrs{directionDef.Named("comparison_direction"), compareTypeDef.Optional("compare_type")},
		Results:  dialect.Values{boolTensor.Named("result")},
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
		Format:   "`` $comparison_direction `,` $lhs `,` $rhs (`,` `` $compare_type^)?" + signatureFormat,
	},
	&dialect.OpDef{
		Name:     "stablehlo.select",
		Summary:  "Picks each element from one of two tensors",
		Operands: dialect.Values{boolTensor.Named("pred"), valueTensor.Named("on_true"), valueTensor.Named("on_false")},
		Results:  dialect.Values{valueTensor.Named("result")},
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
		Format:   "$pred `,` $on_true `,` $on_false attr-dict `:` custom<SelectType>(type($pred), type($on_true), type($on_false), type($result))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.clamp",
		Summary:  "Keeps each element between two limits",
		Operands: each(valueTensor, "min", "operand", "max"),
		Results:  dialect.Values{valueTensor.Named("result")},
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
		Format:   "$min `,` $operand `,` $max attr-dict `:` custom<OneType>(type($min), type($operand), type($max), type($result))",
	},
}

//go:noinline
func unaryDef(name, summary string, c dialect.TypeConstraint) *dialect.OpDef {
	return &dialect.OpDef{
		Name:     "stablehlo." + name,
		Summary:  summary,
		Operands: each(c, "operand"),
		Results:  each(c, "result"),
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
		Format:   "$operand attr-dict `:` custom<OneType>(type($operand), type($result))",
	}
}

//go:noinline
func approximateDef(name, summary string) *dialect.OpDef {
	def := unaryDef(name, summary, inexactTensor)
	def.Attrs = dialect.Attrs{accuracyKind.OptionalDefault("result_accuracy", Accuracy{})}
	return def
}

//go:noinline
func binaryDef(name, summary string, c dialect.TypeConstraint, traits ...dialect.Trait) *dialect.OpDef {
	return &dialect.OpDef{
		Name:     "stablehlo." + name,
		Summary:  summary,
		Operands: each(c, "lhs", "rhs"),
		Results:  each(c, "result"),
		Traits:   append(dialect.Traits{noEffect, dialect.InferredResults}, traits...),
		Format:   "$lhs `,` $rhs attr-dict `:` custom<OneType>(type($lhs), type($rhs), type($result))",
	}
}
