package portable_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/portable"
)

func Example() {
	ctx, c := context.Background(), mlir.NewContext()
	m, err := mlir.Parse(ctx, c, `func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
		%y = stablehlo.tan %x : tensor<4xf32>
		return %y : tensor<4xf32>
	}`)
	if err != nil {
		log.Fatal(err)
	}
	var artifact bytes.Buffer
	fmt.Println(portable.Write(&artifact, m.Operation, portable.WriteOptions{Version: "1.0.0"}))
	if err := portable.Write(&artifact, m.Operation, portable.WriteOptions{Version: "1.4.0"}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(portable.Read(ctx, c, "tan.mlirbc", artifact.String(), bytecode.ReadOptions{}))
	// Output:
	// <string>:2:8: error: 'stablehlo.tan' op needs StableHLO 1.4.0 or later, and the artifact is for 1.0.0
	// module {
	//   func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> {
	//     %0 = stablehlo.tan %arg0 : tensor<4xf32>
	//     return %0 : tensor<4xf32>
	//   }
	// } <nil>
}
