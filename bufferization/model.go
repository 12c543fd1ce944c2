package bufferization

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A Model says what an op does to the buffers of its tensors, and rewrites it.
// Only Rewrite is required. By default an op reads each tensor operand, and each
// result is a new buffer; but a [dialect.DestinationStyle] op writes its
// destinations, and its results are those same buffers.
//
// The functions about an operand are called for tensors alone.
type Model struct {
	_ [0]func()
	// Rewrite replaces op with ops on buffers. See [Rewriter.Buffer] and
	// [Rewriter.ReplaceWithBuffers]. The ops in op have already been rewritten.
	Rewrite func(r *Rewriter, op *ir.Operation) error
	// BufferType returns the type that the buffer of a result or a block argument
	// will have. By default it is that of an operand that is the same buffer, or
	// else as [Options.UnknownLayout] says.
	BufferType func(r *Rewriter, v *ir.Value) (types.Shaped, error)

	// Reads reports whether the op needs what the operand's buffer holds.
	Reads func(a *Analysis, use *ir.OpOperand) bool
	// Writes reports whether the op changes the operand's buffer.
	Writes func(a *Analysis, use *ir.OpOperand) bool
	// Aliases lists the values that share the operand's buffer if it is in place.
	Aliases func(a *Analysis, use *ir.OpOperand) []Alias
	// Sources lists the operands of other ops, such as terminators, whose Aliases
	// have a result or a block argument of this one.
	Sources func(v *ir.Value) []*ir.OpOperand
	// ReadOnly reports whether the buffer of a result or a block argument must
	// never be written.
	ReadOnly func(a *Analysis, v *ir.Value) bool
	// Uninitialized reports whether a result's new buffer holds nothing yet.
	Uninitialized func(v *ir.Value) bool
	// Elementwise reports whether the op reads each element of one operand just
	// before it writes the same element of the other, so that they may be one buffer.
	Elementwise func(read, write *ir.OpOperand) bool
	// InPlace says that the op's operands are never copied.
	InPlace bool
	// Branches says that Rewrite copes with regions of several blocks.
	Branches bool
	// Supports, if set, refuses an op that Rewrite could not cope with, before
	// anything is changed.
	Supports func(op *ir.Operation) error
	// Check, if set, refuses an op once the analysis is done.
	Check func(a *Analysis, op *ir.Operation) error
	// Copied lists the operands of a loop's terminators that must be copied, so
	// that the loop's results alias no more than Aliases says.
	Copied func(a *Analysis, op *ir.Operation) []*ir.OpOperand
}

// An Alias is a value that shares an operand's buffer.
type Alias struct {
	_     [0]func()
	Value *ir.Value
	// Part says that it may be only part of the buffer, or another view of it.
	Part bool
	// Maybe says that it may be another buffer altogether, as a select's result may.
	Maybe bool
}

// Hook returns the hook that gives m to ops of one's own dialect, which
// [dialect.Hook.For] names.
func (m *Model) Hook() dialect.Hook { return dialect.Model(func(*ir.Operation) *Model { return m }) }

// Attach gives m to the named ops, in a context that is not yet in use.
func (m *Model) Attach(c *ir.Context, names ...string) {
	for _, name := range names {
		ir.Attach(c, name, func(*ir.Operation) *Model { return m })
	}
}

// A Finder returns the model for a kind of op, or nil. Kept with a dialect by
// [ir.AttachToDialect], it serves the ops that have no model of their own.
type Finder func(op *ir.Operation) *Model

func findModel(op *ir.Operation) *Model {
	if m, ok := ir.Interface[*Model](op); ok {
		return m
	}
	for _, find := range ir.DialectExtensions[Finder](op.Info().Dialect()) {
		if m := find(op); m != nil {
			return m
		}
	}
	if !op.Info().IsRegistered() || op.Info().IsNamesake() {
		return nil
	}
	return ownModel(op)
}

func isTensor(v *ir.Value) bool { return types.IsTensor(v.Type()) }

// ownerOf returns the op that defines v, or that holds its block.
func ownerOf(v *ir.Value) *ir.Operation {
	if v.IsArgument() {
		return v.Block().ParentOp()
	}
	return v.DefiningOp()
}

// tiedResult returns the result that a destination becomes, and whether use is one.
func tiedResult(use *ir.OpOperand) (*ir.Value, bool) {
	op, ok := ir.Interface[dialect.DestinationStyle](use.Owner())
	if !ok {
		return nil, false
	}
	all, tensors := op.Destinations(), 0
	i := all.IndexOfUse(use)
	for j := range max(i, 0) {
		if isTensor(all.At(j)) {
			tensors++
		}
	}
	if i < 0 || tensors >= use.Owner().NumResults() {
		return nil, i >= 0
	}
	return use.Owner().Result(tensors), true
}

func hasTensor(values ir.Range) bool {
	for i := range values.Len() {
		if isTensor(values.At(i)) {
			return true
		}
	}
	return false
}

// usesTensors reports whether op has a tensor as an operand, a result or a block argument.
func usesTensors(op *ir.Operation) bool {
	if found := hasTensor(op.ResultRange()) || hasTensor(op.OperandRange()); found || op.NumRegions() == 0 {
		return found
	}
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b != nil; b = b.Next() {
			if hasTensor(b.ArgumentRange()) {
				return true
			}
		}
	}
	f, ok := ir.Interface[dialect.Callable](op)
	return ok && hasTensors(f.Signature())
}

func hasTensors(signature types.FunctionType) bool {
	for i := range signature.NumInputs() + signature.NumResults() {
		if n := signature.NumInputs(); i < n && types.IsTensor(signature.Input(i)) || i >= n && types.IsTensor(signature.Result(i-n)) {
			return true
		}
	}
	return false
}
