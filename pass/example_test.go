package pass_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms"
)

func Example() {
	// x & x is x.
	simplify := pass.Func("simplify-and", func(_ context.Context, root *ir.Operation) error {
		for and := range ir.All[arith.AndIOp](root) {
			if and.LHS() == and.RHS() {
				and.ReplaceAllUses(and.LHS())
				and.Erase()
			}
		}
		return nil
	})

	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `
		func.func @f(%x: i32) -> i32 {
		  %a = arith.muli %x, %x : i32
		  %b = arith.muli %x, %x : i32
		  %c = arith.andi %a, %b : i32
		  return %c : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	cse := transforms.CSE(transforms.CSEOptions{})
	if err := (pass.Pipeline{pass.On[funcops.FuncOp](cse, simplify)}).Run(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   func.func @f(%arg0: i32) -> i32 {
	//     %0 = arith.muli %arg0, %arg0 : i32
	//     return %0 : i32
	//   }
	// }
}

func ExampleConfigurable() {
	type TagOptions struct {
		Names []string `pass:"names" help:"the attributes to set"`
	}
	tag := func(options TagOptions) pass.Pass {
		return pass.Pass{Name: "tag", Summary: "set unit attributes", Run: func(_ context.Context, op *ir.Operation) error {
			for _, name := range options.Names {
				op.SetAttr(name, attrs.Unit)
			}
			return nil
		}}
	}
	passes := append(mlir.Passes(), pass.Configurable(tag))

	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), "func.func private @f()")
	if err != nil {
		log.Fatal(err)
	}
	pipeline, err := passes.Parse("builtin.module(cse, func.func(tag{names=hot,small}))")
	if err != nil {
		log.Fatal(err)
	}
	if err := pipeline.Run(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   func.func private @f() attributes {hot, small}
	// }
}

func ExampleAnalysis() {
	size := pass.NewAnalysis(func(_ context.Context, root *ir.Operation) (n int, _ error) {
		fmt.Println("counting")
		for range ir.Preorder(root) {
			n++
		}
		return n, nil
	})
	report := pass.Func("report", func(ctx context.Context, op *ir.Operation) error {
		pass.Unchanged(ctx)
		n, err := size.Get(ctx, op)
		fmt.Println(n, "ops")
		return err
	})

	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), "%unused = arith.constant 1 : i32")
	if err != nil {
		log.Fatal(err)
	}
	cse := transforms.CSE(transforms.CSEOptions{})
	if err := (pass.Pipeline{report, report, cse, report}).Run(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	// Output:
	// counting
	// 2 ops
	// 2 ops
	// counting
	// 1 ops
}
