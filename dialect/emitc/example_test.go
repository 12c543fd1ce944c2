package emitc_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/emitc"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	fmt.Println(emitc.Pointer(emitc.Opaque("FILE")))
	// Output: !emitc.ptr<!emitc.opaque<"FILE">>
}

func ExampleFunc() {
	b := ir.NewBuilder(dialect.NewContext(emitc.Dialect), ir.BuilderOptions{})
	one := []types.Type{types.I32}
	m := builtin.Module(b, func() {
		emitc.Func(b, "triangle", types.Function(one, one), func(params []*ir.Value) {
			zero := emitc.Constant(b, types.I32, emitc.OpaqueValue("0"))
			sum := emitc.Variable(b, emitc.LValue(types.I32), emitc.OpaqueValue("0"))
			emitc.For(b, zero, params[0], emitc.Literal(b, types.I32, "STEP"), func(i []*ir.Value) {
				next := emitc.Expression(b, types.I32, []*ir.Value{sum, i[0]}, func(args []*ir.Value) {
					emitc.Yield(b, emitc.Add(b, types.I32, emitc.Load(b, args[0]), args[1]))
				})
				emitc.Assign(b, sum, next)
			})
			emitc.Return(b, emitc.Load(b, sum))
		})
	})
	fmt.Println(m, b.Err())
	// Output:
	// module {
	//   emitc.func @triangle(%arg0: i32) -> i32 {
	//     %0 = "emitc.constant"() <{value = #emitc.opaque<"0">}> : () -> i32
	//     %1 = "emitc.variable"() <{value = #emitc.opaque<"0">}> : () -> !emitc.lvalue<i32>
	//     %2 = literal "STEP" : i32
	//     for %arg1 = %0 to %arg0 step %2  : i32 {
	//       %4 = expression %1, %arg1 : (!emitc.lvalue<i32>, i32) -> i32 {
	//         %5 = load %1 : <i32>
	//         %6 = add %5, %arg1 : (i32, i32) -> i32
	//         yield %6 : i32
	//       }
	//       assign %4 : i32 to %1 : <i32>
	//     }
	//     %3 = load %1 : <i32>
	//     return %3 : i32
	//   }
	// } <nil>
}
