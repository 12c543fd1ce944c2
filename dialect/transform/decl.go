package transform

import (
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{&anyOp, &anyParam, &anyValue, &operation, &param}

// AnyOpType is !transform.any_op: a handle on ops of any name.
type AnyOpType struct{ types.Interned[struct{}] }

var anyOp = dialect.TypeDef[AnyOpType, struct{}]{Name: "transform.any_op", Summary: "A handle on ops of any name"}

// AnyParamType is !transform.any_param: a list of attributes of any kind.
type AnyParamType struct{ types.Interned[struct{}] }

var anyParam = dialect.TypeDef[AnyParamType, struct{}]{Name: "transform.any_param", Summary: "A list of attributes of any kind"}

// AnyValueType is !transform.any_value: a handle on values of any type.
type AnyValueType struct{ types.Interned[struct{}] }

var anyValue = dialect.TypeDef[AnyValueType, struct{}]{Name: "transform.any_value", Summary: "A handle on values of any type"}

// OperationType is a handle on ops of one name, as in !transform.op<"func.func">.
type OperationType struct {
	types.Interned[OperationParams]
}

// OperationParams are the parameters of [OperationType].
type OperationParams struct{ OpName string }

var operation = dialect.TypeDef[OperationType, OperationParams]{Name: "transform.op", Summary: "A handle on ops of one name"}

// ParamType is a list of integers, as in !transform.param<i32>.
type ParamType struct{ types.Interned[ParamParams] }

// ParamParams are the parameters of [ParamType].
type ParamParams struct{ Elem types.Type }

var param = dialect.TypeDef[ParamType, ParamParams]{
	Name:    "transform.param",
	Summary: "A list of integers of one type",
	Verify: func(p ParamParams) error {
		if !types.IsInteger(p.Elem) || types.Width(p.Elem) > 64 {
			return fmt.Errorf("expected an integer type of at most 64 bits, found %v", p.Elem)
		}
		return nil
	},
}
