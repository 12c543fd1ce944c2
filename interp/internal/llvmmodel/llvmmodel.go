// Package llvmmodel has the meanings of the llvm dialect, and of the C functions that
// lowered code calls.
//
// A pointer is an address of [interp.Frame.Address], in Bits. A struct or an array has its
// parts in Ref, as a []Value; without them, all its parts are poison or zero as it is.
// Memory is laid out as on x86-64, whatever the module says, and alignment is not checked.
package llvmmodel

import (
	"strings"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

type value = interp.Value

// A table has meanings by op name, without "llvm.".
type table map[string]interp.Meaning

func (t table) add(names string, m interp.Meaning) {
	for name := range strings.FieldsSeq(names) {
		t[name] = m
	}
}

var meanings = sync.OnceValue(func() table {
	t := table{}
	addIntegers(t)
	addFloats(t)
	addConstants(t)
	addMemory(t)
	addVectors(t)
	addControl(t)
	return t
})

// Find returns the meaning of an op of the llvm dialect, or nil.
func Find(op *ir.Operation) interp.Meaning { return meanings()[strings.TrimPrefix(op.Name(), "llvm.")] }

// An action takes all the operands of an op or a call, and returns its result, if it has one.
type action func(f *interp.Frame, x []value) value

func (do action) on(c *interp.Compiler, operands, results ir.Range) interp.Step {
	in, out := c.Slots(operands), c.Slots(results)
	return func(f *interp.Frame) { do.run(f, in, out) }
}

func (do action) run(f *interp.Frame, in, out []interp.Slot) {
	x := make([]value, len(in))
	for i, s := range in {
		x[i] = *f.At(s)
	}
	if result := do(f, x); len(out) > 0 {
		*f.At(out[0]) = result
	}
}

// acting makes a meaning for an op that need not be fast.
func acting(prepare func(op *ir.Operation) action) interp.Meaning {
	return func(c *interp.Compiler, op *ir.Operation) interp.Step {
		return prepare(op).on(c, op.OperandRange(), op.ResultRange())
	}
}

func always(do action) interp.Meaning { return acting(func(*ir.Operation) action { return do }) }

func identity(c *interp.Compiler, op *ir.Operation) interp.Step {
	return c.Move(c.Slots(op.ResultRange()), []interp.Slot{c.Slot(op.Operand(0))}).Run
}

// elemOf returns the type of an operand, or of its lanes.
func elemOf(op *ir.Operation, operand int) types.Type {
	return types.ElemOrSelf(op.Operand(operand).Type())
}

func resultElem(op *ir.Operation) types.Type { return types.ElemOrSelf(op.Result(0).Type()) }

// widthOf returns the bits in a number or a pointer.
func widthOf(t types.Type) int {
	if types.Is[llvm.PointerType](t) {
		return 64
	}
	if !types.IsInteger(t) && !types.IsFloat(t) && t != types.Index {
		interp.Fail(interp.Unsupported("it has values of type %v", t))
	}
	return types.Width(t)
}

func number(op *ir.Operation, name string) int64 { return op.Attr(name).(attrs.IntegerAttr).Int64() }

// known returns a pointer, unless it is an input that leads to no memory.
func known(p value) value {
	if p.Ref != nil {
		interp.Fail(interp.Unsupported("it uses a pointer from outside the program"))
	}
	return p
}

func address(p value) uint64 { return interp.Defined(known(p), "an address").Bits }

func addControl(t table) {
	t.add("br cond_br", kernel.Branch)
	t["switch"], t["call"], t["select"] = switchStep, call, selectStep
	t["unreachable"] = always(func(*interp.Frame, []value) value { return undefined("it is reached") })
	t.add("intr.trap intr.debugtrap intr.ubsantrap", t["unreachable"])
	t["intr.assume"] = always(func(_ *interp.Frame, x []value) value {
		if interp.Defined(x[0], "its condition").Bits == 0 {
			undefined("its condition is false")
		}
		return value{}
	})
	t.add("addrspacecast intr.expect intr.expect.with.probability intr.ssa.copy intr.annotation intr.ptr.annotation "+
		"intr.launder.invariant.group intr.strip.invariant.group intr.threadlocal.address", identity)
	t.add("fence intr.prefetch intr.lifetime.start intr.lifetime.end intr.invariant.start intr.invariant.end "+
		"intr.var.annotation intr.experimental.noalias.scope.decl intr.dbg.value intr.dbg.declare intr.dbg.label "+
		"intr.stacksave intr.stackrestore", func(*interp.Compiler, *ir.Operation) interp.Step { return nil })
}

func undefined(format string, args ...any) value {
	interp.Fail(interp.Undefined(format, args...))
	return value{}
}
