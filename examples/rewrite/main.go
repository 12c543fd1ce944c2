// Rewrite replaces each x + x with x << 1.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
)

func main() {
	c := mlir.NewContext()
	m, err := mlir.Parse(context.Background(), c, `
		func.func @double(%x: i32) -> i32 {
		  %y = arith.addi %x, %x : i32
		  return %y : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	b := ir.NewBuilder(c, ir.BuilderOptions{})
	for add := range ir.All[arith.AddIOp](m.Operation) {
		if x := add.LHS(); x == add.RHS() {
			b.SetPoint(ir.Before(add.Operation))
			add.ReplaceAllUses(arith.ShLI(b, x, arith.ConstantInt(b, x.Type(), 1)))
			add.Erase()
		}
	}
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
}
