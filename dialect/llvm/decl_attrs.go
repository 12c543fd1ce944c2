package llvm

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
)

var attrDefs []dialect.Def

type AccessGroupAttr struct {
	attrs.Interned[AccessGroupParams]
}
type AccessGroupParams struct{}

var accessGroup = &dialect.AttrDef[AccessGroupAttr, AccessGroupParams]{Name: "llvm.accessGroup"}

type AliasScopeAttr struct {
	attrs.Interned[AliasScopeParams]
}
type AliasScopeParams struct{}

var aliasScope = &dialect.AttrDef[AliasScopeAttr, AliasScopeParams]{Name: "llvm.aliasScope"}

type TBAATagAttr struct{ attrs.Interned[TBAATagParams] }
type TBAATagParams struct{}

var tbaaTag = &dialect.AttrDef[TBAATagAttr, TBAATagParams]{Name: "llvm.tbaaTag"}

type DereferenceableAttr struct {
	attrs.Interned[DereferenceableParams]
}
type DereferenceableParams struct{}

var dereferenceable = &dialect.AttrDef[DereferenceableAttr, DereferenceableParams]{Name: "llvm.dereferenceable"}

type LoopAnnotationAttr struct {
	attrs.Interned[LoopAnnotationParams]
}
type LoopAnnotationParams struct{}

var loopAnnotation = &dialect.AttrDef[LoopAnnotationAttr, LoopAnnotationParams]{Name: "llvm.loopAnnotation"}

type MemoryEffectsAttr struct {
	attrs.Interned[MemoryEffectsParams]
}
type MemoryEffectsParams struct{}

var memoryEffects = &dialect.AttrDef[MemoryEffectsAttr, MemoryEffectsParams]{Name: "llvm.memoryEffects"}

type VScaleRangeAttr struct {
	attrs.Interned[VScaleRangeParams]
}
type VScaleRangeParams struct{}

var vscaleRange = &dialect.AttrDef[VScaleRangeAttr, VScaleRangeParams]{Name: "llvm.vscaleRange"}

type TargetFeaturesAttr struct {
	attrs.Interned[TargetFeaturesParams]
}
type TargetFeaturesParams struct{}

var targetFeatures = &dialect.AttrDef[TargetFeaturesAttr, TargetFeaturesParams]{Name: "llvm.targetFeatures"}

type VecTypeHintAttr struct {
	attrs.Interned[VecTypeHintParams]
}
type VecTypeHintParams struct{}

var vecTypeHint = &dialect.AttrDef[VecTypeHintAttr, VecTypeHintParams]{Name: "llvm.vecTypeHint"}

type DIGlobalVariableExpressionAttr struct {
	attrs.Interned[DIGlobalVariableExpressionParams]
}
type DIGlobalVariableExpressionParams struct{}

var diGlobalVariableExpression = &dialect.AttrDef[DIGlobalVariableExpressionAttr, DIGlobalVariableExpressionParams]{Name: "llvm.diGlobalVariableExpression"}

type BlockAddressAttr struct {
	attrs.Interned[BlockAddressParams]
}
type BlockAddressParams struct{}

var blockAddress = &dialect.AttrDef[BlockAddressAttr, BlockAddressParams]{Name: "llvm.blockAddress"}

type BlockTagAttr struct{ attrs.Interned[BlockTagParams] }
type BlockTagParams struct{}

var blockTag = &dialect.AttrDef[BlockTagAttr, BlockTagParams]{Name: "llvm.blockTag"}

type DIExpressionAttr struct {
	attrs.Interned[DIExpressionParams]
}
type DIExpressionParams struct{}

var diExpression = &dialect.AttrDef[DIExpressionAttr, DIExpressionParams]{Name: "llvm.diExpression"}

type DILocalVariableAttr struct {
	attrs.Interned[DILocalVariableParams]
}
type DILocalVariableParams struct{}

var diLocalVariable = &dialect.AttrDef[DILocalVariableAttr, DILocalVariableParams]{Name: "llvm.diLocalVariable"}

type DILabelAttr struct{ attrs.Interned[DILabelParams] }
type DILabelParams struct{}

var diLabel = &dialect.AttrDef[DILabelAttr, DILabelParams]{Name: "llvm.diLabel"}
