// Package models has the meanings of the bundled dialects, for package interp.
package models

import (
	"sync"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/chlomodel"
	"github.com/go-mlir/mlir/interp/internal/hlomodel"
	"github.com/go-mlir/mlir/interp/internal/llvmmodel"
	"github.com/go-mlir/mlir/interp/internal/tensormodel"
	"github.com/go-mlir/mlir/interp/internal/vectormodel"
	"github.com/go-mlir/mlir/ir"
)

type (
	compiler = interp.Compiler
	frame    = interp.Frame
	step     = interp.Step
	slot     = interp.Slot
	value    = interp.Value
	view     = interp.View
	table    = map[string]interp.Meaning
)

// Attach gives the ops of the bundled dialects their meanings, in a context that is not
// yet in use. mlir.NewContext calls it.
func Attach(c *ir.Context) {
	attach(c, "affine", findAffine)
	attach(c, "arith", findArith)
	attach(c, "bufferization", findBufferization)
	attach(c, "builtin", llvmmodel.FindCast)
	attach(c, "cf", findControl)
	attach(c, "chlo", chlomodel.Find)
	attach(c, "complex", findComplex)
	attach(c, "func", findControl)
	attach(c, "index", findIndex)
	attach(c, "linalg", findLinalg)
	attach(c, "llvm", llvmmodel.Find)
	attach(c, "math", findMath)
	attach(c, "memref", findMemRef)
	attach(c, "scf", findSCF)
	attach(c, "sdy", chlomodel.FindSharding)
	attach(c, "stablehlo", hlomodel.Find)
	attach(c, "tensor", tensormodel.Find)
	attach(c, "ub", findControl)
	attach(c, "vector", vectormodel.Find)
}

func attach(c *ir.Context, name string, find interp.Finder) {
	ir.AttachToDialect[interp.Finder](c, name, func(op *ir.Operation) interp.Meaning {
		if op.Info().IsNamesake() {
			return nil
		}
		return find(op)
	})
}

// lazily looks ops up in a table that costs nothing until one runs.
func lazily(build func() table) interp.Finder {
	meanings := sync.OnceValue(build)
	return func(op *ir.Operation) interp.Meaning { return meanings()[op.Name()] }
}

func mnemonic(op *ir.Operation) string { return op.Name()[len(op.Info().DialectName())+1:] }

func undefined(format string, args ...any) { interp.Fail(interp.Undefined(format, args...)) }

func nothing(*compiler, *ir.Operation) step { return nil }

// passOn is the meaning of an op whose results are its operands.
func passOn(c *compiler, op *ir.Operation) step {
	return c.Move(c.Slots(op.ResultRange()), c.Slots(op.OperandRange())).Run
}

func indexValue(n int64) value { return value{Bits: uint64(n)} }
