package llvm

import (
	"github.com/go-mlir/mlir/dialect"
)

var defs = []dialect.Def{
	&arrayType, &functionType, &labelType, &metadataType, &pointerType, &ppcFP128Type,
	&structType, &targetType, &tokenType, &voidType, &x86AMXType,
}
