// Package indexops is the core of dialect/indexops: the dialect without the views and builders
// that nothing here needs. The generator presents its exported names there.
package indexops

import (
	"errors"
	"strconv"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -views ../../../dialect/indexops

// Dialect is the index dialect.
var Dialect = &dialect.Dialect{Name: "index", GivesWay: true, Defs: defs, Hooks: append(folders,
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
