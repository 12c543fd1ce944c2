package sdy

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

var defs = []dialect.Def{
	&directionDef, &meshDef, &shardingDef, &perValueDef, &axesDef, &axisListsDef, &manualAxesDef, &movesDef,
	&axisDef, &dimDef, &meshAxisDef, &moveDef, &subAxisDef, &dimMappingDef, &tensorMappingDef, &ruleDef, &edgesDef,
	&dialect.OpDef{
		Name: "sdy.mesh", Summary: "Names a grid of devices",
		Attrs:  dialect.Attrs{dialect.SymbolNameAttr.Named("sym_name"), meshDef.Named("mesh")},
		Traits: dialect.Traits{ir.Symbol, dialect.HasParent("builtin.module")},
		Format: "$sym_name `=` $mesh attr-dict",
	},
	&dialect.OpDef{
		Name:    "sdy.constant",
		Summary: "A constant that is never merged with another, so that each has its own sharding",
		Attrs:   dialect.Attrs{dialect.ElementsAttr.Named("value")},
		Results: dialect.Values{dialect.AnyRankedTensor.Static().Named("output")},
		Traits:  dialect.Traits{dialect.Pure, dialect.AllTypesMatch("value", "output")},
		Format:  "attr-dict $value",
	},
	&dialect.OpDef{
		Name: "sdy.sharding_group", Summary: "Gives all tensors of a group one sharding",
		Operands: dialect.Values{dialect.AnyRankedTensor.Named("input")},
		Attrs:    dialect.Attrs{dialect.I64Attr.Named("group_id")},
		Format:   "$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)",
	},
	&dialect.OpDef{
		Name: "sdy.return", Summary: "Ends the body of a computation",
		Operands: dialect.Values{dialect.AnyType.Variadic("results")},
		Traits:   dialect.Traits{dialect.Pure, ir.Terminator},
		Format:   "attr-dict ($results^ `:` type($results))?",
	},
	&dialect.OpDef{
		Name: "sdy.manual_computation", Summary: "Runs its body on each device's part of the operands",
		Operands: dialect.Values{dialect.AnyType.Variadic("tensors")},
		Attrs: dialect.Attrs{
			perValueDef.Named("in_shardings"), perValueDef.Named("out_shardings"), manualAxesDef.Named("manual_axes"),
		},
		Results: dialect.Values{dialect.AnyType.Variadic("results")},
		Regions: dialect.Regions{dialect.OneBlock.Named("body")},
		Traits:  computation,
		Format: "`(` $tensors `)` " + shardings("in") + shardings("out") + "`manual_axes` `` `=` `` $manual_axes " +
			"custom<Body>($body) attr-dict `:` functional-type($tensors, results)",
	},
	&dialect.OpDef{
		Name: "sdy.named_computation", Summary: "Runs its body, which has a name",
		Operands: dialect.Values{dialect.AnyType.Variadic("operands")},
		Attrs: dialect.Attrs{
			dialect.StringAttr.Named("name"), perValueDef.Optional("in_shardings"),
			perValueDef.Optional("out_shardings"),
		},
		Results: dialect.Values{dialect.AnyType.Variadic("results")},
		Regions: dialect.Regions{dialect.OneBlock.Named("body")},
		Traits:  computation,
		Format: "`<` $name `>` `` `(` $operands `)` (" + shardings("in") + "^)? (" + shardings("out") + "^)? " +
			"custom<Body>($body) attr-dict `:` functional-type($operands, results)",
	},
	identity("sharding_constraint", "Asks for a sharding", dialect.AnyType.Named("input"), nil,
		"$input $sharding", shardingDef.Named("sharding")),
	identity("reshard", "Gives a tensor another sharding", dialect.AnyType.Named("input"), pure,
		"$input $sharding", shardingDef.Named("sharding")),
	identity("propagation_barrier", "Lets shardings pass in one direction at most",
		dialect.AnyRankedTensor.Named("input"),
		pure, "$input `allowed_direction` `` `=` `` $allowed_direction", directionDef.Named("allowed_direction")),
	identity("data_flow_edge", "Holds the sharding of a value that control flow carries",
		dialect.AnyType.Named("input"),
		nil, "$input (`sharding` `` `=` `` $sharding^)?", shardingDef.Optional("sharding")),
	identity("func_data_flow_edge", "Holds the sharding of an argument or of a call's result",
		dialect.AnyType.Named("operand"), nil, "$operand"),
	collective("all_gather", "Joins the parts along some axes", axisListsDef.Named("gathering_axes")),
	collective("all_slice", "Splits along some axes", axisListsDef.Named("slicing_axes")),
	collective("all_reduce", "Sums over some axes", axesDef.Named("reduction_axes")),
	collective("reduce_scatter", "Sums over some axes and splits along them",
		axisListsDef.Named("reduce_scatter_axes")),
	collective("all_to_all", "Moves axes between dimensions", movesDef.Named("params")),
	collective("sharded_to_unreduced", "Turns parts into terms of a sum", axisListsDef.Named("axes")),
	collective("replicated_to_unreduced", "Turns copies into terms of a sum", axesDef.Named("axes")),
	collective("collective_permute", "Moves parts between devices"),
}

var (
	pure        = dialect.Traits{dialect.Pure}
	computation = dialect.Traits{
		dialect.RecursiveMemoryEffects, ir.IsolatedFromAbove, dialect.ImplicitTerminator("sdy.return"),
	}
)

func shardings(side string) string {
	return "`" + side + "_shardings` `` `=` `` custom<Shardings>($" + side + "_shardings) "
}

// identity declares an op whose result has the elements of its operand.
func identity(
	name, summary string, in dialect.Value, traits dialect.Traits, format string, a ...dialect.Attr,
) dialect.Def {
	return &dialect.OpDef{
		Name: "sdy." + name, Summary: summary,
		Operands: dialect.Values{in}, Attrs: a, Results: dialect.Values{in.Type.Named("result")},
		Traits: append(dialect.Traits{dialect.SameOperandsAndResultType}, traits...),
		Format: format + " attr-dict `:` type($result)",
	}
}

func collective(name, summary string, axes ...dialect.Attr) dialect.Def {
	format := "$tensor `out_sharding` `` `=` `` $out_sharding"
	for _, a := range axes {
		format = "$" + a.Name() + " " + format
	}
	return identity(name, summary, dialect.AnyTensor.Named("tensor"), pure, format,
		append(axes, shardingDef.Named("out_sharding"))...)
}
