// Package mathops is the core of dialect/mathops: the dialect without the views and builders
// that nothing here needs. The generator presents its exported names there.
package mathops

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
)

//go:generate go tool gomlir-gen -views ../../../dialect/mathops

// Dialect is the math dialect.
var Dialect = &dialect.Dialect{
	Name: "math", GivesWay: true, Defs: defs, Needs: []*dialect.Dialect{arith.Dialect},
	Hooks: append(folders,
		dialect.Inlining(dialect.Inliner{}),
		dialect.Materialize(arith.BuildConstant),
	),
}
