package chlo

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

var (
	tensor  = dialect.AnyTensor
	floats  = tensor.Of(dialect.AnyFloat)
	inexact = tensor.Of(dialect.OneOf(dialect.AnyFloat, dialect.AnyComplex))
	bools   = tensor.Of(dialect.I1)
	ints    = tensor.Of(dialect.AnyInteger)

	inferred = dialect.Traits{dialect.Pure, dialect.InferredResults}
)

const signature = " attr-dict `:` functional-type(operands, results)"

var defs = []dialect.Def{
	&directionDef, &compareTypeDef, &precisionDef, &raggedDef,
	unary("acos", "The inverse cosine", inexact),
	unary("acosh", "The inverse hyperbolic cosine", inexact),
	unary("_asin_acos_kernel", "The part that asin and acos share for complex numbers", tensor.Of(dialect.AnyComplex)),
	unary("asin", "The inverse sine", inexact),
	unary("asinh", "The inverse hyperbolic sine", inexact),
	unary("atan", "The inverse tangent", inexact),
	unary("atanh", "The inverse hyperbolic tangent", inexact),
	unary("bessel_i1e", "The modified Bessel function of order 1, times e to the power -|x|", inexact),
	unary("conj", "The complex conjugate", inexact),
	unary("cosh", "The hyperbolic cosine", inexact),
	unary("sinh", "The hyperbolic sine", inexact),
	unary("tan", "The tangent", inexact),
	unary("square", "Multiplies each element by itself", tensor),
	unary("digamma", "The derivative of lgamma", floats),
	unary("lgamma", "The logarithm of the magnitude of the gamma function", floats),
	unary("erf", "The error function", floats),
	unary("erfc", "One less the error function", floats),
	unary("erf_inv", "The inverse of the error function", floats),
	test("is_inf", "Tests for an infinity"),
	test("is_neg_inf", "Tests for negative infinity"),
	test("is_pos_inf", "Tests for positive infinity"),
	binary("next_after", "The next float after x towards y", floats, "x", "y"),
	binary("polygamma", "The n'th derivative of digamma", floats, "n", "x"),
	binary("zeta", "The Hurwitz zeta function", floats, "x", "q"),
	binary("mulhi", "The high half of the product", ints, "lhs", "rhs"),
	broadcasting("add", tensor), broadcasting("subtract", tensor), broadcasting("multiply", tensor),
	broadcasting("divide", tensor), broadcasting("remainder", tensor), broadcasting("power", tensor),
	broadcasting("maximum", tensor), broadcasting("minimum", tensor), broadcasting("atan2", tensor),
	broadcasting("and", ints), broadcasting("or", ints), broadcasting("xor", ints), broadcasting("shift_left", tensor),
	broadcasting("shift_right_arithmetic", tensor), broadcasting("shift_right_logical", tensor),
	broadcasting("next_after", tensor), broadcasting("polygamma", tensor), broadcasting("zeta", floats),
	broadcasting("complex", floats),
	broadcasting("compare", tensor, directionDef.Named("comparison_direction"),
		compareTypeDef.Optional("compare_type")),
	&dialect.OpDef{
		Name: "chlo.broadcast_select", Summary: "Broadcasts its operands to one shape, and then selects",
		Operands: dialect.Values{bools.Named("pred"), tensor.Named("on_true"), tensor.Named("on_false")},
		Results:  dialect.Values{tensor.Named("result")},
		Traits:   inferred,
		Format:   "$pred `,` $on_true `,` $on_false" + signature,
	},
	&dialect.OpDef{
		Name: "chlo.constant", Summary: "A constant",
		Attrs:   dialect.Attrs{dialect.ElementsAttr.Named("value")},
		Results: dialect.Values{dialect.AnyRankedTensor.Static().Named("output")},
		Traits:  dialect.Traits{dialect.Pure, dialect.ConstantLike, dialect.AllTypesMatch("value", "output")},
		Format:  "attr-dict $value",
	},
	&dialect.OpDef{
		Name: "chlo.constant_like", Summary: "One number in the shape of the operand",
		Operands: dialect.Values{tensor.Named("operand")},
		Attrs:    dialect.Attrs{dialect.TypedAttr.Named("value")},
		Results:  dialect.Values{tensor.Named("result")},
		Traits:   inferred,
	},
	&dialect.OpDef{
		Name: "chlo.top_k", Summary: "The k greatest elements along the last dimension, and where they are",
		Operands: dialect.Values{tensor.Named("operand")},
		Attrs:    dialect.Attrs{dialect.I64Attr.Named("k")},
		Results:  dialect.Values{tensor.Named("values").Hinted("values"), tensor.Named("indices").Hinted("indices")},
		Traits:   inferred,
		Format: "`(` $operand `,` `k` `=` $k `)` attr-dict `:` type($operand) `->` " +
			"`(` type($values) `,` type($indices) `)`",
	},
	&dialect.OpDef{
		Name: "chlo.ragged_dot", Summary: "A product in which one dimension of lhs is cut into groups",
		Operands: dialect.Values{tensor.Named("lhs"), tensor.Named("rhs"), ints.Named("group_sizes")},
		Attrs: dialect.Attrs{
			raggedDef.Named("ragged_dot_dimension_numbers"),
			dialect.ArrayOf(precisionDef.Kind()).Optional("precision_config"),
		},
		Results: dialect.Values{tensor.Named("result")},
		Traits:  dialect.Traits{dialect.Pure},
	},
	&dialect.OpDef{
		Name:     "chlo.scan",
		Summary:  "Runs its body on each slice along a dimension, carrying values from one to the next",
		Operands: dialect.Values{tensor.Variadic("inputs"), tensor.Variadic("inits")},
		Attrs: dialect.Attrs{
			dialect.I64Attr.Named("dimension"), dialect.I64Attr.Optional("scan_dim_size"),
			dialect.BoolAttr.OptionalDefault("is_reverse", false), dialect.BoolAttr.Optional("is_associative"),
		},
		Results: dialect.Values{tensor.Variadic("outputs"), tensor.Variadic("carries")},
		Regions: dialect.Regions{dialect.OneBlock.Named("body")},
		Traits: dialect.Traits{
			dialect.OperandSegments, dialect.ResultSegments, dialect.RecursiveMemoryEffects, ir.IsolatedFromAbove,
		},
	},
}

//go:noinline
func unary(name, summary string, c dialect.TypeConstraint) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "chlo." + name, Summary: summary,
		Operands: dialect.Values{c.Named("operand")}, Results: dialect.Values{c.Named("result")}, Traits: inferred,
		Format: "$operand attr-dict `:` type($operand) `->` type($result)",
	}
}

func test(name, summary string) *dialect.OpDef {
	def := unary(name, summary, floats)
	def.Results[0].Type = bools
	return def
}

func binary(name, summary string, c dialect.TypeConstraint, x, y string) *dialect.OpDef {
	def := unary(name, summary, c)
	def.Operands = dialect.Values{c.Named(x), c.Named(y)}
	def.Format = fmt.Sprintf("$%s `,` $%s attr-dict `:` type($%[1]s) `,` type($%[2]s) `->` type($result)", x, y)
	return def
}

//go:noinline
func broadcasting(name string, c dialect.TypeConstraint, more ...dialect.Attr) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "chlo.broadcast_" + name, Summary: "Broadcasts its operands to one shape, and then applies " + name,
		Operands: dialect.Values{c.Named("lhs"), c.Named("rhs")},
		Attrs:    append(dialect.Attrs{dialect.DenseI64Array.Optional("broadcast_dimensions")}, more...),
		Results:  dialect.Values{tensor.Named("result")},
		Traits:   inferred,
		Format:   "$lhs `,` $rhs" + signature,
	}
}
