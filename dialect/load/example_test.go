package load_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/load"
	"github.com/go-mlir/mlir/parser"
)

func Example() {
	loaded, report, err := load.Files(load.Options{}, "testdata/shop.json")
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse(context.Background(), dialect.NewContext(loaded...), "in.mlir", `
		%cart = builtin.unrealized_conversion_cast to !shop.cart<f32, 3>
		%sum = "shop.total"(%cart) <{times = 2 : i32}> : (!shop.cart<f32, 3>) -> i32
		shop.pay %sum by <card>`, parser.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	fmt.Print(report)
	// Output:
	// module {
	//   %0 = unrealized_conversion_cast to !shop.cart<f32, 3>
	//   %1 = shop.total %0 times 2 : <f32, 3>
	//   shop.pay %1 by <card>
	// }
	// !shop.coupon: it stays opaque: its syntax is C++
	// shop.pay: the trait Audited needs C++
	// shop.stack: the constraint Row on 'row' needs C++
	// shop.stack: the constraint Row on 'out' needs C++
	// shop.wrap: it keeps its generic form: custom<Ribbon> is C++
}
