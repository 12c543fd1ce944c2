package pdl_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect/pdl"
)

func Example() {
	fmt.Println(pdl.Range(pdl.Value()))
	// Output: !pdl.range<value>
}
