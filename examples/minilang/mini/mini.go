// Package mini is the dialect of the language in docs/tutorial.md: local variables, Go's division, and printing.
package mini

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/transforms/ssa"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -adaptors used

// Dialect is the mini dialect.
var Dialect = &dialect.Dialect{Name: "mini", Defs: defs, Hooks: append(meanings,
	dialect.Implements[ssa.Variable](DeclareOp{}),
	dialect.Implements[ssa.Load](GetOp{}),
	dialect.Implements[ssa.Store](SetOp{}),
)}

// VariableType implements [ssa.Variable].
func (DeclareOp) VariableType() types.Type { return types.I64 }

// LoadedFrom implements [ssa.Load].
func (op GetOp) LoadedFrom() *ir.Value { return op.Variable() }

// Stored implements [ssa.Store].
func (op SetOp) Stored() (value, address *ir.Value) { return op.Value(), op.Variable() }

var meanings = dialect.Hooks{
	interp.Eval(func(DeclareOp) *int64 { return new(int64) }),
	interp.Eval(func(_ GetOp, v *int64) int64 { return *v }),
	interp.Eval(func(_ SetOp, v *int64, x int64) { *v = x }),
	interp.Eval(func(_ DivOp, x, y int64) (int64, error) {
		if y == 0 {
			return 0, interp.Undefined("it divides by zero")
		}
		return x / y, nil
	}),
	interp.Eval(func(_ RemOp, x, y int64) (int64, error) {
		if y == 0 {
			return 0, interp.Undefined("it divides by zero")
		}
		return x % y, nil
	}),
	interp.Meaning(func(c *interp.Compiler, op *ir.Operation) interp.Step {
		value := c.Slot(op.Operand(0))
		return func(f *interp.Frame) { f.Print(fmt.Appendln(nil, f.Int(value))) }
	}).Hook().For("mini.print"),
}
