package gpu_test

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/gpu"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(gpu.Dialect, funcops.Dialect), ir.BuilderOptions{})
	m := builtin.Module(b, func() {
		gpu.Module(b, "device", func([]*ir.Value) {
			gpu.Kernel(b, "hello", nil, func([]*ir.Value) {
				gpu.Printf(b, []*ir.Value{gpu.ThreadID(b, gpu.X)}, "thread %d")
				gpu.Return(b, nil)
			})
		})
		funcops.Func(b, "main", types.Function([]types.Type{types.Index}, nil), func(args []*ir.Value) {
			cube := [3]*ir.Value{args[0], args[0], args[0]}
			gpu.LaunchFunc(b, gpu.Config{Blocks: cube, Threads: cube, Async: true},
				attrs.SymbolRef("device", "hello"), nil)
			funcops.Return(b, nil)
		})
	}, ir.WithAttr("gpu.container_module", attrs.Unit))
	for op := range ir.All[gpu.ModuleOp](m.Operation) {
		fmt.Println(op.Operation, b.Err())
	}
	// Output:
	// gpu.module @device {
	//   gpu.func @hello() kernel {
	//     %thread_id_x = gpu.thread_id  x
	//     gpu.printf "thread %d", %thread_id_x : index
	//     gpu.return
	//   }
	// } <nil>
}

func ExampleAsyncToken() {
	fmt.Println(gpu.AsyncToken())
	// Output: !gpu.async.token
}
