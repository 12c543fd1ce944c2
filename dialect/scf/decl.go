package scf

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var (
	results   = dialect.Values{dialect.AnyType.Variadic("results")}
	oneBlock  = dialect.Regions{dialect.OneBlock.Named("region")}
	yields    = dialect.ImplicitTerminator("scf.yield")
	recursive = dialect.RecursiveMemoryEffects

	// The dialects that say how to map loops to devices are not bundled, so their
	// attributes are known by name.
	deviceMapping = dialect.AnyAttr.Where("that maps a loop to a device", func(a types.Attribute) bool {
		if opaque, ok := a.(attrs.OpaqueAttr); ok {
			return slices.Contains([]string{"gpu", "nvgpu", "amdgpu", "xegpu"}, opaque.DialectName())
		}
		_, ok := a.(types.DialectNode)
		return ok
	})
)

var defs = []dialect.Def{
	&dialect.OpDef{
		Name:    "scf.for",
		Summary: "A counted loop that may carry values",
		Operands: dialect.Values{
			dialect.SignlessOrIndex.Named("lowerBound"), dialect.SignlessOrIndex.Named("upperBound"),
			dialect.SignlessOrIndex.Named("step"), dialect.AnyType.Variadic("initArgs"),
		},
		Results: results,
		Attrs:   dialect.Attrs{dialect.UnitAttr.Named("unsignedCmp")},
		Regions: oneBlock,
		Traits: dialect.Traits{
			dialect.AllTypesMatch("lowerBound", "upperBound", "step"), dialect.InferredResults, yields, recursive,
			dialect.RecursivelySpeculatable, dialect.AutomaticAllocationScope,
		},
	},
	&dialect.OpDef{
		Name:     "scf.if",
		Summary:  "Runs one of two regions, by a condition",
		Operands: dialect.Values{dialect.I1.Named("condition")},
		Results:  results,
		Regions:  dialect.Regions{dialect.OneBlock.Named("thenRegion"), dialect.AtMostOneBlock.Named("elseRegion")},
		Traits:   dialect.Traits{yields, recursive, dialect.RecursivelySpeculatable, dialect.NoRegionArguments},
	},
	&dialect.OpDef{
		Name:     "scf.while",
		Summary:  "A loop that goes on while its first region says so",
		Operands: dialect.Values{dialect.AnyType.Variadic("inits")},
		Results:  results,
		Regions:  dialect.Regions{dialect.OneBlock.Named("before"), dialect.OneBlock.Named("after")},
		Traits:   dialect.Traits{recursive, dialect.SingleBlock},
	},
	&dialect.OpDef{
		Name:     "scf.condition",
		Summary:  "Decides whether a while loop goes on, and passes values either way",
		Operands: dialect.Values{dialect.I1.Named("condition"), dialect.AnyType.Variadic("args")},
		Traits:   dialect.Traits{dialect.Pure, ir.Terminator, dialect.HasParent("scf.while")},
		Format:   "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
	},
	&dialect.OpDef{
		Name:     "scf.yield",
		Summary:  "Ends a region, and passes values to its op",
		Operands: results,
		Traits: dialect.Traits{
			dialect.Pure, dialect.ReturnLike, dialect.HasParent("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"),
		},
		Format: "attr-dict ($results^ `:` type($results))?",
	},
	&dialect.OpDef{
		Name:    "scf.execute_region",
		Summary: "Runs a region of any number of blocks once",
		Results: results,
		Attrs:   dialect.Attrs{dialect.UnitAttr.Named("no_inline")},
		Regions: dialect.Regions{dialect.NonEmptyRegion.Named("region")},
		Traits:  dialect.Traits{recursive, dialect.NoRegionArguments},
	},
	&dialect.OpDef{
		Name:     "scf.index_switch",
		Summary:  "Runs the region that is listed for an index",
		Operands: dialect.Values{dialect.Index.Named("arg")},
		Results:  results,
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("cases")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("defaultRegion"), dialect.OneBlock.Variadic("caseRegions")},
		Traits:   dialect.Traits{yields, recursive},
		Format:   "$arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $caseRegions) `\\n` `` `default` $defaultRegion",
	},
	&dialect.OpDef{
		Name:    "scf.parallel",
		Summary: "A nest of loops whose iterations may run at once, with reductions",
		Operands: dialect.Values{
			dialect.Index.Variadic("lowerBound"), dialect.Index.Variadic("upperBound"), dialect.Index.Variadic("step"),
			dialect.AnyType.Variadic("initVals"),
		},
		Results: results,
		Regions: oneBlock,
		Traits: dialect.Traits{
			dialect.OperandSegments, dialect.InferredResults, dialect.ImplicitTerminator("scf.reduce"), recursive,
			dialect.AutomaticAllocationScope, dialect.ParallelRegions,
		},
	},
	&dialect.OpDef{
		Name:     "scf.reduce",
		Summary:  "Ends a parallel loop, with a region that combines each of its values",
		Operands: dialect.Values{dialect.AnyType.Variadic("operands")},
		Regions:  dialect.Regions{dialect.OneBlock.Variadic("reductions")},
		Traits:   dialect.Traits{ir.Terminator, dialect.HasParent("scf.parallel"), recursive},
		Format:   "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict",
	},
	&dialect.OpDef{
		Name:     "scf.reduce.return",
		Summary:  "Gives the combined value of a reduction",
		Operands: dialect.Values{dialect.AnyType.Named("result")},
		Traits:   dialect.Traits{dialect.Pure, ir.Terminator, dialect.HasParent("scf.reduce")},
		Format:   "$result attr-dict `:` type($result)",
	},
	&dialect.OpDef{
		Name:    "scf.forall",
		Summary: "A nest of loops whose iterations run as threads that share tensors",
		Operands: dialect.Values{
			dialect.Index.Variadic("dynamicLowerBound"), dialect.Index.Variadic("dynamicUpperBound"), dialect.Index.Variadic("dynamicStep"),
			dialect.AnyRankedTensor.Variadic("outputs"),
		},
		Results: results,
		Attrs: dialect.Attrs{
			dialect.DenseI64Array.Named("staticLowerBound"), dialect.DenseI64Array.Named("staticUpperBound"),
			dialect.DenseI64Array.Named("staticStep"), dialect.ArrayOf(deviceMapping).Optional("mapping"),
		},
		Regions: oneBlock,
		Traits: dialect.Traits{
			dialect.OperandSegments, dialect.InferredResults, dialect.ImplicitTerminator("scf.forall.in_parallel"), recursive,
			dialect.AutomaticAllocationScope, dialect.ParallelRegions,
		},
	},
	&dialect.OpDef{
		Name:    "scf.forall.in_parallel",
		GoName:  "InParallel",
		Summary: "Ends a forall, with the ops that write each thread's part of the shared tensors",
		Regions: oneBlock,
		Traits:  dialect.Traits{dialect.Pure, ir.Terminator, dialect.HasParent("scf.forall"), ir.NoTerminator, dialect.SingleBlock, ir.GraphRegions},
		Format:  "$region attr-dict",
	},
}
