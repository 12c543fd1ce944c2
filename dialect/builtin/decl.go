package builtin

import "github.com/go-mlir/mlir/dialect"

var defs = dialect.Builtin.Defs
