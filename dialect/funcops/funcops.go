// Package funcops is the func dialect: functions, calls and returns.
package funcops

import (
	"fmt"
	"iter"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen

// Dialect is the func dialect.
var Dialect = &dialect.Dialect{
	Name: "func", GivesWay: true, Defs: defs, Needs: []*dialect.Dialect{cf.Dialect},
	Hooks: dialect.Hooks{
		dialect.Inlining(inliner),
		patterns,
		dialect.Materialize(buildConstant),
		dialect.Verify(verifyReturn),
		dialect.VerifySymbolUses(verifyCall),
		dialect.VerifySymbolUses(verifyConstant),
		dialect.Implements[dialect.Call](CallOp{}, CallIndirectOp{}),
	},
}

// Call builds a call of callee. For one by name alone, see [CallNamed].
//
//	%0 = func.call @twice(%x) : (i32) -> i32
func Call(b *ir.Builder, callee FuncOp, operands []*ir.Value, options ...ir.BuildOption) CallOp {
	b.Helper()
	if b.Err() != nil {
		return CallOp{b.Fail(nil)}
	}
	return CallNamed(b, slices.Collect(callee.FunctionType().Results()), callee.SymName(), operands, options...)
}

// CallNamed builds a call of the function with that name.
func CallNamed(b *ir.Builder, results []types.Type, callee string, operands []*ir.Value, options ...ir.BuildOption) CallOp {
	s := b.Start(CallOp{}.OpName())
	s.AddOperandGroup(operands...)
	s.AddResultGroup(results...)
	s.SetAttr("callee", attrs.SymbolRef(callee))
	return CallOp{b.Finish(s, options...)}
}

// CallTarget implements [dialect.Call].
func (o CallOp) CallTarget() (attrs.SymbolRefAttr, *ir.Value) {
	return attrs.SymbolRef(o.Callee()), nil
}

// CallArguments implements [dialect.Call].
func (o CallOp) CallArguments() ir.Range { return o.OperandRange() }

// CallTarget implements [dialect.Call].
func (o CallIndirectOp) CallTarget() (attrs.SymbolRefAttr, *ir.Value) {
	return attrs.SymbolRefAttr{}, o.Callee()
}

// CallArguments implements [dialect.Call].
func (o CallIndirectOp) CallArguments() ir.Range { return o.OperandRange().From(1) }

// match checks values against one side of a function's type.
func match(what string, values ir.Range, n int, want iter.Seq[types.Type], f FuncOp) error {
	if values.Len() != n {
		return fmt.Errorf("has %d %ss, but the type of @%s asks for %d", values.Len(), what, f.SymName(), n)
	}
	i := 0
	for t := range want {
		if found := values.At(i).Type(); found != t {
			return fmt.Errorf("has %v as %s #%d, but the type of @%s asks for %v", found, what, i, f.SymName(), t)
		}
		i++
	}
	return nil
}

func verifyReturn(op ReturnOp) error {
	f := FuncOp{op.ParentOp()}
	t := f.FunctionType()
	return match("operand", op.OperandRange(), t.NumResults(), t.Results(), f)
}

func lookup(from *ir.Operation, name string, symbols *ir.Symbols) (FuncOp, error) {
	f, ok := ir.As[FuncOp](symbols.Lookup(from, name))
	if !ok {
		return f, fmt.Errorf("refers to %v, which is not a function in this module", attrs.SymbolRef(name))
	}
	return f, nil
}

func verifyCall(op CallOp, symbols *ir.Symbols) error {
	f, err := lookup(op.Operation, op.Callee(), symbols)
	if err != nil {
		return err
	}
	t := f.FunctionType()
	if err := match("operand", op.OperandRange(), t.NumInputs(), t.Inputs(), f); err != nil {
		return err
	}
	return match("result", op.ResultRange(), t.NumResults(), t.Results(), f)
}

func verifyConstant(op ConstantOp, symbols *ir.Symbols) error {
	f, err := lookup(op.Operation, op.Value(), symbols)
	if err == nil && op.Result(0).Type() != f.FunctionType() {
		return fmt.Errorf("expected the type of @%s, %v, found %v", f.SymName(), f.FunctionType(), op.Result(0).Type())
	}
	return err
}
