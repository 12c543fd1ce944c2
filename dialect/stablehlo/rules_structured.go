package stablehlo

import "github.com/go-mlir/mlir/dialect"

var structuredHooks = dialect.Hooks{}
