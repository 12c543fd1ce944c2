package ssa

import (
	"math/big"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// This file reads and writes any bytes of an alloca through whole parts.

func integer(width int64) types.Type { return types.Integer(int(width)) }

func (a *alloca) make(name string, t types.Type, operands ...*ir.Value) *ir.Value {
	return build(a.b, name, t, operands...).Result(0)
}

func (a *alloca) number(t types.Type, n *big.Int) *ir.Value {
	s := ir.OperationState{Name: "llvm.mlir.constant", ResultTypes: []types.Type{t}}
	s.SetAttr("value", attrs.BigInt(t, n))
	return a.b.Create(&s).Result(0)
}

// convert gives the low bits of v the type t.
func (a *alloca) convert(v *ir.Value, t types.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	from, to := widthOf(v.Type()), widthOf(t)
	step := func(name string, t types.Type) {
		if v.Type() != t {
			v = a.make(name, t, v)
		}
	}
	if isPointer(v.Type()) {
		step("llvm.ptrtoint", integer(from))
	}
	if step("llvm.bitcast", integer(from)); from < to {
		step("llvm.zext", integer(to))
	}
	if step("llvm.trunc", integer(to)); isPointer(t) {
		step("llvm.inttoptr", t)
	}
	step("llvm.bitcast", t)
	return v
}

// shift returns the place, in bits, of a t at an offset inside p.
func (a *alloca) shift(p part, t types.Type, offset int64) int64 {
	if a.bigEndian {
		return 8 * (p.end - offset - a.of(t).size)
	}
	return 8 * (offset - p.start)
}

func (a *alloca) atMember(name string, t types.Type, i int64, operands ...*ir.Value) *ir.Value {
	s := ir.OperationState{Name: name, ResultTypes: []types.Type{t}, Operands: operands}
	s.SetAttr("position", attrs.DenseArray([]int64{i}))
	return a.b.Create(&s).Result(0)
}

// isApart reports whether t is an aggregate that is not kept as one part.
func (a *alloca) isApart(t types.Type) (n int64, ok bool) {
	n, ok = members(t)
	return n, ok && (len(a.parts) != 1 || a.parts[0].typ != t)
}

func (a *alloca) read(t types.Type, offset int64) *ir.Value {
	if n, ok := a.isApart(t); ok {
		v := a.make("llvm.mlir.undef", t)
		for i := range n {
			member, at := a.member(t, i)
			v = a.atMember("llvm.insertvalue", t, i, v, a.read(member, offset+at))
		}
		return v
	}
	p := a.overlapping(offset, offset+1)[0]
	v := a.make("llvm.load", p.typ, p.address)
	if n := a.shift(p, t, offset); n > 0 {
		v = a.make("llvm.lshr", p.typ, v, a.number(p.typ, big.NewInt(n)))
	}
	return a.convert(v, t)
}

func (a *alloca) write(v *ir.Value, offset int64) {
	t := v.Type()
	if n, ok := a.isApart(t); ok {
		for i := range n {
			member, at := a.member(t, i)
			a.write(a.atMember("llvm.extractvalue", member, i, v), offset+at)
		}
		return
	}
	p := a.overlapping(offset, offset+1)[0]
	v = a.convert(v, p.typ)
	if size := a.of(t).size; size < p.end-p.start {
		// Both sides are frozen, so that poison in one does not spread to the other.
		n := a.shift(p, t, offset)
		if v = a.make("llvm.freeze", p.typ, v); n > 0 {
			v = a.make("llvm.shl", p.typ, v, a.number(p.typ, big.NewInt(n)))
		}
		keep := ones(p.end - p.start)
		keep.Xor(keep, new(big.Int).Lsh(ones(size), uint(n)))
		old := a.make("llvm.freeze", p.typ, a.make("llvm.load", p.typ, p.address))
		v = a.make("llvm.or", p.typ, a.make("llvm.and", p.typ, old, a.number(p.typ, keep)), v)
	}
	build(a.b, "llvm.store", nil, v, p.address)
}

// ones returns the number with that many bytes of set bits.
func ones(bytes int64) *big.Int {
	one := big.NewInt(1)
	n := new(big.Int).Lsh(one, uint(8*bytes))
	return n.Sub(n, one)
}

// transfer does a memset or a memcpy part by part.
func (a *alloca) transfer(bulk touch) {
	other := bulk.op.Operand(1 - bulk.operand)
	for _, p := range a.overlapping(bulk.start, bulk.end) {
		start, end := max(p.start, bulk.start), min(p.end, bulk.end)
		t := integer(8 * (end - start))
		if !isPointer(other.Type()) {
			v := a.convert(other, t)
			if n := ones(end - start); end-start > 1 {
				v = a.make("llvm.mul", t, v, a.number(t, n.Div(n, ones(1))))
			}
			a.write(v, start)
			continue
		}
		if start == p.start && end == p.end {
			t = p.typ
		}
		address := other
		if start > bulk.start {
			address = llvm.GEP(a.b, types.I8, other, []dialect.Mixed{{Int: start - bulk.start}})
		}
		var access *ir.Operation
		if bulk.operand == 0 {
			access = build(a.b, "llvm.load", t, address)
			a.write(access.Result(0), start)
		} else {
			access = build(a.b, "llvm.store", nil, a.read(t, start), address)
		}
		access.SetAttr("alignment", attrs.Int(types.I64, 1))
	}
}
