// Package indexops is the index dialect: arithmetic on scalars of the index
// type, whose width the target decides.
package indexops

import (
	"errors"
	"strconv"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the index dialect.
var Dialect = &dialect.Dialect{Name: "index", Defs: defs, Hooks: append(folders,
	dialect.Inlining(dialect.Inliner{}),
	dialect.ResultNames(func(op ConstantOp, name func(*ir.Value, string)) {
		name(op.Result(0), "idx"+strconv.FormatInt(op.Value(), 10))
	}),
	dialect.ResultNames(func(op BoolConstantOp, name func(*ir.Value, string)) {
		name(op.Result(0), strconv.FormatBool(op.Value()))
	}),
	dialect.Verify(verifyCast).For("index.casts", "index.castu"),
)}

func verifyCast(op *ir.Operation) error {
	if (op.Operand(0).Type() == types.Index) == (op.Result(0).Type() == types.Index) {
		return errors.New("expected index on exactly one side of the cast")
	}
	return nil
}
