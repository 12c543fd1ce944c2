// Package memref is the memref dialect: buffers, and views of them.
package memref

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the memref dialect.
var Dialect = &dialect.Dialect{Name: "memref", Defs: defs, Partial: true, Hooks: dialect.Hooks{
	dialect.Verify(func(op LoadOp) error { return verifyIndices(op.MemRef(), op.IndicesRange()) }),
	dialect.Verify(func(op StoreOp) error { return verifyIndices(op.MemRef(), op.IndicesRange()) }),
}}

func verifyIndices(buffer *ir.Value, indices ir.Range) error {
	if t := buffer.Type().(types.MemRefType); t.Rank() != indices.Len() {
		return fmt.Errorf("expected %d indices into %v, found %d", t.Rank(), t, indices.Len())
	}
	return nil
}
