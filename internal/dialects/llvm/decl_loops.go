package llvm

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// LoopAnnotationAttr is #llvm.loop_annotation: the hints on a loop.
type LoopAnnotationAttr struct {
	attrs.Interned[LoopAnnotationParams]
}

// LoopAnnotationParams are the parameters of [LoopAnnotationAttr].
type LoopAnnotationParams struct {
	_                struct{}
	DisableNonforced attrs.IntegerAttr           `mlir:"optional" is:"boolean"`
	Vectorize        LoopVectorizeAttr           `mlir:"optional,of=llvm.loop_vectorize"`
	Interleave       LoopInterleaveAttr          `mlir:"optional,of=llvm.loop_interleave"`
	Unroll           LoopUnrollAttr              `mlir:"optional,of=llvm.loop_unroll"`
	UnrollAndJam     LoopUnrollAndJamAttr        `mlir:"optional,of=llvm.loop_unroll_and_jam"`
	LICM             LoopLICMAttr                `mlir:"optional,name=licm,of=llvm.loop_licm"`
	Distribute       LoopDistributeAttr          `mlir:"optional,of=llvm.loop_distribute"`
	Pipeline         LoopPipelineAttr            `mlir:"optional,of=llvm.loop_pipeline"`
	Peeled           LoopPeeledAttr              `mlir:"optional,of=llvm.loop_peeled"`
	Unswitch         LoopUnswitchAttr            `mlir:"optional,of=llvm.loop_unswitch"`
	MustProgress     attrs.IntegerAttr           `mlir:"optional" is:"boolean"`
	IsVectorized     attrs.IntegerAttr           `mlir:"optional" is:"boolean"`
	StartLoc         types.Attribute             `mlir:"optional" is:"fused location"`
	EndLoc           types.Attribute             `mlir:"optional" is:"fused location"`
	ParallelAccesses types.List[AccessGroupAttr] `mlir:"optional,of=llvm.access_group,bare"`
}

var loopAnnotation = keyed[LoopAnnotationAttr, LoopAnnotationParams]("loop_annotation", "The hints on a loop", aliased)

// LoopDistributeAttr is #llvm.loop_distribute: hints on splitting a loop.
type LoopDistributeAttr struct {
	attrs.Interned[LoopDistributeParams]
}

// LoopDistributeParams are the parameters of [LoopDistributeAttr].
type LoopDistributeParams struct {
	_                  struct{}
	Disable            attrs.IntegerAttr  `mlir:"optional" is:"boolean"`
	FollowupCoincident LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupSequential LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupFallback   LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupAll        LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
}

var loopDistribute = keyed[LoopDistributeAttr, LoopDistributeParams]("loop_distribute", "Hints on splitting a loop", aliased)

// LoopInterleaveAttr is #llvm.loop_interleave: a hint on interleaving.
type LoopInterleaveAttr struct {
	attrs.Interned[LoopInterleaveParams]
}

// LoopInterleaveParams are the parameters of [LoopInterleaveAttr].
type LoopInterleaveParams struct {
	_     struct{}
	Count attrs.IntegerAttr
}

var loopInterleave = keyed[LoopInterleaveAttr, LoopInterleaveParams]("loop_interleave", "A hint on interleaving", aliased)

// LoopLICMAttr is #llvm.loop_licm: hints on hoisting.
type LoopLICMAttr struct{ attrs.Interned[LoopLICMParams] }

// LoopLICMParams are the parameters of [LoopLICMAttr].
type LoopLICMParams struct {
	_                 struct{}
	Disable           attrs.IntegerAttr `mlir:"optional" is:"boolean"`
	VersioningDisable attrs.IntegerAttr `mlir:"optional" is:"boolean"`
}

var loopLICM = keyed[LoopLICMAttr, LoopLICMParams]("loop_licm", "Hints on hoisting", aliased)

// LoopPeeledAttr is #llvm.loop_peeled: how many iterations were peeled.
type LoopPeeledAttr struct {
	attrs.Interned[LoopPeeledParams]
}

// LoopPeeledParams are the parameters of [LoopPeeledAttr].
type LoopPeeledParams struct {
	_     struct{}
	Count attrs.IntegerAttr `mlir:"optional"`
}

var loopPeeled = keyed[LoopPeeledAttr, LoopPeeledParams]("loop_peeled", "How many iterations were peeled", aliased)

// LoopPipelineAttr is #llvm.loop_pipeline: hints on pipelining.
type LoopPipelineAttr struct {
	attrs.Interned[LoopPipelineParams]
}

// LoopPipelineParams are the parameters of [LoopPipelineAttr].
type LoopPipelineParams struct {
	_                  struct{}
	Disable            attrs.IntegerAttr `mlir:"optional" is:"boolean"`
	Initiationinterval attrs.IntegerAttr `mlir:"optional"`
}

var loopPipeline = keyed[LoopPipelineAttr, LoopPipelineParams]("loop_pipeline", "Hints on pipelining", aliased)

// LoopUnrollAndJamAttr is #llvm.loop_unroll_and_jam: hints on unrolling and fusing.
type LoopUnrollAndJamAttr struct {
	attrs.Interned[LoopUnrollAndJamParams]
}

// LoopUnrollAndJamParams are the parameters of [LoopUnrollAndJamAttr].
type LoopUnrollAndJamParams struct {
	_                      struct{}
	Disable                attrs.IntegerAttr  `mlir:"optional" is:"boolean"`
	Count                  attrs.IntegerAttr  `mlir:"optional"`
	FollowupOuter          LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupInner          LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupRemainderOuter LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupRemainderInner LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupAll            LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
}

var loopUnrollAndJam = keyed[LoopUnrollAndJamAttr, LoopUnrollAndJamParams]("loop_unroll_and_jam", "Hints on unrolling and fusing", aliased)

// LoopUnrollAttr is #llvm.loop_unroll: hints on unrolling.
type LoopUnrollAttr struct {
	attrs.Interned[LoopUnrollParams]
}

// LoopUnrollParams are the parameters of [LoopUnrollAttr].
type LoopUnrollParams struct {
	_                 struct{}
	Disable           attrs.IntegerAttr  `mlir:"optional" is:"boolean"`
	Count             attrs.IntegerAttr  `mlir:"optional"`
	RuntimeDisable    attrs.IntegerAttr  `mlir:"optional" is:"boolean"`
	Full              attrs.IntegerAttr  `mlir:"optional" is:"boolean"`
	FollowupUnrolled  LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupRemainder LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupAll       LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
}

var loopUnroll = keyed[LoopUnrollAttr, LoopUnrollParams]("loop_unroll", "Hints on unrolling", aliased)

// LoopUnswitchAttr is #llvm.loop_unswitch: a hint on unswitching.
type LoopUnswitchAttr struct {
	attrs.Interned[LoopUnswitchParams]
}

// LoopUnswitchParams are the parameters of [LoopUnswitchAttr].
type LoopUnswitchParams struct {
	_              struct{}
	PartialDisable attrs.IntegerAttr `mlir:"optional" is:"boolean"`
}

var loopUnswitch = keyed[LoopUnswitchAttr, LoopUnswitchParams]("loop_unswitch", "A hint on unswitching", aliased)

// LoopVectorizeAttr is #llvm.loop_vectorize: hints on vectorizing.
type LoopVectorizeAttr struct {
	attrs.Interned[LoopVectorizeParams]
}

// LoopVectorizeParams are the parameters of [LoopVectorizeAttr].
type LoopVectorizeParams struct {
	_                  struct{}
	Disable            attrs.IntegerAttr  `mlir:"optional" is:"boolean"`
	PredicateEnable    attrs.IntegerAttr  `mlir:"optional" is:"boolean"`
	ScalableEnable     attrs.IntegerAttr  `mlir:"optional" is:"boolean"`
	Width              attrs.IntegerAttr  `mlir:"optional"`
	FollowupVectorized LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupEpilogue   LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
	FollowupAll        LoopAnnotationAttr `mlir:"optional,of=llvm.loop_annotation"`
}

var loopVectorize = keyed[LoopVectorizeAttr, LoopVectorizeParams]("loop_vectorize", "Hints on vectorizing", aliased)
