package interp_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms"
)

func Example() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `
		func.func private @log(index)
		func.func @square(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
		  %first = arith.constant 0 : index
		  %rows = tensor.dim %x, %first : tensor<?x2xf32>
		  call @log(%rows) : (index) -> ()
		  %y = arith.mulf %x, %x : tensor<?x2xf32>
		  return %y : tensor<?x2xf32>
		}`)
	if err != nil {
		log.Fatal(err)
	}
	p, err := interp.Compile(m.Operation, interp.Options{
		Externals: interp.Funcs{"log": func(n int) { fmt.Println(n, "rows") }},
	})
	if err != nil {
		log.Fatal(err)
	}
	out, err := p.Call(ctx, "square", interp.Array([]float32{1, 2, 3, 4, 5, 6}, 3, 2))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(interp.Elements[float32](out[0]))
	// Output:
	// 3 rows
	// [1 4 9 16 25 36] <nil>
}

func ExampleCompare() {
	ctx, c := context.Background(), mlir.NewContext()
	half := func(body string) *ir.Operation {
		m, err := mlir.Parse(ctx, c, "func.func @half(%x: i8) -> i8 {\n"+body+"\nreturn %y : i8 }")
		if err != nil {
			log.Fatal(err)
		}
		return m.Operation
	}
	before := half("%two = arith.constant 2 : i8  %y = arith.divsi %x, %two : i8")
	after := half("%one = arith.constant 1 : i8  %y = arith.shrsi %x, %one : i8")
	_, err := interp.Compare(ctx, before, after, interp.CompareOptions{})
	fmt.Println(err)
	// Output:
	// <string>:1:1: error: the two versions differ in what @half does
	//   with:   %arg0 = -7 : i8
	//   before: returns -3
	//   after:  returns -4
}

func ExampleEval() {
	divide := interp.Eval(func(_ *ir.Operation, x, y int32) (int32, error) {
		if y == 0 || x%y != 0 {
			return 0, interp.Undefined("%d is no multiple of %d", x, y)
		}
		return x / y, nil
	})
	c := mlir.NewContext(&dialect.Dialect{
		Name: "demo",
		Defs: []dialect.Def{&dialect.OpDef{
			Name:     "demo.divide",
			Operands: dialect.Values{dialect.I32.Named("x"), dialect.I32.Named("y")},
			Results:  dialect.Values{dialect.I32.Named("quotient")},
			Format:   "$x `by` $y attr-dict",
		}},
		Hooks: dialect.Hooks{divide.For("demo.divide")},
	})
	ctx := context.Background()
	m, err := mlir.Parse(ctx, c, `func.func @f(%x: i32, %y: i32) -> i32 {
		%z = demo.divide %x by %y
		return %z : i32
	}`)
	if err != nil {
		log.Fatal(err)
	}
	p, err := interp.Compile(m.Operation, interp.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Call(ctx, "f", 12, 4))
	_, err = p.Call(ctx, "f", 12, 5)
	fmt.Println(errors.Is(err, interp.ErrUndefined))
	// Output:
	// [3] <nil>
	// true
}

// A meaning sets the arguments of a region before each run, and reads what the region yields.
func ExampleBody() {
	twice := interp.Meaning(func(c *interp.Compiler, op *ir.Operation) interp.Step {
		x, result, body := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), c.Region(op.Region(0))
		enter := c.Move(body.Args, []interp.Slot{x})
		again := c.Move(body.Args, body.Yields)
		leave := c.Move([]interp.Slot{result}, body.Yields)
		return func(f *interp.Frame) {
			enter.Run(f)
			body.Run(f)
			again.Run(f)
			body.Run(f)
			leave.Run(f)
		}
	})
	c := mlir.NewContext(&dialect.Dialect{
		Name: "demo",
		Defs: []dialect.Def{&dialect.OpDef{
			Name:     "demo.twice",
			Operands: dialect.Values{dialect.I32.Named("x")},
			Results:  dialect.Values{dialect.I32.Named("result")},
			Regions:  dialect.Regions{dialect.OneBlock.Named("body")},
			Format:   "$x $body attr-dict",
		}, &dialect.OpDef{
			Name:     "demo.yield",
			Operands: dialect.Values{dialect.I32.Named("x")},
			Traits:   dialect.Traits{dialect.ReturnLike},
			Format:   "$x attr-dict",
		}},
		Hooks: dialect.Hooks{twice.Hook().For("demo.twice")},
	})
	ctx := context.Background()
	m, err := mlir.Parse(ctx, c, `func.func @f(%x: i32) -> i32 {
		%y = demo.twice %x {
		^body(%a: i32):
		  %b = arith.muli %a, %a : i32
		  demo.yield %b
		}
		return %y : i32
	}`)
	if err != nil {
		log.Fatal(err)
	}
	p, err := interp.Compile(m.Operation, interp.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Call(ctx, "f", 3))
	// Output: [81] <nil>
}

func ExampleChecker() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `func.func @f(%x: i32) -> i32 {
		%y = arith.subi %x, %x : i32
		return %y : i32
	}`)
	if err != nil {
		log.Fatal(err)
	}
	var checker interp.Checker
	err = checker.Run(ctx, pass.Pipeline{transforms.Canonicalize(transforms.CanonicalizeOptions{})}, m.Operation)
	fmt.Println(checker.Report.Checked, err)
	// Output: [f] <nil>
}

// An op with a region needs the lower form.
func ExampleMeaning() {
	twice := interp.Meaning(func(c *interp.Compiler, op *ir.Operation) interp.Step {
		body := c.Region(op.Region(0))
		return func(f *interp.Frame) {
			body.Run(f)
			body.Run(f)
		}
	})
	c := mlir.NewContext(&dialect.Dialect{
		Name: "demo",
		Defs: []dialect.Def{&dialect.OpDef{
			Name: "demo.twice", Regions: dialect.Regions{dialect.OneBlock.Named("body")},
			Traits: dialect.Traits{ir.NoTerminator}, Format: "$body attr-dict",
		}},
		Hooks: dialect.Hooks{twice.Hook().For("demo.twice")},
	})
	m, err := mlir.Parse(context.Background(), c, `
		func.func private @knock()
		func.func @main() {
		  demo.twice { func.call @knock() : () -> () }
		  return
		}`)
	if err != nil {
		log.Fatal(err)
	}
	p, err := interp.Compile(m.Operation,
		interp.Options{Externals: interp.Funcs{"knock": func() { fmt.Println("knock") }}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Call(context.Background(), "main"))
	// Output:
	// knock
	// knock
	// [] <nil>
}
