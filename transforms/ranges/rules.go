package ranges

import (
	"math"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// operatorOf returns the rule of a bundled op with two operands, or nil.
func operatorOf(op *ir.Operation) operator {
	switch name := nameOf(op); name {
	case "arith.addi":
		return overflowing('+', flagsOf(op))
	case "arith.subi":
		return overflowing('-', flagsOf(op))
	case "arith.muli":
		return overflowing('*', flagsOf(op))
	case "arith.shli":
		return overflowing('<', flagsOf(op))
	default:
		return operators[name]
	}
}

func flagsOf(op *ir.Operation) arith.OverflowFlags { return dialect.Get[arith.OverflowFlags](op, 0) }

var operators = map[string]operator{
	"index.add": overflowing('+', 0), "index.sub": overflowing('-', 0),
	"index.mul": overflowing('*', 0), "index.shl": overflowing('<', 0),
	"arith.shrsi": shiftSigned, "index.shrs": shiftSigned,
	"arith.shrui": shiftUnsigned, "index.shru": shiftUnsigned,
	"arith.divsi": dividing(0), "index.divs": dividing(0),
	"arith.floordivsi": dividing(-1), "index.floordivs": dividing(-1),
	"arith.ceildivsi": dividing(1), "index.ceildivs": dividing(1),
	"arith.divui": dividingUnsigned(false), "index.divu": dividingUnsigned(false),
	"arith.ceildivui": dividingUnsigned(true), "index.ceildivu": dividingUnsigned(true),
	"arith.remsi": remSigned, "index.rems": remSigned,
	"arith.remui": remUnsigned, "index.remu": remUnsigned,
	"arith.andi": bitwise('&'), "index.and": bitwise('&'),
	"arith.ori": bitwise('|'), "index.or": bitwise('|'),
	"arith.xori": bitwise('^'), "index.xor": bitwise('^'),
	"arith.minsi": picking(arith.SLE), "index.mins": picking(arith.SLE),
	"arith.maxsi": picking(arith.SGE), "index.maxs": picking(arith.SGE),
	"arith.minui": picking(arith.ULE), "index.minu": picking(arith.ULE),
	"arith.maxui": picking(arith.UGE), "index.maxu": picking(arith.UGE),
}

// resultRange is the rule of the ops that are no [Inferrer].
func resultRange(op *ir.Operation, v *ir.Value, of lookup) Range {
	if f := operatorOf(op); f != nil {
		a, b := of(op.Operand(0)), of(op.Operand(1))
		if isLarge(a.typ) {
			return f.onLarge(op, a, b)
		}
		return f.on(a, b)
	}
	t := v.Type()
	switch nameOf(op) {
	case "arith.cmpi", "index.cmp":
		return compare(v, of)
	case "arith.select":
		return selection(op, of)
	case "arith.extsi", "arith.index_cast", "index.casts":
		return of(op.Operand(0)).cast(t, true)
	case "arith.extui", "arith.index_castui", "index.castu", "arith.bitcast", "arith.trunci":
		return of(op.Operand(0)).cast(t, false)
	case "affine.apply", "affine.min", "affine.max":
		return extreme(mapOf(op, "map"), op.OperandRange(), op.Name() == "affine.max", of)
	case "vector.step":
		if shape, ok := t.(types.VectorType); ok && !shape.IsScalable() {
			return Signed(t, 0, shape.Dim(0)-1)
		}
	case "vector.broadcast", "vector.extract", "vector.extract_strided_slice", "vector.shape_cast",
		"vector.transpose", "vector.to_elements", "vector.deinterleave", "tensor.extract", "tensor.splat":
		return of(op.Operand(0))
	case "vector.insert", "vector.insert_strided_slice", "vector.shuffle", "vector.interleave", "tensor.insert":
		return of(op.Operand(0)).Union(of(op.Operand(1)))
	case "vector.from_elements", "tensor.from_elements":
		r := none(t)
		for i := range op.NumOperands() {
			r = r.Union(of(op.Operand(i)))
		}
		return r
	}
	if query, ok := ir.Interface[dialect.SizeQuery](op); ok {
		shaped, dim := query.Queried()
		return sizeRange(t, shaped.Type(), of(dim))
	}
	return constantRange(v)
}

func selection(op *ir.Operation, of lookup) Range {
	condition, r := op.Operand(0), none(op.Result(0).Type())
	for i, holds := range [...]bool{true, false} {
		if v := op.Operand(1 + i); !of(condition).Intersect(truth(holds)).IsEmpty() {
			r = r.Union(assume(v, of(v), condition, holds, of))
		}
	}
	return r
}

func sizeRange(t, of types.Type, dim Range) Range {
	shaped, ok := of.(types.Shaped)
	if !ok || !shaped.HasRank() {
		return Signed(t, 0, math.MaxInt64)
	}
	r := none(t)
	for i := range shaped.Rank() {
		switch n := shaped.Dim(i); {
		case !dim.Contains(int64(i)):
		case n == types.Dynamic:
			return Signed(t, 0, math.MaxInt64)
		default:
			r = r.Union(Signed(t, n, n))
		}
	}
	return r
}

func constantRange(v *ir.Value) Range {
	const most = 4096 // elements that are worth reading
	r := none(v.Type())
	if r.typ == nil {
		return r
	}
	switch a := dialect.ConstantOf(v).(type) {
	case attrs.IntegerAttr:
		return r.with(a)
	case attrs.DenseElementsAttr:
		n := a.Len()
		if a.IsSplat() {
			n = min(n, 1)
		}
		if n > most {
			break
		}
		for i := range int(n) {
			r = r.with(a.At(i))
		}
		return r
	}
	return Range{}
}

func (r Range) with(a types.Attribute) Range {
	n, ok := a.(attrs.IntegerAttr)
	if !ok || r.typ == nil || types.Width(n.Type()) != types.Width(r.typ) {
		return Range{}
	}
	var bits uint64
	switch {
	case !isLarge(r.typ):
		bits = n.Uint64() & r.mask()
	case n.IsInt64():
		bits = uint64(n.Int64())
	case n.Big().Sign() < 0:
		bits = 1 << 63
	default:
		bits = math.MaxInt64
	}
	return r.Union(patterns(r.typ, bits, bits))
}
