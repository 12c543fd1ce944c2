package stablehlo

import "github.com/go-mlir/mlir/dialect"

var basicHooks = dialect.Hooks{}
