package gpu

import "github.com/go-mlir/mlir/dialect"

// A Dimension is an axis of a grid or a block.
type Dimension uint32

// The values of [Dimension].
const (
	X Dimension = iota
	Y
	Z
)

var dimension = dialect.EnumDef[Dimension]{
	Name: "gpu.dim", Format: "$value",
	Summary: "An axis of a grid or a block",
	Cases: map[Dimension]string{
		X: "x", Y: "y", Z: "z",
	},
}

// An AddressSpace is a kind of device memory, which says who shares it.
type AddressSpace uint32

// The values of [AddressSpace].
const (
	Global AddressSpace = iota + 1
	Workgroup
	Private
)

var addressSpace = dialect.EnumDef[AddressSpace]{
	Name:    "gpu.address_space",
	Summary: "A kind of device memory, which says who shares it",
	Cases: map[AddressSpace]string{
		Global: "global", Workgroup: "workgroup", Private: "private",
	},
}

// A Reduction is a way to combine the values of many threads.
type Reduction uint32

// The values of [Reduction].
const (
	ReduceAdd Reduction = iota
	ReduceMul
	ReduceMinUI
	ReduceMinSI
	ReduceMinNumF
	ReduceMaxUI
	ReduceMaxSI
	ReduceMaxNumF
	ReduceAnd
	ReduceOr
	ReduceXor
	ReduceMinimumF
	ReduceMaximumF
)

var reduction = dialect.EnumDef[Reduction]{
	Name: "gpu.all_reduce_op", Format: "$value",
	Summary: "A way to combine the values of many threads",
	Cases: map[Reduction]string{
		ReduceAdd: "add", ReduceMul: "mul", ReduceMinUI: "minui", ReduceMinSI: "minsi",
		ReduceMinNumF: "minnumf", ReduceMaxUI: "maxui", ReduceMaxSI: "maxsi", ReduceMaxNumF: "maxnumf",
		ReduceAnd: "and", ReduceOr: "or", ReduceXor: "xor", ReduceMinimumF: "minimumf",
		ReduceMaximumF: "maximumf",
	},
}

// A ShuffleMode is the way in which a shuffle finds the lane to read.
type ShuffleMode uint32

// The values of [ShuffleMode].
const (
	ShuffleXor ShuffleMode = iota
	ShuffleDown
	ShuffleUp
	ShuffleIdx
)

var shuffleMode = dialect.EnumDef[ShuffleMode]{
	Name: "gpu.shuffle_mode", Format: "$value",
	Summary: "The way in which a shuffle finds the lane to read",
	Cases: map[ShuffleMode]string{
		ShuffleXor: "xor", ShuffleDown: "down", ShuffleUp: "up", ShuffleIdx: "idx",
	},
}

// A BroadcastKind is the choice of the lane whose value all get.
type BroadcastKind uint32

// The values of [BroadcastKind].
const (
	FirstActiveLane BroadcastKind = iota
	SpecificLane
)

var broadcastKind = dialect.EnumDef[BroadcastKind]{
	Name: "gpu.broadcast", Format: "$value",
	Summary: "The choice of the lane whose value all get",
	Cases: map[BroadcastKind]string{
		FirstActiveLane: "first_active_lane", SpecificLane: "specific_lane",
	},
}

// A MatrixFunction is what is done to each element of a matrix.
type MatrixFunction uint32

// The values of [MatrixFunction].
const (
	MatrixAddF MatrixFunction = iota
	MatrixMulF
	MatrixSubF
	MatrixMaxF
	MatrixMinF
	MatrixDivF
	MatrixAddI
	MatrixMulI
	MatrixSubI
	MatrixDivS
	MatrixDivU
	MatrixNegateF
	MatrixNegateS
	MatrixExtF
)

var matrixFunction = dialect.EnumDef[MatrixFunction]{
	Name: "gpu.mma_element_wise", Format: "$value",
	Summary: "What is done to each element of a matrix",
	Cases: map[MatrixFunction]string{
		MatrixAddF: "addf", MatrixMulF: "mulf", MatrixSubF: "subf", MatrixMaxF: "maxf",
		MatrixMinF: "minf", MatrixDivF: "divf", MatrixAddI: "addi", MatrixMulI: "muli",
		MatrixSubI: "subi", MatrixDivS: "divs", MatrixDivU: "divu", MatrixNegateF: "negatef",
		MatrixNegateS: "negates", MatrixExtF: "extf",
	},
}

// A TransposeMode is the way in which a sparse product reads a matrix.
type TransposeMode uint32

// The values of [TransposeMode].
const (
	NonTranspose TransposeMode = iota
	Transpose
	ConjugateTranspose
)

var transposeMode = dialect.EnumDef[TransposeMode]{
	Name: "gpu.mat_transpose_mode", Format: "$value",
	Summary: "The way in which a sparse product reads a matrix",
	Cases: map[TransposeMode]string{
		NonTranspose: "NON_TRANSPOSE", Transpose: "TRANSPOSE", ConjugateTranspose: "CONJUGATE_TRANSPOSE",
	},
}

// A Pruning is what is done to make two of each four elements zero.
type Pruning uint32

// The values of [Pruning].
const (
	PruneNone Pruning = iota
	PruneOnly
	PruneAndCheck
)

var pruning = dialect.EnumDef[Pruning]{
	Name: "gpu.prune_2to4_spmat_flag", Format: "$value",
	Summary: "What is done to make two of each four elements zero",
	Cases: map[Pruning]string{
		PruneNone: "NONE", PruneOnly: "PRUNE_ONLY", PruneAndCheck: "PRUNE_AND_CHECK",
	},
}

// A SpGEMMStep is a step in the product of two sparse matrices.
type SpGEMMStep uint32

// The values of [SpGEMMStep].
const (
	WorkEstimation SpGEMMStep = iota
	Compute
)

var spGEMMStep = dialect.EnumDef[SpGEMMStep]{
	Name: "gpu.spgemm_work_estimation_or_compute_kind", Format: "$value",
	Summary: "A step in the product of two sparse matrices",
	Cases: map[SpGEMMStep]string{
		WorkEstimation: "WORK_ESTIMATION", Compute: "COMPUTE",
	},
}
