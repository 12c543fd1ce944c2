// Package llvmhook lets package opt write LLVM IR without linking the llvm dialect.
package llvmhook

import (
	"context"
	"io"
)

// Writer is the op interface of a module that can be written as LLVM IR.
type Writer interface {
	WriteLLVM(ctx context.Context, out io.Writer, lineTables bool) error
}
