package funcops

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var dictionaries = dialect.ArrayOf(dialect.DictionaryAttr)

var defs = []dialect.Def{
	&dialect.OpDef{
		Name:           "func.func",
		Summary:        "A function, or without a body the declaration of one",
		Attrs:          dialect.FunctionAttrs(dialect.UnitAttr.Named("no_inline")),
		Regions:        dialect.Regions{dialect.AnyRegion.Named("body")},
		Traits:         dialect.Traits{dialect.FunctionLike, ir.IsolatedFromAbove, dialect.AffineScope, dialect.AutomaticAllocationScope},
		DefaultDialect: "func",
	},
	&dialect.OpDef{
		Name:     "func.return",
		Summary:  "Ends a function, and gives its results",
		Operands: dialect.Values{dialect.AnyType.Variadic("operands")},
		Traits:   dialect.Traits{dialect.Pure, dialect.ReturnLike, dialect.HasParent("func.func")},
		Format:   "attr-dict ($operands^ `:` type($operands))?",
	},
	&dialect.OpDef{
		Name:     "func.call",
		Summary:  "Calls a function by its name",
		Operands: dialect.Values{dialect.AnyType.Variadic("operands")},
		Results:  dialect.Values{dialect.AnyType.Variadic("results")},
		Attrs: dialect.Attrs{
			dialect.FlatSymbolRefAttr.Named("callee"), dictionaries.Optional("arg_attrs"), dictionaries.Optional("res_attrs"),
			dialect.UnitAttr.Named("no_inline"),
		},
		Format: "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
	},
	&dialect.OpDef{
		Name:     "func.call_indirect",
		Summary:  "Calls a function that is a value",
		Operands: dialect.Values{dialect.AnyFunction.Named("callee"), dialect.AnyType.Variadic("callee_operands")},
		Results:  dialect.Values{dialect.AnyType.Variadic("results")},
		Attrs:    dialect.Attrs{dictionaries.Optional("arg_attrs"), dictionaries.Optional("res_attrs")},
		Traits: dialect.Traits{
			dialect.TypesFrom("callee_operands", "callee", func(t types.Type) []types.Type { return slices.Collect(t.(types.FunctionType).Inputs()) }),
			dialect.TypesFrom("results", "callee", func(t types.Type) []types.Type { return slices.Collect(t.(types.FunctionType).Results()) }),
		},
		Format: "$callee `(` $callee_operands `)` attr-dict `:` type($callee)",
	},
	&dialect.OpDef{
		Name:    "func.constant",
		Summary: "A function as a value",
		Results: dialect.Values{dialect.AnyType.Named("result").Hinted("f")},
		Attrs:   dialect.Attrs{dialect.FlatSymbolRefAttr.Named("value")},
		Traits:  dialect.Traits{dialect.Pure, dialect.ConstantLike},
		Format:  "attr-dict $value `:` type(results)",
	},
}
