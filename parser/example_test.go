package parser_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func ExampleParse() {
	c := dialect.NewContext(arith.Dialect)
	m, err := parser.Parse(context.Background(), c, "one.mlir", "%one = arith.constant 1 : i32", parser.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for op := range ir.All[arith.ConstantOp](m) {
		fmt.Println(op.Loc(), op.Value())
	}
	// Output: loc("one.mlir":1:8) 1 : i32
}

func ExampleParseType() {
	t, err := parser.ParseType(dialect.NewContext(), "tensor<?x4xf32>")
	fmt.Println(t == types.Tensor([]int64{types.Dynamic, 4}, types.F32), err)
	// Output: true <nil>
}
