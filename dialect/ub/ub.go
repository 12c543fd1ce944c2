// Package ub is the ub dialect: values and places that stand for undefined behaviour.
package ub

import "github.com/go-mlir/mlir/dialect"

//go:generate go tool gomlir-gen

// Dialect is the ub dialect.
var Dialect = &dialect.Dialect{Name: "ub", Defs: defs}
