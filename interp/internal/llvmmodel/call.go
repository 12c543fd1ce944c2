package llvmmodel

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A callee is what a call needs to know of a function.
type callee struct {
	fn              *interp.Function
	inputs, results []types.Type
	isVariadic      bool
	builtIn         action        // if not nil, in place of fn
	byValue         map[int]int64 // the bytes to copy for some arguments; nil if there are none
}

func calleeOf(c *interp.Compiler, ref attrs.SymbolRefAttr) *callee {
	to := &callee{fn: c.Function(ref)}
	op := llvm.FuncOp{Operation: c.Symbol(ref)}
	if op.Name() != op.OpName() {
		interp.Fail(interp.Unsupported("%v is not an llvm.func", ref))
	}
	to.inputs, to.results = slices.Collect(op.Signature().Inputs()), slices.Collect(op.Signature().Results())
	if to.isVariadic = op.FunctionType().Params().Variadic; !to.fn.IsDefined() {
		to.builtIn = builtIn(c, to)
		return to
	}
	dicts, _ := op.ArgAttrs()
	for i, dict := range dicts {
		if t, ok := dict.Get("llvm.byval").(attrs.TypeAttr); ok {
			if to.byValue == nil {
				to.byValue = map[int]int64{}
			}
			to.byValue[i] = layoutOf(t.Value()).size
		}
	}
	return to
}

// A site is the slots of a call. Those of copies stand in for arguments that go by value.
type site struct{ args, results, copies []interp.Slot }

func (s *site) call(f *interp.Frame, to *callee) {
	args := s.args
	if to.builtIn != nil {
		to.builtIn.run(f, args, s.results)
		return
	}
	if to.fn.IsDefined() {
		args = args[:len(to.inputs)] // nothing that runs can read the rest
	}
	if to.byValue == nil {
		f.Call(to.fn, args, s.results)
		return
	}
	f.Scope(func() {
		for i, from := range args {
			x := *f.At(from)
			if size, ok := to.byValue[i]; ok {
				x = memmove(f, []value{allocate(f, interp.Stack, 1, size), x, {Bits: uint64(size)}})
			}
			*f.At(s.copies[i]) = x
		}
		f.Call(to.fn, s.copies[:len(args)], s.results)
	})
}

// codeType is the type of the one element of the buffer that a function's address leads to.
func codeType() types.Type { return types.Function(nil, nil) }

func functionAddress(c *interp.Compiler, ref attrs.SymbolRefAttr) func(*interp.Frame) uint64 {
	to, t := calleeOf(c, ref), codeType()
	get := c.Global(c.Symbol(ref), t, func(f *interp.Frame) value {
		v := f.Allocate(interp.Static, t, nil)
		v.Store(0, value{Ref: to})
		return value{Bits: f.Address(v)}
	})
	return func(f *interp.Frame) uint64 { return get(f).Bits }
}

func call(c *interp.Compiler, op *ir.Operation) interp.Step {
	fastMath(c, op)
	ref, through := llvm.CallOp{Operation: op}.CallTarget()
	args := llvm.CallOp{Operation: op}.CallArguments()
	s := &site{args: c.Slots(args), results: c.Slots(op.ResultRange())}
	var direct *callee
	if through == nil {
		direct = calleeOf(c, ref)
	}
	for (direct == nil || direct.byValue != nil) && len(s.copies) < len(s.args) {
		s.copies = append(s.copies, c.Scratch())
	}
	if direct != nil {
		return func(f *interp.Frame) { s.call(f, direct) }
	}
	pointer, t, inputs, results := c.Slot(through), codeType(), args.Types(), op.ResultRange().Types()
	return func(f *interp.Frame) {
		v, offset := f.Pointed(address(*f.At(pointer)), t)
		to, ok := v.Load(0).Ref.(*callee)
		if !ok || offset != 0 {
			undefined("it calls an address that is not that of a function")
		}
		given := inputs
		if to.isVariadic {
			given = given[:min(len(given), len(to.inputs))]
		}
		if !slices.Equal(given, to.inputs) || !slices.Equal(results, to.results) {
			undefined("it calls @%s, of type %v, as %v", to.fn.Name(),
				types.Function(to.inputs, to.results), types.Function(inputs, results))
		}
		s.call(f, to)
	}
}
