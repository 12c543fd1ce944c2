package llvm_test

import (
	"fmt"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	fmt.Println(llvm.Function(llvm.Void(), []types.Type{llvm.Array(4, llvm.Pointer(0))}, true))
	// Output: !llvm.func<void (array<4 x ptr>, ...)>
}

func ExampleNamedStruct() {
	edge := llvm.NamedStruct("edge", []types.Type{llvm.StructRef("node")}, false)
	node := llvm.NamedStruct("node", []types.Type{types.I32, edge}, false)
	fmt.Println(node)
	fmt.Println(node.Field(1))
	fmt.Println(node.Field(1).(llvm.StructType).Field(0) == node)
	// Output:
	// !llvm.struct<"node", (i32, struct<"edge", (struct<"node">)>)>
	// !llvm.struct<"edge", (struct<"node", (i32, struct<"edge">)>)>
	// true
}

func ExampleFunc() {
	b := ir.NewBuilder(dialect.NewContext(llvm.Dialect), ir.BuilderOptions{})
	signature := llvm.Function(types.F32, []types.Type{llvm.Pointer(0)}, false)
	f := llvm.Func(b, "third", signature, func(args []*ir.Value) {
		addr := llvm.GEP(b, types.F32, args[0], []dialect.Mixed{{Int: 2}})
		llvm.Return(b, llvm.Load(b, types.F32, addr))
	})
	fmt.Println(strings.TrimSpace(f.String()))
	fmt.Println(b.Err())
	// Output:
	// llvm.func @third(%arg0: !llvm.ptr) -> f32 {
	//   %0 = llvm.getelementptr %arg0[2] : (!llvm.ptr) -> !llvm.ptr, f32
	//   %1 = llvm.load %0 : !llvm.ptr -> f32
	//   llvm.return %1 : f32
	// }
	// <nil>
}
