// Toy-opt is like mlir-opt, for the toy dialect and functions.
package main

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/examples/toy"
	"github.com/go-mlir/mlir/opt"
	"github.com/go-mlir/mlir/transforms"
)

var tool = opt.Tool{
	Name:     "toy-opt",
	Dialects: []*dialect.Dialect{toy.Dialect, funcops.Dialect},
	Passes:   append(transforms.Passes(), toy.MergePushes),
}

func main() { tool.Main() }
