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

// An offset is a sum or a difference of a value and a constant: sign*x + k.
type offset struct {
	x         *ir.Value
	sign      int
	k         *big.Int
	subtracts bool // it is written x - k
	flags     OverflowFlags
}

func scalarInt(v *ir.Value) (*big.Int, bool) {
	if k, ok := dialect.ConstantOf(v).(integer); ok && widthOf(v) <= maxFoldedWidth {
		return k.Big(), true
	}
	return nil, false
}

func offsetOf(op *ir.Operation) (o offset, ok bool) {
	o.subtracts = ir.Is[SubIOp](op)
	if !o.subtracts && !ir.Is[AddIOp](op) {
		return o, false
	}
	if o.k, ok = scalarInt(op.Operand(1)); ok {
		if o.x, o.sign = op.Operand(0), 1; o.subtracts {
			o.k.Neg(o.k)
		}
	} else if o.k, ok = scalarInt(op.Operand(0)); ok && o.subtracts {
		o.x, o.sign, o.subtracts = op.Operand(1), -1, false
	} else {
		return o, false
	}
	o.flags = dialect.Get[OverflowFlags](op, 0)
	return o, true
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
	k := inner.k.Add(outer.k, inner.k.Mul(inner.k, big.NewInt(int64(outer.sign))))
	constant := func(n *big.Int) *ir.Value { return Constant(r.Builder, attrs.BigInt(inner.x.Type(), n)) }
	switch flags := outer.flags & inner.flags; {
	case outer.sign != inner.sign:
		return r.Replace(op, SubI(r.Builder, constant(k), inner.x, SubIOptions{OverflowFlags: flags}))
	case outer.subtracts && inner.subtracts:
		return r.Replace(op, SubI(r.Builder, inner.x, constant(k.Neg(k)), SubIOptions{OverflowFlags: flags}))
	default:
		return r.Replace(op, AddI(r.Builder, inner.x, constant(k), AddIOptions{OverflowFlags: flags}))
	}
}

func gatherFactors(r *rewrite.Rewriter, op MulIOp) error {
	if inner, ok := rewrite.Producer[MulIOp](op.LHS()); ok {
		a, isA := scalarInt(inner.RHS())
		if b, isB := scalarInt(op.RHS()); isA && isB {
			k := Constant(r.Builder, attrs.BigInt(op.LHS().Type(), a.Mul(a, b)))
			return r.Replace(op.Operation, MulI(r.Builder, inner.LHS(), k, MulIOptions{OverflowFlags: op.OverflowFlags() & inner.OverflowFlags()}))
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
