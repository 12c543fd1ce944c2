// Perceptron builds a two-layer classifier in StableHLO, and prints the text that
// XLA compiles.
package main

import (
	"fmt"
	"github.com/go-mlir/mlir/interp/models"
	"log"
	"math"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/funcops"
	hlo "github.com/go-mlir/mlir/dialect/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const batch, features, hidden, classes = 2, 4, 8, 3

func main() {
	m, err := perceptron()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
}

// perceptron builds softmax(relu(x·w1 + b1)·w2 + b2).
func perceptron() (builtin.ModuleOp, error) {
	c := dialect.NewContext(funcops.Dialect, hlo.Dialect)
	models.Attach(c) // so that it can run
	b := ir.NewBuilder(c, ir.BuilderOptions{CallerLocations: true})
	inputs := []types.Type{f32(batch, features), f32(features, hidden), f32(hidden), f32(hidden, classes), f32(classes)}
	m := builtin.Module(b, func() {
		funcops.Func(b, "main", types.Function(inputs, []types.Type{f32(batch, classes)}), func(args []*ir.Value) {
			x, w1, b1, w2, b2 := args[0], args[1], args[2], args[3], args[4]
			h := relu(b, dense(b, x, w1, b1))
			funcops.Return(b, []*ir.Value{softmax(b, dense(b, h, w2, b2))})
		})
	})
	return m, b.Err()
}

func f32(shape ...int64) types.Type { return types.Tensor(shape, types.F32) }

func dense(b *ir.Builder, x, weights, bias *ir.Value) *ir.Value {
	y := hlo.DotGeneral(b, x, weights, hlo.DotDimensions{LHSContracting: []int64{1}, RHSContracting: []int64{0}})
	return hlo.Add(b, y, hlo.BroadcastLike(b, bias, y, []int64{1}))
}

func relu(b *ir.Builder, x *ir.Value) *ir.Value {
	return hlo.Maximum(b, x, hlo.BroadcastLike(b, hlo.Scalar(b, float32(0)), x, nil))
}

func softmax(b *ir.Builder, x *ir.Value) *ir.Value {
	// perRow combines each row of v into one number, and repeats that along the row.
	perRow := func(v *ir.Value, start float32, body func([]*ir.Value)) *ir.Value {
		rows := hlo.Reduce(b, []*ir.Value{v}, []*ir.Value{hlo.Scalar(b, start)}, []int64{1}, body)
		return hlo.BroadcastLike(b, rows.Result(0), v, []int64{0})
	}
	e := hlo.Exponential(b, hlo.Subtract(b, x, perRow(x, float32(math.Inf(-1)), hlo.Apply(b, hlo.Maximum))))
	return hlo.Divide(b, e, perRow(e, 0, hlo.Apply(b, hlo.Add)))
}
