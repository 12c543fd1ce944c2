package gpu

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Func builds [FuncOp], for other device code to call. A function that runs on a
// device, and is a kernel if the host can launch it.
//
//	gpu.func @scale(%x: f32) kernel {
//	  gpu.return
//	}
//
// The body takes the function's parameters, then its workgroup buffers, then its
// private buffers. It returns with gpu.return.
func Func(
	b *ir.Builder, name string, t types.FunctionType, body func(args []*ir.Value), opts ...ir.BuildOption,
) FuncOp {
	s := b.Start("gpu.func")
	s.SetAttr("sym_name", attrs.String(name))
	s.SetAttr("function_type", attrs.Type(t))
	s.SetAttr("workgroup_attributions", attrs.Int(types.I64, 0))
	r := s.AddRegion()
	op := b.Finish(s, opts...)
	b.Body(r, body)
	return FuncOp{Operation: op}
}

// Kernel builds a [FuncOp] that the host can launch.
func Kernel(
	b *ir.Builder, name string, inputs []types.Type, body func(args []*ir.Value), opts ...ir.BuildOption,
) FuncOp {
	opts = append([]ir.BuildOption{ir.WithAttr("gpu.kernel", attrs.Unit)}, opts...)
	return Func(b, name, types.Function(inputs, nil), body, opts...)
}

// A Config says on what a launch runs, and when. Only Blocks and Threads are required.
type Config struct {
	_                         [0]func()
	Blocks, Threads, Clusters [3]*ir.Value // how many along x, y and z
	SharedMemory              *ir.Value    // bytes for [DynamicSharedMemory], as an i32
	After                     []*ir.Value  // tokens to wait for
	Async                     bool         // give a token in place of blocking
}

func (c Config) start(b *ir.Builder, name string) *ir.OperationState {
	s := b.Start(name)
	s.AddOperandGroup(c.After...)
	for _, size := range slices.Concat(c.Blocks[:], c.Threads[:], c.Clusters[:]) {
		s.AddOperandGroup(size)
	}
	s.AddOperandGroup(c.SharedMemory)
	if c.Async {
		s.ResultTypes = append(s.ResultTypes, AsyncToken())
	}
	return s
}

// Launch builds [LaunchOp]. Runs its body on each thread of a grid.
//
//	gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %one, %gz = %one)
//	    threads(%tx, %ty, %tz) in (%sx = %n, %sy = %one, %sz = %one) {
//	  gpu.printf "%d", %tx : index
//	  gpu.terminator
//	}
//
// The body ends in gpu.terminator. It takes x, y and z of the block's place, the
// thread's place, the grid's size and the block's size and then, if there are clusters,
// of the cluster's place and size. Workgroup and private buffers come last.
func Launch(b *ir.Builder, c Config, body func(args []*ir.Value), opts ...ir.BuildOption) LaunchOp {
	s := c.start(b, "gpu.launch")
	s.SetAttr("workgroup_attributions", attrs.Int(types.I64, 0))
	r := s.AddRegion()
	op := b.Finish(s, opts...)
	b.Body(r, body)
	return LaunchOp{Operation: op}
}

// LaunchFunc builds [LaunchFuncOp]. Runs a kernel on each thread of a grid. The kernel
// is named as in @module::@kernel, and the builtin module around both needs the unit
// attribute "gpu.container_module".
//
//	gpu.launch_func  @kernels::@scale blocks in (%n, %one, %one) threads in (%n, %one, %one)  args(%x : f32)
func LaunchFunc(
	b *ir.Builder, c Config, kernel attrs.SymbolRefAttr, args []*ir.Value, opts ...ir.BuildOption,
) LaunchFuncOp {
	s := c.start(b, "gpu.launch_func")
	s.AddOperandGroup(args...)
	s.AddOperandGroup()
	s.SetAttr("kernel", kernel)
	return LaunchFuncOp{Operation: b.Finish(s, opts...)}
}
