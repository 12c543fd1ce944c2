// Package mathops is the math dialect: the functions of a maths library, on
// scalars and on each element of vectors and tensors.
package mathops

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
)

//go:generate go tool gomlir-gen

// Dialect is the math dialect.
var Dialect = &dialect.Dialect{Name: "math", Defs: defs, Needs: []*dialect.Dialect{arith.Dialect}, Hooks: append(folders,
	dialect.Inlining(dialect.Inliner{}),
	dialect.Materialize(arith.BuildConstant),
)}
