package dlti_test

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/dlti"
	"github.com/go-mlir/mlir/types"
)

func Example() {
	spec, err := dlti.NewLayoutSpec(dlti.Entry{Key: types.Index, Value: attrs.Int(types.I64, 32)})
	fmt.Println(spec, spec.Params().Get(types.Index), err)
	// Output: #dlti.dl_spec<index = 32 : i64> 32 : i64 <nil>
}
