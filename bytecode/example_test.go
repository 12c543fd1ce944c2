package bytecode_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/parser"
)

func Example() {
	ctx, c := context.Background(), dialect.NewContext(funcops.Dialect)
	module, err := parser.Parse(ctx, c, "f.mlir", "func.func private @f(i32)", parser.Options{})
	if err != nil {
		log.Fatal(err)
	}

	var file strings.Builder
	if err := bytecode.Write(&file, module, bytecode.WriteOptions{Version: new(4)}); err != nil {
		log.Fatal(err)
	}

	module, err = bytecode.Read(ctx, c, "f.mlirbc", file.String(), bytecode.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func private @f(i32)
	// }
}
