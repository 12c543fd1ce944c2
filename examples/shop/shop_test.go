package shop

import (
	"testing"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/mlirtest"
)

func TestRoundTrip(t *testing.T) {
	if err := Dialect.Check(); err != nil {
		t.Fatal(err)
	}
	mlirtest.RoundTrip(t, mlirtest.Options{Context: dialect.NewContext(Dialect)}, `
		%cart = builtin.unrealized_conversion_cast to !shop.cart<f32, 3>
		%sum = shop.total %cart times 2 : <f32, 3>
		shop.pay %sum by <card>`)
}
