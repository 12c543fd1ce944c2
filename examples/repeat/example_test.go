package repeat_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/examples/repeat"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	b := ir.NewBuilder(mlir.NewContext(repeat.Dialect), ir.BuilderOptions{})
	signature := types.Function([]types.Type{types.I64, types.Index}, []types.Type{types.I64})
	m := builtin.Module(b, func() {
		funcops.Func(b, "power", signature, func(params []*ir.Value) {
			x, n := params[0], params[1]
			result := repeat.Times(b, n, arith.ConstantInt(b, types.I64, 1), func(args []*ir.Value) {
				repeat.Yield(b, arith.MulI(b, args[1], x))
			})
			funcops.Return(b, []*ir.Value{result})
		})
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}

	ctx := context.Background()
	program, err := interp.Compile(m.Operation, interp.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(program.Call(ctx, "power", 3, 4)) // [81] <nil>

	if err := (pass.Pipeline{repeat.Lower}).Run(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Region(0).Entry().First())
	// Output:
	// [81] <nil>
	// func.func @power(%arg0: i64, %arg1: index) -> i64 {
	//   %c1_i64 = arith.constant 1 : i64
	//   %c0 = arith.constant 0 : index
	//   %c1 = arith.constant 1 : index
	//   %0 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %c1_i64) -> (i64) {
	//     %1 = arith.muli %arg3, %arg0 : i64
	//     scf.yield %1 : i64
	//   }
	//   return %0 : i64
	// }
}

// once implements Counted for an op that runs its region one time.
type once struct{}

func (once) Trips() (int64, bool) { return 1, true }

func ExampleRuns() {
	c := mlir.NewContext(repeat.Dialect)
	ir.Attach(c, "scf.execute_region", func(*ir.Operation) repeat.Counted { return once{} })
	m, err := mlir.Parse(context.Background(), c, `
		func.func @f(%x: i64, %n: index) {
		  %three = arith.constant 3 : index
		  repeat.times %three from %x : i64 {
		  ^bb0(%i: index, %y: i64):
		    scf.execute_region {
		      repeat.print %y
		      scf.yield
		    }
		    repeat.yield %y : i64
		  }
		  repeat.times %n from %x : i64 {
		  ^bb0(%i: index, %y: i64):
		    repeat.print %y
		    repeat.yield %y : i64
		  }
		  return
		}`)
	if err != nil {
		log.Fatal(err)
	}
	for op := range ir.All[repeat.PrintOp](m.Operation) {
		fmt.Println(repeat.Runs(op.Operation))
	}
	// Output:
	// 3 true
	// 0 false
}

// parseLet reads what follows the op's name in: demo.let %x = %value : i64 { … }
func parseLet(p *parser.Parser, s *ir.OperationState) {
	name := p.Argument()
	p.Expect("=")
	value := p.Operand()
	p.Expect(":")
	name.Type = p.Type()
	s.Operands = append(s.Operands, p.Resolve(value, name.Type))
	p.Region(s.AddRegion(), name)
	p.AttrDict(s)
}

func printLet(p *asmprinter.Printer, op *ir.Operation) {
	p.Text(" ")
	p.Value(op.Region(0).Entry().Argument(0))
	p.Text(" = ")
	p.Value(op.Operand(0))
	p.Text(" : ")
	p.Type(op.Operand(0).Type())
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{HideArguments: true})
	p.AttrDict(op)
}

func verifyLet(op *ir.Operation) error {
	if args := op.Region(0).Entry().ArgumentRange(); args.Len() != 1 || args.At(0).Type() != op.Operand(0).Type() {
		return op.Errorf("expected one body argument, of the operand's type")
	}
	return nil
}

func Example_handwrittenSyntax() {
	demo := &dialect.Dialect{
		Name: "demo",
		Defs: []dialect.Def{&dialect.OpDef{
			Name:     "demo.let",
			Operands: dialect.Values{dialect.AnyType.Named("value")},
			Regions:  dialect.Regions{dialect.OneBlock.Named("body")},
			Traits:   dialect.Traits{ir.NoTerminator},
		}},
		Hooks: dialect.Hooks{
			dialect.Syntax(parseLet, printLet).For("demo.let"),
			dialect.Verify(verifyLet).For("demo.let"),
		},
	}
	fmt.Println(mlir.Parse(context.Background(), mlir.NewContext(demo, repeat.Dialect), `
		%seven = arith.constant 7 : i64
		demo.let %x = %seven : i64 { repeat.print %x }`))
	// Output:
	// module {
	//   %c7_i64 = arith.constant 7 : i64
	//   demo.let %arg0 = %c7_i64 : i64 {
	//     repeat.print %arg0
	//   }
	// } <nil>
}
