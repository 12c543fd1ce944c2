package gpu

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Func builds [FuncOp], for other device code to call. The body ends with [Return].
func Func(b *ir.Builder, name string, t types.FunctionType, body func(args []*ir.Value), opts ...ir.BuildOption) FuncOp {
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
func Kernel(b *ir.Builder, name string, inputs []types.Type, body func(args []*ir.Value), opts ...ir.BuildOption) FuncOp {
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

// Launch builds [LaunchOp]. The body ends with [Terminator]. Its arguments are x, y and z of
// the block's place, the thread's place, the grid's size and the block's size and then, if
// there are clusters, of the cluster's place and size.
func Launch(b *ir.Builder, c Config, body func(args []*ir.Value), opts ...ir.BuildOption) LaunchOp {
	s := c.start(b, "gpu.launch")
	s.SetAttr("workgroup_attributions", attrs.Int(types.I64, 0))
	r := s.AddRegion()
	op := b.Finish(s, opts...)
	b.Body(r, body)
	return LaunchOp{Operation: op}
}

// LaunchFunc builds [LaunchFuncOp]. The kernel is named as in @module::@kernel, and the
// builtin module around both needs the unit attribute "gpu.container_module".
func LaunchFunc(b *ir.Builder, c Config, kernel attrs.SymbolRefAttr, args []*ir.Value, opts ...ir.BuildOption) LaunchFuncOp {
	s := c.start(b, "gpu.launch_func")
	s.AddOperandGroup(args...)
	s.AddOperandGroup()
	s.SetAttr("kernel", kernel)
	return LaunchFuncOp{Operation: b.Finish(s, opts...)}
}
