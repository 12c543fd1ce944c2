// Package gpu has the token type of the gpu dialect.
package gpu

import (
	"github.com/go-mlir/mlir/dialect"
)

// Dialect is the gpu dialect. It is partial: it has no ops.
var Dialect = &dialect.Dialect{Name: "gpu", GivesWay: true, Defs: defs, Partial: true, MissingTypes: []string{"mma_matrix", "sparse.dntensor_handle", "sparse.spgemmop_handle", "sparse.spmat_handle"}}

// AsyncToken returns !gpu.async.token.
func AsyncToken() AsyncTokenType { return asyncToken.Must(struct{}{}) }
