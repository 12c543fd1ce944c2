package emitc

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

var yields = dialect.ImplicitTerminator("emitc.yield")

var controlDefs = []dialect.Def{
	&dialect.OpDef{
		Name: "emitc.expression", Summary: "Ops that are written out as one C expression",
		Attrs:    dialect.Attrs{dialect.UnitAttr.Named("do_not_inline")},
		Operands: dialect.Values{valueOrPlace.Variadic("defs")},
		Results:  cResult,
		Regions:  dialect.Regions{dialect.OneBlock.Named("region")},
		Traits:   dialect.Traits{ir.GraphRegions, ir.IsolatedFromAbove, yields}, DefaultDialect: "emitc",
	},
	&dialect.OpDef{
		Name: "emitc.for", Summary: "A loop that counts from one bound up to another",
		Operands: dialect.Values{integral.Named("lowerBound"), integral.Named("upperBound"), integral.Named("step")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("region")},
		Traits: dialect.Traits{
			dialect.AllTypesMatch("lowerBound", "upperBound", "step"), yields, dialect.RecursiveMemoryEffects,
		},
		DefaultDialect: "emitc",
	},
	&dialect.OpDef{
		Name: "emitc.if", Summary: "Runs one of two regions",
		Operands: dialect.Values{dialect.I1.Named("condition")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("thenRegion"), dialect.AtMostOneBlock.Named("elseRegion")},
		Traits:   dialect.Traits{yields, dialect.RecursiveMemoryEffects, dialect.NoRegionArguments},

		DefaultDialect: "emitc",
	},
	&dialect.OpDef{
		Name: "emitc.switch", Summary: "Runs the region that is listed for an integer",
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("cases")},
		Operands: dialect.Values{integral.Named("arg")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("defaultRegion"), dialect.OneBlock.Variadic("caseRegions")},
		Traits:   dialect.Traits{yields, dialect.RecursiveMemoryEffects, dialect.NoRegionArguments},
		Format:   "$arg `:` type($arg) attr-dict custom<Cases>($cases, $caseRegions) `\\n` `` `default` $defaultRegion",

		DefaultDialect: "emitc",
	},
	&dialect.OpDef{
		Name: "emitc.do", Summary: "Runs its body, and again while an expression holds",
		Regions: dialect.Regions{dialect.OneBlock.Named("bodyRegion"), dialect.OneBlock.Named("conditionRegion")},
		Traits:  dialect.Traits{ir.NoTerminator, dialect.RecursiveMemoryEffects}, DefaultDialect: "emitc",
	},
	&dialect.OpDef{
		Name: "emitc.yield", Summary: "Ends a region, and gives the value of an expression or a condition",
		Operands: dialect.Values{cType.Optional("result")},
		Traits: dialect.Traits{
			dialect.Pure, ir.Terminator,
			dialect.HasParent("emitc.do", "emitc.expression", "emitc.for", "emitc.if", "emitc.switch"),
		},
		Format: "attr-dict ($result^ `:` type($result))?",
	},
	&dialect.OpDef{
		Name: "emitc.return", Summary: "Ends a function, and gives its result",
		Operands: dialect.Values{cType.Optional("operand")},
		Traits:   dialect.Traits{dialect.Pure, dialect.ReturnLike, dialect.HasParent("emitc.func")},
		Format:   "attr-dict ($operand^ `:` type($operand))?",
	},
	&dialect.OpDef{
		Name: "emitc.verbatim", Summary: "C text, with an operand in place of each `{}`",
		Attrs:    dialect.Attrs{dialect.StringAttr.Named("value")},
		Operands: dialect.Values{valueOrPlace.Variadic("fmtArgs")},
		Format:   "$value (`args` $fmtArgs^ `:` type($fmtArgs))? attr-dict",
	},
}

const variableFormat = "$sym_name `:` custom<Initialized>($type, $initial_value) attr-dict"

func variableAttrs(more ...dialect.Attr) dialect.Attrs {
	return append(dialect.Attrs{
		dialect.SymbolNameAttr.Named("sym_name"), dialect.TypeAttr.Named("type"), initializer.Optional("initial_value"),
	}, more...)
}

// functionAttrs leaves out sym_visibility, which emitc.func holds as a discardable attribute.
// functionAttrs has the specifiers where other functions have their visibility.
func functionAttrs() dialect.Attrs {
	list := dialect.FunctionAttrs()
	list[2] = dialect.ArrayOf(dialect.StringAttr).Optional("specifiers")
	return list
}

var declarationDefs = []dialect.Def{
	&dialect.OpDef{
		Name: "emitc.file", Summary: "The contents of one source file",
		Attrs:   dialect.Attrs{dialect.StringAttr.Named("id")},
		Regions: dialect.Regions{dialect.OneBlock.Named("bodyRegion")},
		Traits: dialect.Traits{
			ir.IsolatedFromAbove, dialect.NoRegionArguments, ir.SymbolScope, ir.NoTerminator, dialect.SingleBlock,
			ir.GraphRegions,
		},
		Format: "$id attr-dict-with-keyword $bodyRegion", DefaultDialect: "emitc",
	},
	&dialect.OpDef{
		Name: "emitc.include", Summary: "An #include line",
		Attrs: dialect.Attrs{dialect.StringAttr.Named("include"), dialect.UnitAttr.Named("is_standard_include")},
	},
	&dialect.OpDef{
		Name: "emitc.func", Summary: "A function, or without a body the declaration of one",
		Attrs:          functionAttrs(),
		Regions:        dialect.Regions{dialect.AnyRegion.Named("body")},
		Traits:         dialect.Traits{dialect.FunctionLike, ir.IsolatedFromAbove, dialect.AutomaticAllocationScope},
		DefaultDialect: "emitc",
	},
	&dialect.OpDef{
		Name: "emitc.declare_func", Summary: "The prototype of an emitc.func that is defined elsewhere in the module",
		Attrs:  dialect.Attrs{dialect.FlatSymbolRefAttr.Named("sym_name")},
		Format: "$sym_name attr-dict",
	},
	&dialect.OpDef{
		Name: "emitc.global", Summary: "A global variable",
		Attrs: variableAttrs(
			dialect.UnitAttr.Named("extern_specifier"), dialect.UnitAttr.Named("static_specifier"),
			dialect.UnitAttr.Named("const_specifier")),
		Traits: dialect.Traits{ir.Symbol},
		Format: "(`extern` $extern_specifier^)? (`static` $static_specifier^)? (`const` $const_specifier^)? " +
			variableFormat,
	},
	&dialect.OpDef{
		Name: "emitc.get_global", Summary: "The place of a global variable",
		Attrs:   dialect.Attrs{dialect.FlatSymbolRefAttr.Named("name")},
		Results: dialect.Values{place.Named("result")}, Traits: dialect.Traits{dialect.Pure},
		Format: "$name `:` type($result) attr-dict",
	},
	&dialect.OpDef{
		Name: "emitc.class", Summary: "A C++ class, with its fields and methods",
		Attrs:   dialect.Attrs{dialect.SymbolNameAttr.Named("sym_name"), dialect.UnitAttr.Named("final_specifier")},
		Regions: dialect.Regions{dialect.AnyRegion.Named("body")},
		Traits: dialect.Traits{
			dialect.AutomaticAllocationScope, ir.IsolatedFromAbove, ir.SymbolScope, ir.Symbol, ir.NoTerminator,
			dialect.SingleBlock, ir.GraphRegions,
		},
		Format: "(`final` $final_specifier^)? $sym_name attr-dict-with-keyword $body",
	},
	&dialect.OpDef{
		Name: "emitc.field", Summary: "A field of a class",
		Attrs:  variableAttrs(),
		Traits: dialect.Traits{ir.Symbol, dialect.HasParent("emitc.class")}, Format: variableFormat,
	},
	&dialect.OpDef{
		Name: "emitc.get_field", Summary: "A field of the enclosing class",
		Attrs:   dialect.Attrs{dialect.FlatSymbolRefAttr.Named("field_name")},
		Results: cResult, Traits: dialect.Traits{dialect.Pure},
		Format: "$field_name `:` type($result) attr-dict",
	},
}
