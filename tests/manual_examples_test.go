package tests_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"regexp"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// listing returns the annotated listing of docs/concepts.md, which that page and docs/ir.md work on.
func listing() *ir.Operation {
	page, err := os.ReadFile("../docs/concepts.md")
	if err != nil {
		log.Fatal(err)
	}
	text := regexp.MustCompile("(?s)```mlir(.*?)```").FindSubmatch(page)[1]
	module, err := mlir.Parse(context.Background(), mlir.NewContext(), string(text))
	if err != nil {
		log.Fatal(err)
	}
	m := module.Operation
	return m
}

func Example_useList() {
	m := listing()
	for loop := range ir.All[scf.ForOp](m) {
		i := loop.Body().Argument(0)
		for use := range i.Uses() {
			fmt.Println(use.Owner().Name(), "operand", use.Index())
		}
	}
	// Output:
	// arith.muli operand 1
	// arith.muli operand 0
}

func Example_walk() {
	m := listing()
	for op := range ir.Preorder(m) {
		if add, ok := ir.As[arith.AddIOp](op); ok {
			fmt.Println("adds the result of", add.RHS().DefiningOp().Name(), "in", add.ParentOp().Name())
		}
	}
	// Output: adds the result of arith.muli in scf.for
}

func Example_edit() {
	m := listing()
	b := ir.NewBuilder(m.Context(), ir.BuilderOptions{})
	for mul := range ir.All[arith.MulIOp](m) {
		b.SetPoint(ir.Before(mul.Operation))
		mul.ReplaceAllUses(arith.AddI(b, mul.LHS(), mul.RHS()))
		mul.Erase()
	}
	fmt.Println(b.Err(), ir.Verify(context.Background(), m))
	// Output: <nil> <nil>
}

func Example_symbols() {
	m := listing()
	var symbols ir.Symbols
	f, _ := ir.As[funcops.FuncOp](symbols.Table(m).Lookup("squares"))
	fmt.Println(f.FunctionType())
	// Output: (i32) -> i32
}

func Example_diagnostics() {
	_, err := mlir.Parse(context.Background(), mlir.NewContext(), "%y = arith.addi %x, %x : i32")
	for d := range ir.Diagnostics(err) {
		_, line, column, _ := d.Loc.Position()
		fmt.Println(line, column, d.Msg)
	}
	// Output: 1 17 '%x' is never defined, or is out of scope here
}

func Example_types() {
	var t types.Type = types.Tensor([]int64{types.Dynamic, 4}, types.F32)
	if tensor, ok := t.(types.TensorType); ok {
		fmt.Println(tensor, tensor.Rank(), tensor.Elem() == types.F32)
	}
	// Output: tensor<?x4xf32> 2 true
}

func Example_attributes() {
	fmt.Println(attrs.Int(types.I32, 7), attrs.String("seven"))
	fmt.Println(attrs.Dense(types.Tensor([]int64{2, 2}, types.I32), []int32{1, 2, 3, 4}))
	// Output:
	// 7 : i32 "seven"
	// dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
}

func Example_build() {
	b := ir.NewBuilder(mlir.NewContext(), ir.BuilderOptions{})
	signature := types.Function([]types.Type{types.Index}, []types.Type{types.Index})
	module := builtin.Module(b, func() {
		funcops.Func(b, "product", signature, func(params []*ir.Value) {
			one := arith.ConstantInt(b, types.Index, 1)
			loop := scf.For(b, one, params[0], one, []*ir.Value{one}, func(args []*ir.Value) {
				i, product := args[0], args[1]
				scf.Yield(b, []*ir.Value{arith.MulI(b, product, i)})
			})
			funcops.Return(b, []*ir.Value{loop.Result(0)})
		})
	})
	if err := cmp.Or(b.Err(), ir.Verify(context.Background(), module.Operation)); err != nil {
		log.Fatal(err)
	}
	program, err := interp.Compile(module.Operation, interp.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(program.Call(context.Background(), "product", 5))
	// Output: [24] <nil>
}
