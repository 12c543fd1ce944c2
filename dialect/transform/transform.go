// Package transform has the handle and parameter types of the transform dialect.
package transform

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// Dialect is the transform dialect. It is partial: it has no ops.
var Dialect = &dialect.Dialect{Name: "transform", GivesWay: true, Defs: defs, Partial: true}

// AnyOp returns !transform.any_op.
func AnyOp() AnyOpType { return anyOp.Must(struct{}{}) }

// AnyParam returns !transform.any_param.
func AnyParam() AnyParamType { return anyParam.Must(struct{}{}) }

// AnyValue returns !transform.any_value.
func AnyValue() AnyValueType { return anyValue.Must(struct{}{}) }

// Operation returns the type of a handle on the ops of that name.
func Operation(opName string) OperationType {
	return operation.Must(OperationParams{opName})
}

// OpName returns the ops' full name.
func (t OperationType) OpName() string { return t.Params().OpName }

// Param returns the type of a list of integers. It panics if that is invalid.
func Param(elem types.Type) ParamType {
	return param.Must(ParamParams{elem})
}

// NewParam is like [Param], but returns an error.
func NewParam(elem types.Type) (ParamType, error) {
	return param.New(ParamParams{elem})
}

// Elem returns the type of each integer.
func (t ParamType) Elem() types.Type { return t.Params().Elem }
