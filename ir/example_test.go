package ir_test

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Build a block, then bypass an op and erase it.
func Example() {
	c := ir.NewContext(ir.ContextConfig{AllowUnregistered: true})
	var body ir.Block
	x := body.AddArgument(types.I32, attrs.Location{})

	b := ir.NewBuilder(c, ir.BuilderOptions{})
	b.SetPoint(ir.AtEnd(&body))
	copied := b.Create(&ir.OperationState{Name: "toy.copy", Operands: []*ir.Value{x}, ResultTypes: []types.Type{types.I32}})
	b.Create(&ir.OperationState{Name: "toy.print", Operands: []*ir.Value{copied.Result(0)}})
	if err := b.Err(); err != nil {
		fmt.Println(err)
		return
	}

	copied.ReplaceAllUses(x)
	copied.Erase()
	for use := range x.Uses() {
		fmt.Println(use.Owner().Name(), use.Index())
	}
	// Output: toy.print 0
}

func ExampleNewOperation() {
	c := ir.NewContext(ir.ContextConfig{AllowUnregistered: true})
	s := ir.OperationState{Name: "toy.loop", Loc: attrs.FileLoc("a.toy", 3, 1), InferResultTypes: true}
	s.AddRegion().AddBlock(types.Index)
	_, err := ir.NewOperation(c, &s)
	fmt.Println(err)

	s.InferResultTypes = false
	loop, _ := ir.NewOperation(c, &s)
	fmt.Println(loop.Region(0).Entry().Argument(0))
	// Output:
	// a.toy:3:1: error: 'toy.loop' op cannot infer its result types; give them
	// argument #0 of a block of 'toy.loop'
}

func ExampleNamed() {
	c := ir.NewContext(ir.ContextConfig{AllowUnregistered: true})
	chosen := ir.Named("toy.push", "fancy")
	for _, name := range []string{"toy.push", "toy.pop", "fancy.pop"} {
		op, _ := ir.NewOperation(c, &ir.OperationState{Name: name})
		fmt.Println(name, chosen(op))
	}
	// Output:
	// toy.push true
	// toy.pop false
	// fancy.pop true
}

func ExampleAttach() {
	type Coster interface{ Cost() int }

	c := ir.NewContext(ir.ContextConfig{AllowUnregistered: true})
	ir.Attach(c, "toy.divide", func(*ir.Operation) Coster { return fixedCost(20) })

	op, _ := ir.NewOperation(c, &ir.OperationState{Name: "toy.divide"})
	if model, ok := ir.Interface[Coster](op); ok {
		fmt.Println(model.Cost())
	}
	// Output: 20
}

type fixedCost int

func (c fixedCost) Cost() int { return int(c) }

func ExampleWithNote() {
	err := ir.Errorf(attrs.FileLoc("a.toy", 9, 5), "x is defined twice")
	fmt.Println(ir.WithNote(err, attrs.FileLoc("a.toy", 2, 5), "the first is here"))
	// Output:
	// a.toy:9:5: error: x is defined twice
	// a.toy:2:5: note: the first is here
}
