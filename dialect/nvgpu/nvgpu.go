// Package nvgpu has the tensor-map descriptor type of the nvgpu dialect.
package nvgpu

import (
	"github.com/go-mlir/mlir/dialect"
)

//go:generate go tool gomlir-gen

// Dialect is the nvgpu dialect. It is partial: it has no ops.
var Dialect = &dialect.Dialect{Name: "nvgpu", GivesWay: true, Defs: defs, Partial: true}

// TensorMapDescriptor returns a descriptor type. It panics if that is invalid.
func TensorMapDescriptor(params TensorMapDescriptorParams) TensorMapDescriptorType {
	return descriptor.Must(params)
}

// NewTensorMapDescriptor is like [TensorMapDescriptor], but returns an error.
func NewTensorMapDescriptor(params TensorMapDescriptorParams) (TensorMapDescriptorType, error) {
	return descriptor.New(params)
}
