package stablehlo

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var controlDefs = []dialect.Def{
	&dialect.OpDef{
		Name:     "stablehlo.return",
		Summary:  "Ends a region, and gives its results",
		Operands: dialect.Values{foreignValue.Variadic("results")},
		Traits:   dialect.Traits{dialect.Pure, ir.Terminator},
		Format:   "$results attr-dict (`:` type($results)^)?",
	},
	&dialect.OpDef{
		Name:     "stablehlo.if",
		Summary:  "Runs one of two branches",
		Operands: dialect.Values{boolTensor.Named("pred")},
		Results:  dialect.Values{carriedValue.Variadic("results")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("true_branch"), dialect.OneBlock.Named("false_branch")},
		Traits:   dialect.Traits{bodyEffect, dialect.RecursivelySpeculatable, returning, dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.case",
		Summary:  "Runs the branch that an index picks",
		Operands: dialect.Values{i32Tensor.Named("index")},
		Results:  dialect.Values{carriedValue.Variadic("results")},
		Regions:  dialect.Regions{dialect.OneBlock.Variadic("branches")},
		Traits:   dialect.Traits{bodyEffect, dialect.RecursivelySpeculatable, returning, dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.while",
		Summary:  "Runs a body while a condition holds",
		Operands: dialect.Values{carriedValue.Variadic("operand")},
		Results:  dialect.Values{carriedValue.Variadic("results")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("cond"), dialect.OneBlock.Named("body")},
		Traits:   dialect.Traits{bodyEffect, dialect.RecursivelySpeculatable, returning, dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.optimization_barrier",
		Summary:  "Passes values on, and keeps a compiler from moving work across",
		Operands: dialect.Values{tensorOrToken.Variadic("operand")},
		Results:  dialect.Values{tensorOrToken.Variadic("result")},
		Traits:   dialect.Traits{dialect.Pure, dialect.InferredResults},
		Format:   "attr-dict `` custom<Barrier>($operand, type($operand), type($result))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.tuple",
		Summary:  "Makes a tuple",
		Operands: dialect.Values{anyValue.Variadic("val")},
		Results:  dialect.Values{anyTuple.Named("result")},
		Traits:   dialect.Traits{dialect.Pure, dialect.InferredResults},
		Format:   "$val attr-dict `:` custom<TupleType>(type($val), type($result))",
	},
	&dialect.OpDef{
		Name:     "stablehlo.get_tuple_element",
		Summary:  "An element of a tuple",
		Operands: dialect.Values{anyTuple.Named("operand")},
		Attrs:    dialect.Attrs{dialect.I32Attr.Where("that is not negative", func(n int32) bool { return n >= 0 }).Named("index")},
		Results:  dialect.Values{anyValue.Named("result")},
		Traits:   dialect.Traits{dialect.Pure, dialect.InferredResults},
		Format:   "$operand `[` $index `]`" + signatureFormat,
	},
	&dialect.OpDef{
		Name:     "stablehlo.custom_call",
		Summary:  "Calls code that the compiler knows by name",
		Operands: dialect.Values{foreignValue.Variadic("inputs")},
		Attrs: dialect.Attrs{
			dialect.SymbolNameAttr.Named("call_target_name"), dialect.BoolAttr.OptionalDefault("has_side_effect", false),
			configKind.Optional("backend_config"), apiVersionDef.Kind().OptionalDefault("api_version", APIOriginal),
			dialect.ArrayOf(dialect.FlatSymbolRefAttr).OptionalDefault("called_computations", nil),
			layoutsKind.Optional("operand_layouts"), layoutsKind.Optional("result_layouts"),
			dialect.ArrayOf(aliasNumbers.kind()).OptionalDefault("output_operand_aliases", nil),
		},
		Results: dialect.Values{foreignValue.Variadic("results")},
		Format:  "$call_target_name `(` $inputs `)`" + signatureFormat,
	},
	&dialect.OpDef{
		Name:     "stablehlo.composite",
		Summary:  "A named op that a function spells out",
		Operands: dialect.Values{anyValue.Variadic("inputs")},
		Attrs: dialect.Attrs{
			dialect.StringAttr.Named("name"), dialect.FlatSymbolRefAttr.Named("decomposition"),
			dialect.DictionaryAttr.OptionalDefault("composite_attributes", attrs.Dictionary()),
			dialect.I32Attr.OptionalDefault("version", 0),
		},
		Results: dialect.Values{anyValue.Variadic("results")},
		Regions: dialect.Regions{dialect.AnyRegion.Variadic("composite_regions")},
		Format:  "$name $inputs (` ` `(` $composite_regions^ `)`)?" + signatureFormat,
	},
	&dialect.OpDef{
		Name:     "stablehlo.async_start",
		Summary:  "Starts the op in its body, and does not wait",
		Operands: dialect.Values{anyTensor.Variadic("operands")},
		Results:  dialect.Values{anyFuture.Named("result")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("body")},
		Traits:   dialect.Traits{dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.async_done",
		Summary:  "Waits for a future",
		Operands: dialect.Values{anyFuture.Named("operand")},
		Results:  dialect.Values{anyTensor.Variadic("results")},
		Traits:   dialect.Traits{dialect.InferredResults},
	},
}

var configKind = dialect.AnyAttr.Where("that is a string or a dictionary", func(a types.Attribute) bool {
	switch a.(type) {
	case attrs.StringAttr, attrs.DictionaryAttr:
		return true
	}
	return false
})
