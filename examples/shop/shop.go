// Package shop is a dialect whose declarations were imported from TableGen.
package shop

import "github.com/go-mlir/mlir/dialect"

//go:generate go tool gomlir-gen

// Dialect is the shop dialect.
var Dialect = &dialect.Dialect{Name: "shop", Defs: defs, Partial: true}
