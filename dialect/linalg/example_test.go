package linalg_test

import (
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/linalg"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// anyTensor builds a tensor whose contents do not matter.
func anyTensor(b *ir.Builder, shape ...int64) *ir.Value {
	return ub.Poison(b, types.Tensor(shape, types.F32))
}

func Example() {
	b := ir.NewBuilder(dialect.NewContext(linalg.Dialect), ir.BuilderOptions{})
	var product linalg.MatmulOp
	builtin.Module(b, func() {
		product = linalg.Matmul(b, anyTensor(b, 2, 3), anyTensor(b, 3, 5), anyTensor(b, 2, 5))
	})
	if err := b.Err(); err != nil {
		log.Fatal(err)
	}
	loops, _ := ir.Interface[linalg.Structured](product.Operation)
	fmt.Println(linalg.StaticLoopRanges(loops))
	fmt.Println(loops.IndexingMaps()[0])
	// Output:
	// [2 5 3]
	// (d0, d1, d2) -> (d0, d2)
}
