// Bufferize declares an op, makes it bufferizable, and explains the copies that
// a program with it needs.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

var sort = dialect.OpDef{
	Name:     "demo.sort",
	Operands: dialect.Values{dialect.AnyShaped.Named("data")},
	Results:  dialect.Values{dialect.AnyTensor.Optional("sorted")},
	Format:   "$data attr-dict `:` type($data) (`->` type($sorted)^)?",
}

var sortModel = &bufferization.Model{
	Writes: func(*bufferization.Analysis, *ir.OpOperand) bool { return true },
	Aliases: func(_ *bufferization.Analysis, use *ir.OpOperand) []bufferization.Alias {
		return []bufferization.Alias{{Value: use.Owner().Result(0)}}
	},
	Rewrite: func(r *bufferization.Rewriter, op *ir.Operation) error {
		data := r.Buffer(op.Operand(0))
		r.Remake(op, []*ir.Value{data}, nil) // the same op, on a memref and with no result
		return r.ReplaceWithBuffers(op, data)
	},
}

var demo = &dialect.Dialect{Name: "demo", Defs: []dialect.Def{&sort}, Hooks: dialect.Hooks{sortModel.Hook().For("demo.sort")}}

const program = `func.func @f(%t: tensor<8xf32>, %i: index) -> (tensor<8xf32>, f32) {
  %sorted = demo.sort %t : tensor<8xf32> -> tensor<8xf32>
  %old = tensor.extract %t[%i] : tensor<8xf32>
  return %sorted, %old : tensor<8xf32>, f32
}`

func main() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(demo), program)
	if err != nil {
		log.Fatal(err)
	}
	options := bufferization.Options{FunctionBoundaries: true, BoundaryLayout: bufferization.IdentityLayout}
	report, err := bufferization.OneShot(ctx, m.Operation, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range report.Copies {
		fmt.Println(c)
	}
	fmt.Println(m)
}
