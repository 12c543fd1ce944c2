package indexops

import (
	"math"
	"math/big"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

type constants = []types.Attribute

// A target's index may have 32 bits or 64, so an op folds only if the result is
// right for both.
var folders = dialect.Hooks{
	foldBinary("add", func(a, b word) (int64, bool) { return a.n + b.n, true }),
	foldBinary("sub", func(a, b word) (int64, bool) { return a.n - b.n, true }),
	foldBinary("mul", func(a, b word) (int64, bool) { return a.n * b.n, true }),
	foldBinary("and", func(a, b word) (int64, bool) { return a.n & b.n, true }),
	foldBinary("or", func(a, b word) (int64, bool) { return a.n | b.n, true }),
	foldBinary("xor", func(a, b word) (int64, bool) { return a.n ^ b.n, true }),
	foldBinary("maxs", func(a, b word) (int64, bool) { return max(a.n, b.n), true }),
	foldBinary("mins", func(a, b word) (int64, bool) { return min(a.n, b.n), true }),
	foldBinary("maxu", func(a, b word) (int64, bool) { return int64(max(a.u, b.u)), true }),
	foldBinary("minu", func(a, b word) (int64, bool) { return int64(min(a.u, b.u)), true }),
	foldBinary("shl", func(a, b word) (int64, bool) { return a.n << b.u, b.u < 32 }),
	foldBinary("shrs", func(a, b word) (int64, bool) { return a.n >> b.u, b.u < 32 }),
	foldBinary("shru", func(a, b word) (int64, bool) { return int64(a.u >> b.u), b.u < 32 }),
	foldDivision("divs", func(a, b word) int64 { return a.n / b.n }),
	foldDivision("rems", func(a, b word) int64 { return a.n % b.n }),
	foldDivision("divu", func(a, b word) int64 { return int64(a.u / b.u) }),
	foldDivision("remu", func(a, b word) int64 { return int64(a.u % b.u) }),
	foldDivision("ceildivu", func(a, b word) int64 { return int64(a.u/b.u + min(a.u%b.u, 1)) }),
	foldDivision("ceildivs", func(a, b word) int64 { return a.n/b.n + max(remainderSign(a.n, b.n), 0) }),
	foldDivision("floordivs", func(a, b word) int64 { return a.n/b.n + min(remainderSign(a.n, b.n), 0) }),
	foldCast("casts", attrs.IntegerAttr.Big),
	foldCast("castu", attrs.IntegerAttr.Bits),
	dialect.Fold(foldCmp),
	dialect.Materialize(buildConstant),
	rewrite.Canonical(
		rewrite.NewPattern("index.gather-constants", gatherConstants).
			For("index.add", "index.mul", "index.and", "index.or", "index.xor", "index.maxs", "index.mins", "index.maxu", "index.minu"),
		rewrite.NewPattern("index.compare-difference", compareDifference),
	),
}

func buildConstant(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value {
	switch n, ok := value.(attrs.IntegerAttr); {
	case !ok || n.Type() != t:
	case t == types.I1:
		return BoolConstant(b, !n.IsZero())
	case t == types.Index:
		return Constant(b, n.Int64())
	}
	return nil
}

// A word is an index of one width, read as signed and as unsigned.
type word struct {
	n int64
	u uint64
}

func wide(n int64) word   { return word{n, uint64(n)} }
func narrow(n int64) word { return word{int64(int32(n)), uint64(uint32(n))} }

func number(a types.Attribute) (int64, bool) {
	n, ok := a.(attrs.IntegerAttr)
	return n.Int64(), ok
}

// remainderSign returns the sign of what dividing a by b leaves of the true quotient.
func remainderSign(a, b int64) int64 {
	switch {
	case a%b == 0:
		return 0
	case (a < 0) == (b < 0):
		return 1
	}
	return -1
}

func foldBinary(name string, f func(a, b word) (int64, bool)) dialect.Hook {
	return dialect.Fold(func(op *ir.Operation, c constants) dialect.Folded {
		a, isA := number(c[0])
		b, isB := number(c[1])
		if isA && isB {
			n, ok := f(wide(a), wide(b))
			if short, also := f(narrow(a), narrow(b)); ok && also && int32(n) == int32(short) {
				return dialect.Folded{Attr: attrs.Int(types.Index, n)}
			}
		}
		switch {
		case isB && b == 0 && (name == "add" || name == "sub"), isB && b == 1 && name == "mul":
			return dialect.Folded{Value: op.Operand(0)}
		case isB && b == 0 && name == "mul":
			return dialect.Folded{Attr: c[1]}
		}
		return dialect.Folded{}
	}).For("index." + name)
}

func foldDivision(name string, f func(a, b word) int64) dialect.Hook {
	return foldBinary(name, func(a, b word) (int64, bool) {
		if b.n == 0 {
			return 0, false
		}
		return f(a, b), true
	})
}

func foldCast(name string, read func(attrs.IntegerAttr) *big.Int) dialect.Hook {
	return dialect.Fold(func(op *ir.Operation, c constants) dialect.Folded {
		n, ok := c[0].(attrs.IntegerAttr)
		if !ok {
			return dialect.Folded{}
		}
		t := op.Result(0).Type()
		result := attrs.BigInt(t, read(n))
		if t != types.Index && result != attrs.BigInt(t, read(attrs.Int(types.I32, n.Int64()))) {
			return dialect.Folded{}
		}
		return dialect.Folded{Attr: result}
	}).For("index." + name)
}

func (p Predicate) holds(a, b word) bool {
	return [...]bool{a == b, a != b, a.n < b.n, a.n <= b.n, a.n > b.n, a.n >= b.n, a.u < b.u, a.u <= b.u, a.u > b.u, a.u >= b.u}[p]
}

// A span is the values from one word up to another, in signed or unsigned order.
type span struct{ from, to word }

// spanOf returns the values that v, or the constant k if there is one, may have at a width.
func spanOf(v *ir.Value, k types.Attribute, at func(int64) word, least int64) (span, bool) {
	if n, ok := number(k); ok {
		return span{at(n), at(n)}, true
	}
	op := v.DefiningOp()
	if op == nil || op.NumOperands() != 2 {
		return span{}, false
	}
	n, ok := number(dialect.ConstantOf(op.Operand(1)))
	switch {
	case ir.Is[MinSOp](op):
		return span{at(least), at(n)}, ok
	case ir.Is[MaxSOp](op):
		return span{at(n), at(^least)}, ok
	case ir.Is[MinUOp](op):
		return span{at(0), at(n)}, ok
	case ir.Is[MaxUOp](op):
		return span{at(n), at(-1)}, ok
	}
	return span{}, false
}

// decides returns what p says of k and every value of s, if that is one thing.
// The answer can change only at k, or where the values wrap around.
func (p Predicate) decides(s span, k word, at func(int64) word, least int64) (answer, known bool) {
	if wraps := s.from.n > s.to.n || s.from.u > s.to.u; wraps && p <= NE {
		return false, false // as upstream, which needs bounds in both orders to tell values apart
	}
	answer = p.holds(s.from, k)
	for _, n := range [...]int64{s.to.n, k.n - 1, k.n, k.n + 1, -1, 0, least, ^least} {
		if inside := at(n-s.from.n).u <= at(s.to.n-s.from.n).u; inside && p.holds(at(n), k) != answer {
			return false, false
		}
	}
	return answer, true
}

func foldCmp(op CmpOp, c constants) dialect.Folded {
	at := func(read func(int64) word, least int64) (answer, known bool) {
		k, isConstant := number(c[1])
		if s, bounded := spanOf(op.LHS(), c[0], read, least); isConstant && bounded {
			return op.Pred().decides(s, read(k), read, least)
		}
		return false, false
	}
	answer, known := at(wide, math.MinInt64)
	if short, also := at(narrow, math.MinInt32); known && also && answer == short {
		return dialect.Folded{Attr: attrs.Bool(answer)}
	}
	if op.LHS() == op.RHS() {
		return dialect.Folded{Attr: attrs.Bool(op.Pred().holds(word{}, word{}))}
	}
	return dialect.Folded{}
}

// gatherConstants: (x op a) op b is x op (a op b).
func gatherConstants(r *rewrite.Rewriter, op *ir.Operation) error {
	inner := op.Operand(0).DefiningOp()
	if inner == nil || inner.Info() != op.Info() || dialect.ConstantOf(op.Operand(1)) == nil || dialect.ConstantOf(inner.Operand(1)) == nil {
		return r.NoMatch("it is not the second of two like ops with a constant")
	}
	k := dialect.TryFold(op, constants{dialect.ConstantOf(op.Operand(1)), dialect.ConstantOf(inner.Operand(1))}).Attr
	if k == nil {
		return r.NoMatch("the constants do not fold at every width")
	}
	operands := []*ir.Value{inner.Operand(0), buildConstant(r.Builder, k, types.Index)}
	return r.Replace(op, r.Create(&ir.OperationState{Info: op.Info(), Operands: operands, InferResultTypes: true}).Result(0))
}

// compareDifference compares x with y, not x - y with zero.
func compareDifference(r *rewrite.Rewriter, op CmpOp) error {
	if op.Pred() > NE {
		return r.NoMatch("the difference may wrap, which changes its order")
	}
	for i := range 2 {
		n, isConstant := rewrite.ConstantInt(op.Operand(1 - i))
		if sub, ok := rewrite.Producer[SubOp](op.Operand(i)); ok && isConstant && n == 0 {
			return r.Replace(op.Operation, Cmp(r.Builder, sub.Operand(i), sub.Operand(1-i), op.Pred()))
		}
	}
	return r.NoMatch("it compares no difference with zero")
}
