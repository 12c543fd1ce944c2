package toy_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/examples/toy"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(dialect.NewContext(toy.Dialect, arith.Dialect), ir.BuilderOptions{})
	m := builtin.Module(b, func() {
		q := toy.Empty(b, toy.Queue(types.I32), toy.EmptyOptions{Limit: toy.Limit(8)})
		q = toy.Push(b, q, []*ir.Value{arith.ConstantInt(b, types.I32, 7)}, toy.PushOptions{Mode: toy.DropOldest})
		toy.Front(b, q)
	})
	fmt.Println(m, b.Err())
	// Output:
	// module {
	//   %queue = toy.empty limit<items = 8> : !toy.queue<i32>
	//   %c7_i32 = arith.constant 7 : i32
	//   %0 = toy.push %queue[%c7_i32] mode<drop_oldest> : !toy.queue<i32>
	//   %1 = toy.front %0 : !toy.queue<i32>
	// } <nil>
}
