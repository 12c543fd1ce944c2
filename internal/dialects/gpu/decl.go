package gpu

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var defs = slices.Concat([]dialect.Def{
	&asyncToken, &denseHandle, &sparseHandle, &spGEMMHandle, &matrixDef,
	&dimension, &addressSpace, &reduction, &shuffleMode, &broadcastKind, &matrixFunction, &transposeMode, &pruning,
	&spGEMMStep, blockMapping, warpgroupMapping, warpMapping, threadMapping, laneMapping, &memorySpace,
	&maskDef, &loopMapDef, &objectDef, &kernelDef, &kernelTableDef, &selectObjectDef,
}, kernelOps, hostOps, threadOps, matrixOps, sparseOps)

var (
	index, memRef = dialect.Index, dialect.AnyRankedMemRef
	token         = dialect.Exactly(asyncToken.Must(struct{}{}))
	dependencies  = token.Variadic("asyncDependencies")
	scalar        = dialect.OneOf(dialect.AnySignless, dialect.AnyFloat)
	laneValue     = dialect.OneOf(scalar, dialect.AnyVector.OfRank(1).Of(scalar).Where("of a fixed size", isFixed))
	launchSize    = dialect.OneOf(index, dialect.I32, dialect.I64)
	pure          = dialect.Traits{dialect.Pure}

	dictionaries = dialect.ArrayOf(dialect.DictionaryAttr)
	threeSizes   = dialect.DenseI32Array.Where("of 3 elements", func(s []int32) bool { return len(s) == 3 })
	foreign      = dialect.AnyAttr.Where("of a dialect", isForeign)
	upperBound   = dialect.IndexAttr.Optional("upper_bound")
)

const (
	asyncFormat = "custom<Async>(type($asyncToken), $asyncDependencies) "
	boundFormat = "(`upper_bound` $upper_bound^)? attr-dict"
)

var kernelOps = []dialect.Def{
	&dialect.OpDef{
		Name: "gpu.module", Summary: "Holds code that is compiled for a device",
		Attrs: dialect.Attrs{
			dialect.SymbolNameAttr.Named("sym_name"), nonEmpty(foreign).Optional("targets"),
			foreign.Optional("offloadingHandler"),
		},
		Regions: dialect.Regions{dialect.OneBlock.Named("bodyRegion")},
		Traits: dialect.Traits{
			ir.IsolatedFromAbove, dialect.NoRegionArguments, ir.SymbolScope, ir.Symbol, ir.NoTerminator,
			dialect.SingleBlock, ir.GraphRegions,
		},
		Format: "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion",
	},
	&dialect.OpDef{
		Name: "gpu.binary", Summary: "Holds a module in compiled form",
		Attrs: dialect.Attrs{
			dialect.SymbolNameAttr.Named("sym_name"), foreign.Optional("offloadingHandler"),
			nonEmpty(dialect.AnyAttr.Where("that is a #gpu.object", func(a types.Attribute) bool {
				_, ok := a.(ObjectAttr)
				return ok
			})).Named("objects"),
		},
		Traits: dialect.Traits{ir.Symbol},
		Format: "$sym_name custom<Handler>($offloadingHandler) attr-dict $objects",
	},
	// Its name is no inherent attribute and its body has more arguments than its type, so it is not FunctionLike.
	&dialect.OpDef{
		Name: "gpu.func", Summary: "A function that runs on a device, and is a kernel if the host can launch it",
		Attrs: dialect.Attrs{
			dialect.TypeAttrOf[types.FunctionType]("a function type").Named("function_type"),
			dictionaries.Optional("arg_attrs"), dictionaries.Optional("res_attrs"),
			dictionaries.Optional("workgroup_attrib_attrs"), dictionaries.Optional("private_attrib_attrs"),
			threeSizes.Optional("known_block_size"), threeSizes.Optional("known_grid_size"),
			threeSizes.Optional("known_cluster_size"),
		},
		Regions: dialect.Regions{dialect.NonEmptyRegion.Named("body")},
		Traits: dialect.Traits{
			dialect.HasParent("gpu.module"), ir.Symbol, ir.IsolatedFromAbove, dialect.AutomaticAllocationScope,
			dialect.AffineScope,
		},
	},
	&dialect.OpDef{
		Name: "gpu.return", Summary: "Returns from a gpu.func",
		Operands: dialect.Values{dialect.AnyType.Variadic("operands")},
		Traits:   dialect.Traits{dialect.HasParent("gpu.func"), dialect.Pure, ir.Terminator},
		Format:   "attr-dict ($operands^ `:` type($operands))?",
	},
	&dialect.OpDef{
		Name: "gpu.launch", Summary: "Runs its body on each thread of a grid",
		Operands: launchOperands(index), Results: dialect.Values{token.Optional("asyncToken")},
		Attrs: dialect.Attrs{
			dialect.FlatSymbolRefAttr.Optional("module"), dialect.FlatSymbolRefAttr.Optional("function"),
		},
		Regions: dialect.Regions{dialect.NonEmptyRegion.Named("body")},
		Traits: dialect.Traits{
			dialect.AffineScope, dialect.AutomaticAllocationScope, dialect.OperandSegments,
			dialect.RecursiveMemoryEffects, dialect.ParallelRegions,
		},
	},
	&dialect.OpDef{
		Name: "gpu.terminator", Summary: "Ends the body of a gpu.launch",
		Traits: dialect.Traits{dialect.HasParent("gpu.launch"), dialect.Pure, ir.Terminator}, Format: "attr-dict",
	},
	&dialect.OpDef{
		Name: "gpu.launch_func", Summary: "Runs a kernel on each thread of a grid",
		Operands: append(launchOperands(launchSize),
			dialect.AnyType.Variadic("kernelOperands"), dialect.AnyType.Optional("asyncObject")),
		Attrs:   dialect.Attrs{dialect.SymbolRefAttr.Named("kernel")},
		Results: dialect.Values{token.Optional("asyncToken")},
		Traits: dialect.Traits{
			dialect.OperandSegments,
			dialect.AllTypesMatch("gridSizeX", "gridSizeY", "gridSizeZ", "blockSizeX", "blockSizeY", "blockSizeZ"),
		},
		Format: asyncFormat + "(`<` $asyncObject^ `:` type($asyncObject) `>`)? $kernel " +
			"(`clusters` `in` ` ` `(` $clusterSizeX^ `,` $clusterSizeY `,` $clusterSizeZ `)`)? " +
			"`blocks` `in` ` ` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)` " +
			"`threads` `in` ` ` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)` " +
			"custom<SizeType>(type($gridSizeX), ref($clusterSizeX), type($clusterSizeX), type($clusterSizeY), " +
			"type($clusterSizeZ)) (`dynamic_shared_memory_size` $dynamicSharedMemorySize^)? " +
			"custom<Args>($kernelOperands, type($kernelOperands)) attr-dict",
	},
}

var hostOps = []dialect.Def{
	async(dialect.OpDef{Name: "gpu.wait", Summary: "Waits for tokens, or joins them into one", Format: "attr-dict"}),
	async(dialect.OpDef{
		Name: "gpu.alloc", Summary: "Allocates device memory",
		Operands: dialect.Values{index.Variadic("dynamicSizes"), index.Variadic("symbolOperands")},
		Attrs:    dialect.Attrs{dialect.UnitAttr.Optional("hostShared")},
		Results:  dialect.Values{memRef.Named("memref").With(dialect.Allocate)},
		Traits:   dialect.Traits{dialect.OperandSegments},
		Format: "(` ` `host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? " +
			"attr-dict `:` type($memref)",
	}),
	async(dialect.OpDef{
		Name: "gpu.dealloc", Summary: "Frees device memory",
		Operands: dialect.Values{memRef.Named("memref").With(dialect.Free)},
		Format:   "$memref attr-dict `:` type($memref)",
	}),
	async(dialect.OpDef{
		Name: "gpu.memcpy", Summary: "Copies a buffer to, from or on a device",
		Operands: dialect.Values{memRef.Named("dst").With(dialect.Write), memRef.Named("src").With(dialect.Read)},
		Traits:   dialect.Traits{dialect.AllElementTypesMatch("dst", "src")},
		Format:   "$dst `,` $src `:` type($dst) `,` type($src) attr-dict",
	}),
	async(dialect.OpDef{
		Name: "gpu.memset", Summary: "Fills a buffer with a value",
		Operands: dialect.Values{memRef.Named("dst").With(dialect.Write), dialect.AnyType.Named("value")},
		Traits:   dialect.Traits{dialect.AllElementTypesMatch("dst", "value")},
		Format:   "$dst `,` $value `:` type($dst) `,` type($value) attr-dict",
	}),
	registration("host_register", "Lets the device reach a buffer of the host"),
	registration("host_unregister", "Undoes a gpu.host_register"),
	&dialect.OpDef{
		Name: "gpu.set_default_device", Summary: "Picks the device that later ops use",
		Operands: dialect.Values{dialect.I32.Named("devIndex")},
		Traits:   dialect.Traits{dialect.Effects(dialect.Write)}, Format: "attr-dict $devIndex",
	},
}

var threadOps = []dialect.Def{
	alongAxis("thread_id", "The thread's place in its block"),
	alongAxis("block_id", "The block's place in the grid"),
	alongAxis("global_id", "The thread's place in the grid"),
	alongAxis("cluster_id", "The cluster's place in the grid"),
	alongAxis("cluster_block_id", "The block's place in its cluster"),
	alongAxis("block_dim", "The number of threads in a block"),
	alongAxis("grid_dim", "The number of blocks in the grid"),
	alongAxis("cluster_dim", "The number of clusters in the grid"),
	alongAxis("cluster_dim_blocks", "The number of blocks in a cluster"),
	query("lane_id", "The thread's place in its subgroup", ""),
	query("subgroup_id", "The subgroup's place in its block", " `:` type($result)"),
	query("num_subgroups", "The number of subgroups in a block", " `:` type($result)"),
	query("subgroup_size", "The number of threads in a subgroup", " `:` type($result)"),
	&dialect.OpDef{Name: "gpu.barrier", Summary: "Waits for all threads of the block", Format: "attr-dict"},
	&dialect.OpDef{
		Name: "gpu.dynamic_shared_memory", Summary: "The shared memory whose size the launch gave",
		Results: dialect.Values{memRef.OfRank(1).Of(dialect.Exactly(types.I8)).Named("resultMemref")},
		Traits:  pure, Format: "attr-dict `:` type($resultMemref)",
	},
	&dialect.OpDef{
		Name: "gpu.printf", Summary: "Prints from a device",
		Operands: dialect.Values{dialect.OneOf(dialect.AnyInteger, index, dialect.AnyFloat).Variadic("args")},
		Attrs:    dialect.Attrs{dialect.StringAttr.Named("format")},
		Traits:   dialect.Traits{dialect.Effects(dialect.Write)},
		Format:   "$format attr-dict (`,` $args^ `:` type($args))?",
	},
	&dialect.OpDef{
		Name: "gpu.yield", Summary: "Hands values to the op around it",
		Operands: dialect.Values{dialect.AnyType.Variadic("values")},
		Traits:   dialect.Traits{dialect.Pure, dialect.ReturnLike}, Format: "attr-dict ($values^ `:` type($values))?",
	},
	&dialect.OpDef{
		Name: "gpu.all_reduce", Summary: "Combines a value over the block, in a named way or by its body",
		Operands: dialect.Values{scalar.Named("value")}, Results: dialect.Values{scalar.Named("result")},
		Attrs:   dialect.Attrs{reduction.Optional("op"), dialect.UnitAttr.Optional("uniform")},
		Regions: dialect.Regions{dialect.AnyRegion.Named("body")},
		Traits:  dialect.Traits{dialect.SameOperandsAndResultType, ir.IsolatedFromAbove},
		Format: "custom<Reduction>($op) $value (`uniform` $uniform^)? $body attr-dict " +
			"`:` functional-type(operands, results)",
	},
	&dialect.OpDef{
		Name: "gpu.subgroup_reduce", Summary: "Combines a value over the subgroup, or over clusters of its lanes",
		Operands: dialect.Values{laneValue.Named("value")}, Results: dialect.Values{laneValue.Named("result")},
		Attrs: dialect.Attrs{
			reduction.Named("op"), dialect.UnitAttr.Optional("uniform"),
			powerOfTwo.Optional("cluster_size"), powerOfTwo.Default("cluster_stride", 1),
		},
		Traits: dialect.Traits{dialect.SameOperandsAndResultType},
		Format: "custom<Reduction>($op) $value (`uniform` $uniform^)? " +
			"(`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)? " +
			"attr-dict `:` functional-type(operands, results)",
	},
	&dialect.OpDef{
		Name: "gpu.shuffle", Summary: "Reads the value that another lane has",
		Operands: dialect.Values{laneValue.Named("value"), dialect.I32.Named("offset"), dialect.I32.Named("width")},
		Attrs:    dialect.Attrs{shuffleMode.Named("mode")},
		Results:  hinted(laneValue.Named("shuffleResult"), dialect.I1.Named("valid")),
		Traits:   dialect.Traits{dialect.Pure, dialect.AllTypesMatch("value", "shuffleResult")},
		Format:   "$mode $value `,` $offset `,` $width attr-dict `:` type($value)",
	},
	&dialect.OpDef{
		Name: "gpu.rotate", Summary: "Passes values round a ring of lanes",
		Operands: dialect.Values{laneValue.Named("value")},
		Attrs:    dialect.Attrs{dialect.I32Attr.Named("offset"), powerOfTwo.Named("width")},
		Results:  hinted(laneValue.Named("rotateResult"), dialect.I1.Named("valid")),
		Traits:   dialect.Traits{dialect.Pure, dialect.AllTypesMatch("value", "rotateResult")},
		Format:   "$value `,` $offset `,` $width attr-dict `:` type($value)",
	},
	&dialect.OpDef{
		Name: "gpu.subgroup_broadcast", Summary: "Gives all lanes the value that one has",
		Operands: dialect.Values{dialect.AnyType.Named("src"), dialect.I32.Optional("lane")},
		Attrs:    dialect.Attrs{broadcastKind.Named("broadcast_type")},
		Results:  dialect.Values{dialect.AnyType.Named("result")},
		Traits:   dialect.Traits{dialect.NoMemoryEffect, dialect.AllTypesMatch("result", "src")},
		Format:   "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)",
	},
	&dialect.OpDef{
		Name:     "gpu.warp_execute_on_lane_0",
		Summary:  "Runs its body on one lane, with the vectors that all lanes share out",
		Operands: dialect.Values{index.Named("laneid"), dialect.AnyType.Variadic("args")},
		Attrs:    dialect.Attrs{dialect.I64Attr.Named("warp_size")},
		Results:  dialect.Values{dialect.AnyType.Variadic("results")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("warpRegion")},
		Traits:   dialect.Traits{dialect.ImplicitTerminator("gpu.yield"), dialect.RecursiveMemoryEffects},
	},
}

var powerOfTwo = dialect.I32Attr.Where("that is a power of two", func(n int32) bool { return n > 0 && n&(n-1) == 0 })

func isFixed(t types.Type) bool { return !t.(types.VectorType).IsScalable() }

func nonEmpty(elem *dialect.AttrKind[types.Attribute]) *dialect.AttrKind[[]types.Attribute] {
	return dialect.ArrayOf(elem).Where("that is not empty", func(list []types.Attribute) bool { return len(list) > 0 })
}

func launchOperands(size dialect.TypeConstraint) dialect.Values {
	return dialect.Values{
		dependencies, size.Named("gridSizeX"), size.Named("gridSizeY"), size.Named("gridSizeZ"),
		size.Named("blockSizeX"), size.Named("blockSizeY"), size.Named("blockSizeZ"),
		size.Optional("clusterSizeX"), size.Optional("clusterSizeY"), size.Optional("clusterSizeZ"),
		dialect.I32.Optional("dynamicSharedMemorySize"),
	}
}

// hinted prints each of several results with its declared name.
func hinted(results ...dialect.Value) dialect.Values {
	for i, r := range results {
		if len(results) > 1 {
			results[i] = r.Hinted(r.Name)
		}
	}
	return results
}

// async makes an op wait for tokens, and lets it give one in place of blocking.
func async(d dialect.OpDef) dialect.Def {
	d.Operands = append(dialect.Values{dependencies}, d.Operands...)
	d.Results = hinted(append(d.Results, token.Optional("asyncToken"))...)
	d.Format = asyncFormat + d.Format
	return &d
}

func registration(name, summary string) dialect.Def {
	return &dialect.OpDef{
		Name: "gpu." + name, Summary: summary,
		Operands: dialect.Values{dialect.AnyUnrankedMemRef.Named("value")}, Format: "$value attr-dict `:` type($value)",
	}
}

func alongAxis(name, summary string) dialect.Def {
	return &dialect.OpDef{
		Name: "gpu." + name, Summary: summary + ", along one axis",
		Attrs: dialect.Attrs{dimension.Named("dimension"), upperBound}, Results: dialect.Values{index.Named("result")},
		Traits: pure, Format: "$dimension " + boundFormat,
	}
}

func query(name, summary, suffix string) dialect.Def {
	return &dialect.OpDef{
		Name: "gpu." + name, Summary: summary,
		Attrs: dialect.Attrs{upperBound}, Results: dialect.Values{index.Named("result")},
		Traits: pure, Format: boundFormat + suffix,
	}
}
