// Gomlir-opt reads MLIR, runs passes on it and prints the result, as mlir-opt does.
//
// Usage:
//
//	gomlir-opt [flags] [file]
//
// It has the bundled dialects and passes. Run it with --help for the flags and
// with --list-passes for the passes. Package opt makes the same tool for other
// dialects.
package main

import (
	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/opt"
)

func main() {
	opt.Tool{Name: "gomlir-opt", NewContext: mlir.NewContext, Passes: mlir.Passes()}.Main()
}
