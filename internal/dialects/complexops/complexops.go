// Package complexops is the core of dialect/complexops: the dialect without the views and builders
// that nothing here needs. The generator presents its exported names there.
package complexops

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -views ../../../dialect/complexops

// Dialect is the complex dialect.
var Dialect = &dialect.Dialect{
	Name: "complex", GivesWay: true, Defs: defs, Needs: []*dialect.Dialect{arith.Dialect},
	Hooks: append(folders,
		dialect.Inlining(dialect.Inliner{}),
		dialect.Verify(verifyConstant),
		dialect.Verify(verifyBitcast),
	),
}

func verifyConstant(op ConstantOp) error { return checkParts(op.Value(), op.Result(0).Type()) }

func checkParts(parts []types.Attribute, t types.Type) error {
	if len(parts) != 2 {
		return fmt.Errorf("expected a real and an imaginary part, found %d values", len(parts))
	}
	for _, a := range parts {
		switch a := a.(type) {
		case attrs.FloatAttr, attrs.IntegerAttr:
			if a.(attrs.Typed).Type() == part(t) {
				continue
			}
		}
		return fmt.Errorf("expected each part to be a number of type %v, found %v", part(t), a)
	}
	return nil
}

func verifyBitcast(op BitcastOp) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if from == to {
		return nil
	}
	whole, scalar := from, to
	if !types.Is[types.ComplexType](whole) {
		whole, scalar = to, from
	}
	if !types.Is[types.ComplexType](whole) || !types.Is[types.IntegerType](scalar) && !types.IsFloat(scalar) {
		return fmt.Errorf("expected a cast between a complex number and an integer or float, found %v to %v", from, to)
	}
	if 2*types.Width(part(whole)) != types.Width(scalar) {
		return fmt.Errorf("expected %v and %v to have the same number of bits", from, to)
	}
	return nil
}
