package llvm

import (
	"math"
	"math/big"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

type fixedValue struct{ value types.Attribute }

func (f fixedValue) ConstantValue() types.Attribute { return f.value }

func constantOf(name string, value types.Attribute) dialect.Hook {
	return dialect.Model(func(*ir.Operation) dialect.Constant { return fixedValue{value} }).For(name)
}

// ConstantValue implements [dialect.Constant]. The name is wrapped in an array,
// to tell it from the plain address of the same function.
func (o DSOLocalEquivalentOp) ConstantValue() types.Attribute { return attrs.Array(o.Property(0)) }

func buildConstant(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value {
	if !isOuterType(t) {
		return nil
	}
	switch value := value.(type) {
	case UndefAttr:
		return Undef(b, t)
	case PoisonAttr:
		return Poison(b, t)
	case ZeroAttr:
		if !hasZero(t) {
			return nil
		}
		return Zero(b, t)
	case attrs.SymbolRefAttr:
		if !types.Is[PointerType](t) {
			return nil
		}
		return AddressOf(b, t, value.Root())
	default:
		if !fitsConstant(value, t) {
			return nil
		}
		return Constant(b, t, value)
	}
}

// bitsOf returns the bits of v, given that it is the integer a. A constant's
// attribute need not have the width of its result.
func bitsOf(v *ir.Value, a types.Attribute) (*big.Int, bool) {
	n, ok := a.(attrs.IntegerAttr)
	t, scalar := v.Type().(types.IntegerType)
	if !ok || !scalar {
		return nil, false
	}
	if n.Type() != v.Type() && n.Type() != types.Index {
		return nil, false
	}
	return lowBits(n.Big(), t), true
}

func lowBits(n *big.Int, t types.IntegerType) *big.Int {
	return new(big.Int).Mod(n, new(big.Int).Lsh(big.NewInt(1), uint(t.Width())))
}

func toBits(op *ir.Operation, n *big.Int) dialect.Folded {
	t := op.Result(0).Type().(types.IntegerType)
	return dialect.Folded{Attr: attrs.BigInt(t, lowBits(n, t))}
}

func foldOr(op OrOp, constants []types.Attribute) dialect.Folded {
	x, xOK := bitsOf(op.LHS(), constants[0])
	y, yOK := bitsOf(op.RHS(), constants[1])
	if !xOK || !yOK {
		return dialect.Folded{}
	}
	return toBits(op.Operation, x.Or(x, y))
}

func foldShl(op ShlOp, constants []types.Attribute) dialect.Folded {
	x, xOK := bitsOf(op.LHS(), constants[0])
	by, byOK := bitsOf(op.RHS(), constants[1])
	if !xOK || !byOK || !by.IsInt64() || by.Int64() >= int64(op.LHS().Type().(types.IntegerType).Width()) {
		return dialect.Folded{}
	}
	return toBits(op.Operation, x.Lsh(x, uint(by.Int64())))
}

func foldZExt(op ZExtOp, constants []types.Attribute) dialect.Folded {
	if x, ok := bitsOf(op.Arg(), constants[0]); ok {
		return toBits(op.Operation, x)
	}
	return dialect.Folded{}
}

func foldICmp(op ICmpOp, constants []types.Attribute) dialect.Folded {
	onStack := func(i int) bool { return ir.Is[AllocaOp](op.Operand(i).DefiningOp()) }
	isNull := func(i int) bool { return constants[i] == zero.Must(ZeroParams{}) }
	predicate, same := intPredicates.Text(op.Predicate()), op.LHS() == op.RHS()
	if predicate != "eq" && predicate != "ne" || !same && (!onStack(0) || !isNull(1)) && (!onStack(1) || !isNull(0)) {
		return dialect.Folded{}
	}
	return dialect.Folded{Attr: dialect.Splat(op.Result(0).Type(), attrs.Bool(same == (predicate == "eq")))}
}

// foldCast drops a cast that changes nothing, and skips one of its own kind before it.
func foldCast(op *ir.Operation, _ []types.Attribute) dialect.Folded {
	from, to := op.Operand(0), op.Result(0).Type()
	inner := from.DefiningOp()
	switch {
	case from.Type() == to:
		return dialect.Folded{Value: from}
	case inner == nil || inner.Info() != op.Info() || inner.Operand(0) == from:
		return dialect.Folded{}
	case inner.Operand(0).Type() == to:
		return dialect.Folded{Value: inner.Operand(0)}
	}
	op.SetOperand(0, inner.Operand(0))
	return dialect.Folded{InPlace: true}
}

func foldGEP(op GEPOp, constants []types.Attribute) dialect.Folded {
	raw := op.RawConstantIndices()
	var dynamic []*ir.Value
	operand := 0
	for i := range raw {
		if raw[i] != dynamicIndex {
			continue
		}
		operand++
		n, ok := constants[operand].(attrs.IntegerAttr)
		v := op.Operand(operand)
		if ok && n.IsInt64() && n.Int64() > dynamicIndex && n.Int64() <= math.MaxInt32 && isIndexOf(n, v.Type()) {
			raw[i] = int32(n.Int64())
		} else {
			dynamic = append(dynamic, v)
		}
	}
	if slices.Equal(raw, []int32{0}) && op.Base().Type() == op.Res().Type() {
		return dialect.Folded{Value: op.Base()}
	}
	if len(dynamic) == operand {
		return dialect.Folded{}
	}
	op.SetRawConstantIndices(raw)
	op.SetDynamicIndices(dynamic...)
	return dialect.Folded{InPlace: true}
}

// isIndexOf reports whether n, which fits in 32 bits, keeps its value as an index of type t.
func isIndexOf(n attrs.IntegerAttr, t types.Type) bool {
	integer, ok := t.(types.IntegerType)
	return ok && integer.Width() > 1 && (n.Type() == t || n.Type() == types.Index && integer.Width() >= 32)
}

// maxInserts bounds the search for a part, which a graph region could make endless.
const maxInserts = 1024

func foldExtractValue(op ExtractValueOp, constants []types.Attribute) dialect.Folded {
	from, position := op.Container(), op.Position()
	switch whole := constants[0].(type) {
	case UndefAttr, PoisonAttr, ZeroAttr:
		return dialect.Folded{Attr: whole}
	case attrs.DenseElementsAttr:
		if len(position) == 1 && whole.Shaped().Rank() == 1 && position[0] < whole.Len() && whole.Shaped().Elem() == op.Res().Type() {
			return dialect.Folded{Attr: whole.At(int(position[0]))}
		}
	}
	if inner, ok := ir.As[ExtractValueOp](from.DefiningOp()); ok && inner.Container() != from {
		op.SetPosition(slices.Concat(inner.Position(), position))
		op.SetContainer(inner.Container())
		return dialect.Folded{InPlace: true}
	}
	for range maxInserts {
		insert, ok := ir.As[InsertValueOp](from.DefiningOp())
		if !ok {
			break
		}
		at := insert.Position()
		if n := min(len(at), len(position)); !slices.Equal(at[:n], position[:n]) {
			from = insert.Container()
			continue
		}
		if len(at) == len(position) {
			return dialect.Folded{Value: insert.Value()}
		}
		if len(at) > len(position) {
			break // it replaces some of the part
		}
		from, position = insert.Value(), position[len(at):]
	}
	if from == op.Container() {
		return dialect.Folded{}
	}
	op.SetPosition(position)
	op.SetContainer(from)
	return dialect.Folded{InPlace: true}
}

func foldShuffle(op ShuffleVectorOp, _ []types.Attribute) dialect.Folded {
	t := op.V1().Type().(types.VectorType)
	if t == op.Result(0).Type() && !t.IsScalable() && slices.Equal(op.Mask(), []int32{0}) {
		return dialect.Folded{Value: op.V1()}
	}
	return dialect.Folded{}
}

// castOfConstant finishes the lowering of a vector that became a constant only after it.
func castOfConstant(r *rewrite.Rewriter, cast *ir.Operation) error {
	if cast.NumOperands() != 1 || cast.NumResults() != 1 {
		return r.NoMatch("it does not cast one value")
	}
	data, isDense := dialect.ConstantOf(cast.Operand(0)).(attrs.DenseElementsAttr)
	from, isVector := cast.Operand(0).Type().(types.VectorType)
	if !isDense || !isVector || from.Rank() < 2 || from.IsScalable() || from.Elem() == types.Index {
		return r.NoMatch("its operand is no constant of several dimensions")
	}
	shape := from.Shape()
	var rows types.Type = types.Vector(shape[len(shape)-1:], from.Elem())
	for _, size := range slices.Backward(shape[:len(shape)-1]) {
		rows = Array(uint64(size), rows)
	}
	if rows != cast.Result(0).Type() || !isOuterType(rows) || !fitsConstant(data, rows) {
		return r.NoMatch("its result is not an array of the vector's rows")
	}
	return r.Replace(cast, buildConstant(r.Builder, data, rows))
}
