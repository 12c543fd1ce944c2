package tosa

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var (
	t1, t2 = ranked(1, number), ranked(2, wide)
	t3, t4 = ranked(3, number), ranked(4, number)

	sameElem   = dialect.SameOperandsAndResultElementType
	commutes   = ir.Commutative
	yields     = dialect.ImplicitTerminator("tosa.yield")
	makesShape = ir.NewTrait("TosaShapeOperator")
)

var defs = []dialect.Def{
	&shapeDef, &mxint8Def, &nanDef, &resizeDef, &roundingDef, &blockDef, &targetDef,

	unary("abs", "The magnitude", tensor, "input1"),
	unary("bitwise_not", "Flips every bit", tensor, "input1"),
	unary("ceil", "Rounds up", tensor, "input1"),
	unary("clz", "Counts the zero bits above the highest one", tensor, "input1"),
	unary("cos", "The cosine", floats, "input1"),
	unary("erf", "The error function", tensor, "input"),
	unary("exp", "Raises e to a power", tensor, "input1"),
	unary("floor", "Rounds down", tensor, "input1"),
	unary("log", "The natural logarithm", tensor, "input1"),
	unary("logical_not", "Turns true to false and false to true", bools, "input1"),
	unary("reciprocal", "Divides one by each element", tensor, "input1"),
	unary("rsqrt", "One over the square root", tensor, "input1"),
	unary("sigmoid", "The logistic function", tensor, "input"),
	unary("sin", "The sine", floats, "input1"),
	unary("tanh", "The hyperbolic tangent", tensor, "input"),
	with(unary("clamp", "Keeps each element between two bounds", tensor, "input"),
		bound.Named("min_val"), bound.Named("max_val"), nanMode),

	binary("add", "The sum", tensor, commutes),
	binary("sub", "The difference", tensor),
	goName("IntDiv", binary("intdiv", "The quotient of integers, rounded towards zero", tensorOf(wide))),
	binary("pow", "Raises input1 to the power input2", tensor),
	binary("bitwise_and", "The bits that both have", tensor, commutes),
	binary("bitwise_or", "The bits that either has", tensor, commutes),
	binary("bitwise_xor", "The bits that just one has", tensor, commutes),
	binary("logical_and", "Whether both are true", bools, commutes),
	binary("logical_or", "Whether either is true", bools, commutes),
	binary("logical_xor", "Whether just one is true", bools, commutes),
	binary("logical_left_shift", "Moves bits up", tensor),
	binary("logical_right_shift", "Moves bits down, filling with zeros", tensor),
	with(binary("arithmetic_right_shift", "Moves bits down, keeping the sign", tensor), flags("round")...),
	with(binary("maximum", "The greater", tensor, commutes), nanMode),
	with(binary("minimum", "The lesser", tensor, commutes), nanMode),
	comparison("equal", "Whether the two are the same", commutes),
	comparison("greater", "Whether input1 is above input2"),
	comparison("greater_equal", "Whether input1 is at least input2"),
	op("select", "Takes input2 where input1 is true, and input3 elsewhere",
		in(each(bools, "input1"), each(tensor, "input2 input3")), out(tensor), dialect.InferredResults),
	op("mul", "The product, shifted down if it is of integers",
		in(each(tensor, "input1 input2"), each(single(i8), "shift")), out(tensor)),
	op("negate", "Changes the sign", in(each(tensor, "input1"), each(zeroPoint, "input1_zp output_zp")), out(tensor)),
	op("table", "Looks each element up in a table", in(each(tensor, "input1"), each(t1, "table")), out(tensor)),

	reduction("all", "Whether every element along an axis is true"),
	reduction("any", "Whether some element along an axis is true"),
	with(reduction("max", "The greatest element along an axis"), nanMode),
	with(reduction("min", "The least element along an axis"), nanMode),
	reduction("product", "The product along an axis"),
	reduction("sum", "The sum along an axis"),
	goName("ArgMax",
		with(op("argmax", "Where along an axis the greatest element is", each(array, "input"), out(tensor)),
			axis, nanMode)),

	convolution("conv2d", "Conv2D", "Slides filters over an image", t4,
		ints("pad", 4), ints("stride", 2), ints("dilation", 2)),
	convolution("conv3d", "Conv3D", "Slides filters over a volume", ranked(5, number),
		ints("pad", 6), ints("stride", 3), ints("dilation", 3)),
	convolution("depthwise_conv2d", "DepthwiseConv2D", "Slides filters over each channel of an image apart", t4,
		ints("pad", 4), ints("stride", 2), ints("dilation", 2)),
	convolution("transpose_conv2d", "TransposeConv2D", "Spreads each pixel through filters into a larger image", t4,
		ints("out_pad", 4), ints("stride", 2)),
	goName("AvgPool2D", with(op("avg_pool2d", "The mean of each window of an image",
		in(each(t4, "input"), each(zeroPoint, "input_zp output_zp")), out(t4)),
		ints("kernel", 2), ints("stride", 2), ints("pad", 4), accType)),
	goName("MaxPool2D", with(op("max_pool2d", "The greatest in each window of an image", each(t4, "input"), out(t4)),
		ints("kernel", 2), ints("stride", 2), ints("pad", 4), nanMode)),
	goName("MatMul", op("matmul", "Multiplies batches of matrices",
		in(each(t3, "a b"), each(zeroPoint, "a_zp b_zp")), out(t3))),
	goName("MatMulTBlockScaled", with(op("matmul_t_block_scaled", "Multiplies a by b transposed, both scaled in blocks",
		in(each(ranked(3, mxNumber), "a_data"), each(ranked(3, mxScale), "a_scale"),
			each(ranked(3, mxNumber), "b_data"), each(ranked(3, mxScale), "b_scale")),
		each(t3, "output_data")), blockSize)),
	goName("FFT2D", with(op("fft2d", "The Fourier transform of complex images", each(t3, "input_real input_imag"),
		each(t3, "output_real output_imag"), sameElem, dialect.SameOperandsAndResultShape),
		dialect.BoolAttr.Named("inverse"), localBound)),
	goName("RFFT2D", with(op("rfft2d", "The Fourier transform of real images", each(t3, "input_real"),
		each(t3, "output_real output_imag"), sameElem), localBound)),

	with(op("concat", "Joins tensors along an axis", dialect.Values{array.Variadic("input1")}, out(array),
		dialect.InferredResults, sameElem), axis),
	op("pad", "Surrounds a tensor with a number",
		in(each(array, "input1"), each(shape, "padding"), each(single(number), "pad_const")), out(array)),
	op("reshape", "The same elements in another shape", in(each(tensor, "input1"), each(shape, "shape")), out(tensor)),
	with(op("reverse", "Mirrors a tensor along an axis", each(array, "input1"), out(array)), axis),
	op("slice", "A box cut out of a tensor", in(each(array, "input1"), each(shape, "start size")), out(array)),
	op("tile", "Repeats a tensor along each axis", in(each(array, "input1"), each(shape, "multiples")), out(array)),
	with(op("transpose", "Reorders the axes", each(array, "input1"), out(array), sameElem),
		dialect.DenseI32Array.Named("perms")),
	op("gather", "Picks rows by their indices", in(each(t3, "values"), each(t2, "indices")), out(t3)),
	op("scatter", "Replaces rows by their indices", in(each(t3, "values_in"), each(t2, "indices"), each(t3, "input")),
		each(t3, "values_out")),
	with(op("resize", "Samples an image at another size",
		in(each(t4, "input"), each(shapeOf(4), "scale"), each(shapeOf(2), "offset border")), out(t4)),
		resizeDef.Named("mode")),
	op("identity", "Its operand, unchanged", each(tensor, "input1"), out(tensor)),

	op("cast", "Converts each element to another type", each(tensor, "input"), out(tensor),
		dialect.SameOperandsAndResultShape),
	with(op("cast_from_block_scaled", "Multiplies each block by its scale",
		in(each(withAxes(mxNumber), "input_data"), each(withAxes(mxScale), "input_scale")), each(array, "output_data")),
		blockSize),
	with(op("cast_to_block_scaled", "Splits numbers into narrow ones and a scale for each block",
		each(array, "input_data"),
		in(each(withAxes(mxNumber), "output_data"), each(withAxes(mxScale), "output_scale"))),
		blockSize),
	with(op("rescale", "Moves integers to another scale and zero point", in(each(tensor, "input"),
		each(dialect.AnyRankedTensor.OfRank(1).Of(dialect.OneOf(dialect.Exactly(types.I16), dialect.I32)),
			"multiplier"),
		each(dialect.AnyRankedTensor.OfRank(1).Of(i8), "shift"), each(zeroPoint, "input_zp output_zp")), out(tensor)),
		append(append(flags("scale32"), rounding), flags("per_channel input_unsigned output_unsigned")...)...),
	with(op("apply_scale", "Multiplies an integer, then shifts it down and rounds",
		in(each(like(integer), "value multiplier"), each(like(i8), "shift")), out(like(integer)), dialect.Elementwise),
		rounding),

	with(shapeOp("const_shape", "A constant shape", nil, dialect.ConstantLike), indexElements.Named("values")),
	with(shapeOp("dim", "The size of a tensor along an axis", each(array, "input1")), axis),
	shapeOp("concat_shape", "Joins shapes", dialect.Values{shape.Variadic("input")}),
	shapeOp("slice_shape", "A part of a shape", in(each(shape, "input"), each(single(dialect.I32), "start size"))),
	sizewise("add", "The sums of sizes", "input1 input2"),
	sizewise("sub", "The differences of sizes", "input1 input2"),
	sizewise("mul", "The products of sizes", "input1 input2"),
	sizewise("div_ceil", "The quotients of sizes, rounded up", "input1 input2"),
	sizewise("div_floor", "The quotients of sizes, rounded down", "input1 input2"),
	sizewise("mod", "The remainders of sizes", "input1 input2"),
	sizewise("max", "The greater of each pair of sizes", "input1 input2"),
	sizewise("min", "The lesser of each pair of sizes", "input1 input2"),
	sizewise("exp2", "Two to the power of each size", "input"),
	sizewise("log2_ceil", "The binary logarithms of sizes, rounded up", "input"),
	sizewise("log2_floor", "The binary logarithms of sizes, rounded down", "input"),

	&dialect.OpDef{
		Name: "tosa.const", Summary: "A constant tensor",
		Attrs: dialect.Attrs{dialect.ElementsAttr.Named("values")}, Results: out(tensor),
		Traits: dialect.Traits{dialect.Pure, dialect.ConstantLike, dialect.InferredResults},
	},
	&dialect.OpDef{
		Name: "tosa.custom", Summary: "An operator that a backend defines",
		Attrs: dialect.Attrs{
			dialect.StringAttr.Named("operator_name"), dialect.StringAttr.Named("domain_name"),
			dialect.StringAttr.Named("implementation_attrs"),
		},
		Operands: dialect.Values{tensor.Variadic("input_list")},
		Results:  dialect.Values{tensor.Variadic("output_list")},
		Format:   plain,
	},
	&dialect.OpDef{
		Name: "tosa.cond_if", GoName: "If", Summary: "Runs one of two regions",
		Operands: dialect.Values{bools.Named("condition"), tensor.Variadic("input_list")},
		Results:  dialect.Values{tensor.Variadic("output_list")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("then_graph"), dialect.OneBlock.Named("else_graph")},
		Traits:   dialect.Traits{yields, dialect.RecursiveMemoryEffects},
	},
	&dialect.OpDef{
		Name: "tosa.while_loop", GoName: "While", Summary: "Runs its second region as long as its first yields true",
		Operands: dialect.Values{tensor.Variadic("input_list")},
		Results:  dialect.Values{tensor.Variadic("output_list")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("cond_graph"), dialect.OneBlock.Named("body_graph")},
		Traits:   dialect.Traits{yields, dialect.RecursiveMemoryEffects},
	},
	&dialect.OpDef{
		Name: "tosa.yield", Summary: "Ends a region with its values",
		Operands: dialect.Values{tensor.Variadic("inputs")}, Traits: dialect.Traits{ir.Terminator, dialect.Pure},
		Format: "$inputs attr-dict `:` type($inputs)",
	},
	&dialect.OpDef{
		Name: "tosa.variable", Summary: "A named tensor that keeps its value between calls",
		Attrs: dialect.Attrs{
			dialect.SymbolNameAttr.Named("sym_name"), indexElements.Named("var_shape"), dialect.TypeAttr.Named("type"),
			dialect.AnyAttr.Optional("initial_value"),
		},
		Traits: dialect.Traits{ir.Symbol},
	},
	&dialect.OpDef{
		Name: "tosa.variable_read", Summary: "The value of a variable",
		Attrs: dialect.Attrs{dialect.SymbolNameAttr.Named("name")}, Results: each(tensor, "output1"),
		Format: "$name attr-dict `:` type($output1)",
	},
	&dialect.OpDef{
		Name: "tosa.variable_write", Summary: "Gives a variable a new value",
		Attrs: dialect.Attrs{dialect.SymbolNameAttr.Named("name")}, Operands: each(tensor, "input1"),
		Format: "$name attr-dict `,` $input1 `:` type($input1)",
	},
}

const plain = "operands attr-dict `:` functional-type(operands, results)"

// each declares a value for every word of names.
func each(c dialect.TypeConstraint, names string) (list dialect.Values) {
	for _, name := range strings.Fields(names) {
		list = append(list, c.Named(name))
	}
	return list
}

func in(lists ...dialect.Values) dialect.Values { return slices.Concat(lists...) }

//go:noinline
func out(c dialect.TypeConstraint) dialect.Values { return each(c, "output") }

func flags(names string) (list dialect.Attrs) {
	for _, name := range strings.Fields(names) {
		list = append(list, dialect.BoolAttr.Named(name))
	}
	return list
}

//go:noinline
func op(name, summary string, operands, results dialect.Values, traits ...dialect.Trait) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "tosa." + name, Summary: summary, Operands: operands, Results: results,
		Traits: append(dialect.Traits{dialect.Pure}, traits...), Format: plain,
	}
}

// with adds attributes. An op with an enum among them has its syntax in a hook.
//
//go:noinline
func with(def *dialect.OpDef, more ...dialect.Attr) *dialect.OpDef {
	def.Attrs = append(def.Attrs, more...)
	for _, a := range more {
		if slices.Contains([]string{"nan_mode", "rounding_mode", "mode", "block_size"}, a.Name()) {
			def.Format = ""
		}
	}
	return def
}

//go:noinline
func goName(name string, def *dialect.OpDef) *dialect.OpDef {
	def.GoName = name
	return def
}

//go:noinline
func unary(name, summary string, c dialect.TypeConstraint, operand string) *dialect.OpDef {
	return op(name, summary, each(c, operand), out(c), dialect.InferredResults, sameElem)
}

//go:noinline
func binary(name, summary string, c dialect.TypeConstraint, traits ...dialect.Trait) *dialect.OpDef {
	return op(name, summary, each(c, "input1 input2"), out(c), append(traits, dialect.InferredResults, sameElem)...)
}

func comparison(name, summary string, traits ...dialect.Trait) *dialect.OpDef {
	return op(name, summary, each(tensor, "input1 input2"), out(bools),
		append(traits, dialect.InferredResults, dialect.AllElementTypesMatch("input1", "input2"))...)
}

func reduction(name, summary string) *dialect.OpDef {
	return with(op("reduce_"+name, summary, each(array, "input"), out(array), dialect.InferredResults, sameElem), axis)
}

func convolution(name, inGo, summary string, c dialect.TypeConstraint, window ...dialect.Attr) *dialect.OpDef {
	operands := in(each(c, "input weight"), each(t1, "bias"), each(zeroPoint, "input_zp weight_zp"))
	return goName(inGo, with(op(name, summary, operands, out(c)), append(window, accType, localBound)...))
}

func shapeOp(name, summary string, operands dialect.Values, traits ...dialect.Trait) *dialect.OpDef {
	return op(name, summary, operands, out(shape), append(traits, makesShape)...)
}

//go:noinline
func sizewise(name, summary, operands string) *dialect.OpDef {
	return shapeOp(name+"_shape", summary, each(shape, operands), dialect.SameOperandsAndResultType)
}
