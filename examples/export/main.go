// Export opens a model that jax.export saved for a batch of any size. It fixes the size,
// simplifies the model and runs it, and then bufferizes it and reports its copies.
//
//	go run ./examples/export examples/export/model.jax
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
)

func main() {
	if log.SetFlags(0); len(os.Args) != 2 {
		log.Fatal("usage: export model.jax")
	}
	if err := report(context.Background(), os.Stdout, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func report(ctx context.Context, out io.Writer, path string) error {
	m, err := mlir.ParseFile(ctx, mlir.NewContext(), path)
	if err != nil {
		return err
	}
	const fix = `stablehlo-refine-arguments{types="tensor<2x4xf32>"},stablehlo-refine-shapes,
		stablehlo-legalize-composite-to-call,inline,stablehlo-simplify`
	if err := mlir.Run(ctx, m.Operation, fix); err != nil {
		return err
	}
	scores, err := predict(ctx, m.Operation, []float32{0.5, 1, 0, -1, 2, 0, 1, 3})
	if err != nil {
		return err
	}

	if err := mlir.Run(ctx, m.Operation, "chlo-legalize-to-stablehlo,stablehlo-legalize-to-linalg,cse"); err != nil {
		return err
	}
	buffers, err := bufferization.OneShot(ctx, m.Operation, bufferization.Options{FunctionBoundaries: true})
	if err != nil {
		return err
	}
	text := fmt.Sprintf("scores: %.4f\ncopies: %d\n", scores, len(buffers.Copies))
	for _, c := range buffers.Copies {
		text += fmt.Sprintln(" ", c)
	}
	_, err = io.WriteString(out, text)
	return err
}

func predict(ctx context.Context, model *ir.Operation, inputs []float32) ([]float32, error) {
	p, err := interp.Compile(model, interp.Options{})
	if err != nil {
		return nil, err
	}
	out, err := p.Call(ctx, "main", interp.Array(inputs, 2, 4))
	if err != nil {
		return nil, err
	}
	return interp.Elements[float32](out[0])
}
