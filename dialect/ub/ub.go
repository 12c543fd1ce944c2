// Package ub is the ub dialect: values and places that stand for undefined behaviour.
package ub

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the ub dialect.
var Dialect = &dialect.Dialect{
	Name: "ub", GivesWay: true, Defs: defs,
	Hooks: dialect.Hooks{dialect.Materialize(BuildPoison), dialect.Inlining(dialect.Inliner{})},
}

// BuildPoison builds poison of type t, or returns nil if value is not poison. It
// suits [dialect.Materialize].
func BuildPoison(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value {
	if !IsPoison(value) {
		return nil
	}
	return Poison(b, t, PoisonOptions{Value: value})
}
