// Package llvm has the types of the llvm dialect.
package llvm

import (
	"github.com/go-mlir/mlir/dialect"
)

// Dialect is the llvm dialect. It is partial: it has no ops.
var Dialect = &dialect.Dialect{Name: "llvm", Defs: defs, Partial: true, MissingTypes: []string{}}
