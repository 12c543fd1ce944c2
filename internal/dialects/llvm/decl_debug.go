package llvm

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// DIAnnotationAttr is #llvm.di_annotation: a named note.
type DIAnnotationAttr struct {
	attrs.Interned[DIAnnotationParams]
}

// DIAnnotationParams are the parameters of [DIAnnotationAttr].
type DIAnnotationParams struct {
	_     struct{}
	Name  string
	Value string
}

var diAnnotation = keyed[DIAnnotationAttr, DIAnnotationParams]("di_annotation", "A named note", inline)

// DIBasicTypeAttr is #llvm.di_basic_type: a scalar type of the source.
type DIBasicTypeAttr struct {
	attrs.Interned[DIBasicTypeParams]
}

// DIBasicTypeParams are the parameters of [DIBasicTypeAttr].
type DIBasicTypeParams struct {
	_          struct{}
	Tag        uint32 `mlir:"optional,syntax=TAG"`
	Name       string
	SizeInBits uint64 `mlir:"optional"`
	Encoding   uint32 `mlir:"optional,syntax=ATE"`
}

var diBasicType = keyed[DIBasicTypeAttr, DIBasicTypeParams]("di_basic_type", "A scalar type of the source", aliased)

// DICommonBlockAttr is #llvm.di_common_block: a Fortran common block.
type DICommonBlockAttr struct {
	attrs.Interned[DICommonBlockParams]
}

// DICommonBlockParams are the parameters of [DICommonBlockAttr].
type DICommonBlockParams struct {
	_     struct{}
	Scope types.Attribute      `is:"scope"`
	Decl  DIGlobalVariableAttr `mlir:"optional,of=llvm.di_global_variable"`
	Name  string
	File  DIFileAttr `mlir:"optional,of=llvm.di_file"`
	Line  uint32     `mlir:"optional"`
}

var diCommonBlock = keyed[DICommonBlockAttr, DICommonBlockParams]("di_common_block", "A Fortran common block", aliased)

// DICompileUnitAttr is #llvm.di_compile_unit: one compiled source file.
type DICompileUnitAttr struct {
	attrs.Interned[DICompileUnitParams]
}

// DICompileUnitParams are the parameters of [DICompileUnitAttr].
type DICompileUnitParams struct {
	_                  struct{}
	ID                 attrs.DistinctAttr `mlir:"name=id"`
	SourceLanguage     uint32             `mlir:"syntax=LANG"`
	File               DIFileAttr         `mlir:"of=llvm.di_file"`
	Producer           OptionalString     `mlir:"optional"`
	IsOptimized        bool
	EmissionKind       EmissionKind
	NameTableKind      NameTableKind  `mlir:"optional"`
	SplitDebugFilename OptionalString `mlir:"optional"`
}

var diCompileUnit = keyed[DICompileUnitAttr, DICompileUnitParams]("di_compile_unit", "One compiled source file", aliased)

// DICompositeTypeAttr is #llvm.di_composite_type: a struct, array or enum of the source.
type DICompositeTypeAttr struct {
	attrs.Interned[DICompositeTypeParams]
}

// DICompositeTypeParams are the parameters of [DICompositeTypeAttr].
type DICompositeTypeParams struct {
	_            struct{}
	RecID        attrs.DistinctAttr          `mlir:"optional,name=recId"`
	IsRecSelf    bool                        `mlir:"optional"`
	Tag          uint32                      `mlir:"optional,syntax=TAG"`
	Name         OptionalString              `mlir:"optional"`
	File         DIFileAttr                  `mlir:"optional,of=llvm.di_file"`
	Line         uint32                      `mlir:"optional"`
	Scope        types.Attribute             `mlir:"optional" is:"scope"`
	BaseType     types.Attribute             `mlir:"optional" is:"type"`
	Flags        DIFlags                     `mlir:"optional"`
	SizeInBits   uint64                      `mlir:"optional"`
	AlignInBits  uint64                      `mlir:"optional"`
	DataLocation DIExpressionAttr            `mlir:"optional,of=llvm.di_expression"`
	Rank         DIExpressionAttr            `mlir:"optional,of=llvm.di_expression"`
	Allocated    DIExpressionAttr            `mlir:"optional,of=llvm.di_expression"`
	Associated   DIExpressionAttr            `mlir:"optional,of=llvm.di_expression"`
	Elements     types.List[types.Attribute] `mlir:"optional,bare" is:"node"`
}

var diCompositeType = keyed[DICompositeTypeAttr, DICompositeTypeParams]("di_composite_type", "A struct, array or enum of the source", aliased)

// DIDerivedTypeAttr is #llvm.di_derived_type: a pointer, member or typedef.
type DIDerivedTypeAttr struct {
	attrs.Interned[DIDerivedTypeParams]
}

// DIDerivedTypeParams are the parameters of [DIDerivedTypeAttr].
type DIDerivedTypeParams struct {
	_                 struct{}
	Tag               uint32          `mlir:"optional,syntax=TAG"`
	Name              OptionalString  `mlir:"optional"`
	BaseType          types.Attribute `mlir:"optional" is:"type"`
	SizeInBits        uint64          `mlir:"optional"`
	AlignInBits       uint32          `mlir:"optional"`
	OffsetInBits      uint64          `mlir:"optional"`
	DwarfAddressSpace OptionalInt     `mlir:"optional"`
	ExtraData         types.Attribute `mlir:"optional" is:"node"`
}

var diDerivedType = keyed[DIDerivedTypeAttr, DIDerivedTypeParams]("di_derived_type", "A pointer, member or typedef", aliased)

// DIFileAttr is #llvm.di_file: a source file.
type DIFileAttr struct{ attrs.Interned[DIFileParams] }

// DIFileParams are the parameters of [DIFileAttr].
type DIFileParams struct {
	_         struct{}
	Name      string
	Directory string
}

var diFile = formatted[DIFileAttr, DIFileParams]("di_file", "A source file", aliased, "`<` $name `in` $directory `>`")

// DIGenericSubrangeAttr is #llvm.di_generic_subrange: array bounds known at run time.
type DIGenericSubrangeAttr struct {
	attrs.Interned[DIGenericSubrangeParams]
}

// DIGenericSubrangeParams are the parameters of [DIGenericSubrangeAttr].
type DIGenericSubrangeParams struct {
	_          struct{}
	Count      types.Attribute `mlir:"optional"`
	LowerBound types.Attribute
	UpperBound types.Attribute `mlir:"optional"`
	Stride     types.Attribute
}

var diGenericSubrange = keyed[DIGenericSubrangeAttr, DIGenericSubrangeParams]("di_generic_subrange", "Array bounds known at run time", inline)

// DIGlobalVariableAttr is #llvm.di_global_variable: a global of the source.
type DIGlobalVariableAttr struct {
	attrs.Interned[DIGlobalVariableParams]
}

// DIGlobalVariableParams are the parameters of [DIGlobalVariableAttr].
type DIGlobalVariableParams struct {
	_             struct{}
	Scope         types.Attribute `mlir:"optional" is:"scope"`
	Name          OptionalString  `mlir:"optional"`
	LinkageName   OptionalString  `mlir:"optional"`
	File          DIFileAttr      `mlir:"of=llvm.di_file"`
	Line          uint32
	Type          types.Attribute `is:"type"`
	IsLocalToUnit bool            `mlir:"optional"`
	IsDefined     bool            `mlir:"optional"`
	AlignInBits   uint32          `mlir:"optional"`
}

var diGlobalVariable = keyed[DIGlobalVariableAttr, DIGlobalVariableParams]("di_global_variable", "A global of the source", aliased)

// DIGlobalVariableExpressionAttr is #llvm.di_global_variable_expression: a global and how to find it.
type DIGlobalVariableExpressionAttr struct {
	attrs.Interned[DIGlobalVariableExpressionParams]
}

// DIGlobalVariableExpressionParams are the parameters of [DIGlobalVariableExpressionAttr].
type DIGlobalVariableExpressionParams struct {
	_    struct{}
	Var  DIGlobalVariableAttr `mlir:"of=llvm.di_global_variable"`
	Expr DIExpressionAttr     `mlir:"optional,of=llvm.di_expression"`
}

var diGlobalVariableExpression = keyed[DIGlobalVariableExpressionAttr, DIGlobalVariableExpressionParams]("di_global_variable_expression", "A global and how to find it", aliased)

// DIImportedEntityAttr is #llvm.di_imported_entity: an imported name.
type DIImportedEntityAttr struct {
	attrs.Interned[DIImportedEntityParams]
}

// DIImportedEntityParams are the parameters of [DIImportedEntityAttr].
type DIImportedEntityParams struct {
	_        struct{}
	Tag      uint32                      `mlir:"optional,syntax=TAG"`
	Scope    types.Attribute             `is:"scope"`
	Entity   types.Attribute             `is:"node"`
	File     DIFileAttr                  `mlir:"optional,of=llvm.di_file"`
	Line     uint32                      `mlir:"optional"`
	Name     OptionalString              `mlir:"optional"`
	Elements types.List[types.Attribute] `mlir:"optional,bare" is:"node"`
}

var diImportedEntity = keyed[DIImportedEntityAttr, DIImportedEntityParams]("di_imported_entity", "An imported name", aliased)

// DILabelAttr is #llvm.di_label: a label of the source.
type DILabelAttr struct{ attrs.Interned[DILabelParams] }

// DILabelParams are the parameters of [DILabelAttr].
type DILabelParams struct {
	_     struct{}
	Scope types.Attribute `is:"scope"`
	Name  OptionalString  `mlir:"optional"`
	File  DIFileAttr      `mlir:"optional,of=llvm.di_file"`
	Line  uint32          `mlir:"optional"`
}

var diLabel = keyed[DILabelAttr, DILabelParams]("di_label", "A label of the source", aliased)

// DILexicalBlockAttr is #llvm.di_lexical_block: a block of the source.
type DILexicalBlockAttr struct {
	attrs.Interned[DILexicalBlockParams]
}

// DILexicalBlockParams are the parameters of [DILexicalBlockAttr].
type DILexicalBlockParams struct {
	_      struct{}
	Scope  types.Attribute `is:"scope"`
	File   DIFileAttr      `mlir:"optional,of=llvm.di_file"`
	Line   uint32          `mlir:"optional"`
	Column uint32          `mlir:"optional"`
}

var diLexicalBlock = keyed[DILexicalBlockAttr, DILexicalBlockParams]("di_lexical_block", "A block of the source", aliased)

// DILexicalBlockFileAttr is #llvm.di_lexical_block_file: a block's change of file.
type DILexicalBlockFileAttr struct {
	attrs.Interned[DILexicalBlockFileParams]
}

// DILexicalBlockFileParams are the parameters of [DILexicalBlockFileAttr].
type DILexicalBlockFileParams struct {
	_             struct{}
	Scope         types.Attribute `is:"scope"`
	File          DIFileAttr      `mlir:"optional,of=llvm.di_file"`
	Discriminator uint32
}

var diLexicalBlockFile = keyed[DILexicalBlockFileAttr, DILexicalBlockFileParams]("di_lexical_block_file", "A block's change of file", aliased)

// DILocalVariableAttr is #llvm.di_local_variable: a local of the source.
type DILocalVariableAttr struct {
	attrs.Interned[DILocalVariableParams]
}

// DILocalVariableParams are the parameters of [DILocalVariableAttr].
type DILocalVariableParams struct {
	_           struct{}
	Scope       types.Attribute `is:"scope"`
	Name        OptionalString  `mlir:"optional"`
	File        DIFileAttr      `mlir:"optional,of=llvm.di_file"`
	Line        uint32          `mlir:"optional"`
	Arg         uint32          `mlir:"optional"`
	AlignInBits uint32          `mlir:"optional"`
	Type        types.Attribute `mlir:"optional" is:"type"`
	Flags       DIFlags         `mlir:"optional"`
}

var diLocalVariable = keyed[DILocalVariableAttr, DILocalVariableParams]("di_local_variable", "A local of the source", aliased)

// DIModuleAttr is #llvm.di_module: a module of the source.
type DIModuleAttr struct{ attrs.Interned[DIModuleParams] }

// DIModuleParams are the parameters of [DIModuleAttr].
type DIModuleParams struct {
	_            struct{}
	File         DIFileAttr      `mlir:"optional,of=llvm.di_file"`
	Scope        types.Attribute `mlir:"optional" is:"scope"`
	Name         OptionalString  `mlir:"optional"`
	ConfigMacros OptionalString  `mlir:"optional"`
	IncludePath  OptionalString  `mlir:"optional"`
	Apinotes     OptionalString  `mlir:"optional"`
	Line         uint32          `mlir:"optional"`
	IsDecl       bool            `mlir:"optional"`
}

var diModule = keyed[DIModuleAttr, DIModuleParams]("di_module", "A module of the source", aliased)

// DINamespaceAttr is #llvm.di_namespace: a namespace of the source.
type DINamespaceAttr struct {
	attrs.Interned[DINamespaceParams]
}

// DINamespaceParams are the parameters of [DINamespaceAttr].
type DINamespaceParams struct {
	_             struct{}
	Name          OptionalString  `mlir:"optional"`
	Scope         types.Attribute `mlir:"optional" is:"scope"`
	ExportSymbols bool
}

var diNamespace = keyed[DINamespaceAttr, DINamespaceParams]("di_namespace", "A namespace of the source", aliased)

// DINullTypeAttr is #llvm.di_null_type: a missing type, such as void.
type DINullTypeAttr struct {
	attrs.Interned[DINullTypeParams]
}

// DINullTypeParams are the parameters of [DINullTypeAttr].
type DINullTypeParams struct{}

var diNullType = formatted[DINullTypeAttr, DINullTypeParams]("di_null_type", "A missing type, such as void", aliased, "")

// DIStringTypeAttr is #llvm.di_string_type: a Fortran string type.
type DIStringTypeAttr struct {
	attrs.Interned[DIStringTypeParams]
}

// DIStringTypeParams are the parameters of [DIStringTypeAttr].
type DIStringTypeParams struct {
	_                 struct{}
	Tag               uint32 `mlir:"optional,syntax=TAG"`
	Name              string
	SizeInBits        uint64           `mlir:"optional"`
	AlignInBits       uint32           `mlir:"optional"`
	StringLength      types.Attribute  `mlir:"optional" is:"variable"`
	StringLengthExp   DIExpressionAttr `mlir:"optional,of=llvm.di_expression"`
	StringLocationExp DIExpressionAttr `mlir:"optional,of=llvm.di_expression"`
	Encoding          uint32           `mlir:"optional,syntax=ATE"`
}

var diStringType = keyed[DIStringTypeAttr, DIStringTypeParams]("di_string_type", "A Fortran string type", aliased)

// DISubprogramAttr is #llvm.di_subprogram: a function of the source.
type DISubprogramAttr struct {
	attrs.Interned[DISubprogramParams]
}

// DISubprogramParams are the parameters of [DISubprogramAttr].
type DISubprogramParams struct {
	_               struct{}
	RecID           attrs.DistinctAttr          `mlir:"optional,name=recId"`
	IsRecSelf       bool                        `mlir:"optional"`
	ID              attrs.DistinctAttr          `mlir:"optional,name=id"`
	CompileUnit     DICompileUnitAttr           `mlir:"optional,of=llvm.di_compile_unit"`
	Scope           types.Attribute             `mlir:"optional" is:"scope"`
	Name            OptionalString              `mlir:"optional"`
	LinkageName     OptionalString              `mlir:"optional"`
	File            DIFileAttr                  `mlir:"optional,of=llvm.di_file"`
	Line            uint32                      `mlir:"optional"`
	ScopeLine       uint32                      `mlir:"optional"`
	SubprogramFlags DISubprogramFlags           `mlir:"optional"`
	Type            DISubroutineTypeAttr        `mlir:"optional,of=llvm.di_subroutine_type"`
	RetainedNodes   types.List[types.Attribute] `mlir:"optional,bare" is:"node"`
	Annotations     types.List[types.Attribute] `mlir:"optional,bare" is:"node"`
}

var diSubprogram = keyed[DISubprogramAttr, DISubprogramParams]("di_subprogram", "A function of the source", aliased)

// DISubrangeAttr is #llvm.di_subrange: the bounds of an array.
type DISubrangeAttr struct {
	attrs.Interned[DISubrangeParams]
}

// DISubrangeParams are the parameters of [DISubrangeAttr].
type DISubrangeParams struct {
	_          struct{}
	Count      types.Attribute `mlir:"optional"`
	LowerBound types.Attribute `mlir:"optional"`
	UpperBound types.Attribute `mlir:"optional"`
	Stride     types.Attribute `mlir:"optional"`
}

var diSubrange = keyed[DISubrangeAttr, DISubrangeParams]("di_subrange", "The bounds of an array", inline)

// DISubroutineTypeAttr is #llvm.di_subroutine_type: a signature of the source.
type DISubroutineTypeAttr struct {
	attrs.Interned[DISubroutineTypeParams]
}

// DISubroutineTypeParams are the parameters of [DISubroutineTypeAttr].
type DISubroutineTypeParams struct {
	_                 struct{}
	CallingConvention uint32                      `mlir:"optional,syntax=CC"`
	Types             types.List[types.Attribute] `mlir:"optional,bare" is:"type"`
}

var diSubroutineType = keyed[DISubroutineTypeAttr, DISubroutineTypeParams]("di_subroutine_type", "A signature of the source", aliased)
