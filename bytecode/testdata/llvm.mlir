// Each attribute and type of the llvm and dlti dialects, with all of its parameters and with the fewest.
#file = #llvm.di_file<"a.c" in "src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C99, file = #file, producer = "cc", isOptimized = true, emissionKind = LineTablesOnly, nameTableKind = Apple>
#bare_unit = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_Go, file = #file, isOptimized = false, emissionKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#nameless = #llvm.di_basic_type<name = "">
#empty = #llvm.di_expression<>
#expr = #llvm.di_expression<[DW_OP_deref, DW_OP_constu(0), DW_OP_consts(18446744073709551615), DW_OP_LLVM_convert(16, DW_ATE_float), DW_OP_LLVM_fragment(8, 200)]>
#one = #llvm.di_expression<[DW_OP_lit1]>
#two = #llvm.di_expression<[DW_OP_lit2]>
#self = #llvm.di_composite_type<recId = distinct[2]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "next", baseType = #self, sizeInBits = 64, alignInBits = 8, offsetInBits = 128, dwarfAddressSpace = 3, extraData = #int>
#space0 = #llvm.di_derived_type<dwarfAddressSpace = 0>
#typedef = #llvm.di_derived_type<tag = DW_TAG_typedef, name = "">
#range = #llvm.di_subrange<count = 4, lowerBound = 1, upperBound = #one, stride = #two>
#generic = #llvm.di_generic_subrange<count = #one, lowerBound = #two, upperBound = #expr, stride = #empty>
#node = #llvm.di_composite_type<recId = distinct[2]<>, tag = DW_TAG_structure_type, name = "node", file = #file, line = 3, scope = #file, baseType = #int, flags = "Public|TypePassByValue", sizeInBits = 192, alignInBits = 64, dataLocation = #expr, rank = #one, allocated = #two, associated = #empty, elements = #pointer, #space0, #typedef, #range, #generic, #llvm.di_subrange<>>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #int, #node, #nameless>
#module = #llvm.di_module<file = #file, scope = #file, name = "m", configMacros = "-DX", includePath = "inc", apinotes = "notes", line = 5, isDecl = true>
#namespace = #llvm.di_namespace<name = "ns", scope = #module, exportSymbols = true>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #module, file = #file, line = 6, name = "use", elements = #int, #namespace>
#note = #llvm.di_annotation<name = "k", value = "v">
#sub = #llvm.di_subprogram<recId = distinct[3]<>, id = distinct[4]<>, compileUnit = #unit, scope = #namespace, name = "f", linkageName = "_f", file = #file, line = 7, scopeLine = 8, subprogramFlags = "Definition|Optimized", type = #signature, retainedNodes = #import, #int>
#block = #llvm.di_lexical_block<scope = #sub, file = #file, line = 9, column = 10>
#block_file = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 11>
#local = #llvm.di_local_variable<scope = #block_file, name = "x", file = #file, line = 12, arg = 1, alignInBits = 32, type = #int, flags = "Artificial|ObjectPointer">
#global = #llvm.di_global_variable<scope = #file, name = "g", linkageName = "_g", file = #file, line = 13, type = #int, isLocalToUnit = true, isDefined = true, alignInBits = 16>
#group = #llvm.access_group<id = distinct[5]<>>
#other_group = #llvm.access_group<id = distinct[6]<>>
#next = #llvm.loop_annotation<mustProgress = false>
#loop = #llvm.loop_annotation<disableNonforced = true,
  vectorize = <disable = false, predicateEnable = true, scalableEnable = false, width = 4 : i32, followupVectorized = #next, followupEpilogue = #next, followupAll = #next>,
  interleave = <count = 2 : i32>,
  unroll = <disable = true, count = 3 : i32, runtimeDisable = false, full = true, followupUnrolled = #next, followupRemainder = #next, followupAll = #next>,
  unrollAndJam = <disable = false, count = 5 : i32, followupOuter = #next, followupInner = #next, followupRemainderOuter = #next, followupRemainderInner = #next, followupAll = #next>,
  licm = <disable = true, versioningDisable = false>,
  distribute = <disable = true, followupCoincident = #next, followupSequential = #next, followupFallback = #next, followupAll = #next>,
  pipeline = <disable = false, initiationinterval = 6 : i32>, peeled = <count = 7 : i32>, unswitch = <partialDisable = true>,
  mustProgress = true, isVectorized = false, startLoc = loc(fused<#block>["a.c":1:2]), endLoc = loc(fused<#sub>["a.c":3:4]),
  parallelAccesses = #group, #other_group>
#root = #llvm.tbaa_root<id = "root">
#scalar = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>, <#llvm.tbaa_root, 4>}>

module attributes {
  my.debug = [#bare_unit, #local, #llvm.di_local_variable<scope = #file>, #llvm.di_label<scope = #sub, name = "out", file = #file, line = 14>,
    #llvm.di_label<scope = #file>, #llvm.di_global_variable_expression<var = #global, expr = #expr>,
    #llvm.di_global_variable_expression<var = <file = #file, line = 0, type = #int>>, #llvm.di_subroutine_type<>,
    #llvm.di_subprogram<recId = distinct[3]<>, isRecSelf = true>, #llvm.di_subprogram<annotations = #note, #int>,
    #llvm.di_namespace<exportSymbols = false>,
    #llvm.di_imported_entity<scope = #file, entity = #int>, #llvm.di_lexical_block<scope = #file>,
    #llvm.di_lexical_block_file<scope = #file, discriminator = 0>,
    #llvm.di_common_block<scope = #file, decl = #global, name = "common", file = #file, line = 15>,
    #llvm.di_string_type<tag = DW_TAG_string_type, name = "text", sizeInBits = 8, alignInBits = 16, stringLength = #global, stringLengthExp = #one, stringLocationExp = #two, encoding = DW_ATE_UTF>],
  my.loops = [#loop, #llvm.loop_annotation<>],
  my.memory = [#llvm.tbaa_tag<base_type = #scalar, access_type = #scalar, offset = 4, constant = true>, #llvm.address_space<3>,
    #llvm.alias_scope<id = distinct[7]<>, domain = <id = "domain", description = "d">, description = "s">,
    #llvm.dereferenceable<bytes = 8, mayBeNull = true>, #llvm.mmra_tag<"a":"b">,
    #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = read>],
  my.values = [#llvm.undef, #llvm.poison, #llvm.zero, #llvm.constant_range<i8, -3, 4>, #llvm.blockaddress<function = @f, tag = <id = 1>>,
    #llvm.vscale_range<minRange = 1 : i32, maxRange = 2 : i32>, #llvm.vec_type_hint<hint = i32, is_signed = true>,
    #llvm.mlir.workgroup_attribution<4 : i64, f32>, #llvm.dependent_libraries<"m", "c">,
    #llvm.target<triple = "x86_64", chip = "znver4", features = <["+avx", "-sse"]>>],
  my.enums = [#llvm.cconv<fastcc>, #llvm.linkage<weak_odr>, #llvm.fastmath<nnan, ninf>, #llvm.overflow<nsw>,
    #llvm.framePointerKind<all>, #llvm.tailcallkind<musttail>, #llvm.uwtableKind<async>],
  my.flags = [#llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @f, to = @f, count = 9>]>,
    #llvm.profile_summary<format = SampleProfile, total_count = 1, max_count = 2, max_internal_count = 3, max_function_count = 4, num_counts = 5, num_functions = 6, is_partial_profile = 0, partial_profile_ratio = 0.5, detailed_summary = <cut_off = 7, min_count = 8, num_counts = 9>>],
  my.layouts = [#dlti.dl_spec<index = 32, "dlti.endianness" = "big">, #dlti.map<"k" = 1>, #dlti.dl_entry<i8, 8>,
    #dlti.target_system_spec<"cpu" = #dlti.target_device_spec<"cores" = 2>>, #dlti.function_pointer_alignment<8, function_dependent = true>],
  my.types = [!llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.ppc_fp128, !llvm.x86_amx, !llvm.ptr, !llvm.ptr<3>,
    !llvm.array<2 x i8>, !llvm.func<i32 (ptr, ...)>, !llvm.target<"spirv.Image", f32, 1, 2>, !llvm.struct<packed (i8, i32)>,
    !llvm.struct<"hidden", opaque>, !llvm.struct<"list", (i32, struct<"list">)>, vector<[2]x!llvm.ptr>]
} {
}
