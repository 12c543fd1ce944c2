package pythontest

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// TestAttr is the attribute #python_test.test_attr.
type TestAttr struct{ attrs.Interned[struct{}] }

var testAttr = dialect.AttrDef[TestAttr, struct{}]{Name: "python_test.test_attr", Summary: "An attribute without parameters"}

var anyType = dialect.AnyType

var defs = []dialect.Def{
	&testAttr,
	&attributesOp,
	&dialect.OpDef{Name: "python_test.dummy_op", GoName: "Dummy"},
	&dialect.OpDef{
		Name: "python_test.attributed_op", GoName: "Attributed",
		Attrs: dialect.Attrs{dialect.I32Attr.Named("mandatory_i32"), dialect.I32Attr.Optional("optional_i32"), dialect.UnitAttr.Optional("unit")},
	},
	&dialect.OpDef{
		Name: "python_test.custom_attributed_op", GoName: "CustomAttributed",
		Attrs: dialect.Attrs{testAttr.Named("test_attr")},
	},
	&dialect.OpDef{
		Name: "python_test.property_op", GoName: "Property",
		Attrs:    dialect.Attrs{dialect.I32Attr.Named("property")},
		Operands: dialect.Values{dialect.Index.Named("idx")},
		Format:   "$idx prop-dict attr-dict",
	},
	&dialect.OpDef{
		Name: "python_test.optional_operand_op", GoName: "OptionalOperand",
		Operands: dialect.Values{anyType.Optional("input")},
		Results:  dialect.Values{dialect.I32.Named("result")},
	},
	&dialect.OpDef{
		Name:    "python_test.variadic_and_normal_region",
		Regions: dialect.Regions{dialect.OneBlock.Named("region"), dialect.OneBlock.Variadic("variadic")},
		Traits:  dialect.Traits{ir.NoTerminator},
	},

	// Result types that need not be given.
	&dialect.OpDef{
		Name: "python_test.infer_results_implied_op", GoName: "InferResultsImplied",
		Results: dialect.Values{dialect.I32.Named("integer"), dialect.Exactly(types.F64).Named("flt"), dialect.Index.Named("index")},
	},
	&dialect.OpDef{
		Name: "python_test.infer_results_op", GoName: "InferResults",
		Results: dialect.Values{dialect.AnyInteger.Named("single"), dialect.AnyInteger.Named("doubled")},
		Traits:  dialect.Traits{dialect.InferredResults},
	},
	&dialect.OpDef{
		Name: "python_test.infer_results_variadic_inputs_op", GoName: "InferResultsVariadicInputs",
		Operands: dialect.Values{dialect.I64.Optional("single"), dialect.I64.Optional("doubled")},
		Results:  dialect.Values{anyType.Named("res")},
		Traits:   dialect.Traits{dialect.InferredResults, dialect.OperandSegments},
	},
	&dialect.OpDef{
		Name: "python_test.infer_shaped_type_components_op", GoName: "InferShapedTypeComponents",
		Operands: dialect.Values{dialect.AnyTensor.Named("operand")},
		Results:  dialect.Values{dialect.AnyTensor.Named("result")},
		Traits:   dialect.Traits{dialect.InferredResults},
	},
	&dialect.OpDef{
		Name: "python_test.same_operand_and_result_type_op", GoName: "SameOperandAndResultType",
		Operands: dialect.Values{anyType.Variadic("inputs")},
		Results:  dialect.Values{anyType.Named("one"), anyType.Named("two")},
		Traits:   dialect.Traits{dialect.SameOperandsAndResultType},
	},
	&dialect.OpDef{
		Name: "python_test.first_attr_derive_type_attr_op", GoName: "FirstAttrDeriveTypeAttr",
		Operands: dialect.Values{anyType.Named("input")},
		Attrs:    dialect.Attrs{dialect.TypeAttr.Named("type")},
		Results:  dialect.Values{anyType.Named("one"), anyType.Named("two")},
		Traits:   dialect.Traits{dialect.AllTypesMatch("type", "one", "two")},
	},
	&dialect.OpDef{
		Name: "python_test.first_attr_derive_attr_op", GoName: "FirstAttrDeriveAttr",
		Attrs:   dialect.Attrs{dialect.TypedAttr.Named("iattr")},
		Results: dialect.Values{anyType.Named("one"), anyType.Named("two"), anyType.Named("three")},
		Traits:  dialect.Traits{dialect.AllTypesMatch("iattr", "one", "two", "three")},
	},

	// Variadic groups. In the names, F is a fixed result and V a variadic one.
	&dialect.OpDef{Name: "python_test.results_variadic", Results: dialect.Values{anyType.Variadic("res")}},
	&dialect.OpDef{
		Name: "python_test.same_variadic_operand", GoName: "SameVariadicOperandSize",
		Operands: dialect.Values{anyType.Variadic("variadic1"), anyType.Named("non_variadic"), anyType.Variadic("variadic2")},
		Traits:   dialect.Traits{dialect.EqualOperandGroups},
	},
	equalResults("vfv", "VFV", anyType.Variadic("variadic1"), anyType.Named("non_variadic"), anyType.Variadic("variadic2")),
	equalResults("vvv", "VVV", anyType.Variadic("variadic1"), anyType.Variadic("variadic2"), anyType.Variadic("variadic3")),
	equalResults("ffv", "FFV", anyType.Named("non_variadic1"), anyType.Named("non_variadic2"), anyType.Variadic("variadic")),
	equalResults("vvf", "VVF", anyType.Variadic("variadic1"), anyType.Variadic("variadic2"), anyType.Named("non_variadic")),
	equalResults("fvfvf", "FVFVF", anyType.Named("non_variadic1"), anyType.Variadic("variadic1"),
		anyType.Named("non_variadic2"), anyType.Variadic("variadic2"), anyType.Named("non_variadic3")),
}

func equalResults(name, goName string, results ...dialect.Value) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "python_test.same_variadic_result_" + name, GoName: "SameVariadicResultSize" + goName,
		Results: results,
		Traits:  dialect.Traits{dialect.EqualResultGroups},
	}
}
