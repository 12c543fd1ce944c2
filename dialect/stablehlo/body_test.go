package stablehlo_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
	"github.com/stretchr/testify/require"
)

func ExampleReuse() {
	b := ir.NewBuilder(dialect.NewContext(stablehlo.Dialect), ir.BuilderOptions{})
	scalar := types.Tensor(nil, types.F32)
	var greater ir.Region
	entry := greater.AddBlock(scalar, scalar)
	b.At(ir.AtEnd(entry), func() {
		stablehlo.Return(b, []*ir.Value{stablehlo.Maximum(b, entry.Argument(0), entry.Argument(1))})
	})
	m := builtin.Module(b, func() {
		x, zero := stablehlo.Iota(b, types.Tensor([]int64{4}, types.F32), 0), stablehlo.Scalar(b, float32(0))
		stablehlo.Reduce(b, []*ir.Value{x}, []*ir.Value{zero}, []int64{0}, stablehlo.Reuse(b, &greater))
	})
	fmt.Println(m, b.Err())
	// Output:
	// module {
	//   %0 = stablehlo.iota dim = 0 : tensor<4xf32>
	//   %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
	//   %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.maximum across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
	// } <nil>
}

// A library of your own can return an error for each op.
func Example_errorForEachOp() {
	b := ir.NewBuilder(dialect.NewContext(stablehlo.Dialect), ir.BuilderOptions{})
	add := func(x, y *ir.Value) (*ir.Value, error) {
		b.Helper() // blame the caller's line
		return stablehlo.Add(b, x, y), b.TakeErr()
	}
	builtin.Module(b, func() {
		x := stablehlo.Scalar(b, float32(1))
		_, err := add(x, stablehlo.Scalar(b, int32(1)))
		for d := range ir.Diagnostics(err) {
			file, line, _, _ := d.Loc.Position()
			fmt.Println(filepath.Base(file), line)
		}
		sum, err := add(x, x)
		fmt.Println(sum.Type(), err)
	})
	// Output:
	// body_test.go 46
	// tensor<f32> <nil>
}

func TestErrorsHaveTheGoLine(t *testing.T) {
	b := ir.NewBuilder(dialect.NewContext(stablehlo.Dialect), ir.BuilderOptions{})
	builtin.Module(b, func() {
		x := []*ir.Value{stablehlo.Scalar(b, float32(1))}
		var empty ir.Region
		empty.AddBlock()
		for want, build := range map[string]func(){
			"stablehlo.reshape": func() { stablehlo.Reshape(b, x[0], []int64{2}) },
			"stablehlo.not":     func() { stablehlo.Not(b, x[0]) },
			"stablehlo.reduce":  func() { stablehlo.Reduce(b, x, x, []int64{3}, stablehlo.Apply(b, stablehlo.Add)) },
			"a body that takes": func() { stablehlo.Reduce(b, x, x, nil, stablehlo.Reuse(b, &empty)) },
		} {
			build()
			require.Regexp(t, `body_test.go:\d+.*`+want, b.TakeErr())
		}
	})
}
