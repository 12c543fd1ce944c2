package llvm

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// ConstantInt builds an integer constant of type t.
func ConstantInt(b *ir.Builder, t types.Type, value int64, options ...ir.BuildOption) *ir.Value {
	b.Helper()
	a, err := attrs.NewInt(t, value)
	if err != nil {
		return b.Fail(err).Result(0)
	}
	return Constant(b, t, a, options...)
}

// ConstantFloat builds a float constant of type t.
func ConstantFloat(b *ir.Builder, t types.Type, value float64, options ...ir.BuildOption) *ir.Value {
	b.Helper()
	a, err := attrs.NewFloat(t, value)
	if err != nil {
		return b.Fail(err).Result(0)
	}
	return Constant(b, t, a, options...)
}

// dynamicIndex stands in rawConstantIndices for an index that is an operand.
const dynamicIndex = math.MinInt32

// GEP builds [GEPOp], which has the type of base. The address of a part of what a
// pointer points to. The first index counts whole elements of type elem, and the others
// go into one.
//
//	%0 = llvm.getelementptr %base[%dynamicIndices] : (!llvm.ptr, i64) -> !llvm.ptr, f32
//
// The builder accepts [GEPOptions].
func GEP(b *ir.Builder, elem types.Type, base *ir.Value, indices []dialect.Mixed, options ...ir.BuildOption) *ir.Value {
	var dynamic []*ir.Value
	raw := make([]int32, len(indices))
	for i, index := range indices {
		switch {
		case index.Value != nil:
			raw[i], dynamic = dynamicIndex, append(dynamic, index.Value)
		case index.Int <= dynamicIndex || index.Int > math.MaxInt32:
			b.Helper()
			raw[i], dynamic = dynamicIndex, append(dynamic, ConstantInt(b, types.I64, index.Int))
		default:
			raw[i] = int32(index.Int)
		}
	}
	s := b.Start(GEPOp{}.OpName())
	if s.AddOperandGroup(base); base != nil {
		s.AddResultGroup(base.Type())
	}
	s.AddOperandGroup(dynamic...)
	dialect.Put(s, 0, raw)
	dialect.Put(s, 1, elem)
	return b.Finish(s, options...).Result(0)
}

// Indices returns the constant and the dynamic indices together, in order.
func (o GEPOp) Indices() []dialect.Mixed {
	raw, dynamic := o.RawConstantIndices(), o.OperandRange().From(1)
	list := make([]dialect.Mixed, len(raw))
	for i, n := range raw {
		if n == dynamicIndex && dynamic.Len() > 0 {
			list[i].Value, dynamic = dynamic.First(), dynamic.From(1)
		} else {
			list[i].Int = int64(n)
		}
	}
	return list
}

// Func builds [FuncOp], a declaration if body is nil. A function, or without a body the
// declaration of one.
//
//	llvm.func @same(%x: i32) -> i32 {
//	  llvm.return %x : i32
//	}
//
// The body takes the function's parameters, and returns with llvm.return. It may have
// many blocks.
//
// The builder accepts [FuncOptions].
func Func(b *ir.Builder, name string, signature FunctionType, body func(args []*ir.Value), options ...ir.BuildOption) FuncOp {
	s := b.Start(FuncOp{}.OpName())
	dialect.Put(s, 0, name)
	dialect.Put(s, 2, signature)
	s.AddRegion()
	op := b.Finish(s, options...)
	b.Body(op.Region(0), body)
	return FuncOp{op}
}

// Call builds a call of callee.
//
//	%0 = llvm.call @cbrt(%callee_operands) : (f64) -> f64
//
// The builder accepts [CallOptions].
func Call(b *ir.Builder, callee FuncOp, operands []*ir.Value, options ...ir.BuildOption) CallOp {
	if b.Helper(); b.Err() != nil {
		return CallOp{b.Fail(nil)}
	}
	return CallNamed(b, callee.FunctionType(), callee.SymName(), operands, options...)
}

// CallNamed builds a call of the function with that name. It accepts [CallOptions].
func CallNamed(b *ir.Builder, signature FunctionType, callee string, operands []*ir.Value, options ...ir.BuildOption) CallOp {
	b.Helper()
	return call(b, signature, attrs.SymbolRef(callee), operands, options)
}

// CallIndirect builds a call through a pointer. It accepts [CallOptions].
func CallIndirect(b *ir.Builder, signature FunctionType, callee *ir.Value, operands []*ir.Value, options ...ir.BuildOption) CallOp {
	b.Helper()
	return call(b, signature, nil, slices.Concat([]*ir.Value{callee}, operands), options)
}

func call(b *ir.Builder, signature FunctionType, callee types.Attribute, operands []*ir.Value, options []ir.BuildOption) CallOp {
	if signature == (FunctionType{}) {
		return CallOp{b.Fail(fmt.Errorf("'%s' needs the callee's signature", CallOp{}.OpName()))}
	}
	s := b.Start(CallOp{}.OpName())
	s.AddOperandGroup(operands...)
	s.AddOperandGroup()
	s.AddResultGroup(resultsOf(signature)...)
	s.SetAttr("callee", callee)
	if s.SetAttr("op_bundle_sizes", attrs.DenseArray([]int32{})); signature.IsVariadic() {
		s.SetAttr("var_callee_type", attrs.Type(signature))
	}
	return CallOp{b.Finish(s, options...)}
}

func resultsOf(t FunctionType) []types.Type {
	if types.Is[VoidType](t.Result()) {
		return nil
	}
	return []types.Type{t.Result()}
}

// Assume builds [AssumeOp], without operand bundles. Promises that a condition holds.
//
//	llvm.intr.assume %cond : i1
func Assume(b *ir.Builder, cond *ir.Value, options ...ir.BuildOption) AssumeOp {
	s := b.Start(AssumeOp{}.OpName())
	s.AddOperandGroup(cond)
	s.AddOperandGroup()
	dialect.Put(s, 0, []int32{})
	return AssumeOp{b.Finish(s, options...)}
}
