// Package gpu is the core of dialect/gpu: the dialect without its views and builders.
package gpu

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -views ../../../dialect/gpu

// Dialect is the gpu dialect.
var Dialect = &dialect.Dialect{
	Name: "gpu", GivesWay: true, Adopted: true,
	MissingTypes: []string{"mma_matrix", "sparse.dntensor_handle", "sparse.spgemmop_handle", "sparse.spmat_handle"},
	Defs:         defs,
	Hooks:        slices.Concat(syntaxHooks, verifyHooks),
}

// AsyncToken returns !gpu.async.token.
func AsyncToken() AsyncTokenType { return asyncToken.Must(struct{}{}) }

// DenseHandle returns !gpu.sparse.dntensor_handle.
func DenseHandle() HandleType { return denseHandle.Must(struct{}{}) }

// SparseHandle returns !gpu.sparse.spmat_handle.
func SparseHandle() HandleType { return sparseHandle.Must(struct{}{}) }

// SpGEMMHandle returns !gpu.sparse.spgemmop_handle.
func SpGEMMHandle() HandleType { return spGEMMHandle.Must(struct{}{}) }

// Matrix returns a !gpu.mma_matrix. It panics if the parameters are not valid.
func Matrix(params MatrixParams) MatrixType { return matrixDef.Must(params) }

// Space returns the memory space of a memref, as in #gpu.address_space<workgroup>.
func Space(space AddressSpace) types.Attribute { return addressSpace.Attr(space) }

// BlockMapping returns the attribute that maps a loop of an scf.forall to blocks.
func BlockMapping(id MappingID) types.Attribute { return blockMapping.Attr(id) }

// WarpMapping returns the attribute that maps a loop of an scf.forall to warps.
func WarpMapping(id MappingID) types.Attribute { return warpMapping.Attr(id) }

// ThreadMapping returns the attribute that maps a loop of an scf.forall to threads.
func ThreadMapping(id MappingID) types.Attribute { return threadMapping.Attr(id) }

// NewObject returns an object for a gpu.binary.
func NewObject(params ObjectParams) (ObjectAttr, error) { return objectDef.New(params) }
