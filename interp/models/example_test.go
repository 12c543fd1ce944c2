package models_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/models"
	"github.com/go-mlir/mlir/parser"
)

// A context with dialects of one's own choice can run them once it has their meanings.
func ExampleAttach() {
	ctx, c := context.Background(), dialect.NewContext(funcops.Dialect, arith.Dialect)
	models.Attach(c)
	m, err := parser.Parse(ctx, c, "square.mlir", `
		func.func @square(%x: i32) -> i32 {
		  %y = arith.muli %x, %x : i32
		  return %y : i32
		}`, parser.Options{})
	if err != nil {
		log.Fatal(err)
	}
	p, err := interp.Compile(m, interp.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Call(ctx, "square", 7))
	// Output: [49] <nil>
}
