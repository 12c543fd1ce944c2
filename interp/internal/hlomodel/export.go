package hlomodel

import (
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/types"
)

// Comparison returns eq, ne, lt, le, gt or ge, on any element type.
func Comparison(relation string, t types.Type) scalar.Binary { return comparison(relation, t) }

// Mapped applies k to tensors of one shape.
func Mapped(f *interp.Frame, elem types.Type, k scalar.Nary, views ...*interp.View) *interp.View {
	return mapped(f, elem, k, views...)
}
