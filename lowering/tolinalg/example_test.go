package tolinalg_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/lowering/tolinalg"
	"github.com/go-mlir/mlir/pass"
)

func Example() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `func.func @square(%x: tensor<2x2xui8>) -> tensor<2x2xui8> {
		%y = stablehlo.dot %x, %x : (tensor<2x2xui8>, tensor<2x2xui8>) -> tensor<2x2xui8>
		return %y : tensor<2x2xui8>
	}`)
	if err != nil {
		log.Fatal(err)
	}
	if err := (pass.Pipeline{tolinalg.Legalize(tolinalg.Options{})}).Run(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	for op := range m.Region(0).Entry().First().Region(0).Ops() {
		fmt.Println(op.Name(), op.ResultRange().Types())
	}
	// Output:
	// arith.constant [i8]
	// tensor.empty [tensor<2x2xi8>]
	// linalg.fill [tensor<2x2xi8>]
	// linalg.matmul [tensor<2x2xi8>]
	// func.return []
}
