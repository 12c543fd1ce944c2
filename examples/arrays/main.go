// Arrays compiles a small language of matrices to the llvm dialect:
//
//	go run ./examples/arrays examples/arrays/testdata/products.arr | go run ./cmd/gomlir-opt --run=main
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/examples/arrays/array"
	"github.com/go-mlir/mlir/ir"
)

const pipeline = `canonicalize,cse,lower-array,
	one-shot-bufferize{bufferize-function-boundaries},buffer-deallocation-pipeline,convert-bufferization-to-memref,
	convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,
	convert-to-llvm,canonicalize`

func compile(ctx context.Context, filename, source string) (*ir.Operation, error) {
	module, err := parse(mlir.NewContext(array.Dialect), filename, source)
	if err != nil {
		return nil, err
	}
	passes, err := append(mlir.Passes(), array.Lower).Parse(pipeline)
	if err != nil {
		return nil, err
	}
	return module.Operation, passes.Run(ctx, module.Operation)
}

func main() {
	if log.SetFlags(0); len(os.Args) != 2 {
		log.Fatal("usage: arrays FILE")
	}
	source, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	module, err := compile(context.Background(), os.Args[1], string(source))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
}
