package llvm_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect/llvm"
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
