package asmprinter_test

import (
	"context"
	"log"
	"os"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/parser"
)

func ExamplePrint() {
	c := dialect.NewContext(arith.Dialect)
	m, err := parser.Parse(context.Background(), c, "one.mlir", "%one = arith.constant 1 : i32", parser.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := asmprinter.Print(os.Stdout, m, asmprinter.Options{Generic: true}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// "builtin.module"() ({
	//   %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
	// }) : () -> ()
}
