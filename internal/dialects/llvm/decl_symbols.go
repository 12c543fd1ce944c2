package llvm

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// optional declares attributes of one kind that may be left out.
//
//go:noinline
func optional[T any](kind *dialect.AttrKind[T], names ...string) dialect.Attrs {
	list := make(dialect.Attrs, len(names))
	for i, name := range names {
		list[i] = kind.Optional(name)
	}
	return list
}

var (
	symbolName  = dialect.SymbolNameAttr.Named("sym_name")
	visibility  = visibilities.Default("visibility_", 0)
	spaceNumber = dialect.I32Attr.Where("that is not negative", func(n int32) bool { return n >= 0 })
	initialized = dialect.Traits{ir.IsolatedFromAbove, dialect.ImplicitTerminator("llvm.return"), ir.Symbol}
)

func structors(name, op, goName, summary string) family {
	return family{
		attrs: dialect.Attrs{
			dialect.ArrayOf(dialect.FlatSymbolRefAttr).Named(name), dialect.ArrayOf(dialect.I32Attr).Named("priorities"), dialect.ArrayAttr.Named("data"),
		},
		format: "`" + name + "` `=` $" + name + " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",
		ops:    []string{op, goName, summary},
	}
}

func address(of dialect.Attr, ops ...string) family {
	return family{out: res(pointer), attrs: dialect.Attrs{of}, traits: constantLike, format: "$" + of.Name() + " attr-dict `:` type($res)", ops: ops}
}

var symbolOps = []family{
	{
		attrs: slices.Concat(
			dialect.Attrs{
				symbolName, dialect.VisibilityAttr.Optional("sym_visibility"), signatureType.Named("function_type"), linkages.Default("linkage", 0),
				flag("dso_local"), cconvs.Default("CConv", 0), dialect.SymbolRefAttr.Optional("comdat"), flag("convergent"),
				dialect.FlatSymbolRefAttr.Optional("personality"), dialect.StringAttr.Optional("garbageCollector"), dialect.ArrayAttr.Optional("passthrough"),
				callAttrs[0], callAttrs[1], dialect.I64Attr.Optional("function_entry_count"), memoryEffects.Optional("memory_effects"), visibility,
			},
			optional(dialect.UnitAttr, "arm_streaming", "arm_locally_streaming", "arm_streaming_compatible",
				"arm_new_za", "arm_in_za", "arm_out_za", "arm_inout_za", "arm_preserves_za"),
			dialect.Attrs{
				dialect.StringAttr.Optional("section"), unnamedAddrs.Optional("unnamed_addr"), alignment,
				vscaleRange.Optional("vscale_range"), framePointers.Optional("frame_pointer"),
			},
			optional(dialect.StringAttr, "target_cpu", "tune_cpu", "reciprocal_estimates", "prefer_vector_width"),
			optional(targetFeatures.Kind(), "target_features"),
			optional(dialect.BoolAttr, "no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"),
			optional(dialect.StringAttr, "denormal_fp_math", "denormal_fp_math_f32", "fp_contract", "instrument_function_entry", "instrument_function_exit"),
			optional(dialect.UnitAttr, "no_inline", "always_inline", "inline_hint", "no_unwind", "will_return", "optimize_none"),
			optional(vecTypeHint.Kind(), "vec_type_hint"),
			optional(dialect.DenseI32Array, "work_group_size_hint", "reqd_work_group_size"),
			dialect.Attrs{dialect.I32Attr.Optional("intel_reqd_sub_group_size"), unwindTables.Optional("uwtable_kind")},
		),
		regions: dialect.Regions{dialect.AnyRegion.Named("body")},
		traits:  dialect.Traits{dialect.FunctionLike, ir.IsolatedFromAbove, dialect.AffineScope, dialect.AutomaticAllocationScope},
		ops:     []string{"llvm.func", "Func", "A function, or without a body the declaration of one"},
	},
	{
		attrs: dialect.Attrs{
			dialect.TypeAttr.Named("global_type"), flag("constant"), symbolName, linkages.Named("linkage"), flag("dso_local"), flag("thread_local_"),
			flag("externally_initialized"), dialect.AnyAttr.Optional("value"), alignment, spaceNumber.Default("addr_space", 0),
			unnamedAddrs.Optional("unnamed_addr"), dialect.StringAttr.Optional("section"), dialect.SymbolRefAttr.Optional("comdat"),
			dialect.ArrayOf(diGlobalVariableExpression.Kind()).Optional("dbg_exprs"), visibility, dialect.ArrayAttr.Optional("target_specific_attrs"),
		},
		regions: dialect.Regions{dialect.AnyRegion.Named("initializer")}, traits: initialized,
		ops: []string{"llvm.mlir.global", "Global", "A global variable or constant"},
	},
	{
		attrs: dialect.Attrs{
			dialect.TypeAttr.Named("alias_type"), symbolName, linkages.Named("linkage"), flag("dso_local"), flag("thread_local_"),
			unnamedAddrs.Optional("unnamed_addr"), visibility,
		},
		regions: dialect.Regions{dialect.OneBlock.Named("initializer")}, traits: initialized,
		ops: []string{"llvm.mlir.alias", "Alias", "Another name for an address"},
	},
	{
		attrs: dialect.Attrs{
			symbolName, dialect.TypeAttr.Named("i_func_type"), dialect.FlatSymbolRefAttr.Named("resolver"), dialect.TypeAttr.Named("resolver_type"),
			linkages.Named("linkage"), flag("dso_local"), spaceNumber.Default("address_space", 0), unnamedAddrs.Default("unnamed_addr", 0), visibility,
		},
		traits: dialect.Traits{ir.IsolatedFromAbove, ir.Symbol},
		format: "custom<Linking>($linkage, $visibility_, $unnamed_addr) $sym_name `:` $i_func_type `,` $resolver_type $resolver attr-dict",
		ops:    []string{"llvm.mlir.ifunc", "IFunc", "A function that a resolver chooses when the program is loaded"},
	},
	address(dialect.FlatSymbolRefAttr.Named("global_name"), "llvm.mlir.addressof", "AddressOf", "The address of a global or a function"),
	address(dialect.FlatSymbolRefAttr.Named("function_name"), "llvm.dso_local_equivalent", "DSOLocalEquivalent",
		"The address of something in this shared object that acts as a function does"),
	address(blockAddress.Named("block_addr"), "llvm.blockaddress", "BlockAddress", "The address of a tagged block"),
	{attrs: dialect.Attrs{blockTag.Named("tag")}, format: "$tag attr-dict", ops: []string{"llvm.blocktag", "BlockTag", "Tags its block, for its address to be taken"}},
	structors("ctors", "llvm.mlir.global_ctors", "GlobalCtors", "Lists the functions that run at start-up"),
	structors("dtors", "llvm.mlir.global_dtors", "GlobalDtors", "Lists the functions that run at exit"),
	{
		attrs: dialect.Attrs{symbolName}, regions: dialect.Regions{dialect.OneBlock.Named("body")},
		traits: dialect.Traits{ir.NoTerminator, dialect.NoRegionArguments, ir.SymbolScope, ir.Symbol},
		format: "$sym_name $body attr-dict", ops: []string{"llvm.comdat", "Comdat", "Holds comdat selectors"},
	},
	{
		attrs: dialect.Attrs{symbolName, comdatKinds.Named("comdat")}, traits: dialect.Traits{ir.Symbol}, format: "$sym_name $comdat attr-dict",
		ops: []string{"llvm.comdat_selector", "ComdatSelector", "Names a group of sections of which the linker keeps one"},
	},
	{
		attrs: dialect.Attrs{dialect.ArrayOf(dialect.StringAttr).Named("options")}, format: "$options attr-dict",
		ops: []string{"llvm.linker_options", "LinkerOptions", "Passes options to the linker"},
	},
	{
		attrs: dialect.Attrs{dialect.ArrayAttr.Named("flags")}, format: "$flags attr-dict",
		ops: []string{"llvm.module_flags", "ModuleFlags", "Lists facts about the whole module"},
	},
}
