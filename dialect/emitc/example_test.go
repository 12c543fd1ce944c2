package emitc_test

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect/emitc"
)

func Example() {
	fmt.Println(emitc.Pointer(emitc.Opaque("FILE")))
	// Output: !emitc.ptr<!emitc.opaque<"FILE">>
}
