package main

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/go-mlir/mlir/ir"
)

func TestGoNames(t *testing.T) {
	for name, want := range map[string][2]string{
		"lhs":          {"LHS", "lhs"},
		"memref":       {"MemRef", "memref"},
		"srcMemref":    {"SrcMemRef", "srcMemRef"},
		"lowerBound":   {"LowerBound", "lowerBound"},
		"sym_name":     {"SymName", "symName"},
		"conv_2d":      {"Conv2D", "conv2D"},
		"conv2d_nhwc":  {"Conv2DNhwc", "conv2dNhwc"},
		"reduce.yield": {"ReduceYield", "reduceYield"},
		"A":            {"A", "a"},
		"3d":           {"X3D", "x3d"},
		"größe":        {"Größe", "größe"},
		"名前":           {"X名前", "x名前"},
		"$":            {"X", "x"},
	} {
		assert.Equal(t, want, [2]string{exported(name), unexported(name)}, name)
	}
}

func TestReservedNamesTakeASuffix(t *testing.T) {
	assert.Equal(t, "ResultValue", accessor("result", ir.Single, valueSuffix))
	assert.Equal(t, "ResultValues", accessor("result", ir.Variadic, valueSuffix))
	assert.Equal(t, "OperandValues", accessor("operands", ir.Variadic, valueSuffix))
	assert.Equal(t, "RegionBodies", accessor("regions", ir.Variadic, regionSuffix))
	assert.Equal(t, "NameAttr", accessor("name", ir.Single, attrSuffix))
	assert.Equal(t, "Value", accessor("value", ir.Single, attrSuffix))
}

func TestReservedNamesExist(t *testing.T) {
	for _, name := range reserved {
		_, ok := reflect.TypeFor[*ir.Operation]().MethodByName(name)
		assert.Equal(t, name != "Adaptor" && name != "Operation" && name != "OpName", ok, name)
	}
}
