// Arrays compiles a small language of matrices to the llvm dialect,
// or with clang to an executable:
//
//	go run ./examples/arrays examples/arrays/testdata/products.arr | go run ./cmd/gomlir-opt --run=main
//	go run ./examples/arrays -o products examples/arrays/testdata/products.arr
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/examples/arrays/array"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/llvmir"
)

// tiling computes a product in blocks that fit the cache, each with its share of what feeds it.
// Within a block it runs along rows, so that the innermost loop reads adjacent elements.
const tiling = `linalg-tile{ops=linalg.matmul sizes=64,256 fuse},
	linalg-tile{ops=linalg.matmul sizes=0,0,64},linalg-tile{ops=linalg.matmul sizes=1,0,1},`

func compile(ctx context.Context, filename, source string, tile bool) (*ir.Operation, error) {
	module, err := parse(mlir.NewContext(array.Dialect), filename, source)
	if err != nil {
		return nil, err
	}
	pipeline := "canonicalize,cse,lower-array,"
	if tile {
		pipeline += tiling
	}
	passes, err := append(mlir.Passes(), array.Lower).Parse(pipeline + "canonicalize,lower-to-llvm")
	if err != nil {
		return nil, err
	}
	return module.Operation, passes.Run(ctx, module.Operation)
}

func link(ctx context.Context, clang string, module *ir.Operation, executable string) error {
	var text bytes.Buffer
	if err := llvmir.Write(ctx, &text, module, llvmir.Options{}); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, clang, "-O2", "-Wno-override-module", "-x", "ir", "-", "-o", executable)
	cmd.Stdin, cmd.Stderr = &text, os.Stderr
	return cmd.Run()
}

func main() {
	executable := flag.String("o", "", "write an executable to this file")
	clang := flag.String("clang", "clang", "the command for clang 22")
	tile := flag.Bool("tile", true, "tile and fuse matrix products")
	flag.Parse()
	if log.SetFlags(0); flag.NArg() != 1 {
		log.Fatal("usage: arrays [flags] FILE")
	}
	source, err := os.ReadFile(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	module, err := compile(ctx, flag.Arg(0), string(source), *tile)
	if err != nil {
		log.Fatal(err)
	}
	if *executable == "" {
		fmt.Println(module)
	} else if err := link(ctx, *clang, module, *executable); err != nil {
		log.Fatal(err)
	}
}
