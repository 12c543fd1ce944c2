package emitc

import "github.com/go-mlir/mlir/dialect"

const (
	operatorFormat = "operands attr-dict `:` functional-type(operands, results)"
	callFormat     = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)"
)

//go:noinline
func operator(name, symbol string, t dialect.TypeConstraint, operands ...string) *dialect.OpDef {
	d := &dialect.OpDef{
		Name: "emitc." + name, Summary: "C's operator for `" + symbol + "`",
		Results: dialect.Values{t.Named("result")}, Traits: expression, Format: operatorFormat,
	}
	for _, operand := range operands {
		d.Operands = append(d.Operands, t.Named(operand))
	}
	return d
}

func logical(name, symbol string, operands ...string) *dialect.OpDef {
	d := operator(name, symbol, cType, operands...)
	d.Results, d.Format = dialect.Values{dialect.I1.Named("result")}, "operands attr-dict `:` type(operands)"
	return d
}

var cResult = dialect.Values{cType.Named("result")}

var expressionDefs = []dialect.Def{
	operator("add", "a + b", cType, "lhs", "rhs"),
	operator("sub", "a - b", cType, "lhs", "rhs"),
	operator("mul", "a * b", numeric, "lhs", "rhs"),
	operator("div", "a / b", numeric, "lhs", "rhs"),
	operator("rem", "a % b", integral, "lhs", "rhs"),
	operator("bitwise_and", "a & b", cType, "lhs", "rhs"),
	operator("bitwise_or", "a | b", cType, "lhs", "rhs"),
	operator("bitwise_xor", "a ^ b", cType, "lhs", "rhs"),
	operator("bitwise_left_shift", "a << b", cType, "lhs", "rhs"),
	operator("bitwise_right_shift", "a >> b", cType, "lhs", "rhs"),
	operator("bitwise_not", "~a", cType, "operand"),
	operator("unary_minus", "-a", cType, "operand"),
	operator("unary_plus", "+a", cType, "operand"),
	logical("logical_and", "a && b", "lhs", "rhs"),
	logical("logical_or", "a || b", "lhs", "rhs"),
	logical("logical_not", "!a", "operand"),
	&dialect.OpDef{
		Name: "emitc.cmp", Summary: "Compares two values",
		Attrs:    dialect.Attrs{predicate.Named("predicate")},
		Operands: dialect.Values{cType.Named("lhs"), cType.Named("rhs")},
		Results:  cResult, Traits: expression,
		Format: "$predicate `,` " + operatorFormat,
	},
	&dialect.OpDef{
		Name: "emitc.conditional", Summary: "C's operator for `c ? a : b`",
		Operands: dialect.Values{dialect.I1.Named("condition"), cType.Named("true_value"), cType.Named("false_value")},
		Results:  cResult,
		Traits:   dialect.Traits{cExpression, dialect.AllTypesMatch("true_value", "false_value", "result")},
		Format:   "operands attr-dict `:` type($result)",
	},
	&dialect.OpDef{
		Name: "emitc.cast", Summary: "Converts a value, as `(T)a` does",
		Operands: dialect.Values{cType.Named("source")},
		Results:  dialect.Values{cType.Named("dest")}, Traits: expression,
		Format: "$source attr-dict `:` type($source) `to` type($dest)",
	},
	&dialect.OpDef{
		Name: "emitc.constant", Summary: "A constant, given as an attribute or as C text",
		Attrs:   dialect.Attrs{initializer.Named("value")},
		Results: cResult, Traits: dialect.Traits{cExpression, dialect.ConstantLike},
	},
	&dialect.OpDef{
		Name: "emitc.literal", Summary: "C text that is written out wherever the result is used",
		Attrs:   dialect.Attrs{dialect.StringAttr.Named("value")},
		Results: cResult, Traits: dialect.Traits{dialect.Pure},
		Format: "$value attr-dict `:` type($result)",
	},
	&dialect.OpDef{
		Name: "emitc.call", Summary: "Calls an emitc.func",
		Attrs: dialect.Attrs{
			dialect.FlatSymbolRefAttr.Named("callee"), dictionaries.Optional("arg_attrs"),
			dictionaries.Optional("res_attrs"),
		},
		Operands: dialect.Values{cType.Variadic("operands")},
		Results:  dialect.Values{cType.Variadic("results")}, Traits: expression, Format: callFormat,
	},
	&dialect.OpDef{
		Name: "emitc.call_opaque", Summary: "Calls a function that the module does not declare",
		Attrs: dialect.Attrs{
			dialect.StringAttr.Named("callee"), dialect.ArrayAttr.Optional("args"),
			dialect.ArrayAttr.Optional("template_args"),
		},
		Operands: dialect.Values{cType.Variadic("operands")},
		Results:  dialect.Values{cType.Variadic("results")}, Traits: expression, Format: callFormat,
	},
}

func member(name, summary string, of dialect.TypeConstraint) *dialect.OpDef {
	return &dialect.OpDef{
		Name: name, Summary: summary,
		Attrs:    dialect.Attrs{dialect.StringAttr.Named("member")},
		Operands: dialect.Values{anyLValue.Where("of "+of.String(), holds(of)).Named("operand")},
		Results:  dialect.Values{place.Named("result")},
	}
}

var anyOpaque = dialect.TypeIs[OpaqueType]()

var placeDefs = []dialect.Def{
	&dialect.OpDef{
		Name: "emitc.variable", Summary: "A local variable; an empty opaque value leaves it unset",
		Attrs:   dialect.Attrs{initializer.Named("value")},
		Results: dialect.Values{place.Named("result").With(dialect.Allocate)},
	},
	&dialect.OpDef{
		Name: "emitc.load", Summary: "Reads a place",
		Operands: dialect.Values{anyLValue.Named("operand").With(dialect.Read)},
		Results:  dialect.Values{dialect.AnyType.Named("result")},
		Traits:   dialect.Traits{cExpression, dialect.TypeFrom("result", "operand", held)},
		Format:   "$operand attr-dict `:` type($operand)",
	},
	&dialect.OpDef{
		Name: "emitc.assign", Summary: "Writes a place",
		Operands: dialect.Values{anyLValue.Named("var").With(dialect.Write), cType.Named("value")},
		Format:   "$value `:` type($value) `to` $var `:` type($var) attr-dict",
	},
	&dialect.OpDef{
		Name: "emitc.address_of", Summary: "C's operator for `&a`",
		Operands: dialect.Values{anyLValue.Named("reference")},
		Results:  dialect.Values{anyPointer.Named("result")},
		Traits:   dialect.Traits{cExpression, dialect.TypeFrom("result", "reference", pointerTo)},
		Format:   "$reference `:` qualified(type($reference)) attr-dict",
	},
	&dialect.OpDef{
		Name: "emitc.dereference", Summary: "The place that a pointer points to",
		Operands: dialect.Values{anyPointer.Named("pointer")},
		Results:  dialect.Values{anyLValue.Named("result")},
		Traits:   dialect.Traits{dialect.TypeFrom("result", "pointer", pointedTo)},
		Format:   "$pointer `:` qualified(type($pointer)) attr-dict",
	},
	&dialect.OpDef{
		Name: "emitc.apply", Summary: "Takes an address with `&`, or reads through a pointer with `*`",
		Attrs:    dialect.Attrs{dialect.StringAttr.Named("applicableOperator")},
		Operands: dialect.Values{valueOrPlace.Named("operand")},
		Results:  cResult, Traits: expression,
		Format: "$applicableOperator `(` $operand `)` attr-dict `:` functional-type($operand, results)",
	},
	&dialect.OpDef{
		Name: "emitc.subscript", Summary: "The place `a[i]`",
		Operands: dialect.Values{
			dialect.OneOf(anyArray, anyOpaque, anyPointer).Named("value"), cType.Variadic("indices"),
		},
		Results: dialect.Values{anyLValue.Named("result")},
		Format:  "$value `[` $indices `]` attr-dict `:` functional-type(operands, results)",
	},
	member("emitc.member", "The place `a.m`", anyOpaque),
	member("emitc.member_of_ptr", "The place `a->m`", dialect.OneOf(anyOpaque, anyPointer)),
}
