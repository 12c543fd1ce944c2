package gpu

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{&asyncToken}

// AsyncTokenType is !gpu.async.token: a handle on work that may not have finished.
type AsyncTokenType struct{ types.Interned[struct{}] }

var asyncToken = dialect.TypeDef[AsyncTokenType, struct{}]{Name: "gpu.async.token", Summary: "A handle on work that may not have finished"}
