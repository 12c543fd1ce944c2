package arith

import (
	"math/big"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

var sumPatterns = []rewrite.Pattern{
	rewrite.NewPattern("arith.gather-addends", gatherAddends).For("arith.addi", "arith.subi"),
	rewrite.NewPattern("arith.gather-factors", gatherFactors),
	rewrite.NewPattern("arith.add-negated", addNegated),
	rewrite.NewPattern("arith.subtract-minuend", subtractMinuend),
	rewrite.NewPattern("arith.unused-high-part", dropHighPart).For("arith.addui_extended", "arith.mulsi_extended", "arith.mului_extended"),
	rewrite.NewPattern("arith.mulsi-extended-by-one", extendSign),
}

var bitPatterns = []rewrite.Pattern{
	rewrite.NewPattern("arith.not-of-cmpi", invertComparison),
	rewrite.NewPattern("arith.bitwise-of-extensions", extendLast).For("arith.andi", "arith.ori", "arith.xori"),
}

// An offset is a sum or a difference of a value and a constant: sign*x + k, or x - k.
type offset struct {
	x         *ir.Value
	sign      int
	k         integer
	subtracts bool
	flags     OverflowFlags
}

func scalarInt(v *ir.Value) (integer, bool) {
	k, ok := dialect.ConstantOf(v).(integer)
	return k, ok && widthOf(v) <= maxFoldedWidth
}

func offsetOf(op *ir.Operation) (o offset, ok bool) {
	o.subtracts = ir.Is[SubIOp](op)
	if !o.subtracts && !ir.Is[AddIOp](op) {
		return o, false
	}
	if o.k, ok = scalarInt(op.Operand(1)); ok {
		o.x, o.sign = op.Operand(0), 1
	} else if o.k, ok = scalarInt(op.Operand(0)); ok && o.subtracts {
		o.x, o.sign, o.subtracts = op.Operand(1), -1, false
	} else {
		return o, false
	}
	o.flags = dialect.Get[OverflowFlags](op, 0)
	return o, true
}

// addend returns what o adds, with its constant read as signed or as unsigned.
func (o offset) addend(read func(integer) *big.Int) *big.Int {
	k := read(o.k)
	if o.subtracts {
		k.Neg(k)
	}
	return k
}

func (o offset) wrappingAddend() int64 {
	if o.subtracts {
		return -o.k.Int64()
	}
	return o.k.Int64()
}

// after returns the one offset that is inner and then o. It keeps a promise not
// to wrap only if its own constant did not.
func (o offset) after(inner offset) offset {
	both := offset{x: inner.x, sign: o.sign * inner.sign, subtracts: o.subtracts && inner.subtracts}
	if o.flags&inner.flags == 0 && widthOf(inner.x) <= 64 { // with no promise to keep, the sum may wrap
		k := inner.wrappingAddend()*int64(o.sign) + o.wrappingAddend()
		if both.subtracts {
			k = -k
		}
		both.k = attrs.Int(inner.x.Type(), k)
		return both
	}
	exact := func(read func(integer) *big.Int) *big.Int {
		k := inner.addend(read)
		if k.Mul(k, big.NewInt(int64(o.sign))).Add(k, o.addend(read)); both.subtracts {
			k.Neg(k)
		}
		return k
	}
	asSigned, asUnsigned := exact(integer.Big), exact(integer.Bits)
	both.k, both.flags = attrs.BigInt(inner.x.Type(), asSigned), o.flags&inner.flags
	if both.k.Big().Cmp(asSigned) != 0 {
		both.flags &^= NSW
	}
	// A constant that is out of range on the other side broke the promise for every x.
	if asUnsigned.Cmp(both.k.Bits()) == -both.sign {
		both.flags &^= NUW
	}
	return both
}

// gatherAddends makes one op of two that each add or subtract a constant.
func gatherAddends(r *rewrite.Rewriter, op *ir.Operation) error {
	outer, ok := offsetOf(op)
	var inner offset
	if ok {
		inner, ok = offsetOf(outer.x.DefiningOp())
	}
	if !ok {
		return r.NoMatch("it is not the second of two ops with a constant")
	}
	o := outer.after(inner)
	switch k := Constant(r.Builder, o.k); {
	case o.sign < 0:
		return r.Replace(op, SubI(r.Builder, k, o.x, SubIOptions{OverflowFlags: o.flags}))
	case o.subtracts:
		return r.Replace(op, SubI(r.Builder, o.x, k, SubIOptions{OverflowFlags: o.flags}))
	default:
		return r.Replace(op, AddI(r.Builder, o.x, k, AddIOptions{OverflowFlags: o.flags}))
	}
}

func gatherFactors(r *rewrite.Rewriter, op MulIOp) error {
	if inner, ok := rewrite.Producer[MulIOp](op.LHS()); ok {
		a, isA := scalarInt(inner.RHS())
		if b, isB := scalarInt(op.RHS()); isA && isB {
			exact, flags := new(big.Int).Mul(a.Big(), b.Big()), op.OverflowFlags()&inner.OverflowFlags()
			k := attrs.BigInt(a.Type(), exact)
			if k.Big().Cmp(exact) != 0 {
				flags &^= NSW // -1 * 64 * 2 fits in an i8, and -1 * -128 does not
			}
			product := MulI(r.Builder, inner.LHS(), Constant(r.Builder, k), MulIOptions{OverflowFlags: flags})
			return r.Replace(op.Operation, product)
		}
	}
	return r.NoMatch("it is not the second of two products with a constant")
}

// addNegated: x + y * -1 is x - y.
func addNegated(r *rewrite.Rewriter, op AddIOp) error {
	for i := range 2 {
		if mul, ok := rewrite.Producer[MulIOp](op.Operand(1 - i)); ok && isInt(dialect.ConstantOf(mul.RHS()), -1) {
			return r.Replace(op.Operation, SubI(r.Builder, op.Operand(i), mul.LHS()))
		}
	}
	return r.NoMatch("neither operand is a product with -1")
}

// subtractMinuend: (a - b) - a is 0 - b.
func subtractMinuend(r *rewrite.Rewriter, op SubIOp) error {
	inner, ok := rewrite.Producer[SubIOp](op.LHS())
	t := op.RHS().Type()
	if !ok || inner.LHS() != op.RHS() || intOf(t, 0) == nil {
		return r.NoMatch("it does not subtract a from a - b, in a static shape")
	}
	zero := BuildConstant(r.Builder, intOf(t, 0), t)
	return r.Replace(op.Operation, SubI(r.Builder, zero, inner.RHS(), SubIOptions{OverflowFlags: op.OverflowFlags() & inner.OverflowFlags()}))
}

func dropHighPart(r *rewrite.Rewriter, op *ir.Operation) error {
	if op.Result(1).HasUses() {
		return r.NoMatch("the second result is in use")
	}
	build := MulI
	if ir.Is[AddUIExtendedOp](op) {
		build = AddI
	}
	return r.Replace(op, build(r.Builder, op.Operand(0), op.Operand(1)), nil)
}

// extendSign: the high half of x * 1 is x's sign in every bit.
func extendSign(r *rewrite.Rewriter, op MulSIExtendedOp) error {
	x, t := op.LHS(), op.LHS().Type()
	if !isInt(dialect.ConstantOf(op.RHS()), 1) || !fixedLike.Allows(t) || widthOf(x) == 1 {
		return r.NoMatch("the factor is not the positive constant 1")
	}
	negative := CmpI(r.Builder, x, BuildConstant(r.Builder, intOf(t, 0), t), SLT)
	return r.Replace(op.Operation, x, ExtSI(r.Builder, t, negative))
}

func invertComparison(r *rewrite.Rewriter, op XOrIOp) error {
	test, ok := rewrite.Producer[CmpIOp](op.LHS())
	if !ok || dialect.ConstantOf(op.RHS()) != attrs.Bool(true) {
		return r.NoMatch("it does not negate a comparison")
	}
	return r.Replace(op.Operation, CmpI(r.Builder, test.LHS(), test.RHS(), test.Predicate().Inverse()))
}

// extendLast does a bitwise op in the narrow type that both operands come from.
func extendLast(r *rewrite.Rewriter, op *ir.Operation) error {
	x, y, ok := extendedAlike(op)
	if !ok {
		return r.NoMatch("the operands were not extended alike")
	}
	return r.Replace(op, rebuild(r, op.Operand(0).DefiningOp(), op.Result(0).Type(), rebuild(r, op, x.Type(), x, y)))
}
