// Package pythontest declares python_test, the dialect with which MLIR tests its
// generated Python classes. Its ops have every kind of part that gomlir-gen
// writes code for, and it uses only what an outside package can.
package pythontest

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the python_test dialect.
var Dialect = &dialect.Dialect{Name: "python_test", Defs: defs, Hooks: dialect.Hooks{
	dialect.Infer(func(InferResultsAdaptor) ([]types.Type, error) { return []types.Type{types.I32, types.I64}, nil }),
	dialect.Infer(inferFromPresence),
	dialect.InferShapes(inferShape),
}}

// Test returns the one [TestAttr].
func Test() TestAttr { return testAttr.Must(struct{}{}) }

func inferFromPresence(op InferResultsVariadicInputsAdaptor) ([]types.Type, error) {
	if op.Single() == nil && op.Doubled() == nil {
		return []types.Type{types.I32}, nil
	}
	return []types.Type{types.F32}, nil
}

func inferShape(op InferShapedTypeComponentsAdaptor) ([]dialect.Shape, error) {
	if t, ok := op.OperandValue().Type().(types.TensorType); ok {
		return []dialect.Shape{{Dims: t.Shape(), Elem: t.Elem()}}, nil
	}
	return []dialect.Shape{{Unranked: true, Elem: op.OperandValue().Type().(types.Shaped).Elem()}}, nil
}
