// Package ssa has the passes that turn what a front end emits into what an
// optimizer wants: [SROA] splits aggregates on the stack into scalars, [Mem2Reg]
// turns those into values, and [LiftCFToSCF] turns branches into structured
// control flow.
//
// The passes know the bundled dialects. Other ops take part through the op
// interfaces of this package.
package ssa

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// Passes returns the passes of this package, for textual pipelines.
func Passes() pass.Registry {
	return pass.Registry{pass.Configurable(LiftCFToSCF), pass.Configurable(Mem2Reg), pass.Configurable(SROA)}
}

// Variable is the op interface of an op whose one result is the address of new
// memory, not yet written, that needs no freeing.
type Variable interface {
	// VariableType returns the type of the one value that it holds, or nil.
	VariableType() types.Type
}

// Load is the op interface of an op whose one result is the value of a [Variable].
type Load interface {
	// LoadedFrom returns the address, or nil if the op has to stay.
	LoadedFrom() *ir.Value
}

// Store is the op interface of an op without results that sets a [Variable].
type Store interface {
	// Stored returns two of the op's operands, or nils if it has to stay.
	Stored() (value, address *ir.Value)
}

// Aggregate is the op interface of an op whose one result is the address of new
// memory with numbered parts. [SROA] splits it if every user is a [PartAccess].
type Aggregate interface {
	// NewPart builds memory for one part alone, and returns its address.
	NewPart(b *ir.Builder, part int64) *ir.Value
}

// PartAccess is the op interface of an op that touches one part of an [Aggregate].
type PartAccess interface {
	// Part returns the number of the part that is reached through an operand, if
	// it is known.
	Part(use *ir.OpOperand) (part int64, ok bool)
	// UsePart changes or replaces the op, so that it uses the part's own memory.
	// The builder is placed before the op.
	UsePart(b *ir.Builder, address *ir.Value)
}

// Carrier is the op interface of an op that can pass more values through its
// regions, which lets [Mem2Reg] promote a variable that is stored to in them.
// The new values are appended to the op's results and to the operands of the
// terminators that leave its regions.
//
// If the op is a [dialect.Loop], they are appended to the arguments of each
// region too. If not, exactly one region runs, once; an empty one is given a
// terminator like that of the first.
type Carrier interface {
	// AddInits appends operands that start the new values. It is called on loops only.
	AddInits(values []*ir.Value)
}

// Switch is the op interface of a [dialect.Branch] that picks by an integer.
type Switch interface {
	// Cases returns the integer, and its value for each successor but the first,
	// which is the default.
	Cases() (flag *ir.Value, values []attrs.IntegerAttr)
}

// bundledName returns op's name, or "" if it is not the bundled op of that name.
func bundledName(op *ir.Operation) string {
	if info := op.Info(); !info.IsRegistered() || info.IsNamesake() {
		return ""
	}
	return op.Name()
}

// build makes an op with one result of type t, or with none if t is nil.
func build(b *ir.Builder, name string, t types.Type, operands ...*ir.Value) *ir.Operation {
	s := ir.OperationState{Name: name, Operands: operands}
	if t != nil {
		s.ResultTypes = []types.Type{t}
	}
	return b.Create(&s)
}

// before places b ahead of op, at op's location.
func before(b *ir.Builder, op *ir.Operation) {
	b.SetPoint(ir.Before(op))
	b.SetLoc(op.Loc())
}
