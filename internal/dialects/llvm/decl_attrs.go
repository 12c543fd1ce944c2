package llvm

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var attrDefs = []dialect.Def{
	accessGroup, addressSpace, aliasScope, aliasScopeDomain, blockAddress, blockTag, diAnnotation, diBasicType,
	diCommonBlock, diCompileUnit, diCompositeType, diDerivedType, diFile, diGenericSubrange, diGlobalVariable,
	diGlobalVariableExpression, diImportedEntity, diLabel, diLexicalBlock, diLexicalBlockFile, diLocalVariable, diModule,
	diNamespace, diNullType, diStringType, diSubprogram, diSubrange, diSubroutineType, dsoLocalEquivalent,
	dependentLibraries, dereferenceable, mmraTag, memoryEffects, poison, tbaaMember, tbaaRoot, tbaaTag, tbaaTypeDescriptor,
	target, targetFeatures, undef, vscaleRange, vecTypeHint, zero, loopAnnotation, loopDistribute, loopInterleave, loopLICM,
	loopPeeled, loopPipeline, loopUnrollAndJam, loopUnroll, loopUnswitch, loopVectorize, moduleFlag,
	moduleFlagCGProfileEntry, moduleFlagProfileSummary, moduleFlagProfileSummaryDetailed, workgroupAttribution,
	diExpression, diExpressionElem, constantRange,
}

// AccessGroupAttr is #llvm.access_group: a set of memory accesses.
type AccessGroupAttr struct {
	attrs.Interned[AccessGroupParams]
}

// AccessGroupParams are the parameters of [AccessGroupAttr].
type AccessGroupParams struct {
	_  struct{}
	ID attrs.DistinctAttr `mlir:"name=id"`
}

var accessGroup = keyed[AccessGroupAttr, AccessGroupParams]("access_group", "A set of memory accesses", aliased)

// AddressSpaceAttr is #llvm.address_space: an address space.
type AddressSpaceAttr struct {
	attrs.Interned[AddressSpaceParams]
}

// AddressSpaceParams are the parameters of [AddressSpaceAttr].
type AddressSpaceParams struct {
	_            struct{}
	AddressSpace uint32
}

var addressSpace = formatted[AddressSpaceAttr, AddressSpaceParams]("address_space", "An address space", inline, "`<` $addressSpace `>`")

// AliasScopeAttr is #llvm.alias_scope: a set of accesses that may alias.
type AliasScopeAttr struct {
	attrs.Interned[AliasScopeParams]
}

// AliasScopeParams are the parameters of [AliasScopeAttr].
type AliasScopeParams struct {
	_           struct{}
	ID          types.Attribute      `mlir:"name=id"`
	Domain      AliasScopeDomainAttr `mlir:"of=llvm.alias_scope_domain"`
	Description OptionalString       `mlir:"optional"`
}

var aliasScope = keyed[AliasScopeAttr, AliasScopeParams]("alias_scope", "A set of accesses that may alias", aliased)

// AliasScopeDomainAttr is #llvm.alias_scope_domain: a group of alias scopes.
type AliasScopeDomainAttr struct {
	attrs.Interned[AliasScopeDomainParams]
}

// AliasScopeDomainParams are the parameters of [AliasScopeDomainAttr].
type AliasScopeDomainParams struct {
	_           struct{}
	ID          types.Attribute `mlir:"name=id"`
	Description OptionalString  `mlir:"optional"`
}

var aliasScopeDomain = keyed[AliasScopeDomainAttr, AliasScopeDomainParams]("alias_scope_domain", "A group of alias scopes", aliased)

// BlockAddressAttr is #llvm.blockaddress: a tagged block of a function.
type BlockAddressAttr struct {
	attrs.Interned[BlockAddressParams]
}

// BlockAddressParams are the parameters of [BlockAddressAttr].
type BlockAddressParams struct {
	_        struct{}
	Function attrs.SymbolRefAttr `is:"flat symbol"`
	Tag      BlockTagAttr        `mlir:"of=llvm.blocktag"`
}

var blockAddress = keyed[BlockAddressAttr, BlockAddressParams]("blockaddress", "A tagged block of a function", inline)

// BlockTagAttr is #llvm.blocktag: the tag of a block.
type BlockTagAttr struct{ attrs.Interned[BlockTagParams] }

// BlockTagParams are the parameters of [BlockTagAttr].
type BlockTagParams struct {
	_  struct{}
	ID uint32 `mlir:"name=id"`
}

var blockTag = keyed[BlockTagAttr, BlockTagParams]("blocktag", "The tag of a block", inline)

// DSOLocalEquivalentAttr is #llvm.dso_local_equivalent: a local stand-in for a function.
type DSOLocalEquivalentAttr struct {
	attrs.Interned[DSOLocalEquivalentParams]
}

// DSOLocalEquivalentParams are the parameters of [DSOLocalEquivalentAttr].
type DSOLocalEquivalentParams struct {
	_   struct{}
	Sym attrs.SymbolRefAttr `is:"flat symbol"`
}

var dsoLocalEquivalent = formatted[DSOLocalEquivalentAttr, DSOLocalEquivalentParams]("dso_local_equivalent", "A local stand-in for a function", inline, "$sym")

// DependentLibrariesAttr is #llvm.dependent_libraries: libraries to link with.
type DependentLibrariesAttr struct {
	attrs.Interned[DependentLibrariesParams]
}

// DependentLibrariesParams are the parameters of [DependentLibrariesAttr].
type DependentLibrariesParams struct {
	_    struct{}
	Libs types.List[string] `mlir:"optional"`
}

var dependentLibraries = formatted[DependentLibrariesAttr, DependentLibrariesParams]("dependent_libraries", "Libraries to link with", inline, "`<` $libs `>`")

// DereferenceableAttr is #llvm.dereferenceable: how many bytes may be read.
type DereferenceableAttr struct {
	attrs.Interned[DereferenceableParams]
}

// DereferenceableParams are the parameters of [DereferenceableAttr].
type DereferenceableParams struct {
	_         struct{}
	Bytes     uint64
	MayBeNull bool `mlir:"optional"`
}

var dereferenceable = keyed[DereferenceableAttr, DereferenceableParams]("dereferenceable", "How many bytes may be read", inline)

// MMRATagAttr is #llvm.mmra_tag: a tag that relaxes the memory model.
type MMRATagAttr struct{ attrs.Interned[MMRATagParams] }

// MMRATagParams are the parameters of [MMRATagAttr].
type MMRATagParams struct {
	_      struct{}
	Prefix string
	Suffix string
}

var mmraTag = formatted[MMRATagAttr, MMRATagParams]("mmra_tag", "A tag that relaxes the memory model", aliased, "`<` $prefix `` `:` `` $suffix `>`")

// MemoryEffectsAttr is #llvm.memory_effects: what a function does to memory.
type MemoryEffectsAttr struct {
	attrs.Interned[MemoryEffectsParams]
}

// MemoryEffectsParams are the parameters of [MemoryEffectsAttr].
type MemoryEffectsParams struct {
	_               struct{}
	Other           ModRef
	ArgMem          ModRef
	InaccessibleMem ModRef
	ErrnoMem        ModRef
	TargetMem0      ModRef
	TargetMem1      ModRef
}

var memoryEffects = keyed[MemoryEffectsAttr, MemoryEffectsParams]("memory_effects", "What a function does to memory", inline)

// PoisonAttr is #llvm.poison: poison.
type PoisonAttr struct{ attrs.Interned[PoisonParams] }

// PoisonParams are the parameters of [PoisonAttr].
type PoisonParams struct{}

var poison = formatted[PoisonAttr, PoisonParams]("poison", "Poison", inline, "")

// TBAAMemberAttr is #llvm.tbaa_member: a field, for type-based alias analysis.
type TBAAMemberAttr struct {
	attrs.Interned[TBAAMemberParams]
}

// TBAAMemberParams are the parameters of [TBAAMemberAttr].
type TBAAMemberParams struct {
	_        struct{}
	TypeDesc types.Attribute `is:"alias type"`
	Offset   int64
}

var tbaaMember = formatted[TBAAMemberAttr, TBAAMemberParams]("tbaa_member", "A field, for type-based alias analysis", inline, "`<` params `>`")

// TBAARootAttr is #llvm.tbaa_root: the root of a tree of alias types.
type TBAARootAttr struct{ attrs.Interned[TBAARootParams] }

// TBAARootParams are the parameters of [TBAARootAttr].
type TBAARootParams struct {
	_  struct{}
	ID OptionalString `mlir:"optional,name=id"`
}

var tbaaRoot = formatted[TBAARootAttr, TBAARootParams]("tbaa_root", "The root of a tree of alias types", aliased,
	"(`<` struct(params)^ `>`)?")

// TBAATagAttr is #llvm.tbaa_tag: the alias type of an access.
type TBAATagAttr struct{ attrs.Interned[TBAATagParams] }

// TBAATagParams are the parameters of [TBAATagAttr].
type TBAATagParams struct {
	_          struct{}
	BaseType   TBAATypeDescriptorAttr `mlir:"name=base_type,of=llvm.tbaa_type_desc"`
	AccessType TBAATypeDescriptorAttr `mlir:"name=access_type,of=llvm.tbaa_type_desc"`
	Offset     int64
	Constant   bool `mlir:"optional"`
}

var tbaaTag = keyed[TBAATagAttr, TBAATagParams]("tbaa_tag", "The alias type of an access", aliased)

// TBAATypeDescriptorAttr is #llvm.tbaa_type_desc: an alias type.
type TBAATypeDescriptorAttr struct {
	attrs.Interned[TBAATypeDescriptorParams]
}

// TBAATypeDescriptorParams are the parameters of [TBAATypeDescriptorAttr].
type TBAATypeDescriptorParams struct {
	_       struct{}
	ID      string                     `mlir:"name=id"`
	Members types.List[TBAAMemberAttr] `mlir:"of=llvm.tbaa_member,braces"`
}

var tbaaTypeDescriptor = keyed[TBAATypeDescriptorAttr, TBAATypeDescriptorParams]("tbaa_type_desc", "An alias type", aliased)

// TargetAttr is #llvm.target: a machine to compile for.
type TargetAttr struct {
	attrs.Interned[TargetAttrParams]
}

// TargetAttrParams are the parameters of [TargetAttr].
type TargetAttrParams struct {
	_        struct{}
	Triple   string
	Chip     string
	Features TargetFeaturesAttr `mlir:"optional,of=llvm.target_features"`
}

var target = keyed[TargetAttr, TargetAttrParams]("target", "A machine to compile for", inline)

// TargetFeaturesAttr is #llvm.target_features: the features of a processor.
type TargetFeaturesAttr struct {
	attrs.Interned[TargetFeaturesParams]
}

// TargetFeaturesParams are the parameters of [TargetFeaturesAttr].
type TargetFeaturesParams struct {
	_        struct{}
	Features types.List[string] `mlir:"optional"`
}

var targetFeatures = formatted[TargetFeaturesAttr, TargetFeaturesParams]("target_features", "The features of a processor", inline, "`<` `[` $features `]` `>`")

// UndefAttr is #llvm.undef: an undefined value.
type UndefAttr struct{ attrs.Interned[UndefParams] }

// UndefParams are the parameters of [UndefAttr].
type UndefParams struct{}

var undef = formatted[UndefAttr, UndefParams]("undef", "An undefined value", inline, "")

// VScaleRangeAttr is #llvm.vscale_range: the bounds of vscale.
type VScaleRangeAttr struct {
	attrs.Interned[VScaleRangeParams]
}

// VScaleRangeParams are the parameters of [VScaleRangeAttr].
type VScaleRangeParams struct {
	_        struct{}
	MinRange attrs.IntegerAttr
	MaxRange attrs.IntegerAttr
}

var vscaleRange = keyed[VScaleRangeAttr, VScaleRangeParams]("vscale_range", "The bounds of vscale", inline)

// VecTypeHintAttr is #llvm.vec_type_hint: a kernel's preferred vector type.
type VecTypeHintAttr struct {
	attrs.Interned[VecTypeHintParams]
}

// VecTypeHintParams are the parameters of [VecTypeHintAttr].
type VecTypeHintParams struct {
	_        struct{}
	Hint     attrs.TypeAttr
	IsSigned bool `mlir:"optional,name=is_signed"`
}

var vecTypeHint = keyed[VecTypeHintAttr, VecTypeHintParams]("vec_type_hint", "A kernel's preferred vector type", inline)

// ZeroAttr is #llvm.zero: all zeros.
type ZeroAttr struct{ attrs.Interned[ZeroParams] }

// ZeroParams are the parameters of [ZeroAttr].
type ZeroParams struct{}

var zero = formatted[ZeroAttr, ZeroParams]("zero", "All zeros", inline, "")

// ModuleFlagAttr is #llvm.mlir.module_flag: a fact about a module.
type ModuleFlagAttr struct {
	attrs.Interned[ModuleFlagParams]
}

// ModuleFlagParams are the parameters of [ModuleFlagAttr].
type ModuleFlagParams struct {
	_        struct{}
	Behavior FlagBehavior
	Key      string
	Value    types.Attribute
}

var moduleFlag = formatted[ModuleFlagAttr, ModuleFlagParams]("mlir.module_flag", "A fact about a module", inline, "`<` params `>`")

// ModuleFlagCGProfileEntryAttr is #llvm.cgprofile_entry: the count of one call edge.
type ModuleFlagCGProfileEntryAttr struct {
	attrs.Interned[ModuleFlagCGProfileEntryParams]
}

// ModuleFlagCGProfileEntryParams are the parameters of [ModuleFlagCGProfileEntryAttr].
type ModuleFlagCGProfileEntryParams struct {
	_     struct{}
	From  attrs.SymbolRefAttr `mlir:"optional" is:"flat symbol"`
	To    attrs.SymbolRefAttr `mlir:"optional" is:"flat symbol"`
	Count uint64
}

var moduleFlagCGProfileEntry = keyed[ModuleFlagCGProfileEntryAttr, ModuleFlagCGProfileEntryParams]("cgprofile_entry", "The count of one call edge", inline)

// ModuleFlagProfileSummaryAttr is #llvm.profile_summary: the totals of a profile.
type ModuleFlagProfileSummaryAttr struct {
	attrs.Interned[ModuleFlagProfileSummaryParams]
}

// ModuleFlagProfileSummaryParams are the parameters of [ModuleFlagProfileSummaryAttr].
type ModuleFlagProfileSummaryParams struct {
	_                   struct{}
	Format              ProfileFormat
	TotalCount          uint64                                           `mlir:"name=total_count"`
	MaxCount            uint64                                           `mlir:"name=max_count"`
	MaxInternalCount    uint64                                           `mlir:"name=max_internal_count"`
	MaxFunctionCount    uint64                                           `mlir:"name=max_function_count"`
	NumCounts           uint64                                           `mlir:"name=num_counts"`
	NumFunctions        uint64                                           `mlir:"name=num_functions"`
	IsPartialProfile    OptionalInt                                      `mlir:"optional,name=is_partial_profile"`
	PartialProfileRatio attrs.Typed                                      `mlir:"optional,name=partial_profile_ratio" is:"float"`
	DetailedSummary     types.List[ModuleFlagProfileSummaryDetailedAttr] `mlir:"name=detailed_summary,of=llvm.profile_summary_detailed,bare"`
}

var moduleFlagProfileSummary = keyed[ModuleFlagProfileSummaryAttr, ModuleFlagProfileSummaryParams]("profile_summary", "The totals of a profile", inline)

// ModuleFlagProfileSummaryDetailedAttr is #llvm.profile_summary_detailed: one percentile of a profile.
type ModuleFlagProfileSummaryDetailedAttr struct {
	attrs.Interned[ModuleFlagProfileSummaryDetailedParams]
}

// ModuleFlagProfileSummaryDetailedParams are the parameters of [ModuleFlagProfileSummaryDetailedAttr].
type ModuleFlagProfileSummaryDetailedParams struct {
	_         struct{}
	CutOff    uint32 `mlir:"name=cut_off"`
	MinCount  uint64 `mlir:"name=min_count"`
	NumCounts uint32 `mlir:"name=num_counts"`
}

var moduleFlagProfileSummaryDetailed = keyed[ModuleFlagProfileSummaryDetailedAttr, ModuleFlagProfileSummaryDetailedParams]("profile_summary_detailed", "One percentile of a profile", inline)

// WorkgroupAttributionAttr is #llvm.mlir.workgroup_attribution: a buffer that a workgroup shares.
type WorkgroupAttributionAttr struct {
	attrs.Interned[WorkgroupAttributionParams]
}

// WorkgroupAttributionParams are the parameters of [WorkgroupAttributionAttr].
type WorkgroupAttributionParams struct {
	_           struct{}
	NumElements attrs.IntegerAttr `mlir:"name=num_elements"`
	ElementType attrs.TypeAttr    `mlir:"name=element_type"`
}

var workgroupAttribution = formatted[WorkgroupAttributionAttr, WorkgroupAttributionParams]("mlir.workgroup_attribution", "A buffer that a workgroup shares", inline, "`<` params `>`")
