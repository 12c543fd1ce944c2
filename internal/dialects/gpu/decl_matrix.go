package gpu

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var (
	matrix     = matrixOf(matrixElems...)
	factor     = matrixOf(si8, ui8, types.F16, types.F32, types.F64)
	storedElem = oneOf(types.I8, types.I32, types.F16, types.F32, types.F64)
	stored     = memRef.Of(dialect.OneOf(storedElem, dialect.AnyVector.OfRank(1).Of(storedElem)))
	indices    = index.Variadic("indices")
	res        = dialect.Values{matrix.Named("res")}
	layout     = dialect.Attrs{dialect.IndexAttr.Named("leadDimension"), dialect.UnitAttr.Optional("transpose")}
)

var matrixOps = []dialect.Def{
	&dialect.OpDef{
		Name: "gpu.subgroup_mma_load_matrix", Summary: "Loads a matrix into a subgroup",
		Operands: dialect.Values{stored.Named("srcMemref").With(dialect.Read), indices}, Attrs: layout, Results: res,
		Format: "$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` type($res)",
	},
	&dialect.OpDef{
		Name: "gpu.subgroup_mma_store_matrix", Summary: "Stores a subgroup's matrix",
		Operands: dialect.Values{matrix.Named("src"), stored.Named("dstMemref").With(dialect.Write), indices},
		Attrs:    layout,
		Format:   "$src `,` $dstMemref `[` $indices `]` attr-dict `:` type($src) `,` type($dstMemref)",
	},
	&dialect.OpDef{
		Name: "gpu.subgroup_mma_compute", Summary: "Adds the product of two matrices to a third",
		Operands: dialect.Values{
			factor.Named("opA"), factor.Named("opB"), matrixOf(types.I32, types.F16, types.F32, types.F64).Named("opC"),
		},
		Attrs:   dialect.Attrs{dialect.UnitAttr.Optional("a_transpose"), dialect.UnitAttr.Optional("b_transpose")},
		Results: res, Traits: dialect.Traits{dialect.Pure, dialect.AllTypesMatch("opC", "res")},
		Format: "$opA `,` $opB `,` $opC attr-dict `:` type($opA) `,` type($opB) `->` type($res)",
	},
	&dialect.OpDef{
		Name: "gpu.subgroup_mma_constant_matrix", Summary: "A matrix that repeats a value",
		Operands: dialect.Values{oneOf(si8, ui8, types.I32, types.F16, types.F32).Named("value")}, Results: res,
		Traits: dialect.Traits{dialect.Pure, dialect.TypeFrom("value", "res", matrixElem)},
		Format: "$value attr-dict `:` type($res)",
	},
	&dialect.OpDef{
		Name: "gpu.subgroup_mma_elementwise", Summary: "Applies a function to each element of matrices",
		Operands: dialect.Values{matrix.Variadic("args")}, Attrs: dialect.Attrs{matrixFunction.Named("opType")},
		Results: res, Traits: pure, Format: "$opType $args attr-dict `:` functional-type($args, $res)",
	},
	&dialect.OpDef{
		Name: "gpu.subgroup_mma_extract_thread_local", Summary: "Reads one of the elements that this thread holds",
		Operands: dialect.Values{matrix.Named("matrix"), indices}, Results: dialect.Values{scalar.Named("res")},
		Traits: dialect.Traits{dialect.Pure, dialect.TypeFrom("res", "matrix", matrixElem)},
		Format: "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($res)",
	},
	&dialect.OpDef{
		Name: "gpu.subgroup_mma_insert_thread_local", Summary: "Replaces one of the elements that this thread holds",
		Operands: dialect.Values{scalar.Named("value"), matrix.Named("matrix"), indices}, Results: res,
		Traits: dialect.Traits{dialect.Pure, dialect.TypeFrom("value", "matrix", matrixElem)},
		Format: "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) `->` type($res)",
	},
}

func oneOf(list ...types.Type) dialect.TypeConstraint {
	choices := make([]dialect.TypeConstraint, len(list))
	for i, t := range list {
		choices[i] = dialect.Exactly(t)
	}
	return dialect.OneOf(choices...)
}

var (
	dense      = dialect.Exactly(denseHandle.Must(struct{}{}))
	sparse     = dialect.Exactly(sparseHandle.Must(struct{}{}))
	descriptor = dialect.Exactly(spGEMMHandle.Must(struct{}{})).Named("desc")
	buffer     = memRef.Named("buffer")
	bufferSize = dialect.Values{index.Named("bufferSz")}

	modeA, modeB = transposeMode.Default("modeA", NonTranspose), transposeMode.Default("modeB", NonTranspose)
	computeType  = dialect.TypeAttr.Named("computeType")
	oneMode      = dialect.Attrs{modeA, computeType}
	twoModes     = dialect.Attrs{modeA, modeB, computeType}

	spMV   = append(each(sparse, "spmatA"), each(dense, "dnX dnY")...)
	spMM   = append(each(sparse, "spmatA"), each(dense, "dnmatB dnmatC")...)
	sddMM  = append(each(dense, "dnmatA dnmatB"), sparse.Named("spmatC"))
	spGEMM = append(dialect.Values{descriptor}, each(sparse, "spmatA spmatB spmatC")...)
)

const (
	withA, withB = " (`{` $modeA^ `}`)? `,` ", " (`{` $modeB^ `}`)? `,` "

	spMVFormat   = "$spmatA" + withA + "$dnX `,` $dnY "
	spMMFormat   = "$spmatA" + withA + "$dnmatB" + withB + "$dnmatC "
	sddMMFormat  = "$dnmatA" + withA + "$dnmatB" + withB + "$spmatC "
	spGEMMFormat = "$spmatA" + withA + "$spmatB" + withB + "$spmatC `,` $desc "
	bufferFormat = "`,` $buffer attr-dict `:` type($buffer) `into` $computeType"
)

var sparseOps = []dialect.Def{
	async(dialect.OpDef{
		Name: "gpu.create_dn_tensor", Summary: "Names a buffer as a dense tensor",
		Operands: dialect.Values{memRef.Named("memref"), index.Variadic("dims")}, Results: each(dense, "dnTensor"),
		Traits: dialect.Traits{dialect.OperandSegments},
		Format: "$memref `,` $dims attr-dict `:` type($dims) `into` type($memref)",
	}),
	create("coo", "a list of rows and one of columns", "rows cols nnz", "rowIdxs colIdxs values"),
	create("coo_aos", "a list of coordinate pairs", "rows cols nnz", "idxs values"),
	create("csr", "compressed rows", "rows cols nnz", "rowPos colIdxs values"),
	create("csc", "compressed columns", "rows cols nnz", "colPos rowIdxs values"),
	create("bsr", "compressed rows of blocks", "brows bcols bnnz rBlockSize cBlockSize", "bRowPos bColIdxs values"),
	async(dialect.OpDef{
		Name: "gpu.create_2to4_spmat", Summary: "Names a sparse matrix with two zeros in each four elements",
		Operands: append(each(index, "rows cols"), memRef.Named("memref")), Results: each(sparse, "spMat"),
		Attrs:  dialect.Attrs{pruning.Default("pruneFlag", PruneAndCheck)},
		Format: "`{` $pruneFlag `}` $rows `,` $cols `,` $memref attr-dict `:` type($memref)",
	}),
	destroy("destroy_dn_tensor", dense.Named("dnTensor")),
	destroy("destroy_sp_mat", sparse.Named("spmat")),
	destroy("spgemm_destroy_descr", descriptor),
	async(dialect.OpDef{
		Name: "gpu.spmat_get_size", Summary: "The shape of a sparse matrix, and how many elements it stores",
		Operands: each(sparse, "spmat"), Results: each(index, "rows cols nnz"), Format: "$spmat attr-dict",
	}),
	async(dialect.OpDef{
		Name: "gpu.set_csr_pointers", Summary: "Gives a matrix of compressed rows its buffers",
		Operands: append(each(sparse, "spmat"), each(memRef, "positions coordinates values")...),
		Format:   buffersFormat("spmat", "positions coordinates values"),
	}),
	async(dialect.OpDef{
		Name: "gpu.spmv_buffer_size", Summary: "The scratch space that gpu.spmv needs",
		Operands: spMV, Attrs: oneMode, Results: bufferSize, Format: spMVFormat + "attr-dict `into` $computeType",
	}),
	async(dialect.OpDef{
		Name: "gpu.spmv", Summary: "Multiplies a sparse matrix by a dense vector",
		Operands: with(spMV, buffer), Attrs: oneMode, Format: spMVFormat + bufferFormat,
	}),
	async(dialect.OpDef{
		Name: "gpu.spmm_buffer_size", Summary: "The scratch space that gpu.spmm needs",
		Operands: spMM, Attrs: twoModes, Results: dialect.Values{index.Variadic("bufferSzs")},
		Traits: dialect.Traits{dialect.ResultSegments},
		Format: spMMFormat + "attr-dict `:` type($bufferSzs) `into` $computeType",
	}),
	async(dialect.OpDef{
		Name: "gpu.spmm", Summary: "Multiplies a sparse matrix by a dense one",
		Operands: with(spMM, memRef.Variadic("buffers")), Attrs: twoModes,
		Traits: dialect.Traits{dialect.OperandSegments},
		Format: spMMFormat + "`,` $buffers attr-dict `:` type($buffers) `into` $computeType",
	}),
	async(dialect.OpDef{
		Name: "gpu.sddmm_buffer_size", Summary: "The scratch space that gpu.sddmm needs",
		Operands: sddMM, Attrs: twoModes, Results: bufferSize, Format: sddMMFormat + "attr-dict `into` $computeType",
	}),
	async(dialect.OpDef{
		Name: "gpu.sddmm", Summary: "Multiplies dense matrices, at the places that a sparse one stores",
		Operands: with(sddMM, buffer), Attrs: twoModes, Format: sddMMFormat + bufferFormat,
	}),
	async(dialect.OpDef{
		Name: "gpu.spgemm_create_descr", Summary: "Starts a product of two sparse matrices",
		Results: dialect.Values{descriptor}, Format: "attr-dict",
	}),
	async(dialect.OpDef{
		Name: "gpu.spgemm_work_estimation_or_compute", Summary: "Takes a step in a product of two sparse matrices",
		Operands: with(spGEMM, index.Named("bufferSz"), buffer), Results: each(index, "bufferSzNew"),
		Attrs: dialect.Attrs{modeA, modeB, computeType, spGEMMStep.Named("kind")},
		Format: "`{` $kind `}` " + spGEMMFormat +
			"`,` $bufferSz `,` $buffer attr-dict `:` $computeType `into` type($buffer)",
	}),
	async(dialect.OpDef{
		Name: "gpu.spgemm_copy", Summary: "Stores a finished product of two sparse matrices",
		Operands: spGEMM, Attrs: twoModes, Format: spGEMMFormat + "attr-dict `:` $computeType",
	}),
}

func each(c dialect.TypeConstraint, names string) (list dialect.Values) {
	for _, name := range strings.Fields(names) {
		list = append(list, c.Named(name))
	}
	return list
}

func with(list dialect.Values, more ...dialect.Value) dialect.Values {
	return append(slices.Clip(list), more...)
}

// buffersFormat lists all operands, and then the types of the buffers.
func buffersFormat(others, buffers string) string {
	return "$" + strings.ReplaceAll(others+" "+buffers, " ", " `,` $") +
		" attr-dict `:` type($" + strings.ReplaceAll(buffers, " ", ") `,` type($") + ")"
}

func create(name, storage, sizes, buffers string) dialect.Def {
	return async(dialect.OpDef{
		Name: "gpu.create_" + name, Summary: "Names a sparse matrix that is stored as " + storage,
		Operands: append(each(index, sizes), each(memRef, buffers)...), Results: each(sparse, "spmat"),
		Format: buffersFormat(sizes, buffers),
	})
}

func destroy(name string, handle dialect.Value) dialect.Def {
	return async(dialect.OpDef{
		Name: "gpu." + name, Summary: "Releases a handle",
		Operands: dialect.Values{handle}, Format: "$" + handle.Name + " attr-dict",
	})
}
